"""Autocomplete. It offers nothing rather than fail, and nothing that the user may not see."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.app_commands import Choice, Command

from bot.encounter.combat import fix, undo
from bot.encounter.lookup import names
from bot.encounter.roster import edit, ownership
from bot.encounter.state.fight import Fight
from bot.encounter.state.step import Step
from bot.encounter.views import suggestions
from bot.encounter.views.suggestions import Filled, Suggestions, plainly
from bot.foes.catalogue import completions
from bot.service import Caller, Service
from bot.store.engines import StoreError
from bot.store.long_actions import YieldingMemory
from bot.store.memory import StoredMemory
from bot.store.prepared_encounters import names as encounter_names
from bot.text import discord_limits
from bot.text.cards import Viewer
from bot.text.refusal import Refusal
from bot.text.words import loose_key, tidy, unaccented
from bot.ui.interaction.callers import caller_of
from bot.ui.interaction.desk import desk_of

Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Lookup = Callable[[Service, Caller, Filled], Awaitable[Suggestions]]


def _choices(found: Suggestions, before: str, typed: str) -> list[Choice[str]]:
    key = unaccented(typed).removeprefix("the ")
    fitting: dict[str, str] = {}
    for label, value in found:
        spellings = (unaccented(label), unaccented(value), loose_key(value))
        if len(before + value) <= discord_limits.CHOICE and any(
            key in spelling for spelling in spellings
        ):
            # A label may come back as input, so it is never cut short.
            fitting.setdefault(
                value, label if len(before + label) <= discord_limits.CHOICE else value
            )

    def only_inside(value: str) -> bool:
        return not unaccented(value).removeprefix(names.FAVOURITE).startswith(key)

    values = sorted(fitting, key=only_inside)[: discord_limits.CHOICES]
    return [Choice(name=before + fitting[value], value=before + value) for value in values]


def _completer(look_up: Lookup, lists: bool = False) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found: Suggestions = []
        with suppress(Refusal, StoreError):
            service = desk_of(interaction).service
            filled = {name: str(value) for name, value in interaction.namespace if value}
            found = await look_up(service, caller_of(interaction), filled)
        if not lists:
            return _choices(found, "", typed)
        # In a list such as `Goblin 1, Og`, only the last name is being typed. It may hold a comma.
        text = names.as_values(tidy(typed))
        choices = _choices(found, "", text)
        for at, character in enumerate(text[: discord_limits.CHOICE]):
            if character == "," and not choices:
                choices = _choices(found, f"{text[:at]}, ", text[at + 1 :])
        return choices

    return complete


def _from_fight(
    suggest: Callable[[Fight, Viewer, Filled], Suggestions], lists: bool = False
) -> Completer:
    async def look_up(service: Service, caller: Caller, filled: Filled) -> Suggestions:
        fight = await service.look(caller)
        return suggest(fight, fight.viewer(caller.user), filled)

    return _completer(look_up, lists)


def or_with_no_fight(in_a_fight: Completer | None, look_up: Lookup) -> Completer:
    """For an option that a single roll has too. `look_up` is not asked while a fight runs."""

    async def with_no_fight(service: Service, caller: Caller, filled: Filled) -> Suggestions:
        last = await service.latest(caller)
        return [] if last and not last.ended else await look_up(service, caller, filled)

    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = await in_a_fight(interaction, typed) if in_a_fight else []
        return found or await _completer(with_no_fight)(interaction, typed)

    return complete


async def _characters(service: Service, caller: Caller, filled: Filled) -> Suggestions:
    suggest = partial(ownership.suggested, user=caller.user)
    return plainly(dict.fromkeys(await service.recall(caller, suggest)))


async def _own_characters(service: Service, caller: Caller, filled: Filled) -> Suggestions:
    known = await service.recall(caller, lambda _, memory: memory.characters_of(caller.user))
    return plainly(dict.fromkeys(c.sheet.name for c in known))


def _from_result(suggest: Callable[[Fight, list[Step]], Iterable[str]]) -> Completer:
    """For the GM alone, from the result that `/fight fix` would change."""

    async def look_up(service: Service, caller: Caller, filled: Filled) -> Suggestions:
        def read(fight: Fight, memory: YieldingMemory) -> Suggestions:
            if not fight.viewer(caller.user).gm:
                return []
            entry = filled.get("entry", "")
            result = undo.find_result(memory, int(entry) if entry.isdecimal() else None).result
            return plainly(suggest(fight, result.asked))

        return await service.recall(caller, read)

    return _completer(look_up)


@_from_result
def weapons_to_fix(fight: Fight, steps: list[Step]) -> Iterable[str]:
    attackers = fight.among(dict.fromkeys(step.deed.actor for step in steps))
    return (weapon.name for attacker in attackers for weapon in fight.weapons(attacker))


@_from_result
def blows_to_fix(fight: Fight, steps: list[Step]) -> Iterable[str]:
    return (fix.label(fight, steps, step) for step in steps if step.deed.actor)


async def foes(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """For a system's `foe` and `start`. With no fight running, anyone could be the GM."""
    command = interaction.command
    if not isinstance(command, Command) or command.parent is None:
        return []
    user = interaction.user.id

    def read(running: Fight | None, memory: StoredMemory) -> list[str]:
        if running and not running.viewer(user).gm:
            return []
        bestiary = memory.fight.system.bestiary
        names = [*memory.encounter_names(user), *memory.foe_names(user), *bestiary.names()]
        return completions(names, typed, discord_limits.CHOICES)

    found = []
    with suppress(Refusal, StoreError):
        service = desk_of(interaction).service
        found = await service.browse(caller_of(interaction), command.parent.name, read)
    return [Choice(name=text, value=text) for text in found if len(text) <= discord_limits.CHOICE]


async def ruled_on(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """For a system's `set`: those in the fight, or with none running the kinds of foe."""
    with suppress(Refusal, StoreError):
        latest = await desk_of(interaction).service.latest(caller_of(interaction))
        return await (anyone if latest and not latest.ended else foes)(interaction, typed)
    return []


async def _encounters(service: Service, caller: Caller, filled: Filled) -> Suggestions:
    return plainly(await service.database.read(lambda c: encounter_names(c, caller.user)))


def rules(*presets: str) -> Completer:
    """The caller's own house rules, and then these."""

    async def look_up(service: Service, caller: Caller, filled: Filled) -> Suggestions:
        return plainly([*await service.rule_names(caller), *presets])

    return _completer(look_up)


async def _fights(service: Service, caller: Caller, filled: Filled) -> Suggestions:
    between = [("Between fights", "between")] if await service.party_log_id(caller, None) else []
    stored = await service.history(caller)
    return [*between, *((f"{s.number}. {s.fight.heading}", str(s.number)) for s in stored)]


def _spells(fight: Fight, viewer: Viewer, filled: Filled) -> Suggestions:
    """Only those whom the viewer runs add their own spells."""
    casters = fight.combatants if viewer.gm else fight.run_by(viewer)
    named = [c for c in casters if loose_key(c.name) == loose_key(filled.get("caster", ""))]
    return plainly(fight.system.require_spellbook().names(named or fight.run_by(viewer)))


anyone = _from_fight(suggestions.anyone, lists=True)
attackers = _from_fight(suggestions.attackers, lists=True)
casters = _from_fight(suggestions.attackers)
spells = _from_fight(_spells)
targets = _from_fight(suggestions.targets, lists=True)
parts = _from_fight(suggestions.parts)
aims = _from_fight(suggestions.aims)
weapons = _from_fight(suggestions.weapons)
pools = _from_fight(suggestions.pools)
saves = _from_fight(suggestions.saves)
difficulties = _from_fight(suggestions.difficulties)
effects = _from_fight(suggestions.effects)
fields = _from_fight(lambda fight, viewer, filled: plainly(edit.fields(fight)))
characters = _completer(_characters)
own_characters = _completer(_own_characters)
encounters = _completer(_encounters)
fights = _completer(_fights)
