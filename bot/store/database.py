"""Transactions, run off the event loop."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.store import migrations
from bot.store.commit_queue import CommitQueue
from bot.store.engines import POSTGRESQL_WRITERS, READERS, InDoubt, StoreError, create_engine
from bot.store.schema import REVISION, fights
from bot.store.statements import Prepared
from bot.store.threads import Threads
from bot.store.wipe import Scrubber

T = TypeVar("T")

BEGIN = Prepared(sa.text("BEGIN"))
BEGIN_WRITING = Prepared(sa.text("BEGIN IMMEDIATE"))
ERASED = "erased"


class Database:
    def __init__(self, url: str, create: bool = True) -> None:
        self.engine = create_engine(url, create)
        self.sqlite = self.engine.dialect.name == "sqlite"
        self._failures = (
            sa.exc.DBAPIError,
            sa.exc.TimeoutError,
            self.engine.dialect.loaded_dbapi.Error,
        )
        self._snapshots = self.engine
        if not self.sqlite:
            self._snapshots = self.engine.execution_options(isolation_level="REPEATABLE READ")
        self._scrubber = Scrubber(Path(str(self.engine.url.database))) if self.sqlite else None
        self._queue = CommitQueue(self._commit)
        #: SQLite's one writer thread keeps its connection, which spares each action the pool.
        self._writing: sa.Connection | None = None
        self._writing_pool = self.engine.pool
        self._writers = Threads(1 if self.sqlite else POSTGRESQL_WRITERS, "write")
        self._readers = Threads(READERS, "read")

    @contextmanager
    def transaction(self, writing: bool, kept: bool = False) -> Iterator[sa.Connection]:
        """A writer on SQLite holds the lock from its first read; a reader sees one snapshot."""
        with self._store_errors(), self._connect(writing, kept) as connection, connection.begin():
            if self.sqlite:
                (BEGIN_WRITING if writing else BEGIN)(connection)
            yield connection
            erased = connection.info.pop(ERASED, False)
        if erased and self._scrubber:
            self._scrubber.after_erasure()

    @contextmanager
    def _store_errors(self) -> Iterator[None]:
        """Turn the driver's errors into a `StoreError`."""
        try:
            yield
        except self._failures as error:
            # A connection opened on a read-only file or a dead server would stay useless.
            self.engine.dispose()
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StoreError(cause) from None

    def _connect(self, writing: bool, kept: bool) -> AbstractContextManager[sa.Connection]:
        if not kept:
            return (self.engine if writing else self._snapshots).connect()
        # Disposing of the engine gives it a new pool, and must renew this connection too.
        if self._writing is None or self._writing_pool is not self.engine.pool:
            self._drop_writer()
            self._writing = self.engine.connect()
            self._writing_pool = self.engine.pool
        return nullcontext(self._writing)

    def _drop_writer(self) -> None:
        if self._writing:
            self._writing.invalidate()
        self._writing = None

    async def finish_erasing(self) -> None:
        """Do the slow part of all erasures since the last call, if it is time to."""
        if self._scrubber and self._scrubber.is_due():
            await self._writers.run(self._scrubber.rebuild)

    def _run(self, writing: bool, work: Callable[[sa.Connection], T]) -> T:
        committing = False
        try:
            with self.transaction(writing, kept=writing and self.sqlite) as connection:
                result = work(connection)
                committing = writing
        except StoreError as error:
            # SQLite has no line to lose, so a commit that fails there has failed.
            if committing and not self.sqlite:
                raise InDoubt(str(error), result) from None
            raise
        return result

    def read(self, work: Callable[[sa.Connection], T]) -> asyncio.Future[T]:
        return self._readers.run(partial(self._run, False, work))

    def _commit(self, work: Callable[[sa.Connection], T]) -> asyncio.Future[T]:
        return self._writers.run(partial(self._run, True, work))

    def write(self, work: Callable[[sa.Connection], T]) -> asyncio.Future[T]:
        """All of the work is durable when this returns, and none if it raises, bar `InDoubt`."""
        if not self.sqlite:
            return self._commit(work)

        def queued(connection: sa.Connection) -> T:
            with self._store_errors():
                return work(connection)

        return self._queue.put(queued)

    async def check_writing(self) -> None:
        """Send a write that changes nothing along the path that every action takes."""
        nothing = fights.update().where(sa.false()).values(updated_at=0)
        await self.write(lambda connection: connection.execute(nothing).close())

    def migrate(self) -> None:
        """Create or upgrade the tables. A store from a newer release is left as it is."""
        with self.transaction(writing=False) as connection:
            current = migrations.revision_of(connection) == REVISION
        if not current:
            with self.transaction(writing=True) as connection:
                migrations.upgrade(connection)
        if self.sqlite:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        self._writers.close()
        self._readers.close()
        self._drop_writer()
        self.engine.dispose()


def open_database(url: str, create: bool = True) -> Database:
    database = Database(url, create)
    try:
        database.migrate()
    except StoreError:
        database.close()
        raise
    return database


def note_erasure(connection: sa.Connection) -> None:
    """Once this transaction commits, what it deleted is wiped from SQLite's files too."""
    connection.info[ERASED] = True


def upsert(connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    connection.execute(_upsert(connection.dialect.name, table), rows)


@cache
def _upsert(dialect: str, table: sa.Table) -> sa.Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    changes = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
