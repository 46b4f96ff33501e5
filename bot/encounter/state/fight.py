"""The whole state of one fight. It is the rules' `Scene`."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from operator import attrgetter
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.encounter.state.buttons import Join
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.remembered import KnownFoe
from bot.encounter.state.step import D, Step, of_kind
from bot.rules.attack import Attack, Shot
from bot.rules.dice.seeds import Seed
from bot.rules.fighter import Fighter, Side, ThisRound
from bot.rules.house_rules import HouseRules
from bot.rules.phase import LAST, BeforeInitiative, Count, Moment, OnCount, Phase, Surprise
from bot.rules.system import System
from bot.rules.systems.registry import SYSTEMS
from bot.rules.weapon import Weapon
from bot.text.cards import Button, Viewer
from bot.text.controls import Control, encode
from bot.text.refusal import Refusal

GONE = "That combatant is no longer in the fight."
BY_ID = attrgetter("id")


class Occasion(Enum):
    """What a `Fight` is the state of. Only a fight has a number and a tracker."""

    FIGHT = "fight"
    #: The party, from a fight's end to the next one's start.
    BETWEEN = "between"
    #: What someone who is not that party's GM has set for their own next fight in the channel.
    OPTIONS = "options"


class Ledger(Struct):
    """What undo never rewinds.

    A seat is an index into `users`, the only place that holds Discord user ids, so that one
    write erases a user.
    """

    public: Seed = field(default_factory=Seed.fresh)
    hidden: Seed = field(default_factory=Seed.fresh)
    users: list[int | None] = []
    entries: int = 0
    serial: int = 0
    chain: str = ""
    gm_chain: str = ""

    def seat(self, user: int) -> int:
        if user not in self.users:
            self.users.append(user)
        return self.users.index(user)

    def next_id(self) -> int:
        self.serial += 1
        return self.serial


class Arrival(Struct, frozen=True):
    """A foe that waits for the GM's answer. Each question about it has an `id` of its own."""

    id: int
    foe: KnownFoe
    #: The GM who brought it, whose /forgetme drops it. Release 0.2 did not keep that.
    seat: int | None = None


class Fight(Struct, kw_only=True):
    """`turn` names the present count for its buttons.

    Its lists, but for `combatants`, are replaced and never changed in place.
    """

    id: int
    system_name: str
    title: str = ""
    house: HouseRules = HouseRules()
    gms: list[int] = []
    round: int = 1
    phase: Phase = BeforeInitiative()
    turn: int = 0
    #: Earlier names of this same count, whose buttons still work.
    former_turns: list[int] = []
    ended: bool = False
    occasion: Occasion = Occasion.FIGHT
    #: For someone's own options, the number of the channel's last fight when they were set.
    follows: int = 0
    #: It was begun with no `start`, so anyone may start over it until play begins.
    tentative: bool = False
    #: In the order of their ids, which is that of joining.
    combatants: list[Combatant] = []
    #: Deeds that wait for a count or an answer, the oldest first.
    pending: list[Step] = []
    #: Foes that have not joined yet, the next to be asked about first.
    arrivals: list[Arrival] = []
    #: Those whom the GM removed once they were beaten, who still count for morale and experience.
    removed: list[Combatant] = []
    #: Characters who have left, for another fight or at their player's word.
    left: list[Combatant] = []
    #: The names that allies came in under, which tells one who was removed from one who sat out.
    allies: list[str] = []
    ledger: Ledger = field(default_factory=Ledger)

    @property
    def system(self) -> System[Any]:
        system = SYSTEMS[self.system_name]
        return system.options.shape(system, self.house)

    @property
    def is_fight(self) -> bool:
        return self.occasion is Occasion.FIGHT

    @property
    def heading(self) -> str:
        return self.title or f"{self.system.title} fight"

    @property
    def first_gm(self) -> int | None:
        """The user whose secrets it may be given. Anyone can name anyone a co-GM."""
        return self.ledger.users[self.gms[0]] if self.gms else None

    def has_gm(self, user: int | None) -> bool:
        return user is not None and self.viewer(user).gm

    @property
    def has_party(self) -> bool:
        """Whether any character has joined it."""
        return any(c.pc for c in (*self.combatants, *self.left))

    @property
    def a_foe_stands(self) -> bool:
        return any(c.side is Side.FOES and c.standing for c in self.combatants)

    def footer(self, round_: int, *facts: str) -> str:
        return " · ".join([f"Round {round_}" if self.is_fight else "Between fights", *facts])

    @property
    def all_who_fought(self) -> list[Combatant]:
        return [*self.combatants, *self.removed] if self.removed else self.combatants

    @property
    def pc_command(self) -> str:
        """An example that works in this fight."""
        return self.house.armour.example(self.system.pc_command)

    @property
    def foe_command(self) -> str:
        return self.house.armour.example(self.system.foe_command)

    def button(self, label: str, control: Control, main: bool = False) -> Button:
        return Button(label, encode(control, self.id), main)

    @property
    def join_buttons(self) -> list[Button]:
        """Join, for a refusal that it cures. Between fights there is nothing to join."""
        return [self.button("Join", Join(), main=True)] if self.occasion is Occasion.FIGHT else []

    def viewer(self, user: int) -> Viewer:
        seat = self.ledger.users.index(user) if user in self.ledger.users else None
        return Viewer(seat in self.gms, seat)

    def find(self, combatant_id: int) -> Combatant | None:
        combatants = self.combatants
        place = bisect_left(combatants, combatant_id, key=BY_ID)
        is_there = place < len(combatants) and combatants[place].id == combatant_id
        return combatants[place] if is_there else None

    def fighter(self, combatant_id: int) -> Combatant:
        found = self.find(combatant_id)
        if found is None:
            raise Refusal(GONE, "/fight show")
        return found

    def among(self, ids: Iterable[int]) -> list[Combatant]:
        return [self.fighter(combatant_id) for combatant_id in ids]

    def in_sight(self, combatant_id: int) -> Combatant:
        """The combatant, who must not be hidden.

        For an id that came from a button or an earlier result.
        """
        found = self.fighter(combatant_id)
        if found.hidden:
            raise Refusal(GONE, "/fight show")
        return found

    def seen_by(self, viewer: Viewer) -> list[Combatant]:
        return [c for c in self.combatants if viewer.gm or not c.hidden]

    def gm_runs(self, combatant: Fighter[Any]) -> bool:
        seat = combatant.seat
        return seat is None or seat in self.gms or self.ledger.users[seat] is None

    def is_gms_character(self, combatant: Combatant) -> bool:
        """Whether a GM plays it as their own, and does not only run it for someone else."""
        return combatant.pc and combatant.seat in self.gms and combatant.owner is None

    def goes_with_foes(self, combatant: Combatant) -> bool:
        """Whether Foes attack rolls for them."""
        return self.gm_runs(combatant) and not self.is_gms_character(combatant)

    def is_lent(self, fighter: Fighter[Any]) -> bool:
        """Whether a player's own character is run by another player, for this fight."""
        combatant = self.fighter(fighter.id)
        return combatant.owner is not None and not combatant.unclaimed

    def run_by(self, viewer: Viewer) -> list[Combatant]:
        """Those that the viewer acts for unless they name another."""
        if viewer.gm:
            return [c for c in self.combatants if self.gm_runs(c) and not c.hidden]
        mine = (c for c in self.combatants if c.seat is not None and c.seat == viewer.seat)
        return [c for c in mine if not c.hidden]

    def players_of(self, combatants: Iterable[Combatant]) -> list[int]:
        seats = (c.seat for c in combatants if not self.gm_runs(c))
        return [seat for seat in dict.fromkeys(seats) if seat is not None]

    def opponents(self, combatant: Fighter[Any]) -> list[Combatant]:
        side = combatant.fights_for
        return [c for c in self.combatants if c.fights_for is not side and c.standing]

    @property
    def before_initiative(self) -> bool:
        return isinstance(self.phase, BeforeInitiative)

    def is_on(self, count: Count | None) -> bool:
        return not isinstance(self.phase, BeforeInitiative) and self.phase.count == count

    def initiative(self, combatant: Combatant) -> int | None:
        """The personal count, penalties included."""
        rolled = combatant.this_round.initiative_roll
        if rolled is None:
            return None
        return rolled + self.initiative_bonus(combatant) - self.system.declaring.delay(combatant)

    def initiative_bonus(self, combatant: Combatant) -> int:
        """Nothing is added while it rests on an unknown figure."""
        rounds = self.system.rounds
        if combatant.unknown and rounds.initiative_needs(combatant):
            return 0
        return rounds.initiative_bonus(combatant.sheet)

    def place(self, combatant: Combatant) -> Count | None:
        """The count on which they act."""
        if isinstance(self.phase, Surprise):
            return self.phase.count if combatant.side is self.phase.side else None
        system = self.system
        if system.declaring.hits_last(combatant):
            return LAST
        number = self.initiative(combatant)
        if number is None:
            return None
        return LAST if system.rounds.strikes_last(combatant.sheet) else Count(True, number)

    def is_turn_of(self, combatant: Combatant) -> bool:
        if combatant.this_round.done or self.before_initiative:
            return False
        return self.is_on(self.place(combatant)) and combatant.able

    def timing(self, combatant: Combatant) -> str:
        """The log's mark for what they do now, if it is not their turn."""
        if not self.house.rounds:
            return ""
        if self.before_initiative:
            return "before initiative"
        return "" if self.is_turn_of(combatant) else "out of turn"

    def acting(self) -> list[Combatant]:
        return [c for c in self.combatants if self.is_turn_of(c)]

    @property
    def now(self) -> Moment:
        if isinstance(self.phase, Surprise):
            return Moment(0, Count(True, self.phase.segment))
        return Moment(self.round, self.phase.count if isinstance(self.phase, OnCount) else None)

    def is_before_count_of(self, combatant: Combatant, when: Moment) -> bool:
        """Whether that moment is an earlier count of this round than theirs."""
        if when.round != self.round or when.count is None:
            return False
        place = self.place(combatant)
        return place is not None and place < when.count

    def has_acted(self, combatant: Combatant) -> bool:
        """Whether they have had their turn.

        In this numbered round, which a surprise comes before.
        """
        if isinstance(self.phase, Surprise):
            return False
        this_round = combatant.this_round
        no_turn = not self.before_initiative and this_round.initiative_roll is None
        return bool(this_round.attacks) or this_round.done or this_round.given_up or no_turn

    def waiting(self, combatant: Fighter[Any], kind: type[D]) -> list[D]:
        return [deed for _, deed in of_kind(self.pending, kind) if deed.actor == combatant.id]

    def weapons(self, combatant: Fighter[Any]) -> list[Weapon]:
        return combatant.weapons or [self.system.sheets.bare_weapon]

    def weapon(self, combatant: Fighter[Any], name: str = "") -> Weapon:
        """The one named, or else the one last used."""
        weapons = self.weapons(combatant)
        if len(weapons) == 1:
            return weapons[0]
        wanted = name or combatant.last_weapon
        return next((weapon for weapon in weapons if weapon.name == wanted), weapons[0])

    def melee_weapon(self, combatant: Fighter[Any]) -> str:
        """The name of one that they can use, if possible the one in hand. Empty if none."""
        attacks = self.system.attacks
        # Whether their turn is spent has no bearing on it.
        rested = replace(combatant, this_round=ThisRound())
        for weapon in (self.weapon(combatant), *self.weapons(combatant)):
            if not (attacks.is_missile(weapon) or attacks.is_area(weapon)):
                with suppress(Refusal):
                    attacks.check(self.attack(rested, rested, Shot(), weapon.name))
                    return weapon.name
        return ""

    def last_target_of(self, combatant: Fighter[Any]) -> int:
        return self.fighter(combatant.id).last_target

    def is_area(self, combatant: Fighter[Any], weapon: str = "") -> bool:
        return self.system.attacks.is_area(self.weapon(combatant, weapon))

    def wielded(self, combatant: Fighter[Any], name: str = "") -> Weapon:
        return self.system.sheets.wielded(combatant, self.weapon(combatant, name))

    def attacks_left(self, combatant: Combatant, weapon: str = "", target: int = 0) -> int:
        """How many attacks they still have this round.

        With that weapon and target, or else the last. The rest of a routine counts as one.
        """
        held = self.wielded(combatant, weapon)
        aimed = self.find(target or combatant.last_target)
        allowed = self.system.attacks.a_round(self, combatant, held, aimed)
        unfinished = 0 < self.next_blow(combatant, held) < len(held.blows)
        return max(0, allowed - combatant.this_round.attacks) + unfinished

    def next_blow(self, combatant: Combatant, weapon: Weapon) -> int:
        """Which blow of that weapon comes next.

        Its place in the routine. Another weapon starts afresh.
        """
        return combatant.this_round.next_blow if weapon.name == combatant.last_weapon else 0

    def attack(
        self, attacker: Fighter[Any], target: Fighter[Any], shot: Shot, weapon: str = ""
    ) -> Attack[Any]:
        return Attack(attacker, target, self.wielded(attacker, weapon), shot, self.house)
