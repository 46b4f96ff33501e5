"""Calling those whose count has come, and keeping the next thing to tap on the last card."""

from msgspec.structs import replace

from bot.encounter.combat import pending, questions, turns
from bot.encounter.state.action import Action
from bot.encounter.state.buttons import (
    EndFight,
    FoesAttack,
    Join,
    Next,
    OpenScreen,
    RollInitiative,
)
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.rules import naming
from bot.rules.fighter import Side
from bot.rules.phase import LAST, OnCount
from bot.text.cards import PUBLIC, Button, Card, Line, Tone, in_rows

#: A call to a whole side of more than these names nobody.
MOST_NAMED = 3


def side_on_count(fight: Fight) -> Side | None:
    """The side whose turn it is, if all of it who can act are on this count and nobody else is."""
    acting = fight.acting()
    if not acting:
        return None
    side = acting[0].side
    return side if acting == [c for c in fight.combatants if c.side is side and c.able] else None


def call_turn(action: Action) -> None:
    """Tell those on the present count that it has come."""
    action.say("turn", _call(action.fight))


def _call(fight: Fight) -> Card:
    acting = fight.acting()
    by_side = {side: [c for c in acting if c.side is side] for side in Side}
    present = [side for side in Side if by_side[side]]
    card = Card(": ".join(filter(None, (str(fight.phase), naming.roll_call(acting)))))
    card.calls = fight.players_of(c for c in acting if _has_a_choice(fight, c))
    card.ping = "Your turn."
    if isinstance(fight.phase, OnCount) and not fight.is_on(LAST):
        if len(present) == 1:
            unnamed = len(naming.groups(acting)) > MOST_NAMED and side_on_count(fight)
            card.title = f"{present[0].title()} · {fight.phase if unnamed else card.title}"
        else:
            card.title = "Both sides act together"
            card.lines = [Line(naming.roll_call(by_side[s]), PUBLIC, s.title()) for s in present]
    return card


def _has_a_choice(fight: Fight, combatant: Combatant) -> bool:
    """Not if their act is under way, nor if their turn only waits for an answer."""
    is_over = combatant.this_round.tapped and not turns.has_attacks(fight, combatant)
    return not (is_over or pending.has_begun_something(fight, combatant.id))


def offer_what_is_next(action: Action, before: Fight) -> None:
    """End the action on a card with the next thing to tap, as the tracker may be far above."""
    fight = action.fight
    _call_again_if_overtaken(action)
    last = next((card for card in reversed(action.record.cards) if card.to is PUBLIC), None)
    # A new round's tracker comes after its cards.
    if last is None or fight.ended or fight.round > before.round:
        return
    taps = _next_taps(
        fight, is_a_call=bool(last.ping), after_a_result=bool(action.record.resolutions)
    )
    own = {button.label for button in last.buttons}
    rows = ([b for b in row if b.label not in own] for row in (questions.open_buttons(fight), taps))
    added = in_rows(*rows)
    if last.tone is Tone.ASKING:
        added = [replace(button, main=False) for button in added]
    elif any(button.main for button in added):
        last.buttons = [replace(button, main=False) for button in last.buttons]
    last.buttons += added


def _call_again_if_overtaken(action: Action) -> None:
    """What rolls by itself on a count comes after its call, which then calls only who is left."""
    cards = action.record.cards
    public = [card for card in cards if card.to is PUBLIC]
    overtaken = [card for card in public[:-1] if card.ping]
    if not overtaken:
        return
    only_calls = {entry.n for entry in action.record.entries if entry.kind == "turn"}
    for card in overtaken:
        card.calls, card.ping = [], ""
        if card.entry in only_calls and not any(line.small for line in card.lines):
            cards[:] = [each for each in cards if each is not card]
    if not public[-1].ping and (again := _call(action.fight)).calls:
        cards.append(again)


def declaring_buttons(fight: Fight) -> list[Button]:
    """What players can tap before initiative."""
    offers = fight.system.declaring.tracker_offers(fight.turn)
    buttons = [fight.button(offer.label, offer.control) for offer in offers]
    party = (c for c in fight.combatants if c.able and not fight.goes_with_foes(c))
    return [*buttons, *turns.panel_buttons(fight, party)]


def _next_taps(fight: Fight, is_a_call: bool, after_a_result: bool) -> list[Button]:
    has_foes = any(c.side is Side.FOES and not c.hidden for c in fight.all_who_fought)
    is_won = has_foes and not fight.a_foe_stands
    end = [fight.button("End the fight", EndFight(), main=True)] if is_won else []
    if not (fight.is_fight and fight.house.rounds):
        return end
    if fight.before_initiative:
        # A table that rolls its attacks with no initiative does not want it.
        if is_won or after_a_result or not fight.has_party:
            return end
        join = [fight.button("Join", Join())] if fight.round == 1 else []
        roll = fight.button("Roll initiative", RollInitiative(fight.turn), main=True)
        return [*declaring_buttons(fight), *join, roll] if has_foes else join
    seated = (c for c in fight.combatants if c.seat is not None)
    players = [c for c in seated if not fight.goes_with_foes(c) and fight.is_turn_of(c)]
    if is_a_call:
        screen = [] if players else [fight.button("GM screen", OpenScreen())]
        return [*end, *turns.turn_buttons(fight, fight.acting()), *screen]
    # Under a result there is only what is likeliest next, or a phone would be all buttons.
    taps = turns.attack_buttons(fight, players) if players else []
    if any(fight.goes_with_foes(c) and fight.is_turn_of(c) for c in fight.combatants):
        taps.append(fight.button("Foes attack", FoesAttack(fight.turn), main=True))
    if taps:
        return [*end, *taps]
    is_last = isinstance(fight.phase, OnCount) and not turns.counts_to_come(fight)
    label = "Next round" if is_last else "Next"
    return [*end, fight.button(label, Next(fight.turn), main=not is_won)]
