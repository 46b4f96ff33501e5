"""What keeps harm from a creature. All damage, by any route, meets its defences in `suffers`."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from bot.rules import harm
from bot.rules.attack import Attack, Verdict
from bot.rules.changes import Change, Inflict, Kill, Restore, Suffered
from bot.rules.consequences import Gives, Heals, Hurts, Kills
from bot.rules.dice.notation import D100, read_dice
from bot.rules.dice.sources import Dice
from bot.rules.effect import SLOWED, Effect
from bot.rules.fighter import Fighter
from bot.rules.harm import ELEMENTS, HOLY_WATER, MAGICAL, MUNDANE, SAVED, SPELL, WEAPON, Harm, Kinds
from bot.rules.power import Consequence, Power
from bot.rules.system import Throw
from bot.rules.systems.adnd import answers, class_spells, weapons
from bot.rules.systems.adnd.answers import AFFLICTIONS, HEADS, Defence, Does
from bot.rules.systems.adnd.conditions import ROTTING
from bot.rules.systems.adnd.drains import DrainsLevels, DrainsStrength
from bot.rules.systems.adnd.in_doubt import bearing_on
from bot.rules.systems.adnd.sheet import AdndSheet
from bot.rules.systems.adnd.special_text import specials_of
from bot.rules.systems.adnd.specials import Nature, Specials
from bot.rules.systems.adnd.spell_rules import HealsAllBut
from bot.rules.systems.adnd.to_hit import read_hit_dice
from bot.text.cards import Audience, Line
from bot.text.words import fold, sentence

#: A defence that does one of these leaves no damage.
STOPS_ALL = (Does.NONE, Does.HEALS, Does.HEALS_A_DIE)


def _as_a_blow(kinds: Kinds) -> Kinds:
    """A typed weapon is no magic one and no missile, unless its words say so."""
    return kinds.union(
        () if MAGICAL in kinds else [MUNDANE], () if "missile" in kinds else ["melee"]
    )


def _minds_holy_water(specials: Specials) -> bool:
    is_unholy = specials.undead or specials.natures.get(Nature.FIEND)
    return bool(is_unholy) or any("holy" in each.against for each in specials.defences)


def _met(specials: Specials, kinds: Kinds) -> list[Defence]:
    """The defences that harm of these kinds meets. Harm of no kind meets none."""
    if kinds <= {SAVED}:
        return []
    kinds = _as_a_blow(kinds) if WEAPON in kinds else kinds
    met = [Defence(Does.NONE, frozenset({kind})) for kind in sorted(kinds & specials.immune)]
    met += [each for each in specials.defences if each.meets(kinds)]
    if HOLY_WATER in kinds and not _minds_holy_water(specials):
        met.append(Defence(Does.NONE, frozenset({"holy"})))
    # `magic sword` does not say what plus the sword has, so the GM is asked.
    if specials.needs_plus and WEAPON in kinds and kinds & {MUNDANE, harm.plus(1)}:
        metals = ["silver"] * specials.silver_hits + ["iron"] * specials.iron_hits
        serves = frozenset({harm.plus(specials.needs_plus), *metals})
        if serves.isdisjoint(kinds) and Verdict.MAGIC not in kinds:
            met.append(Defence(Does.NONE, frozenset({WEAPON}), serves))
    return met


def _stopping(specials: Specials, kinds: Kinds) -> list[Defence]:
    return [each for each in _met(specials, kinds) if each.does in STOPS_ALL]


def _factor(met: Sequence[Defence]) -> Fraction:
    """Two causes of half are no better than one."""
    if any(each.does in STOPS_ALL for each in met):
        return Fraction(0)
    more = max((each.figure for each in met if each.does is Does.MORE), default=0)
    return Fraction(100 + more, 200 if any(each.does is Does.HALF for each in met) else 100)


def factor(fighter: Fighter[AdndSheet], kinds: Kinds) -> Fraction:
    """What their defences multiply damage of these kinds by."""
    return _factor(_met(specials_of(fighter), kinds))


def _rolled(text: str, purpose: str, dice: Dice) -> int:
    formula = read_dice(text)
    return dice.roll(purpose, formula, secret=True) + formula.plus


def _left_of(share: Harm, met: Sequence[Defence], dice: Dice) -> int:
    """Anything added comes first. A share is then rounded down, and at least 1."""
    times = _factor(met)
    if not times:
        return 0
    points = share.points
    for each in met:
        if each.does is Does.PLUS:
            points += each.figure
        elif each.does is Does.A_DIE:
            points += each.figure * share.dice // (2 if SAVED in share.kinds else 1)
    points = max(1, int(points * times))
    for each in met:
        if each.does is Does.AT_MOST:
            points = min(points, _rolled(each.dice, "most damage", dice))
        elif each.does is Does.STOPS and _is_stopped(each.figure, dice):
            return 0
    return points


def _is_stopped(percent: int, dice: Dice) -> bool:
    return dice.ask("stopping", D100, lambda d100: d100 <= percent, secret=True)[1]


def suffers(fighter: Fighter[AdndSheet], harms: Sequence[Harm], dice: Dice) -> Suffered:
    """What is left of the damage once each kind of it has met their defences, and what else."""
    specials = specials_of(fighter)
    damage = lasting = healed = sure = 0
    more: list[Change] = []
    told: list[Defence] = []
    for share in harms:
        met = _met(specials, share.kinds) if share.points else []
        met = [each for each in met if each.does not in (Does.SAVES, Does.TO_HIT)]
        points = _left_of(share, met, dice) if met else share.points
        damage += points
        if len(harms) > 1 and not bearing_on(specials, share.kinds):
            sure += points
        told += [each for each in met if each.does is not Does.STOPS or not points]
        if SAVED in share.kinds and not points:
            continue
        for each in met:
            match each.does:
                case Does.LASTS:
                    lasting = min(damage, lasting + points)
                case Does.HEALS:
                    healed += share.points
                case Does.HEALS_A_DIE:
                    healed += each.figure * share.dice
                case Does.SLOWS:
                    rounds = max(1, _rolled(each.dice, "slowed", dice)) if each.dice else None
                    more.append(Inflict(fighter.id, replace(SLOWED, rounds=rounds)))
                case Does.SLAYS:
                    more.append(Kill(fighter.id, for_good=True))
    # What heals it cancels what hurts it in the same blow, so that the card's figure is the loss.
    damage, healed = max(0, damage - healed), min(healed - damage, fighter.max_hp - fighter.hp)
    words = list(answers.in_words(told))
    if healed > 0:
        more.append(Restore(fighter.id, fighter.hp + healed))
        words.append(f"so it regains {healed}")
    return Suffered(damage, min(damage, lasting), more, words, min(damage, sure))


# Blows.

#: The hit dice, with their bonus, from which a monster's own blows count as +1, +2, +3 and +4.
OWN_BLOWS = ((4, 1), (6, 2), (8, 3), (10, 4))


def _plus(attack: Attack[AdndSheet]) -> int:
    plus = weapons.plus(attack.weapon)
    held = weapons.traits(attack.weapon)
    if held.kind or held.missile or not attack.attacker.sheet.hd:
        return plus
    hit_dice = read_hit_dice(attack.attacker.sheet.hd)
    return max(plus, bisect_right(OWN_BLOWS, (hit_dice.count, hit_dice.plus)))


def is_plain(attack: Attack[AdndSheet]) -> bool:
    """Whether the blow is of one kind, and the target has no defence that it could meet."""
    if attack.target.sheet.special:
        specials = specials_of(attack.target)
        if specials.needs_plus or specials.defences or specials.other_defences:
            return False
    shares = attack.blow.shares
    return len(shares) == 1 and not shares[0][1]


def kinds_of_blow(attack: Attack[AdndSheet]) -> list[Kinds]:
    """Those of each share of its damage. A magic weapon's flame is magical too."""
    plus = _plus(attack)
    magic = {harm.plus(figure) for figure in range(1, plus + 1)}
    if Verdict.MAGIC.is_in(attack.answers):
        magic |= {harm.plus(1), Verdict.MAGIC}
    weapon = weapons.kinds_of(attack.weapon) | magic | {MAGICAL if magic else MUNDANE}
    if attack.attacker.sheet.giant:
        name = fold(attack.attacker.kind)
        weapon |= {f"{word}s" for word in answers.BIG_FOLK if word in name}
    flame = {MAGICAL} if weapons.plus(attack.weapon) > 0 else set()
    return [
        kinds | flame
        if harm.is_elemental(kinds)
        else kinds | (weapon - HEADS if kinds & HEADS else weapon)
        for _, kinds in attack.blow.shares
    ]


def blocks(attack: Attack[AdndSheet]) -> bool:
    """Whether nothing of the blow can hurt the target. The GM's verdict comes first."""
    if Verdict.NO_EFFECT.is_in(attack.answers):
        return True
    if is_plain(attack):
        return False
    specials = specials_of(attack.target)
    return all(_stopping(specials, kinds) for kinds in kinds_of_blow(attack))


def eased(attack: Attack[AdndSheet]) -> int:
    """How much easier the target's specials make it to hit with this blow."""
    if not attack.target.sheet.special:
        return 0
    rows = [each for each in specials_of(attack.target).defences if each.does is Does.TO_HIT]
    if not rows:
        return 0
    kinds = frozenset().union(*kinds_of_blow(attack))
    return sum({each.figure for each in rows if each.meets(kinds)})


def in_doubt_of_blow(attack: Attack[AdndSheet]) -> list[str]:
    return bearing_on(specials_of(attack.target), frozenset().union(*kinds_of_blow(attack)))


# Powers.

#: The kind of each effect that has one of its own.
KINDS = {
    "asleep": "sleep",
    "charmed": "charm",
    "entranced": "charm",
    "held": "hold",
    "paralysed": "paralysis",
    "petrified": "petrification",
    "afraid": "fear",
    "blind": "blindness",
    "slowed": "slow",
    "stunned": "stun",
    "prone": "knockdown",
    "webbed": "entanglement",
    "entangled": "entanglement",
    "poisoned": "poison",
    "diseased": "disease",
    "rotting": "disease",
}
DRAINS = (DrainsLevels, DrainsStrength)
DRAIN = frozenset({"drain"})
#: These only hurt. A blindness that comes with fire is no fire, as one that comes with gas is gas.
ONLY_HURT = frozenset({"fire", "cold", "lightning", "acid", "holy"})
#: What is saved against as one of these, and is of no other kind, is taken for a spell.
AS_SPELLS = ("spell", "wand", "rod", "staff")
#: Each spell's level, on the list where that is highest.
LEVELS = {
    spell: level
    for level in range(1, 10)
    for levels in class_spells.LISTS.values()
    for spells in levels[level - 1 : level]
    for spell in spells
}
#: A printed resistance is against a caster of this level, and moves by a step for each level.
PRINTED_LEVEL = 11
STEP = 5


@lru_cache(maxsize=256)
def _named(words: str) -> Kinds:
    return harm.kinds_in(words).union(word for word in fold(words).split() if word in AFFLICTIONS)


def _saved_against(power: Power) -> Kinds:
    """A power of no kind is of its save's, as a poison is."""
    return (
        _named(power.save.against) - {SPELL, MAGICAL}
        if power.save and not power.kind
        else frozenset()
    )


def _source(power: Power) -> Kinds:
    """Its kinds as a spell, if it is one."""
    is_typed = power.does and not power.kind and power.save and power.save.against in AS_SPELLS
    return _as_spell(fold(power.name)) if power.spell or is_typed else frozenset()


@lru_cache(maxsize=256)
def _as_spell(name: str) -> Kinds:
    levels = map(answers.spell_level, range(1, LEVELS.get(name, 0) + 1))
    return frozenset({SPELL, MAGICAL, answers.spell_named(name), *levels})


def coming_from(power: Power | None, harms: Sequence[Harm]) -> Sequence[Harm]:
    """The damage, with what its power says of its kind. Its own words come first."""
    if power is None:
        return harms
    usual = (_named(power.kind) | _saved_against(power)).difference(AFFLICTIONS)
    if any(each.kinds & {WEAPON, *ELEMENTS} for each in harms):
        usual &= {"gas"}
    return [replace(each, kinds=each.kinds | usual | _source(power)) for each in harms]


def _of_effect(effect: Effect) -> Kinds:
    """One that burns each round is fire."""
    if effect.name in KINDS:
        return frozenset({KINDS[effect.name]})
    if effect.per_round.startswith("-"):
        return harm.kinds_in(f"{effect.per_round} {effect.name}").intersection(ELEMENTS)
    return frozenset()


@lru_cache(maxsize=256)
def _kinds_of(power: Power, consequence: Consequence | None) -> Sequence[Kinds]:
    """Those of one thing that the power does, or of each share of it if it is damage."""
    if isinstance(consequence, Hurts):
        shares = [Harm(1, kinds) for _, kinds in harm.shares(consequence.dice)]
        return [each.kinds for each in coming_from(power, shares)]
    kinds = _named(power.kind) - (ONLY_HURT if power.find(Hurts) else frozenset())
    own = _of_effect(consequence.effect) if isinstance(consequence, Gives) else None
    if isinstance(consequence, DRAINS):
        own = DRAIN
    kinds |= own or _saved_against(power)
    # No proof against spells keeps out one that is meant well.
    is_meant_well = isinstance(consequence, Heals) or (power.does and not power.harms)
    return [kinds if is_meant_well else kinds | _source(power)]


def _keeps_out(specials: Specials, power: Power, consequence: Consequence | None) -> list[Defence]:
    """The defences that keep out all of one thing that the power does, if they do."""
    if specials.undead and isinstance(consequence, DRAINS):
        return [Defence(Does.NONE, DRAIN)]
    stopping = [_stopping(specials, kinds) for kinds in _kinds_of(power, consequence)]
    return [each for rows in stopping for each in rows] if all(stopping) else []


def _slays(specials: Specials, power: Power) -> bool:
    return any(each.does is Does.SLAYS and each.meets(_source(power)) for each in specials.defences)


def gets_through(fighter: Fighter[AdndSheet], power: Power) -> Sequence[Consequence]:
    """Damage and each effect meet their own immunities."""
    specials = specials_of(fighter)
    if not (specials.immune or specials.defences):
        return power.does
    if _slays(specials, power):
        return [Kills()]
    # Damage meets them in `suffers`, where it may do something else instead.
    return [e for e in power.does if isinstance(e, Hurts) or not _keeps_out(specials, power, e)]


def reason(fighter: Fighter[AdndSheet], power: Power) -> str:
    """Why all of the power does nothing to them, if that is so."""
    is_a_cure = power.spell and power.find(Heals) and not power.find(HealsAllBut)
    if is_a_cure and ROTTING.name in (e.name for e in fighter.effects):
        return "No cure spell helps the rotting"
    specials = specials_of(fighter)
    if not (specials.immune or specials.defences or power.find(Hurts)) or _slays(specials, power):
        return ""
    causes = [_keeps_out(specials, power, each) for each in power.does or [None]]
    if not all(causes):
        return ""
    return sentence(", ".join(answers.in_words(each for rows in causes for each in rows)))


def _all_kinds(power: Power) -> Kinds:
    return frozenset().union(*(k for each in power.does or [None] for k in _kinds_of(power, each)))


def bonus_against(fighter: Fighter[AdndSheet], power: Power) -> int:
    rows = [each for each in specials_of(fighter).defences if each.does is Does.SAVES]
    if not rows or power.save is None:
        return 0
    kinds = _all_kinds(power) | harm.kinds_in(power.save.against)
    return sum({each.figure for each in rows if each.meets(kinds)})


def in_doubt(fighter: Fighter[AdndSheet], harms: Sequence[Harm], power: Power | None) -> list[str]:
    """Damage of no kind that is typed by hand is the GM's own ruling, and is not asked about."""
    specials = specials_of(fighter)
    may_doubt = specials.other_defences or specials.needs_plus > 1
    if not may_doubt or (power and not power.harms):
        return []
    kinds = _all_kinds(power) if power else frozenset().union(*(each.kinds for each in harms))
    return bearing_on(specials, kinds) if power or kinds - {SAVED} else []


def resist(fighter: Fighter[AdndSheet], power: Power, dice: Dice) -> Throw:
    printed = specials_of(fighter).magic_resistance
    if not (printed and power.spell and power.harms):
        return Throw(False, [])
    chance = printed + STEP * (PRINTED_LEVEL - (power.level or PRINTED_LEVEL))
    rolled = dice.roll("resistance", D100, secret=True)
    text = f"d100 ({rolled}) against magic resistance of {max(0, chance)}%"
    return Throw(rolled <= chance, [Line(text, Audience.GM)])
