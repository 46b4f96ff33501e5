"""Who casts, what they have at hand, and whom a spell reaches."""

from collections.abc import Iterator
from contextlib import suppress

from bot.encounter.lookup import defaults, names
from bot.encounter.state.action import Action
from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import Fight
from bot.rules import naming
from bot.rules.consequences import Hurts
from bot.rules.deeds.cast import Uses
from bot.rules.system import DefaultTargets, RecentSpells, Spell
from bot.text.refusal import Refusal
from bot.text.words import counted, listed, sentence


def read_caster(
    action: Action, typed: str | None, spell: str, target: str | None, damages: bool
) -> Combatant:
    """Who casts. With nobody named, a GM's spell that harms comes from the target's other side."""
    fight = action.fight
    if typed:
        caster = names.one(fight, action.viewer, typed, "caster")
    else:
        caster = _likely(action, spell, target, damages)
    if not action.viewer.gm and caster.seat != action.viewer.seat:
        cause = f"{caster.subject} is not your character, and only a GM casts for others."
        raise Refusal(cause, "/cast spell:magic missile")
    require_able(caster)
    return caster


def require_able(caster: Combatant) -> None:
    if caster.away and not caster.could_act:
        raise defaults.away(caster)
    if not caster.could_act:
        raise Refusal(defaults.unable_to(caster, "cast"), "/fight show")


def at_hand(fight: Fight, caster: Combatant) -> Iterator[Spell]:
    """What they can cast with nothing typed, the latest cast first."""
    spellbook = fight.system.saves.spellbook if fight.system.saves else None
    if spellbook is None:
        return
    usual = spellbook.at_hand(caster)
    for name in dict.fromkeys([*caster.note(RecentSpells).levels, *usual]):
        # One that was cast with typed numbers may not be castable without them.
        with suppress(Refusal):
            spell = spellbook.look_up(caster, name, level_of(caster, name), False)
            if not is_used_up(caster, spell) and (name in usual or not spell.make_deed):
                yield spell


def can_cast(fight: Fight, caster: Combatant) -> bool:
    return next(at_hand(fight, caster), None) is not None


def level_of(caster: Combatant, name: str) -> int | None:
    """A foe with no class casts again at the level that was typed. A scroll's level is not kept."""
    return None if caster.pc else caster.note(RecentSpells).levels.get(name)


def is_used_up(caster: Combatant, spell: Spell) -> bool:
    used = caster.note(Uses).by_name.get(spell.counted_as or spell.power.name, 0)
    return 0 < (spell.uses_a_fight or 0) <= used


def _harms(fight: Fight, caster: Combatant, spell: str) -> bool:
    with suppress(Refusal):
        return fight.system.require_spellbook().look_up(caster, spell, 1, False).harms
    return False


def _likely(action: Action, spell: str, target: str | None, damages: bool) -> Combatant:
    fight = action.fight
    spellbook = fight.system.require_spellbook()
    likely = fight.run_by(action.viewer)
    if not likely:
        raise defaults.NoCharacter(fight)
    likely = [c for c in likely if spellbook.suits(c, spell)] or likely
    if action.viewer.gm and target and (damages or _harms(fight, likely[0], spell)):
        sides = {c.side for c in defaults.aimed_at(fight, action.viewer, target)}
        likely = [c for c in likely if c.side not in sides] or likely
    likely = [c for c in likely if c.able] or likely[:1]
    likely = [c for c in likely if fight.is_turn_of(c)] or likely
    if len(likely) > 1:
        cause = f"Who casts it: {listed([c.name for c in likely], 'or')}?"
        raise Refusal(cause, f"caster:{likely[0].name}")
    return likely[0]


def named_targets(action: Action, typed: str, spell: Spell) -> list[Combatant]:
    """Whom a spell's `target` names. A group's name leaves out those of it who are dead or away."""
    named = names.several(action.fight, action.viewer, typed, "target", hurt=spell.harms)
    present = [c for c in named if spell.reaches(c)]
    groups = {c.group for c in present if c.group}
    for combatant in named:
        if combatant.away and combatant.group not in groups:
            raise defaults.away(combatant)
    if not present:
        cause = f"{naming.doing(named, 'is', 'are')} dead. Choose another target."
        raise Refusal(cause, "/fight show")
    return present


def usual_targets(fight: Fight, caster: Combatant, spell: Spell) -> list[Combatant]:
    """Whom the panel has picked at first. Where `/cast` would ask, it is the last target."""
    if spell.is_unplayed or spell.aim is DefaultTargets.NAMED:
        return []
    if spell.by_side:
        return _by_side(fight, caster, spell, [])
    if not spell.harms:
        return _unnamed(fight, caster, spell)[: spell.most_targets]
    opponents = defaults.worth_attacking(caster, fight.opponents(caster))
    if spell.aim is DefaultTargets.MANY:
        return [*opponents[: spell.most_targets], *_rising(fight, caster, spell)]
    return [c for c in opponents if c.id == caster.last_target] or opponents[:1]


def reached(
    fight: Fight, caster: Combatant, spell: Spell, named: list[Combatant]
) -> list[Combatant]:
    power = spell.power
    if spell.by_side:
        return _by_side(fight, caster, spell, named)
    targets = named or _unnamed(fight, caster, spell)
    most = spell.most_targets
    if most and len(targets) > most:
        raise Refusal(
            f"{sentence(power.name)} reaches {counted(most, 'creature')} at most, not "
            f"{len(targets)}. Name which.",
            f"target:{', '.join(c.name for c in targets[: min(most, 4)])}",
        )
    return targets


def _allies(fight: Fight, caster: Combatant) -> list[Combatant]:
    side = caster.fights_for
    return [c for c in fight.combatants if c.fights_for is side and c.standing] or [caster]


def _unnamed(fight: Fight, caster: Combatant, spell: Spell) -> list[Combatant]:
    if spell.aim is DefaultTargets.NAMED:
        cause = f"At whom? {sentence(spell.power.name)} reaches only those whom you name."
        raise Refusal(cause, f"target:{caster.name}")
    if not spell.power.harms:
        return _allies(fight, caster) if spell.aim is DefaultTargets.MANY else [caster]
    rising = _rising(fight, caster, spell)
    if rising and not fight.opponents(caster):
        return rising
    standing = defaults.require_opponents(fight, caster)
    opponents = defaults.worth_attacking(caster, standing)
    if not opponents or (spell.aim is DefaultTargets.ONE and len(opponents) > 1):
        cause = f"At whom: {listed([c.name for c in standing], 'or')}?"
        raise Refusal(cause, f"target:{standing[0].name}")
    return [*opponents, *rising]


def _rising(fight: Fight, caster: Combatant, spell: Spell) -> list[Combatant]:
    """The fallen opponents whom damage to a whole area catches too, such as a troll."""
    if spell.aim is not DefaultTargets.MANY or spell.most_targets or not spell.power.find(Hurts):
        return []
    opposed = (c for c in fight.combatants if c.fights_for is not caster.fights_for and not c.away)
    return list(filter(fight.system.sheets.will_rise, opposed))


def _by_side(
    fight: Fight, caster: Combatant, spell: Spell, named: list[Combatant]
) -> list[Combatant]:
    """Of a side that nobody is named from, all are meant."""
    allies = [c for c in named if c.fights_for is caster.fights_for]
    if spell.aim is DefaultTargets.BOTH_SIDES:
        opponents = [c for c in named if c not in allies]
        return [*(allies or _allies(fight, caster)), *(opponents or fight.opponents(caster))]
    if named and not allies:
        cause = f"{sentence(spell.power.name)} is for {caster.the}'s own side."
        raise Refusal(cause, f"target:{caster.side}")
    return allies or _allies(fight, caster)
