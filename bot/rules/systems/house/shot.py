"""One blow under a group's rule: its row, the roll to hit, the damage, and what follows."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from bot.rules.changes import Outcome, Result
from bot.rules.dice.notation import Formula
from bot.rules.dice.sources import Dice, TableOrder
from bot.rules.power import Power
from bot.rules.systems.adnd import bodies, clause_play, defences, maims, weapons
from bot.rules.systems.adnd.attack import (
    BACKSTAB,
    AdndAttack,
    AdndAttacks,
    DamageRoll,
    Hit,
    Swing,
    needs_no_roll,
    roll_damage,
)
from bot.rules.systems.adnd.clauses import ANY_HIT, highest, naturals
from bot.rules.systems.house.rule import DamageChange, RuleRow, rule_of, together
from bot.text.cards import PUBLIC, Line
from bot.text.refusal import Refusal
from bot.text.words import listed, quoted

T = TypeVar("T")
EXTRA = "extra damage"


def _find_row(attack: AdndAttack) -> RuleRow | None:
    """The part's own row, else that of what it means, as `left hand` has, else the `any` row."""
    rule = rule_of(attack.house)
    part = attack.shot.part
    if not part:
        return rule.plain
    name = part if part in rule.rows else bodies.ruling_for(attack.target, part, rule.rows)
    return rule.rows[name] if name else rule.other


def row_of(attack: AdndAttack) -> RuleRow:
    return _find_row(attack) or RuleRow()


class HouseSwing(Swing):
    """At the row's cost. A near miss lands on the body, as a plain attack would have."""

    def __init__(self, attack: AdndAttack, disadvantage: bool) -> None:
        rule = rule_of(attack.house)
        row = row_of(attack)
        super().__init__(attack, row.penalty, disadvantage)
        self.penalty = row.penalty
        self.margin = row.penalty if rule.near_miss is None else rule.near_miss
        self.naturals = naturals(row.clauses) | naturals(rule.plain.clauses if self.margin else ())

    def hits(self, d20: int) -> Outcome:
        if super().hits(d20) is Outcome.HIT:
            return Outcome.HIT
        short_by = self.needs(self.ac) - d20 - self.bonus
        is_near = d20 != 1 and short_by <= min(self.margin, self.penalty)
        return Outcome.BODY if is_near else Outcome.MISS


class HouseAttacks(AdndAttacks):
    def to_hit(self, attack: AdndAttack) -> Swing:
        return HouseSwing(attack, self.has_disadvantage(attack))

    def has_disadvantage(self, attack: AdndAttack) -> bool:
        return row_of(attack).disadvantage or super().has_disadvantage(attack)

    def on_hit(self, attack: AdndAttack, hit: Hit, damage: DamageRoll, dice: Dice) -> Result:
        """Change the damage as the row says, and then play its clauses on what was dealt."""
        landed = replace(attack, shot=replace(attack.shot, part="")) if hit.body_only else attack
        is_lost = landed.shot.part and maims.is_lost(attack.target, landed.shot.part)
        row = RuleRow() if is_lost else row_of(landed)
        # A touch that only paralyses has no damage to change.
        is_touch = not damage.total
        if not is_touch:
            damage = _changed(attack, damage, _damage_change(row, attack, hit.natural), dice)
        verb = "backstabs" if BACKSTAB in attack.shot.tactics else "hits"
        deed = f"{verb} {attack.mark}"
        outcome = Outcome.PART if attack.shot.part and not is_touch else Outcome.HIT
        if hit.body_only:
            deed = f"just misses {attack.mark} and {verb} the body"
            outcome = Outcome.BODY
        lines = [*hit.lines, damage.line]
        if is_lost:
            deed = f"{verb} {attack.target.the}"
            lines.append(Line(f"The {attack.shot.part} is lost already.", PUBLIC))
        result = attack.result(outcome, f"{deed}: {damage.total} damage", lines, damage.total)
        following = clause_play.follow_ups(row.clauses, landed, hit.natural, damage.total)
        return replace(result, changes=[*result.changes, *following])

    def check(self, attack: AdndAttack) -> None:
        super().check(attack)
        rule = rule_of(attack.house)
        if _find_row(attack) is None:
            parts = list(rule.rows)
            cause = f"This rule has no row for {quoted(attack.shot.part)}. It has {listed(parts)}."
            raise Refusal(cause, f"part:{parts[0]}" if parts else "/attack")

    def powers(self, attack: AdndAttack) -> list[Power]:
        return [*super().powers(attack), *(clause.power for clause in row_of(attack).clauses)]

    def table_order(self, attack: AdndAttack) -> TableOrder:
        """Extra dice come after the weapon's. Only those that every hit has can be foreseen."""
        order = super().table_order(attack)
        changes = row_of(attack).damage
        change = together(changes)
        is_sure = all(each.when == ANY_HIT for each in changes) and change.times
        if order and is_sure and change.extra.dice and not change.maximum:
            order.append({EXTRA: change.extra})
        return order


def _damage_change(row: RuleRow, attack: AdndAttack, natural: int) -> DamageChange:
    """All that applies to this blow. Only a higher `on` that changes the damage outdoes one."""
    edged = weapons.severs(attack.weapon)
    applying = highest([each.when for each in row.damage if each.when.holds(natural, 0, 0, edged)])
    return together(change for change in row.damage if change.when in applying)


class _HighestDice(Dice):
    def ask(
        self, purpose: str, formula: Formula, question: Callable[[int], T], secret: bool = False
    ) -> tuple[int, T]:
        return formula.highest, question(formula.highest)


def _changed(
    attack: AdndAttack, damage: DamageRoll, change: DamageChange, dice: Dice
) -> DamageRoll:
    """The damage with its bonuses and extra dice, multiplied, rounded down, and at least 1."""
    if not change.times:
        return DamageRoll(0, 0, replace(damage.line, text="none, by the rule", brief=None))
    if change.maximum or needs_no_roll(attack):
        dice = _HighestDice()
        damage = roll_damage(attack, dice, backstab_adds=False)
    total = damage.total
    steps = [f"at its maximum, {damage.line.text}" if change.maximum else damage.line.text]
    if change.extra != Formula():
        extra = dice.roll(EXTRA, change.extra, attack.secret_attacker) + change.extra.plus
        shown = f"{change.extra} ({extra})" if change.extra.dice else str(extra)
        done = int(extra * defences.factor(attack.target, defences.kinds_of_blow(attack)[0]))
        total += done
        steps.append(f"+ {shown}{' =' if done == extra else ', making'} {total}")
    total = max(1, total * change.times // change.over)
    if change.factor != 1:
        steps.append(f"× {change.factor} = {total}")
    text = ", ".join(steps)
    brief = damage.line.brief if text == damage.line.text else text
    return replace(damage, total=total, line=replace(damage.line, text=text, brief=brief))
