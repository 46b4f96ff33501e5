"""What a resolver returns: words for the table, and changes for the encounter to apply."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.rules.effect import Effect
from bot.rules.fighter import Away, Note
from bot.rules.own import Own
from bot.text.cards import Line, Offer, gm_if
from bot.text.words import sentence

if TYPE_CHECKING:
    from bot.rules.attack import Shot
    from bot.rules.deeds.deed import Deed


class Outcome(StrEnum):
    MISS = "miss"
    DEFENDED = "defended"
    PULLED = "pulled"
    BLOCKED = "blocked"
    BODY = "body"
    HIT = "hit"
    PART = "part"
    EFFECT = "effect"
    MAIMED = "maimed"
    KILLED = "killed"
    SAVED = "saved"
    FAILED = "failed"
    SUCCEEDED = "succeeded"


LANDED = frozenset({Outcome.HIT, Outcome.PART, Outcome.EFFECT, Outcome.MAIMED, Outcome.KILLED})
#: The part's own effect follows, beyond the damage.
WORKED = LANDED - {Outcome.HIT}


class ShownAs(Enum):
    """How a card that holds several results tells this one."""

    IN_FULL = auto()
    AS_BLOW = auto()
    AS_AREA = auto()
    #: By its `brief`, beside all else that befell its target.
    ON_TARGETS_LINE = auto()


class Change(Struct, frozen=True):
    """Something that happens to the fighter `to`."""

    to: int


class Mark(Change, frozen=True):
    """Book-keeping. It neither hurts nor hinders, so no system reacts to it."""


class Damage(Change, frozen=True):
    """What is left once it has met their defences, as `Sheets.suffers` works out."""

    points: int
    #: The part of it that does not regenerate.
    lasting: int = 0
    #: As `Kill.cause`.
    cause: str = ""
    #: As `Suffered.sure`.
    sure: int = 0


class Stun(Damage, frozen=True):
    """Damage that stops a point short of death."""


class SetSpent(Mark, frozen=True):
    """How many points are now gone from a pool."""

    pool: str
    points: int


class Heal(Change, frozen=True):
    points: int


class SetHitPoints(Change, frozen=True):
    """The one change that raises the dead."""

    points: int


class Restore(SetHitPoints, frozen=True):
    """Hit points come back unremarked, and with none of healing's other effects."""


class SetMaxHitPoints(Change, frozen=True):
    """Any hit points above the new figure are lost."""

    points: int


class WriteSheet(Change, frozen=True):
    """Their sheet is replaced, as by a level drain."""

    sheet: Own


class Kill(Change, frozen=True):
    """If `for_good`, nothing that the creature can do survives it."""

    for_good: bool = False
    #: The kind of the power that kills, such as poison.
    cause: str = ""


class Behead(Kill, frozen=True):
    """A death by an edge at the neck, from which some cannot rise."""


class Inflict(Change, frozen=True):
    effect: Effect


class Amend(Change, frozen=True):
    """An effect that they have is replaced by this one of the same name, with no new start."""

    effect: Effect


class Lift(Change, frozen=True):
    """The effect of this name ends."""

    name: str


class SendAway(Change, frozen=True):
    away: Away


class TakeRank(Mark, frozen=True):
    at_back: bool


class GiveUpTurn(Mark, frozen=True):
    """What they have done takes their whole turn."""


class Uncast(Mark, frozen=True):
    """The spell that they began has come to nothing, and has not cost their turn."""


class Keep(Mark, frozen=True):
    note: Note


class Rule(Mark, frozen=True):
    part: str
    ruling: Own


class Strikes(Mark, frozen=True):
    """They have spent a blow."""

    target: int
    weapon: str
    shot: "Shot"


class Reveal(Mark, frozen=True):
    """The table has seen a blow aimed at them, and at which part, if any."""

    part: str


class Suffered(Struct, frozen=True):
    """What comes of damage, once it has met a creature's defences."""

    damage: int
    #: The part of it that does not regenerate.
    lasting: int = 0
    #: What else it does, as when it slows or heals a golem.
    more: Sequence[Change] = ()
    #: The defences that it met, in words that may be a secret.
    met: Sequence[str] = ()
    #: Of damage of several kinds, the part that no unplayed defence could bear on.
    sure: int = 0

    @property
    def has_no_effect(self) -> bool:
        """All that the table is told, whichever defence it was."""
        return bool(self.met) and not self.damage

    def changes(self, to: int) -> list[Change]:
        damage = Damage(to, self.damage, self.lasting, sure=self.sure)
        return [damage, *self.more] if self.damage else [*self.more]

    def lines(self, secret: bool) -> list[Line]:
        return [Line(sentence(", ".join(self.met)), gm_if(secret), "Defence")] if self.met else []


class FollowUp(Struct, frozen=True):
    """A deed to be played once all that is already under way has been."""

    deed: "Deed"


class Result(Struct, frozen=True):
    outcome: Outcome | None
    headline: str
    lines: list[Line]
    changes: list[Change | FollowUp] = []
    told: ShownAs = ShownAs.IN_FULL
    #: The headline without its subject, for a card that lists many results.
    brief: str = ""
    #: The power that reached the target, and what a save against it is called.
    power: str = ""
    against: str = ""
    #: The words of `brief` that are kept where saves are only counted, such as a note.
    remarks: tuple[str, ...] = ()
    #: Whether all of it is the GM's alone.
    secret: bool = False
    #: Whether it needs no card, unless something follows from it at once.
    quiet: bool = False
    #: Whether a GM who acted is sent their own copy, for a line that they must not miss.
    tells_gm: bool = False
    #: Those of a blow's lines that the GM must not miss. They come on a short card of their own.
    reminders: list[Line] = []
    #: The target's defences that are not played, and could bear on it.
    in_doubt: Sequence[str] = ()
    #: The name of a blow's weapon, if it has one.
    weapon: str = ""
    #: A blow's natural roll to hit, if it is one that something tells apart.
    natural: int = 0
    #: Buttons for its card.
    offers: list[Offer] = []
    # For the log.
    given_back: dict[int, int] = {}
    marks: list[str] = []
    kind: str = ""
    actor: str | None = None
    target: str | None = None
    part: str | None = None

    @property
    def damage(self) -> int:
        return sum(change.points for change in self.changes if isinstance(change, Damage))

    @property
    def sure(self) -> int:
        return sum(change.sure for change in self.changes if isinstance(change, Damage))

    @property
    def fells(self) -> bool:
        """Whether it kills or knocks out, whatever the hit points."""
        return any(
            isinstance(change, Kill) or (isinstance(change, Inflict) and change.effect.unconscious)
            for change in self.changes
        )
