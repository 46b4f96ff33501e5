"""What undo needs: the old value of each field that an action changed."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.encounter.state.combatant import Combatant
from bot.encounter.state.fight import BY_ID, Fight
from bot.encounter.state.step import Step
from bot.rules.own import read_own

T = TypeVar("T", bound=Struct)
PATCHED_APART = ("combatants", "pending", "ledger")
#: Patched field by field, so that taking back a blow leaves a later Done standing.
NESTED = "this_round"


class Patch(Struct, omit_defaults=True):
    fight: dict[str, Any] = {}
    changed: dict[int, dict[str, Any]] = {}
    added: list[int] = []
    removed: list[Combatant] = []
    #: The ids of steps that began to wait, and those that changed or stopped, as they were.
    parked: list[int] = []
    unparked: list[Step] = []


def copy(value: T) -> T:
    return msgspec.json.decode(msgspec.json.encode(value), type=type(value), dec_hook=read_own)


def snapshot(fight: Fight) -> Fight:
    """The fight as it is now. It shares what is only ever replaced, which makes it quick."""
    ledger = fight.ledger
    seeds = {"public": replace(ledger.public), "hidden": replace(ledger.hidden)}
    return replace(
        fight,
        combatants=[replace(c, this_round=replace(c.this_round)) for c in fight.combatants],
        pending=[replace(step, table=list(step.table)) for step in fight.pending],
        ledger=replace(ledger, users=list(ledger.users), **seeds),
    )


def _old_values(before: T, after: T, skip: tuple[str, ...] = ()) -> dict[str, Any]:
    fields = zip(before.__struct_fields__, astuple(before), astuple(after), strict=True)
    old = {
        name: _old_values(was, now) if name == NESTED else was
        for name, was, now in fields
        if was is not now and name not in skip and was != now
    }
    plain: dict[str, Any] = msgspec.to_builtins(old, str_keys=True)
    return plain


def between_combatants(before: Iterable[Combatant], after: Iterable[Combatant]) -> Patch:
    patch = Patch()
    was = {c.id: c for c in before}
    for now in after:
        old = was.pop(now.id, None)
        if old is None:
            patch.added.append(now.id)
        elif old != now:
            patch.changed[now.id] = _old_values(old, now)
    patch.removed = list(was.values())
    return patch


def note_pending(patch: Patch, before: list[Step], after: list[Step]) -> None:
    was = {step.id: step for step in before}
    now = {step.id: step for step in after}
    patch.parked = [step_id for step_id in now if step_id not in was]
    patch.unparked = [step for step in before if step != now.get(step.id)]


def between(before: Fight, after: Fight) -> Patch:
    patch = between_combatants(before.combatants, after.combatants)
    patch.fight = _old_values(before, after, PATCHED_APART)
    note_pending(patch, before.pending, after.pending)
    return patch


def _restore(value: Struct, old: dict[str, Any]) -> None:
    if not old:
        return
    now = msgspec.to_builtins(value, str_keys=True)
    merged = now | old
    if NESTED in old:
        merged[NESTED] = now[NESTED] | old[NESTED]
    typed = msgspec.convert(merged, type(value), str_keys=True, dec_hook=read_own)
    for name in old:
        setattr(value, name, getattr(typed, name))


def revert(fight: Fight, patch: Patch) -> None:
    _restore(fight, patch.fight)
    kept = [c for c in fight.combatants if c.id not in patch.added]
    for combatant in kept:
        _restore(combatant, patch.changed.get(combatant.id, {}))
    fight.combatants = sorted([*kept, *patch.removed], key=BY_ID)
    replaced = {*patch.parked, *(step.id for step in patch.unparked)}
    waiting = [step for step in fight.pending if step.id not in replaced]
    fight.pending = sorted([*waiting, *patch.unparked], key=lambda step: step.id)
