"""Playing deeds: resolving each, applying its changes, and parking those that must wait."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from bot.encounter.combat import ambush, pending, questions, result_cards, unknowns
from bot.encounter.combat.result_cards import Played
from bot.encounter.health import changes, hurting, status
from bot.encounter.lookup import targeting
from bot.encounter.state import patch
from bot.encounter.state.action import Action
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.log import Entry, Resolution
from bot.encounter.state.step import Step, of_kind
from bot.rules.changes import Change, Damage, FollowUp, Heal, Kill, Outcome, Result
from bot.rules.deeds import charms, friendly_fire
from bot.rules.deeds.deed import Correction, Deed
from bot.rules.deeds.strike import Strike
from bot.rules.dice.sources import Cup, Roll, check_totals
from bot.rules.fighter import Status
from bot.rules.prompt import Prompt
from bot.text.cards import PUBLIC, Card, Line, Tone, gm_if
from bot.text.refusal import Refusal
from bot.text.words import counted, sentence


def play(
    action: Action,
    steps: Sequence[Step],
    table: Sequence[int] = (),
    spread: Sequence[Combatant] = (),
    kept: Mapping[str, Step] | None = None,
) -> None:
    """Play the steps, and all that follows from them, as one result.

    `table` is for these steps alone. If a target falls, later steps move on along `spread`.
    A fix gives the steps that it `kept`, so that follow-ups roll the same dice again.
    """
    action.expect(sum(len(step.deed.whom) for step in steps))
    for step in steps:
        # What a GM orders for a player's character needs no asking.
        actor = action.fight.find(step.deed.actor)
        if action.viewer.gm and not step.id and actor and not action.fight.gm_runs(actor):
            pending.answer(step, friendly_fire.KEY, friendly_fire.ALLOW)
    _Run(action, list(table), spread, kept or {}).play(steps)


def tell(action: Action, result: Result, about: Iterable[Combatant] = ()) -> Card:
    """Apply a result that rolled nothing, and post it. About a hidden foe, it is the GM's alone."""
    following = changes.apply_all(action, result)
    involved = list(about)
    secret = result.secret or any(combatant.hidden for combatant in involved)
    card = Card(result.headline, list(result.lines), to=gm_if(secret))
    card.owner = involved[0].seat if involved else None
    card.buttons = [action.fight.button(offer.label, offer.control) for offer in result.offers]
    facts = {"actor": result.actor, "target": result.target, "part": result.part}
    action.say(result.kind, card, involved, **facts)
    if following:
        play(action, following)
    return card


def play_due(action: Action) -> None:
    """Play the waiting steps whose time has come."""
    fight = action.fight
    for steps in pending.due(fight):
        # An earlier result may have called for a save that now comes first.
        _play_or_lapse(action, [step.id for step in steps if pending.is_due(fight, step)])


def _play_or_lapse(action: Action, ids: list[int]) -> None:
    """A step that is refused lapses, since it must not refuse whichever action made it due."""
    fight = action.fight
    if not ids or action.out_of_dice:
        return
    try:
        with action.all_or_nothing(), action.with_own_dice():
            steps = pending.drop(fight, lambda step: step.id in ids)
            own = (step.deed for step in steps if step.deed.fixable and not step.cause)
            ambush.reveal(action, filter(None, (fight.find(deed.actor) for deed in own)))
            # A foe's shot that comes by itself counts as tapped, so no turn waits on a spent foe.
            shots = (strike for shot, strike in of_kind(steps, Strike) if shot.held)
            for shooter in filter(fight.gm_runs, fight.among(strike.actor for strike in shots)):
                shooter.this_round.tapped = True
            # A tap may have waited through a surprise, whose segments wipe that mark.
            for tapper in fight.among(step.deed.actor for step in steps if step.tapped):
                tapper.this_round.tapped = True
            spread = filter(None, map(fight.find, steps[0].spread if steps else ()))
            play(action, steps, spread=list(spread))
    except Refusal as refusal:
        if len(ids) > 1:
            for one in ids:
                _play_or_lapse(action, [one])
        elif step := pending.find(fight, ids[0]):
            stop(action, [step], "{} lapses", [Line(refusal.cause, PUBLIC)])


def stop(action: Action, steps: Iterable[Step], wording: str, lines: Sequence[Line] = ()) -> None:
    """Drop waiting steps unplayed, with a card for each deed's name, which goes in `wording`."""
    fight = action.fight
    deeds = {step.deed.named(fight): step.deed for step in pending.take(fight, steps)}
    for name, deed in deeds.items():
        told = Result(None, sentence(wording.format(name)), list(lines), kind="lapse")
        about = filter(None, map(fight.find, (deed.actor, deed.target)))
        tell(action, told, about).tone = Tone.MISS


def play_defaults(action: Action, applies: Callable[[Prompt], bool]) -> None:
    """Give those questions their defaults and play them, and likewise any that they raise."""
    while pending.answer_by_default(action.fight, applies):
        play_due(action)


def settle_first(action: Action, combatants: Iterable[Combatant]) -> None:
    """Decide whatever they were asked, before they do anything else."""
    ids = {combatant.id for combatant in combatants}
    play_defaults(action, lambda prompt: prompt.to in ids)


def drop_lapsed(action: Action, round_ends: bool = False) -> None:
    """Drop the waiting steps that can no longer happen, and tell the table."""
    fight = action.fight
    lapsed = pending.drop(fight, lambda step: pending.has_lapsed(fight, step, round_ends))
    tell_lapsed(action, [step.deed for step in lapsed], round_ends)


def tell_lapsed(action: Action, deeds: Iterable[Deed], round_ends: bool = False) -> None:
    """Tell the table that these deeds have lapsed. The blows of one routine share a card."""
    results = filter(None, (deed.lapsed(action.fight, round_ends) for deed in deeds))
    for result in {result.headline: result for result in results}.values():
        tell(action, result).tone = Tone.MISS


class _Run:
    def __init__(
        self,
        action: Action,
        totals: list[int],
        spread: Sequence[Combatant],
        kept: Mapping[str, Step],
    ) -> None:
        self.action = action
        self.fight = action.fight
        self.totals = totals
        self.spread = spread
        self.kept = kept
        self.first_entry = self.fight.ledger.entries + 1
        self.queue: deque[Step] = deque()
        self.played: list[Played] = []
        self.paused: list[Step] = []
        self.held_back: list[Step] = []
        self.has_unknowns = any(c.unknown for c in self.fight.combatants)
        #: Table dice that waited with a step, and are left for what follows from it.
        self.handed_on: list[int] = []

    def play(self, steps: Sequence[Step]) -> None:
        self._check_table(steps)
        self.action.touched = {}
        for place, step in enumerate(steps):
            step.key = step.key or str(place)
            if step.deed.lapses(self.fight) and not self._move_on(step, steps):
                when = step.when or self.fight.now
                self.held_back.append(replace(step, when=when, held=False, tapped=False))
            else:
                later = steps[place + 1 :] if step.table else ()
                self._play(step, next((s for s in later if s.deed.actor == step.deed.actor), None))
        begun = len(self.played)
        not_begun = self.paused
        self.paused = []
        self.totals += self.handed_on
        while self.queue:
            step = self.queue.popleft()
            if not step.deed.lapses(self.fight):
                self._play(step)
        self._finish(begun)
        pending.park(self.fight, not_begun)
        # One that has lapsed as soon as it was parked is not asked.
        waiting = {step.id for step in self.fight.pending}
        questions.ask(self.action, [s for s in (*not_begun, *self.paused) if s.id in waiting])

    def _check_table(self, steps: Sequence[Step]) -> None:
        """An error that came only after a hit would let a player probe a foe's numbers for free."""
        if self.totals and not self.action.viewer.gm:
            order = steps[0].deed.table_order(self.fight)
            check_totals(self.totals, order if len(steps) == 1 else order[:1])

    def _move_on(self, step: Step, steps: Sequence[Step]) -> bool:
        spread = self.spread
        actor = self.fight.find(step.deed.actor)
        if actor and (most := self.fight.system.parts.most_blows_at_one(actor)):
            aimed_at = [each.deed.target for each in steps if each.deed.actor == actor.id]
            spread = [c for c in spread if aimed_at.count(c.id) < most]
        target = targeting.next_target(self.fight, step.deed, spread)
        if target and len(step.deed.whom) == 1:
            step.deed = step.deed.corrected(Correction(target=target.id))
        return not step.deed.lapses(self.fight)

    def _play(self, step: Step, next_blow: Step | None = None) -> None:
        if not pending.count_has_come(self.fight, step):
            self._pause(step, questions.before_any_roll(self.fight, step))
            return
        step.held = step.tapped = False
        step.when = step.when or self.fight.now
        if self.has_unknowns and (figures := unknowns.question(self.fight, step)):
            self._pause(step, figures)
            return
        while True:
            # A waiting step's dice cannot be retyped, and a player's were checked beforehand.
            lenient = bool(step.table or self.handed_on) or not self.action.viewer.gm
            cup = Cup(self.action.draw, step.table or self.totals, step.rolls, lenient)
            result = step.deed.resolve(self.fight, cup, step.answers)
            step.rolls = cup.by_purpose
            if self.has_unknowns and isinstance(result, Result):
                result = unknowns.question(self.fight, step, result) or result
            if isinstance(result, Result):
                if step.table:
                    self._hand_on(step, result, next_blow)
                self._enact(step, result, cup.rolled)
                return
            if not questions.answers_itself(self.fight, result):
                self._pause(step, result)
                return
            pending.answer(step, result.key, str(result.default))

    def _pause(self, step: Step, prompt: Prompt | None) -> None:
        if self.totals and not step.table:
            if not step.rolls:
                check_totals(self.totals, step.deed.table_order(self.fight))
            step.table = self.totals
            self.totals = []
        step.prompt = questions.as_put(self.fight, step, prompt)
        self.paused.append(step)

    def _hand_on(self, step: Step, result: Result, next_blow: Step | None) -> None:
        """Table dice that waited with a routine go to its next blow, and then to what follows."""
        follows = any(isinstance(change, FollowUp) for change in result.changes)
        if next_blow and not next_blow.table:
            next_blow.table = step.table
        elif follows or any(each.deed.actor == step.deed.actor for each in self.queue):
            self.handed_on += step.table

    def _enact(self, step: Step, result: Result, rolls: list[Roll]) -> None:
        fight = self.fight
        step.table = []
        step.prompt = None
        step.id = step.card = 0
        target = fight.find(step.deed.target)
        if target and target.effects:
            result = charms.after_harm(fight, step.deed, result)
        own = [change for change in result.changes if isinstance(change, Change)]
        was = target.status if target else None
        had = target.hp if target else None
        for change in own:
            changes.apply(self.action, change, step.when)
        self.action.reached_on[step.deed.target] = step.when or fight.now
        self._follow_up(step, result)
        self.action.private |= result.tells_gm and self.action.viewer.gm

        title = result.headline
        lines = list(result.lines)
        now = target.status if target else None
        changed = now is not was
        felled = changed and now is not Status.UP
        # A kill, a ruling of death or a knock-out is in the headline already.
        killed = result.outcome is Outcome.KILLED or not step.deed.fixable
        if target and changed and not (result.fells and target.dead == killed):
            title += f". {target.subject} is {target.status}"
        if target and any(isinstance(change, Damage | Heal | Kill) for change in own):
            lines += (status.after_headline if changed else status.condition)(fight, target)
        actor = fight.find(step.deed.actor)
        entry = Entry(
            kind=result.kind,
            title=title,
            lines=lines,
            secret=result.secret,
            owner=actor.seat if actor else None,
            actor=result.actor,
            target=result.target,
            part=result.part,
            outcome=result.outcome,
            damage=result.damage if result.outcome else None,
            wasted=target is not None and was is Status.DOWN and target.hp == had,
            given_back=result.given_back,
            rolls=rolls,
            marks=[*filter(None, [step.timing]), *result.marks],
            who=[step.deed.actor, step.deed.target],
        )
        self.played.append(Played(step, result, self.action.log(entry), felled))

    def _follow_up(self, parent: Step, result: Result) -> None:
        keys: set[str] = set()
        for change in result.changes:
            if isinstance(change, FollowUp):
                # One at its parent's target keeps its dice when a fix moves them both.
                same = change.deed.target == parent.deed.target
                key = f"{parent.key}/{'same' if same else change.deed.target}"
                while key in keys:
                    key += "+"
                keys.add(key)
                step = Step(change.deed, key, parent.cause or self.first_entry, when=parent.when)
                if earlier := self.kept.get(key):
                    step.rolls = earlier.rolls
                    step.answers = earlier.answers
                self.queue.append(step)

    def _finish(self, begun: int) -> None:
        """Post the card, and note how to take back this result alone."""
        action = self.action
        fight = self.fight
        if not self.played:
            return
        if not self.played[0].step.deed.fixable:
            # Undo finds no result here to tell it that a foe's secrets were tried.
            met = (fight.find(i) for each in self.played for i in each.step.deed.whom)
            action.record.sealed |= any(map(fight.house.hides, filter(None, met)))
            result_cards.post_messages(action, self.played)
            pending.park(self.fight, self.paused)
            return
        result_cards.post(action, self.played, begun, self._footnotes())
        waiting = fight.pending
        pending.park(self.fight, [*self.paused, *self._overrulings()])
        # A fall can end others' waiting shots, and taking the result back must restore those too.
        drop_lapsed(action)
        undo = patch.between_combatants(action.touched.values(), fight.among(action.touched))
        patch.note_pending(undo, waiting, fight.pending)
        steps = [played.step for played in self.played]
        resolution = Resolution(self.first_entry, steps, begun, undo, self.held_back)
        action.record.resolutions.append(resolution)

    def _overrulings(self) -> list[Step]:
        """A question for each target with an unplayed defence that could bear on this result."""
        doubts: dict[int, list[str]] = {}
        for each in self.played:
            if each.result.in_doubt:
                doubts.setdefault(each.step.deed.target, []).extend(each.result.in_doubt)
        steps = []
        for target, defences in doubts.items():
            own = [each for each in self.played if each.step.deed.target == target]
            dealt: Counter[int] = Counter()
            for each in own:
                is_tallied = each.entry.damage and not each.entry.wasted
                dealer = each.step.deed.actor if is_tallied else 0
                dealt[dealer] += each.result.damage - each.result.sure
            sure = sum(each.result.sure for each in own)
            if before := self.action.touched.get(target):
                steps += hurting.question(
                    self.action, before, dealt, sure, defences, self.first_entry
                )
        return steps

    def _footnotes(self) -> list[Line]:
        lines = []
        if self.held_back:
            text = f"{counted(len(self.held_back), 'blow')} held back: the target is down."
            lines.append(Line(text, PUBLIC))
        if self.totals:
            spare = " ".join(map(str, self.totals))
            telling = any(each.step.deed.hides_spare_dice for each in self.played)
            lines.append(Line(f"Table dice not needed: {spare}", gm_if(telling), small=True))
        return lines
