"""One action: load the channel's fight, apply, save, and hand back the cards to send."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import nullcontext, suppress
from enum import Enum, auto
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from bot import limits
from bot.encounter import between_fights, lifecycle
from bot.encounter.combat import aftermath
from bot.encounter.roster import house_options, ownership
from bot.encounter.state import patch
from bot.encounter.state.action import Action
from bot.encounter.state.fight import Fight, Occasion
from bot.encounter.state.log import Entries, Record
from bot.encounter.state.remembered import Character, Encounter
from bot.foes.prepare import Rehearsal
from bot.foes.questions import no_fight
from bot.rules.systems.registry import SYSTEMS
from bot.store import between_fights as logs
from bot.store import drafts, erasure, fights, prepared_encounters, saved_rules
from bot.store.database import Database
from bot.store.doubts import Repeated, settle
from bot.store.engines import InDoubt, StoreError
from bot.store.log_pages import Records
from bot.store.long_actions import Aside, Attempt, Long, YieldingAction, YieldingMemory
from bot.store.memory import StoredMemory
from bot.store.threads import Threads
from bot.text.cards import Card
from bot.text.refusal import Refusal
from bot.text.words import fold, quoted

T = TypeVar("T")
#: They share one interpreter. There are many so that a panel need not queue behind an export.
WORKERS = 16
FIGHTS_LISTED = 25
DAYS_UNTIL_OLD = 30


class WithNoFight(Enum):
    """What a command works on when no fight is running."""

    NOTHING = auto()
    PARTY = auto()
    #: The party's log if the caller is its GM, and otherwise their own options.
    OPTIONS = auto()


class Caller(Struct, frozen=True):
    """Who asks, and where.

    A button names its `fight`, and a system's command its `system`. `button` names a button
    that must fire only once. `options` are the names of those that a command was given.
    """

    guild: int
    channel: int
    user: int
    interaction: int
    manager: bool = False
    fight: int | None = None
    system: str | None = None
    button: str | None = None
    with_no_fight: WithNoFight = WithNoFight.NOTHING
    options: tuple[str, ...] = ()


class Saved(Struct):
    """A saved action. If `discreet`, its command's options hold a secret."""

    fight: Fight
    record: Record
    discreet: bool
    #: The action that began its log, if that came with it.
    opening: "Saved | None" = None
    #: The tracker's message, if the action is known to leave that where it is.
    tracker: int | None = None


class Service:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._long_turn = asyncio.Lock()
        self._workers = Threads(WORKERS, "work")

    def close(self) -> None:
        self._workers.close(drop_queued=True)
        self.database.close()

    def _turn(self, caller: Caller) -> asyncio.Lock:
        """A channel's actions run one at a time, in the order that they came."""
        return self._turns.setdefault(caller.channel, asyncio.Lock())

    async def _write(self, caller: Caller, work: Callable[[Attempt, Connection], T]) -> T:
        async with self._turn(caller):
            run = partial(self._transact, caller, self.database.write, work)
            try:
                return await run()
            except InDoubt as doubt:
                return await settle(doubt, run)

    async def _transact(
        self,
        caller: Caller,
        run: Callable[[Callable[[Connection], T]], Awaitable[T]],
        work: Callable[[Attempt, Connection], T],
    ) -> T:
        """Runs the work again each time that it gives way. See `bot.store.yielding`."""
        attempt = Attempt(self.database)
        while True:
            try:
                async with self._long_turn if attempt.may_be_long else nullcontext():
                    return await run(partial(work, attempt))
            except Long:
                attempt.may_be_long = True
            except Aside as aside:
                attempt.results[aside.key] = await self.work(caller, aside.compute)

    async def work(self, caller: Caller, compute: Callable[[], T], long: bool = False) -> T:
        """Odds, charts and files. A channel takes one worker at most, and never the store's.

        Workers share one interpreter, so all work that may be `long` takes turns at one of them.
        """
        turn = "long work" if long else ("work", caller.channel)
        async with self._turns.setdefault(turn, asyncio.Lock()):
            return await self._workers.run(compute)

    async def act(self, caller: Caller, deed: Callable[[Action], None]) -> Saved:
        def transaction(attempt: Attempt, connection: Connection) -> Saved:
            locked, last = _lock_latest(connection, caller)
            if last is None or last.ended:
                return _act_between(connection, attempt, caller, last, deed)
            fight = _running(last, caller)
            assert locked
            _require_unspent(connection, fight, caller)
            saved = _apply(connection, attempt, caller, fight, deed)
            if locked.log_size > limits.FIGHT_STORAGE and not fight.ended:
                raise Refusal("This fight's log is full. End it and start another.", "/fight end")
            if locked.tracker_round == fight.round and not fight.ended:
                saved.tracker = locked.tracker_id
            return saved

        return await self._write(caller, transaction)

    async def start(
        self,
        caller: Caller,
        system: str,
        title: str,
        variant: str,
        then: Callable[[Action], None] | None = None,
        tentative: bool = False,
    ) -> list[Saved]:
        """A running fight is ended only by the button that names it.

        `then` is the new fight's first action. If it is refused, nothing starts or ends.
        A `tentative` fight has rounds off, and anyone may start over it until play begins.
        """

        def transaction(attempt: Attempt, connection: Connection) -> list[Saved]:
            locked = _lock(connection, caller)
            saved = []
            last = locked and fights.decode_fight(locked.state)
            earlier = logs.earlier(connection, caller.channel, caller.user)
            fight = lifecycle.new_fight(
                caller.interaction, system, title, variant, earlier, caller.user
            )
            own = [each for each in earlier if each.has_gm(caller.user)]
            usual = lifecycle.new_fight(0, system, title, variant, own, caller.user)
            notes = house_options.differences(fight, usual)
            begin = partial(lifecycle.start, notes=notes, is_first=locked is None)
            if tentative:
                fight.tentative = True
                fight.house = replace(fight.house, rounds=False)
            if fights.server_size(connection, caller.guild) > limits.SERVER_STORAGE:
                raise Refusal(
                    f"This server's fights fill its {limits.SERVER_STORAGE // limits.MIB} MiB. "
                    "Save the logs that you want. Then a GM can clear a channel, or someone with "
                    "Manage Server all its old fights.",
                    "/fight forget server:True",
                )
            if caller.fight is not None:
                _running(last, caller)
            if locked and last and not last.ended:
                confirmed = caller.fight is not None
                saved.append(
                    _apply(
                        connection,
                        attempt,
                        caller,
                        last,
                        lambda action: lifecycle.make_way(action, confirmed),
                    )
                )
            elif last and (log := logs.log_after(connection, last, lock=True)) and not log.ended:
                saved.append(_apply(connection, attempt, caller, log, between_fights.close))
            number = locked.number + 1 if locked else 1
            fights.create(connection, fight, caller.guild, caller.channel, number)
            if then is None:
                return [*saved, _apply(connection, attempt, caller, fight, begin)]
            # A fight keeps one action for each interaction id, so the start takes the negative.
            opener = replace(caller, interaction=-caller.interaction)
            started = _apply(connection, attempt, opener, fight, begin)
            started.discreet = True
            return [*saved, started, _apply(connection, attempt, caller, fight, then)]

        return await self._write(caller, transaction)

    async def latest(self, caller: Caller) -> Fight | None:
        """The channel's fight, running or ended. Never the log between fights."""
        return await self.database.read(
            lambda connection: fights.current(connection, caller.channel)
        )

    async def last_options(self, caller: Caller) -> Fight | None:
        """The fight or log that says how the caller writes armour with no fight running."""
        return await self.database.read(lambda c: _last_options(c, caller))

    async def look(self, caller: Caller) -> Fight:
        """The running fight, or else whatever the command or button works on with none."""
        last = await self.latest(caller)
        if last and not last.ended:
            return _running(last, caller)
        log = await self.database.read(lambda c: _log_between(c, caller, last, lock=False))
        if log.occasion is Occasion.OPTIONS and log.id == caller.interaction and caller.system:
            # What is shown may have buttons, which need a log to belong to.
            return (await self.act(caller, _note_viewed)).fight
        return log

    async def recall(self, caller: Caller, read: Callable[[Fight, YieldingMemory], T]) -> T:
        """Read from the log or the remembered sheets, for a button's fight or else the latest."""

        def transaction(attempt: Attempt, connection: Connection) -> T:
            if caller.fight is None:
                fight = fights.current(connection, caller.channel)
            else:
                stored = fights.by_id(connection, caller.fight)
                fight = stored.fight if stored and stored.channel == caller.channel else None
            fight = fight or _running(None, caller)
            return read(
                fight, YieldingMemory(connection, fight, caller.guild, caller.channel, attempt)
            )

        return await self._transact(caller, self.database.read, transaction)

    async def browse(
        self, caller: Caller, system: str, read: Callable[[Fight | None, StoredMemory], T]
    ) -> T:
        """Read what is remembered for a system, with the channel's fight if one is running."""

        def transaction(connection: Connection) -> T:
            fight = fights.current(connection, caller.channel)
            blank = Fight(id=0, system_name=system)
            memory = StoredMemory(connection, blank, caller.guild, caller.channel)
            return read(fight if fight and not fight.ended else None, memory)

        return await self.database.read(transaction)

    async def earlier(self, caller: Caller) -> list[Fight]:
        """The fights and logs whose options count for the caller here, the foremost first."""
        return await self.database.read(lambda c: logs.earlier(c, caller.channel, caller.user))

    async def history(self, caller: Caller, number: int | None = None) -> list[fights.Stored]:
        return await self.database.read(
            lambda connection: fights.of_channel(connection, caller.channel, FIGHTS_LISTED, number)
        )

    async def party_log_id(self, caller: Caller, after: int | None) -> int | None:
        return await self.database.read(lambda c: logs.party_log_id(c, caller.channel, after))

    async def log(self, caller: Caller) -> tuple[Fight, Entries]:
        """The entries come from the store as they are read, which is a job for `work`."""
        fight = await self.recall(caller, lambda fight, _: fight)
        return fight, Entries(Records(self.database, fight))

    async def keep_draft(self, caller: Caller, draft: object, draft_id: int = 0) -> None:
        """Keep what the caller typed, under this interaction's id unless it has one already."""
        draft_id = draft_id or caller.interaction
        await self.database.write(
            lambda c: drafts.keep(c, caller.user, caller.guild, draft_id, draft)
        )

    async def draft(self, caller: Caller, draft_id: int, kind: type[T]) -> T:
        return await self.database.read(lambda c: drafts.find(c, caller.user, draft_id, kind))

    async def encounter_names(self, caller: Caller) -> list[str]:
        return await self.database.read(lambda c: prepared_encounters.names(c, caller.user))

    async def encounter(self, caller: Caller, name: str) -> Encounter | None:
        return await self.database.read(lambda c: prepared_encounters.called(c, caller.user, name))

    async def keep_encounter(self, caller: Caller, encounter: Encounter, draft_id: int) -> None:
        """Keep a prepared encounter, and spend the draft that it came from."""

        def transaction(connection: Connection) -> None:
            if draft_id != caller.interaction:
                drafts.spend(connection, caller.user, caller.guild, draft_id)
            prepared_encounters.keep(connection, caller.user, caller.guild, encounter)

        await self.database.write(transaction)

    async def forget_encounter(self, caller: Caller, name: str) -> None:
        await self.database.write(lambda c: erasure.forget_encounter(c, caller.user, name))

    async def rule_names(self, caller: Caller) -> list[str]:
        return await self.database.read(lambda c: saved_rules.names(c, caller.user))

    async def rule(self, caller: Caller, name: str) -> saved_rules.SavedRule | None:
        return await self.database.read(lambda c: saved_rules.called(c, caller.user, name))

    async def keep_rule(self, caller: Caller, name: str, text: str) -> None:
        rule = saved_rules.SavedRule(name, text)
        await self.database.write(lambda c: saved_rules.keep(c, caller.user, caller.guild, rule))

    async def forget_rule(self, caller: Caller, name: str) -> bool:
        """Whether the caller had one of that name."""
        return await self.database.write(lambda c: erasure.forget_rule(c, caller.user, name))

    async def rehearse(self, caller: Caller, work: Callable[[list[Rehearsal]], T]) -> T:
        """Work with an empty fight of every system, the one last played in this channel first."""

        def transaction(connection: Connection) -> T:
            last = fights.current(connection, caller.channel)
            options = _last_options(connection, caller)
            rehearsals = []
            for system in sorted(SYSTEMS, key=lambda name: not last or name != last.system_name):
                blank = no_fight(system, options)
                memory = StoredMemory(connection, blank, caller.guild, caller.channel)
                rehearsals.append(Rehearsal(blank, memory, caller.user))
            return work(rehearsals)

        return await self.database.read(transaction)

    async def act_alone(self, caller: Caller, system: str, deed: Callable[[Action], T]) -> T:
        """Act as the GM of an empty fight that is never stored. Only what is remembered stays."""

        def transaction(connection: Connection) -> T:
            blank = no_fight(system, _last_options(connection, caller))
            memory = StoredMemory(connection, blank, caller.guild, caller.channel)
            action = Action(blank, memory, caller.user, caller.interaction)
            blank.gms = [action.record.seat]
            return deed(action)

        return await self.database.write(transaction)

    async def act_in(self, caller: Caller, fight: int, deed: Callable[[Action], None]) -> Record:
        """Run an action in a fight of another channel of this server."""

        def transaction(connection: Connection) -> Record:
            memory = _memories(connection, caller)[0]
            return memory.act_in(fight, caller.user, caller.interaction, deed)

        return await self.database.write(transaction)

    async def own_characters(self, caller: Caller) -> list[Character]:
        """The caller's characters on this server, of every game."""

        def transaction(connection: Connection) -> list[Character]:
            found = (m.characters_of(caller.user) for m in _memories(connection, caller))
            return [known for each in found for known in each if known.user == caller.user]

        return await self.database.read(transaction)

    async def withdraw(self, caller: Caller, gm: int) -> None:
        """The caller no longer accepts that GM, in any game."""

        def transaction(connection: Connection) -> None:
            for memory in _memories(connection, caller):
                ownership.withdraw(memory, caller.user, gm, caller.interaction)

        await self.database.write(transaction)

    async def forget_user(self, caller: Caller) -> None:
        def transaction(connection: Connection) -> None:
            for guild in erasure.guilds_with_characters(connection, caller.user):
                for memory in _memories(connection, replace(caller, guild=guild)):
                    own = [c for c in memory.characters_of(caller.user) if c.user == caller.user]
                    ownership.leave_parties(memory, own, caller.user, caller.interaction)
            erasure.forget_user(connection, caller.user)

        await self.database.write(transaction)

    async def forget_foes(self, caller: Caller) -> None:
        await self.database.write(partial(erasure.forget_foes, user=caller.user))

    async def forget_character(self, caller: Caller, name: str) -> None:
        def forget(connection: Connection) -> bool:
            for memory in _memories(connection, caller):
                theirs = memory.characters_of(caller.user)
                named = [known for known in theirs if fold(known.sheet.name) == fold(name)]
                ownership.leave_parties(memory, named[:1], caller.user, caller.interaction)
            return erasure.forget_character(connection, caller.guild, caller.user, name)

        if not await self.database.write(forget):
            raise Refusal(
                f"You have no character called {quoted(name)} on this server. "
                "Pick one from the list that the option offers."
            )

    async def unclaimed(self, caller: Caller) -> list[erasure.Unclaimed]:
        """For a manager, the server's characters that no player has and no running fight holds."""
        _require_manager(caller)
        return await self.database.read(partial(erasure.unclaimed_of, guild=caller.guild))

    async def forget_unclaimed(self, caller: Caller, found: list[erasure.Unclaimed]) -> None:
        forget = partial(erasure.forget_unclaimed, guild=caller.guild, listed=found)
        await self.database.write(forget)

    async def fights_to_clear(self, caller: Caller) -> dict[str, list[int]]:
        """For a manager, the ids of the server's `old` fights, and of `all` of them."""
        _require_manager(caller)
        stored = await self.database.read(partial(erasure.fights_of, guild=caller.guild))
        cutoff = time.time() - DAYS_UNTIL_OLD * erasure.DAY
        return {
            "old": [fight.id for fight in stored if fight.ended or fight.played_at < cutoff],
            "all": [fight.id for fight in stored],
        }

    async def forget_channel(self, caller: Caller) -> list[fights.Stored]:
        """Asks first, unless the caller is the button that names the latest fight."""
        async with self._turn(caller):
            stored = await self.database.read(partial(fights.of_channel, channel=caller.channel))
            found = [s.fight for s in stored] or await self.database.read(
                partial(logs.own_options, channel=caller.channel)
            )
            confirmed = bool(found) and caller.fight == found[0].id
            lifecycle.check_forget(found, caller.user, caller.manager, confirmed)
            await self.forget_fights([fight.id for fight in reversed(found)])
            return stored

    async def forget_fights(self, ids: Iterable[int]) -> None:
        """Each goes whole, in a long turn of its own. A long log is wiped afterwards."""
        logs = []
        for fight in ids:
            async with self._long_turn:
                logs += await self.database.write(partial(erasure.forget_fight, fight=fight))
        # The fights are gone whatever happens now, and housekeeping finishes what is left.
        with suppress(StoreError):
            await self.wipe_logs(logs)

    async def wipe_logs(self, logs: Iterable[int]) -> None:
        """A piece at a time, each in a long turn of its own."""
        for log in logs:
            is_left = True
            while is_left:
                async with self._long_turn:
                    is_left = await self.database.write(partial(erasure.wipe_piece, log=log))


def _last_options(connection: Connection, caller: Caller) -> Fight | None:
    return next(iter(logs.earlier(connection, caller.channel, caller.user)), None)


def _require_manager(caller: Caller) -> None:
    if not caller.manager:
        raise Refusal(
            "Only someone with Manage Server can clear the whole server. "
            "A GM can clear their own channel.",
            "/fight forget",
        )


def _memories(connection: Connection, caller: Caller) -> list[StoredMemory]:
    """What the server remembers for each game. No fight need be running."""
    one_of_each = {system.game: name for name, system in SYSTEMS.items()}
    return [
        StoredMemory(connection, Fight(id=0, system_name=name), caller.guild, caller.channel)
        for name in one_of_each.values()
    ]


def spend_draft(action: Action, draft_id: int) -> None:
    """Spend the draft in the action's transaction, so that it acts once."""
    # One that this very interaction began has no card or form by which to act again.
    if str(draft_id) != action.interaction:
        memory = action.memory
        assert isinstance(memory, StoredMemory)
        drafts.spend(memory.connection, action.user, memory.guild, draft_id)


def _lock(connection: Connection, caller: Caller) -> fights.Locked | None:
    locked = fights.lock(connection, caller.channel, caller.interaction)
    if locked and locked.repeated:
        raise Repeated
    return locked


def _lock_latest(
    connection: Connection, caller: Caller
) -> tuple[fights.Locked | None, Fight | None]:
    """Another process may start a fight while this one waits for the last one's lock."""
    while locked := _lock(connection, caller):
        last = fights.decode_fight(locked.state)
        if not last.ended or fights.last_number(connection, caller.channel) == locked.number:
            return locked, last
    return None, None


def _require_unspent(connection: Connection, fight: Fight, caller: Caller) -> None:
    if caller.button and fights.is_spent(connection, fight.id, caller.button):
        raise Refusal("That button has fired already. Use the latest one.")


def _act_between(
    connection: Connection,
    attempt: Attempt,
    caller: Caller,
    last: Fight | None,
    deed: Callable[[Action], None],
) -> Saved:
    """Run an action with no fight running. The first one begins its log."""
    log = _log_between(connection, caller, last, lock=True)
    if fights.has_action(connection, log.id, caller.interaction):
        raise Repeated
    _require_unspent(connection, log, caller)
    if logs.size(connection, log.id) > limits.FIGHT_STORAGE:
        raise Refusal("The log between fights is full. Start a fight.", f"/{log.system_name} start")
    is_new = not log.ledger.entries
    if log.occasion is Occasion.OPTIONS:
        if is_new:
            number = logs.next_options_number(connection, caller.channel)
            fights.create(connection, log, caller.guild, caller.channel, number)
        else:
            logs.make_latest(connection, caller.channel, log.id)

        def privately(action: Action) -> None:
            deed(action)
            between_fights.keep_private(action)

        return _apply(connection, attempt, caller, log, privately)
    if caller.fight is None:
        between_fights.require_member(log, caller.user)
        between_fights.require_playable(log, caller.system, caller.options)
    opening = None
    if is_new:
        number = -fights.last_number(connection, caller.channel)
        fights.create(connection, log, caller.guild, caller.channel, number)
        opener = replace(caller, interaction=-caller.interaction, button=None)
        opening = _apply(connection, attempt, opener, log, between_fights.begin)
    between_fights.refresh(log)
    return replace(_apply(connection, attempt, caller, log, deed), opening=opening)


def _note_viewed(action: Action) -> None:
    action.undoable = False
    action.say("options", Card("The options are looked at"))


def _log_between(connection: Connection, caller: Caller, last: Fight | None, lock: bool) -> Fight:
    """What the caller works on with no fight running. One with no entries is not stored yet."""
    channel, user = caller.channel, caller.user
    party = partial(logs.party, connection, caller.guild, channel)
    own_options = partial(logs.next_options, connection, channel, user, caller.interaction)
    found = None
    if last and caller.fight == -last.id:
        found = party(last, lock)
    elif caller.fight is not None:
        own = (log for log in logs.own_options(connection, channel, user) if log.id == caller.fight)
        found = next((own_options(log.system_name) for log in own), None)
    elif caller.with_no_fight is WithNoFight.OPTIONS:
        seen = last and party(last, False)
        system = caller.system or _system_with(caller.options, seen)
        is_its_gm = seen and seen.system_name == system and seen.has_gm(user) and not seen.ended
        found = party(last, lock) if last and is_its_gm else own_options(system)
    elif caller.with_no_fight is WithNoFight.PARTY and last:
        log = party(last, lock)
        # With another game's command the refusal takes back whatever that claimed.
        found = log if SYSTEMS[caller.system or log.system_name].game == log.system.game else None
    # The party's log has ended only if the fight that closed it was left out of a restore.
    return found if found and not found.ended else _running(None, caller)


def _system_with(options: Iterable[str], last: Fight | None) -> str:
    """The system that has most of these house options, the one last played before any other."""
    systems = [last.system_name, *SYSTEMS] if last else list(SYSTEMS)
    return max(systems, key=lambda name: len(SYSTEMS[name].options.fields.keys() & options))


def _running(fight: Fight | None, caller: Caller) -> Fight:
    if caller.fight is not None and (fight is None or fight.ended or fight.id != caller.fight):
        raise Refusal("That button belongs to a fight that is over.", "/help")
    if fight is None or fight.ended:
        raise lifecycle.NoFight(caller.system)
    if caller.system not in (None, fight.system_name):
        raise Refusal(
            f"This channel plays {fight.system.title}, and that is a command of "
            f"{SYSTEMS[str(caller.system)].title}.",
            fight.foe_command if fight.has_gm(caller.user) else fight.pc_command,
        )
    return fight


def _apply(
    connection: Connection,
    attempt: Attempt,
    caller: Caller,
    fight: Fight,
    deed: Callable[[Action], None],
) -> Saved:
    before = patch.snapshot(fight)
    memory = YieldingMemory(connection, fight, caller.guild, caller.channel, attempt)
    action = YieldingAction(fight, memory, caller.user, caller.interaction, caller.manager)
    deed(action)
    aftermath.finish(action, before)
    # A log between fights has its seats before its first action.
    newly_seated = fight.ledger.users[len(before.ledger.users) if before.ledger.entries else 0 :]
    fights.save(connection, fight, action.record, newly_seated, caller.interaction, caller.button)
    return Saved(fight, action.record, action.discreet)
