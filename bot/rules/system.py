"""What a rule system fills in. `System`, at the end, puts the parts together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.rules.attack import Attack, Shot, Verdict
from bot.rules.changes import Change, FollowUp, Result, Suffered
from bot.rules.deeds.deed import Deed
from bot.rules.deeds.use_power import Use
from bot.rules.dice.notation import Formula
from bot.rules.dice.sources import Dice, Roll, TableOrder
from bot.rules.effect import COMMON, Effect
from bot.rules.fighter import Fighter, Note, Pool, S, Side
from bot.rules.harm import Harm
from bot.rules.house_rules import HouseRules
from bot.rules.other_acts import COMMON_ACTS, OtherAct
from bot.rules.own import Own
from bot.rules.power import Consequence, Power, Save
from bot.rules.prompt import Need, NumberField, Prompt, Unknowable
from bot.rules.recruit import Question, Recruit
from bot.rules.scene import Scene
from bot.rules.special_attacks import Plan
from bot.rules.weapon import Weapon
from bot.text.cards import Line, Offer
from bot.text.refusal import Refusal
from bot.text.words import fold, listed, pick, quoted, read_flag, read_number

Reader = Callable[[str], Any]
#: By the commands' option names, what a user would type for each.
Values = Mapping[str, str]
UNSET = {"none", "auto", "default", "clear"}


def number(name: str, low: int, high: int, example: int) -> Reader:
    option = name.lower().replace(" ", "_")
    return lambda text: read_number(text, name, low, high, f"{option}:{example}")


def flag(name: str) -> Reader:
    return lambda text: read_flag(text, name)


def optional(read: Reader) -> Reader:
    """For a figure that is worked out unless it is typed in."""
    return lambda text: None if fold(text) in UNSET else read(text)


def read_fields(readers: Mapping[str, Reader], values: Values) -> dict[str, Any]:
    return {name: read(values[name]) for name, read in readers.items() if name in values}


class Circumstance(Struct, frozen=True):
    """Each step is a name and its bonus. The first is the usual one, and adds nothing."""

    name: str
    steps: tuple[tuple[str, int], ...]
    #: A tactic whose own bonus already counts this.
    included_in: str = ""

    def applies(self, tactics: tuple[str, ...]) -> bool:
        return self.included_in not in tactics


PLAIN_STEPS = (
    Circumstance("Range", (("short range", 0), ("medium range", -1), ("long range", -2))),
    Circumstance(
        "Cover", (("no cover", 0), ("light cover", -1), ("half cover", -2), ("heavy cover", -3))
    ),
    Circumstance("Rear", (("from the front", 0), ("rear attack", 1))),
)


class Bestiary:
    """A game with none keeps this empty one."""

    def names(self) -> Sequence[str]:
        """Each row's name."""
        return ()

    def called(self, name: str) -> list[Recruit]:
        """The row of that name in any spelling, singular or plural, or all of its kinds."""
        return []

    def spellings(self) -> Sequence[str]:
        """Every name that `called` knows, to suggest for one that is misspelt."""
        return ()

    def spelling(self, name: str) -> str:
        """The name in the singular, with its capitals: `Specter` for `specters`."""
        return name

    def shown_name(self, name: str) -> str:
        """The name less any figure or age, which is the GM's secret: `Hell Hound`."""
        return name

    def lacks(self, name: str) -> bool:
        """Whether it is a well-known monster that has no row."""
        return False

    def stand_ins(self, name: str) -> list[str]:
        """The rows whose figures might serve for an unknown name: `Orc` for `orc cook`."""
        return []


class Ask(NamedTuple):
    """One box. `read` turns its answer into the `pc` command's options."""

    name: str
    label: str
    example: str
    read: Callable[[str], Values]
    required: bool = False


def figure(option: str, *labels: str) -> Callable[[str], Values]:
    """A reader of one option, whose own name may be typed beside it: `AC 3`, `38 hp`."""

    def read(text: str) -> Values:
        for label in (option, *labels):
            text = text.lower().strip().removeprefix(label).removesuffix(label)
        return {option: text.strip(" :=")}

    return read


ASK_HIT_POINTS = figure("hp", "hit points")


class Options:
    #: The struct that holds them, if there are any.
    kind: ClassVar[Any] = None
    #: Those that `/fight options` sets.
    fields: ClassVar[Mapping[str, Reader]] = {}
    #: Those that only the GM may know.
    secret: ClassVar[tuple[str, ...]] = ()

    #: Those that `start` chooses.
    chosen_at_start: ClassVar[tuple[str, ...]] = ()

    def of(self, house: HouseRules) -> Any:
        return house.options or (self.kind and self.kind())

    def write(self, house: HouseRules, values: Values) -> HouseRules:
        read = read_fields(self.fields, values)
        return replace(house, options=replace(self.of(house), **read)) if read else house

    def begin(self, house: HouseRules, variant: str) -> HouseRules:
        """The options with what `start` chose, if it chose anything."""
        return house

    def variant(self, house: HouseRules) -> str:
        return ""

    def rule_lines(self, house: HouseRules) -> list[Line]:
        """The group's own rule in plain words, if these options hold one."""
        return []

    def shape(self, system: "System[Any]", house: HouseRules) -> "System[Any]":
        """The system as it is played under these options, which may replace a part of it."""
        return system

    def inherit(self, channel: Sequence[HouseRules], own: Sequence[HouseRules]) -> Own | None:
        """Each option as it last stood. Secret ones come only from the GM's `own` fights."""
        if self.kind is None:
            return None
        found = {}
        for name in (*self.fields, *self.secret, *self.chosen_at_start):
            for house in reversed(own if name in self.secret else channel):
                if hasattr(house.options, name):
                    found[name] = getattr(house.options, name)
        options: Own = self.kind(**found)
        return options

    def public(self, house: HouseRules) -> HouseRules:
        """As a player may know them."""
        if not self.secret:
            return house
        blanks = {name: getattr(self.kind(), name) for name in self.secret}
        return replace(house, options=replace(self.of(house), **blanks))

    def value(self, house: HouseRules, name: str) -> object:
        return getattr(self.of(house), name)

    def secret_lines(self, house: HouseRules) -> list[Line]:
        return []


class WeaponDoubt(Struct, frozen=True):
    """A question about a weapon. Each answer is the values that settle it, by its label."""

    question: str
    answers: dict[str, Values]


class Sheets(ABC, Generic[S]):
    fields: ClassVar[Mapping[str, Reader]]
    #: `weapon`, if it is among them, names the one that the others are for.
    weapon_fields: ClassVar[Mapping[str, Reader]]
    #: With none of these typed, a known name means the remembered foe.
    key_fields: ClassVar[tuple[str, ...]]
    #: A spreadsheet row with any of these could be a player character.
    character_fields: ClassVar[tuple[str, ...]] = ()
    #: For one whose sheet gives no damage.
    bare_weapon: ClassVar[Weapon]
    #: Options for an example of the `pc` and `foe` commands.
    example_pc: ClassVar[str]
    example_foe: ClassVar[str]
    #: The figures of a foe that can be unknown, by their options.
    unknowable: ClassVar[Mapping[str, Unknowable]] = {}

    @abstractmethod
    def new(self, name: str, values: Values, pc: bool) -> tuple[S, list[str]]:
        """A sheet ready for `write`, and a sentence on each thing assumed or marked."""

    @abstractmethod
    def write(self, sheet: S, values: Values) -> S:
        """The sheet with these typed values on it."""

    @abstractmethod
    def arm(self, weapon: Weapon, values: Values) -> Weapon:
        """The weapon with these typed values on it."""

    @abstractmethod
    def hit_points(self, sheet: S) -> Formula:
        """For a combatant whose hit points are not typed in."""

    @abstractmethod
    def describe(self, fighter: Fighter[S]) -> list[str]:
        """The sheet's numbers, a line at a time."""

    def describe_in(self, house: HouseRules, fighter: Fighter[S]) -> list[str]:
        """As `describe`, but written as a table with these options writes them."""
        return self.describe(fighter)

    def still_unknown(self, unknown: Sequence[str], sheet: S, values: Values) -> list[str]:
        """Those of the figures that these values, now on the sheet, leave unknown."""
        return [figure for figure in unknown if figure not in values]

    def gives_hit_points(self, fighter: Fighter[S]) -> bool:
        """Whether `hit_points` rests on figures that are known."""
        return True

    def weapon_seen(self, fighter: Fighter[S], weapon: Weapon) -> str:
        """What the table is told that they strike with. A name could give a disguise away."""
        return "" if fighter.disguised else weapon.shown

    def arm_character(self, weapon: Weapon, values: Values) -> Weapon:
        """As `arm`, for a player character, whose figures may be written another way."""
        return self.arm(weapon, values)

    def doubt(self, weapon: Weapon) -> WeaponDoubt | None:
        """What its wielder has yet to say about how it was read."""
        return None

    def special_with_row(self, values: Values, kind: str) -> str:
        """Its `special`, amended to take what that leaves out from the bestiary's `kind`."""
        return values.get("special", "")

    def special_without_row(self, special: str) -> str:
        """As it was before `special_with_row`."""
        return special

    def unclear(self, fighter: Fighter[S]) -> Question | None:
        """What is half understood in its `special`, all of which is the question's `printed`."""
        return None

    def wielded(self, fighter: Fighter[S], weapon: Weapon) -> Weapon:
        """The weapon as this fighter strikes with it, with any riders that they add."""
        return weapon

    def specials(self, fighter: Fighter[S]) -> str:
        """What the GM must remember of them, in a few words."""
        return ""

    def unplayed_defences(self, fighter: Fighter[S]) -> tuple[str, ...]:
        """Those that the bot leaves to the GM, as they were printed."""
        return ()

    def describe_weapon(self, weapon: Weapon) -> str:
        return weapon.damage

    def figures(self, fighter: Fighter[S]) -> dict[str, int]:
        """The sheet's numbers for the JSON log."""
        return {}

    def amounts(self, sheet: S) -> dict[str, int | None]:
        """Fields to which a typed sign means "change by". None is not one number."""
        return {}

    def pools(self, fighter: Fighter[S]) -> list[Pool]:
        return []

    def protection(self, fighter: Fighter[S]) -> dict[str, int]:
        """The damage that each kind stops. Empty in a system whose armour stops none."""
        return {}

    def suffers(
        self, fighter: Fighter[S], harms: Sequence[Harm], dice: Dice, power: Power | None = None
    ) -> Suffered:
        """What their defences make of damage, by whatever route it comes."""
        return Suffered(sum(harm.points for harm in harms))

    def in_doubt(
        self, fighter: Fighter[S], harms: Sequence[Harm], power: Power | None = None
    ) -> Sequence[str]:
        """Those of their unplayed defences that could bear on this damage, or this power."""
        return ()

    def dead_at(self, fighter: Fighter[S]) -> int:
        return 0

    def will_rise(self, fighter: Fighter[S]) -> bool:
        """Whether they are down, and get up again by themselves unless they are destroyed."""
        return False

    def hp_after(self, fighter: Fighter[S], damage: int, house: HouseRules) -> int:
        return fighter.hp - damage

    def check(self, fighter: Fighter[S], house: HouseRules) -> None:
        """Refuse a sheet that the rules forbid."""


class Parts:
    #: Read these through `listed`, and `free` through `takes_any`.
    names: ClassVar[tuple[str, ...]] = ()
    #: One of a pair, such as `left hand`: understood when typed, but not listed.
    sided: ClassVar[tuple[str, ...]] = ()
    #: Where not any words may name a part, the listed one that each of these words means.
    other_names: ClassVar[Mapping[str, str]] = {}
    free: ClassVar[bool] = True
    #: By name, the default first.
    difficulties: ClassVar[Mapping[str, int]] = {}
    #: Whether a harder shot does more, and so is worth ranking.
    difficulty_pays: ClassVar[bool] = False
    #: The struct that holds the GM's ruling on one combatant's part, if there can be one.
    ruling: ClassVar[Any] = None

    def listed(self, house: HouseRules) -> Sequence[str]:
        """The parts that are offered under these options, which may hold a group's own rule."""
        return self.names

    def takes_any(self, house: HouseRules) -> bool:
        """Whether any other words may name a part under these options."""
        return self.free

    def immune(self, target: Fighter[Any]) -> bool:
        """Whether all can see that no called shot works on them."""
        return False

    def is_futile(self, target: Fighter[Any], part: str) -> bool:
        """Whether a disguise hides that this shot cannot work. It is spent, with no effect."""
        return False

    def understood(self, word: str, known: Sequence[str], house: HouseRules) -> str:
        """The word, with any slip mended, if it means a part that can be aimed at."""
        return ""

    def lacks(self, target: Fighter[Any], part: str) -> bool:
        """Whether they have no such part, so that a shot is refused. A disguise must not show."""
        return False

    def seems_to_lack(self, target: Fighter[Any], part: str) -> bool:
        """Whether their kind is unlikely to have it, so that it is not offered."""
        return False

    def has_none(self, target: Fighter[Any], part: str) -> bool:
        """Whether the GM has since taken the part away, so that a waiting shot lapses."""
        return False

    def is_gone(self, target: Fighter[Any], part: str) -> bool:
        """Whether they have lost it, so that it is no longer offered."""
        return False

    def losses(self, fighter: Fighter[Any], for_gm: bool) -> list[str]:
        """A few words on lost parts that no effect shows, for the tracker or the GM screen."""
        return []

    def question(self, scene: Scene, attack: Attack[Any]) -> Prompt | None:
        """What the GM must say about the part before a shot at it is rolled."""
        return None

    def take_answer(self, scene: Scene, attack: Attack[Any], key: str, text: str) -> Result | None:
        """The ruling that an answer to `question` makes."""
        return None

    def remembered(self, values: Values, foe: Fighter[Any]) -> Values:
        """A remembered kind's values, with what the GM has said of this one's body."""
        return values

    def most_blows_at_one(self, attacker: Fighter[Any]) -> int | None:
        """How many blows of their routine can reach one target, if not all."""
        return None

    def ruled_out(self, target: Fighter[Any]) -> Sequence[str]:
        """Parts that the GM has taken away, as all can see."""
        return ()

    def rulings_seen(self, target: Fighter[Any]) -> dict[str, Own]:
        """As much of the rulings on a secret target as a player's odds may rest on."""
        return {}

    def is_remembered(self, ruling: Own) -> bool:
        """Whether a ruling on one foe is remembered for its kind."""
        return True

    def ruled_for_all(self, house: HouseRules) -> list[str]:
        """Parts that have a secret ruling in this channel, whoever's they are."""
        return []

    def printed_ruling(self, figure: int) -> Own | None:
        """For a part that a stat line gives a figure of its own."""
        return None

    def describe_ruling(self, ruling: Own, for_gm: bool, house: HouseRules) -> str:
        return ""

    def learnt(self, asker: Fighter[Any], target: Fighter[Any], house: HouseRules) -> list[Line]:
        """What the asker has been told of a secret target's parts."""
        return []

    def hinders_defence(self, effect: str) -> bool:
        """Whether a penalty that the GM gives this name falls on defence, not attack."""
        return False

    def read_difficulty(self, text: str | None) -> int:
        if text is None:
            return 0
        if not self.difficulties:
            raise Refusal(
                "This system has no difficulty: the part itself sets how hard a shot is.",
                "/calledshot target:Ogre part:head",
            )
        typed = fold(text).replace(" ", "").lstrip("-")
        names = list(self.difficulties)
        for name in names:
            if typed and name.lstrip("-").startswith(typed):
                return self.difficulties[name]
        raise Refusal(
            f"Here the difficulty is {listed(names, 'or')}, not {quoted(text)}.",
            f"difficulty:{names[1]}",
        )

    def shot_name(self, shot: Shot) -> str:
        """`head`, or `head, hard` at any but the usual difficulty."""
        harder = [name for name, m in list(self.difficulties.items())[1:] if m == shot.difficulty]
        return ", ".join([shot.part, *harder]) if shot.part else "plain attack"


if TYPE_CHECKING:
    pass


class Attacks(ABC, Generic[S]):
    #: What `Shot.tactics` may hold.
    tactics: ClassVar[tuple[str, ...]] = ()
    #: Those that work on a first blow only.
    opening_tactics: ClassVar[tuple[str, ...]] = ()
    #: At most three, since each is a menu of the panel.
    circumstances: ClassVar[tuple[Circumstance, ...]] = PLAIN_STEPS
    #: What the GM can rule in a fix. `resolve` must honour each.
    verdicts: ClassVar[tuple[Verdict, ...]] = (Verdict.NO_EFFECT,)

    @abstractmethod
    def resolve(self, attack: Attack[S], dice: Dice) -> Result | Prompt:
        """Play one blow. Changes nothing."""

    @abstractmethod
    def table_order(self, attack: Attack[S]) -> TableOrder: ...

    def powers(self, attack: Attack[S]) -> Sequence[Power]:
        """All that could follow a hit, so that one tap strikes no more than it has dice for."""
        return attack.blow.riders

    def after_blow(
        self, scene: Scene, attack: Attack[S], result: Result, rolls: Sequence[Roll]
    ) -> tuple[list[Line], list[Change | FollowUp]]:
        """What the blow leaves for the GM to play, and what is noted for the next."""
        return [], []

    def plan(self, scene: Scene, attacker: Fighter[S], target: Fighter[S] | None) -> Plan | None:
        """For Foes attack. None for one who has only blows."""
        return None

    def unasked(
        self, scene: Scene, acting: Sequence[tuple[Fighter[S], Fighter[S] | None]]
    ) -> list[Deed]:
        """What those with a plan do beside their blows, each given with its target."""
        return []

    def check(self, attack: Attack[S]) -> None:
        """Refuse an attack that the rules forbid, before anything is spent."""

    def needs(self, attack: Attack[S], result: Result | None) -> list[Need]:
        """See `Deed.needs`."""
        return []

    def affordable(self, attack: Attack[S], blows: int) -> int:
        """How many of that many blows the attacker can pay for."""
        return blows

    def a_round(
        self, scene: Scene, attacker: Fighter[S], weapon: Weapon, target: Fighter[S] | None
    ) -> int:
        """How many attacks they have in this round. A routine is one."""
        return 1

    def keeps_off(self, attacker: Fighter[S], weapon: Weapon, target: Fighter[S]) -> bool:
        """Whether that weapon cannot reach them at all, so that anyone else is a better target."""
        return False

    def is_missile(self, weapon: Weapon) -> bool:
        """Whether it reaches the back rank."""
        return False

    def is_area(self, weapon: Weapon) -> bool:
        """Whether one attack with it reaches several targets. It calls no shot."""
        return False

    def resolve_area(self, attacks: Sequence[Attack[S]], dice: Dice) -> Result:
        """One attack with an area weapon, given as it falls on each target."""
        raise NotImplementedError

    def tracker_offers(self, scene: Scene) -> list[Offer]:
        """Buttons for what the party can now do in place of an attack."""
        return []

    def panel_offers(self, attack: Attack[S]) -> list[Offer]:
        """Buttons for what can be done in place of this attack."""
        return []

    def offered_tactics(self, attacker: Fighter[S]) -> tuple[str, ...]:
        """Those that the panel lets this attacker turn on."""
        return ()

    def fixable_answers(self, shot: Shot) -> dict[str, NumberField]:
        return {}

    def prompt_offers(self, scene: Scene, deed: Deed, step: int) -> list[Offer]:
        """The buttons of a prompt that has a form. They may be public, and the first opens it."""
        return []

    def take_answer(self, attack: Attack[S], key: str, text: str) -> Result | None:
        """See `Deed.take_answer`."""
        return None


class Binding(Struct, frozen=True):
    """What naming a shot commits its attacker to. If `held`, it waits for their count.

    `timing` replaces the mark that the log would give it.
    """

    changes: list[Change] = []
    held: bool = False
    timing: str | None = None
    #: Whether a player may no longer undo it.
    binds: bool = False


class Declaring:
    #: What the tracker calls the time before initiative.
    phase_name: ClassVar[str] = "before initiative"
    #: What a new round's card asks of the table.
    round_call: ClassVar[str] = ""
    #: What `/help` tells a player before initiative.
    hints: ClassVar[tuple[Line, ...]] = ()

    def delay(self, fighter: Fighter[Any]) -> int:
        """What is taken off their initiative, by a note that is kept for this round."""
        return 0

    def hits_last(self, fighter: Fighter[Any]) -> bool:
        return False

    def would_be_late(self, scene: Scene, fighter: Fighter[Any]) -> bool:
        """Whether a shot that they call now would be too late to have its usual place."""
        return False

    def shots_not_yet_named(self, scene: Scene, fighter: Fighter[Any]) -> int:
        return 0

    def announcement(
        self, scene: Scene, attackers: Sequence[Fighter[Any]], attacks: int | None
    ) -> Result | None:
        """What a called shot that lacks its target or part announces, if anything."""
        _refuse_attacks(scene, attacks)
        return None

    def bind(
        self, scene: Scene, attacker: Fighter[Any], shot: Shot, attacks: int | None
    ) -> Binding:
        """For any attack, plain or called. Refuses one that cannot be made now."""
        _refuse_attacks(scene, attacks)
        return Binding()

    def aiming(self, scene: Scene, held: Sequence[Attack[Any]]) -> Result | None:
        """What the table is told of shots that wait for their count."""
        return None

    def attacks_plainly(self, scene: Scene, attacker: Fighter[Any]) -> list[Change]:
        return []

    def status(self, scene: Scene, fighter: Fighter[Any]) -> list[str]:
        """A few public words for the tracker."""
        return []

    def price(self, scene: Scene, attacker: Fighter[Any]) -> list[Line]:
        """What the panel says that a called shot would cost now."""
        return []

    def tracker_offers(self, turn: int) -> list[Offer]:
        """Buttons for the tracker before initiative."""
        return []

    def panel_offers(self, attack: Attack[Any]) -> list[Offer]:
        return []


def _refuse_attacks(scene: Scene, attacks: int | None) -> None:
    if attacks is not None:
        cause = f"{scene.system.title} needs no announcing: make each called shot as it comes."
        raise Refusal(cause, "/calledshot part:head")


class Rounds(ABC, Generic[S]):
    #: Whether each side rolls initiative, not each combatant.
    side_initiative: ClassVar[bool] = False
    #: Whether a player's tapped attack or other act waits for their count.
    taps_wait: ClassVar[bool] = False
    #: Added to a parting blow at one who flees. With None, there are no such blows.
    parting_bonus: ClassVar[int | None] = None

    @abstractmethod
    def initiative_dice(self, house: HouseRules) -> Formula: ...

    def initiative_bonus(self, sheet: S) -> int:
        return 0

    def initiative_needs(self, fighter: Fighter[S]) -> list[Need]:
        """The unknown figures that the bonus depends on. Until they are given, none is added."""
        return []

    def groups_roll_together(self, house: HouseRules) -> bool:
        """Where each combatant rolls, whether a numbered group rolls once."""
        return False

    def strikes_last(self, sheet: S) -> bool:
        """Whether they act after everyone, whatever the initiative."""
        return False

    def surprise(
        self, scene: Scene, dice: Dice, up_to: Mapping[Side, int | None]
    ) -> tuple[dict[Side, int], list[Line]]:
        """For how many segments each side is surprised, and why. `up_to` is the GM's figure."""
        raise Refusal("This system has no surprise roll.", "/fight initiative")

    def reactions(self, scene: Scene, fighter: Fighter[S], change: Change) -> list[Change]:
        """What is applied in place of this change, which is usually itself and perhaps more."""
        return [change]

    def matters(self, scene: Scene) -> list[Deed]:
        """What the fight, as it stands, calls for the GM to decide. Asked after every action.

        Each deed is played unless an equal one waits, so once answered it must not be raised again.
        """
        return []

    def turn_offers(self, scene: Scene) -> list[Offer]:
        """Buttons for the card of a count on which players act, beside their attacks."""
        return []

    def closing(self, scene: Scene) -> list[Line]:
        """For the GM's copy of the fight's end."""
        return []

    def new_round(self, scene: Scene, fighter: Fighter[S], dice: Dice) -> list[Result]:
        """What happens to this fighter as a round opens. Each headline is a line of its card."""
        return []


#: From the caster, those named and any typed level.
MakeDeed = Callable[[Scene, Fighter[Any], Sequence[Fighter[Any]], int | None], Deed]


class DefaultTargets(Enum):
    """Whom a spell reaches when nobody is named."""

    #: The caster, or if it does harm the only opponent.
    ONE = auto()
    #: All allies, or if it does harm all opponents.
    MANY = auto()
    #: All allies, and never anyone else.
    SIDE = auto()
    #: All allies and all opponents.
    BOTH_SIDES = auto()
    #: Nobody: the caster is asked.
    NAMED = auto()


class Spell(Struct, frozen=True):
    """A power as one caster casts it."""

    power: Power
    aim: DefaultTargets = DefaultTargets.ONE
    most_targets: int | None = None
    #: Added to the save when there is one target, two, and so on.
    save_bonuses: tuple[int, ...] = ()
    uses_a_fight: int | None = None
    #: The name under which its uses are counted, if they are. Two breaths share one.
    counted_as: str = ""
    #: Whether it is kept on the caster's sheet.
    own: bool = False
    #: For what is cast like a spell but is no power, such as turning undead.
    make_deed: MakeDeed | None = None
    #: What must succeed before its power is used, such as a touch.
    delivery: Callable[[Use], Deed] | None = None

    @property
    def is_unplayed(self) -> bool:
        """Whether it only goes off, for the GM to rule on."""
        return self.power.spell and not (self.power.does or self.power.save)

    def reaches(self, target: Fighter[Any]) -> bool:
        """Whether it can be cast on them. One that is unplayed may be meant for the dead."""
        return not target.away and (self.is_unplayed or self.power.reaches(target))

    @property
    def harms(self) -> bool:
        return self.power.harms or self.make_deed is not None

    @property
    def by_side(self) -> bool:
        return self.aim in (DefaultTargets.SIDE, DefaultTargets.BOTH_SIDES)


class RecentSpells(Note, frozen=True, tag="recent spells"):
    """What was cast in this fight, the latest first, each with any level that was typed."""

    levels: dict[str, int | None] = {}


class Spellbook(ABC, Generic[S]):
    @abstractmethod
    def names(self, casters: Sequence[Fighter[S]]) -> list[str]:
        """All that they could cast, the likeliest first."""

    def in_items(self) -> Sequence[str]:
        """The spells that a wand or a scroll can hold, the commonest first."""
        return ()

    @abstractmethod
    def at_hand(self, caster: Fighter[S]) -> list[str]:
        """What this one has to cast: their own, and then their class's."""

    @abstractmethod
    def suits(self, caster: Fighter[S], typed: str) -> bool:
        """Whether this is the kind of fighter to cast that."""

    @abstractmethod
    def look_up(self, caster: Fighter[S], typed: str, level: int | None, may_be_new: bool) -> Spell:
        """A new spell of the caster's own comes back as a bare name."""

    @abstractmethod
    def remember(self, caster: Fighter[S], power: Power) -> S:
        """Their sheet, with this among their own spells."""

    @abstractmethod
    def own(self, sheet: S) -> tuple[Power, ...]: ...

    @abstractmethod
    def with_own(self, sheet: S, spells: tuple[Power, ...]) -> S: ...


class Throw(Struct, frozen=True):
    """`shown` is the roll in a few words that anyone may read, or nothing."""

    saved: bool
    lines: list[Line]
    shown: str = ""


class Saves(ABC, Generic[S]):
    kinds: ClassVar[tuple[str, ...]]
    dice: ClassVar[Formula]
    #: What `resist` rolls.
    resistance_dice: ClassVar[Formula | None] = None
    spellbook: ClassVar[Spellbook[Any] | None] = None

    @abstractmethod
    def roll(
        self, scene: Scene, fighter: Fighter[S], save: Save, dice: Dice, user: Fighter[S] | None
    ) -> Throw:
        """The roll's purpose is `save`. `user` is whose power it is, if anyone's."""

    def needs(self, fighter: Fighter[S]) -> list[Need]:
        """The unknown figures that their saves depend on."""
        return []

    def might_needs(self, fighter: Fighter[S]) -> list[Need]:
        """The unknown figures that `hit_dice` depends on."""
        return []

    def read_kind(self, text: str) -> str:
        return pick(text, self.kinds, "saving throw", "vs")

    def column(self, kind: str) -> str:
        """What kinds that are saved against on one figure share, such as poison and paralysis."""
        return kind

    def at_once(self, house: HouseRules) -> bool:
        """Whether players' saves are rolled without asking them."""
        return False

    def immunity(self, fighter: Fighter[S], power: Power) -> str:
        """Why the power can do nothing to them, if it cannot."""
        return ""

    def gets_through(self, fighter: Fighter[S], power: Power) -> Sequence[Consequence]:
        """What the power does to one who is not immune to all of it: any part may be changed."""
        return power.does

    def bonus_against(self, fighter: Fighter[S], power: Power) -> int:
        """What they add to a save for the kind of harm that it is."""
        return 0

    def resist(self, fighter: Fighter[S], power: Power, dice: Dice) -> Throw:
        """Any roll to escape the whole power, before its save."""
        return Throw(False, [])

    def may_be_resisted(self, power: Power) -> bool:
        """Whether some target could roll the `resistance_dice` before its save."""
        return power.spell

    def shrugs_off(
        self, scene: Scene, fighter: Fighter[S], power: Power, user: Fighter[S] | None, dice: Dice
    ) -> tuple[Power, list[Line]]:
        """What is left to save against, once they have thrown off any part of it, and why."""
        return power, []

    def hit_dice(self, fighter: Fighter[S]) -> tuple[int, int]:
        """The dice and their bonus, for a power that reaches only the weak."""
        return 1, 0


class Aim(Struct, frozen=True):
    """The attack roll alone: what it needs, and its chance if the asker can know it.

    A `long_shot` hits only on the roll that always does.
    """

    roll: str
    chance: Fraction | None = None
    long_shot: bool = False


class Supposable(Struct, frozen=True):
    """A number that `/odds` can suppose. `words` has a place for it."""

    low: int
    high: int
    example: int
    words: str


HIT_POINTS = Supposable(1, limits.HIT_POINTS, 26, "{} hp")


class Insight(Generic[S]):
    """What the odds say of a shot, and what a player may know or suppose of a secret target."""

    supposable: ClassVar[Mapping[str, Supposable]] = {"hp": HIT_POINTS}
    #: What supposed figures take the rest of a secret target to be.
    ordinary: ClassVar[str] = "an ordinary target"
    #: How a secret could change a called shot's price.
    caveat: ClassVar[str] = ""
    #: What the panel says of a called shot that has no `purpose` of its own.
    usual_purpose: ClassVar[str] = ""

    def cost(self, attack: Attack[S], known: bool = True) -> str:
        """What the shot costs, in a word or two. Unless `known`, the target is a blank one."""
        return "called"

    def promise(self, attack: Attack[S]) -> str:
        """What the shot does if it lands."""
        return self.cost(attack)

    def purpose(self, attack: Attack[S]) -> str:
        """What the part is aimed at for, in a few words."""
        return ""

    def result(self, attack: Attack[S]) -> str:
        """A key that parts share if shots at them do the same, so that a menu offers one."""
        return attack.shot.part

    def objection(self, attack: Attack[S]) -> str:
        """A few public words on why the shot's effect could do nothing to its target."""
        return ""

    def is_one_of_several_lives(self, attack: Attack[S]) -> bool:
        """Whether the part is vital, but the target would outlive the loss of this one."""
        return False

    def told(self, attack: Attack[S]) -> dict[str, int]:
        """The target's secret numbers that are open to this attacker, for `suppose`."""
        return {}

    def not_ruled_yet(self, attack: Attack[S]) -> list[str]:
        """The target's numbers that the GM has yet to give."""
        return []

    def blank_sheet(self, attack: Attack[S]) -> S:
        """A sheet for the target with none of its secrets, ready for `suppose`."""
        return type(attack.target.sheet)()

    def suppose(self, attack: Attack[S], numbers: Mapping[str, int]) -> Attack[S]:
        """The attack with these numbers on its target."""
        if "hp" not in numbers:
            return attack
        return replace(
            attack, target=replace(attack.target, hp=numbers["hp"], max_hp=numbers["hp"])
        )

    def needs_no_roll(self, attack: Attack[S]) -> bool:
        """Whether the blow hits whatever the target's numbers, as all can see."""
        return False

    def needs(self, shot: Shot) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The target's numbers that damage depends on, and those that outcomes need besides."""
        return (), ("hp",)

    def aim(self, system: "System[S]", attack: Attack[S], knows: Callable[[str], bool]) -> Aim:
        """The attack roll, for one who `knows` only some of the target's numbers, by name."""
        return Aim("")


@dataclass(frozen=True, kw_only=True)
class System(Generic[S]):
    name: str
    title: str
    credit: str
    #: Systems of one game share a GM's remembered foes.
    game: str
    summary: tuple[str, ...]

    sheets: Sheets[S]
    parts: Parts
    attacks: Attacks[S]
    rounds: Rounds[S]
    insight: Insight[S] = field(default_factory=Insight)
    options: Options = field(default_factory=Options)
    declaring: Declaring = field(default_factory=Declaring)
    bestiary: Bestiary = field(default_factory=Bestiary)
    saves: Saves[S] | None = None
    #: The rows under Other…, of which a menu holds 25.
    other_acts: Sequence[OtherAct] = COMMON_ACTS
    #: Effects that need only their name, by each spelling.
    conditions: Mapping[str, Effect] = field(default_factory=COMMON.copy)

    @property
    def pc_command(self) -> str:
        return f"/{self.name} pc {self.sheets.example_pc}"

    @property
    def foe_command(self) -> str:
        return f"/{self.name} foe {self.sheets.example_foe}"

    def effect_named(self, name: str) -> Effect:
        """A condition, or else an effect that is only a name."""
        return self.conditions.get(fold(name), Effect(name))

    def require_saves(self) -> Saves[S]:
        if self.saves is None:
            raise Refusal(f"{self.title} has no saving throws.", "/hp who:Goblins change:-10")
        return self.saves

    def require_spellbook(self) -> Spellbook[S]:
        if self.saves is None or self.saves.spellbook is None:
            cause = f"{self.title} has no spells to cast. Play one as an attack or an effect."
            raise Refusal(cause, "/attack weapon:fire bolt")
        return self.saves.spellbook
