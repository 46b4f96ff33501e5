"""Tri-Stat dX as a system, with what its odds tell of a shot."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from bot.rules.attack import Shot
from bot.rules.changes import Result
from bot.rules.deeds.deed import AskFigures, Deed
from bot.rules.dice.notation import Formula, ways
from bot.rules.dice.sources import Dice, TableOrder
from bot.rules.fighter import Fighter
from bot.rules.house_rules import HouseRules
from bot.rules.prompt import Need
from bot.rules.scene import Scene
from bot.rules.system import HIT_POINTS, Aim, Attacks, Insight, Rounds, Supposable, System
from bot.rules.systems.tri_stat import blow, tables, weapons
from bot.rules.systems.tri_stat.blow import TriAttack
from bot.rules.systems.tri_stat.parts import TriStatParts
from bot.rules.systems.tri_stat.sheet import TriStatSheet, needs
from bot.rules.systems.tri_stat.sheet_fields import TriStatSheets
from bot.rules.systems.tri_stat.tables import TriStatOptions, options
from bot.rules.systems.tri_stat.weapons import traits
from bot.rules.weapon import Weapon
from bot.text.refusal import Refusal


class TriStatInsight(Insight[TriStatSheet]):
    supposable: ClassVar[Mapping[str, Supposable]] = {
        "dcv": Supposable(-2, 999, 6, "DCV {}"),
        "armour": Supposable(0, 9999, 5, "armour {}"),
        "hp": HIT_POINTS,
    }
    ordinary = "one defence, no force field or teleporting, and your own size"
    caveat = (
        "“Hits” is before any defence. Prices are before size: add 1 for each category that the "
        "target is smaller, and take 1 off for each larger. The first shot at a part shows "
        "whether the GM has changed it."
    )

    def cost(self, attack: TriAttack, known: bool = True) -> str:
        return f"+{blow.shot_penalty(attack)}"

    def promise(self, attack: TriAttack) -> str:
        if blow.finds_no_part(attack):
            return "it has no such part"
        part = blow.aimed_at(attack)
        die = options(attack.house).die
        resist = f"{part.stat} +{tables.scaled(part.resist, die, blow.difficulty(attack))}"
        effect = f"{resist} or {blow.wound_text(attack, blow.wound(attack))}"
        if part.blinds:
            effect = f"blinds ({resist} sets how long)"
        if blow.can_ruin(attack):
            effect += f" (by more than {die}: {part.ruin})"
        times = blow.times_text(*blow.multiplier(attack, critical=False))
        return f"{self.cost(attack)} to hit; damage {times}; {effect}"

    def purpose(self, attack: TriAttack) -> str:
        if blow.finds_no_part(attack):
            return ""
        times = blow.times_text(*blow.multiplier(attack, critical=False))
        return f"damage {times}, {blow.wound_text(attack, blow.wound(attack))}"

    def not_ruled_yet(self, attack: TriAttack) -> list[str]:
        return ["dcv"] if needs(attack.target, "dcv") else []

    def blank_sheet(self, attack: TriAttack) -> TriStatSheet:
        return TriStatSheet(size=attack.attacker.sheet.size)

    def suppose(self, attack: TriAttack, numbers: Mapping[str, int]) -> TriAttack:
        values = {name: str(number) for name, number in numbers.items()}
        target = replace(attack.target, sheet=TriStatSheets().write(attack.target.sheet, values))
        return super().suppose(replace(attack, target=target), numbers)

    def needs(self, shot: Shot) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return ("dcv", "armour"), ("hp", "body", "soul") if shot.part else ("hp",)

    def aim(
        self, system: System[TriStatSheet], attack: TriAttack, knows: Callable[[str], bool]
    ) -> Aim:
        check = blow.attack_check(attack)
        highest = min(check.value - check.penalty, 2 * check.die - 1)
        roll = f"needs {highest} or less" if highest > 2 else "needs a natural 2"
        if attack.shot.part and not knows("size"):
            return Aim(f"{roll} before size", long_shot=highest <= 2)
        totals = ways(check.dice.dice)
        hitting = sum(n for total, n in totals.items() if not check.margin(total))
        chance = Fraction(hitting, sum(totals.values()))
        return Aim(roll, chance, long_shot=highest <= 2)


def two_dice(house: HouseRules) -> Formula:
    return Formula((options(house).die,) * 2)


class TriStatAttacks(Attacks[TriStatSheet]):
    def resolve(self, attack: TriAttack, dice: Dice) -> Result:
        return weapons.paid_for(attack, blow.resolve(attack, dice))

    def needs(self, attack: TriAttack, result: Result | None) -> list[Need]:
        attacker = attack.attacker
        target = attack.target
        found = [*needs(attacker, "acv"), *needs(target, "dcv")]
        if not attack.weapon.shown:
            found += attacker.lacks("damage")
        if traits(attack.weapon).cost:
            found += needs(attacker, "energy")
        if attack.shot.part and result and result.damage:
            found += [*target.lacks("hp"), *needs(target, blow.aimed_at(attack).stat)]
        return found

    def is_area(self, weapon: Weapon) -> bool:
        return traits(weapon).area

    def resolve_area(self, attacks: Sequence[TriAttack], dice: Dice) -> Result:
        return weapons.paid_for(attacks[0], blow.resolve_area(attacks, dice))

    def check(self, attack: TriAttack) -> None:
        if why := attack.attacker.why_no_turn:
            raise Refusal(why)
        if attack.shot.part and self.is_area(attack.weapon):
            raise Refusal(
                f"The {attack.weapon.name} is an area weapon, so it cannot call a shot. "
                "Nothing was spent.",
                f"/attack target:{attack.target.name}",
            )
        # A disguise hides what it lacks, so that shot is spent.
        if blow.finds_no_part(attack) and not attack.target.disguised:
            raise Refusal(
                f"{attack.target.subject} has no {attack.shot.part}. Nothing was spent.",
                f"/odds target:{attack.target.name}",
            )
        if not needs(attack.attacker, "energy"):
            weapons.require_enough(attack)

    def affordable(self, attack: TriAttack, blows: int) -> int:
        cost = traits(attack.weapon).cost
        return min(blows, weapons.pool(attack.attacker).left // cost) if cost else blows

    def a_round(
        self,
        scene: Scene,
        attacker: Fighter[TriStatSheet],
        weapon: Weapon,
        target: Fighter[TriStatSheet] | None,
    ) -> int:
        """When half leaves one over, it falls in the odd rounds."""
        attacks = attacker.sheet.attacks
        speed = sum(effect.speed for effect in attacker.effects)
        if speed < 0:
            return (attacks + scene.round % 2) // 2
        return attacks * 2 if speed else attacks

    def table_order(self, attack: TriAttack) -> TableOrder:
        purposes = ["attack", "defence", "damage"]
        if attack.shot.part:
            purposes.append("resist")
        return [{purpose: two_dice(attack.house)} for purpose in purposes]


class TriStatRounds(Rounds[TriStatSheet]):
    def initiative_dice(self, house: HouseRules) -> Formula:
        return two_dice(house)

    def initiative_bonus(self, sheet: TriStatSheet) -> int:
        return sheet.acv + sheet.initiative

    def initiative_needs(self, fighter: Fighter[TriStatSheet]) -> list[Need]:
        return needs(fighter, "acv")

    def matters(self, scene: Scene) -> list[Deed]:
        """The GM is asked for the ACV of each who has rolled initiative without one."""
        lacking = (c for c in scene.combatants if c.unknown and c.able)
        return [
            AskFigures(target=c.id, figures=tuple(need.figure for need in wanted))
            for c in lacking
            if c.this_round.initiative_roll is not None and (wanted := needs(c, "acv"))
        ]

    def groups_roll_together(self, house: HouseRules) -> bool:
        return options(house).group_initiative


TRI_STAT = System(
    name="tristat",
    title="Tri-Stat dX",
    credit="Called shots as revised by Zegon Destructacon, with thanks to NinjaDebugger",
    game="tristat",
    summary=(
        "Roll 2dX plus the part's penalty, and score your ACV or less. The target may then defend.",
        "Hard and imposable shots multiply the penalty by 2 and 4, and the harm with it.",
        "Head does double damage and heart triple. Shoulder, hand, leg and ankle do half.",
        "If a twentieth of maximum hit points gets through, the target must resist the part's "
        "effect. It lasts a round for each point that the roll fails by.",
        "A natural 2 is a critical hit: no defence, and extra damage. If nothing else would have "
        "hit, the shot counts as moderate.",
    ),
    sheets=TriStatSheets(),
    parts=TriStatParts(),
    attacks=TriStatAttacks(),
    rounds=TriStatRounds(),
    insight=TriStatInsight(),
    options=TriStatOptions(),
)
