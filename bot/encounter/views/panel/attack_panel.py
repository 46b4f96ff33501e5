"""The panel under Attack: target, part, bonus, and a plain attack or a called shot."""

from typing import Any

from msgspec.structs import replace

from bot.encounter.combat import other_acts, spells, turns, waiting_taps
from bot.encounter.health import status
from bot.encounter.lookup import defaults, targeting
from bot.encounter.lookup.casters import can_cast
from bot.encounter.lookup.defaults import objection, usable_weapons
from bot.encounter.lookup.panel_state import (
    SPREAD,
    WEAPON_GONE,
    AnotherPart,
    Face,
    PanelState,
    Redraw,
    Shoot,
    attacker_token,
    weapon_token,
)
from bot.encounter.lookup.parts import fitting_parts, suits
from bot.encounter.state.combatant import Combatant, Favourite
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import of_kind
from bot.encounter.views import odds
from bot.encounter.views.panel.menus import Panel, Several, paged
from bot.rules import naming
from bot.rules.attack import Attack
from bot.rules.deeds.strike import Strike
from bot.rules.odds import advice, comparison
from bot.text import discord_limits
from bot.text.cards import PUBLIC, Button, Card, Choice, Line, Menu, Tone, Viewer
from bot.text.refusal import Refusal
from bot.text.words import sentence, signed

OWN = "Each attacks the target that it has"


class AttackPanel(Panel):
    def __init__(self, fight: Fight, viewer: Viewer, draft: PanelState, token: str) -> None:
        super().__init__(fight, viewer, draft, token)
        attacker = self.attacker
        self.in_a_group = len(self.attackers) > 1
        self.notices: list[str] = []
        draft = self.draft
        if draft.weapon and not draft.weapon_among(fight, attacker):
            self.notices.append(WEAPON_GONE)
            draft = replace(draft, weapon=0)
        draft = with_waiting_shot(fight, attacker, draft)
        # A group's members use their own weapons by default.
        if not self.in_a_group:
            draft = with_weapon(fight, attacker, draft)
        self.area = self._is_area(draft)
        if draft.picked and not self.area:
            draft = replace(draft, target=0, picked="")
        if self.area and not any(c.standing for c in draft.targets(fight)):
            draft = draft.at(fight, targeting.area_targets(fight, attacker))
        draft = with_target(fight, attacker, draft, self.in_a_group or self.area)
        self.targets = [c for c in draft.targets(fight) if c.standing] or fight.opponents(attacker)
        self.target = self.targets[0]
        if self.area:
            draft = draft.at(fight, self.targets)
        else:
            draft = with_part(fight, viewer, attacker, self.target, draft)
        self.draft = self._without_refused_tactics(draft)
        self.known = odds.knows_all(fight, viewer, self.target)
        self.plain = self._with(part="", difficulty=0)
        self.no_plain = self._objection(self.plain)
        self.no_shot = self._objection_to_aiming()

    # What the rules would refuse.

    def _weapon(self, draft: PanelState) -> str:
        return draft.weapon_among(self.fight, self.attacker)

    def _is_area(self, draft: PanelState) -> bool:
        return self.fight.is_area(self.attacker, self._weapon(draft))

    def _without_refused_tactics(self, draft: PanelState) -> PanelState:
        weapon = self._weapon(draft)
        kept = []
        for tactic in draft.shot.tactics:
            if cause := objection(self.fight, self.attacker, weapon, (tactic,)):
                self.notices.append(cause)
            else:
                kept.append(tactic)
        return replace(draft, shot=replace(draft.shot, tactics=tuple(kept)))

    def _objection(self, draft: PanelState) -> str:
        try:
            self.system.attacks.check(self._attack(draft))
            for attacker in self.attackers:
                self.system.declaring.bind(self.fight, attacker, draft.shot, None)
        except Refusal as refusal:
            return refusal.cause
        return waiting_taps.too_late_to_tap(self.fight, self.viewer, self.attacker)

    def _objection_to_aiming(self) -> str:
        if self._is_area(self.draft):
            return "An area weapon calls no shot."
        if self.system.parts.immune(self.target):
            return "It has no vital anatomy, so only a plain attack works."
        return "" if self._rolls_waiting_shot() else self._objection(self.draft)

    def _rolls_waiting_shot(self) -> bool:
        """A shot that was named before initiative may be rolled before its count."""
        fight = self.fight
        if fight.before_initiative or self.in_a_group or self.tap_waits:
            return False
        if self.system.declaring.hits_last(self.attacker):
            return False
        waiting = of_kind(fight.pending, Strike)
        held = (strike for step, strike in waiting if step.held and not step.question)
        mark = (self.attacker.id, self.target.id, self.draft.shot.part)
        return any((strike.actor, strike.target, strike.shot.part) == mark for strike in held)

    # The figures.

    def _with(self, **changes: object) -> PanelState:
        return replace(self.draft, shot=replace(self.draft.shot, **changes))

    def _attack(self, draft: PanelState) -> Attack[Any]:
        shot = draft.ready(self.fight).shot
        return odds.next_attack(
            self.fight, self.viewer, self.attacker, self.target, shot, self._weapon(draft)
        )

    def _prospect(self, draft: PanelState) -> comparison.Prospect:
        return comparison.prospect(self.system, self._attack(draft), {}, self.known, roll_only=True)

    def _summary(self, shot: comparison.Prospect) -> str:
        """The number to roll, and what a called shot does."""
        usual = self.system.insight.usual_purpose if shot.cost and not shot.impossible else ""
        return advice.summary(self.system, shot, usual)

    def _lines(self) -> list[Line]:
        """Each attack that is offered, in the buttons' order, with a called shot's price."""
        shots = [self._prospect(draft) for _, draft in self._attacks()]
        lines = []
        for shot in shots:
            label = sentence(shot.name) + (f" ({shot.cost})" if shot.cost else "")
            lines.append(Line(self._summary(shot), PUBLIC, label=label))
            if shot.attack.shot.part:
                lines += self.system.declaring.price(self.fight, self.attacker)
        lines += _bonus_lines(self.fight, self.draft)
        causes = dict.fromkeys(filter(None, (self.no_plain, self.no_shot)))
        lines += [Line(cause, PUBLIC) for cause in causes]
        if not shots:
            return lines
        lines += self.waiting_lines()
        if len(self.targets) > 1:
            lines.append(Line(f"The figures are for {self.target.the}.", PUBLIC, small=True))
        return lines

    # The menus.

    def _attacker_choices(self) -> list[Choice]:
        mine = self.own()
        options = [*naming.groups(mine), *([c] for c in mine), self.attackers]
        # Another attacker starts afresh, but for what was typed.
        afresh = replace(self._with(tactics=()), weapon=0)
        choices = {}
        for members in options:
            label = naming.label(members)
            draft = replace(afresh, attacker=attacker_token(members))
            choices[label] = self.choice(label, draft, members == self.attackers)
        return list(choices.values())

    def _weapon_choices(self) -> list[Choice]:
        fight = self.fight
        held = fight.weapon(self.attacker, self._weapon(self.draft))
        usable = usable_weapons(fight, self.attacker)
        choices = []
        for weapon in fight.weapons(self.attacker):
            if weapon.name in usable or weapon == held:
                draft = replace(self.draft, weapon=weapon_token(fight, self.attacker, weapon.name))
                if fight.is_area(self.attacker, weapon.name) and not self.area:
                    draft = draft.at(fight, targeting.within_reach(fight, self.attacker))
                facts = self.system.sheets.describe_weapon(weapon)
                choices.append(self.choice(weapon.label, draft, weapon == held, facts))
        return choices

    def _arms_menu(self) -> Menu:
        """The attacker's weapons, and then the viewer's other attackers."""
        weapons = self._weapon_choices()
        attackers = self._attacker_choices()
        if len(weapons) == 1:
            return self.menu("Attacker", attackers)
        if len(attackers) == 1:
            return self.menu("Weapon", weapons)
        others = [
            c for c in paged(attackers, discord_limits.CHOICES - len(weapons)) if not c.chosen
        ]
        others = [replace(c, description=c.description or "Attacks instead") for c in others]
        return self.menu("Weapon or attacker", [*weapons, *others])

    def several(self) -> Several:
        opponents = self.fight.opponents(self.attacker)
        allies = [c for c in self.targets if c not in opponents]
        return Several(self, [*opponents, *allies], self.targets)

    def _target_menu(self) -> Menu:
        if self.area:
            return self.several().menu()
        targets = self.fight.opponents(self.attacker)
        if self.target not in targets:
            targets.append(self.target)
        choices = []
        if self.in_a_group and len(targets) > 1:
            spread = replace(self.draft, target=SPREAD)
            choices.append(self.choice("Spread over all", spread, spread == self.draft, OWN))
        for c in targets:
            has_part = suits(self.fight, self.viewer, c, self.draft.shot.part)
            draft = replace(self.draft if has_part else self._with(part=""), target=c.id)
            state = status.public_health(self.fight, c) + (", defenceless" if c.defenceless else "")
            choices.append(self.choice(c.name, draft, c.id == self.draft.target, state))
        return self.menu("Target", choices)

    def _part_menu(self) -> Menu:
        fight = self.fight
        shot = self.draft.shot
        usable = usable_weapons(fight, self.attacker)
        aims = {
            f"★ {defaults.favourite_name(fight, favourite)}": favourite
            for favourite in self.attacker.favourites
            if favourite.weapon in usable
            or not weapon_token(fight, self.attacker, favourite.weapon)
        }
        parts = fitting_parts(fight, self.viewer, self.target)
        for part in parts if shot.part in parts else [shot.part, *parts]:
            aims[part] = Favourite(part, shot.difficulty)
        # To pick a part is to mean a called shot.
        aiming = replace(self.draft, aiming=True)
        drafts = {label: aimed(fight, self.attacker, aiming, aim) for label, aim in aims.items()}
        shots = {label: self._prospect(draft) for label, draft in drafts.items()}
        usual = _usual_part(fight, self.viewer, self.target)
        # One part stands for all that cost the same and do the same.
        by_result: dict[tuple[str, str], str] = {}
        for part in sorted(parts, key=lambda part: part != usual):
            result = self.system.insight.result(shots[part].attack)
            by_result.setdefault((shots[part].cost, result), part)
        repeats = set(parts) - {*by_result.values(), shot.part}
        choices = []
        for label, draft in drafts.items():
            if label not in repeats:
                facts = filter(None, (shots[label].cost, advice.summary(self.system, shots[label])))
                choices.append(self.choice(label, draft, draft == aiming, " · ".join(facts)))
        return self.menu("Part", choices)

    def _menus(self) -> list[Menu]:
        if self.draft.face is Face.BONUS:
            return _bonus_menus(self)
        menus = [self._target_menu()]
        if not self.no_shot:
            menus.append(self._part_menu())
        arms = self._arms_menu()
        return [*menus, arms] if len(arms.choices) > 1 else menus

    # The buttons.

    def _attacks(self) -> list[tuple[str, PanelState]]:
        """Those that the rules allow, the main one first."""
        plain = [] if self.no_plain else [("Plain attack", self.plain)]
        called = [] if self.no_shot else [(f"Aim at {self.draft.shot.part}", self.draft)]
        return called + plain if self.draft.aiming else plain + called

    def _tactic_buttons(self) -> list[Button]:
        chosen = self.draft.shot.tactics
        buttons = []
        for tactic in self.system.attacks.offered_tactics(self.attacker):
            if not objection(self.fight, self.attacker, self._weapon(self.draft), (tactic,)):
                label = f"{tactic.capitalize()}: {'on' if tactic in chosen else 'off'}"
                toggled = tuple(sorted({*chosen} ^ {tactic}))
                buttons.append(self.button(label, Redraw, self._with(tactics=toggled)))
        return buttons

    def _aiming_buttons(self) -> list[Button]:
        system = self.system
        offers = system.declaring.panel_offers(self._attack(self.draft))
        buttons = [self.fight.button(offer.label, offer.control) for offer in offers]
        if levels := list(system.parts.difficulties.items()):
            at = next((i for i, (_, m) in enumerate(levels) if m == self.draft.shot.difficulty), 0)
            following = (at + 1) % len(levels)
            harder = self._with(difficulty=levels[following][1] if following else 0)
            label = f"Difficulty: {levels[at][0]}"
            buttons.append(self.button(label, Redraw, replace(harder, aiming=True)))
        if system.parts.takes_any(self.fight.house):
            buttons.append(self.button("Another part…", AnotherPart, self.draft))
        return buttons

    def _buttons(self) -> list[Button]:
        buttons = [
            self.button(label, Shoot, draft, main=place == 0)
            for place, (label, draft) in enumerate(self._attacks())
        ]
        if self.draft.face is Face.BONUS:
            return [*buttons, self.button("Back", Redraw, replace(self.draft, face=Face.ATTACK))]
        if buttons:
            buttons.append(self.button("Bonus…", Redraw, replace(self.draft, face=Face.BONUS)))
        casters = (c for c in self.attackers if can_cast(self.fight, c))
        if any(not spells.objection_to_tap(self.fight, self.viewer, c) for c in casters):
            buttons.append(
                self.button("Cast", Redraw, PanelState(self.draft.attacker, face=Face.CAST))
            )
        buttons += self._tactic_buttons()
        if not self.no_plain:
            offers = self.system.attacks.panel_offers(self._attack(self.plain))
            buttons += [self.fight.button(offer.label, offer.control) for offer in offers]
        if not self.in_a_group:
            buttons += turns.remedy_buttons(self.fight, self.attackers)
        # A named shot can no longer be changed.
        if not (self.no_shot or self.no_plain):
            buttons += self._aiming_buttons()
        if not other_acts.objection(self.fight, self.viewer, self.attacker):
            other = PanelState(self.attacker.id, face=Face.OTHER)
            buttons.append(self.button("Other…", Redraw, other))
        return buttons

    def card(self, notice: str = "") -> Card:
        lines = [Line(text, PUBLIC) for text in dict.fromkeys((notice, *self.notices)) if text]
        target = "their targets" if self.draft.target == SPREAD else self.target.the
        if self.area and len(self.targets) > 1:
            target = naming.roll_call(self.targets, most=3)
        title = f"{naming.label(self.attackers)} against {target}"
        lines += self._lines()
        return Card(title, lines, Tone.ASKING, buttons=self._buttons(), menus=self._menus())


def with_waiting_shot(fight: Fight, attacker: Combatant, draft: PanelState) -> PanelState:
    named = fight.waiting(attacker, Strike)
    if not named or draft.target or fight.system.declaring.shots_not_yet_named(fight, attacker):
        return draft
    weapon = draft.weapon or weapon_token(fight, attacker, named[0].weapon)
    return replace(draft, target=named[0].target, weapon=weapon, shot=named[0].shot)


def with_weapon(fight: Fight, attacker: Combatant, draft: PanelState) -> PanelState:
    """The weapon shown is the one fired."""
    if draft.weapon:
        return draft
    name = defaults.usual_weapon(fight, attacker)
    return replace(draft, weapon=weapon_token(fight, attacker, name))


def with_target(fight: Fight, attacker: Combatant, draft: PanelState, several: bool) -> PanelState:
    if any(c.standing for c in draft.targets(fight)):
        return draft
    opponents = defaults.require_opponents(fight, attacker)
    standing = defaults.worth_attacking(attacker, opponents) or opponents
    usual = targeting.kept_target(attacker, standing) or min(standing, key=lambda c: c.defenceless)
    if fight.gm_runs(attacker):
        usual = targeting.share_out(fight, [attacker]).get(attacker.id, usual)
    return replace(draft, target=SPREAD if several and len(standing) > 1 else usual.id, picked="")


def with_part(
    fight: Fight, viewer: Viewer, attacker: Combatant, target: Combatant, draft: PanelState
) -> PanelState:
    """The last one aimed at, or else a favourite, if the target has it."""
    if draft.shot.part:
        return draft
    last = attacker.last_shot
    aims = [Favourite(last.part, last.difficulty)] if last else []
    aims += [*attacker.favourites, Favourite(_usual_part(fight, viewer, target))]
    aim = next(aim for aim in aims if suits(fight, viewer, target, aim.part))
    aim = replace(aim, difficulty=draft.shot.difficulty or aim.difficulty)
    # A favourite's weapon must not replace the one that a plain attack is about to use.
    return aimed(fight, attacker, draft, aim if draft.aiming else replace(aim, weapon=""))


def _usual_part(fight: Fight, viewer: Viewer, target: Combatant) -> str:
    """“Aim at head” needs no explaining."""
    parts = fitting_parts(fight, viewer, target)
    return "head" if "head" in parts else parts[0]


def aimed(fight: Fight, attacker: Combatant, draft: PanelState, aim: Favourite) -> PanelState:
    weapon = weapon_token(fight, attacker, aim.weapon) or draft.weapon
    shot = replace(draft.shot, part=aim.part, difficulty=aim.difficulty)
    return replace(draft, weapon=weapon, shot=shot)


def _bonus_lines(fight: Fight, draft: PanelState) -> list[Line]:
    shot = draft.ready(fight).shot
    named = [f"{name} {signed(figure)}" for name, figure in shot.circumstances]
    if shot.unnamed_bonus:
        named.append(signed(shot.unnamed_bonus))
    label = "Penalty" if shot.bonus < 0 else "Bonus"
    return [Line(", ".join(named), PUBLIC, label)] if named else []


def _bonus_menus(panel: Panel) -> list[Menu]:
    steps = panel.draft.steps or (0,) * len(panel.system.attacks.circumstances)
    shown = []
    for place, circumstance in enumerate(panel.system.attacks.circumstances):
        choices = []
        for step, (name, figure) in enumerate(circumstance.steps):
            draft = replace(panel.draft, steps=(*steps[:place], step, *steps[place + 1 :]))
            label = f"{name} ({signed(figure)})" if figure else name
            choices.append(panel.choice(label, draft, step == steps[place]))
        if circumstance.applies(panel.draft.shot.tactics):
            shown.append(panel.menu(circumstance.name, choices))
    return shown
