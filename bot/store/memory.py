"""A fight's log, its server's party and its GM's foes, within one transaction."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from bot import limits
from bot.encounter.combat import aftermath
from bot.encounter.roster import saved_characters
from bot.encounter.roster.saved_characters import between_fights, returning
from bot.encounter.state import patch
from bot.encounter.state.action import Action
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.log import Record
from bot.encounter.state.remembered import ANYONE, Character, Encounter, KnownFoe, foe_key
from bot.rules.fighter import Side
from bot.rules.own import read_own
from bot.rules.systems.registry import SYSTEMS
from bot.store import prepared_encounters
from bot.store.database import upsert
from bot.store.fights import OWN_OPTIONS, decode_fight, decode_record, encode, save
from bot.store.schema import actions, characters, fights, foes
from bot.store.statements import Prepared
from bot.text.refusal import Refusal
from bot.text.words import fold

T = TypeVar("T")

#: Of other people's characters, how many autocomplete chooses from.
MOST_SUGGESTED = 1000
#: How many of the channel's fights to look back through for a party or an option.
LOOK_BACK = 25

decode_character = msgspec.json.Decoder(Combatant, dec_hook=read_own).decode
decode_foe = msgspec.json.Decoder(KnownFoe, dec_hook=read_own).decode
_CHARACTERS = sa.select(*characters.c["user_id", "sheet", "live_in", "gms", "offered_to"])
_IS_KEY = [column == sa.bindparam(f"key_{column.name}") for column in characters.primary_key]
_character = Prepared(_CHARACTERS.where(*_IS_KEY))
_forget_character = Prepared(characters.delete().where(*_IS_KEY))
_count_characters = Prepared(
    sa.select(sa.func.count()).where(
        characters.c.guild_id == sa.bindparam("guild"), characters.c.user_id == sa.bindparam("user")
    )
)
_update_character = Prepared(
    characters.update()
    .where(*_IS_KEY, characters.c.live_in == sa.bindparam("key_live_in"))
    .values(sheet=sa.bindparam("sheet"), offered_to=sa.bindparam("offered_to"))
)


def _as_character(row: Sequence[Any]) -> Character:
    user, sheet, live_in, gms, offered_to = row
    accepted = [int(gm) for gm in gms.split()]
    return Character(user, decode_character(sheet), live_in, accepted, offered_to)


def _as_parameters(key: dict[str, object]) -> dict[str, object]:
    return {f"key_{name}": value for name, value in key.items()}


def _allies(fight: Fight) -> list[Combatant]:
    return [c for c in fight.combatants if c.side is Side.PARTY and not c.pc]


class StoredMemory:
    def __init__(self, connection: sa.Connection, fight: Fight, guild: int, channel: int) -> None:
        self.connection = connection
        self.fight = fight
        self.guild = guild
        self.channel = channel

    def _log(self) -> sa.Select[bytes]:
        return sa.select(actions.c.record).where(actions.c.fight_id == self.fight.id)

    def _latest(self, condition: sa.ColumnElement[bool]) -> Record | None:
        query = self._log().where(condition).order_by(actions.c.n.desc()).limit(1)
        data = self.connection.scalar(query)
        return decode_record(data) if data else None

    def study(self, question: Callable[[Iterable[Record]], T], since: int = 1) -> T:
        query = self._log().where(actions.c.n >= since).order_by(actions.c.n)
        return question([decode_record(data) for data in self.connection.scalars(query)])

    def aside(self, compute: Callable[[], T]) -> T:
        return compute()

    def record(self, entry: int) -> Record | None:
        return (
            self._latest(actions.c.n <= entry) if 0 < entry <= self.fight.ledger.entries else None
        )

    def last_undoable(self) -> Record | None:
        return self._latest(actions.c.undoable)

    def last_result(self) -> Record | None:
        return self._latest(actions.c.undoable & actions.c.struck)

    def mark_undone(self, record: Record) -> None:
        """The button that it spent can be pressed again."""
        this = (actions.c.fight_id == self.fight.id) & (actions.c.n == record.n)
        self.connection.execute(actions.update().where(this).values(undoable=False, button=None))

    def _party(self) -> sa.ColumnElement[bool]:
        return (characters.c.guild_id == self.guild) & (characters.c.game == self.fight.system.game)

    def _select(self, *conditions: sa.ColumnElement[bool]) -> sa.Select[*tuple[object, ...]]:
        return _CHARACTERS.where(self._party(), *conditions)

    def _load(self, query: sa.Select[*tuple[object, ...]]) -> list[Character]:
        return [_as_character(row) for row in self.connection.execute(query)]

    def characters(self, name: str) -> list[Character]:
        return self._load(self._select(characters.c.name == fold(name)))

    def character(self, user: int, name: str) -> Character | None:
        row = _character(self.connection, **_as_parameters(self._key(user, name))).fetchone()
        return _as_character(row) if row else None

    def character_names(self) -> list[str]:
        query = sa.select(characters.c.name).where(self._party()).distinct()
        return list(self.connection.scalars(query))

    def count_characters(self, user: int) -> int:
        ((count,),) = _count_characters(self.connection, guild=self.guild, user=user).fetchall()
        return int(count)

    def characters_of(self, user: int) -> list[Character]:
        theirs = self._select((characters.c.user_id == user) | (characters.c.offered_to == user))
        return self._load(theirs.order_by(characters.c.user_id != user, characters.c.name))

    def characters_near(self, user: int) -> list[Character]:
        near = (characters.c.offered_to == ANYONE) | characters.c.gms.contains(f" {user} ")
        others = self._select(near, characters.c.user_id != user).order_by(characters.c.name)
        return self.characters_of(user) + self._load(others.limit(MOST_SUGGESTED))

    def hold(self, character: Character) -> Character:
        # The fight before the character, which is the order in which that fight's actions lock.
        its_fight = sa.select(fights.c.id).where(fights.c.id == character.live_in)
        self.connection.execute(its_fight.with_for_update())
        query = _CHARACTERS.filter_by(**self._key_of(character), live_in=character.live_in)
        found = self._load(query.with_for_update())
        if not found:
            raise Refusal(f"{character.sheet.name} moved at that very moment. Please try again.")
        return found[0]

    def stored_fight(self, fight_id: int) -> Fight | None:
        state = self.connection.scalar(sa.select(fights.c.state).where(fights.c.id == fight_id))
        return decode_fight(state) if state else None

    def running_fight(self, fight_id: int) -> Fight | None:
        fight = self.stored_fight(fight_id)
        return fight if fight and not fight.ended else None

    def act_in(
        self, fight_id: int, user: int, interaction: int, deed: Callable[[Action], None]
    ) -> Record:
        """Nobody waits for its cards in that channel, so they go out as a late post."""
        query = sa.select(fights.c.state, fights.c.channel_id).filter_by(
            id=fight_id, guild_id=self.guild
        )
        row = self.connection.execute(query.with_for_update()).one_or_none()
        fight = decode_fight(row.state) if row else None
        if row is None or fight is None or fight.ended:
            raise Refusal("That fight is over, so nothing in it is in your way.")
        before = patch.snapshot(fight)
        memory = StoredMemory(self.connection, fight, self.guild, row.channel_id)
        action = Action(fight, memory, user, interaction)
        deed(action)
        aftermath.finish(action, before)
        newly_seated = fight.ledger.users[len(before.ledger.users) :]
        save(self.connection, fight, action.record, newly_seated, interaction, None)
        return action.record

    def _earlier_fights(self) -> list[Fight]:
        """This channel's fights of the same game and their logs after, the latest first."""
        systems = [name for name, each in SYSTEMS.items() if each.game == self.fight.system.game]
        earlier = (
            sa.select(fights.c.state)
            .where(fights.c.channel_id == self.channel, fights.c.id != self.fight.id)
            .where(fights.c.system.in_(systems), fights.c.number > OWN_OPTIONS)
            .order_by(sa.func.abs(fights.c.number).desc(), fights.c.number)
            .limit(LOOK_BACK)
        )
        return [decode_fight(state) for state in self.connection.scalars(earlier)]

    def last_party(self) -> list[Character]:
        """This GM's last party in the channel, or else anyone's, as they are remembered now."""
        earlier = self._earlier_fights()
        for last in sorted(earlier, key=lambda fight: not fight.has_gm(self.fight.first_gm)):
            party = (saved_characters.character(last, c) for c in (*last.combatants, *last.left))
            now = filter(None, map(self._as_it_is_now, filter(None, party)))
            if found := list({known.key: known for known in now}.values()):
                return found
        return []

    def _as_it_is_now(self, then: Character) -> Character | None:
        """One that was given to a player may have been taken since."""
        name = then.sheet.name
        known = self.character(then.user, name)
        return self.character(then.offered_to, name) if then.offered_to and not known else known

    def last_allies(self) -> list[Combatant]:
        """This GM's allies here, each as they were last left, even if they have sat out since.

        A GM who has had no party here gets the last one's, without that GM's secrets.
        """
        gm = self.fight.first_gm
        earlier = [f for f in self._earlier_fights() if f.has_party or f.allies or _allies(f)]
        own = [fight for fight in earlier if fight.has_gm(gm)]
        found = []
        met: set[str] = set()
        for last in own or earlier[:1]:
            for ally in _allies(last):
                if fold(ally.name) in met or ally.dead or ally.away:
                    continue
                kept = between_fights(ally, last.system_name, last.round)
                if own or not (ally.disguised or ally.true_name):
                    kept = kept if own else replace(kept, by_system={})
                    found.append(returning(kept, self.fight.system_name))
            met |= {*last.allies, *(fold(ally.name) for ally in _allies(last))}
        return found

    def _key(self, user: int, name: str) -> dict[str, object]:
        game = self.fight.system.game
        return {"guild_id": self.guild, "game": game, "name": fold(name), "user_id": user}

    def _key_of(self, character: Character) -> dict[str, object]:
        return self._key(character.user, character.sheet.name)

    def update_character(self, character: Character) -> None:
        """Write the sheet back, if the character is live in this fight."""
        values = _as_parameters(self._key_of(character) | {"live_in": self.fight.id})
        values |= {"sheet": encode(character.sheet), "offered_to": character.offered_to}
        _update_character(self.connection, **values)

    def remember_character(self, character: Character) -> None:
        row = self._key_of(character) | {
            "sheet": encode(character.sheet),
            "live_in": character.live_in,
            "gms": "".join(f" {gm} " for gm in character.gms),
            "offered_to": character.offered_to,
        }
        upsert(self.connection, characters, [row])

    def forget_character(self, character: Character) -> None:
        _forget_character(self.connection, **_as_parameters(self._key_of(character)))

    def _foes_of(self, user: int) -> sa.ColumnElement[bool]:
        return (foes.c.user_id == user) & (foes.c.game == self.fight.system.game)

    def _foes_named(self, user: int, names: Sequence[str]) -> sa.ColumnElement[bool]:
        return self._foes_of(user) & foes.c.name.in_([foe_key(name) for name in names])

    def foes(self, user: int, names: Sequence[str]) -> list[KnownFoe]:
        query = sa.select(foes.c.recruit).where(self._foes_named(user, names))
        return [decode_foe(row) for row in self.connection.scalars(query)]

    def forget_foes(self, user: int, names: Sequence[str]) -> None:
        self.connection.execute(foes.delete().where(self._foes_named(user, names)))

    def foe_names(self, user: int) -> list[str]:
        """The latest first."""
        query = sa.select(foes.c.shown_name).where(self._foes_of(user))
        names = self.connection.scalars(query.order_by(foes.c.updated_at.desc(), foes.c.name))
        return list(dict.fromkeys(names))

    def remember_foes(self, user: int, recruits: Sequence[KnownFoe]) -> None:
        shared = {"user_id": user, "game": self.fight.system.game, "guild_id": self.guild}
        shared["updated_at"] = int(time.time())
        latest = {foe_key(recruit.saved_as): recruit for recruit in recruits}
        rows = [
            shared | {"name": key, "shown_name": recruit.name, "recruit": encode(recruit)}
            for key, recruit in latest.items()
        ]
        if not rows:
            return
        upsert(self.connection, foes, rows)
        known = self.connection.scalar(sa.select(sa.func.count()).where(foes.c.user_id == user))
        if (known or 0) > limits.FOES_A_GM:
            raise Refusal(
                f"I remember at most {limits.FOES_A_GM:,} foes for one GM. Delete yours to go on.",
                "/forgetme foes:True",
            )

    def encounter(self, user: int, name: str) -> Encounter | None:
        return prepared_encounters.called(self.connection, user, name)

    def encounter_names(self, user: int) -> list[str]:
        return prepared_encounters.names(self.connection, user)
