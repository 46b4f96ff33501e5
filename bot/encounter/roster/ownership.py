"""A character is its player's, and changes only under a GM whom that player has accepted.

It is in one fight at a time, so there are no copies. One that a GM made, imported or gave away
is the GM's, until its player takes it or acts with it.
"""

from collections.abc import Sequence
from functools import partial

from bot.encounter.roster import saved_characters
from bot.encounter.state.action import Action
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.log import Entry
from bot.encounter.state.memory import Memory
from bot.encounter.state.remembered import ANYONE, NOBODY, Character
from bot.rules import naming
from bot.text.cards import PUBLIC, Button, Card, Line, Tone
from bot.text.controls import Control, encode
from bot.text.refusal import Refusal
from bot.text.words import fold, listed, same_name

#: Four rows of buttons.
MOST_ASKED = 20


class Accept(Control, frozen=True):
    """`gm` and `owner` are seats, and so is the `player` who asks for an unclaimed character."""

    tag = "accept"
    gm: int
    owner: int
    player: int | None
    rested: bool
    name: str


class RollElsewhere(Control, frozen=True):
    """Roll the saves that the presser's characters owe in another fight."""

    tag = "rollthere"
    fight: int


# Who is meant, and who may bring them in.


def meant(action: Action, name: str, player: int | None, numbers: bool) -> Character | None:
    """The remembered character that a name means to whoever acts, the nearest to them first.

    With `numbers`, the name of a stranger's character is a new one's, unless `player` is theirs.
    """
    memory = action.memory
    known = memory.characters(name)
    if not known:
        spellings = same_name(name, memory.character_names())
        known = [c for spelling in spellings for c in memory.characters(spelling)]
    whose = player or action.user
    theirs = [c for c in known if c.user == whose and c.offered_to is None]
    nearest_first = [
        [c for c in known if c.user == action.user],
        [c for c in known if c.offered_to == whose],
        [c for c in known if c.offered_to == ANYONE],
        known if action.viewer.gm and player is None else [],
    ]
    welcome = [[c for c in found if _is_welcome(action, c)] for found in nearest_first]
    for found in [theirs, *welcome, *([] if numbers else nearest_first)]:
        if len(found) > 1:
            raise Refusal(
                f"Several people have a character called {name}. A GM can say whose.",
                "player:@Ann",
            )
        if found:
            return found[0]
    return None


def suggested(fight: Fight, memory: Memory, user: int) -> list[str]:
    """The names that `pc` offers, the user's own first."""
    gm = fight.viewer(user).gm
    known = memory.characters_near(user)
    return [c.sheet.name for c in known if gm or c.is_for(user) or c.offered_to == ANYONE]


def _is_welcome(action: Action, known: Character) -> bool:
    """Whether its owner has accepted whoever acts, or the GM who began this fight.

    Anyone can name anyone a co-GM, so an accepted GM among the others counts for nothing.
    """
    fight = action.fight
    if known.is_for(action.user) or known.user == NOBODY or known.live_in == fight.id:
        return True
    began_it = fight.ledger.users[0]
    return began_it in (known.user, *known.gms) or (action.viewer.gm and action.user in known.gms)


def must_ask(action: Action, known: Character) -> bool:
    """Whether it takes its owner's tap to bring the character in."""
    if known.is_for(action.user) or known.user == NOBODY:
        return False
    if not _is_welcome(action, known):
        return True
    other = _other_fight(action.memory, known, action.fight.id)
    return other is not None and other.is_fight and not other.viewer(action.user).gm


def accepts(known: Character, gm: int | None) -> bool:
    return gm is None or known.user == NOBODY or gm in (known.user, *known.gms)


def require_accepted_gm(action: Action) -> None:
    """Between fights, a new character is no way to accept a GM whom one's others have not."""
    log = action.fight
    if log.is_fight or action.viewer.gm or log.run_by(action.viewer):
        return
    found = (action.memory.character(action.user, c.name) for c in log.left)
    own = [known for known in found if known]
    if own and not any(accepts(known, log.first_gm) for known in own):
        raise Refusal(
            f"You have not accepted this party's GM. Bring {own[0].sheet.name} back first, or "
            "wait for a fight.",
            f"/{log.system_name} pc name:{own[0].sheet.name}",
        )


def ask(
    action: Action, wanted: Sequence[Character], player: int | None = None, rested: bool = False
) -> None:
    """Ask their owners, on a card that anyone may see. `player` is to play an unclaimed one."""
    fight = action.fight
    seat = fight.ledger.seat
    card = Card("", tone=Tone.ASKING)
    for known in wanted[:MOST_ASKED]:
        name = known.sheet.name
        claimant = seat(player) if player and known.offered_to == ANYONE else None
        label = f"Accept this GM for {name}" if claimant is None else f"Hand over {name}"
        accept = Accept(fight.gms[0], seat(known.user), claimant, rested, name)
        card.buttons.append(fight.button(label, accept))
        card.calls.append(seat(known.offered_to or known.user))
    names = listed([known.sheet.name for known in wanted])
    if all(known.offered_to == ANYONE for known in wanted):
        card.title = f"May {names} play here? That is for whoever imported them to say"
    else:
        card.title = f"May {names} play here? That is for their player to say"
    text = (
        "Until then they are not in this fight, and nothing about them has changed. Accepting "
        "lets this fight's GM run and change them, and takes them out of any other fight."
    )
    card.lines.append(Line(text, PUBLIC))
    if len(wanted) > MOST_ASKED:
        card.lines.append(Line("Those with no button here come in by Join.", PUBLIC))
    action.say("question", card)


def accepted(action: Action, control: Accept) -> Character:
    """The character that an Accept button names, if it is the presser's to bring."""
    if control.gm != action.fight.gms[0]:
        cause = "Another GM has taken over since. To play under them, press Join."
        raise Refusal(cause, "", *action.fight.join_buttons)
    owner = action.fight.ledger.users[control.owner]
    known = action.memory.character(owner, control.name) if owner else None
    if known is None or (control.player is not None and known.offered_to != ANYONE):
        raise Refusal(f"{control.name} has since been renamed, claimed or deleted.")
    if not known.is_for(action.user):
        raise Refusal(f"{control.name} is not your character, so that is not for you to say.")
    return known


# Changing hands.


def give(action: Action, combatant: Combatant, player: int) -> None:
    """Seat a player at the character. Another's own is only lent, for this fight."""
    ledger = action.fight.ledger
    owner = combatant.owners_seat
    if owner is None or ledger.users[owner] is None:
        owner = action.record.seat
    combatant.seat = ledger.seat(player)
    if combatant.seat == owner:
        take(combatant)
        return
    combatant.unclaimed = combatant.unclaimed or owner == action.record.seat
    combatant.owner = owner
    if combatant.unclaimed and action.memory.character(player, combatant.name):
        raise Refusal(
            f"That player has a {combatant.name} of their own, who comes in when they press Join."
        )


def take(combatant: Combatant) -> None:
    """It becomes the character of whoever is seated at it."""
    combatant.owner = None
    combatant.unclaimed = False


def take_those_played(action: Action, before: Fight) -> None:
    """A player who acts with a character that they were given takes it. Answering is not acting."""
    fight = action.fight
    given = [c for c in fight.combatants if c.unclaimed and c.seat == action.record.seat]
    if not given or any(step.question and step not in fight.pending for step in before.pending):
        return
    actors = {entry.who[0] for entry in action.record.entries if entry.who}
    for combatant in given:
        if (
            combatant.id in actors
            and not action.memory.character(action.user, combatant.name)
            and saved_characters.has_room(action.memory, action.user)
        ):
            take(combatant)
            return


# Leaving a fight.


def _other_fight(memory: Memory, known: Character, here: int) -> Fight | None:
    """The running fight or party between fights that the character is in, if it is another."""
    fight = memory.running_fight(known.live_in) if known.live_in != here else None
    return fight if fight and saved_characters.playing(fight, known) else None


def saving(fight: Fight) -> list[Combatant]:
    """Those who have a save to roll: another's deed has asked them, and it has a default."""
    asked = {
        step.question.to
        for step in fight.pending
        if step.question and step.question.default is not None
        if step.question.to != step.deed.actor
    }
    return [c for c in fight.combatants if c.id in asked]


def _owes_a_save(fight: Fight, known: Character) -> bool:
    return saved_characters.playing(fight, known) in saving(fight)


def _require_saves_rolled(fight: Fight, known: Character) -> None:
    """Leaving is no way out of a save. The button serves one who cannot reach that channel."""
    if _owes_a_save(fight, known):
        raise Refusal(
            f"{known.sheet.name} has a save to roll before leaving the fight that they are in. "
            "Their player or that fight's GM can roll it. Then try again.",
            "",
            Button("Roll that save", encode(RollElsewhere(fight.id)), main=True),
        )


def is_held_up(action: Action, known: Character) -> bool:
    """Whether a save in another fight keeps the character from this one."""
    other = _other_fight(action.memory, known, action.fight.id)
    return other is not None and _owes_a_save(other, known)


def require_free_to_move(action: Action, known: Character) -> None:
    if other := _other_fight(action.memory, known, action.fight.id):
        _require_saves_rolled(other, known)


def summon(action: Action, known: Character) -> tuple[Character, list[Line]]:
    """The character as it is once no other fight can change it, and a word about its move."""
    known = action.memory.hold(known)
    if must_ask(action, known):
        raise Refusal(f"{known.sheet.name} can join only when their player says so.")
    other = _other_fight(action.memory, known, action.fight.id)
    if other is None:
        return known, []
    _require_saves_rolled(other, known)
    moved = Line(f"{known.sheet.name} has left another fight for this one.", PUBLIC)
    return known, [moved] if other.is_fight else []


def leave_other_fights(action: Action) -> None:
    """Take those who have just joined out of the fights that they were in, one action in each."""
    formers = action.record.remembered.characters if action.record.remembered else []
    leaving: dict[int, list[Character]] = {}
    for former in formers:
        known = former.sheet and saved_characters.character(action.fight, former.sheet)
        if known and former.live_in not in (0, action.fight.id):
            leaving.setdefault(former.live_in, []).append(known)
    for fight_id, characters in leaving.items():
        _take_out(action.memory, fight_id, characters, action.user, int(action.interaction))


def _take_out(
    memory: Memory, fight_id: int, characters: list[Character], user: int, interaction: int
) -> None:
    fight = memory.running_fight(fight_id)
    found = [saved_characters.playing(fight, known) for known in characters] if fight else []
    if ids := [combatant.id for combatant in found if combatant]:
        memory.act_in(fight_id, user, interaction, partial(_leave, ids=ids))


def _leave(action: Action, ids: list[int]) -> None:
    """No undo in this fight can bring them back."""
    fight = action.fight
    gone = fight.among(ids)
    names = {fold(combatant.name) for combatant in gone}
    fight.combatants = [c for c in fight.combatants if c.id not in ids]
    fight.left = [*(c for c in fight.left if fold(c.name) not in names), *gone]
    action.undoable = False
    if not fight.is_fight:
        title = naming.doing(gone, "has left this party", "have left this party")
        action.log(Entry(kind="remove", title=title, who=ids))
        return
    title = naming.doing(gone, "has left this fight", "have left this fight")
    line = Line("Nothing here acts on them now. Their player can bring them back by Join.", PUBLIC)
    action.say("remove", Card(title, [line]), gone)


def leave_parties(memory: Memory, deleted: list[Character], user: int, interaction: int) -> None:
    """Take those who are to be deleted out of any party between fights, where they would linger."""
    for log_id in sorted({known.live_in for known in deleted}):
        log = memory.running_fight(log_id)
        if log and not log.is_fight:
            _take_out(
                memory, log_id, [c for c in deleted if c.live_in == log_id], user, interaction
            )


def withdraw(memory: Memory, user: int, gm: int, interaction: int) -> None:
    """The user no longer accepts that GM, whose running fights their characters leave."""
    leaving: dict[int, list[Character]] = {}
    for found in memory.characters_of(user):
        if found.user != user:
            continue
        known = memory.hold(found)
        fight = memory.running_fight(known.live_in)
        if fight and fight.viewer(gm).gm:
            _require_saves_rolled(fight, known)
            leaving.setdefault(fight.id, []).append(known)
            known.live_in = 0
        known.gms = [other for other in known.gms if other != gm]
        memory.remember_character(known)
    for fight_id, characters in leaving.items():
        _take_out(memory, fight_id, characters, user, interaction)
