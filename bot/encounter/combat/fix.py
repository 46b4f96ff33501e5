"""Resolving a result again, corrected, with the same dice."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.encounter.combat import attacks, pending, play, rounds, undo
from bot.encounter.health import changes
from bot.encounter.lookup import defaults, names
from bot.encounter.lookup.parts import read_part
from bot.encounter.state.action import Action
from bot.encounter.state.fight import Fight
from bot.encounter.state.memory import Memory
from bot.encounter.state.step import Step, of_kind
from bot.rules import attack
from bot.rules.deeds.deed import Correction
from bot.rules.deeds.strike import Strike
from bot.rules.deeds.use_power import SEVERAL_TARGETS
from bot.rules.fighter import Status
from bot.rules.system import Values
from bot.text.cards import PUBLIC, Card, Line, gm_if
from bot.text.refusal import Refusal
from bot.text.words import fold, listed, read_number, signed


def fix(action: Action, entry: int | None, typed: Values) -> None:
    """Take a result back, and play it again as corrected.

    Each die keeps its purpose and its target, and only what is newly needed is rolled.
    `typed` is by the options of `/fight fix`. Any other key is an answer, such as a part's AC.
    """
    action.require_gm("fix a result")
    with rounds.giving_back_turns(action):
        _play_again(action, entry, typed)


def _play_again(action: Action, entry: int | None, typed: Values) -> None:
    fight = action.fight
    wanted = dict(typed)
    earlier = find(action.memory, entry)
    target = None
    if "target" in wanted:
        if reached_several(earlier.result.asked):
            raise Refusal(SEVERAL_TARGETS, "/undo")
        target = names.one(fight, action.viewer, wanted.pop("target"), "target").id
    undo.rewind(action, earlier, filter(None, [target]))
    # Copies, since a long action is run again with the same `earlier`.
    steps = [replace(step) for step in earlier.result.asked]
    blow = wanted.pop("blow", "")
    chosen = blows_meant(action, steps, blow)
    first = next(e for s, e in zip(steps, earlier.logged, strict=False) if s is chosen[0])
    which = []
    if len(chosen) < len(steps):
        labels = [label(fight, steps, step) for step in chosen]
        which = [Line(listed(labels), PUBLIC, "Only")]
    was = undo.first_of(first, len(chosen))
    held_back = _held_back(fight, earlier)
    # With no blow picked out, those who struck none are meant too.
    attackers = {step.deed.actor for step in (chosen if which else [*chosen, *held_back])}
    if "part" in wanted:
        # A called shot may have to wait, and the rest of its routine is then theirs to strike.
        held_back = [step for step in held_back if step.deed.actor not in attackers]
    elif not _is_one_blow(fight, steps, blow):
        chosen = [*chosen, *(step for step in held_back if step.deed.actor in attackers)]
    steps = [*steps, *held_back]
    was_bonus = chosen[0].deed.added_bonus()
    kept = {step.key: replace(step) for result in earlier.results for step in result.steps}

    lines = []
    if "part" in wanted:
        # What the GM ruled about the old part's consequences is no ruling on the new one's.
        for step in kept.values():
            step.answers = {} if step.cause else step.answers
    if "bonus" in wanted:
        lines += _correct_bonus(action, chosen, defaults.read_bonus(wanted.pop("bonus")))
    if target is not None and (moved := _correct_target(action, chosen, target, first.target)):
        lines += moved
        kept = _hand_over(kept, chosen, target)
    for key, correct in CORRECTIONS.items():
        if key in wanted:
            lines += correct(action, strikes(chosen, key), wanted.pop(key))
    for key, text in wanted.items():
        lines += _correct_answer(action, chosen, key, text)
    if not lines:
        raise Refusal(
            "That changes nothing. Give what should have been different.", f"bonus:{was_bonus + 1}"
        )

    for step in steps:
        step.timing = "fixed"
    # One who fell on their own count, which has since passed, still struck.
    actors = filter(None, (fight.find(step.deed.actor) for step in steps if not step.cause))
    fallen = [c for c in actors if c.status is not Status.UP and not c.this_round.last_gasp]
    for combatant in fallen:
        combatant.this_round.last_gasp = True
    for _, strike in of_kind(steps, Strike):
        attacks.check(action, strike)
    lines = [Line(was, PUBLIC, "Was"), *which, *dict.fromkeys(lines)]
    title = f"The GM fixes entry {earlier.first.n}, with the same dice"
    card = Card(title, lines, to=gm_if(first.secret))
    action.say("fix", card, undoes=earlier.entries)
    play.play(action, steps, kept=kept)
    for combatant in fallen:
        combatant.this_round.last_gasp = pending.has_begun_something(fight, combatant.id)


def reached_several(steps: Sequence[Step]) -> bool:
    """Whether it is one spell or area at many, for whom one target cannot stand in."""
    return len(steps) == 1 and len(steps[0].deed.whom) > 1


def _held_back(fight: Fight, earlier: undo.Earlier) -> list[Step]:
    """The blows that had no target left, of attackers whom no later action has involved."""
    busy = {i for entry in earlier.later for i in entry.who}
    free = {c.id for c in fight.combatants} - busy
    struck = {step.deed.actor for step in earlier.result.steps}
    return [
        replace(step)
        for step, strike in of_kind(earlier.result.held_back, Strike)
        if strike.actor in free and fight.find(strike.target)
        if strike.actor in struck or fight.fighter(strike.actor).could_act
    ]


def _is_one_blow(fight: Fight, steps: Sequence[Step], typed: str) -> bool:
    return fold(typed).isdigit() or any(fold(label(fight, steps, s)) == fold(typed) for s in steps)


def find(memory: Memory, entry: int | None) -> undo.Earlier:
    """The result to fix. One that followed a blow, and takes no bonus itself, means that blow."""
    earlier = undo.find_result(memory, entry)
    first = earlier.result.steps[0]
    deed = first.deed
    if first.cause and deed.corrected(Correction(bonus=deed.added_bonus() + 1)) == deed:
        return undo.find_result(memory, first.cause)
    return earlier


def _hand_over(kept: dict[str, Step], moved: list[Step], target: int) -> dict[str, Step]:
    """The new target gets the old one's dice, but no ruling that was made about the old one."""
    for step in moved:
        step.answers = {key: text for key, text in step.answers.items() if key != attack.KEY}
        if step.cause:
            step.answers = {}
    keys = {step.key.partition("/")[0] for step in moved}
    for key, step in kept.items():
        if step.cause and key.partition("/")[0] in keys:
            step.answers = {}
    # A follow-up's key names whom it reached, unless that is its parent's own target.
    old = {step.key: kept[step.key].deed.whom for step in moved if step.key in kept}

    def handed_over(key: str) -> str:
        for root, whom in old.items():
            if key.startswith(f"{root}/") and whom:
                return root + re.sub(rf"/{whom[0]}\b", f"/{target}", key.removeprefix(root))
        return key

    return {handed_over(key): step for key, step in kept.items()}


def _correct(steps: list[Step], correction: Correction) -> bool:
    """Whether that changed any."""
    before = [step.deed for step in steps]
    for step in steps:
        step.deed = step.deed.corrected(correction)
    return before != [step.deed for step in steps]


def _correct_bonus(action: Action, steps: list[Step], bonus: int) -> list[Line]:
    others = (step.deed.added_bonus() for step in steps)
    was = next((each for each in others if each != bonus), bonus)
    if not _correct(steps, Correction(bonus=bonus)):
        return []
    text = f"{signed(bonus)}, not {signed(was)}"
    return [figure_line(action.fight, steps, "Bonus", text)]


def _correct_target(action: Action, steps: list[Step], target: int, was: str | None) -> list[Line]:
    aimed = action.fight.fighter(target)
    blows = of_kind(steps, Strike)
    if not blows and len({step.deed.target for step in steps}) > 1:
        raise Refusal(SEVERAL_TARGETS, "/undo")
    if not _correct(steps, Correction(target=target, fallen=not aimed.standing)):
        return []
    defaults.targets_among([aimed])
    if any(strike.actor == target for _, strike in blows):
        raise Refusal(f"{aimed.subject} cannot be their own target.")
    if not blows and all(step.deed.lapses(action.fight) for step in steps):
        raise Refusal(f"That could not be done to {aimed.the} as things stand.", "/undo")
    return [Line(f"{aimed.name}, not {was}", PUBLIC, "Target")]


def _correct_answer(action: Action, steps: list[Step], key: str, text: str) -> list[Line]:
    fight = action.fight
    asking = [step for step in steps if key in step.deed.fixable_answers(fight)]
    if not asking:
        raise Refusal(f"That result has no {key} to fix.", "bonus:2")
    lines = []
    for step in asking:
        if ruling := step.deed.take_answer(fight, key, text):
            play.play(action, changes.apply_all(action, ruling))
            lines += [Line(ruling.brief, PUBLIC), *ruling.lines]
    return lines


ALL = "all"
PLAIN = ("none", "plain", "plain attack")
BY_THE_RULES = "as the rules say"
AGAIN = "Undo it, and attack again."


class Struck(NamedTuple):
    """A step whose deed is a blow."""

    step: Step
    strike: Strike


def label(fight: Fight, steps: Sequence[Step], step: Step) -> str:
    """`Ghoul 2 at Brenna`, and which of the attacker's blows if there are several."""
    parties = [fight.find(step.deed.actor), fight.find(step.deed.target)]
    text = " at ".join(party.name if party else "someone" for party in parties)
    own = [id(other) for other in steps if other.deed.actor == step.deed.actor]
    return f"{text}, blow {own.index(id(step)) + 1}" if len(own) > 1 else text


def blows_meant(action: Action, steps: list[Step], typed: str) -> list[Step]:
    """One blow by its place among them, or those of the attackers who are named."""
    if fold(typed) in ("", ALL):
        return steps
    strikes(steps, "blow")
    by_label = [step for step in steps if fold(label(action.fight, steps, step)) == fold(typed)]
    if by_label:
        return by_label
    if fold(typed).isdigit():
        return [steps[read_number(typed, "The blow", 1, len(steps), "blow:1") - 1]]
    attackers = {c.id for c in names.several(action.fight, action.viewer, typed, "blow")}
    theirs = [step for step in steps if step.deed.actor in attackers]
    if not theirs:
        struck = action.fight.among(dict.fromkeys(step.deed.actor for step in steps))
        cause = f"That card has only the blows of {listed([c.name for c in struck])}."
        raise Refusal(cause, "blow:1")
    return theirs


def strikes(steps: list[Step], option: str) -> list[Struck]:
    blows = [Struck(step, strike) for step, strike in of_kind(steps, Strike)]
    if len(blows) < len(steps):
        raise Refusal(
            f"That result is not an attack, so it has no {option} to fix. Fix can change its "
            "bonus or target. For anything else, take it back.",
            "/undo",
        )
    return blows


def figure_line(fight: Fight, steps: Sequence[Step], what: str, text: str) -> Line:
    """Word a corrected figure.

    Unless it is known to be a player's own roll, the figure is the GM's.
    """
    rollers = [fight.find(strike.actor) for _, strike in of_kind(steps, Strike)]
    secret = not rollers or any(roller and fight.house.hides(roller) for roller in rollers)
    return Line(text, gm_if(secret), what)


def _weapon(action: Action, blows: list[Struck], typed: str) -> list[Line]:
    fight = action.fight
    lines = []
    for step, strike in blows:
        attacker = fight.fighter(strike.actor)
        old = fight.weapon(attacker, strike.weapon)
        new = fight.weapon(attacker, defaults.read_weapon(fight, attacker, typed))
        if new.name == strike.weapon:
            continue
        if strike.others and not fight.system.attacks.is_area(new):
            raise Refusal(f"The {new.name} cannot reach several targets. {AGAIN}", "/undo")
        if len(new.blows) != len(old.blows) and not strike.shot.part:
            raise Refusal(
                f"{attacker.subject} strikes a different number of blows with that weapon, so "
                f"the dice do not carry over. {AGAIN}",
                "/undo",
            )
        shot = replace(strike.shot, blow=strike.shot.blow % len(new.blows))
        step.deed = replace(strike, weapon=new.name, shot=shot)
        text = new.shown or "the usual one"
        if old.shown:
            text += f", not {old.shown}"
        lines.append(Line(text, gm_if(attacker.disguised), "Weapon"))
    return lines


def _part(action: Action, blows: list[Struck], typed: str) -> list[Line]:
    fight = action.fight
    part = ""
    if fold(typed) not in PLAIN:
        targets = fight.among(strike.target for _, strike in blows)
        part = read_part(fight, action.viewer, typed, targets)
    newly_called = Counter(strike.actor for _, strike in blows if part and not strike.shot.part)
    if any(count > 1 for count in newly_called.values()):
        raise Refusal("A called shot is one blow of a routine. Say which blow.", "blow:1")
    lines = []
    for step, strike in blows:
        if strike.shot.part != part:
            difficulty = strike.shot.difficulty if part else 0
            step.deed = replace(strike, shot=replace(strike.shot, part=part, difficulty=difficulty))
            text = f"{part or 'a plain attack'}, not {strike.shot.part or 'a plain attack'}"
            lines.append(Line(text, PUBLIC, "Part"))
    return lines


def _difficulty(action: Action, blows: list[Struck], typed: str) -> list[Line]:
    fight = action.fight
    parts = fight.system.parts
    difficulty = parts.read_difficulty(typed)
    called = [blow for blow in blows if blow.strike.shot.part]
    if not called:
        raise Refusal("A plain attack has no difficulty. Give a part too.", "part:head")
    name_of = {figure: name for name, figure in parts.difficulties.items()}
    usual = next(iter(name_of))
    lines = []
    for step, strike in called:
        was = strike.shot.difficulty or usual
        if was != difficulty:
            step.deed = replace(strike, shot=replace(strike.shot, difficulty=difficulty))
            text = f"{name_of[difficulty]}, not {name_of[was]}"
            lines.append(figure_line(fight, [step], "Difficulty", text))
    return lines


def _ruling(action: Action, blows: list[Struck], typed: str) -> list[Line]:
    system = action.fight.system
    offered = [*system.attacks.verdicts, BY_THE_RULES]
    meant = [each for each in offered if f" {fold(typed)}" in f" {each}"]
    if len(meant) != 1:
        cause = f"In {system.title} the ruling can be {listed(offered, 'or')}."
        raise Refusal(cause, f"ruling:{offered[0]}")
    ruled = str(meant[0])
    lines = []
    for step, strike in blows:
        if step.answers.get(attack.KEY, BY_THE_RULES) != ruled:
            step.answers = step.answers | {attack.KEY: ruled}
            # It would tell what kind of defence the blow met.
            secret = action.fight.house.hides(action.fight.fighter(strike.target))
            lines.append(Line(ruled, gm_if(secret), "Ruling"))
    return lines


#: By option, in the order in which they are made. Each returns a line for what it changed.
CORRECTIONS: dict[str, Callable[[Action, list[Struck], str], list[Line]]] = {
    "part": _part,
    "weapon": _weapon,
    "difficulty": _difficulty,
    "ruling": _ruling,
}
