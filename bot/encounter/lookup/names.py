"""From what was typed, or what autocomplete showed, to who was meant."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.encounter.state.buttons import AddFoes
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.rules.fighter import Side, Status
from bot.rules.naming import groups, label, letter, number, place_of
from bot.rules.system import Bestiary
from bot.text.cards import Button, Viewer
from bot.text.refusal import Refusal
from bot.text.words import ambiguous, fold, loose_key, matches, pick, quoted, singular

FAVOURITE = "★ "
SPREAD = "party (spread over all)"

_STATE = r"unhurt|(?:badly )?hurt|near death|down|dead|hidden|fled|surrendered"
_HIT_POINTS = r"(?:[-−]?[0-9]+/[0-9?]+ hp|[0-9]+ damage taken)(?:, (?:down|dead))?"
_END = r"(?= ?[,;]| and | & |$)"
NOTE = re.compile(rf" (?:· (?:{_STATE}|{_HIT_POINTS})|\(spread over all\)){_END}", re.IGNORECASE)
_SPAN = r"(?:[0-9]+(?:-[0-9]+)?|[a-z]{1,2}(?:-[a-z]{1,2})?)"
WHOLE_GROUP = re.compile(rf"(?<!,) {_SPAN}(?:, {_SPAN})* \(all [0-9]+\){_END}", re.IGNORECASE)


def with_state(name: str, state: str) -> str:
    return f"{name} · {state}"


def whole_group(numbered: str, count: int) -> str:
    return f"{numbered} (all {count})"


def as_values(typed: str) -> str:
    """`Ogre · unhurt, Goblin 1-4 (all 4)` is `Ogre, Goblins`."""
    return WHOLE_GROUP.sub("s", NOTE.sub("", typed))


NUMBERED = re.compile(r"(.*?) ?#?([0-9]{1,4})(?: ?(?:-|to) ?([0-9]{1,4}))?")
LETTERED = re.compile(r"(.*?) #?([a-z]{1,2})(?:(?: ?- ?| to )([a-z]{1,2}))?")
LETTERS = re.compile(r"[a-z]{1,2}(?: ?- ?[a-z]{1,2})?")
SEPARATOR = re.compile(r"( ?[,;] ?(?:and |& )?| and | & )")
#: How many pieces between separators one name in a list can take, and one that is cut short.
NAME_PIECES, PREFIX_PIECES = 8, 3
SIDES = {"party": {Side.PARTY}, "foes": {Side.FOES}, "all": set(Side), "everyone": set(Side)}


def is_side(typed: str) -> bool:
    return loose_key(as_values(fold(typed))) in SIDES


def ways_in(fight: Fight, viewer: Viewer) -> list[Button]:
    """The buttons by which the viewer can bring someone into the fight."""
    join = fight.join_buttons
    return [fight.button("Add foes", AddFoes()), *join] if viewer.gm and join else join


def one(fight: Fight, viewer: Viewer, typed: str, option: str) -> Combatant:
    found = several(fight, viewer, typed, option)
    standing = [c for c in found if c.standing] or found
    if len(standing) > 1:
        raise ambiguous(typed, [c.name for c in standing], option)
    return standing[0]


def several(
    fight: Fight, viewer: Viewer, typed: str, option: str, hurt: bool = False
) -> list[Combatant]:
    """A name, a group, a side, a range such as `Goblin 1-3`, or a list of these."""
    seen = fight.seen_by(viewer)
    if not seen:
        raise Refusal("Nobody is in this fight yet.", fight.pc_command, *ways_in(fight, viewer))
    key = fold(typed)
    exact = [c for c in seen if fold(c.name) == key]
    if exact and not _gives_way(seen, viewer, exact[0], typed):
        return exact
    if not exact and (gone := [c for c in fight.left if fold(c.name) == key]):
        raise Refusal(
            f"{gone[0].name} has left this {'fight' if fight.is_fight else 'party'}, so nothing "
            "here can act on them until they are brought back.",
            f"/{fight.system_name} pc name:{gone[0].name}",
        )
    found = _read_list(fight, viewer, as_values(key), option, hurt)
    if not found:
        raise Refusal(f"Nobody of {quoted(typed)} is standing. Name one who is down singly.")
    return found


def require_free(fight: Fight, viewer: Viewer, name: str, option: str) -> None:
    """Refuse a character's name that already means a side, or some of the foes."""
    if _means_others(fight.seen_by(viewer), name):
        raise Refusal(
            f"In a command, {quoted(name)} means a side or some of the foes. "
            "A character needs a name of their own.",
            f"{option}:{name} the Bold",
        )


def _means_others(seen: list[Combatant], name: str) -> bool:
    """Whether it is a side, or a group, range or list of those who are not characters."""
    others = _Index([c for c in seen if not c.pc], Viewer(), loose_key)
    pieces = SEPARATOR.split(fold(name))[::2]
    try:
        return all(is_side(piece) or others.named(piece, "who") for piece in pieces)
    except Refusal:
        return True


def _gives_way(seen: list[Combatant], viewer: Viewer, found: Combatant, typed: str) -> bool:
    """A character called Goblins wins only for their own player, or in quotation marks."""
    is_own = not viewer.gm and found.seat == viewer.seat
    is_quoted = fold(typed) != fold(found.name) and typed.startswith(('"', "'"))
    return found.pc and not (is_own or is_quoted) and _means_others(seen, typed)


def _unmasked(foe: Combatant) -> Combatant:
    """`Gaunt Figure 2` as `Wight 2`."""
    rest = foe.name.removeprefix(foe.group) if foe.group else ""
    return replace(foe, name=foe.true_name + rest, group=foe.true_name)


class _Index:
    """Combatants by name and by group, under one way of comparing names."""

    def __init__(self, seen: list[Combatant], viewer: Viewer, key: Callable[[str], str]) -> None:
        self.seen = seen
        self.viewer = viewer
        self.key = key
        self.by_name: dict[str, list[Combatant]] = {}
        self.by_group: dict[str, list[Combatant]] = {}
        for combatant in seen:
            self.by_name.setdefault(key(combatant.name), []).append(combatant)
            if combatant.group:
                self.by_group.setdefault(key(combatant.group), []).append(combatant)
        #: For the GM alone, a copy of each foe that is shown as something else, by its true name.
        self.unmasked = [_unmasked(c) for c in seen if c.true_name and viewer.gm]
        public = set(self.by_name)
        for combatant in self.unmasked:
            self.by_group.setdefault(key(combatant.group), []).append(combatant)
            if key(combatant.name) not in public and combatant.name != combatant.group:
                self.by_name.setdefault(key(combatant.name), []).append(combatant)

    def named(self, typed: str, option: str) -> list[Combatant]:
        bare = typed.strip("\"'")
        if found := self.by_name.get(self.key(typed)) or self.by_name.get(self.key(bare)):
            if len(found) > 1:
                raise ambiguous(typed, [c.name for c in found], option)
            if not _gives_way(self.seen, self.viewer, found[0], typed):
                return found
        if group := self.members(bare, option):
            return group
        if sides := SIDES.get(self.key(bare)):
            return [c for c in self.seen if c.side in sides and not c.away]
        numbered = NUMBERED.fullmatch(bare) or LETTERED.fullmatch(bare)
        return _in_range(self.members(numbered[1], option), numbered) if numbered else []

    def members(self, typed: str, option: str) -> list[Combatant]:
        forms = [typed, singular(typed), typed.removesuffix("s"), typed.removesuffix("es")]
        keys = [*map(self.key, forms), singular(self.key(typed))]
        found: list[Combatant] = []
        for key in dict.fromkeys(keys):
            members = self.by_group.get(key, [])
            if len({fold(c.group) for c in members}) > 1:
                raise ambiguous(typed, [label(group) for group in groups(members)], option)
            found += members
        return found


def _read_list(
    fight: Fight, viewer: Viewer, typed: str, option: str, hurt: bool
) -> list[Combatant]:
    seen = fight.seen_by(viewer)
    # Pieces and separators alternate. A name may hold a separator, and so take several pieces.
    tokens = SEPARATOR.split(typed.strip(" ,;") or typed)
    exact = _Index(seen, viewer, fold)
    loose = _Index(seen, viewer, loose_key)
    found: list[Combatant] = []
    for _ in range(limits.LIST_NAMES):
        bare_number = re.fullmatch(r"[0-9 -]+", tokens[0]) and tokens[0] not in exact.by_name
        if found and found[-1].group:
            in_group = f"{fold(found[-1].group)} {tokens[0]}"
            is_letters = tokens[0] not in exact.by_name and LETTERS.fullmatch(tokens[0])
            if bare_number or (is_letters and exact.named(in_group, option)):
                tokens[0] = in_group
        more, pieces = _first_name(exact, loose, fight.system.bestiary, tokens, option)
        if hurt and (len(more) > 1 or loose_key(tokens[0]) in SIDES):
            more = [c for c in more if c.status is Status.UP or fight.system.sheets.will_rise(c)]
        found += more
        del tokens[: 2 * pieces]
        while tokens and not tokens[0]:
            del tokens[:2]
        if not tokens:
            return fight.among(dict.fromkeys(c.id for c in found))
    raise Refusal(
        f"A list can have {limits.LIST_NAMES} names at most. A group or a range counts as one.",
        f"{option}:Goblin 1-12, Ogre",
    )


def _first_name(
    exact: _Index, loose: _Index, bestiary: Bestiary, tokens: list[str], option: str
) -> tuple[list[Combatant], int]:
    """Who the list starts with, and how many pieces name them.

    Exact names come first, so `Zombie, Ogre` is those two even beside an Ogre Zombie.
    """
    most = min(NAME_PIECES, len(tokens) // 2 + 1)
    runs = [("".join(tokens[: 2 * pieces - 1]), pieces) for pieces in range(most, 0, -1)]
    for index in (exact, loose):
        for text, pieces in runs:
            if found := index.named(text, option):
                return found, pieces
    for text, pieces in runs[-PREFIX_PIECES:]:
        if found := _starting(exact.seen, text) or _starting(exact.unmasked, text):
            return found, pieces
    foes = [c for c in exact.seen if not c.pc]
    if found := _Index(foes, exact.viewer, partial(_as_listed, bestiary)).named(tokens[0], option):
        return found, 1
    name = pick(tokens[0], [c.name for c in exact.seen], "combatant", option)
    return exact.named(name, option), 1


def _as_listed(bestiary: Bestiary, name: str) -> str:
    """What all the bestiary's spellings of a name share, as `succubi` and `Succubus` do."""
    listed = {row.name.partition(" (")[0] for row in bestiary.called(name)}
    return fold(listed.pop() if len(listed) == 1 else name)


def _in_range(members: list[Combatant], numbered: re.Match[str]) -> list[Combatant]:
    low, high = sorted((place_of(numbered[2]), place_of(numbered[3] or numbered[2])))
    by_letter = numbered[2].isalpha()
    return [c for c in members if low <= number(c) <= high and bool(letter(c)) == by_letter]


def _starting(seen: list[Combatant], typed: str) -> list[Combatant]:
    """The one combatant or group whose name starts so, or a range of that group."""
    if found := _one_kind(seen, typed):
        return found
    numbered = NUMBERED.fullmatch(typed) or LETTERED.fullmatch(typed)
    return _in_range(_one_kind(seen, numbered[1]), numbered) if numbered else []


def _one_kind(seen: list[Combatant], typed: str) -> list[Combatant]:
    """Failing a name that starts so, one that ends in that word: the Red Dragon is `dragon`."""
    names = list(dict.fromkeys(fold(c.group or c.name) for c in seen))
    endings = (f" {typed}", f" {singular(typed)}")
    kinds = matches(typed, names) or [name for name in names if name.endswith(endings)]
    return [c for c in seen if fold(c.group or c.name) in kinds] if len(kinds) == 1 else []
