"""One that regenerates heals unannounced, and some rise again unless they are destroyed."""

from typing import ClassVar

from msgspec.structs import replace

from bot.rules.changes import Behead, Change, Damage, Heal, Keep, Kill, Result, SetHitPoints
from bot.rules.deeds.deed import Deed
from bot.rules.dice.sources import Cup
from bot.rules.fighter import Fighter, Note
from bot.rules.prompt import Answer, Answers, Prompt, Waits
from bot.rules.scene import Scene
from bot.rules.systems.adnd import kinds
from bot.rules.systems.adnd.conditions import PETRIFIED
from bot.rules.systems.adnd.sheet import AdndSheet
from bot.rules.systems.adnd.special_text import specials_of
from bot.text.cards import Audience, Line
from bot.text.words import listed

#: How far below 0 a mortal blow leaves one that rises again.
MORTAL_WOUND = 10
DESTROY = "destroy"


class Regrowth(Note, frozen=True, tag="regrowth"):
    """Both are rounds. Only one that fell under release 0.2.0 has a `rises_in`."""

    hurt_in: int | None = None
    rises_in: int | None = None
    #: Whether it was beheaded, and cannot rise from that.
    stays_down: bool = False
    #: The points of its wounds that do not regenerate.
    lasting: int = 0
    #: Its damage past 0, which it must regain before it rises.
    below: int = 0


class WillRise(Deed, frozen=True, kw_only=True, tag="will rise"):
    """Open for as long as the target is down."""

    fixable: ClassVar[bool] = False

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        fallen = scene.fighter(self.target)
        if DESTROY not in answers:
            text = "It rises once it has regenerated to above 0, unless it is destroyed."
            title = f"{fallen.subject} is down, but regenerates"
            if fallen.note(Regrowth).stays_down:
                text = "It cannot rise by itself, but it is not dead until it is destroyed."
                title = f"{fallen.subject} is beheaded, and stays down"
            elif only := specials_of(fallen).rises_only:
                text = f"It rises only {only}. It is not dead until it is destroyed."
                title = f"{fallen.subject} is down, but not destroyed"
            return Prompt(
                key=DESTROY,
                title=title,
                lines=[Line(text, Audience.GM)],
                answers=(Answer(DESTROY, "Destroy"),),
                waits=Waits.FIGHT,
                private=True,
            )
        return Result(
            None,
            f"{fallen.subject} is destroyed",
            [],
            [Kill(fallen.id, for_good=True)],
            secret=True,
            kind="ruling",
            target=fallen.name,
        )

    def lapses(self, scene: Scene) -> bool:
        fallen = scene.find(self.target)
        return fallen is None or not will_rise(fallen)


def rises_again(fighter: Fighter[AdndSheet]) -> bool:
    """A player character who regenerates falls and dies as any other does."""
    specials = specials_of(fighter)
    return bool(specials.rises and specials.regeneration) and not fighter.pc


def will_rise(fighter: Fighter[AdndSheet]) -> bool:
    return fighter.hp <= 0 and not fighter.dead and rises_again(fighter)


def kills_or_fells(fighter: Fighter[AdndSheet]) -> str:
    """The word for a mortal blow. One that rises again is only down after it."""
    return "fells" if rises_again(fighter) else "kills"


def _lasting(fighter: Fighter[AdndSheet]) -> int:
    """Other healing mends these wounds last."""
    return min(fighter.note(Regrowth).lasting, fighter.max_hp - fighter.hp)


def reactions(scene: Scene, fighter: Fighter[AdndSheet], change: Change) -> list[Change]:
    """Its wounds are dated. One that rises again stops at 0, unless they cannot regenerate."""
    lasting = 0
    match change:
        case Damage(points=points, lasting=lasting):
            hp = fighter.hp - points
        case SetHitPoints(points=points):
            hp = points
        case Kill(for_good=False) if rises_again(fighter):
            hp = -MORTAL_WOUND
        case _:
            return [change]
    if fighter.dead or not specials_of(fighter).regeneration:
        return [change]
    # A troll's head lives on, and a vampire's does not.
    needs_head = specials_of(fighter).undead and not kinds.is_troll(fighter.kind)
    beheaded = needs_head and isinstance(change, Behead)
    all_lasting = _lasting(fighter) + lasting
    is_set = isinstance(change, SetHitPoints)
    if rises_again(fighter) and isinstance(change, SetHitPoints):
        change = replace(change, points=max(0, hp))
    elif rises_again(fighter):
        change = Damage(fighter.id, fighter.hp - max(0, hp))
        if lasting and (fighter.hp <= 0 or all_lasting >= fighter.max_hp):
            return [change, Kill(fighter.id, for_good=True)]
    if hp >= fighter.hp and not beheaded:
        return [change]
    note = replace(fighter.note(Regrowth), lasting=all_lasting)
    if note.hurt_in is None or fighter.hp >= fighter.max_hp:
        note = replace(note, hurt_in=scene.round)
    if fighter.hp > 0:
        note = replace(note, rises_in=None, stays_down=False, below=0)
    if rises_again(fighter):
        note = replace(note, below=(0 if is_set else note.below) + max(0, -hp))
    if beheaded:
        note = replace(note, stays_down=True)
    return [change, Keep(fighter.id, note)]


def describe(fighter: Fighter[AdndSheet]) -> list[str]:
    """What its hit points do not show."""
    note = fighter.note(Regrowth)
    wounds = []
    if note.below and will_rise(fighter):
        wounds.append(f"{note.below} below 0")
    if note.lasting and (lasting := _lasting(fighter)):
        wounds.append(f"{lasting} that will not regenerate")
    return [f"Wounds: {listed(wounds)}"] if wounds else []


def new_round(scene: Scene, fighter: Fighter[AdndSheet]) -> list[Result]:
    if fighter.dead or fighter.hp >= fighter.max_hp:
        return []
    heals = specials_of(fighter).regeneration
    if heals is None or any(effect.name == PETRIFIED.name for effect in fighter.effects):
        return []
    hurt_in = fighter.note(Regrowth).hurt_in
    if hurt_in is not None and scene.round < hurt_in + heals.delay:
        return []
    if will_rise(fighter):
        return _while_down(scene, fighter, heals.points)
    hp = min(fighter.max_hp - _lasting(fighter), fighter.hp + heals.points)
    if hp <= fighter.hp or (fighter.hp <= 0 and not fighter.pc):
        return []
    now = "" if fighter.untracked else f", to {hp}/{fighter.max_hp} hp"
    headline = f"{fighter.subject} regenerates {hp - fighter.hp}{now}."
    healed = Heal(fighter.id, hp - fighter.hp)
    return [Result(None, headline, [], [healed], secret=not fighter.pc)]


def _while_down(scene: Scene, fighter: Fighter[AdndSheet], points: int) -> list[Result]:
    note = fighter.note(Regrowth)
    if note.stays_down or specials_of(fighter).rises_only or scene.round < (note.rises_in or 0):
        return []
    hp = min(points - note.below, fighter.max_hp - note.lasting)
    if hp <= 0:
        headline = f"{fighter.subject} regenerates {points}, and is still down at {hp} hp."
        regrown = Keep(fighter.id, replace(note, below=-hp))
        return [Result(None, headline, [], [regrown], secret=True)]
    rises = SetHitPoints(fighter.id, hp)
    return [Result(None, f"{fighter.subject} rises again.", [], [rises], secret=fighter.hidden)]
