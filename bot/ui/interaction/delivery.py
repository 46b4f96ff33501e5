"""From a saved action to what its caller and its channel see."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot import metrics
from bot.encounter.between_fights import party_card
from bot.encounter.combat.spent_buttons import spent_among
from bot.encounter.state.fight import Fight
from bot.encounter.views.tracker import tracker
from bot.exports.logs import Log, is_long
from bot.service import Saved, Service
from bot.text.cards import EVERYONE, Audience, Button, Card, Viewer
from bot.text.controls import Control, encode
from bot.ui.interaction.callers import caller_of
from bot.ui.interaction.reply import SAVED, Reply, State, Withheld
from bot.ui.message import render
from bot.ui.message.components import Controls, Place
from bot.ui.message.render import File, Message
from bot.ui.posting import access
from bot.ui.posting.discord_errors import reported
from bot.ui.posting.late_posts import Courier
from bot.ui.posting.screens import Draw, Screen, Screens, farewell
from bot.ui.posting.trackers import FollowUp

LOG_HINT = "The log is kept: fetch it with `/fight log`."
QUESTIONS_AT_ONCE = 3


class ShowTable(Control, frozen=True):
    tag = "table"


NOT_SHOWN = Message(
    controls=Controls([], [Button("Show the table", encode(ShowTable()), main=True)], Place.CARD),
    text="Saved. I cannot post here by myself, so the others see it once you press this.",
)
SHOWN_ALREADY = Message(text="The table has seen that already.")


class Pressed(Enum):
    """What becomes of the message whose button was pressed."""

    KEPT = auto()
    TRACKER = auto()
    #: Its question has had an answer, and loses its buttons. The card keeps any others.
    ANSWERED = auto()
    #: A result that another has replaced, which loses every button.
    REPLACED = auto()
    #: A private panel or question, which has done its job.
    CLOSED = auto()


class AsScreen(NamedTuple):
    """The pressed message becomes a GM screen, which is then kept up to date."""

    draw: Draw


#: A function decides from the saved fight. A card that it returns redraws a private message.
Fate = Pressed | AsScreen | Callable[[Fight], Pressed | Card]


class Delivery:
    def __init__(self, service: Service, courier: Courier, screens: Screens) -> None:
        self.service = service
        self.courier = courier
        self.trackers = courier.trackers
        self.channels = self.trackers.channels
        self.screens = screens
        #: By channel, the cure that someone has been told of.
        self._warned: dict[int, str] = {}

    async def deliver(self, reply: Reply, actions: Sequence[Saved], fate: Fate) -> None:
        """The actions are saved. Whatever Discord will not take now, the courier posts later."""
        actions = [each for saved in actions for each in (saved.opening, saved) if each]
        metrics.ACTIONS.inc(len(actions))
        interaction = reply.interaction
        has_options = bool(interaction.command and dict(iter(interaction.namespace)))
        secret = has_options and any(saved.discreet for saved in actions)
        subject = reply.subject
        with reported(subject):
            await self._update_pressed(reply, actions[-1].fight, fate)
            await self._post_all(reply, actions, secret)
        with reported(subject):
            # After a failure, so that nobody is left waiting or does it twice.
            await reply.only_if_unanswered(SAVED)
        for saved in actions:
            self.screens.touch(saved.fight.id)
        with reported(subject):
            for saved in actions:
                if saved.fight.is_fight:
                    await self._keep_tracker(reply, saved, None if secret else _offer(reply))

    async def show_tracker(self, reply: Reply, fight: Fight) -> None:
        await self._post_waiting(reply)
        if not fight.is_fight:
            for message in render.public([party_card(fight)]):
                await reply.public(message)
        elif not await self._post_tracker(reply, fight):
            await reply.private(render.private(access.notice(reply.interaction)))

    async def show_table(self, reply: Reply) -> None:
        """Post what was withheld, and the tracker. A tap has no options to give away."""
        caller = caller_of(reply.interaction)
        pressed = reply.interaction.message
        await (reply.replace(None) if pressed and pressed.embeds else reply.close())
        if not await self.courier.post_waiting(caller.channel, reply.public, marked=False):
            await reply.private(SHOWN_ALREADY)
        elif (fight := await self.service.latest(caller)) and not fight.ended:
            await self._post_tracker(reply, fight)

    async def _post_tracker(self, reply: Reply, fight: Fight) -> bool:
        """Post a fresh tracker. Returns whether the bot can go on to keep it by itself."""
        interaction = reply.interaction
        channel = interaction.channel_id or 0
        has_access = self.channels.worth_trying(interaction)
        if not has_access:
            self.channels.refused.add(channel)
        if message := await reply.public(render.tracker(tracker(fight))):
            token = reply.token if reply.token and reply.token.message == message else None
            async with self.trackers.pens[fight.id]:
                await self.trackers.adopt(fight, channel, message, token)
        if has_access:
            # The fight may have moved on while the tracker was being sent.
            self.trackers.touch(fight.id)
        return has_access

    async def show_screen(self, reply: Reply, fight: Fight, draw: Draw) -> None:
        user = reply.interaction.user.id
        if last_words := farewell(fight, user):
            await reply.privately_in_place(last_words)
            return
        card = draw(fight)
        left_for_later = (
            reply.from_private and reply.pressed_is_busy and await reply.leave_pressed()
        )
        if not left_for_later:
            await reply.privately_in_place(render.private(card, fight.viewer(user)))
        if reply.token:
            shown = None if left_for_later else card
            self.screens.watch(fight.id, user, Screen(reply.token, draw, shown))

    async def _update_pressed(self, reply: Reply, fight: Fight, fate: Fate) -> None:
        outcome = fate if isinstance(fate, Pressed | AsScreen) else fate(fight)
        if isinstance(outcome, AsScreen):
            await self.show_screen(reply, fight, outcome.draw)
        elif isinstance(outcome, Card):
            viewer = fight.viewer(reply.interaction.user.id)
            await reply.privately_in_place(render.private(outcome, viewer))
        elif outcome is Pressed.TRACKER:
            if reply.pressed_is_busy:
                await reply.leave_pressed()
            elif await reply.replace(render.tracker(tracker(fight))):
                self.trackers.note_drawn(fight, reply.token)
        elif outcome is Pressed.ANSWERED and not reply.from_private:
            await reply.drop_buttons(partial(spent_among, fight, answered=True))
        elif outcome in (Pressed.ANSWERED, Pressed.REPLACED):
            await reply.replace(None)
        elif outcome is Pressed.CLOSED:
            await reply.close()
        else:
            await drop_spent_buttons(reply, fight)

    async def _post_all(self, reply: Reply, actions: Sequence[Saved], secret: bool) -> None:
        """Post each action: the caller's own share, the table's cards, then the GM's questions."""
        withheld = False
        for saved in actions:
            fight = saved.fight
            viewer = fight.viewer(reply.interaction.user.id)
            messages = render.posts(saved.record, fight.ledger.users)
            own_files: list[File] = []
            if fight.ended and fight.is_fight:
                messages[-1].files, own_files = await self._last_logs(reply.interaction, fight)
                messages[-1].files_hint = LOG_HINT
            readable = [card for card in saved.record.cards if viewer.reads(card.to, card.owner)]
            questions = [card for card in readable if card.to is Audience.GM and card.buttons]
            first = next((card for card in readable if card not in questions), None)
            if first and (saved.discreet or not messages) and _tells_more(first, viewer):
                own = render.private(replace(first, buttons=[]), viewer, own_files)
                own.files_hint = LOG_HINT if own_files else ""
                if messages and not reply.from_private:
                    # The result can then follow the public message that was tapped.
                    await reply.leave_pressed()
                await reply.private(own)
            if (messages or not saved.discreet) and not withheld:
                withheld = not await self._post_in_public(reply, saved, messages, secret)
            # The GM screen's Answer has the rest.
            for card in questions[:QUESTIONS_AT_ONCE]:
                await reply.private(render.private(card, viewer))

    async def _post_in_public(
        self, reply: Reply, saved: Saved, messages: list[Message], secret: bool
    ) -> bool:
        """Post an action's cards, after any that wait. False if they are withheld as well."""
        try:
            await self._post_waiting(reply, secret)
            for message in messages:
                await reply.public(message, secret)
        except Withheld:
            self.courier.hold_for_a_tap(reply.interaction)
            await reply.offer(NOT_SHOWN)
            return False
        if messages:
            self.trackers.receipts.note_posted(saved.fight.id, saved.record.n)
        return True

    async def _post_waiting(self, reply: Reply, secret: bool = False) -> None:
        """Where the courier cannot post, this reply posts what waits for it."""
        channel = reply.interaction.channel_id or 0
        if channel in self.courier.blocked or not self.channels.worth_trying(reply.interaction):
            await self.courier.post_waiting(channel, partial(reply.public, secret_options=secret))

    async def _last_logs(self, interaction: discord.Interaction, fight: Fight) -> list[list[File]]:
        """The table's copies, and the caller's own."""
        caller = replace(caller_of(interaction), fight=fight.id)
        _, entries = await self.service.log(caller)
        viewers = (EVERYONE, fight.viewer(caller.user))
        return await self.service.work(
            caller,
            lambda: [[Log(fight, entries, viewer).file("text")] for viewer in viewers],
            is_long(fight),
        )

    async def _keep_tracker(self, reply: Reply, saved: Saved, offer: FollowUp | None) -> None:
        interaction = reply.interaction
        channel = interaction.channel_id or 0
        if await self._touch_tracker(reply, saved, offer):
            self._warned.pop(channel, None)
            self.courier.blocked.discard(channel)
            return
        self.channels.refused.add(channel)
        await self.trackers.stand_in(saved.fight.id, offer)
        cure = access.cure(interaction)
        starts = any(entry.kind == "start" for entry in saved.record.entries)
        if starts or self._warned.get(channel) != cure:
            self._warned[channel] = cure
            await reply.private(render.private(access.notice(interaction)))

    async def _touch_tracker(self, reply: Reply, saved: Saved, offer: FollowUp | None) -> bool:
        """Whether the bot can keep the tracker here. Where that is in doubt, it finds out."""
        interaction = reply.interaction
        if not self.channels.worth_trying(interaction):
            return False
        untried = access.in_private_thread(interaction) and not self.trackers.has_token(
            saved.fight.id
        )
        if (
            untried and self.trackers.pace.has_room
        ) or interaction.channel_id in self.channels.refused:
            await self.trackers.try_now(saved.fight.id)
        elif reply.rewrote_at_once and self.trackers.is_shown(saved.fight, saved.tracker):
            self.trackers.receipts.note_shown(saved.fight.id, saved.fight.ledger.entries)
        else:
            self.trackers.touch(saved.fight.id, offer, stays=saved.tracker is not None)
        return interaction.channel_id not in self.channels.refused


async def drop_spent_buttons(reply: Reply, fight: Fight) -> None:
    """Take them off the public card that was pressed."""
    await reply.drop_buttons(partial(spent_among, fight))


def _offer(reply: Reply) -> FollowUp:
    return FollowUp(reply.follow_up, headless=reply.state is not State.PUBLIC)


def _tells_more(card: Card, viewer: Viewer) -> bool:
    """Whether the viewer can read more of the card than the table can."""
    more = len(viewer.share(card.lines, card.owner)) > len(EVERYONE.share(card.lines))
    return more or card.to is not Audience.PUBLIC
