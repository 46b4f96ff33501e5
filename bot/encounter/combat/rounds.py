"""Counts and rounds: moving the order on, and what a new round brings."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bot.encounter.combat import ambush, pending, play, turns
from bot.encounter.combat.turn_calls import call_turn
from bot.encounter.health import changes, effects, hurting, status
from bot.encounter.state.action import Action
from bot.encounter.state.buttons import FoesAttack, LetLapse, NextAnyway
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import Step
from bot.rules import harm, naming
from bot.rules.changes import Heal
from bot.rules.dice.sources import Cup
from bot.rules.fighter import ThisRound
from bot.rules.phase import LAST, BeforeInitiative, Count, OnCount, Surprise
from bot.text.cards import EVERYONE, PUBLIC, Audience, Card, Line, gm_if
from bot.text.refusal import Refusal
from bot.text.words import listed

MOST_OFFERS = 20


def press_next(action: Action, turn: int, anyway: bool = False) -> None:
    """The GM's tap moves the order on, after asking about anyone who has yet to attack."""
    fight = action.fight
    if not action.viewer.gm:
        turns.press_done(action, turn)
        return
    turns.require_turn(fight, turn)
    if not anyway and (skipped := turns.yet_to_attack(fight)):
        buttons = [fight.button("Next anyway", NextAnyway(fight.turn))]
        if any(map(fight.goes_with_foes, skipped)):
            buttons.insert(0, fight.button("Foes attack", FoesAttack(fight.turn), main=True))
        cause = f"{naming.doing(skipped, 'has', 'have')} yet to act. Go on without them?"
        raise Refusal(cause, "", *buttons)
    next_count(action)
    if fight.house.rounds and not anyway:
        _leave_round_to_tracker(action)


def _leave_round_to_tracker(action: Action) -> None:
    """Post no card that only names the new round, as the tracker that follows it does that."""
    card = action.record.cards[-1]
    if card.title != f"Round {action.fight.round}" or card.buttons or EVERYONE.share(card.lines):
        return
    if card.lines:
        card.to = Audience.GM
    else:
        action.record.cards.pop()


def type_next(action: Action) -> None:
    """The GM moves the order on, and is told whom of theirs it skips. A player ends their turn."""
    fight = action.fight
    if not action.viewer.gm:
        turns.end_own(action, fight.run_by(action.viewer))
        return
    skipped = [c for c in turns.yet_to_attack(fight) if fight.gm_runs(c)]
    next_count(action)
    public = [card for card in action.record.cards if card.to is PUBLIC]
    if skipped and public:
        text = f"{naming.doing(skipped, 'was', 'were')} skipped."
        public[-1].lines.append(Line(text, PUBLIC, small=True))


def next_count(action: Action, turn: int | None = None, let_lapse: bool = False) -> None:
    """End this count, and the round if it is the last. Nothing else ends a round."""
    fight = action.fight
    action.require_gm("move the order on")
    turns.require_turn(fight, turn)
    turns.require_initiative(action)
    if not let_lapse and (lapsing := turns.loose_ends(fight, action.viewer)):
        raise Refusal(
            f"If the round ends now, {listed(lapsing, most=5)}. "
            "Answer that first, or end it anyway.",
            "",
            fight.button("End the round anyway", LetLapse(fight.turn)),
        )
    action.safe = True
    if close_count(action):
        call_turn(action)
    else:
        _end_round(action)


def close_count(action: Action) -> bool:
    """End this count and begin the next, uncalled. Returns whether the round has another."""
    _end_count(action)
    count = following_count(action.fight)
    if count is not None:
        begin_count(action, count)
    return count is not None


def move_on_if_ready(action: Action) -> bool:
    """Pass an emptied count but the last, and call those who hit last once the rest have acted."""
    fight = action.fight
    if fight.before_initiative:
        return False
    if action.vacated and not fight.acting() and turns.to_come(fight):
        action.vacated = False
    elif not _only_late_callers_are_left(fight):
        return False
    else:
        for combatant in fight.combatants:
            if combatant.able and fight.place(combatant) != LAST:
                combatant.this_round.done = True
    moved = close_count(action)
    if moved:
        call_turn(action)
    return moved


def _only_late_callers_are_left(fight: Fight) -> bool:
    hits_last = fight.system.declaring.hits_last
    held = (fight.find(step.deed.actor) for step in fight.pending if step.held)
    if fight.is_on(LAST) or not any(actor and hits_last(actor) for actor in held):
        return False
    others = (c for c in turns.in_the_order(fight) if fight.place(c) != LAST and not c.hidden)
    return all(turns.has_nothing_left(fight, c) for c in others)


def following_count(fight: Fight) -> Count | None:
    return max(filter(None, map(fight.place, turns.in_the_order(fight))), default=None)


def _end_count(action: Action) -> None:
    fight = action.fight
    play.play_due(action)
    turns.settle_questions(action, fight.combatants)
    pending.leave_count(fight)
    for combatant in fight.combatants:
        if fight.is_on(fight.place(combatant)):
            _pass(combatant)
        combatant.this_round.last_gasp = False
    play.drop_lapsed(action)


def _pass(combatant: Combatant) -> None:
    """Their count has gone by."""
    this_round = combatant.this_round
    if not (this_round.done or this_round.attacks or combatant.able):
        this_round.missed_turn = True
    this_round.done = True


def begin_count(action: Action, count: Count) -> None:
    """Move to that count. A hidden foe whose shot or spell falls on it comes out."""
    fight = action.fight
    assert isinstance(fight.phase, OnCount)
    fight.phase = replace(fight.phase, count=count)
    turns.retire_buttons(fight)
    for combatant in fight.combatants:
        place = fight.place(combatant)
        if place is not None and place > count:
            _pass(combatant)
    ambush.reveal(action, [c for c in pending.lying_in_wait(fight) if fight.place(c) == count])


@contextmanager
def giving_back_turns(action: Action) -> Iterator[set[int]]:
    """Go back to the count of anyone whose turn was lost to a result that changes inside this.

    Those whose own act is taken back are to be added to the set that it yields.
    """
    fight = action.fight

    def is_ready(combatant: Combatant) -> bool:
        waits = any(step.held and step.deed.actor == combatant.id for step in fight.pending)
        return combatant.able and (waits or turns.can_attack_now(fight, combatant))

    stopped = {c.id for c in fight.combatants if not is_ready(c)}
    freed: set[int] = set()
    yield freed
    restored = [c for c in fight.combatants if (c.id in stopped or c.id in freed) and is_ready(c)]
    action.vacated |= bool(restored)
    done = (c for c in restored if c.this_round.done)
    missed = [c for c in done if c.id in freed or c.this_round.missed_turn or c.this_round.tapped]
    for combatant in missed:
        combatant.this_round.done = combatant.this_round.missed_turn = False
    first = max(filter(None, map(fight.place, missed)), default=None)
    # One whose count is still to come just waits for it.
    if first and not isinstance(fight.phase, BeforeInitiative) and first >= fight.phase.count:
        if not fight.is_on(first):
            begin_count(action, first)
        call_turn(action)


def begin_segment(action: Action, segment: Surprise) -> None:
    action.fight.phase = segment
    turns.retire_buttons(action.fight)
    call_turn(action)


def _end_round(action: Action) -> None:
    """Decide all that is left of this round or segment, and begin the next."""
    fight = action.fight
    play.play_defaults(action, lambda prompt: True)
    if action.out_of_dice and pending.due(fight):
        action.say("round", Card("Too many dice for one tap. The GM presses Next again"))
        return
    play.drop_lapsed(action, round_ends=True)
    for combatant in fight.combatants:
        combatant.this_round = ThisRound()
    phase = fight.phase
    if isinstance(phase, Surprise) and phase.segment < phase.segments:
        begin_segment(action, replace(phase, segment=phase.segment + 1))
        return
    fight.phase = BeforeInitiative()
    turns.retire_buttons(fight)
    # Nothing ticks or bleeds in a surprise, which comes before round 1.
    open_round(action, time_passes=not isinstance(phase, Surprise))


def open_round(action: Action, time_passes: bool) -> None:
    """Post the new round's card, with what ticks, wears off or follows from the system's rules."""
    fight = action.fight
    cup = Cup(action.draw)
    card = Card("")
    following = []
    action.touched = {}
    if time_passes:
        fight.round += 1
        with action.with_own_dice():
            for combatant in fight.combatants:
                card.lines += _per_round(action, combatant, cup)
                with action.with_own_dice():
                    following += _by_the_system(action, combatant, cup, card)
        card.lines += effects.expire(fight)
    call = fight.system.declaring.round_call if fight.house.rounds else ""
    card.title = f"Round {fight.round}: {call}" if call else f"Round {fight.round}"
    action.say("round", card, fight.among(action.touched), rolls=cup.rolled)
    pending.park(fight, following)


def _per_round(action: Action, combatant: Combatant, cup: Cup) -> list[Line]:
    """An effect ticks as each of its rounds ends."""
    fight = action.fight
    lines = []
    for effect in combatant.effects:
        if not effect.per_round or combatant.dead or effect.first >= fight.round:
            continue
        text = effect.per_round[1:]
        try:
            amounts = harm.amounts(text, "per round").items()
            totals = [each.roll(cup, purpose, combatant.hidden).total for purpose, each in amounts]
        except Refusal:
            skipped = f"too many dice this round to roll {effect.name}"
            lines += status.condition(fight, combatant, skipped)
            continue
        if effect.per_round.startswith("+"):
            points = max(0, sum(totals))
            changes.apply(action, Heal(combatant.id, points))
            lines += status.condition(fight, combatant, f"+{points} ({effect.name})")
            continue
        # `on fire` and `poisoned` say their kind themselves.
        named = harm.kinds_in(effect.name).intersection(harm.ELEMENTS)
        harms = [replace(each, kinds=each.kinds or named) for each in harm.rolled(text, totals)]
        suffered = hurting.hurt(action, combatant, harms, cup)
        fared = "no effect" if suffered.has_no_effect else f"−{suffered.damage}"
        lines += status.condition(fight, combatant, f"{fared} ({effect.name})")
        lines += hurting.causes(fight, combatant, suffered)
    return lines


def _by_the_system(action: Action, combatant: Combatant, cup: Cup, card: Card) -> list[Step]:
    """Put the system's results on the card, and return what follows from them."""
    fight = action.fight
    following = []
    for result in fight.system.rounds.new_round(fight, combatant, cup):
        following += changes.apply_all(action, result)
        card.lines += [Line(result.headline, gm_if(result.secret)), *result.lines]
        action.private |= result.tells_gm and action.viewer.gm
        for offer in result.offers:
            button = fight.button(offer.label, offer.control)
            if button not in card.buttons and len(card.buttons) < MOST_OFFERS:
                card.buttons.append(button)
    return following
