"""Someone in a fight, as far as the rules need to know them."""

from enum import StrEnum
from functools import lru_cache
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct, field

from bot.rules.effect import Effect, Remedy
from bot.rules.own import Own, own, tag_of
from bot.rules.prompt import Need
from bot.rules.weapon import Weapon
from bot.text.words import fold


class Pool(Struct, frozen=True):
    """It is shown only if it is `in_use`."""

    name: str
    most: int
    spent: int
    in_use: bool

    @property
    def left(self) -> int:
        return max(0, self.most - self.spent)

    def __str__(self) -> str:
        return f"{self.left}/{self.most} {self.name}"


S = TypeVar("S", bound=Own)
N = TypeVar("N", bound="Note")

# Kinds that take "the" in a sentence. Anything else might be a personal name.
KINDS = """
    ant ape archer bandit banshee basilisk bat bear beetle berserker boar brigand bugbear captain
    centaur centipede chief chimera cockatrice crab crawler crocodile cube cultist cyclops demon
    devil dog doppelganger dragon drone elemental ettin gargoyle ghast ghost ghoul giant gnoll
    goblin golem griffon guard hag harpy hobgoblin horse hound hydra imp jelly kobold leader lich
    lion lizard mage manticore medusa minotaur mummy ninja ogre ooze orc owlbear priest pudding rat
    robot scorpion serpent shadow shaman skeleton slime snake soldier spectre spider stirge thug
    tiger toad troglodyte troll vampire warrior wasp werebear wereboar wererat weretiger werewolf
    wight wolf worg worm wraith wyvern yeti zombie
    creature figure shape stranger thing
"""
_KINDS = frozenset(KINDS.split())


#: Stands in for an untracked foe's maximum, which no damage may ever reach.
UNTRACKED = 10**12


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


class Status(StrEnum):
    UP = "up"
    DOWN = "down"
    DEAD = "dead"


class Away(StrEnum):
    HIDDEN = "hidden"
    FLED = "fled"
    SURRENDERED = "surrendered"


class Note(Own, Struct, frozen=True, omit_defaults=True):
    """Something that a system keeps on a fighter, for the fight or for one round."""

    for_one_round: ClassVar[bool] = False


class ThisRound(Struct, omit_defaults=True):
    """All that a new round wipes."""

    initiative_roll: int | None = None
    done: bool = False
    #: Fell on their own count, and still attacks until it passes.
    last_gasp: bool = False
    #: Took damage on a count before their own, which spoils a spell.
    hurt_early: bool = False
    #: Attacks begun. A routine is one attack.
    attacks: int = 0
    called_shots: int = 0
    next_blow: int = 0
    #: Began a spell or a power, which takes the place of their attacks.
    cast: bool = False
    #: Spent their turn on ending an effect, as by standing up.
    given_up: bool = False
    #: Their count passed while they could not act.
    missed_turn: bool = False
    #: Effects that fell in the middle of their turn. They finish it, and lose the next.
    put_off: tuple[str, ...] = ()
    #: Tapped an act, or typed one in turn. Their turn ends by itself once nothing is left of it.
    tapped: bool = False
    #: The `Fight.turn` whose Same target or Done was last pressed for them.
    served_on: int = 0
    notes: dict[str, Own] = {}


@lru_cache(maxsize=1024)
def _with_article(name: str) -> str:
    words = fold(name).split()
    return f"the {name}" if words[-1] in _KINDS and "the" not in words else name


class Fighter(Struct, Generic[S], kw_only=True, omit_defaults=True):
    """Its lists and dicts are replaced, never changed in place, so a copy can share them."""

    id: int = 0
    name: str
    sheet: S
    side: Side = Side.FOES
    pc: bool = False
    seat: int | None = None
    group: str = ""
    #: Its kind's real name while it is shown as something else. `name` and `group` are public.
    true_name: str = ""
    #: The GM chose its public name, so nothing may hint at what it is.
    disguised: bool = False
    #: Figures that nobody has given, by their options' names. The sheet holds only stand-ins.
    unknown: tuple[str, ...] = ()
    away: Away | None = None
    #: In the back rank, which foes spare while anyone stands in front.
    at_back: bool = False
    #: A foe who comes when all before it are beaten begins a new wave, with a morale of its own.
    wave: int = 0
    hp: int = 1
    max_hp: int = 1
    dead: bool = False
    #: Points gone from each pool, such as energy. A rest restores them.
    spent: dict[str, int] = {}
    weapons: list[Weapon] = []
    last_weapon: str = ""
    effects: list[Effect] = []
    #: The GM's ruling on each part.
    parts: dict[str, Own] = {}
    aimed_at: list[str] = []
    notes: dict[str, Own] = {}
    this_round: ThisRound = field(default_factory=ThisRound)

    def note(self, kind: type[N]) -> N:
        notes = self.this_round.notes if kind.for_one_round else self.notes
        return own(notes.get(tag_of(kind)) if notes else None, kind)

    @property
    def kind(self) -> str:
        """What it really is, for the rules and the GM's memory. Never say this to a player."""
        return self.true_name or self.group or self.name

    @property
    def untracked(self) -> bool:
        """Whether nothing gives its hit points, so that it falls only when the GM says so."""
        return "hp" in self.unknown

    def lacks(self, *figures: str) -> list[Need]:
        """Those of these figures that the GM has yet to give."""
        return [Need(self.id, figure) for figure in figures if figure in self.unknown]

    def learn(self, figure: str) -> None:
        """Note that the figure has been given."""
        self.unknown = tuple(each for each in self.unknown if each != figure)

    @property
    def status(self) -> Status:
        if self.dead:
            return Status.DEAD
        if self.hp <= 0 or (self.effects and any(e.unconscious for e in self.effects)):
            return Status.DOWN
        return Status.UP

    @property
    def helpless(self) -> bool:
        return bool(self.effects) and any(effect.helpless for effect in self.effects)

    @property
    def defenceless(self) -> bool:
        """Asleep, held or down."""
        if self.status is Status.DOWN:
            return True
        return bool(self.effects) and any(effect.defenceless for effect in self.effects)

    @property
    def fights_for(self) -> Side:
        """Their own side, unless a charm has turned them."""
        if self.effects and any(effect.turncoat for effect in self.effects):
            return Side.FOES if self.side is Side.PARTY else Side.PARTY
        return self.side

    @property
    def hidden(self) -> bool:
        return self.away is Away.HIDDEN

    @property
    def standing(self) -> bool:
        return not self.away and self.status is Status.UP

    @property
    def able(self) -> bool:
        """Whether they can take a turn."""
        still_strikes = self.this_round.last_gasp and not self.away
        return (self.standing or still_strikes) and (not self.helpless or self._finishes_turn)

    @property
    def _finishes_turn(self) -> bool:
        put_off = () if self.this_round.done else self.this_round.put_off
        return all(e.name in put_off and e.rounds for e in self.effects if e.helpless)

    @property
    def could_act(self) -> bool:
        """Whether they are able, or would be once out of hiding."""
        return self.able or (self.hidden and self.status is Status.UP and not self.helpless)

    @property
    def lamed(self) -> bool:
        return any(effect.lames for effect in self.effects)

    @property
    def remedies(self) -> list[Remedy]:
        """What they could give up a turn for."""
        needed = [remedy for remedy in Remedy if any(e.remedy is remedy for e in self.effects)]
        rules = [rule for effect in self.effects for rule in effect.rules]
        return [each for each in needed if not any(rule.prevents(self, each) for rule in rules)]

    @property
    def why_no_turn(self) -> str:
        """Empty unless they have given their turn to something else."""
        return f"{self.subject} has used this round's turn." if self.this_round.given_up else ""

    def has_dropped(self, weapon: str) -> bool:
        return any(rule.bars(weapon) for effect in self.effects for rule in effect.rules)

    def effect_named(self, name: str) -> Effect | None:
        return next((effect for effect in self.effects if fold(effect.name) == fold(name)), None)

    @property
    def the(self) -> str:
        """`the Ogre`, but `Goblin 3` and `Brenna`."""
        return self.name if self.pc else _with_article(self.name)

    @property
    def subject(self) -> str:
        """The name at the start of a sentence."""
        return self.name if self.the == self.name else f"The {self.name}"
