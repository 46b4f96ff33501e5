"""One Tri-Stat attack, at one target or an area: attack, defence, damage and resist."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import naming
from bot.rules.attack import Attack, Verdict
from bot.rules.changes import (
    Change,
    Damage,
    FollowUp,
    Inflict,
    Keep,
    Kill,
    Outcome,
    Result,
    ShownAs,
    Stun,
)
from bot.rules.deeds.deed import Deed
from bot.rules.dice.notation import Formula
from bot.rules.dice.sources import Cup, Dice
from bot.rules.effect import UNCONSCIOUS, Effect
from bot.rules.fighter import Fighter, Note, Status
from bot.rules.house_rules import HouseRules
from bot.rules.prompt import Answers
from bot.rules.scene import Scene
from bot.rules.systems.tri_stat import parts
from bot.rules.systems.tri_stat.checks import Check, Terms
from bot.rules.systems.tri_stat.parts import hinders
from bot.rules.systems.tri_stat.sheet import TriStatSheet
from bot.rules.systems.tri_stat.tables import (
    DIFFICULTIES,
    HANDS,
    Part,
    options,
    scaled,
    share,
)
from bot.rules.systems.tri_stat.weapons import ARMOUR, FIELD, traits
from bot.text.cards import PUBLIC, Line, gm_if
from bot.text.words import counted, listed, summed

TriAttack = Attack[TriStatSheet]
# A called shot needs a twentieth of maximum hit points to have its effect.
EFFECT_FRACTION = 20
MULTIPLIED = {"× ½": "halved to", "× 2": "doubled to", "× 3": "tripled to", "× 4": "quadrupled to"}
HARDER = {times: word for word, times in DIFFICULTIES.items() if times > 1}


class Defended(Note, frozen=True, tag="defended"):
    for_one_round = True

    times: int = 0


class AttackRoll(Struct, frozen=True):
    """The attack roll. If `lucky`, only the natural 2 hit."""

    hit: bool
    critical: bool
    lucky: bool
    lines: list[Line]


class Defence(Struct, frozen=True):
    avoided: bool = False
    lines: list[Line] = []
    changes: list[Change] = []


class Harm(Struct, frozen=True):
    """A damage roll before and after its multiplier, with the working of the first."""

    base: int
    gross: int
    times: str
    working: str
    #: The roll alone.
    dice: str
    #: Whether only the GM sees the roll.
    secret: bool

    def __str__(self) -> str:
        """`16, halved to 8`, or `16 × 5 = 80`."""
        if self.times in MULTIPLIED:
            return f"{self.base}, {MULTIPLIED[self.times]} {self.gross}"
        return f"{self.base} {self.times} = {self.gross}" if self.times else str(self.base)


def difficulty(attack: TriAttack) -> int:
    return attack.shot.difficulty or 1


def aimed_at(attack: TriAttack) -> Part:
    """The table's row for the shot."""
    return parts.row(attack.target, attack.shot.part)


def finds_no_part(attack: TriAttack) -> bool:
    return bool(attack.shot.part) and not parts.has(attack.target, attack.shot.part)


def _part_penalty(attack: TriAttack) -> int:
    return scaled(aimed_at(attack).to_hit, options(attack.house).die, difficulty(attack))


def _accuracy(attack: TriAttack) -> int:
    """What Accurate takes off."""
    sheet = attack.attacker.sheet
    house = options(attack.house)
    weapons_own = traits(attack.weapon).accurate
    levels = sheet.accurate if weapons_own is None else weapons_own
    # A remembered character may bring Accurate from a fight with a larger die.
    return min(levels, sheet.most_accurate(house.die)) * house.accurate_step


def shot_penalty(attack: TriAttack) -> int:
    """The part, scaled, with size and Accurate, and at least 1."""
    return sum(points for _, points in _shot_terms(attack))


def _shot_terms(attack: TriAttack) -> Terms:
    """`+ 6 hard leg − 3 Accurate`. They tell no more of the target's size than their sum does."""
    name = f"{HARDER.get(difficulty(attack), '')} {attack.shot.part}".lstrip()
    part = _part_penalty(attack)
    accuracy = _accuracy(attack)
    penalty = max(1, part + attack.attacker.sheet.size - attack.target.sheet.size - accuracy)
    rest = penalty - part + accuracy
    cause = "minimum" if penalty == 1 and rest > 0 else "size"
    return [(name, part), ("Accurate", -accuracy), (cause, rest)]


def multiplier(attack: TriAttack, critical: bool) -> tuple[int, bool]:
    """Multipliers add their excess. Also whether the result is then halved."""
    if not attack.shot.part:
        return 1 + critical, False
    part = aimed_at(attack)
    return part.times + difficulty(attack) - 1 + critical, part.halved and not critical


def times_text(times: int, halved: bool) -> str:
    return "× ½" if halved and times == 1 else f"× {times // (1 + halved)}"


def hp_after(target: Fighter[TriStatSheet], damage: int, house: HouseRules) -> int:
    """With gritty off, damage stops at down."""
    if options(house).gritty:
        return target.hp - damage
    return max(target.hp - damage, min(target.hp, 0))


def part_struck(attack: TriAttack) -> str | None:
    """The part aimed at, with a hand's side. None if the target has lost it."""
    aimed = attack.shot.part
    lost = {effect.name for effect in attack.target.effects if effect.lost}
    if "hand" in lost:
        lost.add(HANDS[0])
    return next(
        (name for name in (HANDS if aimed == "hand" else [aimed]) if name not in lost), None
    )


def resolve(attack: TriAttack, dice: Dice) -> Result:
    swing = roll_to_hit(attack, dice)
    lines = list(swing.lines)
    if not swing.hit:
        return attack.result(Outcome.MISS, f"misses {attack.mark}", lines)

    eased = swing.lucky and difficulty(attack) > 1
    if eased:
        # A harder shot is never free.
        attack = replace(attack, shot=replace(attack.shot, difficulty=0))
        text = "It counts as a moderate shot, since only the natural 2 hit."
        lines.append(Line(text, gm_if(attack.secret_attacker)))
    defence = defend(attack, swing, dice)
    lines += defence.lines
    if defence.avoided:
        blow = f"shot at the {attack.shot.part}" if attack.shot.part else "attack"
        headline = f"{attack.target.subject} avoids {attack.attacker.the}'s {blow}"
        return Result(Outcome.DEFENDED, headline, lines, [*defence.changes])

    harm = roll_damage(attack, swing, dice)
    if Verdict.NO_EFFECT.is_in(attack.answers) or finds_no_part(attack):
        deed = f"hits {attack.mark}, but the blow has no effect"
        return attack.result(Outcome.BLOCKED, deed, lines, 0, *defence.changes)
    stopped = _stopped(attack, harm.gross)
    damage = harm.gross - sum(stopped.values())
    lines += damage_lines([attack], harm, damage)
    lines += _protection_lines(attack, stopped)
    deed = f"{'critically hits' if swing.critical else 'hits'} {attack.mark}"
    if not damage:
        deed += ", but nothing gets through"
        return attack.result(Outcome.BLOCKED, deed, lines, 0, *defence.changes)
    target = attack.target
    stun = traits(attack.weapon).stun
    hurt = Stun(target.id, damage) if stun else Damage(target.id, damage)
    headline = attack.says(f"{deed}: {damage} damage")
    scored = Result(Outcome.HIT, headline, lines, [hurt, *defence.changes])
    slain = not stun and hp_after(target, damage, attack.house) <= -target.max_hp
    if slain or not attack.shot.part:
        return scored
    if not part_struck(attack):
        lines.append(Line(f"That {attack.shot.part.split()[-1]} is already lost.", PUBLIC))
        return scored
    if damage * EFFECT_FRACTION < target.max_hp:
        lines.append(Line("Too light to cripple.", PUBLIC))
        return scored
    return _resist(attack, scored, dice)


def roll_to_hit(attack: TriAttack, dice: Dice) -> AttackRoll:
    aim = attack_check(attack)
    rolled, (hit, critical) = dice.ask("attack", aim.dice, lambda r: (not aim.margin(r), r == 2))
    total = rolled + aim.penalty
    if aim.is_natural(rolled):
        text = aim.text(rolled, "critical", "miss")
        lines = [Line(text, PUBLIC, "Attack", brief=f"natural {rolled}")]
    else:
        shown = f"2d{aim.die} ({rolled})"
        verdict = "hit" if hit else "miss"
        lines = attack.roll_lines("Attack", shown, aim.terms, total, aim.needs, verdict)
    return AttackRoll(hit, critical, total > aim.value, lines)


def defend(attack: TriAttack, swing: AttackRoll, dice: Dice, purpose: str = "defence") -> Defence:
    """There is no defence against a critical hit, or for one who is down or helpless."""
    target = attack.target
    if swing.critical or target.status is not Status.UP:
        return Defence()
    if target.helpless:
        return Defence(lines=[Line("none, being helpless", PUBLIC, "Defence", brief="helpless")])
    guard = _defence_check(attack)
    secret = attack.secret_target
    rolled, avoided = dice.ask(purpose, guard.dice, lambda r: not guard.margin(r), secret)
    brief = summed(f"defence ({rolled})", [("", guard.penalty)], rolled + guard.penalty)
    lines = [Line(guard.text(rolled, "avoids it"), gm_if(secret), "Defence", brief=brief)]
    if not _could_hurt(attack):
        return Defence(avoided, lines)
    return Defence(avoided, lines, [Keep(target.id, Defended(target.note(Defended).times + 1))])


def _could_hurt(attack: TriAttack) -> bool:
    """Whether its best damage short of a critical hit would pass the target's protection."""
    best = int(attack.weapon.damage) + sum(points for _, points in _damage_terms(attack))
    times, halved = multiplier(attack, critical=False)
    gross = max(0, best) * times // (1 + halved)
    return gross > sum(_stopped(attack, gross).values())


def _damage_terms(attack: TriAttack) -> Terms:
    effects = [(e.name, -e.penalty) for e in attack.attacker.effects if e.on_damage]
    return [("ACV", attack.attacker.sheet.acv), *effects]


def _term(fighter: Fighter[TriStatSheet], effect: Effect) -> tuple[str, int]:
    return f"hurt {effect.name}" if parts.has(fighter, effect.name) else effect.name, effect.penalty


def attack_check(attack: TriAttack) -> Check:
    """A hurt shoulder or hand does not hinder a telekinetic weapon."""
    terms = _shot_terms(attack) if attack.shot.part else []
    terms += [
        _term(attack.attacker, effect)
        for effect in attack.attacker.effects
        if effect.on_attack
        and not (
            traits(attack.weapon).telekinetic and hinders(attack.attacker, effect.name, "attack")
        )
    ]
    terms += [(name, -figure) for name, figure in attack.shot.bonus_terms]
    return Check.of(options(attack.house).die, "ACV", attack.attacker.sheet.acv, terms)


def _defence_check(attack: TriAttack) -> Check:
    """A hurt leg or ankle does not hinder one who dodges by teleporting."""
    target = attack.target
    terms = [
        _term(target, effect)
        for effect in target.effects
        if effect.on_defence
        and not (target.sheet.teleports and hinders(target, effect.name, "defence"))
    ]
    if attack.house.rounds:
        beyond = max(0, target.note(Defended).times + 1 - target.sheet.defences)
        terms.append(("extra defence", beyond * options(attack.house).extra_defence))
    return Check.of(options(attack.house).die, "DCV", target.sheet.dcv, terms)


def _hides_damage_roll(attack: TriAttack) -> bool:
    """Beside what got through, the roll would give away a foe's armour and force field."""
    if attack.secret_attacker or not attack.secret_target:
        return attack.secret_attacker
    has_own_armour = parts.ruling(attack.target, attack.shot.part).armour is not None
    return has_own_armour or bool(_stopped(attack, 1))


def roll_damage(attack: TriAttack, swing: AttackRoll, dice: Dice) -> Harm:
    """A share of the maximum, plus ACV and any effects, multiplied."""
    die = options(attack.house).die
    most = int(attack.weapon.damage)
    percent = 100
    start = "critical"
    shown = "critical"
    secret = _hides_damage_roll(attack)
    if not swing.critical:
        two_dice = Formula((die, die))
        rolled, percent = dice.ask("damage", two_dice, lambda r: share(die, r), secret)
        start = f"2d{die} ({rolled})"
        shown = f"damage roll ({rolled})"
    terms = _damage_terms(attack)
    base = max(0, most * percent // 100 + sum(points for _, points in terms))
    working = summed(f"{start}: {percent}% of {most}", terms, base)
    times, halved = multiplier(attack, swing.critical)
    multiplied = "" if times == 1 + halved else times_text(times, halved)
    return Harm(base, base * times // (1 + halved), multiplied, working, shown, secret)


def damage_lines(attacks: Sequence[TriAttack], harm: Harm, through: int) -> list[Line]:
    """`16, halved to 8; 2 gets through`, with the dice in small print."""
    secret = harm.secret
    if through == harm.gross and not harm.times:
        return [Line(harm.working, gm_if(secret), "Damage", brief=harm.dice)]
    text = str(harm)
    if through != harm.gross:
        text += f"; {through or 'nothing'} gets through"
    # Between two foes, the figure before armour would give away the numbers of both.
    to = gm_if(secret and any(attack.secret_target for attack in attacks))
    working = Line(harm.working, gm_if(secret), "Damage roll", small=True, brief=harm.dice)
    return [Line(text, to, "Damage", brief=""), working]


def protection(sheet: TriStatSheet) -> dict[str, int]:
    return {FIELD: sheet.force_field, ARMOUR: sheet.armour}


def _stopped(attack: TriAttack, gross: int) -> dict[str, int]:
    """What each protection takes off, the force field first. A part may have its own armour."""
    layers = protection(attack.target.sheet)
    own_armour = parts.ruling(attack.target, attack.shot.part).armour
    if own_armour is not None:
        layers[ARMOUR] = own_armour
    stopped = {}
    left = gross
    for kind, points in layers.items():
        if points and left and kind not in traits(attack.weapon).ignores:
            stopped[kind] = min(points, left)
            left -= stopped[kind]
    return stopped


def _stopped_text(stopped: dict[str, int]) -> str:
    """`force field stops 15 and armour stops 5`"""
    return listed([f"{kind} stops {points}" for kind, points in stopped.items()])


def _protection_lines(attack: TriAttack, stopped: dict[str, int]) -> list[Line]:
    text = _stopped_text(stopped)
    if not text:
        return []
    return [Line(f"{attack.target.subject}'s {text}.", gm_if(attack.secret_target), brief=text)]


def can_ruin(attack: TriAttack) -> bool:
    """Whether a bad enough resist roll kills, or costs the hand."""
    part = aimed_at(attack)
    spared = part.knocks_out and traits(attack.weapon).stun
    return bool(part.ruin) and options(attack.house).gritty and not spared


def _resist(attack: TriAttack, scored: Result, dice: Dice) -> Result:
    """The margin of failure is the effect's rounds."""
    name = attack.shot.part
    die = options(attack.house).die
    secret = attack.secret_target
    part = aimed_at(attack)
    terms = [(name, scaled(part.resist, die, difficulty(attack)))]
    check = Check.of(die, part.stat, attack.target.sheet.stat(part.stat), terms)
    ruinous = can_ruin(attack)

    ruined = Outcome.KILLED if part.knocks_out else Outcome.MAIMED
    failed = Outcome.EFFECT
    resisted = failed if part.blinds else Outcome.HIT

    def fate(rolled: int) -> Outcome:
        fails_by = check.margin(rolled)
        if ruinous and (fails_by > die or rolled == 2 * die):
            return ruined
        return failed if fails_by else resisted

    rolled, outcome = dice.ask("resist", check.dice, fate, secret)
    margin = check.margin(rolled)
    working = check.text(rolled, "resists", f"fails by {margin}")
    scored.lines.append(Line(working, gm_if(secret), "Resist"))
    if outcome is Outcome.HIT:
        scored.lines.append(Line(f"{attack.target.subject} shrugs it off.", PUBLIC))
        return scored
    if outcome is Outcome.KILLED:
        deed = f"kills {attack.target.the} with a blow to the {name}: {scored.damage} damage"
        return Result(
            outcome, attack.says(deed), scored.lines, [*scored.changes, Kill(attack.target.id)]
        )
    rounds = max(1, margin)
    effect = replace(wound(attack), rounds=rounds)
    told = f"{wound_text(attack, effect)} for {counted(rounds, 'round')}"
    if outcome is Outcome.MAIMED:
        effect = replace(effect, rounds=None, note="", lost="lost", wound=False)
        told = f"the {effect.name} is lost"
    changes = [*scored.changes, Inflict(attack.target.id, effect)]
    return Result(outcome, f"{scored.headline}, {told}", scored.lines, changes)


def wound(attack: TriAttack) -> Effect:
    """What a failed resist roll leaves, before its rounds are known."""
    part = aimed_at(attack)
    house = options(attack.house)
    if part.knocks_out:
        return UNCONSCIOUS
    if part.blinds:
        return Effect("blind", house.while_blind, on_attack=True, on_defence=True)
    return Effect(
        part_struck(attack) or attack.shot.part,
        scaled(part.lasting, house.die, difficulty(attack)),
        on_attack=part.hinders == "attack",
        on_defence=part.hinders == "defence",
        note=part.note,
        wound=True,
    )


def wound_text(attack: TriAttack, effect: Effect) -> str:
    if not aimed_at(attack).hinders:
        return effect.name
    return f"{effect.note}, {effect.on_rolls}" if effect.note else effect.on_rolls


class Caught(Deed, frozen=True, kw_only=True, tag="caught in an area"):
    """How one target fared, so that each has an entry of their own in the log."""

    outcome: Outcome
    lines: list[Line]
    points: int = 0
    stun: bool = False
    #: What their protection took off, if the table may know.
    stopped: str = ""

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result:
        target = scene.fighter(self.target)
        changes: list[Change | FollowUp] = []
        if self.outcome is Outcome.DEFENDED:
            told = "avoided"
        elif self.outcome is Outcome.BLOCKED:
            told = "nothing gets through"
        else:
            told = f"{self.points} damage"
            changes.append((Stun if self.stun else Damage)(self.target, self.points))
        if self.stopped:
            told += f" ({self.stopped})"
        return Result(
            self.outcome,
            f"{target.subject}: {told}",
            self.lines,
            changes,
            told=ShownAs.ON_TARGETS_LINE,
            brief=told,
            kind="attack",
            actor=scene.fighter(self.actor).name,
            target=target.name,
        )


def resolve_area(attacks: Sequence[TriAttack], dice: Dice) -> Result:
    first = attacks[0]
    targets = naming.roll_call([attack.target for attack in attacks], most=3)
    swing = roll_to_hit(first, dice)
    lines = list(swing.lines)
    if not swing.hit:
        return first.result(Outcome.MISS, f"misses {targets}", lines)

    defences = [
        defend(attack, swing, dice, f"defence {place}") for place, attack in enumerate(attacks, 1)
    ]
    gross = 0
    if not all(defence.avoided for defence in defences):
        harm = roll_damage(max(attacks, key=_hides_damage_roll), swing, dice)
        gross = harm.gross
        lines += damage_lines(attacks, harm, gross)
    if Verdict.NO_EFFECT.is_in(first.answers):
        gross = 0
    fates = [_caught(*each, gross) for each in zip(attacks, defences, strict=True)]
    hurt = [fate.points for fate in fates if fate.points]
    deed = "critically hits" if swing.critical else "attacks"
    headline = first.says(f"{deed} {targets}: {len(hurt)} of {len(fates)} hurt, {sum(hurt)} damage")
    defended = [change for defence in defences for change in defence.changes]
    return Result(None, headline, lines, [*defended, *map(FollowUp, fates)])


def _caught(attack: TriAttack, defence: Defence, gross: int) -> Caught:
    points = 0
    stopped: dict[str, int] = {}
    outcome = Outcome.DEFENDED
    if not defence.avoided:
        stopped = _stopped(attack, gross)
        points = gross - sum(stopped.values())
        outcome = Outcome.HIT if points else Outcome.BLOCKED
    return Caught(
        actor=attack.attacker.id,
        target=attack.target.id,
        outcome=outcome,
        lines=[*defence.lines, *_protection_lines(attack, stopped)],
        points=points,
        stun=traits(attack.weapon).stun,
        stopped="" if attack.secret_target else _stopped_text(stopped),
    )
