"""What a power can do in any system: hurt, heal, kill, and give an effect.

Dice are text, as they would be typed.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from bot.rules import harm
from bot.rules.changes import FollowUp, Heal, Inflict, Kill
from bot.rules.deeds.use_power import Linger, lasting
from bot.rules.dice.amount import Amount, read_amount
from bot.rules.effect import Caster, Effect
from bot.rules.fighter import Fighter
from bot.rules.harm import Harm
from bot.rules.power import Consequence, Done, Save
from bot.rules.scene import Scene


class ByCaster(Consequence, frozen=True):
    """It does no harm, and how well it works depends on who cast it."""

    by: Caster = Caster("", 0)

    @property
    def harms(self) -> bool:
        return False

    def at_level(self, level: int) -> Self:
        return replace(self, by=replace(self.by, level=level))

    def cast_by(self, caster: Caster) -> Self:
        return replace(self, by=caster)


class ByDice(Consequence, frozen=True):
    """Its `dice` are rolled once for all targets, and come to `points`."""

    dice: str
    points: int = 0

    #: For the line that shows the roll, unless the dice name themselves, as `6d6 fire` does.
    label: ClassVar[str]

    def at_level(self, level: int) -> Self:
        """`{level}` in the dice is the caster's."""
        return replace(self, dice=self.dice.format(level=level))

    def amounts(self, targets: int) -> dict[str, Amount]:
        amount = read_amount(self.dice, "damage:6d6")
        return {"power": replace(amount, label=amount.label or self.label)}

    def for_target(self, totals: Sequence[int], place: int, opponent: bool) -> Consequence:
        return replace(self, points=totals[0])


class Hurts(ByDice, frozen=True, tag="hurts"):
    """Its dice may name their kinds, as in `2d6 fire + 1d6 cold`."""

    #: The points of each kind, if there are several.
    shares: tuple[int, ...] = ()

    label: ClassVar[str] = "Damage"
    rolls_for: ClassVar[str] = "damage"

    @property
    def facts(self) -> list[str]:
        return [f"{self.dice} damage"]

    def amounts(self, targets: int) -> dict[str, Amount]:
        amounts = harm.amounts(self.dice, "power").items()
        return {purpose: replace(each, label=each.label or self.label) for purpose, each in amounts}

    def for_target(self, totals: Sequence[int], place: int, opponent: bool) -> Consequence:
        return replace(self, points=sum(totals), shares=tuple(totals) if totals[1:] else ())

    @property
    def harms_by_kind(self) -> list[Harm]:
        return harm.rolled(self.dice, self.shares or (self.points,))

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        return Done(harm=self.harms_by_kind)

    def despite(self, save: Save, target: Fighter[Any]) -> Done:
        if save.halves:
            return Done(harm=harm.after_a_save(self.harms_by_kind))
        return Done(words="no damage")


class Heals(ByDice, frozen=True, tag="heals"):
    label: ClassVar[str] = "Healing"
    rolls_for: ClassVar[str] = "healing"

    @property
    def harms(self) -> bool:
        return False

    @property
    def facts(self) -> list[str]:
        return [f"heals {self.dice}"]

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        return Done([Heal(target.id, self.points)], healed(scene, target, self.points))


def healed(scene: Scene, target: Fighter[Any], points: int) -> str:
    """What those points gain them. How little a foe lacked is its secret."""
    lacking = target.max_hp - target.hp
    if points <= lacking or target.untracked or scene.house.hides(target):
        return f"healed for {points}"
    return f"healed for {lacking}, to full health" if lacking else "already at full health"


class Kills(Consequence, frozen=True, tag="kills"):
    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        return Done([Kill(target.id, for_good=True)])


class Gives(Consequence, frozen=True, tag="gives"):
    """An effect, whose `rounds` are rolled for each who gets it. With none, it lasts."""

    effect: Effect
    rounds: str = ""

    @property
    def harms(self) -> bool:
        return self.effect.hinders

    @property
    def facts(self) -> list[str]:
        if not self.rounds:
            return [lasting(self.effect)]
        unit = "round" if self.rounds == "1" else "rounds"
        return [self.effect.name, f"for {self.rounds} {unit}"]

    def cast_by(self, caster: Caster) -> Self:
        return replace(self, effect=replace(self.effect, cast_by=caster))

    @property
    def later_dice(self) -> int:
        texts = (self.rounds, *(rule.dice for rule in self.effect.rules))
        return sum(read_amount(text, "rounds:2d4").dice.count for text in texts if text)

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        if why := self.effect.objection(target):
            return Done(words=why)
        if self.later_dice:
            lingers = Linger(target=target.id, effect=self.effect, rounds=self.rounds, user=user)
            return Done([FollowUp(lingers)])
        rounds = read_amount(self.rounds, "rounds:2d4").dice.plain.plus if self.rounds else None
        return Done([Inflict(target.id, replace(self.effect, rounds=rounds))])


class IfSaved(Consequence, frozen=True, tag="if saved"):
    """The lesser effect that even one who saves gets."""

    effect: Effect

    def cast_by(self, caster: Caster) -> Self:
        return replace(self, effect=replace(self.effect, cast_by=caster))

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        return Done()

    def despite(self, save: Save, target: Fighter[Any]) -> Done:
        return Done([Inflict(target.id, self.effect)])
