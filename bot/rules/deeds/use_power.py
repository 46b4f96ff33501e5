"""Using a power, in three steps: its own dice, each target's save, then an effect's rounds.

Each step follows up the last, so all of one step's dice are rolled before any of the next's.
"""

from collections.abc import Sequence
from typing import Any, Self

from msgspec.structs import replace

from bot.rules import naming
from bot.rules.changes import Change, Damage, FollowUp, Inflict, Kill, Outcome, Result, ShownAs
from bot.rules.deeds.deed import Correction, Deed
from bot.rules.dice.amount import read_amount
from bot.rules.dice.notation import Formula
from bot.rules.dice.sources import Cup, Roll, TableOrder
from bot.rules.effect import Effect
from bot.rules.fighter import Fighter
from bot.rules.own import tag_of
from bot.rules.power import WOUND, Consequence, Done, Power, Save
from bot.rules.prompt import Answer, Answers, Need, Prompt
from bot.rules.scene import Scene
from bot.text.cards import PUBLIC, Line, gm_if
from bot.text.refusal import Refusal
from bot.text.words import counted, sentence

SAVE, ROLL, IMMUNE = "save", "roll", "immune"


def with_bonus(power: Power, bonus: int | None) -> Power:
    if bonus is None or power.save is None:
        return power
    return replace(power, save=replace(power.save, bonus=bonus))


class Reach(Deed, frozen=True, kw_only=True, tag="reach"):
    """The power reaches one target, with its amounts already rolled.

    It needs no actor, and so outlives whoever used it.
    """

    power: Power
    at_once: bool = False
    #: Whether one of the power's guards left them out.
    spared: bool = False

    @property
    def harms(self) -> bool:
        return self.power.harms

    def named(self, scene: Scene) -> str:
        return f"{scene.fighter(self.target).the}'s save"

    def lapses(self, scene: Scene) -> bool:
        target = scene.find(self.target)
        return target is None or not self.power.reaches(target)

    def needs(self, scene: Scene, result: Result | None = None) -> list[Need]:
        if self.power.save is None or self.spared:
            return []
        return scene.system.require_saves().needs(scene.fighter(self.target))

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        target = scene.fighter(self.target)
        if answers.get(SAVE) == IMMUNE:
            return self._result(scene, Outcome.BLOCKED, "is immune", [], [])
        if scene.system.saves and (reason := scene.system.saves.immunity(target, self.power)):
            return self._immune(scene, target, reason, cup)
        escapes, lines = self._escape(scene, target, cup)
        if escapes:
            return self._unaffected(scene, lines)
        if saves := scene.system.saves:
            left, why = saves.shrugs_off(scene, target, self.power, scene.find(self.actor), cup)
            lines += why
            if left != self.power and not left.does:
                return self._unaffected(scene, lines)
            if left != self.power:
                return replace(self, power=left)._befalls(scene, cup, answers, lines)
        return self._befalls(scene, cup, answers, lines)

    def _befalls(
        self, scene: Scene, cup: Cup, answers: Answers, lines: list[Line]
    ) -> Result | Prompt:
        """The save, if there is one, and what follows from it."""
        target = scene.fighter(self.target)
        save = self.power.save
        if save is None:
            done = self._in_full(scene, target)
            return self._met(scene, cup, Outcome.HIT, "", lines, done)
        for guard in self.power.guards:
            denied = guard.denies_save(target, answers)
            if isinstance(denied, Prompt):
                return denied
            if denied:
                # It reads as a failed save, or it would tell of a foe's hit dice.
                lines = [*lines, Line(denied, gm_if(scene.house.hides(target)), "Save")]
                return self._failed(scene, cup, lines)
        saves = scene.system.require_saves()
        asked = SAVE in answers or self.at_once or saves.at_once(scene.house) or cup.holds(SAVE)
        if not (asked or scene.gm_runs(target)):
            return _prompt(target, save)
        if bonus := saves.bonus_against(target, self.power):
            save = replace(save, bonus=save.bonus + bonus)
        throw = saves.roll(scene, target, save, cup, scene.find(self.actor))
        lines = [*lines, *throw.lines]
        if throw.saved:
            verdict = f"saves against {save.against}"
            done = [each.despite(save, target) for each in self._does(scene, target)]
            return self._met(scene, cup, Outcome.SAVED, verdict, lines, done, throw.shown)
        return self._failed(scene, cup, lines, throw.shown)

    def _failed(self, scene: Scene, cup: Cup, lines: list[Line], roll: str = "") -> Result:
        verdict = f"fails to save against {self._against}"
        done = self._in_full(scene, scene.fighter(self.target))
        return self._met(scene, cup, Outcome.FAILED, verdict, lines, done, roll)

    @property
    def _against(self) -> str:
        return self.power.save.against if self.power.save else ""

    def _escape(self, scene: Scene, target: Fighter[Any], cup: Cup) -> tuple[bool, list[Line]]:
        """Whether it does nothing, before any save."""
        saves = scene.system.saves
        if self.spared:
            return True, []
        lines: list[Line] = []
        for guard in self.power.guards:
            stopped, working = guard.stops(scene, target, cup)
            lines += working
            if stopped:
                return True, lines
        if saves is None:
            return False, lines
        resistance = saves.resist(target, self.power, cup)
        return resistance.saved, [*lines, *resistance.lines]

    def _immune(self, scene: Scene, target: Fighter[Any], reason: str, cup: Cup) -> Result:
        """Damage that cannot hurt a golem may still slow it, or heal it."""
        done = (each.falls_on(scene, target, self.actor) for each in self.power.does)
        harms = [harm for each in done for harm in each.harm]
        suffered = scene.system.sheets.suffers(target, harms, cup, self.power)
        secret = scene.house.hides(target)
        lines = suffered.lines(secret) if suffered.more else [Line(reason, gm_if(secret))]
        result = replace(self._unaffected(scene, lines), changes=[*suffered.more])
        if effects := [lasting(c.effect) for c in suffered.more if isinstance(c, Inflict)]:
            headline = f"{target.subject}: no damage, {', '.join(effects)}"
            return replace(result, headline=headline, brief="no damage")
        return result

    def _met(
        self,
        scene: Scene,
        cup: Cup,
        outcome: Outcome,
        verdict: str,
        lines: list[Line],
        done: Sequence[Done],
        roll: str = "",
    ) -> Result:
        """The result, once its damage has met the target's defences."""
        target = scene.fighter(self.target)
        sheets = scene.system.sheets
        met = []
        for each in done:
            if each.harm:
                suffered = sheets.suffers(target, each.harm, cup, self.power)
                lines = [*lines, *suffered.lines(scene.house.hides(target))]
                met.append(Done(suffered.changes(target.id), f"{suffered.damage or 'no'} damage"))
            met.append(each)
        result = self._result(scene, outcome, verdict, lines, met, roll)
        harms = [harm for each in done for harm in each.harm]
        in_doubt = sheets.in_doubt(target, harms, self.power)
        return replace(result, in_doubt=in_doubt) if in_doubt else result

    def _unaffected(self, scene: Scene, lines: list[Line]) -> Result:
        """The same public words whatever the cause, which may be a foe's secret."""
        target = scene.fighter(self.target)
        user = scene.find(self.actor)
        is_wound = self.power.kind == WOUND
        brief = "no further effect" if is_wound else "no effect"
        return Result(
            Outcome.BLOCKED,
            f"{target.subject}: {brief}",
            lines,
            told=ShownAs.ON_TARGETS_LINE,
            brief=brief,
            power="" if is_wound else self.power.name,
            against=self._against,
            secret=target.hidden,
            kind="power",
            actor=user.name if user else None,
            target=target.name,
        )

    def _does(self, scene: Scene, target: Fighter[Any]) -> Sequence[Consequence]:
        saves = scene.system.saves
        return saves.gets_through(target, self.power) if saves else self.power.does

    def _in_full(self, scene: Scene, target: Fighter[Any]) -> list[Done]:
        return [each.falls_on(scene, target, self.actor) for each in self._does(scene, target)]

    def _caused(self, change: Change | FollowUp) -> Change | FollowUp:
        if not isinstance(change, Kill | Damage):
            return change
        return replace(change, cause=self.power.kind or self._against)

    def _result(
        self,
        scene: Scene,
        outcome: Outcome,
        verdict: str,
        lines: list[Line],
        done: Sequence[Done],
        roll: str = "",
    ) -> Result:
        target = scene.fighter(self.target)
        user = scene.find(self.actor)
        changes = [self._caused(change) for each in done for change in each.changes]
        told = [each.words for each in done if each.words]
        effects = [lasting(change.effect) for change in changes if isinstance(change, Inflict)]
        harm = ", ".join([*told, *effects])
        befalls = verdict or ("" if harm else f"suffers the {self.power.name}")
        headline = ": ".join(filter(None, (f"{target.subject} {befalls}".strip(), harm)))
        # A card that lists many results says each one's effects once, from their changes.
        brief = " · ".join(filter(None, (f"{verdict} {roll}".strip(), *told)))
        roller = target if self.power.save else user
        return Result(
            outcome,
            headline,
            lines,
            changes,
            told=ShownAs.ON_TARGETS_LINE,
            brief=brief,
            power=self.power.name,
            against=self._against,
            remarks=tuple(each.words for each in done if each.is_remark),
            secret=target.hidden,
            kind="save" if self.power.save else "power",
            actor=roller.name if roller else None,
            target=target.name,
        )

    def table_order(self, scene: Scene) -> TableOrder:
        return [{SAVE: scene.system.require_saves().dice}] if self.power.save else []

    def added_bonus(self) -> int:
        return self.power.save.bonus if self.power.save else 0

    def corrected(self, correction: Correction) -> Self:
        target = self.target if correction.target is None else correction.target
        return replace(self, power=with_bonus(self.power, correction.bonus), target=target)


class Linger(Deed, frozen=True, kw_only=True, tag="linger"):
    """An effect begins, once its rounds and any dice of its own rules are rolled."""

    effect: Effect
    rounds: str
    #: Whose power it is. A foe's dice are secret, as its damage dice are.
    user: int = 0

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result:
        target = scene.fighter(self.target)
        user = scene.find(self.user)
        secret = user is not None and scene.house.hides(user)
        lines = []

        def roll(dice: str, purpose: str) -> int:
            amount = read_amount(dice, "rounds:2d4")
            rolled = amount.roll(cup, purpose, secret or target.hidden)
            if amount.has_dice:
                lines.append(Line(rolled.working, gm_if(secret), sentence(purpose)))
            return max(1, rolled.total)

        effect = replace(self.effect, rounds=roll(self.rounds, "rounds") if self.rounds else None)
        for rule in effect.rules:
            if rule.dice:
                effect = effect.with_rule(rule.begun(roll(rule.dice, tag_of(type(rule)))))
        return Result(
            None,
            f"{target.subject}: {lasting(effect)}",
            lines,
            [Inflict(self.target, effect)],
            told=ShownAs.ON_TARGETS_LINE,
            secret=target.hidden,
            kind="effect",
            target=target.name,
        )


def lasting(effect: Effect) -> str:
    if effect.lost:
        return f"{effect.name} {effect.lost}"
    if effect.rounds is None:
        return f"{effect.name} until healed" if effect.until_healed else effect.name
    return f"{effect.name} for {counted(effect.rounds, 'round')}"


def _prompt(target: Fighter[Any], save: Save) -> Prompt:
    asked = f"save against {save.against}"
    return Prompt(
        key=SAVE,
        to=target.id,
        title=f"{target.name}: {asked}",
        lines=[Line("One tap rolls for all of yours. The GM can roll for anyone left.", PUBLIC)],
        answers=(Answer(ROLL, "Roll save"), Answer(IMMUNE, "Immune", ruling=True)),
        default=ROLL,
        status=f"must {asked}",
        if_unanswered=f"{target.the}'s save is rolled",
        together=asked,
    )


SEVERAL_TARGETS = "That reached several, so one target cannot replace them. Undo it and redo it."


def _table_order(consequence: Consequence, targets: int) -> TableOrder:
    order: TableOrder = []

    def note(formula: Formula) -> Roll:
        order.append({consequence.rolls_for: formula})
        return Roll("", formula.dice_text, formula.highest)

    for amount in consequence.amounts(targets).values():
        amount.dice.roll(note)
    return order


class Use(Deed, frozen=True, kw_only=True, tag="use"):
    """`actor` uses the power. If `at_once`, no player is asked to roll."""

    power: Power
    targets: tuple[int, ...]
    at_once: bool = False
    #: Whether it rides on a parting blow, and so reaches one who has fled.
    at_the_fled: bool = False

    @property
    def whom(self) -> tuple[int, ...]:
        return self.targets

    @property
    def harms(self) -> bool:
        return self.power.harms

    def needs(self, scene: Scene, result: Result | None = None) -> list[Need]:
        targets = self._targets(scene)
        return [n for guard in self.power.guards for t in targets for n in guard.needs(scene, t)]

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result:
        power = self.power
        user = scene.find(self.actor)
        targets = self._targets(scene)
        seen = [target for target in targets if not target.hidden]
        secret = not seen or (user is not None and scene.house.hides(user))
        totals, lines = self._roll(len(targets), cup, secret)
        spared: set[int] = set()
        guards_lines = []
        for guard in power.guards:
            left_out, working = guard.leaves_out(scene, power, targets, cup)
            spared |= left_out
            guards_lines += working
        reaches = []
        for place, target in enumerate(targets):
            opponent = user is not None and user.side is not target.side
            shares = tuple(
                each.for_target(rolled, place, opponent)
                for each, rolled in zip(power.does, totals, strict=True)
            )
            reach = Reach(
                actor=self.actor,
                target=target.id,
                power=replace(power, does=shares),
                at_once=self.at_once,
                spared=target.id in spared,
            )
            reaches.append(reach)
        reached = naming.roll_call(seen or targets, most=4)
        headline = f"{sentence(power.name)}: {reached}"
        if user:
            headline = f"{user.subject}'s {power.name} on {reached}"
        return Result(
            None,
            headline,
            [*lines, *guards_lines],
            [FollowUp(reach) for reach in reaches],
            secret=not seen,
            quiet=not lines,
            kind="power",
            actor=user.name if user else None,
            target=reached,
        )

    def _targets(self, scene: Scene) -> list[Fighter[Any]]:
        """A user cannot reach those who have left the fight, but the GM's call can."""
        living = [t for t in map(scene.find, self.targets) if t and self.power.reaches(t)]
        anywhere = self.at_the_fled or not self.actor
        present = [t for t in living if anywhere or not t.away or t.hidden]
        limits = (each.most_targets for each in self.power.does)
        return present[: min(filter(None, limits), default=None)]

    def _roll(self, targets: int, cup: Cup, secret: bool) -> tuple[list[list[int]], list[Line]]:
        """Roll the power's own dice, and return the totals for each thing that it does."""
        totals: list[list[int]] = []
        lines = []
        for place, each in enumerate(self.power.does, 1):
            # A fix finds a roll by its purpose, so two things must not share one.
            suffix = f" ({place})" if any(totals) else ""
            totals.append([])
            for purpose, amount in each.amounts(targets).items():
                rolled = amount.roll(cup, purpose + suffix, secret)
                totals[-1].append(max(0, rolled.total))
                lines.append(Line(rolled.working, gm_if(secret), sentence(amount.label)))
        return totals, lines

    def lapses(self, scene: Scene) -> bool:
        return not self._targets(scene)

    def table_order(self, scene: Scene) -> TableOrder:
        """As far as it is the same whatever the targets' secrets, and however the saves go."""
        power = self.power
        targets = self._targets(scene)
        order = [rolls for each in power.does for rolls in _table_order(each, len(targets))]
        for guard in power.guards:
            if rolls_next := guard.table_order():
                return [*order, *rolls_next]
        if power.save:
            saves = scene.system.require_saves()
            rolls = {SAVE: saves.dice}
            if saves.may_be_resisted(power) and saves.resistance_dice:
                rolls["resistance"] = saves.resistance_dice
            order += [rolls for _ in targets]
        return order

    def most_dice(self, scene: Scene) -> int:
        later = sum(each.later_dice for each in self.power.does)
        return super().most_dice(scene) + later * len(self._targets(scene))

    def added_bonus(self) -> int:
        return self.power.save.bonus if self.power.save else 0

    def corrected(self, correction: Correction) -> Self:
        if correction.target is not None and len(self.targets) > 1:
            raise Refusal(SEVERAL_TARGETS, "/undo")
        targets = self.targets if correction.target is None else (correction.target,)
        return replace(self, power=with_bonus(self.power, correction.bonus), targets=targets)
