"""Deleting what is stored for a user, a channel or a server."""

import re
import time
from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.json import decode

from bot import limits
from bot.encounter.state.fight import Fight
from bot.encounter.state.remembered import ANYONE, encounter_key
from bot.store.database import note_erasure, upsert
from bot.store.drafts import expired
from bot.store.fights import OWN_OPTIONS, decode_fight, encode, last_number
from bot.store.schema import (
    actions,
    characters,
    drafts,
    encounters,
    fights,
    foes,
    removals,
    rules,
    seats,
)
from bot.text.cards import Audience, Viewer
from bot.text.words import fold

DAY = 24 * 60 * 60
#: A log is wiped in pieces of about this size, since every other write waits for each.
PIECE_BYTES = 2 * limits.MIB
PIECE_ACTIONS = 2000
#: The kinds of entry whose cards quote what was pasted.
QUOTING = ("foe", "import", "question")
MAY_HOLD_A_PASTE = re.compile(rf'"(arrivals|foes)":\[{{|"kind":"({"|".join(QUOTING)})"'.encode())


class StoredFight(NamedTuple):
    """A stored fight, as much as is needed to tell whether it is old."""

    id: int
    ended: bool
    played_at: int


class Unclaimed(NamedTuple):
    """A stored character that no player has taken."""

    game: str
    name: str
    user_id: int
    live_in: int


def _erase(connection: sa.Connection, rows: sa.Delete) -> bool:
    """Whether there were any."""
    if not connection.execute(rows).rowcount:
        return False
    note_erasure(connection)
    return True


def forget_character(connection: sa.Connection, guild: int, user: int, name: str) -> bool:
    """Their own of that name, or else one that they have been given."""
    named = characters.delete().filter_by(guild_id=guild, name=fold(name))
    return _erase(connection, named.filter_by(user_id=user)) or _erase(
        connection, named.filter_by(offered_to=user)
    )


def guilds_with_characters(connection: sa.Connection, user: int) -> list[int]:
    query = sa.select(characters.c.guild_id).filter_by(user_id=user).distinct()
    return list(connection.scalars(query.order_by(characters.c.guild_id)))


def unclaimed_of(connection: sa.Connection, guild: int) -> list[Unclaimed]:
    """The characters that no player has taken, but for those in a running fight."""
    key = characters.c["game", "name", "user_id"]
    query = sa.select(*key, characters.c.live_in).filter_by(guild_id=guild).order_by(*key)
    running = {fight.id for fight in fights_of(connection, guild) if not fight.ended}
    rows = connection.execute(query.where(characters.c.offered_to.is_not(None)))
    return [Unclaimed._make(row) for row in rows if row.live_in not in running]


def forget_unclaimed(connection: sa.Connection, guild: int, listed: Iterable[Unclaimed]) -> None:
    """One that has joined a fight since it was listed is spared."""
    for character in listed:
        _erase(connection, characters.delete().filter_by(guild_id=guild, **character._asdict()))


def forget_foes(connection: sa.Connection, user: int) -> None:
    """Delete their foes, encounters and drafts, and what they pasted from every fight."""
    for table in (foes, encounters, drafts):
        connection.execute(table.delete().where(table.c.user_id == user))
    for fight in _fights_with(connection, user):
        _forget_pastes(connection, fight, fight.viewer(user))
    # Even with no row left, the -wal may hold one that play has deleted.
    note_erasure(connection)


def _fights_with(connection: sa.Connection, user: int) -> list[Fight]:
    theirs = sa.select(seats.c.fight_id).where(seats.c.user_id == user)
    query = sa.select(fights.c.state).where(fights.c.id.in_(theirs)).with_for_update()
    return [decode_fight(state) for state in connection.scalars(query)]


def _forget_pastes(connection: sa.Connection, fight: Fight, viewer: Viewer) -> None:
    """A paste is kept with a foe that waits, with what undo would put back, and on cards."""
    theirs = (viewer.seat, None) if viewer.gm else (viewer.seat,)
    if fight.arrivals:
        fight.arrivals = [arrival for arrival in fight.arrivals if arrival.seat not in theirs]
        connection.execute(fights.update().filter_by(id=fight.id).values(state=encode(fight)))
    log = sa.select(actions.c.n, actions.c.record).filter_by(fight_id=fight.id)
    changed = {}
    for n, data in connection.execute(log):
        if not MAY_HOLD_A_PASTE.search(data):
            continue
        record = decode(data)
        patched = record.get("patch", {}).get("fight", {})
        if waiting := patched.get("arrivals"):
            patched["arrivals"] = [each for each in waiting if each.get("seat") not in theirs]
        if record["seat"] == viewer.seat:
            record.get("remembered", {}).pop("foes", None)
        # These cards quote more than their entries do. Any GM's answer can bring up a question.
        entries = record.get("entries", ())
        quoting = {e["n"]: e.get("lines", []) for e in entries if e["kind"] in QUOTING}
        for card in record.get("cards", ()):
            if card.get("entry") in quoting:
                logged = quoting[card["entry"]]
                card["lines"] = [line for line in card.get("lines", ()) if line in logged]
                if card.get("to") == Audience.GM.value:
                    card["buttons"] = []
        changed[n] = encode(record)
    for n, data in changed.items():
        connection.execute(actions.update().filter_by(fight_id=fight.id, n=n).values(record=data))


def forget_expired_drafts(connection: sa.Connection) -> None:
    # The mark of a spent draft holds no text, and so calls for no wiping.
    connection.execute(drafts.delete().where(expired(), drafts.c.draft.is_(None)))
    _erase(connection, drafts.delete().where(expired()))


def forget_encounter(connection: sa.Connection, user: int, name: str) -> bool:
    return _erase(connection, encounters.delete().filter_by(user_id=user, name=encounter_key(name)))


def forget_rule(connection: sa.Connection, user: int, name: str) -> bool:
    return _erase(connection, rules.delete().filter_by(user_id=user, name=encounter_key(name)))


def forget_user(connection: sa.Connection, user: int) -> None:
    """Their id leaves every fight. The story that the table shared stays."""
    forget_foes(connection, user)
    theirs = fights.c.id.in_(sa.select(seats.c.fight_id).filter_by(user_id=user))
    own_options = sa.select(fights.c.id).where(theirs, fights.c.number <= OWN_OPTIONS)
    _forget_fights(connection, fights.c.id.in_(connection.scalars(own_options).all()))
    for fight in _fights_with(connection, user):
        fight.ledger.users = [None if seated == user else seated for seated in fight.ledger.users]
        connection.execute(
            fights.update().where(fights.c.id == fight.id).values(state=encode(fight))
        )
    for table in (seats, characters, rules):
        connection.execute(table.delete().where(table.c.user_id == user))
    connection.execute(characters.update().filter_by(offered_to=user).values(offered_to=ANYONE))
    as_gm = f" {user} "
    played_under_them = characters.update().where(characters.c.gms.contains(as_gm))
    connection.execute(played_under_them.values(gms=sa.func.replace(characters.c.gms, as_gm, "")))


def _forget_fights(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    for log in _forget_all_but_logs(connection, which):
        connection.execute(actions.delete().filter_by(fight_id=log))


def _forget_all_but_logs(connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[int]:
    # An action that is being saved finishes first, and so leaves no row behind.
    doomed = sa.select(fights.c.id).where(which)
    ids = list(connection.scalars(doomed.with_for_update()))
    connection.execute(seats.delete().where(seats.c.fight_id.in_(doomed)))
    _erase(connection, fights.delete().where(which))
    return ids


def forget_fight(connection: sa.Connection, fight: int) -> list[int]:
    """The log that followed it goes too, and with a channel's last fight all else that it holds.

    Returns the ids of the logs that were too long to wipe at once. Nothing can reach them now.
    """
    channel = connection.scalar(sa.select(fights.c.channel_id).filter_by(id=fight))
    logs = _forget_all_but_logs(connection, fights.c.id.in_([fight, -fight]))
    if channel and not last_number(connection, channel):
        logs += _forget_all_but_logs(connection, fights.c.channel_id == channel)
    return [log for log in logs if wipe_piece(connection, log)]


def wipe_piece(connection: sa.Connection, log: int) -> bool:
    """Delete the oldest actions of a deleted fight. Returns whether any may be left."""
    is_stray = (actions.c.fight_id == log) & ~sa.exists().where(fights.c.id == log)
    sizes = sa.select(actions.c.n, sa.func.length(actions.c.record)).where(is_stray)
    rows = connection.execute(sizes.order_by(actions.c.n).limit(PIECE_ACTIONS)).all()
    if not rows:
        return False
    ahead = accumulate((size for _, size in rows), initial=0)
    last = max(n for (n, _), size in zip(rows, ahead, strict=False) if size < PIECE_BYTES)
    _erase(connection, actions.delete().where(is_stray, actions.c.n <= last))
    return last < rows[-1].n or len(rows) == PIECE_ACTIONS


def stray_logs(connection: sa.Connection) -> list[int]:
    """Those whose wiping was cut short."""
    logs = sa.select(actions.c.fight_id).except_(sa.select(fights.c.id))
    return list(connection.scalars(logs))


def fights_of(connection: sa.Connection, guild: int) -> list[StoredFight]:
    query = sa.select(*fights.c["id", "state", "updated_at"]).filter_by(guild_id=guild)
    query = query.where(fights.c.number > 0)
    return [
        StoredFight(row.id, bool(decode_fight(row.state).ended), row.updated_at)
        for row in connection.execute(query.order_by(fights.c.id))
    ]


def fights_in(connection: sa.Connection, channel: int) -> list[int]:
    return list(connection.scalars(sa.select(fights.c.id).filter_by(channel_id=channel)))


def channels_of(connection: sa.Connection, guild: int) -> list[int]:
    query = sa.select(fights.c.channel_id).filter_by(guild_id=guild).distinct()
    return list(connection.scalars(query.order_by(fights.c.channel_id)))


def stored_guilds(connection: sa.Connection) -> list[int]:
    tables = (fights, characters, foes, encounters, rules)
    query = sa.union(*(sa.select(table.c.guild_id) for table in tables))
    return list(connection.scalars(query))


def note_membership(
    connection: sa.Connection, present: Collection[int], absent: Iterable[int]
) -> None:
    """Start the clock for servers that the bot has left, and stop it for those it is in."""
    noted = set(connection.scalars(sa.select(removals.c.guild_id)))
    for guild in noted.intersection(present):
        connection.execute(removals.delete().where(removals.c.guild_id == guild))
    if rows := [{"guild_id": g, "removed_at": int(time.time())} for g in absent if g not in noted]:
        upsert(connection, removals, rows)


def due_for_deletion(connection: sa.Connection, now: float) -> list[int]:
    """A server that still plays through its commands alone, with no bot member, is kept."""
    cutoff = int(now) - limits.DAYS_KEPT_AFTER_REMOVAL * DAY
    played = sa.exists().where(
        fights.c.guild_id == removals.c.guild_id, fights.c.updated_at > cutoff
    )
    query = sa.select(removals.c.guild_id).where(removals.c.removed_at <= cutoff, ~played)
    return list(connection.scalars(query))


def forget_server(connection: sa.Connection, guild: int) -> None:
    _forget_fights(connection, fights.c.guild_id == guild)
    for table in (characters, foes, encounters, rules, drafts, removals):
        _erase(connection, table.delete().where(table.c.guild_id == guild))
