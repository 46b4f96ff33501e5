"""What follows a blow, weighed by running the same deeds that would roll it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from msgspec import Struct

from bot.rules.attack import Attack, Shot
from bot.rules.changes import Change, Damage, FollowUp, Inflict, Kill, Result
from bot.rules.deeds.deed import Deed
from bot.rules.effect import Effect, Remedy
from bot.rules.fighter import Fighter
from bot.rules.odds.every_roll import Budget, EveryRoll
from bot.rules.phase import BeforeInitiative, Phase
from bot.rules.prompt import Prompt
from bot.rules.system import System

D = TypeVar("D", bound=Deed)

#: How many rounds the odds look ahead. An effect that lasts longer costs this many turns.
ROUNDS_AHEAD = 10
#: Adding up this many pairs of tolls takes about as long as running a deed.
SUMS_A_RUN = 8


class Toll(Struct, frozen=True):
    """What some changes cost their victim.

    `fells` is a kill or knock-out that does not depend on hit points. `afflicts` is whether
    anything befalls them beyond the blow's own damage.
    """

    damage: int = 0
    fells: bool = False
    afflicts: bool = False
    #: The turns that they are helpless for. Effects run at the same time, so it is the longest's.
    idle: int = 0
    #: For each `Remedy`, such as standing up, the rounds of the longest effect that it would end.
    remedies: tuple[int, ...] = (0,) * len(Remedy)

    @property
    def turns(self) -> int:
        """Those spent helpless, and then one on each remedy whose effect has not worn off."""
        lost = self.idle
        for rounds in sorted(self.remedies):
            lost += rounds > lost
        return lost

    def __add__(self, other: "Toll") -> "Toll":
        return Toll(
            self.damage + other.damage,
            self.fells or other.fells,
            self.afflicts or other.afflicts,
            max(self.idle, other.idle),
            tuple(map(max, self.remedies, other.remedies)),
        )


Tolls = dict[Toll, Fraction]
NOTHING: Tolls = {Toll(): Fraction(1)}
REMEDIES = tuple(Remedy)


def toll_of(changes: Iterable[Change | FollowUp], victim: Fighter[Any], follows: bool) -> Toll:
    """What these changes cost the victim. Damage afflicts only if it `follows` the blow's own."""
    damage = idle = 0
    fells = afflicts = False
    remedies = [0] * len(REMEDIES)
    for change in changes:
        if isinstance(change, FollowUp) or change.to != victim.id:
            continue
        if isinstance(change, Damage):
            damage += change.points
            afflicts |= follows
        elif isinstance(change, Kill):
            fells = afflicts = True
        elif isinstance(change, Inflict):
            effect = change.effect
            afflicts = True
            fells |= effect.unconscious
            rounds = min(ROUNDS_AHEAD, effect.rounds or ROUNDS_AHEAD)
            if effect.helpless:
                idle = max(idle, rounds)
            if effect.remedy and not _has_a_spare_weapon(victim, effect):
                place = REMEDIES.index(effect.remedy)
                remedies[place] = max(remedies[place], rounds)
    return Toll(damage, fells, afflicts, idle, tuple(remedies))


def _has_a_spare_weapon(victim: Fighter[Any], effect: Effect) -> bool:
    """Whether the effect takes a weapon from them, and leaves another to use instead."""
    if effect.remedy is not Remedy.PICK_UP:
        return False
    rules = [rule for each in (*victim.effects, effect.given_to(victim)) for rule in each.rules]
    return any(not any(rule.bars(weapon.name) for rule in rules) for weapon in victim.weapons)


def deeds_among(changes: Iterable[Change | FollowUp]) -> tuple[Deed, ...]:
    return tuple(change.deed for change in changes if isinstance(change, FollowUp))


class Duel:
    """A `Scene` of just one blow's attacker and target, so that nothing else can reach the odds."""

    round = turn = 1
    phase: Phase = BeforeInitiative()
    before_initiative = True

    def __init__(self, system: System[Any], attack: Attack[Any]) -> None:
        self.system = system
        self.house = attack.house
        self.combatants = self.all_who_fought = (attack.target, attack.attacker)
        self.weapon = attack.weapon

    def find(self, fighter_id: int, /) -> Fighter[Any] | None:
        return next((each for each in self.combatants if each.id == fighter_id), None)

    def fighter(self, fighter_id: int, /) -> Fighter[Any]:
        found = self.find(fighter_id)
        assert found is not None
        return found

    def opponents(self, fighter: Fighter[Any], /) -> Sequence[Fighter[Any]]:
        return [each for each in self.combatants if each.side is not fighter.side]

    def initiative(self, fighter: Any, /) -> int | None:
        return None

    def last_target_of(self, fighter: Fighter[Any], /) -> int:
        return 0

    def melee_weapon(self, fighter: Fighter[Any], /) -> str:
        return ""

    def is_lent(self, fighter: Fighter[Any], /) -> bool:
        return False

    def gm_runs(self, fighter: Fighter[Any], /) -> bool:
        return True

    def waiting(self, fighter: Fighter[Any], kind: type[D], /) -> list[D]:
        return []

    def attack(
        self, attacker: Fighter[Any], target: Fighter[Any], shot: Shot, weapon: str = ""
    ) -> Attack[Any]:
        return Attack(attacker, target, self.weapon, shot, self.house)


class LacksFigures(Exception):
    """A deed depends on figures of the target that the asker does not have."""

    def __init__(self, figures: Iterable[str]) -> None:
        self.figures = tuple(figures)


class FollowUps:
    """Weighs the deeds that follow one attack, each of them once.

    Every deed meets the target as it was before the blow, so their dice are independent.
    """

    def __init__(self, system: System[Any], attack: Attack[Any], budget: Budget) -> None:
        self.scene = Duel(system, attack)
        self.victim = attack.target
        self.budget = budget
        self.weighed: dict[tuple[Deed, ...], Tolls] = {(): NOTHING}

    def weigh(self, deeds: tuple[Deed, ...]) -> Tolls:
        """The chance of each toll that these deeds take together, with all that follows them."""
        if deeds not in self.weighed:
            if len(deeds) == 1:
                self.weighed[deeds] = self._every_branch(deeds[0])
            else:
                self.weighed[deeds] = self._both(self.weigh(deeds[:-1]), self.weigh(deeds[-1:]))
        return self.weighed[deeds]

    def _both(self, first: Tolls, second: Tolls) -> Tolls:
        self.budget.spend(len(first) * len(second) // SUMS_A_RUN)
        tolls: defaultdict[Toll, Fraction] = defaultdict(Fraction)
        for toll, chance in first.items():
            for other, others_chance in second.items():
                tolls[toll + other] += chance * others_chance
        return tolls

    def _every_branch(self, deed: Deed) -> Tolls:
        if needs := deed.needs(self.scene):
            raise LacksFigures(need.figure for need in needs)
        dice = EveryRoll(self.budget)
        answers: dict[str, str] = {}

        def run() -> Result:
            while isinstance(result := deed.resolve(self.scene, dice, answers), Prompt):
                # A question with no default is the GM's leave, and its first answer gives it.
                answers[result.key] = result.default or result.answers[0].value
                dice.start_again()
            return result

        ends: defaultdict[tuple[Toll, tuple[Deed, ...]], Fraction] = defaultdict(Fraction)
        for result, count, throws in dice.branches(run):
            toll = toll_of(result.changes, self.victim, follows=True)
            ends[toll, deeds_among(result.changes)] += Fraction(count, throws)
        tolls: defaultdict[Toll, Fraction] = defaultdict(Fraction)
        for (toll, later), chance in ends.items():
            for both, share in self._both({toll: chance}, self.weigh(later)).items():
                tolls[both] += share
        return tolls
