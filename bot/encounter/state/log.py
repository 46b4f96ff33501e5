"""The combat log. Entries are only ever added, and each is chained to the one before."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from bot.encounter.state.patch import Patch
from bot.encounter.state.remembered import Remembered
from bot.encounter.state.step import Step
from bot.rules.changes import Outcome
from bot.rules.dice.sources import Roll
from bot.text.cards import Audience, Card, Line


class Entry(Struct, kw_only=True, omit_defaults=True):
    """`who` holds the ids of the combatants involved, the actor first, or 0 for none."""

    kind: str
    title: str
    lines: list[Line] = []
    secret: bool = False
    owner: int | None = None
    actor: str | None = None
    target: str | None = None
    part: str | None = None
    outcome: Outcome | None = None
    damage: int | None = None
    #: The blow took nothing from one who was already down.
    wasted: bool = False
    #: Damage that a ruling took off earlier results, by the id of whoever dealt it.
    given_back: dict[int, int] = {}
    rolls: list[Roll] = []
    marks: list[str] = []
    undoes: list[int] = []
    who: list[int] = []
    n: int = 0
    round: int = 0
    hash: str = ""
    gm_hash: str = ""


class Resolution(Struct):
    """One result card: its steps from entry `n` on, and how to take back just those.

    The first `begun` steps were asked for, and the rest followed from them.
    """

    n: int
    steps: list[Step]
    begun: int
    patch: Patch
    #: Those that were asked for too, but lapsed. A fix gives them another chance.
    held_back: list[Step] = []

    @property
    def asked(self) -> list[Step]:
        return self.steps[: self.begun]

    @property
    def entries(self) -> range:
        return range(self.n, self.n + len(self.steps))


class Record(Struct, omit_defaults=True):
    """One whole action. With no patch it cannot be undone; if `sealed`, only by a GM.

    `remembered` holds what the action replaced outside the fight.
    """

    seat: int
    entries: list[Entry] = []
    cards: list[Card] = []
    resolutions: list[Resolution] = []
    patch: Patch | None = None
    sealed: bool = False
    remembered: Remembered | None = None

    @property
    def n(self) -> int:
        return self.entries[0].n


#: What the chain hashes of a roll. A stored entry is exported long after it was hashed, so
#: hashing another key takes a new list, used only for entries written from then on.
ROLL_KEYS = ("purpose", "dice", "total", "secret", "faces", "interaction", "counter")
#: What the players' chain hashes of an entry, under the same rule. `facts` has the GM's.
PUBLIC_KEYS = (
    *("n", "round", "kind", "title", "actor", "target", "part"),
    *("outcome", "damage", "marks", "undoes", "text"),
)


def facts(entry: Entry) -> dict[str, Any]:
    """The entry as the GM's JSON log has it, less the keys that are not hashed."""
    return {
        "n": entry.n,
        "round": entry.round,
        "kind": entry.kind,
        "title": entry.title,
        "actor": entry.actor,
        "target": entry.target,
        "part": entry.part,
        "outcome": entry.outcome,
        "damage": entry.damage,
        "marks": entry.marks,
        "undoes": entry.undoes,
        "text": [str(line) for line in entry.lines if line.to is Audience.PUBLIC],
        "dice": [{key: getattr(roll, key) for key in ROLL_KEYS} for roll in entry.rolls],
        "secret": entry.secret,
        "secret_text": [str(line) for line in entry.lines if line.to is not Audience.PUBLIC],
    }


def public_facts(whole: Mapping[str, Any]) -> dict[str, Any]:
    """The entry as the players' JSON log has it.

    Built from a list of public keys, so that a new key starts out secret.
    """
    dice = [roll for roll in whole["dice"] if not roll["secret"]]
    return {key: whole[key] for key in PUBLIC_KEYS} | {"dice": dice}


def link(previous: str, body: Mapping[str, Any]) -> str:
    return hashlib.sha256(previous.encode() + msgspec.json.encode(body, order="sorted")).hexdigest()


def undone(undoing: Sequence[tuple[int, Iterable[int]]]) -> set[int]:
    """The numbers of the entries that are undone.

    From each entry's number and `undoes`. Undoing a fix brings back what it replaced.
    """
    numbers: set[int] = set()
    for n, undoes in reversed(undoing):
        if n not in numbers:
            numbers.update(undoes)
    return numbers


def undone_among(entries: Iterable[Entry]) -> set[int]:
    return undone([(entry.n, entry.undoes) for entry in entries if entry.undoes])


class Entries:
    def __init__(self, records: Iterable[Record]) -> None:
        self._records = records

    def __iter__(self) -> Iterator[Entry]:
        for record in self._records:
            yield from record.entries

    def __len__(self) -> int:
        return sum(1 for _ in self)
