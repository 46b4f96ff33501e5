"""How an action keeps from holding up the other tables, which share the store's writer.

It raises one of the signals here. The service rolls it back, does what the signal asks, and
runs it again. Its dice follow from the seeds, so the second run rolls what the first did.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.encounter.state.action import Action
from bot.encounter.state.fight import Fight
from bot.encounter.state.log import Record
from bot.store.database import Database
from bot.store.log_pages import Records
from bot.store.memory import StoredMemory

T = TypeVar("T")
#: An action that logs more entries than this is a long one.
SHORT_ACTION = 50


class Long(Exception):
    """Long actions take turns, so that a short one waits behind one of them at most."""


class Aside(Exception):
    """`compute` is to be run by a worker, and its result kept under `key`."""

    def __init__(self, key: object, compute: Callable[[], object]) -> None:
        self.key = key
        self.compute = compute


class Attempt:
    """What an action keeps from one run to the next."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.results: dict[object, Any] = {}
        self.may_be_long = False


class YieldingMemory(StoredMemory):
    def __init__(
        self, connection: sa.Connection, fight: Fight, guild: int, channel: int, attempt: Attempt
    ) -> None:
        super().__init__(connection, fight, guild, channel)
        self.attempt = attempt
        self._asides = 0

    def aside(self, compute: Callable[[], T]) -> T:
        # What is slow to check is slow to write too.
        self.attempt.may_be_long = True
        return self._from_a_worker(compute)

    def _from_a_worker(self, compute: Callable[[], T]) -> T:
        self._asides += 1
        key = (self.fight.id, self.fight.ledger.entries, self._asides)
        if key not in self.attempt.results:
            raise Aside(key, compute)
        result: T = self.attempt.results[key]
        return result

    def study(self, question: Callable[[Iterable[Record]], T], since: int = 1) -> T:
        records = Records(self.attempt.database, self.fight, since)
        return self._from_a_worker(lambda: question(records))


class YieldingAction(Action):
    memory: YieldingMemory

    def expect(self, entries: int) -> None:
        is_long = len(self.record.entries) + entries > SHORT_ACTION
        if is_long and not self.memory.attempt.may_be_long:
            raise Long
