"""Making, writing and showing AD&D sheets, from commands or from Join's form."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from bot import limits
from bot.rules import harm
from bot.rules.armour import Armour
from bot.rules.changes import Suffered
from bot.rules.dice.notation import Formula, read_dice
from bot.rules.dice.sources import Dice
from bot.rules.fighter import Fighter
from bot.rules.harm import ELEMENTS, Harm
from bot.rules.house_rules import HouseRules
from bot.rules.power import Power
from bot.rules.prompt import Unknowable
from bot.rules.recruit import Question
from bot.rules.system import (
    ASK_HIT_POINTS,
    UNSET,
    Ask,
    Reader,
    Sheets,
    Values,
    WeaponDoubt,
    figure,
    read_fields,
)
from bot.rules.systems.adnd import (
    abilities,
    attack,
    bodies,
    classes,
    defences,
    experience,
    kinds,
    monsters,
    morale,
    races,
    regeneration,
    saves,
    spellbook,
    strength,
    weapons,
)
from bot.rules.systems.adnd.classes import has_tables, no_such_class, read_classes
from bot.rules.systems.adnd.sheet import FIELDS, MIGHT, AdndSheet
from bot.rules.systems.adnd.special_text import specials_of, with_its_row, without_its_row
from bot.rules.systems.adnd.to_hit import read_hit_dice
from bot.rules.systems.adnd.weapons import TABLE, Head
from bot.rules.weapon import Blow, Weapon, further_option
from bot.text.refusal import Refusal
from bot.text.words import DASHES, fold, listed, quoted, sentence, signed, singular, tidy


class AdndSheets(Sheets[AdndSheet]):
    fields: ClassVar[Mapping[str, Reader]] = {
        **(FIELDS | abilities.FIELDS | bodies.FIELDS | saves.FIELDS),
        **(monsters.FIELDS | morale.FIELDS | experience.FIELDS),
    }
    weapon_fields: ClassVar[Mapping[str, Reader]] = weapons.FIELDS
    key_fields = ("ac",)
    character_fields = ("class", "level")
    bare_weapon = Weapon("weapon", (Blow("1d6"),))
    example_pc = "name:Brenna class:fighter level:5 ac:3 hp:38 damage:1d8+2"
    example_foe = "name:Ogre ac:5 hd:4+1 hp:26 damage:1-10"
    unknowable: ClassVar[Mapping[str, Unknowable]] = {
        "ac": Unknowable("AC", Armour.DESCENDING.ac_label, "5"),
        "hd": Unknowable("hit dice", "Hit dice", "4+1"),
        "class": Unknowable("class", "Class", "fighter"),
        "level": Unknowable("level", "Level", "5"),
        "damage": Unknowable("damage", "Damage", "1d8, or 1-3/1-3/1-6"),
        "hp": Unknowable("hit points", "Maximum hit points", "26"),
    }

    def new(self, name: str, values: Values, pc: bool) -> tuple[AdndSheet, list[str]]:
        sheet = AdndSheet()
        assumed = []
        if "class" not in values and "level" in values:
            sheet = AdndSheet(classes=("fighter",))
            assumed = ["a fighter"]
        elif not values.keys() & {"class", "hd", "thac0"}:
            sheet = AdndSheet(classes=("fighter",) if pc else ())
            assumed = ["a level 1 fighter"]
        elif "class" in values and "level" not in values:
            assumed = ["level 1"]
        if "ac" not in values:
            assumed.append("AC 10")
        if not values.keys() & {"damage", "weapon"}:
            assumed.append("1d6 damage")
        notes = [f"Assumed {listed(assumed)}."] if assumed and pc else []
        if unplayed := [score for score in abilities.UNPLAYED if score in values]:
            verb = "is" if len(unplayed) == 1 else "are"
            notes.append(
                f"{sentence(listed(unplayed))} {verb} not played, so any bonus belongs in the "
                "sheet's own figures, such as AC."
            )
        if not pc and "giant" not in values and kinds.is_giant_class(name):
            sheet = replace(sheet, giant=True)
            notes.append("Marked giant-class by name, so rangers add damage.")
        # In every system, since an ally may come back under one that asks.
        if not pc and kinds.lacks_anatomy(name):
            sheet = replace(sheet, anatomy=False)
        return sheet, notes

    def write(self, sheet: AdndSheet, values: Values) -> AdndSheet:
        if race := abilities.race_in(values.get("class", "")):
            values = {"race": race, **values}
        return sheet.with_fields(read_fields(self.fields, values))

    def still_unknown(self, unknown: Sequence[str], sheet: AdndSheet, values: Values) -> list[str]:
        """Hit dice will do, or a THAC0 for its column, or else a class with its level."""
        left = set(super().still_unknown(unknown, sheet, values))
        lacking = {
            "hd": not (sheet.hd or sheet.classes) and sheet.typed_thac0 is None,
            "class": sheet.classes and "class" in left,
            "level": sheet.classes and not (sheet.hd or sheet.levels) and left.intersection(MIGHT),
        }
        return [figure for figure in self.unknowable if lacking.get(figure, figure in left)]

    def gives_hit_points(self, fighter: Fighter[AdndSheet]) -> bool:
        return bool(fighter.sheet.hd or fighter.sheet.classes) and not fighter.lacks("level")

    def weapon_seen(self, fighter: Fighter[AdndSheet], weapon: Weapon) -> str:
        """Under a disguise, only a weapon of the table is named, and as the table has it."""
        return weapons.kind_of(weapon.name) if fighter.disguised else weapon.shown

    def hit_points(self, sheet: AdndSheet) -> Formula:
        if sheet.hd:
            return read_hit_dice(sheet.hd).hit_points
        return classes.hit_points(sheet.careers) if sheet.classes else Formula((8,))

    def dead_at(self, fighter: Fighter[AdndSheet]) -> int:
        if fighter.pc:
            return -10
        # One that rises again stops at 0, and is only down.
        return -1 if regeneration.rises_again(fighter) else 0

    def will_rise(self, fighter: Fighter[AdndSheet]) -> bool:
        return regeneration.will_rise(fighter)

    def suffers(
        self,
        fighter: Fighter[AdndSheet],
        harms: Sequence[Harm],
        dice: Dice,
        power: Power | None = None,
    ) -> Suffered:
        return defences.suffers(fighter, defences.coming_from(power, harms), dice)

    def in_doubt(
        self, fighter: Fighter[AdndSheet], harms: Sequence[Harm], power: Power | None = None
    ) -> Sequence[str]:
        return defences.in_doubt(fighter, harms, power)

    def describe(self, fighter: Fighter[AdndSheet]) -> list[str]:
        return self.describe_in(HouseRules(), fighter)

    def describe_in(self, house: HouseRules, fighter: Fighter[AdndSheet]) -> list[str]:
        sheet = fighter.sheet
        armour = house.armour
        attacks = attack.own_rate(sheet)
        figures = self.figures(fighter)
        career = "/".join(f"{name} {level}" for name, level in sheet.named_careers)
        if fighter.lacks("class"):
            career = f"level {max(sheet.levels)}"
        elif fighter.lacks("level"):
            career = "/".join(sheet.classes)
        facts = [
            career if sheet.race in sheet.classes else f"{sheet.race} {career}".strip(),
            sheet.constitution and f"constitution {sheet.constitution}",
            sheet.hd and f"HD {sheet.hd}",
            sheet.size and f"size {sheet.size}",
            armour.ac(sheet.ac) if "ac" in figures else "AC unknown",
            armour.skill(sheet.thac0 if "thac0" in figures else None),
            sheet.hit_bonus and f"{signed(sheet.hit_bonus)} to hit",
            sheet.damage_bonus and f"{signed(sheet.damage_bonus)} damage bonus",
            attacks != 1 and not fighter.lacks("class") and f"{attacks} attacks a round",
            sheet.initiative and f"{signed(sheet.initiative)} initiative",
            sheet.backstab and f"backstab ×{sheet.backstab}",
            sheet.giant and "giant-class",
            morale.describe(sheet),
            experience.describe(sheet),
        ]
        return [
            " · ".join(str(fact) for fact in facts if fact),
            *([] if saves.needs(fighter) else [saves.describe(fighter)]),
            *races.describe(fighter),
            *strength.describe(fighter),
            *map(armour.prose, monsters.describe(fighter)),
            *regeneration.describe(fighter),
            *spellbook.describe(sheet),
        ]

    def specials(self, fighter: Fighter[AdndSheet]) -> str:
        return re.sub(r"\bS[AD]: ", "", fighter.sheet.special)

    def special_with_row(self, values: Values, kind: str) -> str:
        special = values.get("special", "")
        if fold(special) in UNSET or ("class" in values and kinds.is_animal(kind)):
            return special
        fuller = with_its_row(special, kind)
        return fuller if len(fuller) <= limits.CELL_LENGTH else special

    def special_without_row(self, special: str) -> str:
        return without_its_row(special)

    def unclear(self, fighter: Fighter[AdndSheet]) -> Question | None:
        causes = [
            f"{quoted(each.printed)}. {each.question} Use words like {quoted(each.example)}."
            for each in specials_of(fighter).unclear
        ]
        return Question(" ".join(causes), fighter.sheet.special) if causes else None

    def wielded(self, fighter: Fighter[AdndSheet], weapon: Weapon) -> Weapon:
        return monsters.wielded(fighter, weapon)

    def unplayed_defences(self, fighter: Fighter[AdndSheet]) -> tuple[str, ...]:
        return specials_of(fighter).other_defences

    def figures(self, fighter: Fighter[AdndSheet]) -> dict[str, int]:
        figures = {} if fighter.lacks("ac") else {"ac": fighter.sheet.ac}
        return figures if attack.thac0_needs(fighter) else figures | {"thac0": fighter.sheet.thac0}

    def amounts(self, sheet: AdndSheet) -> dict[str, int | None]:
        levels = sheet.levels or (1,)
        return {"thac0": sheet.thac0, "level": levels[0] if len(levels) == 1 else None}

    def arm(self, weapon: Weapon, values: Values) -> Weapon:
        return weapons.arm(weapon, values)

    def arm_character(self, weapon: Weapon, values: Values) -> Weapon:
        return weapons.arm_character(weapon, values)

    def doubt(self, weapon: Weapon) -> WeaponDoubt | None:
        return weapons.doubt(weapon)

    def describe_weapon(self, weapon: Weapon) -> str:
        return weapons.describe(weapon)


LEVEL = re.compile(r"([0-9]+)(?:(?:st|nd|rd|th)\b)?")
NO_CLASS = re.compile(r"\b(?:levels?|lvl?|and)\b|[().:]")
#: What a class with no table needs beside it: `THAC0 18`, `attack bonus +2`, or just `+2`.
SKILLS = {
    "thac0": re.compile(r"\bthac[0o] ?[:=]? ?(-?[0-9]+)"),
    "attack_bonus": re.compile(
        r"(?:\b(?:b?ab|attack[ _]bonus|attack|bonus) ?[:=]? ?|(?<=[ ,(])(?=\+[0-9]))([-+]?[0-9]+)"
    ),
}
DICE = r"(?:[0-9]*d[0-9]+|[0-9]+ ?- ?[0-9]+)(?: ?[+-] ?[0-9]*d?[0-9]+)*"
#: With its kind, as in `1d8+1d6 fire`. In `1d8 flaming sword` that is the weapon's name.
OF_A_KIND = rf"{DICE}(?: (?:{'|'.join(ELEMENTS.values())})(?= ?(?:$|[,;/)]|damage|dmg)))?"
DAMAGE = re.compile(rf"(?<![\w+-]){OF_A_KIND}(?: ?/ ?{OF_A_KIND})*(?!\w)", re.IGNORECASE)
NO_NAME = re.compile(r"\( *(?:damage|dmg)? *\)|\b(?:damage|dmg|for)\b", re.IGNORECASE)
FIXED_DAMAGE = re.compile(r"\b(?:damage|dmg) ?[:=]? ?([0-9]+)(?=,|;|$)", re.IGNORECASE)
BONUS = re.compile(
    r"(?<![\w/])([-+][0-9]{1,3}) (to hit(?: and (?:to )?(?:damage|dmg))?"
    r"|(?:to )?(?:damage|dmg)(?! ?[:=]? ?d?[0-9]))\b",
    re.IGNORECASE,
)
BETWEEN_ARMS = re.compile(
    r"(?i)(?:[,;](?: and\b)?| and (?!(?:to )?(?:damage|dmg))| & "
    r"|(?<!\bw)/(?= ?(?:[0-9]+ )?[a-z]{2}))(?![^()]*\))"
)
HOW_MANY = re.compile(
    r"(?i)^(?:[0-9]+ ?[x×]?|two|three|four|five|six|a pair of) | ?\(?[x×] ?[0-9]+\)?$| ?\([0-9]+\)$"
)
AMMUNITION = re.compile(r"(?i)(?:(?:sling|crossbow) )?(?:arrow|bolt|quarrel|bullet|stone)s?")
#: In a weapon's name, beside its plus. The 2 of `2 handed sword` is none.
STRAY_FIGURE = re.compile(r"(?:\+ ?|(?<!\w)-)[0-9]+|(?<![\w-])[0-9]+(?![\w'-]| [^\W\d])")


def read_career(text: str) -> Values:
    """`fighter 5`, `F4/T5`, `5th level fighter`, `dwarf cleric 3 con 16` or `warlock 3 +2`."""
    # In `fighter/thief, 18/20` those are the levels.
    has_level = bool(LEVEL.search(re.split("[,;]", text)[0]))
    scores, typed = abilities.taken_out(fold(text), bare_too=has_level)
    values = dict(scores)
    for option, skill in SKILLS.items():
        if found := skill.search(typed):
            values[option] = found[1]
            typed = skill.sub(" ", typed)
    values["class"] = NO_CLASS.sub(" ", LEVEL.sub(" ", typed)).strip(" /,-")
    if not values["class"]:
        raise Refusal(f"{quoted(text)} names no class.", "fighter 5")
    if levels := LEVEL.findall(typed):
        values["level"] = "/".join(levels)
    own_classes = [name for name in read_classes(values["class"]) if not has_tables(name)]
    if own_classes and not values.keys() & SKILLS:
        raise Refusal(no_such_class(own_classes[0]).cause, "fighter 5, or warlock 3 THAC0 18")
    return values


def read_weapon(text: str) -> Values:
    """`long sword +1`, `1d8+2`, or both, with any `+2 to hit` and `+3 damage`."""
    text = tidy(text).translate(DASHES)
    bonuses = [(int(amount), fold(words)) for amount, words in BONUS.findall(text)]
    to_hit = sum(amount for amount, words in bonuses if "hit" in words)
    to_damage = sum(amount for amount, words in bonuses if not words.endswith("hit"))
    rest = BONUS.sub(",", text).strip(" ,;")
    damages = [rest] if rest.isdigit() else DAMAGE.findall(rest) + FIXED_DAMAGE.findall(rest)
    if len(damages) > 1:
        cause = f"{quoted(text)} has more than one damage. Give one weapon now, and others later."
        raise Refusal(cause, "long sword +1, 1d8+2")
    if damages:
        rest = "" if rest.isdigit() else FIXED_DAMAGE.sub(" ", DAMAGE.sub(" ", rest))
        rest = NO_NAME.sub(" ", rest)
    name = re.sub(r" ?,[ ,]*", ", ", tidy(rest)).strip(" ,;:=").removesuffix(" -")
    name = name.removeprefix("- ")
    has_words = any(map(str.isalpha, name))
    if STRAY_FIGURE.search(weapons.PLUS.sub(" ", name, count=1) if has_words else name):
        raise unlabelled(text)
    values = {"weapon": name} if has_words or not (damages or bonuses) else {}
    row = TABLE.get(weapons.kind_of(name))
    if to_damage and row and row.launched and not damages:
        # A bow or sling takes no wielder's bonus, so this one goes into its damage.
        damages, to_damage = [row.small], to_damage + weapons.plus_in(name)
    if damages:
        damage = damages[0]
        if to_damage:
            damage = "/".join(_raised(blow, to_damage) for blow in weapons.read_blows(damage))
        values |= {"damage": damage, **_from_name(name, damage)}
    elif to_damage:
        values["damage_bonus"] = f"{to_damage:+}"
    if to_hit:
        values["hit_bonus"] = f"{to_hit + int(values.get('hit_bonus', 0)):+}"
    return values


def read_arms(text: str) -> Values:
    """`long sword +1, long bow, str 18/76`. The first is in hand, and the rest are numbered.

    A bonus that stands by itself is the wielder's, with every weapon.
    """
    scores, rest = abilities.taken_out(tidy(text).translate(DASHES), bare_too=True)
    typed_pieces = list(filter(None, map(str.strip, BETWEEN_ARMS.split(rest))))
    pieces = _one_of_each(typed_pieces)
    if pieces != typed_pieces:
        rest = ", ".join(pieces)
    arms: list[str] = []
    bonuses = []
    for piece in pieces:
        if BONUS.fullmatch(piece):
            bonuses.append(piece)
        elif arms and not _is_another_weapon(piece, arms[-1]):
            arms[-1] += f", {piece}"
        else:
            arms.append(piece)
    for arm in arms:
        _require_damage(arm)
    if len(arms) < 2:
        return {**(read_weapon(rest) if rest or not scores else {}), **scores}
    values = {**read_weapon(", ".join([arms[0], *bonuses])), **scores}
    wielders = read_weapon(", ".join(bonuses)) if bonuses else {}
    if "damage_bonus" in wielders:
        values["damage_bonus"] = wielders["damage_bonus"]
    for place, arm in enumerate(arms[1:], 2):
        options = dict(read_weapon(arm))
        if "damage_bonus" in options:
            cause = f"For a bonus to damage that only {quoted(arm)} has, give its whole damage."
            raise Refusal(cause, "long sword, dagger 1d4+2")
        # The first weapon's own bonus is kept on the sheet, so each of the others says its own.
        to_hit = int(options.get("hit_bonus", 0)) + int(wielders.get("hit_bonus", 0))
        if "hit_bonus" in options or to_hit != int(values.get("hit_bonus", 0)):
            options["hit_bonus"] = str(to_hit)
        values |= {further_option(place, option): typed for option, typed in options.items()}
    return values


def _one_of_each(pieces: list[str]) -> list[str]:
    """`2 daggers` is a dagger, and the arrows beside a bow are no weapon."""
    rows = (TABLE.get(weapons.kind_of(DAMAGE.sub(" ", piece))) for piece in pieces)
    shoots = any(
        row and row.launched and not AMMUNITION.fullmatch(piece)
        for row, piece in zip(rows, pieces, strict=True)
    )
    kept = []
    for piece in pieces:
        name = HOW_MANY.sub("", piece)
        if shoots and AMMUNITION.fullmatch(name):
            continue
        is_counted = name != piece and weapons.kind_of(name) and not weapons.kind_of(piece)
        kept.append(singular(name) if is_counted else piece)
    return kept


def _require_damage(arm: str) -> None:
    """Of several names that could not be told apart, blame only those that the table lacks."""
    values = read_weapon(arm)
    if "damage" in values or weapons.kind_of(values.get("weapon", "")):
        return
    for name in values.get("weapon", "").split(", "):
        if name and not weapons.kind_of(name):
            raise Refusal(weapons.not_in_table(name), "long sword, whip 1d4")


def _is_another_weapon(piece: str, last: str) -> bool:
    """Each is of the table, or has a name and its damage. So `sword, long` is only one."""

    def is_whole(text: str) -> bool:
        name = NO_NAME.sub(" ", DAMAGE.sub(" ", BONUS.sub(" ", text))).strip(" ,")
        is_named = any(map(str.isalpha, weapons.ORNAMENTS.sub("", fold(name))))
        return bool(weapons.kind_of(name) or (is_named and DAMAGE.search(text)))

    return is_whole(piece) and is_whole(last)


def _raised(blow: Blow, bonus: int) -> str:
    """Its damage, with the bonus on the first of its kinds."""
    first, *others = (text for text, _ in harm.shares(blow.damage))
    plain, kind = harm.apart(first)
    dice = read_dice(plain)
    return "+".join([f"{replace(dice, plus=dice.plus + bonus)} {kind}".strip(), *others])


def unlabelled(text: str) -> Refusal:
    return Refusal(
        f"I cannot tell what each figure of {quoted(text)} is for. Only a magic weapon's plus "
        "stands alone, after its name. Write any other as “+2 to hit” or “+4 damage”.",
        "long sword +1, +2 to hit, +4 damage",
    )


def _from_name(name: str, damage: str) -> Values:
    """Typed damage leaves the weapon table aside, but the form has no box for what else it says."""
    values = {}
    if plus := weapons.plus_in(name):
        values["hit_bonus"] = str(plus)
    row = TABLE.get(weapons.kind_of(name))
    if row is None:
        return values
    if row.rate:
        values["rate"] = row.rate
    if row.head is Head.BLADE:
        values["edged"] = "yes"
    typed, *further = (blow.shares[0][0] for blow in weapons.read_blows(damage))
    small = read_dice(row.small)
    large = read_dice(row.large)
    if not further and typed.dice == small.dice and large != small:
        values["large"] = str(replace(large, plus=large.plus + typed.plus - small.plus))
    return values


ASKS = (
    Ask("class", "Class and level", "fighter 5", read_career, required=True),
    Ask("ac", Armour.DESCENDING.ac_label, "3", figure("ac")),
    Ask("hp", "Hit points", "38", ASK_HIT_POINTS),
    Ask("weapon", "Weapon or damage", "long sword +1, long bow, str 17", read_arms),
)
