"""The party: characters who join, and those who come back from an earlier fight."""

from collections.abc import Mapping

from bot import limits
from bot.encounter.health import changes, effects, status
from bot.encounter.lookup import names
from bot.encounter.roster import numbering, ownership, saved_characters, sheet
from bot.encounter.state.action import Action
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.memory import Memory
from bot.encounter.state.remembered import Character
from bot.rules import naming
from bot.rules.changes import SetHitPoints
from bot.rules.dice.sources import Cup
from bot.rules.fighter import Side
from bot.rules.system import Ask, Values
from bot.text.cards import PUBLIC, Audience, Card, Line
from bot.text.controls import Control
from bot.text.refusal import Refusal
from bot.text.words import fold, listed, nearest, quoted, read_text, same_name

#: An effect with no more rounds left than this wears off between fights.
ROUNDS_BETWEEN_FIGHTS = 10


class JoinAs(Control, frozen=True):
    tag = "as"
    name: str


class Overwrite(Control, frozen=True):
    """Write the answers that were refused over the sheet of that name."""

    tag = "overpc"
    draft: int


class NameInUse(Refusal):
    """The form would replace a sheet. `absent` is its name, if it could join as it is."""

    def __init__(self, fight: Fight, known: Combatant) -> None:
        super().__init__(
            f"There is a {known.name} already, with {status.hit_points(known)}. Shall I write "
            "these numbers over that sheet? For a new character, mend the form and give another "
            "name."
        )
        self.absent = "" if known in fight.combatants else known.name


def admit(fight: Fight, combatant: Combatant) -> Combatant:
    if len(fight.combatants) >= limits.COMBATANTS:
        raise Refusal(
            f"A fight holds {limits.COMBATANTS} combatants. Remove the fallen to make room.",
            "/fight remove who:Goblins",
        )
    combatant.id = fight.ledger.next_id()
    combatant.wave = _wave(fight) if combatant.side is Side.FOES else 0
    fight.combatants.append(combatant)
    if combatant.side is Side.PARTY and not combatant.pc:
        fight.allies = [*fight.allies, fold(combatant.name)]
    return combatant


def _wave(fight: Fight) -> int:
    """The wave that a foe who joins now belongs to."""
    foes = [c for c in fight.all_who_fought if c.side is Side.FOES]
    latest = max((c.wave for c in foes), default=0)
    is_beaten = not any(c.standing or c.hidden for c in fight.combatants if c.side is Side.FOES)
    return latest + 1 if foes and is_beaten else latest


def named(fight: Fight, name: str) -> Combatant | None:
    return next((c for c in fight.combatants if fold(c.name) == fold(name)), None)


def enter_pc(action: Action, name: str, values: Values, player: int | None = None) -> None:
    """Add, bring back or update a character, or else ask whoever's it is."""
    fight = action.fight
    values = fight.house.armour.stored(values)
    for_another = player not in (None, action.user)
    if for_another:
        action.require_gm("give a character to another player", fight.pc_command)
    if known := needs_consent(action, name, values, player):
        ownership.ask(action, [known], player if action.viewer.gm else action.user)
        action.safe = True
        return
    cup = action.cup()
    combatant, deed, notes = enter(action, name, values, player, cup)
    lines = [
        Line(status.hit_points(combatant), PUBLIC, label="Health"),
        *sheet.numbers(fight, combatant),
        *sheet.effect_lines(fight, combatant),
        *notes,
    ]
    card = Card(f"{combatant.name} {deed}", lines)
    sheet.ask_about_weapons(fight, card, [combatant])
    action.safe = all(line.to is PUBLIC for line in lines)
    if for_another:
        card.calls = fight.players_of([combatant])
    action.say("pc", card, [combatant], actor=combatant.name, rolls=cup.rolled)


def enter_by_form(
    action: Action, asks: tuple[Ask, ...], typed: Mapping[str, str], overwrite: bool
) -> None:
    """Join with the answers to Join's form, asking first if they would replace a sheet."""
    values: dict[str, str] = {}
    for ask in asks:
        if ask.name in typed:
            values |= ask.read(typed[ask.name])
    name = values.pop("name", "")
    if not overwrite and (known := would_overwrite(action, name)):
        raise NameInUse(action.fight, known)
    enter_pc(action, name, values)


def needs_consent(
    action: Action, name: str, values: Values, player: int | None
) -> Character | None:
    """The character that the name means, if its owner has to be asked before it can join."""
    name = read_text(name, "name")
    if _in_play(action, name):
        return None
    known = ownership.meant(action, name, player, bool(values))
    if known is None:
        return None
    # Joining a fight accepts its GM, but with none running nobody would think that pc does.
    is_new_gm = not action.fight.is_fight and not ownership.accepts(known, action.fight.first_gm)
    return known if is_new_gm or ownership.must_ask(action, known) else None


def would_overwrite(action: Action, name: str) -> Combatant | None:
    """The sheet that new numbers under this name would be written on, for whoever acts."""
    name = read_text(name, "name")
    if present := _in_play(action, name):
        may_write = action.viewer.gm or present.seat in (None, action.record.seat)
        return present if may_write else None
    known = ownership.meant(action, name, None, numbers=True)
    return known.sheet if known else None


def could_join(fight: Fight, memory: Memory, user: int) -> list[Combatant]:
    """The user's living characters who are not here, and those here whom they could take.

    A hidden namesake must not show by a gap.
    """
    here = {fold(c.name): c for c in fight.combatants if c.pc}
    absent: dict[str, Combatant] = {}
    for known in memory.characters_of(user):
        name = fold(known.sheet.name)
        is_here = name in here and not _stands_in(fight, memory, here[name], user)
        if known.offered_to in (None, user) and not known.sheet.dead and not is_here:
            absent.setdefault(name, known.sheet)
    for name, present in here.items():
        if _could_take(fight, present, user) and not present.dead and not present.hidden:
            absent.setdefault(name, present)
    return [absent[name] for name in sorted(absent)]


def _could_take(fight: Fight, present: Combatant, user: int) -> bool:
    """Whether it is a GM's that is open to this player, or their own that is lent out."""
    viewer = fight.viewer(user)
    is_open = present.unclaimed and present.seat in (None, viewer.seat)
    is_lent_out = fight.is_lent(present) and present.owner == viewer.seat
    return not viewer.gm and (is_open or is_lent_out)


def join_as(action: Action, name: str) -> None:
    _require_absent(action, name)
    enter_pc(action, name, {})


def _require_absent(action: Action, name: str) -> None:
    present = _in_play(action, name)
    if present and not _could_take(action.fight, present, action.user):
        raise Refusal(f"{present.name} is in the fight already.")


def accept(action: Action, control: ownership.Accept) -> None:
    """The tap by which an owner lets a character join a fight that has asked for it."""
    known = ownership.accepted(action, control)
    if present := _in_play(action, known.sheet.name):
        raise Refusal(f"{present.name} is in the fight already.")
    lines: list[Line] = []
    _present(action, known.sheet.name, lines)
    player = None if control.player is None else action.fight.ledger.users[control.player]
    combatant, notes = _bring_back(action, known, player)
    action.safe = True
    say_back(action, [(combatant, lines + notes)], control.rested)


def enter(
    action: Action, name: str, values: Values, player: int | None, cup: Cup, claim: bool = True
) -> tuple[Combatant, str, list[Line]]:
    """Update, bring back or create the character. Unless `claim`, a new one has no player.

    It is refused if it `needs_consent`.
    """
    fight = action.fight
    name = read_text(name, "name")
    lines: list[Line] = []
    present = _present(action, name, lines)
    known = None if present else ownership.meant(action, name, player, bool(values))
    if present:
        combatant = present
        deed = "is updated"
        _update_player(action, present, player)
    elif known:
        combatant, notes = _bring_back(action, known, player if action.viewer.gm else action.user)
        deed = "is back"
        lines += notes
    else:
        combatant = _create(action, name, values, lines)
        deed = "joins the party"
        if claim:
            ownership.give(action, combatant, player or action.user)
        else:
            combatant.owner, combatant.unclaimed = action.record.seat, True
        saved_characters.file(action, combatant, None)
    if fight.is_lent(combatant):
        lines.append(Line("Lent for this fight: the character is still its player's.", PUBLIC))

    if present and values and fight.is_lent(present) and not action.viewer.gm:
        raise Refusal(
            f"{present.name} is only lent to you, so the sheet is for their player or the GM to "
            "change.",
            f"/hp who:{present.name} change:-3",
        )
    if present or known:
        values = sheet.with_changes_added(fight, combatant, values)
    sheet.write(fight, combatant, values)
    if values.keys() & {"hp", "max_hp"}:
        lines += _write_hp(action, combatant, values, keep_wounds=bool(present))
    elif not present and not known:
        formula = fight.system.sheets.hit_points(combatant.sheet)
        combatant.hp = combatant.max_hp = max(1, cup.roll("hit points", formula) + formula.plus)
        if formula.dice:
            lines.append(Line(f"Hit points were not given, so rolled: {formula}.", PUBLIC))
    return combatant, deed, lines + sheet.objection_lines(fight, combatant)


def _namesake(fight: Fight, name: str) -> Combatant | None:
    """The character in the fight who has this name, or another spelling of it."""
    spellings = same_name(name, [c.name for c in fight.combatants if c.pc])
    return named(fight, spellings[0]) if len(spellings) == 1 else None


def _in_play(action: Action, name: str) -> Combatant | None:
    """The character in the fight whom this name means to whoever acts."""
    present = _namesake(action.fight, name)
    stands_in = present and _stands_in(action.fight, action.memory, present, action.user)
    return None if stands_in else present


def _stands_in(fight: Fight, memory: Memory, present: Combatant, user: int) -> bool:
    """Whether it only holds the place of the user's own character of that name.

    It may be a GM's import, or what is left here of a character that the user once deleted.
    """
    viewer = fight.viewer(user)
    own = memory.character(user, present.name)
    if present.owners_seat is not None and present.owners_seat == viewer.seat:
        return own is not None and own.live_in != fight.id
    is_open = present.unclaimed and present.seat in (None, viewer.seat)
    return is_open and own is not None and own.offered_to is None


def _present(action: Action, name: str, lines: list[Line]) -> Combatant | None:
    """The character of this name who is in the fight already. A stand-in leaves."""
    fight = action.fight
    present = named(fight, name) or _namesake(fight, name)
    if present is None:
        return None
    if present.hidden and not present.pc and not action.viewer.gm:
        # Refusing the name would give the hidden foe away.
        numbering.give_up_name(fight, present)
        lines.append(Line(f"The hidden foe of that name is now {present.name}.", Audience.GM))
        return None
    if not present.pc:
        raise Refusal(f"{present.name} is already the name of a foe.", f"name:{name} the Bold")
    if _stands_in(fight, action.memory, present, action.user):
        fight.combatants = [c for c in fight.combatants if c is not present]
        lines.append(Line(f"Takes the place of the {present.name} who stood in.", PUBLIC))
        return None
    if fight.is_gms_character(present) and not action.viewer.gm:
        raise Refusal(
            f"{present.subject} is the GM's own character. Choose another name, or ask the GM to "
            "give them to you.",
            f"/{fight.system_name} pc name:{present.name} player:@you",
        )
    if present.seat is not None and present.owners_seat != action.record.seat:
        action.require_control(present)
    return present


def _update_player(action: Action, present: Combatant, player: int | None) -> None:
    """A player who names an unclaimed character takes it, and one who lent theirs has it back."""
    is_own = present.owners_seat == action.record.seat
    if is_own and not action.memory.character(action.user, present.name):
        # It was deleted in mid-fight, and naming it has it remembered again.
        saved_characters.file(action, present, None)
    if player is not None:
        ownership.give(action, present, player)
    elif not action.viewer.gm and (is_own or present.unclaimed):
        present.seat = action.record.seat
        ownership.take(present)


def _bring_back(
    action: Action, known: Character, player: int | None = None
) -> tuple[Combatant, list[Line]]:
    """Bring in a remembered character, whom whoever acts may bring without asking."""
    fight = action.fight
    known, lines = ownership.summon(action, known)
    shown = saved_characters.for_this_gm(action.memory, fight, known)
    combatant = admit(fight, saved_characters.seated(fight, shown))
    fight.left = [c for c in fight.left if fold(c.name) != fold(combatant.name)]
    if player is not None:
        ownership.give(action, combatant, player)
    if combatant.unclaimed and combatant.seat == action.record.seat:
        ownership.take(combatant)
    saved_characters.file(action, combatant, known)
    return combatant, carry_effects(fight, combatant) + lines


def _write_hp(
    action: Action, combatant: Combatant, values: Values, keep_wounds: bool
) -> list[Line]:
    current, most = sheet.read_wounded_hp(values)
    sheet.set_max_hp(action.fight, combatant, most)
    if current is not None:
        changes.apply(action, SetHitPoints(combatant.id, current))
    elif not keep_wounds:
        changes.apply(action, SetHitPoints(combatant.id, most))
    if current is not None and current > most:
        return [Line(f"{current} hit points is over the maximum, so it is cut to {most}.", PUBLIC)]
    return []


def _create(action: Action, name: str, values: Values, lines: list[Line]) -> Combatant:
    system = action.fight.system
    if not values:
        mine = [c.sheet.name for c in action.memory.characters_of(action.user)]
        near = nearest(name, mine)
        raise Refusal(
            f"I know no character of yours called {quoted(name)}. "
            + (f"Did you mean {near}? " if near else "")
            + "A new one needs some numbers.",
            action.fight.pc_command,
            *action.fight.join_buttons,
        )
    ownership.require_accepted_gm(action)
    names.require_free(action.fight, action.viewer, name, "name")
    blank, notes = system.sheets.new(name, values, pc=True)
    lines += [Line(text, PUBLIC) for text in notes]
    return admit(action.fight, Combatant(id=0, name=name, sheet=blank, side=Side.PARTY, pc=True))


def carry_effects(fight: Fight, combatant: Combatant) -> list[Line]:
    """Long effects carry over from the last fight, but short ones, prone and disarmed end.

    A short one that came between fights is carried whole.
    """
    short = 0 if combatant.out_of_combat else ROUNDS_BETWEEN_FIGHTS
    ended = [
        e for e in combatant.effects if e.remedy or (e.rounds is not None and e.rounds <= short)
    ]
    combatant.out_of_combat = not fight.is_fight
    combatant.effects = [effects.resumed(fight, e) for e in combatant.effects if e not in ended]
    if not ended:
        return []
    return [
        Line(f"Ended since the last fight: {listed([e.name for e in ended], most=25)}.", PUBLIC)
    ]


def bring_party(action: Action, rested: bool) -> None:
    """A GM brings back everyone from last time, and a player their own characters.

    The players who have not accepted this GM, or who are in another's fight, are asked.
    """
    fight = action.fight
    back: list[tuple[Combatant, list[Line]]] = []
    to_ask = []
    held_up = []
    for known in action.memory.last_party():
        is_wanted = action.viewer.gm or known.is_for(action.user)
        if not is_wanted or known.sheet.dead or named(fight, known.sheet.name):
            continue
        if ownership.must_ask(action, known):
            to_ask.append(known)
        elif ownership.is_held_up(action, known):
            held_up.append(known)
        else:
            back.append(_bring_back(action, known))
    for ally in action.memory.last_allies() if action.viewer.gm else ():
        if not named(fight, ally.name):
            back.append((admit(fight, ally), carry_effects(fight, ally)))
    to_ask = [known for known in to_ask if not named(fight, known.sheet.name)]
    if not back and not to_ask:
        for known in held_up:
            ownership.require_free_to_move(action, known)
        raise Refusal(
            "There is nobody left for you to bring back.",
            fight.pc_command,
            *fight.join_buttons,
        )
    if back:
        say_back(action, back, rested)
    if to_ask:
        ownership.ask(action, to_ask, rested=rested)
    if held_up:
        who = naming.doing([known.sheet for known in held_up], "has", "have")
        line = Line("Once it is rolled, press Bring them back again.", PUBLIC)
        action.say("question", Card(f"{who} a save to roll elsewhere first", [line]))


def say_back(action: Action, back: list[tuple[Combatant, list[Line]]], rested: bool) -> None:
    fight = action.fight
    lines = []
    for combatant, notes in back:
        if rested:
            notes += rest_fully(combatant)
        told = [status.hit_points(combatant)]
        told += [str(pool) for pool in fight.system.sheets.pools(combatant) if pool.in_use]
        told += [effects.describe(fight, effect) for effect in combatant.effects]
        lines.append(Line("; ".join(told), PUBLIC, label=combatant.name))
        lines += notes + sheet.objection_lines(fight, combatant)
    returned = [combatant for combatant, _ in back]
    title = naming.doing(returned, "is back", "are back") + (", rested" if rested else "")
    action.say("party", Card(title, lines), returned)


def rest_fully(combatant: Combatant) -> list[Line]:
    lasting = [e for e in combatant.effects if e.lost or e.outlasts_rest]
    cured = [effect.name for effect in combatant.effects if effect not in lasting]
    combatant.hp = combatant.max_hp
    combatant.spent = {}
    combatant.effects = lasting
    return [Line(f"Ended by the rest: {listed(cured, most=25)}.", PUBLIC)] if cured else []
