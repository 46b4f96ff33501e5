"""Taking things back. The state is restored and the log is added to, never rewritten."""

from collections.abc import Iterable

from msgspec import Struct

from bot.encounter.combat import pending, rounds
from bot.encounter.health import changes
from bot.encounter.roster import saved_characters, saved_foes
from bot.encounter.state import log, patch
from bot.encounter.state.action import Action
from bot.encounter.state.buttons import TakeBack
from bot.encounter.state.fight import Fight
from bot.encounter.state.log import Entries, Entry, Record, Resolution
from bot.encounter.state.memory import Memory
from bot.encounter.state.remembered import Remembered
from bot.rules import naming
from bot.rules.deeds.cast import Spoiled, letting_off
from bot.text.cards import Audience, Card, Line, gm_if
from bot.text.refusal import Refusal

TAKEN_BACK = "Undone, entry"


class Earlier(Struct):
    """A result in the log, the later ones that followed from it, and what could be in its way."""

    result: Resolution
    #: One for each of its steps.
    logged: list[Entry]
    followed: list[Resolution]
    later: list[Entry]
    #: Those of `later` that belong to a result, and so can be undone by number.
    later_results: set[int]

    @property
    def first(self) -> Entry:
        return self.logged[0]

    @property
    def results(self) -> list[Resolution]:
        return [self.result, *self.followed]

    @property
    def entries(self) -> list[int]:
        return [n for result in self.results for n in result.entries]


def _met_secrets(fight: Fight, record: Record) -> bool:
    """Whether anything was played on one whose numbers are secret. Even with no dice, it tells."""
    met = (i for result in record.resolutions for step in result.steps for i in step.deed.whom)
    return any(map(fight.house.hides, filter(None, map(fight.find, met))))


def undo_last(action: Action) -> None:
    """Take back the fight's last action, with what it changed of what is remembered."""
    fight, record = action.fight, action.memory.last_undoable()
    if record is None or record.patch is None:
        since = "the fight started" if fight.is_fight else "the last fight ended"
        raise Refusal(f"There is nothing to undo since {since}.", "/fight log")
    is_own = record.seat == action.record.seat
    if not action.viewer.gm and (not is_own or record.sealed or _met_secrets(fight, record)):
        raise Refusal(
            "You can undo only the channel's latest action, if it is yours and it rolled, "
            "revealed and declared nothing. Ask the GM to undo it.",
            "/fight log",
        )
    before = patch.snapshot(fight).combatants
    patch.revert(fight, record.patch)
    remembered = record.remembered or Remembered()
    strays = saved_characters.restore(action, remembered, before)
    saved_foes.restore(action, remembered, record.seat)
    action.memory.mark_undone(record)
    public = [card for card in record.cards if card.to is Audience.PUBLIC]
    if not public:
        # A round that ends quietly is told by the tracker alone.
        public = [Card(entry.title) for entry in record.entries if entry.kind == "round"]
    first = (public or record.cards)[0]
    others = [card for card in record.cards if card.title != first.title and card.entry]
    lines = [Line(card.title, card.to, "Also") for card in others]
    involved = {*record.patch.changed, *record.patch.added}
    if absent := [*strays, *(c for c in fight.left if c.id in involved)]:
        text = naming.doing(absent, "has moved on, and is", "have moved on, and are")
        lines.append(Line(f"{text} neither changed nor brought back.", Audience.PUBLIC))
    is_a_call = any(entry.n == first.entry and entry.kind == "turn" for entry in record.entries)
    title = f"the move to {first.title}" if is_a_call else first.title
    is_an_undo = title.startswith(TAKEN_BACK)
    title = f"Restored, entry{title.removeprefix(TAKEN_BACK)}" if is_an_undo else f"Undone: {title}"
    card = Card(title, lines, to=gm_if(not public))
    # That button left its own card when it was pressed.
    unspoiled = (c.id for c in before if not c.note(Spoiled).casting)
    for caster in filter(None, map(fight.find, unspoiled)):
        if caster.note(Spoiled).casting:
            offer = letting_off(fight, caster)
            card.buttons.append(fight.button(offer.label, offer.control))
    action.undoable = False
    action.safe = bool(public)
    action.say("undo", card, undoes=[entry.n for entry in record.entries])


def find_result(memory: Memory, entry: int | None) -> Earlier:
    """The result with this entry, or else the latest."""
    start = memory.last_result() if entry is None else memory.record(entry)
    if start is None:
        return _result_among([], entry)
    return memory.study(lambda records: _result_among(records, entry), start.n)


def _result_among(records: Iterable[Record], entry: int | None) -> Earlier:
    undone = log.undone_among(Entries(records))
    results = [result for record in records for result in record.resolutions]
    found = [r for r in results if (r.n not in undone if entry is None else entry in r.entries)]
    if not found:
        cause = "There is no result yet." if entry is None else f"Entry {entry} is not a result."
        raise Refusal(f"{cause} Each result shows its entry number at its foot.", "/fight log")
    result = found[-1]
    if result.n in undone:
        raise Refusal(f"Entry {result.n} has already been undone or fixed.", "/fight log")
    followed = [r for r in results if r.steps[0].cause == result.n and r.n not in undone]
    not_later = undone | {n for other in followed for n in other.entries}
    # Only the first entry to involve each combatant is needed.
    later: list[Entry] = []
    own: list[Entry] = []
    involved = {0}
    for logged in Entries(records):
        if logged.n in result.entries:
            own.append(logged)
        is_later = logged.n >= result.entries.stop and logged.n not in not_later
        if is_later and not involved.issuperset(logged.who):
            later.append(logged)
            involved.update(logged.who)
    in_results = {e.n for e in later if any(e.n in other.entries for other in results)}
    return Earlier(result, own, followed, later, in_results)


def require_this_round(fight: Fight, earlier: Earlier) -> None:
    """Each segment of a surprise has turns of its own, and so counts as a round."""
    first = earlier.first
    when = earlier.result.steps[0].when
    is_past_segment = when is not None and not when.round and when != fight.now
    if first.round != fight.round or is_past_segment:
        past = "an earlier surprise segment" if is_past_segment else f"round {first.round}"
        raise Refusal(
            f"Entry {first.n} is from {past}, and only this round's results can "
            "change. Correct the hit points instead.",
            f"/hp who:{first.target} change:+{first.damage or 1}",
        )


def rewind(action: Action, earlier: Earlier, also: Iterable[int] = ()) -> None:
    """Put the fight back as it was before that result.

    Refuses if anything else has since involved the same combatants, or those in `also`.
    """
    first = earlier.first
    require_this_round(action.fight, earlier)
    involved = set(also)
    for result in earlier.results:
        involved.update(result.patch.changed)
        involved.update(i for step in result.steps for i in (step.deed.actor, step.deed.target))
    involved.discard(0)
    if gone := [c for c in action.fight.left if c.id in involved]:
        raise Refusal(
            f"{gone[0].name} has left this fight, so entry {first.n} can no longer change."
        )
    for entry in earlier.later:
        if not involved.isdisjoint(entry.who):
            undo_it = action.fight.button(f"Undo entry {entry.n}", TakeBack(entry.n))
            is_result = entry.n in earlier.later_results
            raise Refusal(
                f"Entry {entry.n} stands in the way, as it involves the same combatants: "
                f"“{entry.title}”. Undo that first.",
                f"/undo entry:{entry.n}" if is_result else "/undo",
                *([undo_it] if is_result else []),
            )
    for result in reversed(earlier.results):
        patch.revert(action.fight, result.patch)
    pending.drop(action.fight, lambda step: step.cause == first.n)


def first_of(first: Entry, count: int) -> str:
    """Name several blows or rolls by the first."""
    return f"{first.title} (the first of {count})" if count > 1 else first.title


def take_back(action: Action, entry: int) -> None:
    """Undo one result of this round with all that it caused, and leave the rest."""
    action.require_gm("undo an earlier result")
    earlier = find_result(action.memory, entry)
    first = earlier.first
    result = earlier.result
    with rounds.giving_back_turns(action) as freed:
        rewind(action, earlier)
        for step in (*result.asked, *result.held_back):
            if not step.cause:
                freed.add(step.deed.actor)
                for change in step.deed.called_off():
                    changes.apply(action, change)
        title = first_of(first, result.begun)
        card = Card(f"{TAKEN_BACK} {first.n}: {title}", to=gm_if(first.secret))
        action.say("undo", card, undoes=earlier.entries)
