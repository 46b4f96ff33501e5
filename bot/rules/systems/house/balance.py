"""Is it balanced? A rule's exact odds in a few standard match-ups, and what stands out."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from bot.rules.attack import Attack, Shot
from bot.rules.changes import LANDED, Outcome
from bot.rules.fighter import Fighter, Side
from bot.rules.odds.balance import Balance, MatchUp
from bot.rules.odds.comparison import percent
from bot.rules.odds.every_roll import Budget, TooManyBranches
from bot.rules.odds.exact import Odds, odds
from bot.rules.odds.follow_ups import ROUNDS_AHEAD
from bot.rules.systems.adnd import bodies
from bot.rules.systems.adnd.clauses import LeftToGm
from bot.rules.systems.adnd.sheet import AdndSheet
from bot.rules.systems.house.rule import GroupRule, RuleRow, playing
from bot.rules.systems.house.shot import HouseSwing
from bot.rules.systems.house.system import HOUSE
from bot.rules.weapon import Weapon
from bot.text.cards import PUBLIC, Card, Line
from bot.text.words import listed, sentence

#: What the `any` row is called, and the part that it is weighed on.
ANY_OTHER, STAND_IN = "any other part", "leg"
MOST_NAMED = 8
#: For all of a rule's parts together. It is a few seconds' work.
MOST_RUNS = 40_000
#: A shot is too deadly if it drops the foe this often, and twice as often as a plain attack.
DEADLY = Fraction(1, 4)
NOTHING_FOUND = (
    "These checks found nothing: no shot that is free, does nothing, needs a natural 20, drops the "
    "foe far more often or costs it a whole turn. They cover only these match-ups."
)
SMALL_PRINT = Line(
    "The figures are exact, for one blow at an unhurt target, with its saves and chances. Turns "
    f"lost are an average, and an effect counts for {ROUNDS_AHEAD} at most. A penalty or bleeding "
    "counts only as an effect, and a note not at all.",
    PUBLIC,
    small=True,
)


def _fighter(
    name: str, hp: int, weapon: str, pc: bool = False, /, **figures: str
) -> Fighter[AdndSheet]:
    sheets = HOUSE.sheets
    blank, _ = sheets.new(name, figures, pc)
    return Fighter(
        id=1 if pc else 2,
        name=name,
        sheet=sheets.write(blank, figures),
        side=Side.PARTY if pc else Side.FOES,
        pc=pc,
        hp=hp,
        max_hp=hp,
        weapons=[sheets.arm(Weapon(weapon), {"weapon": weapon, **figures})],
    )


def _hero(level: int, hp: int, weapon: str, /, **figures: str) -> Fighter[AdndSheet]:
    career = {"class": "fighter", "level": str(level)}
    return _fighter("Hero", hp, weapon, True, **career, **figures)


NOVICE = _hero(1, 8, "long sword", ac="4")
AT_THE_NOVICE = "gnoll at a level 1 fighter"
#: The attacker and the target of each, by its title. docs/odds.md lists their figures.
MATCH_UPS = {
    "level 1 fighter at an orc": (NOVICE, _fighter("Orc", 5, "spear", ac="6", hd="1")),
    "level 5 fighter at an ogre": (
        _hero(5, 33, "long sword", hit_bonus="1", damage_bonus="2"),
        _fighter("Ogre", 19, "club", ac="5", hd="4+1", size="L"),
    ),
    "level 9 fighter at a dragon": (
        _hero(9, 60, "long sword +2", hit_bonus="1", damage_bonus="3"),
        _fighter("Green Dragon", 40, "bite", ac="2", hd="8", size="L", damage="2d10"),
    ),
    AT_THE_NOVICE: (_fighter("Gnoll", 9, "morning star", hd="2"), NOVICE),
}


def balance(rule: GroupRule) -> Balance:
    """Weigh every row. This can take seconds, so a cog gives it to a worker."""
    rows = rule.rows | ({ANY_OTHER: rule.other} if rule.other else {})
    weighed = _weigh(rule, rows)
    match_ups = {
        title: MatchUp(
            title,
            _odds(rule, title),
            {part: found[title] for part, found in weighed.items() if title in found},
        )
        for title in MATCH_UPS
    }
    tried = {part: [match_ups[title] for title in found] for part, found in weighed.items()}
    lines = _verdicts(rule, rows, tried)
    if left_out := [part for part in rows if part not in weighed]:
        text = "left out, since the rule has too many dice to weigh them all. It still plays."
        lines.append(Line(text, PUBLIC, _named(left_out)))
    if not all(each.plain.complete for each in match_ups.values()):
        lines.append(Line("what follows a hit has too many dice to weigh.", PUBLIC, "Plain attack"))
    if rows and not lines:
        lines.append(Line(NOTHING_FOUND, PUBLIC))
    lines += [*_deadliest(match_ups[AT_THE_NOVICE]), SMALL_PRINT]
    return Balance(Card("Is it balanced?", lines), list(match_ups.values()))


def _attack(rule: GroupRule, title: str, part: str = "") -> Attack[AdndSheet]:
    attacker, target = MATCH_UPS[title]
    return Attack(attacker, target, attacker.weapons[0], Shot(part), playing(rule))


def _odds(rule: GroupRule, title: str, part: str = "", budget: Budget | None = None) -> Odds:
    return odds(HOUSE, _attack(rule, title, part), budget=budget)


def _weigh(rule: GroupRule, rows: dict[str, RuleRow]) -> dict[str, dict[str, Odds]]:
    """Each part's odds in each match-up whose target may have it, as far as the budget goes."""
    budget = Budget(MOST_RUNS)
    weighed = {}
    for name, row in rows.items():
        part = STAND_IN if name == ANY_OTHER else name
        alone = replace(rule, rows={part: row})
        with suppress(TooManyBranches):
            found = {title: _odds(alone, title, part, budget) for title in _titles_for(part)}
            if all(each.complete for each in found.values()):
                weighed[name] = found
    return weighed


def _titles_for(part: str) -> list[str]:
    bodies_by_title = {title: bodies.body_of(target) for title, (_, target) in MATCH_UPS.items()}
    return [title for title, body in bodies_by_title.items() if body.has(part) is not False]


def _named(parts: list[str]) -> str:
    return sentence(listed(parts, most=MOST_NAMED))


def _verdicts(
    rule: GroupRule, rows: dict[str, RuleRow], tried: dict[str, list[MatchUp]]
) -> list[Line]:
    """A part that does nothing is not also called free."""

    def needs_a_20(match_up: MatchUp, part: str) -> bool:
        alone = replace(rule, rows={STAND_IN: rows[part]})
        swing = HouseSwing(_attack(alone, match_up.title, STAND_IN), disadvantage=False)
        return swing.hits(19) is not Outcome.HIT

    idle = _never_anything(rows, tried)
    active = {part: each for part, each in tried.items() if part not in idle}
    price = "" if rule.declare is None else " Declaring it is its only price."
    deadly = f"drops the foe at least {percent(DEADLY)} of the time and twice as often as a plain"
    stuns = "on average each try costs the foe a whole turn more than a plain attack does"
    nothing = "a hit there never does more than an ordinary one, in these match-ups."
    return [
        *_where(active, MatchUp.is_no_worse, "no worse than a plain attack on every count", price),
        *_where(active, _is_deadly, f"{deadly} attack"),
        *_where(active, _costs_a_turn, stuns),
        *_where(tried, needs_a_20, "only a natural 20 lands it"),
        *([Line(nothing, PUBLIC, _named(idle))] if idle else []),
    ]


def _is_deadly(match_up: MatchUp, part: str) -> bool:
    return match_up.shots[part].drops >= max(DEADLY, 2 * match_up.plain.drops)


def _costs_a_turn(match_up: MatchUp, part: str) -> bool:
    return match_up.shots[part].turns >= match_up.plain.turns + 1


def _where(
    tried: dict[str, list[MatchUp]],
    holds: Callable[[MatchUp, str], bool],
    verdict: str,
    more: str = "",
) -> list[Line]:
    """Parts that have the verdict in the same match-ups share a line."""
    alike: dict[str, list[str]] = {}
    for part, match_ups in tried.items():
        titles = [f"a {each.title}" for each in match_ups if holds(each, part)]
        where = "in every match-up" if len(titles) == len(match_ups) else f"for {listed(titles)}"
        if titles:
            alike.setdefault(where, []).append(part)
    return [
        Line(f"{verdict}, {where}.{more}", PUBLIC, _named(parts)) for where, parts in alike.items()
    ]


def _damage_of_a_hit(of: Odds) -> Fraction:
    hits = [(fate.damage, n) for fate, n in of.ways.items() if fate.outcome in LANDED]
    return Fraction(sum(damage * n for damage, n in hits), sum(n for _, n in hits))


def _never_anything(rows: dict[str, RuleRow], tried: dict[str, list[MatchUp]]) -> list[str]:
    """Parts that bring no effect, no note, no more than a hit's usual damage, and no easier hit."""
    usual = {title: _odds(GroupRule(), title) for title in MATCH_UPS}

    def does_something(shot: Odds, bare: Odds) -> bool:
        is_heavier = _damage_of_a_hit(shot) > _damage_of_a_hit(bare)
        return bool(shot.works) or is_heavier or shot.lands > bare.lands

    return [
        part
        for part in tried
        if not any(clause.power.find(LeftToGm) for clause in rows[part].clauses)
        and not any(does_something(each.shots[part], usual[each.title]) for each in tried[part])
    ]


def _deadliest(match_up: MatchUp) -> list[Line]:
    """What the rule does when it is turned on the players."""
    drops = {part: shot.drops for part, shot in match_up.shots.items()}
    part = max(drops, key=drops.__getitem__, default="")
    if not part or drops[part] <= match_up.plain.drops:
        return []
    text = (
        f"a gnoll's deadliest shot ({part}) drops a level 1 fighter {percent(drops[part])} of the "
        f"time, and its plain attack {percent(match_up.plain.drops)}."
    )
    return [Line(text, PUBLIC, "Against the party")]
