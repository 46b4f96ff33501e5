"""One d20 against the part, then against the body. See Resolving in docs/target-ac.md."""

from msgspec.structs import replace

from bot.rules.attack import Shot
from bot.rules.changes import Outcome, Result
from bot.rules.deeds.deed import Deed
from bot.rules.dice.notation import D20
from bot.rules.dice.sources import Dice, TableOrder
from bot.rules.prompt import Answer, NumberField, Prompt, Waits
from bot.rules.scene import Scene
from bot.rules.systems.adnd import clauses, maims
from bot.rules.systems.adnd.attack import (
    BACKSTAB,
    VERDICTS,
    AdndAttack,
    AdndAttacks,
    DamageRoll,
    Hit,
    Swing,
    halved,
)
from bot.rules.systems.adnd.clause_play import follow_ups
from bot.rules.systems.adnd.weapons import traits
from bot.rules.systems.target_ac import ac_prompt, part_acs
from bot.rules.systems.target_ac.ac_prompt import Aimed
from bot.rules.systems.target_ac.part_acs import PART_AC, PartAc
from bot.text.cards import PUBLIC, Audience, Line, Offer, gm_if
from bot.text.refusal import Refusal

#: Each is an answer to the prompt, and a tactic that gives that answer beforehand.
PULL, NO_PULL = "pull", "no pull"
PULL_AC = 0


class TargetAcSwing(Swing):
    """One d20 against the part's AC, and failing that against the body's."""

    def __init__(self, attack: AdndAttack, ruled: PartAc) -> None:
        super().__init__(attack)
        self.naturals = clauses.naturals(ruled.effect)
        # Whatever betters the body's AC for this blow betters the part's as much.
        self.part_ac = ruled.ac + self.ac - attack.target.sheet.ac
        self.body_ac = self.ac - ruled.body_bonus

    def hits(self, d20: int) -> Outcome:
        if self.reaches(d20, self.part_ac):
            return Outcome.HIT
        return Outcome.BODY if self.beats(d20, self.body_ac) else Outcome.MISS

    def roll(self, dice: Dice) -> Hit | Result | Prompt:
        hit = super().roll(dice)
        return self._pull(hit, dice) if isinstance(hit, Hit) and hit.body_only else hit

    def working(self, d20: int, outcome: Outcome) -> list[Line]:
        attack = self.attack
        need = f"{self.need(self.part_ac)} ({attack.shot.part}){if_impossible(self, self.part_ac)}"
        told = part_acs.told_ac(attack) == self.part_ac
        asked = told and not attack.secret_attacker and attack.secret_target
        lines = self.lines(d20, VERDICTS[outcome])
        lines.append(Line(need, Audience.OWNER if asked else attack.numbers_to, "Needed"))
        if outcome is not Outcome.HIT:
            lines.append(Line(self.need(self.body_ac), attack.numbers_to, "For the body"))
        if outcome is Outcome.BODY and d20 == 20:
            lines.append(Line("A natural 20 always hits the body, but not the part.", PUBLIC))
        return lines

    def _pull(self, hit: Hit, dice: Dice) -> Hit | Result | Prompt:
        """A blow that would hit only the body can be pulled, by hitting AC 0."""
        attack = self.attack
        pulls = _pulls(attack)
        if pulls is None:
            return _ask_to_pull(attack, hit.lines)
        if not pulls:
            return hit
        d20, pulled = dice.ask("pull", D20, lambda d20: self.beats(d20, PULL_AC))
        lines = [*hit.lines, *self.lines(d20, "pulled" if pulled else "not pulled", "Pull")]
        lines.append(Line(self.need(PULL_AC), gm_if(attack.secret_attacker), "Needed"))
        if not pulled:
            return replace(hit, lines=lines)
        deed = f"misses {attack.mark} and pulls the punch: no damage"
        return attack.result(Outcome.PULLED, deed, lines)


class TargetAcAttacks(AdndAttacks):
    tactics = (BACKSTAB, PULL, NO_PULL)

    def to_hit(self, attack: AdndAttack) -> Swing | Prompt:
        if not attack.shot.part:
            return Swing(attack)
        if ruled := part_acs.ruling(attack):
            return TargetAcSwing(attack, ruled)
        lapses = f"{attack.attacker.the}'s called shot lapses"
        return ac_prompt.ask_the_gm(attack, "shot rolls by itself", lapses)

    def on_hit(self, attack: AdndAttack, hit: Hit, damage: DamageRoll, dice: Dice) -> Result:
        """Half damage on the body alone. On the part, all of it, its effect and its note."""
        if not attack.shot.part:
            return super().on_hit(attack, hit, damage, dice)
        if hit.body_only:
            half = halved(damage.total)
            line = replace(damage.line, text=f"{damage.line.text}, halved to {half}")
            deed = f"misses {attack.mark} but hits the body: {half} damage"
            return attack.result(Outcome.BODY, deed, [*hit.lines, line], half)
        lines = [*hit.lines, damage.line]
        ruled = None if maims.is_lost(attack.target, attack.shot.part) else part_acs.ruling(attack)
        if ruled and ruled.note:
            lines.append(Line(ruled.note, PUBLIC, "Note", essential=True))
        deed = f"hits {attack.mark}: {damage.total} damage"
        result = attack.result(Outcome.PART, deed, lines, damage.total)
        following = follow_ups(ruled.effect if ruled else (), attack, hit.natural, damage.total)
        return replace(result, changes=[*result.changes, *following])

    def check(self, attack: AdndAttack) -> None:
        super().check(attack)
        if PULL in attack.shot.tactics and traits(attack.weapon).missile:
            raise Refusal(
                f"A missile cannot be pulled, and {attack.weapon.name} is one.", "pull:False"
            )

    def table_order(self, attack: AdndAttack) -> TableOrder:
        order = super().table_order(attack)
        if not order or not attack.shot.part or _pulls(attack) is False:
            return order
        d20s = 1 + self.has_disadvantage(attack)
        damage = order[d20s:]
        return [*order[:d20s], {**next(iter(damage), {}), "pull": D20}, *damage]

    def fixable_answers(self, shot: Shot) -> dict[str, NumberField]:
        return {PART_AC: ac_prompt.ac_field(shot.part)} if shot.part else {}

    def take_answer(self, attack: AdndAttack, key: str, text: str) -> Result | None:
        return ac_prompt.corrected(attack, text) if key == PART_AC else None

    def prompt_offers(self, scene: Scene, deed: Deed, step: int) -> list[Offer]:
        return ac_prompt.offers(deed.attack(scene), step) if isinstance(deed, Aimed) else []


def if_impossible(swing: Swing, ac: int) -> str:
    return "" if swing.reaches(20, ac) else ": impossible, even on a 20"


def _pulls(attack: AdndAttack) -> bool | None:
    """None until the attacker has said."""
    said = {*attack.shot.tactics, attack.answers.get(PULL)}
    if traits(attack.weapon).missile or NO_PULL in said:
        return False
    return True if PULL in said else None


def _ask_to_pull(attack: AdndAttack, lines: list[Line]) -> Prompt:
    needed = attack.house.armour.ac(PULL_AC)
    choice = Line(f"Strike for half damage, or try to pull it by hitting {needed}.", PUBLIC)
    return Prompt(
        key=PULL,
        to=attack.attacker.id,
        title=attack.says(f"misses {attack.mark} but would hit the body. Pull the punch?"),
        lines=[*lines, choice],
        answers=(Answer(NO_PULL, "Strike"), Answer(PULL, "Pull the punch")),
        default=NO_PULL,
        waits=Waits.TURN,
        status="pull the punch?",
    )
