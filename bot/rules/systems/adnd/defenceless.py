"""Slaying or binding one who is asleep, held or down. See docs/adnd.md."""

from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from bot.rules import naming
from bot.rules.attack import Attack, Shot
from bot.rules.changes import Change, Inflict, Keep, Outcome, Result, ShownAs, Strikes
from bot.rules.deeds import friendly_fire
from bot.rules.deeds.deed import Correction, Deed, why_stopped
from bot.rules.dice.sources import Cup
from bot.rules.fighter import Fighter, Note, Side
from bot.rules.prompt import Answers, Need, Prompt
from bot.rules.scene import Scene
from bot.rules.systems.adnd import defences, maims, regeneration
from bot.rules.systems.adnd.conditions import BOUND
from bot.rules.systems.adnd.sheet import MIGHT, AdndSheet
from bot.text.cards import PUBLIC, Line, Offer
from bot.text.controls import Control
from bot.text.refusal import Refusal
from bot.text.words import sentence

Creature = Fighter[AdndSheet]


class Fate(StrEnum):
    SLAY = "slay"
    BIND = "bind"


class SlayOrBind(Control, frozen=True):
    """An id of 0 is left to the tap, and no weapon is the one in hand."""

    tag = "slay"
    fate: Fate
    attacker: int = 0
    target: int = 0
    weapon: str = ""


class HasFinishedOne(Note, frozen=True, tag="finished one"):
    for_one_round = True
    done: bool = False


def why_not(target: Creature, fate: Fate) -> str:
    """What spares them that fate, as a sentence goes on after their name. Empty if nothing does."""
    if target.dead:
        return "is already dead"
    if target.away:
        return "is out of the fight"
    if not target.defenceless:
        return "is not defenceless, as the asleep, held, paralysed, bound and down are"
    if fate is Fate.BIND and is_bound(target):
        return "is already bound"
    if fate is Fate.SLAY and target.hp <= 0 and not target.pc:
        return "is already down, and only the GM can say what ends it"
    return ""


def is_bound(fighter: Creature) -> bool:
    return any(effect.name == BOUND.name and effect.helpless for effect in fighter.effects)


def at_the_mercy_of(scene: Scene, side: Side, fate: Fate) -> list[Creature]:
    """Those of the other side who could meet that fate."""
    return [c for c in scene.combatants if c.side is not side and not why_not(c, fate)]


def is_opposed(scene: Scene, side: Side) -> bool:
    """Whether any opponent can fight. One who is hidden must not show by being counted."""
    return any(c.fights_for is not side and c.able for c in scene.combatants)


def has_had_one(scene: Scene, attacker: Creature) -> bool:
    """Whether this round's one is done, or waits for the GM."""
    return attacker.note(HasFinishedOne).done or bool(scene.waiting(attacker, Finish))


def offers(scene: Scene, besides: int = 0) -> list[Offer]:
    """The party's buttons, once no foe can fight. `besides` is a foe who has been seen to."""
    if is_opposed(scene, Side.PARTY):
        return []
    return [
        Offer(fate.title(), SlayOrBind(fate, target=_next_target(scene, left)))
        for fate in Fate
        if (left := [c for c in at_the_mercy_of(scene, Side.PARTY, fate) if c.id != besides])
    ]


def _next_target(scene: Scene, left: list[Creature]) -> int:
    """With rounds off, a button that would not ask whom names one, so a double tap acts once."""
    alike = len(naming.groups(left)) == len({is_bound(c) for c in left}) == 1
    return left[0].id if alike and not scene.house.rounds else 0


def panel_offers(attack: Attack[AdndSheet]) -> list[Offer]:
    if attack.attacker.note(HasFinishedOne).done or attack.attacker.hidden:
        return []
    who = (attack.attacker.id, attack.target.id, attack.weapon.name)
    possible = [Fate.SLAY] if maims.has_none_left(attack.attacker, "hand") else list(Fate)
    fates = (fate for fate in possible if not why_not(attack.target, fate))
    return [Offer(fate.title(), SlayOrBind(fate, *who)) for fate in fates]


class Finish(Deed, frozen=True, kw_only=True, tag="slay or bind"):
    """It rolls nothing, and takes all the attacks that its actor has left in the round."""

    fate: Fate
    weapon: str = ""

    @property
    def harms(self) -> bool:
        return True

    def named(self, scene: Scene) -> str:
        return f"{scene.fighter(self.actor).the}'s attempt to {self.fate}"

    def _attack(self, scene: Scene) -> Attack[AdndSheet]:
        actor = scene.fighter(self.actor)
        return scene.attack(actor, scene.fighter(self.target), Shot(), self.weapon)

    def check(self, scene: Scene) -> None:
        """Refuse what anyone can see is impossible, before anything is spent."""
        attack = self._attack(scene)
        if self.actor == self.target:
            raise Refusal(f"{attack.target.subject} cannot be their own target.", f"/{self.fate}")
        if why := why_not(attack.target, self.fate):
            raise Refusal(f"{attack.target.subject} {why}.", "/fight show")
        if why := attack.attacker.why_no_turn:
            raise Refusal(why)
        if self.fate is Fate.BIND:
            if maims.has_none_left(attack.attacker, "hand"):
                raise Refusal(f"{attack.attacker.subject} has no hand to bind anyone with.")
            return
        scene.system.attacks.check(attack)
        if not any(blow.dice.dice or blow.dice.plus for blow in attack.weapon.blows):
            cause = f"{attack.attacker.subject} needs a weapon that does damage to slay with."
            raise Refusal(cause, "weapon:dagger")

    def needs(self, scene: Scene, result: Result | None = None) -> list[Need]:
        """A mighty monster's own blows count as magic."""
        blocked = result is not None and result.outcome is Outcome.BLOCKED
        return scene.fighter(self.actor).lacks(*MIGHT) if blocked else []

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        if question := friendly_fire.question(scene, self, answers) or self._ask(scene, answers):
            return question
        attack = self._attack(scene)
        target = attack.target
        actor = attack.attacker
        allowed = scene.system.attacks.a_round(scene, actor, attack.weapon, target)
        left = 0 if actor.this_round.cast else allowed - actor.this_round.attacks
        is_extra = left < 1 and scene.house.rounds
        spent = [
            *scene.system.declaring.attacks_plainly(scene, actor),
            *[Strikes(actor.id, target.id, attack.weapon.name, attack.shot)] * max(1, left),
            Keep(actor.id, HasFinishedOne(done=scene.house.rounds)),
        ]
        if self.fate is Fate.BIND:
            bound = Inflict(target.id, BOUND)
            result = Result(None, attack.says(f"binds {target.the}"), [], [bound, *spent])
        else:
            result = _slay(scene, attack, spent)
        return replace(
            result,
            lines=[*result.lines, Line("It needs no roll, and takes the round.", PUBLIC)],
            told=ShownAs.AS_BLOW,
            offers=offers(scene, target.id) if actor.side is Side.PARTY else [],
            marks=["extra"] if is_extra and not attack.secret_attacker else [],
            kind="slay" if self.fate is Fate.SLAY else "capture",
            actor=actor.name,
            target=target.name,
        )

    def _ask(self, scene: Scene, answers: Answers) -> Prompt | None:
        """While an opponent can still fight, a player needs the GM's leave."""
        actor = scene.fighter(self.actor)
        if friendly_fire.KEY in answers or scene.gm_runs(actor):
            return None
        if not is_opposed(scene, actor.side):
            return None
        target = scene.fighter(self.target)
        title = f"{actor.subject} would {self.fate} {target.the}, while others still fight"
        return friendly_fire.ask_leave(scene, self, title)

    def lapses(self, scene: Scene) -> bool:
        actor = scene.find(self.actor)
        target = scene.find(self.target)
        return not (actor and actor.able and target) or bool(why_not(target, self.fate))

    def lapsed(self, scene: Scene, round_ends: bool) -> Result | None:
        actor = scene.find(self.actor)
        if actor is None or actor.hidden:
            return None
        headline = f"{sentence(self.named(scene))} lapses"
        target = scene.find(self.target)
        why = target and not target.hidden and why_not(target, self.fate)
        cause = "The round has ended." if round_ends else "The target is out of the fight."
        cause = why_stopped(actor) or (f"{target.subject} {why}." if target and why else cause)
        return Result(None, headline, [Line(cause, PUBLIC)], kind="lapse", actor=actor.name)

    def status(self, scene: Scene) -> str:
        return f"would {self.fate} {scene.fighter(self.target).the}"

    def corrected(self, correction: Correction) -> Self:
        return self if correction.target is None else replace(self, target=correction.target)


def _slay(scene: Scene, attack: Attack[AdndSheet], spent: list[Change]) -> Result:
    """As with a blow, a weapon that fails costs the attempt, and nobody is told what would do."""
    target = attack.target
    weapon = scene.system.sheets.weapon_seen(attack.attacker, attack.weapon)
    lines = [Line(weapon, PUBLIC, "Weapon")] if weapon else []
    if defences.blocks(attack):
        deed = f"tries to slay {target.the}, but the blow has no effect"
        return attack.result(Outcome.BLOCKED, deed, lines, 0, *spent)
    deed = f"slays {target.the}"
    if regeneration.rises_again(target):
        deed = f"deals {target.the} a deadly blow"
    return attack.result(Outcome.KILLED, deed, lines, 0, *spent)
