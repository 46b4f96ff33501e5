"""One card for all that a command or a tap resolved."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.encounter.health import status
from bot.encounter.state.action import Action
from bot.encounter.state.buttons import Again, Details, Fix
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.log import Entry
from bot.encounter.state.step import Step
from bot.rules import naming
from bot.rules.changes import LANDED, WORKED, Damage, Heal, Inflict, Kill, Outcome, Result, ShownAs
from bot.rules.deeds.use_power import lasting
from bot.rules.fighter import Side
from bot.text.cards import EVERYONE, PUBLIC, Audience, Card, Line, Tone, gm_if
from bot.text.words import counted, listed

#: With more than this, a card gives totals and leaves the rest to Details.
LISTED = 20
HITTERS_NAMED = 4


class Played(NamedTuple):
    step: Step
    result: Result
    entry: Entry
    felled: bool


class _Fared(NamedTuple):
    """One row of how a target fared. A save is worded for one, so several `each` make it."""

    text: str
    is_save: bool = False


def who_falls(fight: Fight, played: Sequence[Played]) -> str:
    """The end of a headline: `. Cole falls`, or nothing."""
    ids = dict.fromkeys(each.step.deed.target for each in played if each.felled)
    fallen = [target for target in fight.among(ids) if not target.hidden]
    return f". {naming.in_short(fallen, 'falls', 'fall')}" if fallen else ""


ESCAPES = (Outcome.SAVED, Outcome.SUCCEEDED)
#: With more saves than this for one target, their dice are left to Details.
SAVES_LISTED = 3


def post(action: Action, played: Sequence[Played], begun: int, footnotes: list[Line]) -> None:
    """Post one card for the steps that were played.

    The first `begun` were asked for, and the rest followed from them.
    """
    fight = action.fight
    if all(each.result.quiet for each in played):
        return
    first = played[0].entry
    strikes = played[0].result.told in (ShownAs.AS_BLOW, ShownAs.AS_AREA)
    card = _attack(fight, played[:begun], played[begun:]) if strikes else _others(fight, played)
    card.lines += footnotes
    card.to = gm_if(all(each.entry.secret for each in played))
    card.tone = _tone(fight, played)
    card.buttons = [fight.button("Details", Details(first.n)), fight.button("Fix", Fix(first.n))]
    if played[0].step.deed.repeatable:
        card.buttons.insert(0, fight.button("Again", Again(first.n), main=True))
    offers = dict.fromkeys(offer for each in played for offer in each.result.offers)
    card.buttons += [fight.button(offer.label, offer.control) for offer in offers]
    marks = dict.fromkeys(mark for each in played for mark in each.entry.marks)
    card.footer = fight.footer(first.round, f"entry {first.n}", *marks)
    action.post(card, first)
    if action.has_details and strikes and all(map(_is_plain, played[:begun])):
        _shorten(card, is_marked=bool(marks))
    _remind_gm(action, played)


def _is_plain(blow: Played) -> bool:
    return blow.result.told is ShownAs.AS_BLOW and not blow.entry.part


def _shorten(card: Card, is_marked: bool) -> None:
    """Fold the working into one line of dice, and end that or the last victim's with the entry.

    The footer stays if it has marks, such as `out of turn`, or there is no line to end.
    """
    dice = [line.brief for line in card.lines if line.brief and line.to is PUBLIC]
    lines = card.lines = [line for line in card.lines if line.brief is None]
    if dice:
        lines.insert(0, Line(" · ".join(dice), PUBLIC))
    shown = [place for place, line in enumerate(lines) if line.to is PUBLIC and not line.small]
    if shown and len(lines) <= LISTED and not is_marked:
        place = 0 if dice else shown[-1]
        lines[place] = replace(lines[place], text=f"{lines[place].text} · entry {card.entry}")
        card.footer = ""


def _tone(fight: Fight, played: Sequence[Played]) -> Tone:
    """Whether it went well or badly for the party, by what the card's readers are told."""
    shown = [each for each in played if not each.entry.secret] or played
    harms = [each for each in shown if _does_harm(each)]
    if harmed := [c for each in harms for c in map(fight.find, _reached(each)) if c]:
        tone = status.harm_tone(harmed)
        grazes = all(each.entry.outcome is Outcome.BODY and not each.felled for each in harms)
        return Tone.GRAZE if grazes and tone is Tone.GOOD else tone
    healed = (c.to for each in shown for c in each.result.changes if isinstance(c, Heal))
    if patients := [c for c in map(fight.find, healed) if c]:
        return status.cure_tone(patients)
    escaped = (fight.find(each.step.deed.target) for each in shown if each.entry.outcome in ESCAPES)
    if any(each and each.side is Side.PARTY for each in escaped):
        return Tone.GOOD
    outcomes = {each.entry.outcome for each in shown} - {None}
    return Tone.MISS if outcomes and outcomes.isdisjoint(LANDED) else Tone.PLAIN


def _does_harm(played: Played) -> bool:
    """A cure or a blessing lands too, and does none."""
    outcome = played.entry.outcome
    is_hurt = played.felled or played.result.damage > 0 or outcome is Outcome.FAILED
    return is_hurt or (played.step.deed.harms and outcome in LANDED)


def _reached(played: Played) -> list[int]:
    """Its target or, for a deed with none such as turning, whoever it changed."""
    if target := played.step.deed.target:
        return [target]
    return [change.to for change in played.result.changes if isinstance(change, Inflict | Kill)]


def _attack(fight: Fight, blows: Sequence[Played], following: Sequence[Played]) -> Card:
    if len(blows) == 1:
        card = _single(blows[0])
        card.title += who_falls(fight, following)
        struck = fight.find(blows[0].step.deed.target)
        later = [each for each in following if each.step.deed.target == blows[0].step.deed.target]
        if struck and _changes_health([each for each in later if _is_listed(each)]):
            # How they are is said once, after all that has followed.
            card.lines = [line for line in card.lines if line.label != struck.name]
    else:
        card = _blows_card(fight, blows, following)
    card.lines += _by_target(fight, _with_idle_riders_named(following))
    if not all(fight.fighter(blow.step.deed.actor).pc for blow in blows):
        # With nothing more in it for the GM, they get no second copy. Details has the rest.
        card.lines = EVERYONE.share(card.lines)
    return card


def _with_idle_riders_named(following: Sequence[Played]) -> list[Played]:
    """Under a blow that hurt, a bare "no effect" would seem to deny it. Each is said once."""
    told = []
    named = set()
    for each in following:
        result = each.result
        rider = (each.step.deed.target, result.power)
        if not result.power or result.outcome is not Outcome.BLOCKED:
            told.append(each)
        elif rider not in named:
            named.add(rider)
            brief = f"{result.brief} from {result.power}"
            told.append(each._replace(result=replace(result, brief=brief)))
    return told


def _remind_gm(action: Action, played: Sequence[Played]) -> None:
    """Each thing is said once, however many blows bring it."""
    fight = action.fight
    owners: dict[Line, dict[int, None]] = {}
    for each in played:
        for line in each.result.reminders:
            owners.setdefault(line, {})[each.step.deed.actor] = None
    if not owners:
        return
    lines = [
        replace(line, text=f"{line.text} ({naming.roll_call(fight.among(ids), most=3)})")
        for line, ids in owners.items()
    ]
    details = fight.button("Details", Details(played[0].entry.n))
    action.record.cards.append(Card("For the GM", lines, to=Audience.GM, buttons=[details]))


def post_messages(action: Action, played: Sequence[Played]) -> None:
    """Post a plain card for each step.

    For deeds that cannot be fixed, such as a ruling or an answer.
    """
    fight = action.fight
    for each in played:
        card = replace(_single(each), to=gm_if(each.entry.secret), tone=_tone(fight, [each]))
        if any(line.to is Audience.OWNER for line in card.lines):
            card.buttons = [fight.button("Read it", Details(each.entry.n))]
            card.calls = fight.players_of(filter(None, [fight.find(each.step.deed.actor)]))
        card.buttons += [fight.button(offer.label, offer.control) for offer in each.result.offers]
        action.post(card, each.entry)


def _single(played: Played) -> Card:
    entry = played.entry
    return Card(entry.title, list(entry.lines), owner=entry.owner)


def _is_listed(played: Played) -> bool:
    """Whether it is told on its target's line."""
    return played.result.told is ShownAs.ON_TARGETS_LINE


def _others(fight: Fight, played: Sequence[Played]) -> Card:
    """A power and those it reached, or several saves."""
    causes = [each for each in played if not _is_listed(each)]
    outcomes = [each for each in played if each.result.outcome]
    shown = [each for each in played if not each.entry.secret] or played
    if len(outcomes) == 1 and not any(each.step.deed.actor for each in causes):
        # One save is headed by how it went.
        card = Card(outcomes[0].entry.title)
        if outcomes[0] in shown:
            card.lines = [line for each in played for line in _with_heading(each, outcomes[0])]
            return card
    card = Card(shown[0].entry.title)
    if not causes:
        card.title = _rolls_headline(fight, shown)
    card.title += who_falls(fight, played)
    card.lines = [line for each in causes for line in _with_heading(each, shown[0])]
    card.lines += _by_target(fight, played)
    return card


def _rolls_headline(fight: Fight, played: Sequence[Played]) -> str:
    """Who failed to save, or that everyone saved."""
    reached = fight.among(dict.fromkeys(each.step.deed.target for each in played))
    against = listed(list(dict.fromkeys(filter(None, (each.result.against for each in played)))))
    if not against:
        return naming.in_short(reached, "rolls", "roll")
    failures = [each for each in played if each.result.outcome is Outcome.FAILED]
    if failed := fight.among(dict.fromkeys(each.step.deed.target for each in failures)):
        return f"{naming.in_short(failed, 'fails', 'fail')} to save against {against}"
    return f"{naming.in_short(reached, 'saves', 'save')} against {against}"


def _with_heading(played: Played, head: Played) -> list[Line]:
    entry = played.entry
    lines = list(entry.lines)
    if played is not head and (_is_listed(played) or played.step.cause):
        lines.insert(0, Line(entry.title, PUBLIC))
    return [_kept_back(line, entry.secret and not head.entry.secret) for line in lines]


def _kept_back(line: Line, secret: bool) -> Line:
    return replace(line, to=Audience.GM) if secret else line


def _by_target(fight: Fight, played: Sequence[Played]) -> list[Line]:
    """How each who was reached fared. Those who fared alike share their lines."""
    by_target: dict[int, list[Played]] = {}
    for each in played:
        if _is_listed(each) and each.step.deed.target:
            by_target.setdefault(each.step.deed.target, []).append(each)
    alike: dict[tuple[tuple[_Fared, ...], bool], list[Combatant]] = {}
    secrets = []
    for target in fight.among(by_target):
        own = by_target[target.id]
        alike.setdefault((_fate(fight, target, own), target.hidden), []).append(target)
        kept_back = [line for each in own for line in each.entry.lines if line.to is not PUBLIC]
        if kept_back and len(by_target) <= LISTED:
            secrets.append(Line("; ".join(x.text for x in kept_back), Audience.GM, target.name))
    lines = [
        _kept_back(_fate_line(row, targets), hidden)
        for (rows, hidden), targets in alike.items()
        for row in rows
    ]
    return lines + secrets


def _fate_line(row: _Fared, targets: Sequence[Combatant]) -> Line:
    text = f"each {row.text}" if row.is_save and len(targets) > 1 else row.text
    return Line(text, PUBLIC, naming.roll_call(targets, most=len(targets)))


def _is_save(result: Result) -> bool:
    return bool(result.against) and result.outcome in (Outcome.SAVED, Outcome.FAILED)


def _changes_health(played: Sequence[Played]) -> bool:
    return any(isinstance(c, Damage | Heal | Kill) for each in played for c in each.result.changes)


def _fate(fight: Fight, target: Combatant, own: Sequence[Played]) -> tuple[_Fared, ...]:
    """A row for each save, and then, once, what they are left with."""
    results = [each.result for each in own if each.result.brief]
    rolls = [_Fared(result.brief, _is_save(result)) for result in results]
    if len(rolls) > SAVES_LISTED:
        rolls = _saves_counted(results)
    inflicted = {
        change.effect.name
        for each in own
        for change in each.result.changes
        if isinstance(change, Inflict)
    }
    left = [lasting(effect) for effect in target.effects if effect.name in inflicted]
    if _changes_health(own):
        left.append(f"now {status.public_health(fight, target)}")
    if len(rolls) > 1:
        return (*rolls, _Fared(" · ".join(left))) if left else tuple(rolls)
    text = " · ".join([*(roll.text for roll in rolls), *left])
    return (_Fared(text, any(roll.is_save for roll in rolls)),)


def _saves_counted(results: Sequence[Result]) -> list[_Fared]:
    """`fails 2 of 6 saves against paralysis`, and a row for all else that they met."""
    by_kind: dict[str, list[Result]] = {}
    others = []
    for result in results:
        if _is_save(result):
            by_kind.setdefault(result.against, []).append(result)
        else:
            others.append(_Fared(result.brief))
    rows = []
    for against, saves in by_kind.items():
        failed = sum(save.outcome is Outcome.FAILED for save in saves)
        tally = f"fails {failed}" if failed else f"makes {len(saves)}"
        row = f"{tally} of {counted(len(saves), 'save')} against {against}"
        if damage := sum(save.damage for save in saves):
            row += f" · {damage} damage"
        rows.append(_Fared(row, is_save=True))
    remarks = (remark for result in results if _is_save(result) for remark in result.remarks)
    return [*rows, *map(_Fared, dict.fromkeys(remarks)), *others]


HITS = WORKED | {Outcome.HIT, Outcome.BODY, Outcome.BLOCKED}


def _blows_card(fight: Fight, blows: Sequence[Played], following: Sequence[Played]) -> Card:
    """The card of several blows: a line for each victim, and a lone attacker's dice."""
    told = [blow for blow in blows if _stands_alone(blow)]
    if len(told) > LISTED:
        told = [blow for blow in told if blow.entry.outcome in WORKED][:LISTED]
    is_alone = len({blow.step.deed.actor for blow in blows}) == 1
    plain = [blow for blow in blows if _is_plain(blow)]
    lines = []
    if is_alone and 0 < len(plain) <= LISTED and (dice := " · ".join(_weapons_and_dice(plain))):
        lines.append(Line(dice, PUBLIC, brief=dice))
    said = set()
    for blow in told:
        own = _own_lines(blow)
        if not _is_plain(blow) or own not in said:
            lines += own
        said.add(own)

    taken: Counter[int] = Counter()
    for blow in blows:
        taken[blow.step.deed.target] += blow.result.damage
    # The fallen come first, so that a card which is cut short still has them.
    victims = sorted(fight.among(+taken), key=lambda target: target.standing)
    # How they are is said once, after all that has followed.
    hurts = (each for each in following if _is_listed(each) and _changes_health([each]))
    later = {each.step.deed.target for each in hurts}
    if is_alone and len(taken) == 1 and victims:
        # The headline has the damage.
        lines += [] if victims[0].id in later else status.condition(fight, victims[0])
    else:
        for victim in victims:
            damage = f"{taken[victim.id]}{_from_whom(fight, blows, victim.id)}"
            lines += status.takes(fight, victim, damage, is_all=victim.id not in later)
    return Card(_headline(fight, blows, following) + who_falls(fight, [*blows, *following]), lines)


def _from_whom(fight: Fight, blows: Sequence[Played], victim: int) -> str:
    """` from the Troll`, where the attackers are not all of one kind."""
    if len(naming.groups(fight.among({blow.step.deed.actor for blow in blows}))) == 1:
        return ""
    hits = (blow.step.deed for blow in blows if blow.result.damage)
    hitters = fight.among(dict.fromkeys(hit.actor for hit in hits if hit.target == victim))
    if len(hitters) > HITTERS_NAMED:
        return f" from {len(hitters)} attackers"
    return f" from {hitters[0].the if len(hitters) == 1 else naming.roll_call(hitters)}"


def _is_area(blow: Played) -> bool:
    return blow.result.told is ShownAs.AS_AREA


def _stands_alone(blow: Played) -> bool:
    """Its own headline tells it, hit or miss."""
    has_news = blow.entry.outcome is Outcome.BLOCKED or any(x.essential for x in blow.entry.lines)
    return has_news or not _is_plain(blow)


def _headline(fight: Fight, blows: Sequence[Played], following: Sequence[Played]) -> str:
    attackers = fight.among(dict.fromkeys(blow.step.deed.actor for blow in blows))
    targets = fight.among(dict.fromkeys(blow.step.deed.target for blow in blows))
    attack = naming.in_short(attackers, "attacks", "attack")
    if any(map(_is_area, blows)):
        # What an area attack does to each target follows from it.
        return f"{attack}: {sum(each.result.damage for each in [*blows, *following])} damage"
    at = targets[0].the if len(targets) == 1 else naming.roll_call(targets)
    if len(naming.groups(targets)) <= 2 and len(at) <= naming.HEADLINE_NAMES:
        attack += f" {at}"
    hits = sum(blow.entry.outcome in HITS for blow in blows)
    headline = f"{attack}: {hits} of {len(blows)} hit"
    harmless = sum(blow.entry.outcome is Outcome.BLOCKED for blow in blows)
    if harmless:
        headline += ", to no effect" if harmless == hits else f" ({harmless} to no effect)"
    if hits > harmless:
        headline += f", {sum(blow.result.damage for blow in blows)} damage"
    return headline


def _weapons_and_dice(blows: Sequence[Played]) -> list[str]:
    """`claws and bite`, and `d20 (19, 3, 12)`."""
    how = list(dict.fromkeys(filter(None, (blow.result.weapon for blow in blows))))
    if rolls := [roll for blow in blows for roll in blow.entry.rolls if roll.purpose == "attack"]:
        totals = ", ".join(str(roll.total) for roll in rolls)
        how.append(f"{rolls[0].dice.removeprefix('1')} ({totals})")
    return how


def _own_lines(blow: Played) -> tuple[Line, ...]:
    how = [] if _is_plain(blow) else _weapons_and_dice([blow])
    news = (line for line in blow.entry.lines if line.essential)
    return (Line(" · ".join([blow.result.headline, *how]), PUBLIC), *news)
