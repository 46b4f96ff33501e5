"""The tracker: round, order, declarations, health and effects. Everything on it is public."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.encounter.combat import questions, turn_calls, turns
from bot.encounter.health import effects, status
from bot.encounter.state.buttons import (
    Done,
    FoesAttack,
    Join,
    Next,
    OpenOther,
    OpenPanel,
    OpenScreen,
    RollInitiative,
    SameTarget,
    TurnPage,
)
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.rules import naming
from bot.rules.effect import Effect
from bot.rules.fighter import Side
from bot.rules.phase import Count, OnCount
from bot.text.cards import EVERYONE, PUBLIC, Button, Card, Line, in_rows
from bot.text.words import clip, listed

#: With more combatants than this, those who are alike share a line even if they are no group.
LISTED_SINGLY = 12
PAGE_LINES = 25
#: Escaping can double a line, and the page must still fit one embed.
PAGE_CHARACTERS = 1900
LINE_CHARACTERS = 400
#: Few enough that the longest names leave room for what is said of them.
NAMES_A_LINE = 5
#: Two rows, which leaves one each for the players, the GM and the pages.
MOST_ANSWERS = 10
BAR = 5
OUT = "Out"
WHOLE_SIDE = {Side.PARTY: "All the party", Side.FOES: "All foes"}

#: For each kind of effect that all of several have, each one's own.
Shared = dict[Effect, list[Effect]]


class Row(NamedTuple):
    who: str
    facts: tuple[str, ...] = ()


def tracker(fight: Fight, page: int | None = None) -> Card:
    """Unless a page is asked for, the one with the present count."""
    pages = _pages(_rows(fight))
    if page is None:
        page = next((i for i, lines in enumerate(pages) if any("▶" in x.label for x in lines)), 0)
    page %= len(pages)
    card = Card(f"{fight.heading} · Round {fight.round}, {phase_name(fight)}", pages[page])
    card.footer = _footer(fight, page, len(pages))
    if fight.ended:
        card.title = f"{fight.heading} · Ended in round {fight.round}"
        return card
    idle = not any(map(fight.is_turn_of, fight.combatants))
    card.lines = [*card.lines, *_hints(fight, idle)]
    turners = []
    if len(pages) > 1:
        turners = [fight.button("◀", TurnPage(page - 1)), fight.button("▶", TurnPage(page + 1))]
    answers = [*questions.open_buttons(fight), *turns.players_remedies(fight, fight.combatants)]
    offers = fight.system.attacks.tracker_offers(fight)
    if fight.before_initiative:
        # No turn is called, so there is no other card for these.
        offers = [*offers, *fight.system.rounds.turn_offers(fight)]
    answers += [fight.button(offer.label, offer.control) for offer in offers]
    answers = answers[:MOST_ANSWERS]
    card.buttons = in_rows(_players_row(fight, idle), _gms_row(fight, idle), answers, turners)
    return card


def phase_name(fight: Fight) -> str:
    if not fight.house.rounds:
        return "initiative on paper"
    if fight.before_initiative:
        return fight.system.declaring.phase_name
    return str(fight.phase).lower()


def _footer(fight: Fight, page: int, pages: int) -> str:
    """The system is named here only if the fight's own title has taken its place above."""
    facts = [fight.system.title] if fight.title else []
    if pages > 1:
        facts.append(f"page {page + 1} of {pages}")
    return " · ".join(facts)


def _hints(fight: Fight, idle: bool) -> list[Line]:
    system = fight.system.name
    hints = []
    if not _has(fight, Side.PARTY):
        hints.append(Line("Players, press Join, or use", PUBLIC, example=f"/{system} pc"))
    if not _has(fight, Side.FOES):
        hints.append(
            Line("GM, add foes on the GM screen, or use", PUBLIC, example=f"/{system} foe")
        )
    if hints:
        return hints
    if not fight.a_foe_stands:
        return [Line("No foe is left standing.", PUBLIC, example="/fight end")]
    if idle and not fight.before_initiative:
        return [Line("Nobody is left on this count. The GM presses Next.", PUBLIC)]
    return []


def _players_row(fight: Fight, idle: bool) -> list[Button]:
    join = fight.button("Join", Join(), main=not _has(fight, Side.PARTY))
    attack = fight.button("Attack", OpenPanel())
    # In these two, no turn's card has Other….
    if not fight.house.rounds:
        other = fight.button("Other…", OpenOther())
        return [fight.button("Same target", SameTarget(fight.turn)), attack, other, join]
    if fight.before_initiative:
        return [*turn_calls.declaring_buttons(fight), fight.button("Other…", OpenOther()), join]
    same_target = fight.button("Same target", SameTarget(fight.turn), main=not idle)
    return [same_target, attack, fight.button("Done", Done(fight.turn)), join]


def _gms_row(fight: Fight, idle: bool) -> list[Button]:
    """Which one stands out depends on nothing that is hidden."""
    screen = fight.button("GM screen", OpenScreen(), main=not _has(fight, Side.FOES))
    if not fight.house.rounds:
        return [
            fight.button("Foes attack", FoesAttack(fight.turn)),
            fight.button("Next round", Next(fight.turn)),
            fight.button("Roll initiative", RollInitiative(fight.turn)),
            screen,
        ]
    if fight.before_initiative:
        ready = all(_has(fight, side) for side in Side)
        return [fight.button("Roll initiative", RollInitiative(fight.turn), main=ready), screen]
    foes_attack = fight.button("Foes attack", FoesAttack(fight.turn), main=not idle)
    return [foes_attack, fight.button("Next", Next(fight.turn), main=idle), screen]


def _has(fight: Fight, side: Side) -> bool:
    return any(c.side is side and not c.hidden for c in fight.combatants)


def _sections(fight: Fight, seen: list[Combatant]) -> list[tuple[str, list[Combatant]]]:
    """Each heading, in order, with who is under it."""
    out = []
    no_turn = []
    sides: dict[Side, list[Combatant]] = {side: [] for side in Side}
    counts: dict[Count, list[Combatant]] = {}
    for combatant in seen:
        if _is_out(combatant):
            out.append(combatant)
        elif fight.before_initiative:
            sides[combatant.side].append(combatant)
        elif place := fight.place(combatant):
            counts.setdefault(place, []).append(combatant)
        else:
            no_turn.append(combatant)
    sections = [(side.title(), members) for side, members in sides.items()]
    for count in sorted(counts, reverse=True):
        sections.append((_heading(fight, count, counts[count]), counts[count]))
    sections += [("No turn", no_turn), (OUT, out)]
    return [(heading, members) for heading, members in sections if members]


def _is_out(combatant: Combatant) -> bool:
    return bool(combatant.away) or (combatant.dead and not combatant.this_round.last_gasp)


def _heading(fight: Fight, count: Count, members: list[Combatant]) -> str:
    """Where sides roll, whose count it is comes before its number."""
    heading = str(fight.phase if fight.is_on(count) else count)
    if isinstance(fight.phase, OnCount) and fight.phase.side_rolls and count.in_time:
        sides = {member.side for member in members}
        whose = "Both sides act together" if len(sides) > 1 else members[0].side.title()
        heading = f"{whose} · {heading}"
    return f"▶ {heading}" if fight.is_on(count) else heading


def _rows(fight: Fight) -> list[Line]:
    """What a whole side shares follows its last member, or leads if the side is split up."""
    seen = fight.seen_by(EVERYONE)
    waits = _waits(fight)
    living = {side: [c for c in seen if c.side is side and _is_alive(c)] for side in Side}
    shared = {side: _shared(members) for side, members in living.items()}
    unsaid = [side for side in Side if shared[side]]
    rows = []
    for heading, members in _sections(fight, seen):
        together = heading == OUT or len(seen) > LISTED_SINGLY
        section: list[Row] = []
        for group in naming.groups(members):
            section += _group_rows(fight, group, shared[group[0].side], waits, together)
        lines = [_line(row) for row in (_alike_joined(section) if together else section)]
        if heading == OUT:
            rows += [replace(lines[0], label=heading), *lines[1:]]
        else:
            rows += [Line("", PUBLIC, heading), *lines]
        here = {member.id for member in members}
        for side in [side for side in unsaid if all(c.id in here for c in living[side])]:
            rows.append(_line(_shared_row(fight, WHOLE_SIDE[side], shared[side])))
            unsaid.remove(side)
    if gone := sorted({c.name for c in fight.left} - {c.name for c in seen}):
        rows += [Line("", PUBLIC, "Left the fight"), _line(Row(listed(gone)))]
    leading = (_shared_row(fight, WHOLE_SIDE[side], shared[side]) for side in unsaid)
    return [*map(_line, leading), *rows]


def _is_alive(combatant: Combatant) -> bool:
    """Only they show their effects."""
    return not (combatant.dead or combatant.away)


def _shared(members: list[Combatant]) -> Shared:
    held: Shared = {}
    for member in members:
        for effect in member.effects:
            held.setdefault(effects.timeless(effect), []).append(effect)
    return {kind: alike for kind, alike in held.items() if len(alike) == len(members) > 1}


def _shared_row(fight: Fight, who: str, shared: Shared) -> Row:
    return Row(who, tuple(effects.describe_shared(fight, alike) for alike in shared.values()))


def _line(row: Row) -> Line:
    return Line(clip(" · ".join([row.who, *row.facts]), LINE_CHARACTERS), PUBLIC)


def _alike_joined(rows: list[Row]) -> list[Row]:
    """Rows that say the same become one, after those that stand out."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for row in rows:
        alike.setdefault(row.facts, []).append(row.who)
    joined = []
    for facts, names in sorted(alike.items(), key=lambda each: len(each[1]) > 1):
        for first in range(0, len(names), NAMES_A_LINE):
            joined.append(Row(", ".join(names[first : first + NAMES_A_LINE]), facts))
    return joined


def _group_rows(
    fight: Fight, group: list[Combatant], said: Shared, waits: dict[int, list[str]], in_short: bool
) -> list[Row]:
    """`said` is what their whole side shares. Members who are alike share a line."""

    def member_rows(left_out: Shared) -> list[Row]:
        alike: dict[tuple[str, ...], list[Combatant]] = {}
        for member in group:
            facts = _facts(fight, member, left_out, waits.get(member.id, []), in_short)
            alike.setdefault(tuple(facts), []).append(member)
        return [Row(naming.label(same), facts) for facts, same in alike.items()]

    rows = member_rows(said)
    living = [member for member in group if _is_alive(member)]
    shared = {kind: alike for kind, alike in _shared(living).items() if kind not in said}
    if len(rows) == 1 or not shared:
        return rows
    return [*member_rows(said | shared), _shared_row(fight, naming.label(living), shared)]


def _facts(
    fight: Fight, combatant: Combatant, said: Shared, waits: list[str], in_short: bool
) -> list[str]:
    if combatant.away:
        return [combatant.away.value]
    this_round = combatant.this_round
    facts = [_health(fight, combatant, in_short)]
    hides = fight.house.hides(combatant)
    if not (combatant.dead or hides):
        facts += [str(pool) for pool in fight.system.sheets.pools(combatant) if pool.in_use]
    if combatant.at_back and not combatant.dead:
        facts.append("at the back")
    if this_round.last_gasp and not this_round.done:
        facts.append("still strikes on this count")
    if not combatant.dead:
        own = [effect for effect in combatant.effects if effects.timeless(effect) not in said]
        facts += [effects.describe(fight, effect) for effect in own]
        is_secret = hides or combatant.disguised
        facts += fight.system.parts.losses(combatant, for_gm=not is_secret)
    declared = fight.system.declaring.status(fight, combatant) if combatant.able else []
    facts += dict.fromkeys([*waits, *declared])
    is_done = this_round.done and combatant.able and combatant.standing
    if is_done and fight.is_on(fight.place(combatant)):
        facts.append("done")
    return facts


def _health(fight: Fight, combatant: Combatant, in_short: bool) -> str:
    """A bar is full only for the unhurt, and never empty for one who stands.

    `in_short`, the unhurt have a word in its place, so that they can share a line.
    """
    text = status.public_health(fight, combatant)
    if combatant.side is not Side.PARTY or not combatant.standing or combatant.untracked:
        return text
    filled = BAR
    if combatant.hp < combatant.max_hp:
        filled = min(BAR - 1, max(1, round(BAR * combatant.hp / combatant.max_hp)))
    elif in_short and combatant.hp == combatant.max_hp:
        return status.health_word(combatant)
    return f"{text} {'▰' * filled}{'▱' * (BAR - filled)}"


def _waits(fight: Fight) -> dict[int, list[str]]:
    """By combatant, what they are about to do and what they have been asked."""
    waits: dict[int, list[str]] = {}
    for step in fight.pending:
        doing = step.deed.status(fight)
        asked = step.question.status if step.question and not step.question.private else ""
        actor = fight.find(step.deed.actor)
        if doing and step.question and step.question.needs and actor and fight.house.hides(actor):
            # A foe's attack that waits for a figure is no called shot, so it is not "aiming".
            doing, asked = "", step.question.status
        whose = (step.question and step.question.to) or step.deed.actor
        if text := f"{doing} ({asked})" if doing and asked else doing or asked:
            waits.setdefault(whose, []).append(text)
    return waits


def _pages(rows: list[Line]) -> list[list[Line]]:
    pages: list[list[Line]] = [[]]
    size = 0
    heading = Line("", PUBLIC)
    for row in rows:
        heading = Line("", PUBLIC, row.label) if row.label else heading
        if len(pages[-1]) >= PAGE_LINES - bool(row.label) or size + len(str(row)) > PAGE_CHARACTERS:
            pages.append([] if row.label else [heading])
            size = 0
        pages[-1].append(row)
        size += len(str(row)) + 1
    return pages
