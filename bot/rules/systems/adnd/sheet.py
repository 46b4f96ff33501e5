"""An AD&D character's or monster's numbers."""

import re
from bisect import bisect_right
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.rules.armour import Armour
from bot.rules.own import Own
from bot.rules.power import Power
from bot.rules.system import UNSET, Reader, flag, number, optional
from bot.rules.systems.adnd import to_hit
from bot.rules.systems.adnd.classes import has_tables, no_such_class, played_as, read_classes
from bot.rules.systems.adnd.to_hit import MONSTER, Column, column_for, read_hit_dice
from bot.text.refusal import Refusal
from bot.text.words import fold, quoted, read_number

PER_ROUND = re.compile(r"([0-9]{1,2}(?:/[1-4]|\.5)?)(?:/r(?:ou)?n?d?|(?:a|per)round)?")
SIZES = {
    **dict.fromkeys(("s", "small", "t", "tiny"), "S"),
    **dict.fromkeys(("m", "medium", "med", "man"), "M"),
    **dict.fromkeys(("l", "large", "h", "huge", "g", "gargantuan"), "L"),
}


def _with_levels(classes: tuple[str, ...], levels: tuple[int, ...]) -> list[tuple[str, int]]:
    levels = levels or (1,)
    return [(name, levels[min(i, len(levels) - 1)]) for i, name in enumerate(classes)]


@lru_cache(maxsize=1024)
def _careers(classes: tuple[str, ...], levels: tuple[int, ...]) -> tuple[tuple[str, int], ...]:
    named = _with_levels(classes, levels)
    return tuple((each, level) for name, level in named for each in played_as(name))


class AdndSheet(Own, Struct, frozen=True, omit_defaults=True, tag="adnd"):
    ac: int = 10
    classes: tuple[str, ...] = ()
    levels: tuple[int, ...] = ()
    hd: str = ""
    typed_thac0: int | None = None
    hit_bonus: int = 0
    initiative: int = 0
    chance: int | None = None
    giant: bool = False
    anatomy: bool = True
    #: What the GM has changed about the body that its name gives. `bodies` reads it.
    body_parts: str = ""
    #: Attacks a round, such as `3/2`, if not its class's.
    attacks: str = ""
    damage_bonus: int = 0
    #: S, M or L, if it is known.
    size: str = ""
    #: As it was printed. `specials` reads it.
    special: str = ""
    morale: str = ""
    xp: str = ""
    #: Spells of the caster's own, as they were last cast.
    spells: tuple[Power, ...] = ()
    #: Classes and levels whose saving throws replace its own.
    saves_as: tuple[tuple[str, int], ...] = ()
    #: One figure for each kind of saving throw, in the tables' order.
    save_bonus: tuple[int, ...] = ()
    race: str = ""
    #: Such as `17` or `18/76`. These two are empty or 0 unless they are given.
    strength: str = ""
    constitution: int = 0

    @property
    def named_careers(self) -> list[tuple[str, int]]:
        """Each class, under the name that was given, with its level. One level serves for all."""
        return _with_levels(self.classes, self.levels)

    @property
    def careers(self) -> list[tuple[str, int]]:
        """Each class as it is played, with its level: a rogue is a thief."""
        return list(_careers(self.classes, self.levels))

    @property
    def columns(self) -> list[Column]:
        tables = to_hit.TABLES
        columns = [tables[name].column(level) for name, level in self.careers if name in tables]
        if self.hd:
            columns.append(read_hit_dice(self.hd).column)
        return columns or [to_hit.column_for(21 if self.typed_thac0 is None else self.typed_thac0)]

    @property
    def thac0(self) -> int:
        if self.typed_thac0 is not None:
            return self.typed_thac0
        return min(column.thac0 for column in self.columns)

    @property
    def stage(self) -> int:
        return max(column.stage for column in self.columns)

    @property
    def backstab(self) -> int:
        """The multiplier, or 0 for anyone but a thief or assassin."""
        levels = [level for name, level in self.careers if name in ("thief", "assassin")]
        return 1 + max(1, bisect_right(to_hit.BACKSTAB_LEVELS, max(levels))) if levels else 0

    @property
    def ranger_level(self) -> int:
        return dict(self.careers).get("ranger", 0)

    def with_fields(self, read: dict[str, object]) -> "AdndSheet":
        sheet = replace(self, **{ATTRIBUTES.get(name, name): v for name, v in read.items()})
        own_classes = [name for name in sheet.classes if not has_tables(name)]
        if own_classes and sheet.typed_thac0 is None and not sheet.hd:
            raise no_such_class(own_classes[0])
        several = len(sheet.levels) > 1 and len(sheet.levels) != len(sheet.classes)
        if several and "level" not in read:
            return replace(sheet, levels=sheet.levels[:1])
        if several or (sheet.levels and not sheet.classes):
            raise Refusal(
                "Give a class, with one level for all or one for each.",
                "class:fighter/thief level:4/5",
            )
        return sheet


def read_levels(text: str) -> tuple[int, ...]:
    words = re.split(r" ?[/,;\\] ?| ", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", fold(text)))
    return tuple(read_number(word, "A level", 0, 99, "level:5") for word in words)


def per_round(option: str) -> Reader:
    """A reader of `2` or `3/2`. Empty is the usual figure."""

    def read(text: str) -> str:
        typed = fold(text).replace(" ", "")
        if typed in UNSET:
            return ""
        found = PER_ROUND.fullmatch(typed)
        if not found or not 0 < Fraction(found[1]) <= limits.SHOTS_A_ROUND:
            raise Refusal(
                f"I cannot read {quoted(text)} as attacks a round: a number up to "
                f"{limits.SHOTS_A_ROUND}, or a fraction.",
                f"{option}:3/2",
            )
        return str(Fraction(found[1]))

    return read


def read_size(text: str) -> str:
    """`L`, `large` or `L (9' tall)`."""
    if fold(text) in UNSET:
        return ""
    word = re.split(r"[^a-z]", fold(text))[0]
    if word not in SIZES:
        raise Refusal(f"A size is S, M or L, not {quoted(text)}.", "size:L")
    return SIZES[word]


ATTRIBUTES = {"class": "classes", "level": "levels", "thac0": "typed_thac0"}
HIT_BONUS = number("hit_bonus", -50, 50, 1)
FIELDS: dict[str, Reader] = {
    "class": read_classes,
    "level": read_levels,
    "ac": Armour.DESCENDING.read_ac,
    "hd": lambda text: read_hit_dice(text).text,
    "thac0": optional(number("THAC0", -20, 30, 16)),
    "hit_bonus": HIT_BONUS,
    "initiative": number("initiative", -20, 20, 1),
    "giant": flag("giant"),
    "attacks": per_round("attacks"),
    "damage_bonus": number("damage_bonus", -50, 50, 1),
    "size": read_size,
}


#: A foe that lacks any of these has no attack table, saves or morale of its own.
MIGHT = ("hd", "class", "level")


class Might(NamedTuple):
    """`dice` is 0 for anything under 1-1. The mightier compares as the greater."""

    dice: int
    plus: int = 0


def might(sheet: AdndSheet) -> Might:
    """A level is a hit die. A bare THAC0 has the lowest hit dice of its column."""
    if sheet.hd:
        hit_dice = read_hit_dice(sheet.hd)
        return Might(hit_dice.count, hit_dice.plus)
    if sheet.classes:
        return Might(max(level for _, level in sheet.careers))
    level = MONSTER.first_levels[column_for(sheet.thac0).stage - 1]
    if level < -1:
        return Might(0)
    return Might(1, level) if level <= 1 else Might(level)
