"""A backup is a SQLite store holding one snapshot of any store."""

import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import sqlalchemy as sa

from bot.store import damage, migrations
from bot.store.damage import Damaged
from bot.store.database import Database, note_erasure
from bot.store.engines import StoreError, sqlite_url
from bot.store.fights import decode_fight, decode_record
from bot.store.memory import decode_character, decode_foe
from bot.store.prepared_encounters import decode_encounter
from bot.store.schema import (
    REVISION,
    actions,
    characters,
    drafts,
    encounters,
    fights,
    foes,
    metadata,
    rules,
    synced,
)

BATCH = 500
#: SQLite's file header, which is where a backup keeps its checksum.
HEADER_BYTES = 100


class Restored(NamedTuple):
    fights: int
    #: What was damaged, and was left out.
    skipped: list[str]


def backup(database: Database, file: Path) -> int:
    """Copy the store as it is, of any release, and return the number of fights.

    The file appears only when it is whole.
    """
    if file.exists():
        raise StoreError(f"{file} already exists. Choose a new name")
    if not file.parent.is_dir():
        raise StoreError(f"there is no folder {file.parent}. Create it, or choose another")
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, "backup")
        with (
            closing(Database(sqlite_url(draft))) as copy,
            database.transaction(writing=False) as reading,
            copy.transaction(writing=True) as writing,
        ):
            migrations.upgrade(writing, migrations.revision_of(reading) or "head")
            count = _copy(reading, writing)
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute(f"PRAGMA user_version = {_checksum(draft)}")
        draft.rename(file)
    return count


def prove(file: Path) -> None:
    """Read a backup as `restore` would. Raises `StoreError` if it could not be restored."""
    with _scratch_store(file.parent) as (copy, draft):
        _load(file, draft)
        _upgrade_and_read(copy)


def restore(database: Database, file: Path, replace: bool, skip_damaged: bool = False) -> Restored:
    """Copy a backup into the store, in one transaction.

    The file is checked and migrated in a copy, before anything stored is touched.
    """
    with _scratch_store() as (copy, draft):
        try:
            _load(file, draft)
            skipped = _upgrade_and_read(copy, skip_damaged)
        except StoreError as error:
            cure = "Add --skip-damaged to restore the rest. " if isinstance(error, Damaged) else ""
            raise StoreError(
                f"{file} cannot be restored: {error}. {cure}Nothing was changed"
            ) from None
        with copy.transaction(writing=False) as reading, database.transaction(True) as writing:
            if _holds_data(writing):
                if not (_holds_data(reading) or skipped):
                    raise StoreError(
                        "that file holds nothing, so nothing was changed. If it is a bot's own "
                        "store, put its -wal file beside it"
                    )
                if not replace:
                    raise StoreError("it already holds data. Add --replace to overwrite all of it")
                note_erasure(writing)
            # An old store is emptied first, since damage in it would stop its upgrade.
            for table in _tables(writing):
                writing.execute(table.delete())
            if migrations.revision_of(writing) != REVISION:
                migrations.upgrade(writing)
            return Restored(_copy(reading, writing), skipped)


def _tables(connection: sa.Connection) -> list[sa.Table]:
    """Return the tables that a backup holds, as this store's revision has them."""
    found = sa.MetaData()
    # `synced` describes Discord, which a restore does not change. A backup would outlive a draft.
    held = metadata.tables.keys() - {synced.name, drafts.name}
    found.reflect(connection, only=lambda name, _: name in held)
    return list(found.tables.values())


def _copy(reading: sa.Connection, writing: sa.Connection) -> int:
    """Copy every row into an empty store of the same revision, and count the fights."""
    for table in _tables(reading):
        # SQLite lets a damaged row hold a value of any type, which could not be written back.
        typed = sa.select(*(sa.cast(column, column.type) for column in table.columns))
        if table.name == actions.name:
            # A deleted fight's log may not be wiped yet.
            kept = sa.select(table.metadata.tables[fights.name].c.id)
            typed = typed.where(table.c.fight_id.in_(kept))
        rows = reading.execute(typed.execution_options(yield_per=BATCH))
        for batch in rows.mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in batch])
    return writing.scalar(sa.select(sa.func.count()).where(fights.c.number > 0)) or 0


def _holds_data(connection: sa.Connection) -> bool:
    precious = {table.name for table in (fights, characters, foes, encounters, rules)}
    tables = [table for table in _tables(connection) if table.name in precious]
    return any(connection.execute(table.select().limit(1)).first() for table in tables)


@contextmanager
def _scratch_store(parent: Path | None = None) -> Iterator[tuple[Database, Path]]:
    with TemporaryDirectory(dir=parent) as folder:
        draft = Path(folder, "backup")
        with closing(Database(sqlite_url(draft))) as copy:
            yield copy, draft


def _load(file: Path, draft: Path) -> None:
    """Copy a backup to `draft`, and check that the file is whole."""
    try:
        _snapshot(file.resolve(), draft)
        _check_file(draft)
    except sqlite3.Error as error:
        raise StoreError(str(error)) from None


def _upgrade_and_read(copy: Database, skip_damaged: bool = False) -> list[str]:
    """Migrate a scratch store and decode all of it. Return what was deleted as damaged."""
    skipped: list[str] = []
    while True:
        try:
            copy.migrate()
            _check_rows(copy)
        except Damaged as damaged:
            if not skip_damaged:
                raise
            with copy.transaction(writing=True) as connection:
                deleted = sum(connection.execute(rows).rowcount for rows in damaged.deletions)
            if not deleted:
                raise StoreError(f"{damaged}, and cannot be left out") from None
            skipped.append(damaged.what)
        else:
            return skipped


def _snapshot(file: Path, draft: Path) -> None:
    """A running or killed bot has its latest actions in the -wal, which only SQLite can read."""
    if not Path(f"{file}-wal").exists():
        shutil.copyfile(file, draft)
        return
    with (
        closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as source,
        closing(sqlite3.connect(draft)) as target,
    ):
        source.backup(target)


def _checksum(file: Path) -> int:
    """Never 0, which stands for none."""
    with file.open("rb") as opened:
        opened.seek(HEADER_BYTES)
        return int.from_bytes(hashlib.file_digest(opened, "sha256").digest()[:4], signed=True) or 1


def _check_file(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as connection:

        def pragma(name: str) -> object:
            return connection.execute(f"PRAGMA {name}").fetchone()[0]

        if not connection.execute(f"PRAGMA table_info({fights.name})").fetchall():
            raise StoreError("it is not a Called Shot backup")
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if draft.stat().st_size < connection.execute(size).fetchone()[0]:
            raise StoreError("it is cut short")
        if pragma("integrity_check") != "ok":
            raise StoreError("it is damaged")
        # A backup that a bot has since run on is in WAL mode, and has rightly changed.
        checksum = pragma("user_version") if pragma("journal_mode") == "delete" else 0
    if checksum and checksum != _checksum(draft):
        raise StoreError("it is damaged, or was edited")


def _check_rows(copy: Database) -> None:
    """Decode every stored value as the bot will."""
    with copy.transaction(writing=False) as connection:
        for fight_id, state in connection.execute(sa.select(fights.c.id, fights.c.state)):
            with damage.reading_fight(connection, fight_id):
                decode_fight(state)
                log = sa.select(actions.c.record).filter_by(fight_id=fight_id)
                for record in connection.scalars(log):
                    decode_record(record)
        for row in connection.execute(characters.select()):
            with damage.reading_character(row):
                decode_character(row.sheet)
        for row in connection.execute(foes.select()):
            with damage.reading_preparation(foes, row):
                decode_foe(row.recruit)
        for row in connection.execute(encounters.select()):
            with damage.reading_preparation(encounters, row):
                decode_encounter(row.encounter)
