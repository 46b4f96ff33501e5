"""A part that is made useless for a time, or lost for good, and what that usually costs."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.rules.changes import Behead, Change, Damage, FollowUp, Inflict, Keep, Kill
from bot.rules.consequences import Gives
from bot.rules.dice.amount import read_amount
from bot.rules.effect import Effect, EffectRule, Remedy
from bot.rules.fighter import Fighter, Note
from bot.rules.power import Consequence, Done
from bot.rules.scene import Scene
from bot.rules.systems.adnd import blow_names, bodies, dropped_weapons, part_words
from bot.rules.systems.adnd.bodies import Body, Part, Purpose
from bot.rules.systems.adnd.conditions import BLIND, DISARMED, LAMED, PRONE, STUNNED
from bot.rules.weapon import Weapon
from bot.text.words import counted

SEVERED, DESTROYED, USELESS = "severed", "destroyed", "useless"
#: To hit, for an eye, the weapon arm, or a part that strikes the only blow that a creature has.
HAMPERED = 2
ORDINAL = re.compile(r"^[0-9]+(?:st|nd|rd|th) ")
OTHER_SIDE = {"left": "right", "right": "left"}
#: To defence, for the arm that would hold a shield.
UNSHIELDED = 1
NO_HANDS = "no hand for a weapon"
#: An edge takes the head off at these. At a smaller place, such as the jugular, it only kills.
BEHEADED_AT = ("head", "neck", "throat", "nape")


class SeveredHeads(Note, frozen=True, tag="severed heads"):
    """A hydra's, which are no effects, since they go with its hit points."""

    count: int = 0


class Maimed(EffectRule, frozen=True, tag="maimed"):
    """Marks an effect as a part's. `blow` is whether it takes one from a routine."""

    part: str
    blow: bool = False
    #: The name of the condition that came with it, such as prone.
    brought: str = ""

    def prevents(self, fighter: Fighter[Any], remedy: Remedy) -> bool:
        return has_none_left(fighter, "foot" if remedy is Remedy.STAND else "hand")


def maimed(effect: Effect) -> Maimed | None:
    """A part that an earlier release took has no such rule, and no cost in it."""
    rule = next((rule for rule in effect.rules if isinstance(rule, Maimed)), None)
    return rule or (Maimed(effect.name) if effect.lost else None)


def _holder(body: Body, word: str) -> Part:
    """The part that goes when this one is struck off. A neck takes its head."""
    part = body.part(word)
    return body.part("head") if part.name == "neck" else part


def _missing(fighter: Fighter[Any], body: Body, part: Part, for_good: bool) -> list[str]:
    """Which of that part are out of use, each as `left` or the like, or as nothing."""
    rules = (maimed(effect) for effect in fighter.effects if effect.lost or not for_good)
    words = (ORDINAL.sub("", rule.part) for rule in rules if rule)
    own = [part_words.side(word) for word in words if _holder(body, word).name == part.name]
    if not part.on or part.on not in body.parts:
        return own
    whole = body.part(part.on)
    with_it = _missing(fighter, body, whole, for_good)
    if part.count != whole.count:
        return own + [""] * (len(with_it) * part.count // whole.count)
    return with_it + [which for which in own if not (which and which in with_it)]


def _is_among(which: str, missing: list[str], part: Part) -> bool:
    """A beast has two left legs, but only one left hind leg."""
    alike = max(1, part.count // 2) if which in OTHER_SIDE else 1
    return len(missing) >= part.count or (bool(which) and missing.count(which) >= alike)


def is_lost(fighter: Fighter[Any], word: str) -> bool:
    """Whether that part is gone for good. With no side named, all of them must be."""
    if not any(effect.lost for effect in fighter.effects):
        return False
    body = bodies.body_of(fighter)
    part = _holder(body, word)
    missing = _missing(fighter, body, part, for_good=True)
    return _is_among(part_words.side(word), missing, part)


def part_of(fighter: Fighter[Any], name: str) -> Part:
    """The part that an effect is named for, such as `2nd left leg`."""
    return _holder(bodies.body_of(fighter), ORDINAL.sub("", name))


def _in_use(fighter: Fighter[Any], word: str) -> int:
    """How many of that part are neither lost nor useless."""
    part = part_of(fighter, word)
    return part.count - len(_missing(fighter, bodies.body_of(fighter), part, for_good=False))


def has_none_left(fighter: Fighter[Any], word: str) -> bool:
    """Whether all of that part are lost or useless."""
    return any(map(maimed, fighter.effects)) and _in_use(fighter, word) <= 0


def lacks_hands(fighter: Fighter[Any], weapon: Weapon) -> str:
    """What keeps them from holding the weapon, as a sentence goes on after their name."""
    if not any(map(maimed, fighter.effects)) or not dropped_weapons.can_be_dropped(fighter, weapon):
        return ""
    held = weapon.shown or "weapon"
    hands = _in_use(fighter, "hand")
    if hands <= 0:
        return f"has no hand to hold the {held} with"
    if hands == 1 and dropped_weapons.needs_both_hands(weapon):
        return f"has the use of one hand, and the {held} needs two"
    return ""


def on_attack(fighter: Fighter[Any]) -> list[Effect]:
    """The effects that count for their rolls to hit.

    Blindness does not add to lost eyes, nor a useless part to the loss of that part.
    """
    effects = [effect for effect in fighter.effects if effect.on_attack]
    if not effects:
        return []
    parts = [(effect, rule.part) for effect in effects if (rule := maimed(effect))]
    spent = [effect for effect, part in parts if not effect.lost and is_lost(fighter, part)]
    eyes = [
        effect
        for effect, part in parts
        if effect not in spent and part_of(fighter, part).purpose is Purpose.SIGHT
    ]
    blind = [effect for effect in effects if effect.name == BLIND.name]
    if eyes and blind:
        spent += min(eyes, blind, key=lambda cause: sum(effect.penalty for effect in cause))
    return [effect for effect in effects if effect not in spent]


def heads_seen(fighter: Fighter[Any], for_gm: bool) -> list[str]:
    """A hydra's severed heads. How many are left would tell its hit points."""
    severed = fighter.note(SeveredHeads).count
    if not (severed or for_gm):
        return []
    left = 0
    if bodies.body_of(fighter).sheds_heads and not fighter.untracked:
        left = bodies.hydra_heads(fighter.hp)
        # Healing gives heads back.
        severed = min(severed, bodies.hydra_heads(fighter.max_hp) - left)
    facts = [f"{counted(severed, 'head')} {SEVERED}"] if severed > 0 else []
    return [*facts, f"{counted(left, 'head')} left"] if for_gm and left else facts


def is_fatal(fighter: Fighter[Any], word: str, damage: int = 0) -> bool:
    """Whether it is the last of a vital part, once the blow's damage has been taken."""
    body = bodies.body_of(fighter)
    part = _holder(body, word)
    if body.sheds_heads and part.name == "head":
        # A player's odds stand in 1 for hit points that they do not know.
        return fighter.max_hp > 1 and bodies.hydra_heads(fighter.hp - damage) <= 1
    return part.vital and len(_missing(fighter, body, part, for_good=True)) + 1 >= part.count


class Loss(NamedTuple):
    """`name` is the one that went: `other arm`."""

    name: str
    changes: list[Change]
    kills: bool = False

    @property
    def cost(self) -> str:
        """`attack 2 worse, disarmed`"""
        effects = [change.effect for change in self.changes if isinstance(change, Inflict)]
        own = (w for e in effects[:1] for w in (e.note, e.on_rolls, *(r.words for r in e.rules)))
        return ", ".join(filter(None, [*own, *(effect.name for effect in effects[1:])]))


def lose(
    fighter: Fighter[Any], word: str, edged: bool, damage: int = 0, lethal: bool | None = None
) -> Loss:
    """Take a part for good. `damage` is yet to be applied, and `lethal` is the GM's ruling."""
    body = bodies.body_of(fighter)
    part = _holder(body, word)
    if is_fatal(fighter, word, damage) if lethal is None else lethal:
        beheads = edged and part.name == "head" and part_words.split(word).noun in BEHEADED_AT
        return Loss(word, [Behead(fighter.id) if beheads else Kill(fighter.id)], kills=True)
    if body.sheds_heads and part.name == "head":
        heads = Keep(fighter.id, SeveredHeads(fighter.note(SeveredHeads).count + 1))
        return Loss("head", [Damage(fighter.id, bodies.POINTS_A_HEAD), heads])
    effect, *others = _usual_cost(fighter, body, word, for_good=True)
    effect = replace(effect, lost=SEVERED if edged else DESTROYED)
    return Loss(effect.name, [Inflict(fighter.id, each) for each in (effect, *others)])


def _next_one(
    fighter: Fighter[Any], word: str, missing: list[str], part: Part, for_good: bool
) -> str:
    """A second `arm` is the other one."""
    which, noun = part_words.side(word), part_words.split(word).noun
    if len(missing) >= part.count or not missing:
        return word
    if not which and part.count == 2:
        word = f"{OTHER_SIDE.get(missing[0], 'other')} {noun}"
    elif which and _is_among(which, missing, part):
        return word
    taken = {rule.part for e in fighter.effects if (e.lost or not for_good) and (rule := maimed(e))}
    numbered = (f"{_ordinal(n)} {word}" for n in range(2, len(taken) + 3))
    return next(name for name in (word, *numbered) if name not in taken)


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _usual_cost(fighter: Fighter[Any], body: Body, word: str, for_good: bool) -> list[Effect]:
    """The part's own effect, and then any condition that it brings."""
    part = _holder(body, word)
    if part.count > 1 and body.part(word).name == "neck":
        word = f"{part_words.split(word).which} head".strip()
    missing = _missing(fighter, body, part, for_good)
    name = _next_one(fighter, word, missing, part, for_good)
    cost, blow, brought = Effect(""), False, None
    if _costs_nothing_more(fighter, body, part, name, for_good):
        pass
    elif part.vital and part.count == 1 and not body.sheds_heads:
        # Only the GM's ruling lets a creature outlive the loss of one.
        cost = cost if for_good else replace(STUNNED, note=STUNNED.name)
    elif part.purpose is Purpose.WALKING:
        cost = replace(LAMED, note=LAMED.name)
        brought = PRONE if part.count - len(missing) <= 2 else None
        blow = _is_named(fighter, part)
    elif part.purpose is Purpose.SIGHT:
        cost = _dimmed(len(missing), part)
    elif part.purpose is Purpose.FLYING:
        cost = Effect("", note="grounded")
    elif part.purpose is Purpose.HAND:
        held = dropped_weapons.in_hand(fighter)
        unnamed = (n for w in fighter.weapons for n in blow_names.names(fighter, w) if not n)
        blow = _is_named(fighter, part) or next(unnamed, None) is not None
        if len(held.blows) <= 1 and dropped_weapons.can_be_dropped(fighter, held):
            cost, brought = _one_handed(fighter, body, name, for_good)
        elif len(held.blows) <= 1:
            cost = Effect("", HAMPERED, on_attack=True)
    elif (part.vital and part.purpose is Purpose.BLOW) or _is_named(fighter, part):
        blow = True
        if not part.vital and _strikes_the_only_blow(fighter, part, len(missing)):
            cost = Effect("", HAMPERED, on_attack=True)
    rule = Maimed(name, blow, brought.name if brought else "")
    effect = replace(cost, name=name if for_good else f"{name} {USELESS}", rules=(rule,))
    return [effect, brought] if brought else [effect]


def _costs_nothing_more(
    fighter: Fighter[Any], body: Body, part: Part, name: str, for_good: bool
) -> bool:
    """An arm has been paid for once its hand has."""
    which = part_words.side(name)
    ends = [
        end
        for end in body.parts.values()
        if end.on == part.name and end.purpose is part.purpose and not part.vital
    ]
    again = any((rule := maimed(e)) and rule.part == name for e in fighter.effects)
    return not again and any(
        _is_among(which, _missing(fighter, body, end, for_good), end) for end in ends
    )


def _dimmed(already: int, eyes: Part) -> Effect:
    """The first eye is −2, and the last brings that up to a blind creature's penalty."""
    if already + 1 >= eyes.count:
        penalty = BLIND.penalty - (HAMPERED if eyes.count > 1 else 0)
        return Effect("", penalty, on_attack=True, note=BLIND.name)
    return Effect("") if already else Effect("", HAMPERED, on_attack=True)


def _one_handed(
    fighter: Fighter[Any], body: Body, name: str, for_good: bool
) -> tuple[Effect, Effect | None]:
    """What an arm costs one who holds a weapon, and whether that drops."""
    hand = body.part("hand")
    gone = [e for e in fighter.effects if e.lost or not for_good]
    others = replace(fighter, effects=[e for e in gone if e.name != f"{name} {USELESS}"])
    missing = _missing(others, body, hand, for_good=False)
    if for_good and len(missing) + 1 >= hand.count:
        return Effect("", note=NO_HANDS), None
    if part_words.side(name) in ("left", "other"):
        return Effect("", UNSHIELDED, on_defence=True), DISARMED if missing else None
    return Effect("", HAMPERED, on_attack=True), DISARMED


def _is_named(fighter: Fighter[Any], part: Part) -> bool:
    """Whether a blow or a rider is. A dragon's tail has none in its claws and bite."""
    blows = (blow_names.struck_by(fighter, weapon, part) for weapon in fighter.weapons)
    return any(blows) or bool(blow_names.riders_of(fighter, part))


def _strikes_the_only_blow(fighter: Fighter[Any], part: Part, already: int) -> bool:
    """Whether they must go on striking with it, or with the other of a pair."""
    if already + 1 < part.count:
        held = dropped_weapons.in_hand(fighter)
        return len(held.blows) == len(blow_names.struck_by(fighter, held, part)) == 1
    return all(len(blow_names.struck_by(fighter, w, part)) == len(w.blows) for w in fighter.weapons)


class Maims(Consequence, frozen=True, tag="maims"):
    """`severed`, or else `useless` for `rounds`, until healed, or until it is cleared.

    It does nothing to a part that is lost already, or to a creature with no vital anatomy.
    """

    part: str
    severed: bool = False
    rounds: str = ""
    until_healed: bool = False
    #: An edge severs, and anything else destroys.
    edged: bool = True

    @property
    def facts(self) -> list[str]:
        return [f"{self.part} {SEVERED if self.severed else USELESS}"]

    @property
    def later_dice(self) -> int:
        return read_amount(self.rounds, "rounds:2d4").dice.count if self.rounds else 0

    def falls_on(self, scene: Scene, target: Fighter[Any], user: int) -> Done:
        if not target.sheet.anatomy or is_lost(target, self.part):
            return Done(words="no further effect")
        if self.severed:
            loss = lose(target, self.part, self.edged)
            named = any(isinstance(change, Inflict) for change in loss.changes)
            how = SEVERED if self.edged else DESTROYED
            return Done(loss.changes, "" if named else f"{loss.name} {how}")
        effect, *others = _usual_cost(target, bodies.body_of(target), self.part, for_good=False)
        timed = Gives(replace(effect, until_healed=self.until_healed), self.rounds)
        changes: list[Change | FollowUp] = [*timed.falls_on(scene, target, user).changes]
        return Done([*changes, *(Inflict(target.id, each) for each in others)])
