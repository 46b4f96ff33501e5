"""Dispel magic: a d100 for each spell that is on a target, by the two casters' levels."""

from typing import Any

from bot.rules.changes import Change, FollowUp, Keep, Lift, Result, ShownAs
from bot.rules.consequences import ByCaster
from bot.rules.deeds.cast import Cast, Interrupted
from bot.rules.deeds.deed import Deed
from bot.rules.dice.notation import D100
from bot.rules.dice.sources import Cup
from bot.rules.effect import Caster, Effect
from bot.rules.fighter import Fighter
from bot.rules.power import Done
from bot.rules.prompt import Answers
from bot.rules.scene import Scene
from bot.text.cards import Audience, Line
from bot.text.words import listed, sentence


def chance(level: int, against: int) -> int:
    """50%, with 5 more for each level above the other caster's, or 2 less for each below."""
    return 50 + (level - against) * (5 if level > against else 2)


def _may_be_magic(effect: Effect) -> bool:
    """Wounds and falls are not."""
    return not (effect.lost or effect.remedy or effect.until_healed)


class Dispel(Deed, frozen=True, kw_only=True, tag="dispel"):
    """The dispeller's own spells end with no roll. The rolls would tell levels, so are secret."""

    by: Caster

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result:
        target = scene.fighter(self.target)
        ended: list[str] = []
        kept: list[str] = []
        unknown = []
        lines = []
        for effect in target.effects:
            if effect.cast_by and effect.cast_by.name == self.by.name:
                ended.append(effect.name)
            elif effect.cast_by and effect.cast_by.level:
                needed = chance(self.by.level, effect.cast_by.level)
                rolled = cup.roll(f"dispel {effect.name}", D100, secret=True)
                text = f"d100 ({rolled}) against {max(0, needed)}%"
                lines.append(Line(text, Audience.GM, sentence(effect.name)))
                (ended if rolled <= needed else kept).append(effect.name)
            elif effect.cast_by or _may_be_magic(effect):
                unknown.append(effect.name)
        changes: list[Change | FollowUp] = [Lift(target.id, name) for name in ended]
        fates = {"dispelled": ended, "not dispelled": kept, "for the GM to rule on": unknown}
        told = [f"{fate}: {listed(names)}" for fate, names in fates.items() if names]
        if self._interrupts(scene, target):
            changes.append(Keep(target.id, Interrupted(done=True)))
            told.append("interrupted")
        brief = " · ".join(told) or "nothing to dispel"
        return Result(
            None,
            f"{target.subject}: {brief}",
            lines,
            changes,
            told=ShownAs.ON_TARGETS_LINE,
            brief=brief,
            remarks=tuple(told),
            secret=target.hidden,
            kind="effect",
            target=target.name,
        )

    def _interrupts(self, scene: Scene, target: Fighter[Any]) -> bool:
        """As with damage, a spell that goes off on the same count is not spoiled."""
        is_casting = any(cast.spoilable for cast in scene.waiting(target, Cast))
        dispeller = scene.find(self.actor)
        count = scene.initiative(target)
        together = count is not None and dispeller and count == scene.initiative(dispeller)
        return is_casting and not together


class Dispels(ByCaster, frozen=True, tag="dispels"):
    @property
    def facts(self) -> list[str]:
        return ["may end each spell on its targets"]

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        return Done([FollowUp(Dispel(actor=user, target=target.id, by=self.by))])
