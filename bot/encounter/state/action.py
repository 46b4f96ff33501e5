"""One action in progress: who is acting, their dice, and what they have logged so far."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from bot import limits
from bot.encounter.state import log, patch
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.log import Entry, Record
from bot.encounter.state.memory import Memory
from bot.encounter.state.step import Step
from bot.rules.dice.notation import Formula
from bot.rules.dice.sources import Cup, Roll, read_totals
from bot.rules.phase import Moment
from bot.text.cards import Audience, Card, Viewer
from bot.text.refusal import Refusal


class Action:
    def __init__(
        self, fight: Fight, memory: Memory, user: int, interaction: int, manager: bool = False
    ) -> None:
        self.fight = fight
        self.memory = memory
        self.user = user
        self.interaction = str(interaction)
        self.manager = manager
        self.record = Record(fight.ledger.seat(user))
        self.table: list[int] = []
        #: A GM's command is answered privately, unless its action knows that it holds no secret.
        self.safe = False
        #: Whoever asked is answered privately, even if it is safe or they are a player.
        self.private = False
        self.undoable = True
        #: Whether it is logged, so that a card can leave its working to Details.
        self.has_details = True
        #: Someone has given up their place on this count, which may have left it empty.
        self.vacated = False
        #: While a result is played, each combatant that it has changed, as they were before.
        self.touched: dict[int, Combatant] = {}
        #: For each combatant whom a step has reached, the count that the step belonged to.
        self.reached_on: dict[int, Moment] = {}
        #: Questions that hurting by hand has raised. They are put once the action settles.
        self.raised: list[Step] = []
        self._dice_allowed = limits.DICE_AN_ACTION
        self._dice_drawn = 0

    @property
    def viewer(self) -> Viewer:
        return self.fight.viewer(self.user)

    @property
    def discreet(self) -> bool:
        """Whether Discord must not show the channel what was typed."""
        return self.private or (self.viewer.gm and not self.safe)

    def require_gm(self, deed: str, instead: str = "/help") -> None:
        if not self.viewer.gm:
            raise Refusal(f"Only the GM can {deed}.", instead)

    def require_control(self, combatant: Combatant) -> None:
        if not self.viewer.gm and combatant.seat != self.record.seat:
            mine = self.fight.run_by(self.viewer)
            raise Refusal(
                f"{combatant.subject} is not your character, and only a GM acts for others.",
                f"/attack attacker:{mine[0].name}" if mine else self.fight.pc_command,
                *([] if mine else self.fight.join_buttons),
            )

    def take_table_dice(self, text: str | None) -> None:
        self.table = read_totals(text)
        if self.table and not (self.viewer.gm or self.fight.house.table_dice):
            raise Refusal(
                "Only the GM can give table dice here. Leave out dice, or ask the GM to turn "
                "on table_dice in /fight options."
            )

    def draw(self, purpose: str, formula: Formula, secret: bool) -> Roll:
        self._dice_drawn += len(formula.dice)
        if self._dice_drawn > self._dice_allowed:
            raise Refusal(
                f"One action can roll {limits.DICE_AN_ACTION:,} dice at most. Split the group.",
                "Goblin 1-50",
            )
        seed = self.fight.ledger.hidden if secret else self.fight.ledger.public
        return seed.draw(self.interaction, purpose, formula, secret)

    @property
    def out_of_dice(self) -> bool:
        """Whether it has rolled so much that what else is due must wait for the next action."""
        return self._dice_drawn > limits.DICE_AN_ACTION

    @contextmanager
    def with_own_dice(self) -> Iterator[None]:
        """Give what falls due an allowance of its own, so that another's dice cannot stop it."""
        left = self._dice_allowed - self._dice_drawn
        self._dice_allowed = self._dice_drawn + limits.DICE_AN_ACTION
        try:
            yield
        finally:
            self._dice_allowed = self._dice_drawn + left

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If what is done inside is refused, take back just that before the refusal goes on."""
        fight = self.fight
        before = patch.snapshot(fight)
        logged: list[list[Any]] = [self.record.entries, self.record.cards, self.record.resolutions]
        lengths = list(map(len, logged))
        try:
            yield
        except Refusal:
            patch.revert(fight, patch.between(before, fight))
            fight.ledger = before.ledger
            for items, length in zip(logged, lengths, strict=True):
                del items[length:]
            raise

    def cup(self) -> Cup:
        return Cup(self.draw, self.table)

    def expect(self, entries: int) -> None:
        """About this many are to be logged. A long action can then give way before it begins."""

    def log(self, entry: Entry) -> Entry:
        self.expect(1)
        ledger = self.fight.ledger
        ledger.entries += 1
        entry.n = ledger.entries
        entry.round = self.fight.round
        if typed := [roll for roll in entry.rolls if not roll.faces]:
            entry.marks.append("table dice")
            self.private |= any(roll.secret for roll in typed)
        whole = log.facts(entry)
        entry.gm_hash = ledger.gm_chain = log.link(ledger.gm_chain, whole)
        if not entry.secret:
            entry.hash = ledger.chain = log.link(ledger.chain, log.public_facts(whole))
        self.record.entries.append(entry)
        self.record.sealed |= bool(entry.rolls)
        return entry

    def post(self, card: Card, first: Entry) -> Card:
        card.entry = first.n
        # Only what was rolled is ever looked up by its number.
        if not card.footer and any(not roll.secret for roll in first.rolls):
            card.footer = self.fight.footer(first.round, f"entry {first.n}", *first.marks)
        self.record.cards.append(card)
        return card

    def say(self, kind: str, card: Card, about: Iterable[Combatant] = (), **facts: Any) -> Card:
        """Log a card as one entry, and post it."""
        entry = Entry(
            kind=kind,
            title=card.title,
            lines=list(card.lines),
            secret=card.to is Audience.GM,
            owner=card.owner,
            who=[combatant.id for combatant in about],
            **facts,
        )
        return self.post(card, self.log(entry))
