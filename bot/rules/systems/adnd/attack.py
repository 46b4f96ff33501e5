"""An AD&D attack: how many there are in a round, the d20, and the damage."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from math import ceil
from typing import ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.attack import Attack, Verdict
from bot.rules.changes import Change, Damage, FollowUp, Inflict, Outcome, Result, Suffered
from bot.rules.deeds.deed import Deed
from bot.rules.deeds.use_power import lasting
from bot.rules.dice.notation import D20, Formula, read_routine
from bot.rules.dice.sources import Dice, Roll, TableOrder
from bot.rules.fighter import Fighter
from bot.rules.harm import ELEMENTS, Harm, is_elemental
from bot.rules.prompt import Need, Prompt
from bot.rules.scene import Scene
from bot.rules.special_attacks import Plan
from bot.rules.system import Attacks, Circumstance
from bot.rules.systems.adnd import (
    conditions,
    defenceless,
    defences,
    innate,
    lost_parts,
    maims,
    protection_from_evil,
    reminders,
    strength,
    to_hit,
    wards,
    weapons,
    when_struck,
)
from bot.rules.systems.adnd.clause_play import waiting_riders
from bot.rules.systems.adnd.clauses import riders_naturals
from bot.rules.systems.adnd.options import options
from bot.rules.systems.adnd.sheet import MIGHT, AdndSheet
from bot.rules.systems.adnd.special_text import specials_of
from bot.rules.systems.adnd.to_hit import read_hit_dice
from bot.rules.systems.adnd.weapons import TABLE, traits
from bot.rules.weapon import Weapon
from bot.text.cards import PUBLIC, Line, Offer, gm_if
from bot.text.refusal import Refusal
from bot.text.words import minus, signed, summed

T = TypeVar("T")

RATES = (Fraction(1), Fraction(3, 2), Fraction(2))
#: The levels from which each class has the second and the third rate. These classes also sweep.
WARRIORS = {"fighter": (7, 13), "paladin": (7, 13), "ranger": (8, 15)}


def own_rate(sheet: AdndSheet) -> Fraction:
    if sheet.attacks:
        return Fraction(sheet.attacks)
    steps = [bisect_right(WARRIORS[name], n) for name, n in sheet.careers if name in WARRIORS]
    return RATES[max(steps, default=0)]


def _is_small_fry(sheet: AdndSheet) -> bool:
    """Of 1-1 hit dice or less, as a level 0 man is."""
    if not sheet.hd:
        return bool(sheet.levels) and not any(sheet.levels)
    hit_dice = read_hit_dice(sheet.hd)
    return (hit_dice.count, hit_dice.plus) < (1, 0)


def rate(attacker: Fighter[AdndSheet], weapon: Weapon, swept: AdndSheet | None) -> Fraction:
    """`swept` is the target's sheet, if sweeping is played."""
    held = traits(weapon)
    usual = own_rate(attacker.sheet)
    if held.missile and held.rate:
        usual = Fraction(held.rate)
    elif not held.missile and swept and _is_small_fry(swept):
        levels = [Fraction(level) for name, level in attacker.sheet.careers if name in WARRIORS]
        usual = max([usual, *levels])
    # Two hastes are no faster than one, and a slow cancels them.
    speed = sum({effect.speed for effect in attacker.effects})
    return usual * Fraction(2) ** speed if speed else usual


def in_round(attacks: Fraction, round_: int) -> int:
    """The odd one comes first: 3/2 is two in odd rounds, and 1/2 is one in them."""
    if attacks.denominator == 1:
        return attacks.numerator
    return ceil(attacks * round_) - ceil(attacks * (round_ - 1))


AdndAttack = Attack[AdndSheet]
BACKSTAB = "backstab"
BACKSTAB_BONUS = 4
REAR_ATTACK = ("rear attack", 2)
MISSILE_AT_DEFENCELESS = 4
#: The purposes of the d20 to hit, and of the other one that disadvantage adds.
FIRST_D20, SECOND_D20 = "attack", "second attack"
NO_ROLL = Line("No roll is needed: the target is defenceless.", PUBLIC, brief="defenceless")
VERDICTS = {Outcome.HIT: "hit", Outcome.BODY: "body only", Outcome.MISS: "miss"}


def needs_no_roll(attack: AdndAttack) -> bool:
    """A melee blow at one who is defenceless or down hits, for its maximum damage."""
    return attack.target.defenceless and not traits(attack.weapon).missile


def has_disadvantage(fighter: Fighter[AdndSheet]) -> bool:
    return any(effect.disadvantage for effect in fighter.effects)


def table_d20s(disadvantage: bool) -> TableOrder:
    """The table dice of a roll to hit."""
    return [{FIRST_D20: D20}, {SECOND_D20: D20}] if disadvantage else [{FIRST_D20: D20}]


def thac0_needs(fighter: Fighter[AdndSheet]) -> list[Need]:
    """The unknown figures that their THAC0 depends on."""
    return fighter.lacks(*MIGHT) if fighter.sheet.typed_thac0 is None else []


def armour_class(attack: AdndAttack) -> int:
    """The target's own, or a shield spell's if that is better and the blow is from the front."""
    own = attack.target.sheet.ac
    if not (attack.target.effects and wards.is_shielded(attack.target)):
        return own
    from_behind = BACKSTAB in attack.shot.tactics or REAR_ATTACK in attack.shot.circumstances
    return own if from_behind else min(own, wards.shield_ac(attack.weapon))


class Hit(Struct, frozen=True):
    """A blow that has landed where it was aimed, or else on the body alone.

    `natural` is the d20 if that is one of the swing's `naturals`, and otherwise 0.
    """

    lines: list[Line]
    body_only: bool = False
    natural: int = 0


class Swing:
    """The roll to hit: all that is added to the d20, and what each face then does.

    As it stands it is a plain attack's. A system's called shot is a subclass.
    """

    #: The faces that change what a hit does. The odds tell only these apart.
    naturals: Collection[int] = ()

    def __init__(
        self, attack: AdndAttack, called_penalty: int = 0, disadvantage: bool = False
    ) -> None:
        attacker = attack.attacker
        own = traits(attack.weapon).hit_bonus
        self.attack = attack
        self.armour = attack.house.armour
        self.to_hit = "linear" if self.armour.ascends else options(attack.house).to_hit
        self.thac0 = attacker.sheet.thac0
        self.ac = armour_class(attack)
        #: From the shot or from an effect. Two causes are no worse than one.
        self.disadvantage = disadvantage or has_disadvantage(attacker)
        #: By the target's specials. It is kept from the terms, which the attacker reads.
        self.eased = defences.eased(attack)
        #: With disadvantage, both d20s once they are thrown.
        self.both: tuple[int, ...] = ()
        defence = protection_from_evil.against(
            attacker, attack.target, conditions.on_defence(attack.target)
        )
        if defence and specials_of(attacker).senses_invisible:
            defence = [each for each in defence if each.name != conditions.INVISIBLE.name]
        self.terms = [
            ("", attacker.sheet.hit_bonus if own is None else own),
            ("strength", strength.to_hit(attacker, attack.weapon)),
            ("magic", weapons.added_plus(attack.weapon)),
            ("target defenceless", MISSILE_AT_DEFENCELESS if attack.target.defenceless else 0),
            *attack.shot.bonus_terms,
            ("backstab", BACKSTAB_BONUS if BACKSTAB in attack.shot.tactics else 0),
            ("called shot", -called_penalty),
            *((e.term, -e.penalty) for e in maims.on_attack(attacker)),
            *((f"target {e.term}", e.penalty) for e in defence),
        ]
        self.bonus = sum(value for _, value in self.terms)

    def needs(self, ac: int) -> int:
        return to_hit.needed(self.thac0, ac, self.to_hit) - self.eased

    def reaches(self, d20: int, ac: int) -> bool:
        """On its merits, as a Target AC part must be hit."""
        return d20 != 1 and d20 + self.bonus >= self.needs(ac)

    def beats(self, d20: int, ac: int) -> bool:
        """On its merits, or by a natural 20."""
        return d20 == 20 or self.reaches(d20, ac)

    def hits(self, d20: int) -> Outcome:
        """`HIT` where it was aimed, the `BODY` alone, or a `MISS`. The odds ask this too."""
        return Outcome.HIT if self.beats(d20, self.ac) else Outcome.MISS

    def throw(self, dice: Dice, question: Callable[[int], T]) -> tuple[int, T]:
        """Roll the d20 that counts, and put the question to it, as `Dice.ask` does."""
        if not self.disadvantage:
            return dice.ask(FIRST_D20, D20, question)
        self.both, answer = dice.ask_lower((FIRST_D20, SECOND_D20), D20, question)
        return min(self.both), answer

    def roll(self, dice: Dice) -> Hit | Result | Prompt:
        """Roll to hit. Anything but a `Hit` ends the blow, or holds it for an answer."""
        d20, (outcome, natural) = self.throw(
            dice, lambda d20: (self.hits(d20), d20 if d20 in self.naturals else 0)
        )
        lines = self.working(d20, outcome)
        if outcome is Outcome.MISS:
            return self.missed(d20, lines)
        return Hit(lines, outcome is Outcome.BODY, natural)

    def working(self, d20: int, outcome: Outcome) -> list[Line]:
        need = Line(self.need(self.ac), self.attack.numbers_to, "Needed", brief="")
        return [*self.lines(d20, VERDICTS[outcome]), need]

    def missed(self, d20: int, lines: list[Line]) -> Result:
        return self.attack.result(Outcome.MISS, f"misses {self.attack.mark}", lines)

    def lines(self, d20: int, verdict: str, label: str = "Attack") -> list[Line]:
        """Where armour ascends, the attack bonus is added too, so the total is the AC reached."""
        skill = self.armour.shown(self.thac0) if self.armour.ascends else 0
        terms = [("attack bonus", skill), *self.terms]
        total = d20 + skill + self.bonus
        rolled = f"d20 ({d20})"
        if self.both and label == "Attack":
            rolled = f"d20 ({d20}, the lower of {self.both[0]} and {self.both[1]})"
        lines = self.attack.roll_lines(label, rolled, terms, total, verdict=verdict)
        if label == "Attack":
            lines += protection_from_evil.assumed(self.attack.attacker, self.attack.target)
        return lines

    def need(self, ac: int) -> str:
        """What the total of `lines` must reach."""
        named = self.armour.ac(ac)
        if self.eased:
            named += f", which is {signed(self.eased)} to be hit"
        return named if self.armour.ascends else f"{minus(self.needs(ac))} for {named}"


class DamageRoll(Struct, frozen=True):
    """`ranger` is the share of the total that is the giant-class bonus."""

    total: int
    ranger: int
    line: Line
    #: What the target's defences made of it, if it met any.
    suffered: Suffered | None = None


def damage_dice(attack: AdndAttack) -> Formula:
    large = traits(attack.weapon).large
    if not large or attack.target.sheet.size != "L":
        return attack.blow.shares[0][0]
    blows = read_routine(large)
    return blows[attack.shot.blow % len(blows)]


def _damage_bonus(attack: AdndAttack) -> int:
    """Typed damage has the wielder's bonus in it already, and a bow or sling takes none."""
    kind = traits(attack.weapon).kind
    applies = not TABLE[kind].launched if kind else not attack.attacker.weapons
    return attack.attacker.sheet.damage_bonus if applies else 0


def halved(damage: int) -> int:
    return max(1, damage // 2)


def roll_damage(attack: AdndAttack, dice: Dice, backstab_adds: bool) -> DamageRoll:
    """Dice, then bonuses, at least 1. A backstab multiplies the dice or is added flat."""
    sheet = attack.attacker.sheet
    formula = damage_dice(attack)
    if not formula.dice and not formula.plus and len(attack.blow.shares) == 1:
        # A touch that only paralyses or poisons.
        return DamageRoll(0, 0, Line("none", gm_if(attack.secret_attacker), "Damage", brief=""))
    if needs_no_roll(attack):
        rolled = formula.highest
        shown = f"maximum {minus(rolled)}"
    else:
        rolled = dice.roll("damage", formula, attack.secret_attacker)
        shown = minus(rolled)
    backstab = sheet.backstab if BACKSTAB in attack.shot.tactics else 0
    times = 1 if backstab_adds else max(1, backstab)
    ranger = (
        sheet.ranger_level if attack.target.sheet.giant and not traits(attack.weapon).missile else 0
    )
    terms = [
        ("", formula.plus),
        ("bonus", _damage_bonus(attack)),
        ("strength", strength.damage(attack.attacker, attack.weapon)),
        ("magic", weapons.added_plus(attack.weapon)),
        ("backstab", backstab if backstab_adds else 0),
        ("" if attack.target.disguised else "ranger", ranger),
        *((e.name, -e.penalty) for e in attack.attacker.effects if e.on_damage),
    ]
    raw = rolled * times + sum(value for _, value in terms)
    start = f"{formula.dice_text} ({shown})"
    if not formula.dice:
        start = minus(formula.plus)
        terms = terms[1:]
    elif times > 1:
        start += f" × {times} backstab" + ("" if raw != rolled * times else f" = {raw}")
    at_least = ", at least 1" if raw < 1 else ""
    text = summed(start, terms, raw) + at_least
    added = sum(value for _, value in terms)
    brief = f"{start} {'+' if added > 0 else '−'} {abs(added)}" if added else start
    brief += at_least
    total = max(1, raw)
    to = gm_if(attack.secret_attacker)
    if defences.is_plain(attack):
        return DamageRoll(total, ranger, Line(text, to, "Damage", brief=brief))
    own, *others = defences.kinds_of_blow(attack)
    harms = [Harm(total if formula != Formula() else 0, own, len(formula.dice))]
    for (purpose, extra), kinds in zip(_extra_dice(attack).items(), others, strict=True):
        rolled = extra.highest
        if not needs_no_roll(attack):
            rolled = dice.roll(purpose, extra, attack.secret_attacker)
        harms.append(Harm(max(0, rolled + extra.plus), kinds, len(extra.dice)))
        text += f", and {extra} {purpose} ({harms[-1].points})"
        brief += f", and {extra} {purpose} ({harms[-1].points})"
    suffered = defences.suffers(attack.target, harms, dice)
    if others or suffered.damage != total:
        # The table learns the damage done, but not why.
        done = f": {suffered.damage} in all" if others else f", and it does {suffered.damage}"
        text += done
        brief += done
    factor = defences.factor(attack.target, own)
    ranger = max(1, int(total * factor)) - max(1, int((total - ranger) * factor))
    return DamageRoll(suffered.damage, ranger, Line(text, to, "Damage", brief=brief), suffered)


def _extra_dice(attack: AdndAttack) -> dict[str, Formula]:
    """The blow's dice of other kinds than its own, by purpose: `fire damage`."""
    extra: dict[str, Formula] = {}
    for formula, kinds in attack.blow.shares[1:]:
        purpose = " ".join([*sorted(kinds & ELEMENTS.keys()), "damage"])
        while purpose in ("damage", *extra):
            purpose = f"more {purpose}"
        extra[purpose] = formula
    return extra


def _with_defences(attack: AdndAttack, result: Result, suffered: Suffered) -> Result:
    """The result, with what else the target's defences make of the blow."""
    changes = [
        replace(
            change,
            lasting=change.points * suffered.lasting // suffered.damage,
            sure=change.points * suffered.sure // suffered.damage,
        )
        if suffered.damage and isinstance(change, Damage)
        else change
        for change in result.changes
    ]
    effects = [lasting(each.effect) for each in suffered.more if isinstance(each, Inflict)]
    lines = [*result.lines, *(Line(text, PUBLIC, attack.target.name) for text in effects)]
    lines += suffered.lines(attack.secret_target)
    return replace(result, lines=lines, changes=[*changes, *suffered.more])


PARTS = ("head", "neck", "eye", "arm", "hand", "leg", "heart", "wing", "tail")
#: The figures are the 1st edition's.
CIRCUMSTANCES = (
    Circumstance("Range", (("short range", 0), ("medium range", -2), ("long range", -5))),
    Circumstance(
        "Cover",
        (
            ("no cover", 0),
            ("25% cover", -2),
            ("50% cover", -4),
            ("75% cover", -7),
            ("90% cover", -10),
        ),
    ),
    Circumstance("Rear", (("from the front", 0), REAR_ATTACK), included_in=BACKSTAB),
)


class AdndAttacks(Attacks[AdndSheet]):
    """Every AD&D blow is played by `resolve`. A system fills in `to_hit` and `on_hit`."""

    tactics: ClassVar[tuple[str, ...]] = (BACKSTAB,)
    opening_tactics = (BACKSTAB,)
    circumstances = CIRCUMSTANCES
    verdicts = (Verdict.NO_EFFECT, Verdict.MAGIC)
    #: Whether a called backstab adds its multiplier, instead of multiplying by it.
    called_backstab_adds: ClassVar[bool] = False

    def resolve(self, attack: AdndAttack, dice: Dice) -> Result | Prompt:
        """Roll to hit, roll the damage, and play the hit unless the target is proof against it."""
        if protection_from_evil.keeps_off(attack.attacker, attack.weapon, attack.target):
            deed = f"cannot touch {attack.target.the}, who is protected from evil"
            return attack.result(Outcome.BLOCKED, deed, [])
        hit: Hit | Result | Prompt = Hit([NO_ROLL])
        if not needs_no_roll(attack):
            swing = self.to_hit(attack)
            if isinstance(swing, Swing) and attack.blow.riders:
                swing.naturals = {*swing.naturals, *riders_naturals(attack.blow)}
            hit = swing.roll(dice) if isinstance(swing, Swing) else swing
        if not isinstance(hit, Hit):
            return hit
        # Damage is rolled for any hit, so that table dice come in one order whatever the target.
        damage = roll_damage(attack, dice, self.called_backstab_adds and bool(attack.shot.part))
        suffered = damage.suffered
        is_blocked = (
            suffered.has_no_effect if suffered else not damage.total and defences.blocks(attack)
        )
        if is_blocked and attack.blow.riders:
            # A lich's touch paralyses even one whom its cold cannot hurt.
            is_blocked = not all(is_elemental(kinds) for _, kinds in attack.blow.shares)
        if is_blocked or Verdict.NO_EFFECT.is_in(attack.answers):
            # The table learns that the weapon failed, but not what would do better.
            deed = f"hits {attack.target.the}, but the blow has no effect"
            result = attack.result(Outcome.BLOCKED, deed, hit.lines)
            return _with_defences(attack, result, suffered) if suffered and is_blocked else result
        result = self.on_hit(attack, hit, damage, dice)
        if suffered:
            result = _with_defences(attack, result, suffered)
            result = replace(result, in_doubt=defences.in_doubt_of_blow(attack))
        if attack.target.untracked:
            later = waiting_riders(attack, hit.natural, result.damage)
            result = replace(result, changes=[*result.changes, *later])
        return replace(result, natural=hit.natural) if hit.natural else result

    def to_hit(self, attack: AdndAttack) -> Swing | Prompt:
        """How this blow is rolled for, or the question that must be answered first."""
        return Swing(attack)

    def on_hit(self, attack: AdndAttack, hit: Hit, damage: DamageRoll, dice: Dice) -> Result:
        """What a blow that has landed does. As it stands, just its damage."""
        deed = "backstabs" if BACKSTAB in attack.shot.tactics else "hits"
        deed += f" {attack.mark}: {damage.total} damage"
        return attack.result(Outcome.HIT, deed, [*hit.lines, damage.line], damage.total)

    def needs(self, attack: AdndAttack, result: Result | None) -> list[Need]:
        attacker = attack.attacker
        needs = attacker.lacks(*MIGHT)
        if not attack.weapon.shown:
            needs += attacker.lacks("damage")
        return needs if needs_no_roll(attack) else [*needs, *attack.target.lacks("ac")]

    def after_blow(
        self, scene: Scene, attack: AdndAttack, result: Result, rolls: Sequence[Roll]
    ) -> tuple[list[Line], list[Change | FollowUp]]:
        struck = when_struck.follow_ups(scene, attack, result)
        if not attack.attacker.sheet.special:
            return [], [*struck]
        d20s = [roll for roll in rolls if roll.purpose in (FIRST_D20, SECOND_D20)]
        lines, noted = reminders.after_blow(scene, attack, result, d20s)
        return lines, [*noted, *struck]

    def plan(
        self, scene: Scene, attacker: Fighter[AdndSheet], target: Fighter[AdndSheet] | None
    ) -> Plan | None:
        return innate.plan(scene, attacker, target) if attacker.sheet.special else None

    def unasked(
        self, scene: Scene, acting: Sequence[tuple[Fighter[AdndSheet], Fighter[AdndSheet] | None]]
    ) -> list[Deed]:
        return innate.unasked(scene, acting)

    def keeps_off(
        self, attacker: Fighter[AdndSheet], weapon: Weapon, target: Fighter[AdndSheet]
    ) -> bool:
        return protection_from_evil.keeps_off(attacker, weapon, target)

    def is_missile(self, weapon: Weapon) -> bool:
        return traits(weapon).missile

    def has_disadvantage(self, attack: AdndAttack) -> bool:
        return has_disadvantage(attack.attacker)

    def table_order(self, attack: AdndAttack) -> TableOrder:
        if needs_no_roll(attack):
            return []
        order = table_d20s(self.has_disadvantage(attack))
        if (damage := damage_dice(attack)).dice:
            order.append({"damage": damage})
        order += [{purpose: extra} for purpose, extra in _extra_dice(attack).items() if extra.dice]
        return order

    def a_round(
        self,
        scene: Scene,
        attacker: Fighter[AdndSheet],
        weapon: Weapon,
        target: Fighter[AdndSheet] | None,
    ) -> int:
        swept = target.sheet if target and options(scene.house).sweep else None
        return in_round(rate(attacker, weapon, swept), max(1, scene.round))

    def tracker_offers(self, scene: Scene) -> list[Offer]:
        return defenceless.offers(scene)

    def panel_offers(self, attack: AdndAttack) -> list[Offer]:
        return defenceless.panel_offers(attack)

    def offered_tactics(self, attacker: Fighter[AdndSheet]) -> tuple[str, ...]:
        return (BACKSTAB,) if attacker.sheet.backstab else ()

    def check(self, attack: AdndAttack) -> None:
        if why := attack.attacker.why_no_turn:
            raise Refusal(why)
        if why := lost_parts.why_unusable(attack.attacker, attack.weapon):
            raise Refusal(f"{attack.attacker.subject} {why}.")
        if attack.attacker.has_dropped(attack.weapon.name):
            raise Refusal(
                f"{attack.attacker.subject} has dropped the {attack.weapon.shown or 'weapon'}. "
                "Picking it up takes a turn."
            )
        if BACKSTAB not in attack.shot.tactics:
            return
        if not attack.attacker.sheet.backstab:
            raise Refusal(
                f"Only a thief or assassin can backstab, and {attack.attacker.the} is neither. "
                "For an attack from behind, give a bonus.",
                "bonus:2",
            )
        if traits(attack.weapon).missile:
            raise Refusal(
                f"A backstab needs a melee weapon, and {attack.weapon.name} is a missile.",
                "weapon:dagger",
            )
