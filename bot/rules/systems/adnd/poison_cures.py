"""Slow poison and neutralise poison, each of which brings back one whom poison has just killed."""

from typing import Any, ClassVar

from msgspec.structs import replace

from bot.rules.changes import Amend, Change, FollowUp, Inflict, Keep, Lift, Result, SetHitPoints
from bot.rules.consequences import ByCaster, Gives
from bot.rules.deeds.use_power import Reach
from bot.rules.effect import Effect, EffectRule
from bot.rules.fighter import Fighter
from bot.rules.power import Done, Power, Save
from bot.rules.scene import Scene
from bot.rules.systems.adnd import poison
from bot.rules.systems.adnd.poison import POISON, Fatal, Slowing, Venom
from bot.rules.systems.adnd.special_text import POISONED
from bot.rules.weapon import Weapon

TURN = 10
SLOW_POISON = Effect("slow poison", rules=(Slowing(),))
TOO_LATE = Done(words="no effect")


class Drawn(EffectRule, frozen=True, tag="venom drawn"):
    """Its holder's blows bring no poison."""


VENOMLESS = Effect("venom neutralised", rules=(Drawn(),))


def without_venom(fighter: Fighter[Any], weapon: Weapon) -> Weapon:
    if not any(Drawn() in effect.rules for effect in fighter.effects):
        return weapon
    blows = (
        replace(blow, riders=tuple(power for power in blow.riders if not _is_poison(power)))
        for blow in weapon.blows
    )
    return replace(weapon, blows=tuple(blows))


def _is_poison(power: Power) -> bool:
    return POISON in (power.kind or (power.save.against if power.save else "")).split()


class Cure(ByCaster, frozen=True):
    reaches_the_dead: ClassVar[bool] = True

    def revival(self, scene: Scene, target: Fighter[Any]) -> list[Change]:
        """It is in time within a turn for each level of its caster."""
        poisoned, fatal = target.effect_named(POISONED.name), poison.fatal(target)
        if not (target.dead and poisoned and fatal):
            return []
        in_time = scene.round - poisoned.first <= TURN * self.by.level
        return [SetHitPoints(target.id, fatal.hp)] if in_time else []


class SlowsPoison(Cure, frozen=True, tag="slows poison"):
    @property
    def facts(self) -> list[str]:
        return ["puts off death by poison, even for one just dead"]

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        changes = self.revival(scene, target)
        if target.dead and not changes:
            return TOO_LATE
        if target.dead or poison.undecided(target):
            note = "until neutralised"
            deadly = replace(POISONED, note=note, outlasts_rest=True, rules=(Fatal(target.hp),))
            changes.append(Amend(target.id, deadly))
        slowed = replace(SLOW_POISON, rounds=6 * TURN * self.by.level, cast_by=self.by)
        words = "lives again" if target.dead else ""
        return Done([*changes, Inflict(target.id, slowed)], words)


class NeutralisesPoison(Cure, frozen=True, tag="neutralises poison"):
    """An opponent's own venom goes, unless it saves. Whether it has any is its secret."""

    @property
    def facts(self) -> list[str]:
        return ["ends poison, even for one just dead"]

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        caster = scene.find(user)
        if caster and caster.fights_for is not target.fights_for and not target.dead:
            draws = (Gives(VENOMLESS),)
            power = Power(
                "neutralise poison", draws, Save("spell"), spell=True, level=self.by.level
            )
            return Done([FollowUp(Reach(actor=user, target=target.id, power=power))], "touched")
        changes = self.revival(scene, target)
        if target.dead and not changes:
            return TOO_LATE
        changes += [Lift(target.id, effect.name) for effect in (POISONED, SLOW_POISON)]
        changes.append(Keep(target.id, Venom()))
        return Done(changes, "lives again, free of poison" if target.dead else "free of poison")


def new_round(scene: Scene, fighter: Fighter[Any]) -> list[Result]:
    """A slowed poison takes a hit point a turn, but never the last."""
    slowed = poison.slowing(fighter) if fighter.effects else None
    if not (slowed and fighter.effect_named(POISONED.name) and fighter.hp > 1 and not fighter.dead):
        return []
    passed = scene.round - slowed.first
    if not passed or passed % TURN:
        return []
    headline = f"{fighter.subject} loses a hit point to the slowed poison."
    loss = SetHitPoints(fighter.id, fighter.hp - 1)
    return [Result(None, headline, [], [loss], secret=fighter.hidden)]
