"""The GM's combatants: their targets and weapons, and one tap for all their attacks."""

from collections.abc import Sequence

from bot import limits
from bot.encounter.combat import ambush, attacks, initiative, pending, play, remedies, rounds, turns
from bot.encounter.combat.special_attacks import SpecialAttacks, take_answer
from bot.encounter.combat.turn_calls import call_turn
from bot.encounter.health import changes
from bot.encounter.lookup import defaults, targeting
from bot.encounter.lookup.calls import Call
from bot.encounter.lookup.panel_state import PanelState, Undecided, attacker_token
from bot.encounter.state.action import Action
from bot.encounter.state.buttons import FoesAttack, FoesAttackAnyway, Next, OpenScreen, UsePower
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import Step
from bot.rules import naming
from bot.rules.attack import Shot
from bot.rules.changes import Keep
from bot.rules.deeds.strike import AreaTargets, Strike
from bot.text.cards import PUBLIC, Audience, Card, Line, Tone
from bot.text.refusal import Refusal

#: A quarter of an action's dice is kept for what cannot be foreseen, such as a critical hit.
DICE_A_TAP = limits.DICE_AN_ACTION * 3 // 4


def attack(action: Action, turn: int | None = None, anyway: bool = False) -> None:
    """Roll every attack that the GM's combatants have on this count.

    One who is prone stands up instead, and one with no weapon left picks it up.
    It runs on through the GM's counts, and never ends the round.
    """
    fight = action.fight
    action.require_gm("make the foes attack")
    turns.require_turn(fight, turn)
    turns.require_initiative(action)
    action.safe = True
    if not fight.house.rounds:
        _attack_with_rounds_off(action, turn)
        return
    volley = _Volley(action)
    called = bool(_gms(fight, fight.acting()))
    if not called:
        _require_closable(fight, anyway)
        if not rounds.close_count(action):
            return
        if not _gms(fight, fight.acting()):
            call_turn(action)
            return
    while True:
        play.play_due(action)
        volley.recover(_gms(fight, fight.acting()))
        volley.roll(_gms(fight, fight.acting()))
        if not _runs_on(fight):
            break
        rounds.close_count(action)
        called = False
    if called and not (action.record.cards or volley.finished):
        _explain_silence(fight, _gms(fight, fight.acting()))
    if not called and fight.acting():
        call_turn(action)
    volley.report()


def _attack_with_rounds_off(action: Action, turn: int | None) -> None:
    """Those of the GM's who have yet to act take their turns, or else all take another."""
    fight = action.fight
    own = _gms(fight, defaults.own(fight, action.viewer))
    if not own:
        raise Refusal("You run no foe or ally here yet.", fight.foe_command)
    if turn is not None:
        turns.require_unspent(turn, own, fight.button("Foes attack", FoesAttack(fight.turn)))
    able = defaults.able_among(own, action.viewer)
    opposed = [c for c in able if fight.opponents(c)]
    if not opposed:
        defaults.require_opponents(fight, able[0])
    free = [c for c in opposed if not pending.has_begun_something(fight, c.id)]
    if not free:
        _explain_silence(fight, opposed)
    acting = turns.with_a_turn(fight, free)
    turns.spend_buttons(fight, acting)
    volley = _Volley(action)
    volley.recover(acting)
    volley.roll([c for c in acting if not c.this_round.done])
    volley.report()


def attack_with(action: Action, who: Sequence[int]) -> None:
    """Roll every attack that these have left.

    Only these, in or out of turn. The hidden are revealed.
    """
    fight = action.fight
    action.require_gm("make the foes attack")
    action.safe = True
    named = fight.among(who)
    attackers = [c for c in named if c.could_act] or defaults.able_among(named, action.viewer)
    defaults.require_opponents(fight, attackers[0])
    if draft := announced(fight, attackers):
        raise Undecided(draft)
    if not fight.house.rounds:
        attackers = turns.with_a_turn(fight, attackers)
    ready = [c for c in attackers if turns.has_attacks(fight, c)]
    if not ready:
        cause = f"{naming.doing(attackers, 'has', 'have')} no attack left this round."
        raise Refusal(cause, f"/attack attacker:{attackers[0].name}")
    lurking = [c for c in ready if c.hidden and turns.can_attack_now(fight, c)]
    ambush.reveal(action, [c for c in lurking if not _waits_for_figures(fight, c)])
    initiative.seat_newcomers(action)
    volley = _Volley(action)
    volley.roll(ready)
    if not (volley.blows or volley.is_special):
        raise Refusal(f"{naming.roll_call(ready, most=3)} cannot attack now.", "/fight show")
    volley.report()


def attack_as_answered(action: Action, control: UsePower) -> None:
    """Play the turns that waited for the GM to choose between a breath and blows."""
    attackers = take_answer(action, control)
    action.safe = True
    volley = _Volley(action)
    volley.roll(attackers)
    volley.report()


def _waits_for_figures(fight: Fight, attacker: Combatant) -> bool:
    """Whether its blow must wait for an unknown figure, until when it stays hidden."""
    target = targeting.share_out(fight, [attacker]).get(attacker.id)
    call = Call([attacker], [target], "", Shot()) if target else None
    return call is not None and attacks.waits_for_figures(fight, call, attacker)


def announced(fight: Fight, among: Sequence[Combatant]) -> PanelState | None:
    """The panel for the first of the GM's who have a called shot still to name."""
    unnamed = fight.system.declaring.shots_not_yet_named
    aiming = [c for c in among if fight.gm_runs(c) and unnamed(fight, c)]
    if not aiming:
        return None
    alike = (c for c in fight.combatants if c.could_act and c.hidden == aiming[0].hidden)
    groups = naming.groups(alike)
    whole_group = next(group for group in groups if aiming[0] in group)
    together = all(member in aiming for member in whole_group)
    attackers = whole_group if together else aiming[:1]
    # With no target chosen, the panel has each aim at its own.
    return PanelState(attacker_token(attackers), aiming=True)


def _gms(fight: Fight, among: Sequence[Combatant]) -> list[Combatant]:
    return [c for c in among if fight.goes_with_foes(c)]


def _yet_to_act(fight: Fight, among: Sequence[Combatant]) -> list[Combatant]:
    """One who has typed all their attacks has acted, though their turn is open."""
    return [c for c in among if not turns.has_played(fight, c)]


def _require_closable(fight: Fight, anyway: bool) -> None:
    if not _gms(fight, turns.to_come(fight)):
        cause = "Nobody of yours has an attack left this round."
        buttons = [fight.button("Next", Next(fight.turn))]
        if hidden := [c for c in fight.combatants if c.hidden and c.could_act]:
            cause += f" {naming.doing(hidden, 'takes', 'take')} no part until you reveal them."
            buttons.insert(0, fight.button("GM screen", OpenScreen()))
        raise Refusal(cause, "", *buttons)
    if not anyway and (late := _yet_to_act(fight, fight.acting())):
        raise Refusal(
            f"{naming.doing(late, 'has', 'have')} yet to act. Go on without them?",
            "",
            fight.button("Foes attack anyway", FoesAttackAnyway(fight.turn)),
        )


def _runs_on(fight: Fight) -> bool:
    count = max(turns.counts_to_come(fight), default=None)
    acting = fight.acting()
    if count is None or _gms(fight, acting) or pending.questions(fight):
        return False
    coming = [c for c in turns.to_come(fight) if fight.place(c) == count]
    players = [c for c in [*acting, *coming] if not fight.goes_with_foes(c)]
    return bool(_gms(fight, coming)) and not _yet_to_act(fight, players)


def _explain_silence(fight: Fight, held_up: Sequence[Combatant]) -> None:
    """Nothing was rolled, as a shot is still to be named or ruled on."""
    if draft := announced(fight, held_up):
        raise Undecided(draft)
    cause = f"{naming.doing(held_up, 'waits', 'wait')} for an answer. Give that first."
    raise Refusal(cause, "/fight show")


class _Volley:
    """The blows of one tap, kept within what one action may roll."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.fight = action.fight
        self.blows = 0
        self.dice = 0
        #: Whether it has played a special attack, or asked about one.
        self.is_special = False
        self.passed_over: list[Combatant] = []
        self.left_over: list[Combatant] = []
        self.finished: list[Combatant] = []

    def recover(self, among: Sequence[Combatant]) -> None:
        """Those who are prone or empty-handed spend their turn on that, unless they are to aim."""
        fight = self.fight
        unnamed = fight.system.declaring.shots_not_yet_named
        needing = (c for c in among if c.remedies)
        free = [c for c in needing if not (unnamed(fight, c) and defaults.usable_weapons(fight, c))]
        if recovered := remedies.take_usual(self.action, free):
            turns.end(self.action, recovered)
            self.finished += recovered

    def roll(self, attackers: Sequence[Combatant]) -> None:
        """Roll all that these attackers have left.

        As one result. A shot that is announced, or waits for an answer, keeps its turn.
        """
        fight = self.fight
        unnamed = fight.system.declaring.shots_not_yet_named
        named = [c for c in attackers if not unnamed(fight, c)]
        free = [c for c in named if not pending.has_begun_something(fight, c.id)]
        specials = SpecialAttacks(self.action, free, targeting.share_out(fight, free))
        steps: list[Step] = []
        finished = []
        for attacker in free:
            if attacker.id in specials.undecided:
                continue
            own = self._steps(attacker, specials)
            if self._fits(own):
                steps += own
                finished.append(attacker)
            else:
                self.left_over.append(attacker)
        deeds = specials.begin(finished)
        if steps:
            play.play(self.action, steps, spread=[c for c in fight.combatants if c.standing])
        specials.play(deeds)
        specials.ask()
        self.is_special |= bool(deeds or specials.undecided)
        if rearming := [c for c in finished if self._goes_on_with_another_weapon(c)]:
            finished = [c for c in finished if c not in rearming]
            self.roll(rearming)
        if not (fight.before_initiative and fight.house.rounds):
            turns.end(self.action, finished)
        self.finished += finished

    def _goes_on_with_another_weapon(self, attacker: Combatant) -> bool:
        fight = self.fight
        if defaults.usual_weapon(fight, attacker) == fight.weapon(attacker).name:
            return False
        ready = attacker.able and turns.can_attack_now(fight, attacker)
        return ready and bool(targeting.within_reach(fight, attacker))

    def _steps(self, attacker: Combatant, specials: SpecialAttacks) -> list[Step]:
        fight = self.fight
        target = specials.targets.get(attacker.id)
        if specials.takes_its_turn(attacker):
            return []
        steps = []
        if target and turns.has_attacks(fight, attacker):
            attacks.take_up_usable(self.action, attacker)
            in_area = targeting.area_targets(fight, attacker) if fight.is_area(attacker) else []
            try:
                steps = attacks.all_left(self.action, attacker, in_area or [target])
            except Refusal as refusal:
                # One whom the rules refuse must not hold up the rest.
                attacks.tell_gm(self.action, Line(refusal.cause, PUBLIC))
        if not steps and not turns.has_played(fight, attacker):
            self.passed_over.append(attacker)
        return specials.rolled(attacker, steps)

    def _fits(self, steps: list[Step]) -> bool:
        blows = self.blows + len(steps)
        dice = self.dice + sum(step.deed.most_dice(self.fight) for step in steps)
        if steps and self.blows and (blows > limits.BLOWS_AN_ACTION or dice > DICE_A_TAP):
            return False
        self.blows = blows
        self.dice = dice
        return True

    def report(self) -> None:
        """Say who made no attack, and who is left for another tap.

        What the results leave unsaid goes on the last of them.
        """
        action = self.action
        lines = []
        if self.passed_over:
            who = naming.doing(self.passed_over, "makes", "make")
            lines.append(Line(f"{who} no attack this round.", PUBLIC))
        if self.left_over:
            who = naming.roll_call(self.left_over, most=3)
            lines.append(Line(f"Too many dice for one tap. Press again for {who}.", PUBLIC))
        if public := [card for card in action.record.cards if card.to is PUBLIC]:
            results = [card for card in public if card.tone is not Tone.ASKING]
            (results or public)[-1].lines += lines
        elif done := [c for c in self.finished if not self.fight.waiting(c, Strike)]:
            title = naming.doing(done, "is done", "are done")
            action.say("done", Card(title, lines), actor=naming.roll_call(done))


def set_targets(action: Action, who: Sequence[int], targets: Sequence[int]) -> None:
    """Choose whom they will attack. Several are shared out evenly, or all caught in an area."""
    action.require_gm("choose a foe's target")
    fight = action.fight
    attackers = fight.among(who)
    standing = [c for c in fight.among(targets) if c.standing]
    caught = []
    for place, attacker in enumerate(attackers):
        opponents = [c for c in standing if c.fights_for is not attacker.fights_for]
        if not opponents:
            cause = f"Choose a target who is standing against {attacker.the}."
            raise Refusal(cause, "/fight show")
        attacker.last_target = opponents[place % len(opponents)].id
        if fight.is_area(attacker):
            changes.apply(action, Keep(attacker.id, AreaTargets(tuple(c.id for c in opponents))))
            caught += opponents
    caught += fight.among(attacker.last_target for attacker in attackers)
    chosen = fight.among(dict.fromkeys(target.id for target in caught))
    title = f"{naming.roll_call(attackers, most=3)} will attack {naming.roll_call(chosen, most=3)}"
    action.say("orders", Card(title, to=Audience.GM))


def set_weapon(action: Action, who: Sequence[int], weapon: str) -> None:
    """Have them take up that weapon. Those who have no such weapon keep their own."""
    action.require_gm("choose a foe's weapon")
    fight = action.fight
    named = fight.among(who)
    armed = [c for c in named if any(held.name == weapon for held in fight.weapons(c))] or named
    for combatant in armed:
        name = defaults.read_weapon(fight, combatant, weapon)
        if name != fight.weapon(combatant).name:
            combatant.this_round.next_blow = 0
        combatant.last_weapon = name
    title = f"{naming.roll_call(armed, most=3)} will use: {fight.weapon(armed[0]).label}"
    action.say("orders", Card(title, to=Audience.GM))
