"""What a race does against spells, poison and ghouls. The figures are OSRIC 3.0's."""

from bisect import bisect_right

from msgspec.structs import replace

from bot.rules.consequences import Gives
from bot.rules.dice.notation import D100
from bot.rules.dice.sources import Dice
from bot.rules.effect import ASLEEP, PARALYSED
from bot.rules.fighter import Fighter
from bot.rules.power import Consequence, Power
from bot.rules.scene import Scene
from bot.rules.systems.adnd.conditions import CHARMED, ENTRANCED
from bot.rules.systems.adnd.natures import Nature, is_a
from bot.rules.systems.adnd.save_kinds import AGAINST
from bot.rules.systems.adnd.sheet import AdndSheet
from bot.rules.systems.adnd.special_text import specials_of
from bot.text.cards import Line, gm_if

Creature = Fighter[AdndSheet]

STALWART = (Nature.DWARF, Nature.GNOME, Nature.HALFLING)
#: The least constitution for each point of their bonus.
CONSTITUTIONS = (4, 7, 11, 14, 18)
USUAL_BONUS = 3
#: The percentage of sleep and charm that each shrugs off.
RESISTS = {Nature.ELF: 90, Nature.HALF_ELF: 30}
SLEEP_AND_CHARM = (ASLEEP.name, CHARMED.name, ENTRANCED.name)


def save_bonus(creature: Creature, against: str) -> tuple[str, int]:
    """As a term of the roll. Paralysis and death share poison's column, but not its bonus."""
    sheet = creature.sheet
    if sheet.save_bonus or (against != "poison" and AGAINST[against] not in ("wand", "spell")):
        return "", 0
    race = next((race for race in STALWART if is_a(creature, race)), None)
    if race is None:
        return "", 0
    score = sheet.constitution
    return str(race), bisect_right(CONSTITUTIONS, score) if score else USUAL_BONUS


def _resistance(creature: Creature) -> int:
    by_race = (percent for race, percent in RESISTS.items() if is_a(creature, race))
    return specials_of(creature).resists_charms or next(by_race, 0)


def _less(power: Power, *effects: str) -> Power:
    def gives_one(each: Consequence) -> bool:
        return isinstance(each, Gives) and each.effect.name in effects

    return replace(power, does=tuple(each for each in power.does if not gives_one(each)))


def sleeps_or_charms(power: Power) -> bool:
    return _less(power, *SLEEP_AND_CHARM) != power


def shrugs_off(
    scene: Scene, creature: Creature, power: Power, user: Creature | None, dice: Dice
) -> tuple[Power, list[Line]]:
    """What is left of the power. Any damage that comes with a sleep still counts."""
    lines = []
    spared = specials_of(user).paralysis_spares if user and not power.spell else None
    if user and spared and is_a(creature, spared):
        left = _less(power, PARALYSED.name)
        if left != power:
            secret = scene.house.hides(user) or scene.house.hides(creature)
            lines.append(Line(f"It paralyses no {spared}", gm_if(secret)))
        power = left
    left = _less(power, *SLEEP_AND_CHARM)
    if left != power and (percent := _resistance(creature)):
        secret = scene.house.hides(creature) or creature.hidden
        rolled = dice.roll("sleep or charm", D100, secret)
        text = f"d100 ({rolled}) against {percent}% resistance to sleep and charm"
        lines.append(Line(text, gm_if(secret)))
        power = left if rolled <= percent else power
    return power, lines


def describe(creature: Creature) -> list[str]:
    """A special's own resistance is told with the rest of what is played."""
    percent = 0 if specials_of(creature).resists_charms else _resistance(creature)
    facts = [f"resists sleep and charm {percent}%"] if percent else []
    if is_a(creature, Nature.ELF):
        facts.append("is not paralysed by ghouls")
    race, bonus = save_bonus(creature, "poison")
    if bonus:
        assumed = "" if creature.sheet.constitution else ", until constitution is given"
        facts.append(f"a {race}'s +{bonus} against poison, wands and spells{assumed}")
    return [f"Race: {' · '.join(facts)}"] if facts else []
