"""The blows that lost parts take from a routine, and the GM's tap that changes a part's cost."""

import re
from typing import ClassVar

from msgspec.structs import replace

from bot.rules.changes import Amend, Change, FollowUp, Inflict, Keep, Kill, Lift, Result
from bot.rules.deeds.deed import Deed
from bot.rules.dice.sources import Cup
from bot.rules.effect import Effect
from bot.rules.fighter import Fighter, Note
from bot.rules.power import Power
from bot.rules.prompt import Answer, Answers, Prompt, Waits
from bot.rules.scene import Scene
from bot.rules.systems.adnd import blow_names, bodies, maims, regeneration
from bot.rules.systems.adnd.maims import Maimed, maimed
from bot.rules.systems.adnd.sheet import AdndSheet
from bot.rules.systems.adnd.special_text import specials_of
from bot.rules.weapon import Weapon
from bot.text.cards import Audience, Line

LOSS = "loss"
FEWER, UNCHANGED, FREE, KILLS = "fewer", "nothing", "free", "kills"
PENALTIES = (2, 4)
#: A routine is printed claws first. Of nameless blows these take the last, and others the first.
STRIKES_LAST = frozenset({"head", "jaw", "tail", "horn", "sting"})


class Losses(Note, frozen=True, tag="losses"):
    """Parts whose cost the GM is offered to change. Only stored fights have `fewer_blows`."""

    undecided: tuple[str, ...] = ()
    fewer_blows: tuple[str, ...] = ()


class WhatItCosts(Deed, frozen=True, kw_only=True, tag="what it costs"):
    part: str

    fixable: ClassVar[bool] = False

    def resolve(self, scene: Scene, cup: Cup, answers: Answers) -> Result | Prompt:
        victim = scene.fighter(self.target)
        if LOSS not in answers:
            return self._ask(victim)
        answer = answers[LOSS]
        note = victim.note(Losses)
        note = replace(note, undecided=tuple(p for p in note.undecided if p != self.part))
        changes: list[Change | FollowUp] = []
        headline = f"{victim.subject}'s {_the_lost(self.part)}: "
        if answer == UNCHANGED:
            headline += cost(victim, self.part)
        elif answer == KILLS:
            changes.append(Kill(victim.id))
            headline = f"The {_the_lost(self.part)} {regeneration.kills_or_fells(victim)} "
            headline += victim.the
        else:
            note = replace(note, fewer_blows=tuple(p for p in note.fewer_blows if p != self.part))
            effect = self._at_cost(answer, lost(victim)[self.part])
            changes += [Amend(victim.id, effect), *self._relief(victim)]
            headline += "one blow fewer" if answer == FEWER else effect.on_rolls or "no penalty"
        return Result(
            None,
            headline,
            [],
            [*changes, Keep(victim.id, note)],
            # How many blows a foe has is one of its numbers.
            secret=victim.hidden or answer in (FEWER, UNCHANGED),
            kind="ruling",
            target=victim.name,
        )

    def _at_cost(self, answer: str, effect: Effect) -> Effect:
        """The loss with that cost, in place of the one that it has."""
        penalty = int(answer) if answer.isdigit() else 0
        rules = (Maimed(self.part, blow=answer == FEWER),)
        return Effect(
            effect.name,
            penalty,
            first=effect.first,
            on_attack=penalty > 0,
            lost=effect.lost,
            rules=rules,
        )

    def _relief(self, victim: Fighter[AdndSheet]) -> list[Change]:
        """The fall or the dropped weapon was part of the usual cost, and goes with it."""
        rule = maimed(lost(victim)[self.part])
        return [Lift(victim.id, rule.brought)] if rule and rule.brought else []

    def _ask(self, victim: Fighter[AdndSheet]) -> Prompt:
        answers = [Answer(str(penalty), f"Penalty −{penalty}") for penalty in PENALTIES]
        others = [part for part in costly(victim) if part != self.part]
        if any(len(weapon.blows) > len(others) + 1 for weapon in victim.weapons):
            answers.append(Answer(FEWER, "One blow fewer"))
        text = "Any other answer takes its place, now or later. For anything else:"
        return Prompt(
            key=LOSS,
            title=f"What does {victim.the}'s {_the_lost(self.part)} cost?",
            lines=[
                Line(cost(victim, self.part), Audience.GM, "As it stands"),
                Line(text, Audience.GM, example="/fight effect"),
            ],
            answers=(
                Answer(UNCHANGED, "No change"),
                *answers,
                Answer(FREE, "No cost"),
                Answer(KILLS, "It kills"),
            ),
            waits=Waits.FIGHT,
            private=True,
        )

    def lapses(self, scene: Scene) -> bool:
        victim = scene.find(self.target)
        return victim is None or self.part not in undecided(victim)


def _the_lost(part: str) -> str:
    """`lost leg`, but `other lost leg`."""
    return re.sub(r"^(?:other |[0-9]+(?:st|nd|rd|th) )*", r"\g<0>lost ", part, count=1)


def lost(fighter: Fighter[AdndSheet]) -> dict[str, Effect]:
    return {effect.name: effect for effect in fighter.effects if effect.lost}


def cost(fighter: Fighter[AdndSheet], part: str) -> str:
    """What a lost part costs them now, in a few words for the GM."""
    effect = lost(fighter)[part]
    rule = maimed(effect)
    brought = rule.brought if rule and fighter.effect_named(rule.brought) else ""
    facts = (effect.note, effect.on_rolls, *_taken(fighter, part), brought)
    return ", ".join(filter(None, facts)) or "no penalty"


def _taken(fighter: Fighter[AdndSheet], part: str) -> list[str]:
    """The blows, weapons and riders that go with the part."""
    if part not in _striking(fighter):
        return []
    facts = ["one blow fewer"] if part in costly(fighter) else []
    riders = blow_names.riders_of(fighter, maims.part_of(fighter, part))
    riders = [power for power in riders if power in _lost_riders(fighter)]
    for weapon in fighter.weapons:
        if part in _lost_blows(fighter, weapon).values() and _is_spent(fighter, weapon):
            if _has_another(fighter):
                facts.append(f"no {weapon.label}")
            else:
                riders = [rider.power for rider in specials_of(fighter).riders]
    return [*facts, *dict.fromkeys(f"no {power.name}" for power in riders)]


def undecided(fighter: Fighter[AdndSheet]) -> list[str]:
    if fighter.dead or not fighter.effects:
        return []
    return [part for part in fighter.note(Losses).undecided if part in lost(fighter)]


def reopened(fighter: Fighter[AdndSheet], part: str) -> Keep:
    """Have the GM offered that part's cost."""
    note = fighter.note(Losses)
    waiting = tuple(dict.fromkeys((*note.undecided, part)))
    # A stored cost is not for a part that has been given back since, and is now lost again.
    stored = tuple(other for other in note.fewer_blows if other in lost(fighter))
    return Keep(fighter.id, Losses(waiting, stored))


def noted(fighter: Fighter[AdndSheet], change: Change) -> list[Change]:
    """A part that is lost already is not asked about again."""
    if not isinstance(change, Inflict) or not change.effect.lost:
        return []
    part = change.effect.name
    return [] if part in lost(fighter) else [reopened(fighter, part)]


def _striking(fighter: Fighter[AdndSheet]) -> list[str]:
    """The parts that take their blows with them, which come back when the part's effect ends."""
    stored = fighter.note(Losses).fewer_blows
    rules = filter(None, map(maimed, fighter.effects))
    return list(dict.fromkeys(rule.part for rule in rules if rule.blow or rule.part in stored))


def _lost_blows(fighter: Fighter[AdndSheet], weapon: Weapon) -> dict[int, str]:
    """Each blow that has gone, by its place, with the part that took it.

    A part takes one that is named for it, and the last of its kind takes them all. A part that no
    blow is named for takes one of a routine, a nameless one if it can.
    """
    taken: dict[int, str] = {}
    for name in _striking(fighter):
        part = maims.part_of(fighter, name)
        places = blow_names.struck_by(fighter, weapon, part)
        if places and maims.has_none_left(fighter, name):
            taken = dict.fromkeys(places, name) | taken
            continue
        is_named = any(blow_names.struck_by(fighter, each, part) for each in fighter.weapons)
        if not is_named and not blow_names.riders_of(fighter, part):
            names = blow_names.names(fighter, weapon)
            places = [n for n, words in enumerate(names) if not words] or list(range(len(names)))
        places = [place for place in places if place not in taken]
        if places and len(weapon.blows) - len(taken) > 1:
            taken[places[-1 if part.name in STRIKES_LAST else 0]] = name
    return taken


def _is_spent(fighter: Fighter[AdndSheet], weapon: Weapon) -> bool:
    return 0 < len(weapon.blows) == len(_lost_blows(fighter, weapon))


def _has_another(fighter: Fighter[AdndSheet]) -> bool:
    return any(
        not _is_spent(fighter, weapon) and not maims.lacks_hands(fighter, weapon)
        for weapon in fighter.weapons
    )


def _lost_riders(fighter: Fighter[AdndSheet]) -> list[Power]:
    gone = (name for name in _striking(fighter) if maims.has_none_left(fighter, name))
    return [p for name in gone for p in blow_names.riders_of(fighter, maims.part_of(fighter, name))]


def costly(fighter: Fighter[AdndSheet]) -> list[str]:
    """The parts that each cost a blow of a routine that goes on."""
    parts = []
    for weapon in fighter.weapons:
        taken = list(_lost_blows(fighter, weapon).values())
        if _is_spent(fighter, weapon):
            taken = [] if _has_another(fighter) else taken[1:]
        parts += taken
    return [part for part in _striking(fighter) if part in parts]


def why_unusable(fighter: Fighter[AdndSheet], weapon: Weapon) -> str:
    """What lost parts say against the weapon, as a sentence goes on after their name."""
    if not fighter.effects:
        return ""
    if why := maims.lacks_hands(fighter, weapon):
        return why
    # The weapon that is passed may have had its lost blows taken out already.
    whole = next((each for each in fighter.weapons if each.name == weapon.name), weapon)
    if _is_spent(fighter, whole) and _has_another(fighter):
        part = maims.part_of(fighter, _lost_blows(fighter, whole)[0])
        return f"has no {part.name} for the {weapon.label}"
    return ""


def without_lost_blows(fighter: Fighter[AdndSheet], weapon: Weapon) -> Weapon:
    """A weapon keeps one bare blow at least. A hydra bites only with the heads that it has."""
    blows = weapon.blows
    if fighter.effects and _striking(fighter):
        taken = _lost_blows(fighter, weapon)
        gone = _lost_riders(fighter)
        blows = tuple(
            replace(blow, riders=tuple(power for power in blow.riders if power not in gone))
            for place, blow in enumerate(blows)
            if place not in taken
        ) or tuple(replace(blow, riders=()) for blow in blows[:1])
    # One that has yet to join has no hit points.
    if len(blows) > 1 and fighter.max_hp > 1 and bodies.body_of(fighter).sheds_heads:
        blows = blows[: max(1, bodies.hydra_heads(fighter.hp))]
    return weapon if blows is weapon.blows else replace(weapon, blows=blows)
