"""Saving throws. The figures are those of public transcriptions of the 1st edition's tables."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from bot.rules.dice.notation import D20, D100
from bot.rules.dice.sources import Dice
from bot.rules.fighter import Fighter
from bot.rules.house_rules import HouseRules
from bot.rules.power import Consequence, Power, Save
from bot.rules.prompt import Need
from bot.rules.scene import Scene
from bot.rules.system import UNSET, Reader, Saves, Throw
from bot.rules.systems.adnd import conditions, defences, protection_from_evil, races, to_hit
from bot.rules.systems.adnd.classes import has_tables, played_as, read_classes
from bot.rules.systems.adnd.natures import Nature, is_a
from bot.rules.systems.adnd.options import options
from bot.rules.systems.adnd.save_kinds import AGAINST, COLUMNS, read_kind
from bot.rules.systems.adnd.sheet import MIGHT, AdndSheet
from bot.rules.systems.adnd.spellbook import AdndSpellbook
from bot.text.cards import Line, gm_if
from bot.text.refusal import Refusal
from bot.text.words import fold, quoted, read_number, summed

# By the first level of each row.
FIGHTER = {
    0: (16, 17, 18, 20, 19),
    1: (14, 15, 16, 17, 17),
    3: (13, 14, 15, 16, 16),
    5: (11, 12, 13, 13, 14),
    7: (10, 11, 12, 12, 13),
    9: (8, 9, 10, 9, 11),
    11: (7, 8, 9, 8, 10),
    13: (5, 6, 7, 5, 8),
    15: (4, 5, 6, 4, 7),
    17: (3, 4, 5, 4, 6),
}
CLERIC = {
    1: (10, 13, 14, 16, 15),
    4: (9, 12, 13, 15, 14),
    7: (7, 10, 11, 13, 12),
    10: (6, 9, 10, 12, 11),
    13: (5, 8, 9, 11, 10),
    16: (4, 7, 8, 10, 9),
    19: (2, 5, 6, 8, 7),
}
MAGIC_USER = {
    1: (14, 13, 11, 15, 12),
    6: (13, 11, 9, 13, 10),
    11: (11, 9, 7, 11, 8),
    16: (10, 7, 5, 9, 6),
    21: (8, 5, 3, 7, 4),
}
THIEF = {
    1: (13, 12, 14, 16, 15),
    5: (12, 11, 12, 15, 13),
    9: (11, 10, 10, 14, 11),
    13: (10, 9, 8, 13, 9),
    17: (9, 8, 6, 12, 7),
    21: (8, 7, 4, 11, 5),
}
TABLES = {
    **dict.fromkeys(("fighter", "paladin", "ranger", "cavalier", "barbarian"), FIGHTER),
    **dict.fromkeys(("cleric", "druid", "bard"), CLERIC),
    **dict.fromkeys(("magic-user", "illusionist"), MAGIC_USER),
    **dict.fromkeys(("thief", "assassin", "monk"), THIEF),
}
PALADIN_BONUS = 2
MINDLESS_HIGHEST = 10


def _row(name: str, level: int) -> tuple[int, ...]:
    """A group's own class saves as a fighter."""
    rows = TABLES.get(name, FIGHTER)
    firsts = list(rows)
    return rows[firsts[max(0, bisect_right(firsts, level) - 1)]]


def _monster_level(sheet: AdndSheet) -> int:
    """A level for each hit die, and for each 4 points of bonus or part of them."""
    if not sheet.hd:
        column = to_hit.MONSTER.first_levels[sheet.stage - 1]
        # The columns below 2 hit dice are under 1-1, 1-1, 1 and 1+.
        return column if column > 1 else max(0, column + 1)
    hit_dice = to_hit.read_hit_dice(sheet.hd)
    if hit_dice.count <= 1 and hit_dice.plus < 0:
        return 0
    return hit_dice.count + (max(0, hit_dice.plus) + 3) // 4


def _saves_as(sheet: AdndSheet) -> list[tuple[str, int]]:
    if sheet.saves_as:
        return list(sheet.saves_as)
    if sheet.hd or not sheet.classes:
        return [*sheet.careers, ("fighter", _monster_level(sheet))]
    return sheet.careers


def needs(fighter: Fighter[AdndSheet]) -> list[Need]:
    """The unknown figures that their saves depend on."""
    return [] if fighter.sheet.saves_as else fighter.lacks(*MIGHT)


def needed(sheet: AdndSheet, column: int) -> int:
    return min(_row(name, level)[column] for name, level in _saves_as(sheet))


def _figure(fighter: Fighter[AdndSheet], column: int) -> int:
    """The mindless save at half their level, except against poison, paralysis and death."""
    sheet = fighter.sheet
    if COLUMNS[column] == "poison" or sheet.saves_as or not is_a(fighter, Nature.MINDLESS):
        return needed(sheet, column)
    halved = ((name, min(MINDLESS_HIGHEST, (level + 1) // 2)) for name, level in _saves_as(sheet))
    return min(_row(name, level)[column] for name, level in halved)


def _bonuses(fighter: Fighter[AdndSheet], against: str) -> list[tuple[str, int]]:
    sheet = fighter.sheet
    paladin = any(name == "paladin" for name, _ in _saves_as(sheet))
    own = sheet.save_bonus[COLUMNS.index(AGAINST[against])] if sheet.save_bonus else 0
    return [
        ("", own),
        races.save_bonus(fighter, against),
        ("paladin", PALADIN_BONUS if paladin else 0),
    ]


def describe(fighter: Fighter[AdndSheet]) -> str:
    """The roll that each kind needs, bonuses included."""
    sheet = fighter.sheet
    figures = (
        f"{name} {_figure(fighter, column) - sum(n for _, n in _bonuses(fighter, name))}"
        for column, name in enumerate(COLUMNS)
    )
    text = "Saves on: " + ", ".join(figures).replace("-", "−")
    borrowed = any(name not in TABLES for name, _ in _saves_as(sheet))
    return f"{text} (a fighter's, until saves_as is given)" if borrowed else text


def read_saves_as(text: str) -> tuple[tuple[str, int], ...]:
    """`F4`, `fighter 4`, `F4/MU5` or `NM`, a normal man."""
    if fold(text) in UNSET:
        return ()
    careers = []
    for career in re.split(r" ?[/,] ?", fold(text)):
        if career in ("nm", "normal man", "normal human", "nh"):
            career = "f0"
        found = re.fullmatch(r"([a-z][a-z -]*?)[ :-]*([0-9]{1,2})", career)
        names = read_classes(found[1]) if found else ()
        if not found or not all(map(has_tables, names)):
            cause = f"Give a class that has saving throws and a level, not {quoted(text)}."
            raise Refusal(cause, "saves_as:F4")
        careers += [(each, int(found[2])) for name in names for each in played_as(name)]
    return tuple(careers)


def read_save_bonus(text: str) -> tuple[int, ...]:
    """`2`, or by kind: `poison 4, wand 4, spell 4`. A bare figure among kinds is for the rest."""
    example = "save_bonus:poison 4, wand 4, spell 4"
    if fold(text) in UNSET:
        return ()
    by_column: dict[str, int] = {}
    for piece in re.split(r"(?<=[0-9]) ?[,;/] ?|(?<=[0-9]) (?=[a-z]+[ :]+[-+0-9])", fold(text)):
        found = re.fullmatch(r"([^0-9+-]*?)[ :]*([-+]? ?[0-9]+) ?([^0-9]*)", piece)
        if not found or (found[1] and found[3]):
            raise Refusal(f"I cannot read {quoted(text)} as a bonus to saves.", example)
        bonus = read_number(found[2], "A bonus to saves", -20, 20, example)
        for kind in re.split(r" ?[,/] ?| and ", found[1] or found[3]):
            by_column[AGAINST[read_kind(kind)] if kind not in ("", "all") else ""] = bonus
    return tuple(by_column.get(column, by_column.get("", 0)) for column in COLUMNS)


FIELDS: dict[str, Reader] = {"saves_as": read_saves_as, "save_bonus": read_save_bonus}


class AdndSaves(Saves[AdndSheet]):
    kinds = tuple(AGAINST)
    dice = D20
    resistance_dice = D100
    spellbook = AdndSpellbook()

    def read_kind(self, text: str) -> str:
        return read_kind(text)

    def needs(self, fighter: Fighter[AdndSheet]) -> list[Need]:
        return needs(fighter)

    def might_needs(self, fighter: Fighter[AdndSheet]) -> list[Need]:
        return fighter.lacks(*MIGHT)

    def column(self, kind: str) -> str:
        return AGAINST[kind]

    def at_once(self, house: HouseRules) -> bool:
        return options(house).auto_saves

    def immunity(self, fighter: Fighter[AdndSheet], power: Power) -> str:
        return defences.reason(fighter, power)

    def gets_through(self, fighter: Fighter[AdndSheet], power: Power) -> Sequence[Consequence]:
        return defences.gets_through(fighter, power)

    def bonus_against(self, fighter: Fighter[AdndSheet], power: Power) -> int:
        return defences.bonus_against(fighter, power)

    def resist(self, fighter: Fighter[AdndSheet], power: Power, dice: Dice) -> Throw:
        return defences.resist(fighter, power, dice)

    def may_be_resisted(self, power: Power) -> bool:
        return power.spell or races.sleeps_or_charms(power)

    def shrugs_off(
        self,
        scene: Scene,
        fighter: Fighter[AdndSheet],
        power: Power,
        user: Fighter[AdndSheet] | None,
        dice: Dice,
    ) -> tuple[Power, list[Line]]:
        return races.shrugs_off(scene, fighter, power, user, dice)

    def hit_dice(self, fighter: Fighter[AdndSheet]) -> tuple[int, int]:
        """A class's level counts as so many hit dice."""
        sheet = fighter.sheet
        if sheet.hd:
            hit_dice = to_hit.read_hit_dice(sheet.hd)
            return hit_dice.count, hit_dice.plus
        return max((level for _, level in sheet.careers), default=_monster_level(sheet)), 0

    def roll(
        self,
        scene: Scene,
        fighter: Fighter[AdndSheet],
        save: Save,
        dice: Dice,
        user: Fighter[AdndSheet] | None,
    ) -> Throw:
        """A natural 1 fails, and a natural 20 succeeds."""
        column = COLUMNS.index(AGAINST[save.against])
        figure = _figure(fighter, column)
        terms = _bonuses(fighter, save.against)
        terms.append(("penalty" if save.bonus < 0 else "bonus", save.bonus))
        effects = protection_from_evil.against(user, fighter, conditions.on_saves(fighter))
        terms += [(effect.name, -effect.penalty) for effect in effects]
        bonus = sum(value for _, value in terms)
        secret = scene.house.hides(fighter) or fighter.hidden
        d20 = dice.roll("save", D20, secret)
        saved = d20 == 20 or (d20 != 1 and d20 + bonus >= figure)
        text = f"{summed(f'd20 ({d20})', terms, d20 + bonus)}, needs {figure}"
        if saved != (d20 + bonus >= figure):
            text += f": a natural {d20} {'saves' if saved else 'fails'}"
        lines = [Line(text, gm_if(secret), "Save"), *protection_from_evil.assumed(user, fighter)]
        return Throw(saved, lines, "" if secret else f"on {text}")
