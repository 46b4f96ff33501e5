"""Hit points, and what others can tell of them."""

from collections.abc import Iterable

from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.rules.fighter import UNTRACKED, Side, Status
from bot.text.cards import Audience, Line, Tone, gm_if
from bot.text.words import minus


def health_word(combatant: Combatant) -> str:
    if combatant.status is not Status.UP:
        return combatant.status.value
    if combatant.hp >= combatant.max_hp:
        return "unhurt"
    if combatant.untracked or combatant.hp * 2 > combatant.max_hp:
        return "hurt"
    return "badly hurt" if combatant.hp * 4 > combatant.max_hp else "near death"


def hit_points(combatant: Combatant) -> str:
    if combatant.dead:
        return health_word(combatant)
    status = "" if combatant.status is Status.UP else f", {combatant.status}"
    return figure(combatant) + status


def figure(combatant: Combatant) -> str:
    """`20/38 hp`, or `7 damage taken` for one who is untracked."""
    if (taken := damage_taken(combatant)) is not None:
        return f"{taken} damage taken"
    return f"{minus(combatant.hp)}/{'?' if combatant.untracked else combatant.max_hp} hp"


def damage_taken(combatant: Combatant) -> int | None:
    """An untracked foe's damage so far. Once it has been brought down, it has hit points left."""
    counting = combatant.untracked and combatant.hp > UNTRACKED // 2
    return combatant.max_hp - combatant.hp if counting else None


def track(combatant: Combatant, hp: int) -> None:
    """Make an untracked foe's maximum what the GM says it has left, plus what it has taken."""
    if hp > 0 and (taken := damage_taken(combatant)) is not None:
        combatant.hp = hp
        combatant.max_hp = hp + taken
        combatant.learn("hp")


def public_health(fight: Fight, combatant: Combatant) -> str:
    return health_word(combatant) if fight.house.hides(combatant) else hit_points(combatant)


def condition(fight: Fight, combatant: Combatant, change: str = "") -> list[Line]:
    """How they are now: a word for everyone, and a foe's figure for the GM."""
    text = ", now ".join(filter(None, (change, public_health(fight, combatant))))
    line = Line(text, gm_if(combatant.hidden), combatant.name, brief=f"{combatant.name}: {text}")
    return [line, *_figure_for_gm(fight, combatant)]


def after_headline(fight: Fight, combatant: Combatant) -> list[Line]:
    """Their condition, under a headline that has said that they are down or dead."""
    is_a_fallen_foe = combatant.status is not Status.UP and fight.house.hides(combatant)
    if combatant.dead or is_a_fallen_foe:
        return _figure_for_gm(fight, combatant)
    return condition(fight, combatant)


def takes(fight: Fight, combatant: Combatant, damage: str, is_all: bool = True) -> list[Line]:
    """`Goon 2 takes 35 and is down`, and a foe's figure for the GM. Or else just the damage."""
    text = f"{combatant.subject} takes {damage}"
    hides = fight.house.hides(combatant)
    if is_all and (hides or combatant.status is not Status.UP):
        text += f" and is {health_word(combatant)}"
    if is_all and not hides and not combatant.dead:
        text += f", now {figure(combatant)}"
    lines = [Line(text, gm_if(combatant.hidden))]
    return [*lines, *_figure_for_gm(fight, combatant)] if is_all else lines


def _figure_for_gm(fight: Fight, combatant: Combatant) -> list[Line]:
    if combatant.dead or not fight.house.hides(combatant):
        return []
    return [Line(hit_points(combatant), Audience.GM, combatant.name, brief="")]


def harm_tone(harmed: Iterable[Combatant]) -> Tone:
    """Harm is bad news if any of it falls on the party, and otherwise good."""
    return Tone.BAD if any(each.side is Side.PARTY for each in harmed) else Tone.GOOD


def cure_tone(healed: Iterable[Combatant]) -> Tone:
    return Tone.GOOD if harm_tone(healed) is Tone.BAD else Tone.BAD


def set_hp(fight: Fight, combatant: Combatant, hp: int) -> None:
    combatant.hp = min(hp, combatant.max_hp)
    combatant.dead = combatant.hp <= fight.system.sheets.dead_at(combatant)
    if combatant.standing:
        combatant.this_round.last_gasp = False
