"""From `/cast` or the panel to a casting that goes off now or waits for its count."""

from msgspec import Struct
from msgspec.structs import replace

from bot.encounter.combat import (
    ambush,
    initiative,
    pending,
    play,
    questions,
    saves,
    turns,
    waiting_taps,
)
from bot.encounter.combat.saves import TypedPower
from bot.encounter.health import changes
from bot.encounter.lookup import casters
from bot.encounter.lookup.panel_state import CastSpell, PanelState, SubmitSpell, Undecided, checksum
from bot.encounter.roster import saved_foes
from bot.encounter.state.action import Action
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import Step
from bot.rules.changes import Keep
from bot.rules.consequences import Gives
from bot.rules.deeds.cast import Cast, CastAnyway, CastNow, Spoiled
from bot.rules.deeds.deed import Deed
from bot.rules.deeds.unplayed_spell import UnplayedSpell
from bot.rules.deeds.use_power import Use
from bot.rules.effect import Caster
from bot.rules.fighter import Side
from bot.rules.power import Power
from bot.rules.system import RecentSpells, Spell
from bot.text import discord_limits
from bot.text.cards import PUBLIC, Line, Viewer
from bot.text.refusal import Refusal
from bot.text.words import read_number

GONE_OFF = "That spell has gone off, or has lapsed."


class TypedCast(Struct, frozen=True, kw_only=True):
    """The options of `/cast`, as they were typed."""

    spell: str
    target: str | None
    caster: str | None
    level: str | None
    numbers: TypedPower
    dice: str | None


def cast(action: Action, typed: TypedCast) -> None:
    damages = bool(typed.numbers.damage) or typed.numbers.kills
    caster = casters.read_caster(action, typed.caster, typed.spell, typed.target, damages)
    _cast_by_name(action, caster, typed, tapped=False)
    turns.end_if_in_turn(action, [caster])


def cast_from_form(action: Action, control: SubmitSpell, typed: TypedCast) -> None:
    """Cast the spell that was named under the panel's Another spell."""
    caster = _tapped_caster(action, control.draft(action.fight))
    action.safe = True
    _cast_by_name(action, caster, typed, tapped=True)
    turns.end_if_spent(action, [caster])


def _cast_by_name(action: Action, caster: Combatant, typed: TypedCast, tapped: bool) -> None:
    fight = action.fight
    spellbook = fight.system.require_spellbook()
    level = read_number(typed.level, "The level", 1, 99, "level:5") if typed.level else None
    spell = spellbook.look_up(caster, typed.spell, level, typed.numbers.does_something)
    name = spell.power.name
    if not spell.make_deed:
        spell = replace(spell, power=saves.with_typed(fight, spell.power, typed.numbers))
    elif typed.numbers != TypedPower():
        raise Refusal(f"Give {name} only a target, a caster, a level or dice.", f"spell:{name}")
    named = casters.named_targets(action, typed.target, spell) if typed.target else []
    made_up = spell.own or bool(typed.numbers.effect or typed.numbers.rounds)
    casting = _casting(fight, caster, spell, named, level, made_up)
    action.take_table_dice(typed.dice)
    waiting_taps.make_way(action, caster, tapped=tapped, spell_too=False)
    play.settle_first(action, [caster])
    if spell.own and spell.power.does:
        _remember(action, caster, spell.power)
    _note_recent(action, caster, name, level)
    _begin(action, caster, replace(casting, totals=tuple(action.table)))
    # What a foe casts is secret until it goes off.
    saves.say_if_label(action, typed.numbers, secret=caster.side is Side.FOES)


def _tapped_caster(action: Action, draft: PanelState) -> Combatant:
    (caster,) = draft.attackers(action.fight, action.viewer)
    action.require_control(caster)
    casters.require_able(caster)
    return caster


def cast_tapped(action: Action, control: CastSpell) -> None:
    fight = action.fight
    draft = control.draft(fight)
    caster = _tapped_caster(action, draft)
    spell = next(
        (s for s in casters.at_hand(fight, caster) if checksum(s.power.name) == draft.weapon), None
    )
    if spell is None:
        raise Undecided(draft, "That can no longer be cast, so nothing was spent.")
    named = [c for c in draft.targets(fight) if spell.reaches(c)]
    if not named and (draft.target or not spell.is_unplayed):
        raise Undecided(draft, "The fight has changed, so nothing was spent. Check the targets.")
    casting = at(fight, caster, spell, named)
    action.safe = True
    waiting_taps.make_way(action, caster, tapped=True, spell_too=False)
    play.settle_first(action, [caster])
    _note_recent(action, caster, spell.power.name, casters.level_of(caster, spell.power.name))
    _begin(action, caster, casting)
    turns.end_if_spent(action, [caster])


def objection_to_tap(fight: Fight, viewer: Viewer, caster: Combatant) -> str:
    """Why the viewer can tap no spell for them now, if they cannot."""
    too_late = waiting_taps.too_late_to_tap(fight, viewer, caster, spell_too=False)
    return too_late or _objection(fight, caster)


def _objection(fight: Fight, caster: Combatant) -> str:
    if caster.why_no_turn and fight.opponents(caster):
        return caster.why_no_turn
    return waiting_taps.bound_to_a_shot(fight, caster)


def at(fight: Fight, caster: Combatant, spell: Spell, named: list[Combatant]) -> Cast:
    """One of `casters.at_hand`, ready to begin. Changes nothing."""
    if not named and not spell.is_unplayed:
        raise Refusal("Pick a target.", "/fight show")
    return _casting(
        fight, caster, spell, named, casters.level_of(caster, spell.power.name), spell.own
    )


def _note_recent(action: Action, caster: Combatant, name: str, level: int | None) -> None:
    earlier = list(caster.note(RecentSpells).levels.items())[: discord_limits.CHOICES]
    levels = {name: level} | {other: at for other, at in earlier if other != name}
    changes.apply(action, Keep(caster.id, RecentSpells(levels)))


def _remember(action: Action, caster: Combatant, power: Power) -> None:
    """A foe's spells are also kept for its kind, among the GM's remembered foes."""
    spellbook = action.fight.system.require_spellbook()
    caster.sheet = spellbook.remember(caster, power)
    if action.viewer.gm and not caster.pc and (kind := saved_foes.kind_of(action, caster)):
        saved_foes.remember(action, [replace(kind, spells=spellbook.own(caster.sheet))])


def _casting(
    fight: Fight,
    caster: Combatant,
    spell: Spell,
    named: list[Combatant],
    level: int | None,
    made_up: bool,
) -> Cast:
    """`made_up` is whether its effect or rounds are the caster's own, and not the spell's."""
    power = spell.power
    if spell.make_deed:
        deed = spell.make_deed(fight, caster, named, level)
        return Cast(actor=caster.id, target=deed.target, name=power.name, deed=deed, at_a_foe=True)
    if not power.does and not power.spell:
        cause = f"I do not know what {caster.the}'s {power.name} does. Give its damage or effect."
        raise Refusal(cause, f"spell:{power.name} damage:3d6")
    if casters.is_used_up(caster, spell):
        raise Refusal(
            f"{caster.subject} has used its {power.name} {spell.uses_a_fight} times, which is all "
            "for one fight. For more, call a save.",
            "/save who:party vs:breath damage:3d6",
        )
    targets = named if spell.is_unplayed else casters.reached(fight, caster, spell, named)
    gives = power.find(Gives)
    return Cast(
        actor=caster.id,
        name=power.name,
        deed=_going_off(fight, caster, spell, tuple(target.id for target in targets)),
        # Once no opponent stands, the round's wounds no longer hinder anyone.
        spoilable=power.spell and bool(fight.opponents(caster)),
        spoken=power.spell,
        at_a_foe=any(target.fights_for is not caster.fights_for for target in targets),
        uses_a_fight=spell.uses_a_fight,
        counted_as=spell.counted_as,
        own_effect=gives.effect.name if gives and made_up else "",
    )


def _going_off(fight: Fight, caster: Combatant, spell: Spell, targets: tuple[int, ...]) -> Deed:
    power = spell.power
    if spell.is_unplayed:
        return UnplayedSpell(actor=caster.id, name=power.name, targets=targets)
    if power.save and len(targets) <= len(spell.save_bonuses):
        power = replace(power, save=replace(power.save, bonus=spell.save_bonuses[len(targets) - 1]))
    if power.spell:
        by = Caster(caster.name, power.level)
        power = replace(power, does=tuple(each.cast_by(by) for each in power.does))
    use = Use(actor=caster.id, power=power, targets=targets)
    saves.check(fight, use)
    return spell.delivery(use) if spell.delivery else use


def _begin(action: Action, caster: Combatant, casting: Cast) -> None:
    """A caster has one spell in hand, so a new one replaces any that waits."""
    fight = action.fight
    if cause := _objection(fight, caster):
        raise Refusal(cause, "/fight show")
    # It withdraws every shot that was only announced.
    while withdrawn := fight.system.declaring.attacks_plainly(fight, caster):
        for change in withdrawn:
            changes.apply(action, change)
    caster.this_round.cast = True
    initiative.seat_newcomers(action, [caster])
    earlier = fight.waiting(caster, Cast)
    pending.drop(fight, lambda step: step.deed in earlier)
    if casting.lapses(fight):
        action.record.sealed = True
        play.tell_lapsed(action, [casting])
        return
    step = Step(casting, held=True)
    if pending.count_has_come(fight, step):
        ambush.reveal(action, [caster])
        play.play(action, [step], action.table)
        return
    action.record.sealed = True
    declared = casting.declared(fight)
    if earlier:
        replaces = Line("It replaces what they had declared.", PUBLIC)
        declared = replace(declared, lines=[*declared.lines, replaces])
    card = play.tell(action, declared, [caster])
    play.play(action, [step], action.table)
    card.buttons.append(fight.button("Let it go off now", CastNow(step.id)))


def cast_now(action: Action, control: CastNow) -> None:
    fight = action.fight
    action.require_gm("let a spell go off before its count")
    step = pending.find(fight, control.step)
    if step is None:
        raise Refusal(GONE_OFF, "/fight show")
    if step.question:
        answers = questions.buttons(fight, step, only=step.id)
        raise Refusal(f"Answer this first: {step.question.title}.", "", *answers)
    step.held = False
    step.timing = "at once"
    action.safe = True


def cast_anyway(action: Action, control: CastAnyway) -> None:
    fight = action.fight
    action.require_gm("let a spoiled spell go off")
    caster = fight.fighter(control.caster)
    spoiled = caster.note(Spoiled).casting
    if spoiled is None or control.round != fight.round:
        raise Refusal(GONE_OFF, "/fight show")
    casting = replace(spoiled, spoilable=False, spoken=False, anyway=True)
    if casting.lapses(fight):
        raise Refusal("Its caster or its targets are out of the fight.", "/fight show")
    changes.apply(action, Keep(caster.id, Spoiled()))
    action.safe = True
    play.play(action, [Step(casting, timing="anyway", table=list(casting.totals))])
