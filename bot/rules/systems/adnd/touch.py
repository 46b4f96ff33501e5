"""A spell that its caster must touch an opponent with, by a roll to hit."""

from typing import Any, Self

from msgspec.structs import replace

from bot.rules.attack import Attack, Shot
from bot.rules.changes import LANDED, FollowUp, Outcome, Result
from bot.rules.deeds.deed import Correction, Deed
from bot.rules.deeds.use_power import Use
from bot.rules.dice.sources import Cup, TableOrder
from bot.rules.prompt import Answers, Need, Prompt
from bot.rules.scene import Scene
from bot.rules.systems.adnd import attack as attacks
from bot.text.cards import PUBLIC, Line


class Touch(Deed, frozen=True, kw_only=True, tag="touch"):
    use: Use
    bonus: int = 0

    @property
    def harms(self) -> bool:
        return True

    def _attack(self, scene: Scene) -> Attack[Any]:
        """With a bare hand, so no weapon's plus counts."""
        caster, target = scene.fighter(self.actor), scene.fighter(self.target)
        hand = scene.system.sheets.bare_weapon
        return Attack(caster, target, hand, Shot(bonus=self.bonus), scene.house)

    def needs(self, scene: Scene, result: Result | None = None) -> list[Need]:
        attack = self._attack(scene)
        if attack.target.defenceless:
            return []
        return [*attacks.thac0_needs(attack.attacker), *attack.target.lacks("ac")]

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        attack = self._attack(scene)
        hit: attacks.Hit | Result | Prompt = attacks.Hit([attacks.NO_ROLL])
        if not attack.target.defenceless:
            hit = attacks.Swing(attack).roll(cup)
        if isinstance(hit, Prompt):
            return hit
        name = self.use.power.name
        if isinstance(hit, attacks.Hit):
            hit = attack.result(Outcome.HIT, f"touches {attack.mark} with {name}", hit.lines)
        result = attack.met_by_effects(hit, cup)
        if result.outcome in LANDED:
            result = replace(result, changes=[*result.changes, FollowUp(self.use)])
        else:
            result = replace(result, lines=[*result.lines, Line(f"The {name} is lost.", PUBLIC)])
        return replace(result, kind="touch", actor=attack.attacker.name, target=attack.target.name)

    def lapses(self, scene: Scene) -> bool:
        return self.use.lapses(scene)

    def table_order(self, scene: Scene) -> TableOrder:
        attack = self._attack(scene)
        d20s = attacks.table_d20s(attacks.has_disadvantage(attack.attacker))
        return [*([] if attack.target.defenceless else d20s), *self.use.table_order(scene)]

    def added_bonus(self) -> int:
        return self.bonus

    def corrected(self, correction: Correction) -> Self:
        use = self.use.corrected(Correction(target=correction.target))
        bonus = self.bonus if correction.bonus is None else correction.bonus
        return replace(self, use=use, target=use.targets[0], bonus=bonus)


def by_touch(use: Use) -> Deed:
    return Touch(actor=use.actor, target=use.targets[0], use=use)
