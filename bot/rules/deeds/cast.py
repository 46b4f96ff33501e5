"""Casting: a deed that waits for its caster's count, and that damage can spoil."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from bot.rules.changes import Change, Keep, Lift, Result, Uncast
from bot.rules.deeds import friendly_fire
from bot.rules.deeds.deed import Correction, Deed, StoredDeed, why_stopped
from bot.rules.dice.sources import Cup, TableOrder
from bot.rules.fighter import Fighter, Note, Side
from bot.rules.prompt import Answers, Need, NumberField, Prompt
from bot.rules.scene import Scene
from bot.text.cards import PUBLIC, Audience, Line, Offer, gm_if
from bot.text.controls import Control
from bot.text.words import sentence


class CastNow(Control, frozen=True):
    tag = "castnow"
    is_answer = True
    step: int


class CastAnyway(Control, frozen=True):
    tag = "anyway"
    is_answer = True
    caster: int
    round: int


class Spoiled(Note, frozen=True, tag="spoiled spell"):
    """The casting that the GM may yet let go off."""

    for_one_round: ClassVar[bool] = True
    cast: StoredDeed | None = None

    @property
    def casting(self) -> "Cast | None":
        return self.cast if isinstance(self.cast, Cast) else None


class Interrupted(Note, frozen=True, tag="interrupted"):
    """Something other than damage has spoiled this round's spell."""

    for_one_round: ClassVar[bool] = True
    done: bool = False


class Uses(Note, frozen=True, tag="power uses"):
    by_name: dict[str, int] = {}
    last_round: dict[str, int] = {}


def letting_off(scene: Scene, caster: Fighter[Any]) -> Offer:
    """For a spell that has been spoiled."""
    return Offer("Let it go off anyway", CastAnyway(caster.id, scene.round))


def is_mute(fighter: Fighter[Any]) -> bool:
    return any(rule.mutes for effect in fighter.effects for rule in effect.rules)


class Cast(Deed, frozen=True, kw_only=True, tag="cast"):
    """`actor` casts `name`, and `deed` is what happens when it goes off."""

    name: str
    deed: StoredDeed
    spoilable: bool = False
    #: Whether silence stops it.
    spoken: bool = False
    at_a_foe: bool = False
    uses_a_fight: int | None = None
    #: As `Spell.counted_as`.
    counted_as: str = ""
    #: The name of its effect, if the caster made that up or typed its rounds.
    own_effect: str = ""
    #: The table dice that came with it, kept for a spoiled spell that goes off anyway.
    totals: tuple[int, ...] = ()
    #: It was spoiled and let off anyway, so its turn is spent whatever becomes of it.
    anyway: bool = False

    stands_alone: ClassVar[bool] = True
    hides_spare_dice: ClassVar[bool] = True

    @property
    def whom(self) -> tuple[int, ...]:
        return self.deed.whom

    @property
    def harms(self) -> bool:
        return self.deed.harms

    @property
    def _is_spell(self) -> bool:
        """A breath, a gaze and turning are not. An older store marks a spell only as spoilable."""
        return self.spoken or self.spoilable

    @property
    def _verb(self) -> str:
        return "casting" if self._is_spell else "preparing"

    def named(self, scene: Scene) -> str:
        caster = scene.fighter(self.actor)
        secret = "casting" if self._is_spell else "action"
        return f"{caster.the}'s {secret if caster.side is Side.FOES else self.name}"

    def question_for_gm(self, scene: Scene, answers: Answers) -> Prompt | None:
        return friendly_fire.question(scene, self, answers, self.own_effect)

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        caster = scene.fighter(self.actor)
        if question := self.question_for_gm(scene, answers):
            return question
        result = self.deed.resolve(scene, cup, answers)
        if isinstance(result, Prompt):
            return result
        changes: list[Change] = []
        lines = list(result.lines)
        if self.at_a_foe:
            changes += [Lift(caster.id, e.name) for e in caster.effects if e.ends_on_attack]
        if self.uses_a_fight or self.counted_as:
            name = self.counted_as or self.name
            uses = caster.note(Uses)
            used = uses.by_name.get(name, 0) + 1
            noted = Uses(uses.by_name | {name: used}, uses.last_round | {name: scene.round})
            changes.append(Keep(caster.id, noted))
            if self.uses_a_fight:
                text = f"Use {used} of {self.uses_a_fight} in this fight"
                lines.append(Line(text, gm_if(scene.house.hides(caster)), small=True))
        if caster.pc and caster.this_round.attacks and scene.house.rounds and self.spoilable:
            result = replace(result, marks=[*result.marks, "extra"])
        return replace(result, lines=lines, changes=[*changes, *result.changes], quiet=False)

    def declared(self, scene: Scene) -> Result:
        caster = scene.fighter(self.actor)
        lines = [Line("It goes off on their count.", PUBLIC), *self._for_the_gm(caster)]
        headline = f"{caster.subject} is {self.status(scene)}"
        return Result(None, headline, lines, kind="casting", actor=caster.name)

    def _for_the_gm(self, caster: Fighter[Any]) -> list[Line]:
        """What a foe casts is secret until it goes off."""
        return [Line(sentence(self.name), Audience.GM)] if caster.side is Side.FOES else []

    def _spoiled_by(self, caster: Fighter[Any]) -> str:
        """What has spoiled it, in a sentence for the table. Empty if nothing has."""
        if self.spoken and is_mute(caster):
            return "They are silenced."
        if self.spoilable and caster.this_round.hurt_early:
            return "They were hurt on an earlier count of this round."
        if self.spoilable and caster.note(Interrupted).done:
            return "They were interrupted on an earlier count of this round."
        return ""

    def needs(self, scene: Scene, result: Result | None = None) -> list[Need]:
        return self.deed.needs(scene, result)

    def needs_its_count(self, scene: Scene) -> bool:
        return bool(scene.opponents(scene.fighter(self.actor)))

    def lapses(self, scene: Scene) -> bool:
        caster = scene.find(self.actor)
        if caster is None or not caster.could_act:
            return True
        return bool(self._spoiled_by(caster)) or self.deed.lapses(scene)

    def lapsed(self, scene: Scene, round_ends: bool) -> Result | None:
        caster = scene.find(self.actor)
        if caster is None:
            return None
        whose = sentence(self.named(scene))
        lines = self._for_the_gm(caster)
        told = Result(None, "", lines, secret=caster.hidden, kind="lapse", actor=caster.name)
        if not (spoiled_by := self._spoiled_by(caster)):
            cause = why_stopped(caster)
            if not cause and self.deed.lapses(scene):
                told = replace(told, changes=[*self.called_off()])
                # Whom a foe had chosen stays secret.
                is_secret = caster.side is Side.FOES
                cause = "" if is_secret else "It has no target left. Nothing was spent."
            elif not cause and round_ends:
                cause = "The round has ended."
            why = [Line(cause, PUBLIC)] if cause else []
            return replace(told, headline=f"{whose} lapses", lines=[*why, *lines])
        told = replace(
            told,
            headline=f"{whose} is spoiled",
            lines=[Line(spoiled_by, PUBLIC), *lines],
            kind="spoiled",
        )
        if not caster.standing:
            return told
        anyway = letting_off(scene, caster)
        return replace(told, changes=[Keep(caster.id, Spoiled(self))], offers=[anyway])

    def called_off(self) -> list[Change]:
        return [] if self.anyway else [Uncast(self.actor)]

    def status(self, scene: Scene) -> str:
        if scene.fighter(self.actor).side is not Side.FOES:
            return f"{self._verb} {self.name}"
        return "casting" if self._is_spell else "preparing something"

    def intent(self, scene: Scene) -> str:
        return f"{self._verb} {self.name}{' at' if self.whom else ''}"

    def table_order(self, scene: Scene) -> TableOrder:
        return self.deed.table_order(scene)

    def added_bonus(self) -> int:
        return self.deed.added_bonus()

    def corrected(self, correction: Correction) -> Self:
        deed = self.deed.corrected(correction)
        return replace(self, deed=deed, target=deed.target)

    def fixable_answers(self, scene: Scene) -> dict[str, NumberField]:
        return self.deed.fixable_answers(scene)

    def take_answer(self, scene: Scene, key: str, text: str) -> Result | None:
        return self.deed.take_answer(scene, key, text)
