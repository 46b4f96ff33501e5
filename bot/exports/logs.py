"""The log as files that fit Discord's messages, each built from the viewer's share alone."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

import msgspec

from bot import limits
from bot.encounter.health import status
from bot.encounter.state import log
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.log import Entry
from bot.text.cards import Viewer

CSV_COLUMNS = (
    *("n", "round", "kind", "actor", "target", "part", "outcome", "damage"),
    *("rolls", "marks", "undone", "text"),
)
FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")  # noqa: RUF001
#: Bookkeeping says nothing in a story.
NOT_IN_THE_STORY = (
    "turn",
    "done",
    "round",
    "question",
    "answer",
    "undo",
    "start",
    "set",
    "options",
)


#: Writing a log of more entries than this is long work, which takes turns.
LONG_LOG = 5000


def is_long(fight: Fight) -> bool:
    return fight.ledger.entries > LONG_LOG


class Log:
    """It goes through `entries` twice for a file, and holds one at a time."""

    def __init__(self, fight: Fight, entries: Iterable[Entry], viewer: Viewer) -> None:
        self.fight = fight
        self.viewer = viewer
        self._whole = entries

    @cached_property
    def undone(self) -> set[int]:
        return log.undone_among(self._whole)

    @property
    def entries(self) -> Iterator[Entry]:
        return (entry for entry in self._whole if self.viewer.gm or not entry.secret)

    def lines(self, entry: Entry, small: bool = True) -> list[str]:
        share = self.viewer.share(entry.lines, entry.owner)
        return [str(line) for line in share if small or not line.small]

    def marks(self, entry: Entry) -> str:
        marks = [*entry.marks, "undone"] if entry.n in self.undone else entry.marks
        return f" ({', '.join(marks)})" if marks else ""

    def text(self) -> Iterator[str]:
        yield f"{self.fight.heading}\n{self.fight.system.title}. {self.fight.system.credit}.\n"
        for number, entries in groupby(self.entries, lambda entry: entry.round):
            yield f"\nRound {number}\n"
            for entry in entries:
                yield f"{entry.n:>4}. {entry.title}{self.marks(entry)}\n"
                for line in self.lines(entry):
                    yield f"        {line}\n"

    def markdown(self) -> Iterator[str]:
        """The story as it stands: nothing that was undone, and no bookkeeping."""
        yield f"# {_escaped(self.fight.heading)}\n\nPlayed under {self.fight.system.title}.\n"
        told = (
            e for e in self.entries if e.n not in self.undone and e.kind not in NOT_IN_THE_STORY
        )
        for heading, entries in groupby(
            told, lambda e: "The end" if e.kind == "end" else f"Round {e.round}"
        ):
            yield f"\n## {heading}\n\n"
            for entry in entries:
                title = _escaped(entry.title)
                yield f"- **{title}**\n" if entry.damage else f"- {title}\n"
                if entry.outcome or entry.kind in ("end", "hp"):
                    for line in self.lines(entry, small=False):
                        yield f"  - {_escaped(line)}\n"

    def csv(self) -> Iterator[str]:
        # The mark makes Excel read the file as UTF-8.
        yield "\ufeff" + _row(CSV_COLUMNS)
        for entry in self.entries:
            row = self._entry(entry) | {"text": " | ".join([entry.title, *self.lines(entry)])}
            yield _row(_cell(row[column]) for column in CSV_COLUMNS)

    def json(self) -> Iterator[str]:
        """An entry to a line."""
        fight = self.fight
        ledger = self.fight.ledger
        gm = self.viewer.gm
        head: dict[str, Any] = {
            "system": fight.system.name,
            "title": fight.heading,
            "round": fight.round,
            "ended": fight.ended,
            "copy": "gm" if gm else "player",
            "hash": ledger.chain,
            **({"gm_hash": ledger.gm_chain} if gm else {}),
            "seeds": {},
            "combatants": [self._combatant(c) for c in fight.seen_by(self.viewer)],
        }
        if fight.ended:
            head["seeds"]["public"] = ledger.public.value
            head["seeds"] |= {"hidden": ledger.hidden.value} if gm else {}
        yield _json(head, indent=1).removesuffix("\n}") + ',\n "entries": ['
        separator = ""
        for entry in self.entries:
            yield f"{separator}\n  {_json(self._entry(entry), indent=0)}"
            separator = ","
        yield "\n ]\n}\n"

    def _entry(self, entry: Entry) -> dict[str, Any]:
        facts = log.facts(entry)
        facts = facts | {"gm_hash": entry.gm_hash} if self.viewer.gm else log.public_facts(facts)
        rolls = [roll["total"] for roll in facts["dice"]]
        return facts | {"rolls": rolls, "undone": entry.n in self.undone, "hash": entry.hash}

    def _combatant(self, combatant: Combatant) -> dict[str, Any]:
        fight = self.fight
        facts: dict[str, Any] = {
            "name": combatant.name,
            "side": combatant.side,
            "status": combatant.status,
            "health": status.health_word(combatant),
            "away": combatant.away,
            "initiative": fight.initiative(combatant),
            "late": fight.system.declaring.hits_last(combatant),
            "effects": [
                {
                    "name": e.name,
                    "penalty": e.penalty,
                    "rounds": e.rounds_left(fight.round),
                    "note": e.lost or e.note,
                }
                for e in combatant.effects
            ],
        }
        if self.viewer.gm or not fight.house.hides(combatant):
            facts |= {"hp": combatant.hp, "max_hp": combatant.max_hp}
            if combatant.untracked:
                facts |= {"hp": None, "max_hp": None, "damage": status.damage_taken(combatant)}
            facts |= fight.system.sheets.figures(combatant)
        if self.viewer.gm and combatant.true_name:
            facts["true_name"] = combatant.true_name
        return facts

    def file(self, form: str) -> tuple[str, bytes]:
        """Zipped if it is large. `parcels` fits it into Discord's messages."""
        write, ending = FORMATS[form]
        name = f"fight-gm.{ending}" if self.viewer.gm else f"fight.{ending}"
        return packed(name, write(self))


FORMATS: dict[str, tuple[Callable[[Log], Iterator[str]], str]] = {
    "text": (Log.text, "txt"),
    "markdown": (Log.markdown, "md"),
    "csv": (Log.csv, "csv"),
    "json": (Log.json, "json"),
}


def _json(value: object, indent: int) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=indent).decode()


def _row(cells: Iterable[object]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(cells)
    return row.getvalue()


def _escaped(text: str) -> str:
    """No markup, HTML, link or mention survives in a wiki."""
    text = re.sub(r"[\\`*_\[\]<>#|~&{}$@]|^[-+=]|(?<=^\d)[.)]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
    return re.sub(r"^(\d\d+)([.)])", r"\1\\\2", text)


def _cell(value: object) -> object:
    """No formula, also where a spreadsheet splits cells at semicolons."""
    if isinstance(value, list):
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        return value
    cells = value.split(";")
    return ";".join(f"'{c}" if c.lstrip(' "').startswith(FORMULA_STARTS) else c for c in cells)


File = tuple[str, bytes]

ZIP_ABOVE = 4 * limits.MIB
#: Discord takes 10 MiB in a message, with its text and wrapping.
MESSAGE_SIZE = 9 * limits.MIB
HOW_TO_JOIN = (
    "A file that ends in .001 is the first of several parts. Save them all and open that one "
    "with 7-Zip, or join them in order into one zip."
)


def packed(name: str, text: Iterator[str]) -> File:
    """Plain if it is small. Otherwise it is zipped as it is written, and never held whole."""
    data = _next_block(text)
    if len(data) <= ZIP_ABOVE:
        return name, data
    zipped = io.BytesIO()
    with (
        zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open(name, "w") as file,
    ):
        while data:
            file.write(data)
            data = _next_block(text)
    return f"{name}.zip", zipped.getvalue()


def _next_block(text: Iterator[str]) -> bytes:
    block = bytearray()
    for piece in text:
        block += piece.encode()
        if len(block) > ZIP_ABOVE:
            break
    return bytes(block)


def parcels(files: Iterable[File]) -> list[list[File]]:
    """The files for each message. One that fits in none is cut into numbered parts."""
    messages: list[list[File]] = []
    room = 0
    for file in files:
        for name, data in _parts(*file):
            if not messages or len(data) > room:
                messages.append([])
                room = MESSAGE_SIZE
            messages[-1].append((name, data))
            room -= len(data)
    return messages


def _parts(name: str, data: bytes) -> list[File]:
    if len(data) <= MESSAGE_SIZE:
        return [(name, data)]
    return [
        (f"{name}.{number:03}", data[start : start + MESSAGE_SIZE])
        for number, start in enumerate(range(0, len(data), MESSAGE_SIZE), 1)
    ]
