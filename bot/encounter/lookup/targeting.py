"""Whom a combatant attacks when nobody says: the same target, or a new one in the front rank."""

from collections import Counter
from collections.abc import Sequence

from bot.encounter.lookup.defaults import worth_attacking
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.rules.deeds.deed import Deed
from bot.rules.deeds.strike import AreaTargets


def within_reach(fight: Fight, attacker: Combatant) -> list[Combatant]:
    return worth_attacking(attacker, fight.opponents(attacker))


def front_rank(candidates: Sequence[Combatant]) -> list[Combatant]:
    """Those who stand in front. The back rank is the front once nobody stands before it."""
    return [c for c in candidates if not c.at_back] or list(candidates)


def kept_target(attacker: Combatant, candidates: Sequence[Combatant]) -> Combatant | None:
    return next((c for c in candidates if c.id == attacker.last_target), None)


def _least_pressed(
    fight: Fight, attacker: Combatant, candidates: Sequence[Combatant], pressed: Counter[int]
) -> Combatant:
    """The one with the fewest attackers. Only a missile reaches past the front rank."""
    shoots = fight.system.attacks.is_missile(fight.weapon(attacker))
    return min(candidates if shoots else front_rank(candidates), key=lambda c: pressed[c.id])


def _not_kept_off(
    fight: Fight, attacker: Combatant, candidates: list[Combatant]
) -> list[Combatant]:
    """All of them, if it can reach none."""
    keeps_off, weapon = fight.system.attacks.keeps_off, fight.weapon(attacker)
    return [c for c in candidates if not keeps_off(attacker, weapon, c)] or candidates


def _pressed_by_the_gm(fight: Fight) -> Counter[int]:
    return Counter(c.last_target for c in fight.combatants if c.able and fight.gm_runs(c))


def gms_targets(fight: Fight) -> dict[int, Combatant]:
    """Whom each of the GM's would attack now, as the GM screen shows it."""
    return share_out(fight, [c for c in fight.combatants if fight.gm_runs(c) and c.could_act])


def share_out(
    fight: Fight, attackers: Sequence[Combatant], among: Sequence[Combatant] = ()
) -> dict[int, Combatant]:
    """Each attacker's target, by the attacker's id. One with nobody to attack is left out.

    All of the GM's choose, the hidden last, so that any few of them get the targets shown.
    """
    asked = {attacker.id for attacker in attackers}
    choosing = [c for c in fight.combatants if c.id in asked or (c.able and fight.gm_runs(c))]
    if any(attacker.hidden for attacker in attackers):
        choosing += [c for c in fight.combatants if c.hidden and c.could_act and c.id not in asked]
    pressed = _pressed_by_the_gm(fight)
    one_of_each_side = {c.fights_for: c for c in choosing}
    reach = {side: within_reach(fight, one) for side, one in one_of_each_side.items()}
    allowed = {side: [c for c in each if not among or c in among] for side, each in reach.items()}
    targets = {}
    for attacker in sorted(choosing, key=lambda c: (c.hidden, c.id)):
        candidates = (allowed if attacker.id in asked else reach)[attacker.fights_for]
        candidates = _not_kept_off(fight, attacker, candidates)
        if kept := kept_target(attacker, candidates):
            targets[attacker.id] = kept
        elif candidates:
            targets[attacker.id] = _least_pressed(fight, attacker, candidates, pressed)
            pressed[targets[attacker.id].id] += 1
    return {attacker: target for attacker, target in targets.items() if attacker in asked}


def last_area(fight: Fight, attacker: Combatant) -> list[Combatant]:
    """Those of their area weapon's last targets who still stand."""
    return [c for c in map(fight.find, attacker.note(AreaTargets).ids) if c and c.standing]


def area_targets(fight: Fight, attacker: Combatant) -> list[Combatant]:
    """Whom an area weapon catches when nobody is named: the same again, or the other side."""
    return last_area(fight, attacker) or within_reach(fight, attacker)


def same_targets(fight: Fight, attacker: Combatant) -> list[Combatant]:
    """Their last target if it stands and then the rest of its group, or an area's last targets."""
    if fight.is_area(attacker):
        return last_area(fight, attacker)
    last = fight.find(attacker.last_target)
    if last is None:
        return []
    reach = within_reach(fight, attacker)
    same = (c for c in reach if c is last or (last.group and c.group == last.group))
    return sorted(same, key=lambda c: (c is not last, c.defenceless))


def next_target(fight: Fight, deed: Deed, spread: Sequence[Combatant]) -> Combatant | None:
    """Where along `spread` a blow goes when its target has fallen. The defenceless come last."""
    attacker = fight.find(deed.actor)
    fallen = fight.find(deed.target)
    if attacker is None or fallen is None:
        return None
    side = fallen.fights_for
    standing = [c for c in spread if c.standing and c.fights_for is side and c is not attacker]
    candidates = _not_kept_off(fight, attacker, worth_attacking(attacker, standing) or standing)
    if not candidates:
        return None
    candidates = [c for c in candidates if not c.defenceless] or candidates
    pressed = _pressed_by_the_gm(fight) if fight.gm_runs(attacker) else Counter()
    return kept_target(attacker, candidates) or _least_pressed(fight, attacker, candidates, pressed)
