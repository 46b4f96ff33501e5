"""The one place where what the rules return is done to a fight."""

from msgspec.structs import replace

from bot import limits
from bot.encounter.health import effects, status
from bot.encounter.state.action import Action
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import Step
from bot.rules.attack import Shot
from bot.rules.changes import (
    Amend,
    Change,
    Damage,
    FollowUp,
    GiveUpTurn,
    Heal,
    Inflict,
    Keep,
    Kill,
    Lift,
    Mark,
    Restore,
    Result,
    Reveal,
    Rule,
    SendAway,
    SetHitPoints,
    SetMaxHitPoints,
    SetSpent,
    Strikes,
    Stun,
    TakeRank,
    Uncast,
    WriteSheet,
)
from bot.rules.deeds.flee import is_getting_away
from bot.rules.fighter import Note, Status
from bot.rules.own import tag_of
from bot.rules.phase import LAST, Moment
from bot.text.refusal import Refusal


def apply(action: Action, change: Change, when: Moment | None = None) -> None:
    """Make a change, and whatever the system adds to it. It belongs to `when`, or else to now."""
    fight = action.fight
    made = [change]
    if not isinstance(change, Mark):
        made = fight.system.rounds.reactions(fight, fight.fighter(change.to), change)
    for each in made:
        combatant = fight.fighter(each.to)
        if combatant.id not in action.touched:
            this_round = replace(combatant.this_round)
            action.touched[combatant.id] = replace(combatant, this_round=this_round)
        if isinstance(each, Mark):
            _mark(action, combatant, each)
        else:
            _affect(fight, combatant, each, when or fight.now)


def apply_all(action: Action, result: Result, when: Moment | None = None) -> list[Step]:
    """Make a result's changes, and return its follow-ups, which are still to be played."""
    following = []
    for change in result.changes:
        if isinstance(change, FollowUp):
            following.append(Step(change.deed, when=when))
        else:
            apply(action, change, when)
    return following


def _affect(fight: Fight, combatant: Combatant, change: Change, when: Moment) -> None:
    on_count = fight.is_turn_of(combatant)
    # The turned are helpless, and flee all the same.
    is_running = is_getting_away(fight, combatant)
    hindrances = _hindrances(combatant) if is_running else set()
    match change:
        case Damage(points=points):
            hp = fight.system.sheets.hp_after(combatant, points, fight.house)
            if isinstance(change, Stun):
                hp = max(hp, fight.system.sheets.dead_at(combatant) + 1)
            status.set_hp(fight, combatant, hp)
            if points:
                combatant.this_round.hurt_early |= fight.is_before_count_of(combatant, when)
                combatant.effects = [e for e in combatant.effects if not e.ends_on_damage]
        case Heal(points=points):
            if not combatant.dead:
                status.set_hp(fight, combatant, combatant.hp + points)
                if points:
                    effects.heal(combatant)
        case SetHitPoints(points=points):
            if points > combatant.hp and not isinstance(change, Restore):
                effects.heal(combatant)
            status.set_hp(fight, combatant, points)
            return
        case SetMaxHitPoints(points=points):
            combatant.max_hp = max(1, points)
            combatant.hp = min(combatant.hp, combatant.max_hp)
        case WriteSheet(sheet=sheet):
            combatant.sheet = sheet
        case Kill():
            combatant.dead = True
        case Inflict(effect=effect):
            effects.inflict(fight, combatant, effect, when)
        case Amend(effect=effect):
            combatant.effects = [effect if e.name == effect.name else e for e in combatant.effects]
        case Lift(name=name):
            combatant.effects = [effect for effect in combatant.effects if effect.name != name]
        case SendAway(away=away):
            combatant.away = away
            return
        case _:
            raise TypeError(f"Nothing plays a change of the kind {type(change).__name__}")
    if is_running and _hindrances(combatant) - hindrances:
        combatant.away = None
    # Equal counts are simultaneous, so one who falls on their own count still attacks.
    if on_count and when == fight.now and not combatant.standing:
        combatant.this_round.last_gasp = True


def _hindrances(runner: Combatant) -> set[str]:
    """What would stop one who is getting away."""
    fallen = {runner.status} - {Status.UP}
    return {*fallen, *(effect.name for effect in runner.effects if effect.helpless)}


def _mark(action: Action, combatant: Combatant, mark: Mark) -> None:
    match mark:
        case Strikes():
            _spend_blow(combatant, mark)
        case Reveal(part=part):
            if part and part not in combatant.aimed_at:
                combatant.aimed_at = [*combatant.aimed_at, part][-limits.PARTS :]
        case Keep(note=note) if note.for_one_round:
            _keep_for_the_round(action, combatant, note)
        case Keep(note=note):
            combatant.notes = combatant.notes | {tag_of(type(note)): note}
        case SetSpent(pool=pool, points=points):
            combatant.spent = combatant.spent | {pool: points}
        case TakeRank(at_back=at_back):
            combatant.at_back = at_back
        case GiveUpTurn() if action.fight.house.rounds:
            combatant.this_round.given_up = combatant.this_round.tapped = True
        case GiveUpTurn():
            combatant.this_round.done = True
        case Uncast():
            combatant.this_round.cast = False
        case Rule(part=part, ruling=ruling):
            combatant.parts = combatant.parts | {part: ruling}
            if len(combatant.parts) > limits.PARTS:
                limit = f"{limits.PARTS} parts, which is the limit"
                raise Refusal(f"{combatant.subject} has rulings on {limit}.")
        case _:
            raise TypeError(f"Nothing plays a change of the kind {type(mark).__name__}")


def _keep_for_the_round(action: Action, combatant: Combatant, note: Note) -> None:
    """Such a note may move their place in the order."""
    fight = action.fight
    on_count = fight.is_turn_of(combatant)
    place = fight.place(combatant)
    combatant.this_round.notes = combatant.this_round.notes | {tag_of(type(note)): note}
    if fight.place(combatant) != place:
        action.vacated |= on_count
        if fight.place(combatant) == LAST:
            combatant.this_round.done = False


def _spend_blow(attacker: Combatant, blow: Strikes) -> None:
    this_round = attacker.this_round
    shot = blow.shot
    if shot.blow == 0 or not this_round.attacks:
        this_round.attacks += 1
    this_round.next_blow = shot.blow + 1 if shot.part else 0
    attacker.effects = [effect for effect in attacker.effects if not effect.ends_on_attack]
    attacker.last_weapon = blow.weapon
    attacker.last_target = blow.target
    if shot.part:
        this_round.called_shots += 1
        attacker.last_shot = Shot(shot.part, shot.difficulty)
