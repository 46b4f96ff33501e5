"""One blow, in any system."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from bot.rules import naming
from bot.rules.attack import KEY, Attack, Shot, Verdict
from bot.rules.changes import FollowUp, Keep, Outcome, Result, Reveal, ShownAs, Strikes
from bot.rules.deeds import friendly_fire
from bot.rules.deeds.deed import Correction, Deed, why_stopped
from bot.rules.deeds.use_power import SEVERAL_TARGETS, Use
from bot.rules.dice.sources import Cup, Roll, TableOrder
from bot.rules.fighter import Fighter, Note, Status
from bot.rules.prompt import Answers, Need, NumberField, Prompt
from bot.rules.scene import Scene
from bot.text.cards import PUBLIC, Line, gm_if
from bot.text.refusal import Refusal
from bot.text.words import sentence

#: Allowed for each power that follows a blow, before its rounds: a chance or damage, and a save.
DICE_A_POWER = 2


class AreaTargets(Note, frozen=True, tag="area targets"):
    """Whom they last attacked, or were told to attack, with an area weapon."""

    ids: tuple[int, ...] = ()


class WeaponSeen(Note, frozen=True, tag="weapon seen"):
    """What the table saw of a secret attacker's last weapon: its name, and how many blows."""

    name: str = ""
    blows: int = 0


class Strike(Deed, frozen=True, kw_only=True, tag="strike"):
    weapon: str
    shot: Shot
    #: Whether it comes after another blow of the same command, by the same attacker.
    follows: bool = False
    #: Whether the target was already down when it was chosen.
    at_the_fallen: bool = False
    #: The rest of an area weapon's targets.
    others: tuple[int, ...] = ()

    repeatable: ClassVar[bool] = True

    @property
    def whom(self) -> tuple[int, ...]:
        return self.target, *self.others

    @property
    def harms(self) -> bool:
        return True

    def named(self, scene: Scene) -> str:
        return f"{scene.fighter(self.actor).the}'s {'called shot' if self.shot.part else 'attack'}"

    def _reached(self, scene: Scene) -> list[Fighter[Any]]:
        """Those of its targets who are still there to be struck."""
        return [
            c
            for c in map(scene.find, self.whom)
            if c and not c.away and (not c.dead if self.at_the_fallen else c.status is Status.UP)
        ]

    def attack(self, scene: Scene) -> Attack[Any]:
        attacker = scene.fighter(self.actor)
        return scene.attack(attacker, scene.fighter(self.target), self.shot, self.weapon)

    def needs(self, scene: Scene, result: Result | None = None) -> list[Need]:
        attacker = scene.fighter(self.actor)
        return [
            need
            for target in self._reached(scene)
            if attacker.unknown or target.unknown
            for need in scene.system.attacks.needs(
                scene.attack(attacker, target, self.shot, self.weapon), result
            )
        ]

    def rest(self, scene: Scene, given: Sequence[Need]) -> list[Deed]:
        """Its damage may turn out to be a routine, all of which a plain attack strikes."""
        if self.shot.part or Need(self.actor, "damage") not in given:
            return []
        further = range(1, len(self.attack(scene).weapon.blows))
        return [replace(self, shot=replace(self.shot, blow=n), follows=True) for n in further]

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        if question := friendly_fire.question(scene, self, answers):
            return question
        attack = replace(self.attack(scene), answers=answers)
        if self.shot.part and (question := scene.system.parts.question(scene, attack)):
            return question
        if self.shot.part and scene.system.parts.is_futile(attack.target, self.shot.part):
            attack = replace(attack, answers={KEY: Verdict.NO_EFFECT, **answers})
        targets = self._reached(scene) if self.others else []
        result: Result | Prompt
        if self.others:
            on_each = [replace(attack, target=target) for target in targets]
            result = scene.system.attacks.resolve_area(on_each, cup)
        else:
            result = scene.system.attacks.resolve(attack, cup)
        if isinstance(result, Prompt):
            return result
        if not self.others:
            result = attack.met_by_effects(result, cup)
        changes = list(result.changes)
        if not self.shot.part and not self.follows:
            changes += scene.system.declaring.attacks_plainly(scene, attack.attacker)
        changes.append(Strikes(self.actor, self.target, self.weapon, self.shot))
        if scene.system.attacks.is_area(attack.weapon):
            changes.append(Keep(self.actor, AreaTargets(self.whom)))
        changes.append(Reveal(self.target, self.shot.part))
        changes += riders(attack, result, cup.rolled)
        counted, extra = ([], False) if self.follows else _count(scene, attack)
        specials, noted = scene.system.attacks.after_blow(scene, attack, result, cup.rolled)
        changes += noted
        reminders = [*result.reminders, *specials]
        marks = list(result.marks)
        if extra and attack.secret_attacker:
            reminders += [replace(line, small=False) for line in counted]
        elif extra:
            marks.append("extra")
        weapon = scene.system.sheets.weapon_seen(attack.attacker, attack.weapon)
        if attack.secret_attacker:
            changes.append(Keep(self.actor, WeaponSeen(weapon, self.shot.blow + 1)))
        # Everyone knows a character's only weapon.
        is_news = not attack.attacker.pc or len(attack.attacker.weapons) > 1
        named = [Line(weapon, PUBLIC, "Weapon", brief=weapon if is_news else "")] if weapon else []
        return replace(
            result,
            lines=[*named, *result.lines, *counted, *specials],
            told=ShownAs.AS_AREA if self.others else ShownAs.AS_BLOW,
            reminders=reminders,
            weapon=weapon,
            marks=marks,
            changes=changes,
            kind="calledshot" if self.shot.part else "attack",
            actor=attack.attacker.name,
            target=naming.roll_call(targets) if self.others else attack.target.name,
            part=self.shot.part or None,
        )

    def lapses(self, scene: Scene) -> bool:
        attacker = scene.find(self.actor)
        if attacker is None or not attacker.could_act or scene.find(self.target) is None:
            return True
        if attacker.has_dropped(self.weapon) or self._has_no_mark(scene):
            return True
        return not self._reached(scene)

    def _has_no_mark(self, scene: Scene) -> bool:
        """Whether the GM has said that the target has no such part."""
        target = scene.find(self.target) if self.shot.part else None
        return target is not None and scene.system.parts.has_none(target, self.shot.part)

    def lapsed(self, scene: Scene, round_ends: bool) -> Result | None:
        attacker = scene.find(self.actor)
        if attacker is None:
            return None
        seen = why_stopped(attacker)
        if not seen and attacker.has_dropped(self.weapon):
            seen = "The weapon is on the ground."
        cause = "The round has ended." if round_ends else "The target is out of the fight."
        if self._has_no_mark(scene):
            cause = f"There is no {self.shot.part} to aim at, so nothing was spent."
        # Which target a foe had chosen stays secret, so any other cause does too.
        lines = [Line(seen or cause, gm_if(not seen and scene.house.hides(attacker)))]
        headline = f"{sentence(self.named(scene))} lapses"
        return Result(
            None, headline, lines, secret=attacker.hidden, kind="lapse", actor=attacker.name
        )

    def status(self, scene: Scene) -> str:
        attack = self.attack(scene)
        if attack.secret_attacker:
            return "aiming"
        return f"{'aims at' if self.shot.part else 'attacks'} {attack.mark}"

    def intent(self, scene: Scene) -> str:
        return f"aims at the {self.shot.part} of" if self.shot.part else "attacks"

    def table_order(self, scene: Scene) -> TableOrder:
        order = scene.system.attacks.table_order(self.attack(scene))
        # The second roll is the target's own, and each further target makes it too.
        return [*order[:1], *order[1:2] * len(self.whom), *order[2:]]

    def most_dice(self, scene: Scene) -> int:
        powers = scene.system.attacks.powers(self.attack(scene))
        later = sum(each.later_dice for power in powers for each in power.does)
        return super().most_dice(scene) + DICE_A_POWER * len(powers) + later

    def added_bonus(self) -> int:
        return self.shot.bonus

    def corrected(self, correction: Correction) -> Self:
        strike = self
        if correction.bonus is not None:
            strike = replace(strike, shot=self.shot.with_bonus(correction.bonus))
        if correction.target is not None:
            if self.others:
                raise Refusal(SEVERAL_TARGETS, "/undo")
            strike = replace(strike, target=correction.target, at_the_fallen=correction.fallen)
        return strike

    def fixable_answers(self, scene: Scene) -> dict[str, NumberField]:
        return scene.system.attacks.fixable_answers(self.shot)

    def take_answer(self, scene: Scene, key: str, text: str) -> Result | None:
        attack = self.attack(scene)
        on_body = scene.system.parts.take_answer(scene, attack, key, text)
        return on_body or scene.system.attacks.take_answer(attack, key, text)


def landed(result: Result) -> bool:
    """A touch lands with no damage."""
    return bool(result.damage) or result.outcome is Outcome.HIT


def riders(attack: Attack[Any], result: Result, rolls: Sequence[Roll] = ()) -> list[FollowUp]:
    """The powers that come with a blow which has had that result."""
    return [
        FollowUp(Use(actor=attack.attacker.id, targets=(attack.target.id,), power=rider))
        for rider in attack.blow.riders
        if landed(result) and all(guard.follows(attack, result, rolls) for guard in rider.guards)
    ]


def _count(scene: Scene, attack: Attack[Any]) -> tuple[list[Line], bool]:
    """Which of the round's attacks this is, and whether it is one too many."""
    if not scene.house.rounds:
        return [], False
    attacker = attack.attacker
    if attacker.this_round.cast and attacker.pc:
        text = "A spell took this round's attacks: an extra one"
        return [Line(text, PUBLIC, small=True)], True
    made = attacker.this_round.attacks
    number = made + 1 if attack.shot.blow == 0 else max(1, made)
    allowed = scene.system.attacks.a_round(scene, attacker, attack.weapon, attack.target)
    if number == allowed == 1:
        return [], False
    text = f"Attack {number} of {allowed}" if allowed else "No attack is due this round"
    brief: str | None = text.lower() if number < allowed else ""
    if number > allowed:
        text += ": an extra one"
        brief = None
    return [Line(text, gm_if(attack.secret_attacker), small=True, brief=brief)], number > allowed
