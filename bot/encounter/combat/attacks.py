"""From a command, the panel, Again or Same target to blows that are rolled or wait."""

from math import ceil

from msgspec.structs import replace

from bot import limits
from bot.encounter.combat import ambush, initiative, pending, play, turns, unknowns, waiting_taps
from bot.encounter.health import changes
from bot.encounter.lookup import defaults, targeting
from bot.encounter.lookup.calls import (
    Call,
    from_draft,
    read_call,
    ready,
    require_complete,
    still_standing,
)
from bot.encounter.lookup.defaults import Typed
from bot.encounter.lookup.panel_state import (
    WEAPON_GONE,
    PanelControl,
    PanelState,
    Shoot,
    Undecided,
    weapon_token,
)
from bot.encounter.lookup.parts import no_such_part
from bot.encounter.state.action import Action
from bot.encounter.state.buttons import OpenScreen, SameTarget
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import Step, of_kind
from bot.rules.attack import Shot
from bot.rules.deeds import friendly_fire
from bot.rules.deeds.strike import Strike
from bot.rules.phase import Surprise
from bot.rules.weapon import Weapon
from bot.text.cards import PUBLIC, Audience, Card, Line
from bot.text.refusal import Refusal

UNPAID = "Weapons that could not be used"


def plain_attack(action: Action, typed: Typed) -> None:
    call = read_call(action, typed, plain=True)
    require_complete(action, call, typed, plain=True)
    make(action, call)
    turns.end_if_in_turn(action, call.attackers)


def called_shot(action: Action, typed: Typed) -> None:
    """Play `/calledshot`: roll a shot that waits, announce one, or make one."""
    call = read_call(action, typed)
    if call.attackers and _roll_held(action, call):
        turns.end_if_in_turn(action, call.attackers)
        return
    unnamed = not (call.targets and call.shot.part)
    if unnamed and not action.table and _announce(action, call.attackers, typed.attacks):
        action.record.sealed = True
        action.safe &= not (typed.target or typed.part)
        return
    require_complete(action, call, typed, plain=False)
    make(action, call, typed.attacks)
    turns.end_if_in_turn(action, call.attackers)


def _announce(action: Action, attackers: list[Combatant], attacks: int | None) -> bool:
    """Announce their shots if the system calls for that now. Returns whether it did."""
    fight = action.fight
    announced = False
    for alike in ambush.apart(attackers):
        if said := fight.system.declaring.announcement(fight, alike, attacks):
            for attacker in alike:
                waiting_taps.make_way(action, attacker, tapped=False)
            play.tell(action, said, alike)
            announced = True
    return announced


def shoot(action: Action, control: PanelControl) -> None:
    """Make the attack that the panel shows."""
    call = from_draft(action, control.draft(action.fight).ready(action.fight))
    action.safe = True
    turns.end_if_spent(action, call.attackers)
    waits = waiting_taps.must_wait(action.fight, action.viewer, call.attackers[0])
    if waits or not (call.shot.part and _roll_held(action, call)):
        make(action, call, tapped=True)


def again(action: Action, entry: int) -> None:
    """Repeat the attack of that entry, or open the panel if it no longer fits."""
    fight = action.fight
    record = action.memory.record(entry)
    steps = [s for r in record.resolutions if r.n == entry for s in r.steps] if record else []
    strikes = [strike for _, strike in of_kind(steps, Strike)]
    actors = {strike.actor for strike in strikes}
    attackers = [c for c in fight.combatants if c.id in actors and not c.hidden]
    if not attackers:
        raise Refusal("That attacker is no longer in the fight.", "/fight show")
    targets = [c for c in fight.combatants if any(c.id in strike.whom for strike in strikes)]
    call = Call(ready(action, attackers), targets, strikes[0].weapon, strikes[0].shot)
    if len(call.attackers) == 1 and not weapon_token(fight, call.attackers[0], call.weapon):
        raise Undecided(call.draft(fight), WEAPON_GONE)
    call.own_choice = len(targets) > 1 and all(map(fight.gm_runs, attackers))
    call = still_standing(fight, call)
    first = call.attackers[0]
    if call.shot.part and fight.system.declaring.would_be_late(fight, first):
        raise Undecided(call.draft(fight), "No called shot is announced, so nothing was spent yet.")
    require_usable(fight, first, call.weapon)
    action.safe = True
    turns.end_if_spent(action, call.attackers)
    make(action, call, tapped=True)


def require_usable(fight: Fight, attacker: Combatant, weapon: str = "") -> None:
    """If they cannot use that weapon now, open the panel on one that they can, or on Pick up."""
    cause = defaults.objection(fight, attacker, weapon)
    if cause and (defaults.usable_weapons(fight, attacker) or attacker.remedies):
        raise Undecided(PanelState(attacker.id), cause)


def take_up_usable(action: Action, attacker: Combatant) -> None:
    """Have one of the GM's take another weapon if the one in hand is no use, and tell the GM."""
    fight = action.fight
    held = fight.weapon(attacker)
    usable = fight.weapon(attacker, defaults.usual_weapon(fight, attacker))
    if usable != held:
        attacker.last_weapon = usable.name
        cause = "has dropped" if attacker.has_dropped(held.name) else "cannot pay for"
        text = f"{cause} the {held.label}, and uses the {usable.label}."
        tell_gm(action, Line(text, PUBLIC, attacker.name))


def tell_gm(action: Action, line: Line) -> None:
    """Add to the action's one private card on weapons that could not be used."""
    card = next((card for card in action.record.cards if card.title == UNPAID), None)
    if card is None:
        card = Card(
            UNPAID, to=Audience.GM, buttons=[action.fight.button("GM screen", OpenScreen())]
        )
        action.record.cards.append(card)
    card.lines.append(line)


def _roll_held(action: Action, call: Call) -> bool:
    """Calling a shot that was named before initiative rolls it now, even out of turn."""
    fight = action.fight
    declaring = fight.system.declaring
    attacker = call.attackers[0]
    if fight.before_initiative or len(call.attackers) > 1 or declaring.hits_last(attacker):
        return False
    if declaring.shots_not_yet_named(fight, attacker):
        return False
    for step, strike in of_kind(fight.pending, Strike):
        if strike.actor != attacker.id:
            continue
        same_target = all(target.id == strike.target for target in call.targets)
        if (
            step.held
            and not step.question
            and same_target
            and call.shot.part in ("", strike.shot.part)
        ):
            _release(action, step, strike, call)
            return True
    return False


def _release(action: Action, step: Step, strike: Strike, call: Call) -> None:
    """What is typed now is added to what was named then."""
    fight = action.fight
    play.settle_first(action, call.attackers)
    if not pending.take(fight, [step]):
        return
    ambush.reveal(action, call.attackers)
    with_bonus = call.shot if call.shot.bonus else strike.shot
    shot = replace(
        strike.shot,
        bonus=with_bonus.bonus,
        circumstances=with_bonus.circumstances,
        tactics=call.shot.tactics or strike.shot.tactics,
    )
    step.deed = strike = replace(strike, shot=shot, weapon=call.weapon or strike.weapon)
    step.held = False
    step.timing = fight.timing(call.attackers[0])
    if action.table:
        step.table = []
    check(action, strike)
    play.play(action, [step], action.table)


def make(action: Action, call: Call, attacks: int | None = None, tapped: bool = False) -> None:
    """Roll the call's blows, or hold those that must wait for their attacker's count."""
    fight = action.fight
    declaring = fight.system.declaring
    action.expect(len(call.attackers))
    _drop_unallowed(action, call.attackers)
    for attacker in call.attackers:
        waiting_taps.make_way(action, attacker, tapped)
    lurking = (attacker for attacker in call.attackers if attacker.hidden)
    at_once = [c for c in lurking if not declaring.bind(fight, c, call.shot, attacks).held]
    ambush.reveal(action, [c for c in at_once if not waits_for_figures(fight, call, c)])
    initiative.seat_newcomers(action, call.attackers)
    play.settle_first(action, call.attackers)
    chosen = targeting.share_out(fight, call.attackers, call.targets) if call.own_choice else {}
    steps: list[Step] = []
    aiming: list[Strike] = []
    for place, attacker in enumerate(call.attackers):
        # A save that was rolled just now may have stopped them.
        if not attacker.could_act:
            continue
        if not call.weapon and fight.gm_runs(attacker):
            take_up_usable(action, attacker)
        elif not call.weapon and not action.table:
            require_usable(fight, attacker)
        strikes = _strikes(fight, call, attacker, place, chosen.get(attacker.id))
        for strike in {each.target: each for each in strikes}.values():
            check(action, strike, call)
        timing = fight.timing(attacker)
        binding = declaring.bind(fight, attacker, call.shot, attacks)
        for change in binding.changes:
            changes.apply(action, change)
        action.record.sealed |= binding.binds
        if binding.timing is not None:
            timing = binding.timing
        own = [Step(strike, timing=timing, held=binding.held) for strike in strikes]
        if tapped and not binding.held and waiting_taps.must_wait(fight, action.viewer, attacker):
            _hold_tapped(action, attacker, own, call.targets, binding.binds)
        elif binding.held:
            aiming += strikes
        steps += own
        if len(steps) > limits.BLOWS_AN_ACTION:
            raise Refusal(
                f"One action can roll {limits.BLOWS_AN_ACTION:,} blows at most. Split the group.",
                "attacker:Goblin 1-50",
            )
    _say_aiming(action, aiming)
    if steps:
        play.play(action, steps, action.table, call.targets)
    # What a foe aims at is the GM's until it is rolled.
    if any(step.id and fight.house.hides(fight.fighter(step.deed.actor)) for step in steps):
        action.safe = False


def _hold_tapped(
    action: Action, attacker: Combatant, steps: list[Step], spread: list[Combatant], binds: bool
) -> None:
    """Have a player's tapped blows wait for their count, and say so."""
    fight = action.fight
    _, first = of_kind(steps, Strike)[0]
    if first.shot.part and isinstance(fight.phase, Surprise):
        # It would roll in round 1 without having been announced for it.
        raise Refusal(f"{attacker.subject} is surprised, and cannot aim until round 1.", "/attack")
    waiting_taps.hold(steps, spread, binds)
    words = f"{'aim at' if first.shot.part else 'attack'} {first.attack(fight).mark}"
    waiting_taps.say_waiting(action, attacker, words)


def waits_for_figures(fight: Fight, call: Call, attacker: Combatant) -> bool:
    strikes = _strikes(fight, call, attacker, 0, None) if attacker.unknown else []
    return bool(strikes) and all(unknowns.question(fight, Step(strike)) for strike in strikes)


def _drop_unallowed(action: Action, attackers: list[Combatant]) -> None:
    """A new attack replaces one that the GM has yet to allow, unless that is a named shot."""
    fight = action.fight
    ids = {attacker.id for attacker in attackers}
    asked = (step for step, prompt in pending.questions(fight) if prompt.key == friendly_fire.KEY)
    replaced = [step for step in asked if step.deed.actor in ids and not step.held]
    why = Line("It had yet to be allowed, and a new attack takes its place.", PUBLIC)
    play.stop(action, replaced, "{} is withdrawn", [why])


def all_left(action: Action, attacker: Combatant, targets: list[Combatant]) -> list[Step]:
    """Every plain attack that they still have this round, with the weapon in hand.

    They are at the first target, unless the weapon has an area.
    """
    fight = action.fight
    target = targets[0]
    left = fight.attacks_left(attacker, target=target.id)
    if not left:
        return []
    aimed_at = targets if fight.is_area(attacker) else _enough_for(fight, attacker, target)
    strikes = _strikes(fight, Call([attacker], aimed_at, "", Shot()), attacker, 0)
    first = strikes[0]
    check(action, first)
    attack = first.attack(fight)
    for _ in range(left - 1):
        routine = range(_blows_at(fight, attacker, attack.weapon, 1))
        strikes += [replace(first, shot=Shot(blow=blow), follows=blow > 0) for blow in routine]
    wanted = min(len(strikes), limits.BLOWS_AN_ACTION)
    paid = fight.system.attacks.affordable(attack, wanted)
    timing = fight.timing(attacker)
    return [Step(strike, timing=timing) for strike in strikes[:paid]]


def _blows_at(fight: Fight, attacker: Combatant, weapon: Weapon, targets: int) -> int:
    """How many of a routine's blows can fall on that many targets."""
    most = fight.system.parts.most_blows_at_one(attacker)
    return min(len(weapon.blows), most * targets) if most else len(weapon.blows)


def _enough_for(fight: Fight, attacker: Combatant, target: Combatant) -> list[Combatant]:
    """The target, and as many beside it as are needed to take the whole routine."""
    most = fight.system.parts.most_blows_at_one(attacker)
    if not most:
        return [target]
    front = targeting.front_rank(targeting.within_reach(fight, attacker))
    needed = ceil(len(fight.wielded(attacker).blows) / most)
    return [target, *(c for c in front if c is not target)][:needed]


def _strikes(
    fight: Fight, call: Call, attacker: Combatant, place: int, chosen: Combatant | None = None
) -> list[Strike]:
    """A called shot is one blow of a routine, and a plain attack is all that are left."""
    targets = [c for c in call.targets if c is not attacker]
    if not targets:
        raise Refusal(f"{attacker.subject} cannot be their own target.", "/calledshot")
    weapon = fight.wielded(attacker, call.weapon)
    if len(targets) > 1 and fight.system.attacks.is_area(weapon):
        nearest, *others = (target.id for target in targets)
        return [
            Strike(
                actor=attacker.id,
                target=nearest,
                others=tuple(others),
                weapon=weapon.name,
                shot=call.shot,
            )
        ]
    if chosen and (len(call.attackers) > 1 or call.shot.part or len(weapon.blows) == 1):
        targets = [chosen]
    elif chosen:
        targets = targeting.front_rank(targets)
    named = [strike for strike in fight.waiting(attacker, Strike) if strike.weapon == weapon.name]
    first = (fight.next_blow(attacker, weapon) + len(named)) % len(weapon.blows)
    strikes = []
    end = _blows_at(fight, attacker, weapon, len(targets) if len(call.attackers) == 1 else 1)
    for blow in range(first, first + 1 if call.shot.part else max(first + 1, end)):
        target = targets[(place if len(call.attackers) > 1 else blow) % len(targets)]
        strike = Strike(
            actor=attacker.id,
            target=target.id,
            weapon=weapon.name,
            shot=replace(call.shot, blow=blow),
            follows=blow > first,
            at_the_fallen=not target.standing,
        )
        strikes.append(strike)
    return strikes


def _say_aiming(action: Action, held: list[Strike]) -> None:
    fight = action.fight
    for attackers in ambush.apart(fight.among(dict.fromkeys(strike.actor for strike in held))):
        ids = {attacker.id for attacker in attackers}
        own = [strike for strike in held if strike.actor in ids]
        if said := fight.system.declaring.aiming(fight, [strike.attack(fight) for strike in own]):
            play.tell(action, said, [*attackers, *fight.among(s.target for s in own)])


def check(action: Action, strike: Strike, call: Call | None = None) -> None:
    """Refuse a blow that the rules forbid, before anything is spent."""
    fight = action.fight
    attack = strike.attack(fight)
    fight.system.attacks.check(attack)
    part = strike.shot.part
    parts = fight.system.parts
    if not part or not (parts.immune(attack.target) or parts.lacks(attack.target, part)):
        return
    offer = []
    if call:
        plain = replace(call, shot=replace(call.shot, part="", difficulty=0))
        shoot_plainly = Shoot.of(fight, action.interaction[-9:], plain.draft(fight))
        offer = [fight.button("Plain attack", shoot_plainly, main=True)]
    if not parts.immune(attack.target):
        raise no_such_part(fight, action.viewer, fight.fighter(strike.target), part, *offer)
    raise Refusal(
        f"{attack.target.subject} has no vital anatomy, so a called shot is useless. "
        "Nothing was spent: make a plain attack instead.",
        f"/attack target:{attack.target.name}",
        *offer,
    )


def attack(action: Action, turn: int) -> None:
    """Play Same target: all of a character's plain attacks, at their last target."""
    fight = action.fight
    turns.require_turn(fight, turn)
    attacker = _whose_tap(action, turn)
    if fight.system.declaring.shots_not_yet_named(fight, attacker):
        raise Undecided(PanelState(attacker.id, aiming=True))
    defaults.require_opponents(fight, attacker)
    require_usable(fight, attacker)
    targets = targeting.same_targets(fight, attacker)
    if not targets:
        raise Undecided(PanelState(attacker.id))
    action.safe = True
    if fight.house.rounds:
        attacker.this_round.served_on = fight.turn
    else:
        turns.spend_buttons(fight, [attacker])
    turns.end_if_spent(action, [attacker])
    play.settle_first(action, [attacker])
    # A save that was rolled just now may have stopped them.
    if not attacker.able:
        return
    steps = all_left(action, attacker, targets)
    if steps and waiting_taps.must_wait(fight, action.viewer, attacker):
        _hold_tapped(action, attacker, steps, targets, binds=False)
    play.play(action, steps, spread=targets)


def _whose_tap(action: Action, turn: int) -> Combatant:
    """One of the presser's characters: the first on this count with an attack left."""
    fight = action.fight
    own = defaults.own(fight, action.viewer)
    own = [c for c in own if c.seat == action.viewer.seat and fight.is_gms_character(c)] or own
    if not fight.house.rounds:
        turns.require_unspent(turn, own, fight.button("Same target", SameTarget(fight.turn)))
    able = defaults.able_among(turns.served_by(turn, own) or own, action.viewer)
    if fight.house.rounds:
        to_act = [c for c in able if not c.this_round.done]
    else:
        to_act = turns.with_a_turn(fight, able)
    if not to_act:
        raise turns.already_done(fight, able, own)
    likely = [c for c in to_act if fight.is_turn_of(c)] or to_act
    for combatant in likely:
        if turns.can_attack_now(fight, combatant):
            return combatant
    first = likely[0]
    if pending.has_begun_something(fight, first.id):
        cause = f"{first.subject} has begun something that waits for its count or an answer."
        raise Refusal(cause, "/fight show")
    done = turns.turn_buttons(fight, [first])[-1:] if fight.is_turn_of(first) else []
    raise Refusal(f"{first.subject} has no attack left this round.", "", *done)
