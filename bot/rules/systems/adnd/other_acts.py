"""What Other… offers in AD&D. The figures are OSRIC's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from bot.rules.attack import Attack, Shot
from bot.rules.changes import Lift, Outcome, Result, ShownAs
from bot.rules.consequences import Gives, Heals, Hurts
from bot.rules.deeds.deed import Correction
from bot.rules.deeds.doing import Charged, Charging, Doing
from bot.rules.deeds.flee import routine_at_one
from bot.rules.deeds.strike import Strike
from bot.rules.deeds.use_power import Use
from bot.rules.dice.notation import D20
from bot.rules.dice.sources import Cup, TableOrder
from bot.rules.effect import HASTED, Effect
from bot.rules.fighter import Fighter
from bot.rules.other_acts import (
    SOMETHING_ELSE,
    WITHDRAW,
    Chosen,
    Flee,
    Item,
    OtherAct,
    OwnPotion,
    Potion,
)
from bot.rules.power import Power
from bot.rules.prompt import Answers, Need, Prompt
from bot.rules.scene import Scene
from bot.rules.systems.adnd import dying, regeneration
from bot.rules.systems.adnd.attack import FIRST_D20, Hit, Swing, thac0_needs
from bot.rules.systems.adnd.conditions import INVISIBLE
from bot.rules.systems.adnd.sheet import AdndSheet
from bot.rules.systems.adnd.weapons import Traits
from bot.rules.weapon import Blow, Weapon

Creature = Fighter[AdndSheet]


def _opponents(scene: Scene, actor: Creature) -> list[Creature]:
    """Their last target comes first, and those whom nobody attacks unasked come last."""
    last = scene.last_target_of(actor)
    return sorted(
        scene.opponents(actor),
        key=lambda c: (any(effect.left_alone for effect in c.effects), c.id != last),
    )


def _will_rise(creature: Creature) -> bool:
    """A fallen troll is what oil is carried for."""
    return regeneration.will_rise(creature) and not creature.away


def _handless(actor: Creature) -> str:
    return "" if dying.has_a_hand(actor) else f"{actor.subject} has no hand to do that with."


class Throwing(Doing, frozen=True, kw_only=True, tag="throwing"):
    """A missile's roll to hit. The flask is no weapon, so its `power` needs no plus to harm."""

    power: Power
    bonus: int = 0

    @property
    def harms(self) -> bool:
        return True

    def play(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        thrower = scene.fighter(self.actor)
        target = scene.fighter(self.target)
        flask = Weapon(self.name, (Blow("0"),), Traits(missile=True))
        attack = Attack(thrower, target, flask, Shot(bonus=self.bonus), scene.house)
        hit = Swing(attack).roll(cup)
        if isinstance(hit, Prompt):
            return hit
        if isinstance(hit, Hit):
            hit = attack.result(Outcome.HIT, f"hits {target.the} with {self.name}", hit.lines)
        else:
            hit = replace(hit, headline=attack.says(f"misses {target.the} with {self.name}"))
        result = attack.met_by_effects(hit, cup)
        lines = list(result.lines)
        changes = [*result.changes]
        changes += [Lift(thrower.id, e.name) for e in thrower.effects if e.ends_on_attack]
        if result.outcome is Outcome.HIT:
            use = Use(actor=thrower.id, power=self.power, targets=(target.id,))
            splash = use.resolve(scene, cup, answers)
            lines += splash.lines
            changes += splash.changes
        return replace(
            result, lines=lines, changes=changes, told=ShownAs.AS_BLOW, target=target.name
        )

    def needs(self, scene: Scene, result: Result | None = None) -> list[Need]:
        return [*thac0_needs(scene.fighter(self.actor)), *scene.fighter(self.target).lacks("ac")]

    def has_no_mark(self, scene: Scene) -> bool:
        target = scene.find(self.target)
        return target is None or not (target.standing or _will_rise(target))

    def table_order(self, scene: Scene) -> TableOrder:
        return [{FIRST_D20: D20}]

    def added_bonus(self) -> int:
        return self.bonus

    def corrected(self, correction: Correction) -> Self:
        bonus = self.bonus if correction.bonus is None else correction.bonus
        return replace(self, bonus=bonus, target=correction.target or self.target)


@dataclass(frozen=True)
class Flask(OtherAct):
    power: Power

    button = "Throw"

    def targets(self, scene: Scene, actor: Creature) -> Sequence[Creature]:
        opposed = (c for c in scene.combatants if c.fights_for is not actor.fights_for)
        return [*_opponents(scene, actor), *filter(_will_rise, opposed)]

    def objection(self, scene: Scene, actor: Creature) -> str:
        return _handless(actor)

    def deeds(self, scene: Scene, chosen: Chosen) -> Sequence[Doing]:
        name = self.power.name
        return [
            Throwing(
                actor=chosen.actor.id,
                target=chosen.target,
                name=name,
                verb="throw",
                what=name,
                toward="at",
                power=self.power,
            )
        ]


@dataclass(frozen=True)
class Charge(OtherAct):
    """One attack in melee with that `bonus`, for which its maker is `exposed`.

    It can be made once in `every` rounds.
    """

    bonus: int
    exposed: Effect
    every: int

    button = "Charge"
    runs = True

    def targets(self, scene: Scene, actor: Creature) -> Sequence[Creature]:
        return _opponents(scene, actor)

    def objection(self, scene: Scene, actor: Creature) -> str:
        if not scene.melee_weapon(actor):
            return f"{actor.subject} has no melee weapon to charge with."
        last = actor.note(Charged).round
        if last is not None and scene.round < last + self.every:
            return (
                f"{actor.subject} can charge only once in {self.every} rounds, "
                f"so not until round {last + self.every}."
            )
        return super().objection(scene, actor)

    def meanwhile(self) -> Effect:
        return self.exposed

    def deeds(self, scene: Scene, chosen: Chosen) -> Sequence[Doing]:
        actor = chosen.actor
        weapon = scene.melee_weapon(actor)
        shot = Shot(bonus=self.bonus, circumstances=(("charge", self.bonus),))
        first = Strike(actor=actor.id, target=chosen.target, weapon=weapon, shot=shot)
        return [
            Charging(
                actor=actor.id,
                target=chosen.target,
                name="charge",
                verb="charge",
                toward="at",
                remark="A charge, which takes the turn.",
                meanwhile=self.exposed.name,
                runs=True,
                deed=replace(first, shot=replace(shot, blow=blow), follows=True),
            )
            for blow in routine_at_one(scene, actor, weapon)
        ]


def _needs_binding(fighter: Creature) -> bool:
    return not fighter.away and (dying.is_bleeding(fighter) or dying.has_open_wound(fighter))


class BindingWounds(Doing, frozen=True, kw_only=True, tag="binding wounds"):
    fixable = False

    def needs_its_count(self, scene: Scene) -> bool:
        return not scene.before_initiative and super().needs_its_count(scene)

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        is_free = scene.before_initiative and scene.house.rounds
        return self.play(scene, cup, answers) if is_free else super().resolve(scene, cup, answers)

    def play(self, scene: Scene, cup: Cup, answers: Answers) -> Result:
        return dying.bind(scene.fighter(self.target), scene.fighter(self.actor))

    def has_no_mark(self, scene: Scene) -> bool:
        target = scene.find(self.target)
        return target is None or not _needs_binding(target)


class FirstAid(OtherAct):
    button = "Bind wounds"

    def targets(self, scene: Scene, actor: Creature) -> Sequence[Creature]:
        return [c for c in scene.combatants if c.side is actor.side and _needs_binding(c)]

    def objection(self, scene: Scene, actor: Creature) -> str:
        return _handless(actor) if self.targets(scene, actor) else "Nobody is bleeding."

    def deeds(self, scene: Scene, chosen: Chosen) -> Sequence[Doing]:
        return [
            BindingWounds(
                actor=chosen.actor.id,
                target=chosen.target,
                name="first aid",
                verb="bind",
                what="the wounds",
                toward="of",
            )
        ]


BURNING = Effect("burning", per_round="-1d6 fire")
CHARGING = Effect("charging", 1, rounds=1, on_defence=True)

ACTS = (
    Potion("Potion of healing", "Heals 2d4+2", Power("potion of healing", (Heals("2d4+2"),))),
    Potion(
        "Potion of extra-healing",
        "Heals 3d8+3",
        Power("potion of extra-healing", (Heals("3d8+3"),)),
    ),
    Potion(
        "Potion of speed",
        "Twice the attacks, for 5d4 rounds",
        Power("potion of speed", (Gives(HASTED, "5d4"),)),
    ),
    Potion(
        "Potion of invisibility",
        "Invisible until they attack",
        Power("potion of invisibility", (Gives(INVISIBLE),)),
    ),
    OwnPotion("Another potion", "Say what it heals or does"),
    Flask(
        "Throw flaming oil",
        "A roll to hit, for 2d6 fire and then 1d6 more",
        Power("flaming oil", (Hurts("2d6"), Gives(BURNING, "1")), kind="fire"),
    ),
    Flask(
        "Throw holy water",
        "A roll to hit, for 2d4 to the undead and to fiends",
        Power("holy water", (Hurts("2d4 holy water"),)),
    ),
    Item(
        "Wand",
        "A spell that is saved against as a wand, and is never spoiled",
        "use",
        spoilable=False,
        level=6,
        saved_as="wand",
    ),
    Item("Scroll", "A spell at the scroll's level", "read", spoilable=True),
    Charge("Charge", "One attack at +2, and defence 1 worse for the round", 2, CHARGING, every=10),
    WITHDRAW,
    Flee("Flee", "Leave the fight. Those in melee get a parting blow at +4"),
    FirstAid("Bind wounds", "Stop a friend's bleeding"),
    SOMETHING_ELSE,
)
