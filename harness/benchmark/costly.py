"""What the costliest requests that the limits allow, four at once, do to another channel."""

import asyncio
import io
import resource
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import openpyxl

from bot import limits
from bot.store.fights import decode_fight, decode_record, encode
from bot.text.cards import Tone
from bot.ui.message.render import COLOURS

from ..fake_discord.inputs import Upload
from ..fake_discord.interaction import Interaction
from ..tables import EndlessFight, playing
from . import Figure

AT_ONCE = 4
MOST_DELAY = 0.5
#: On the bot's data segment, which counts threads' stacks and all that it has allocated.
MEMORY_CAP = 1024 * limits.MIB
PATIENCE = 600
PAUSE = 0.02

Request = Callable[[], Interaction]


def _ask(table: EndlessFight, command: str, **options: Any) -> Interaction:
    return table.fake.slash(table.gm, table.channel, command, **options)


async def _attack(table: EndlessFight, _: Path) -> Request:
    """As many blows as an action may have, with as many dice as it may roll."""
    foes = limits.COMBATANTS - 10
    blows = limits.BLOWS_AN_ACTION // foes
    dice = limits.DICE_AN_ACTION // (foes * blows) - 1
    routine = "/".join([f"{dice}d3"] * blows)
    await table.by_gm("killshot foe", name="Ghoul", ac=6, hd=16, hp=9, damage=routine, count=foes)
    await table.by_gm("fight edit", who="Brenna", field="ac", value=10)
    return lambda: _ask(table, "attack", attacker="Ghoul", target="Brenna")


async def _fireball(table: EndlessFight, _: Path) -> Request:
    """At a full fight, with a save for each."""
    await table.by_gm("killshot pc", name="Mirel", level=9, hp=20, **{"class": "magic-user"})
    await table.by_gm("killshot foe", name="Orc", ac=6, hd=1, hp=99, count=limits.COMBATANTS - 3)
    return lambda: _ask(table, "cast", spell="fireball", caster="Mirel", target="foes")


async def _odds(table: EndlessFight, _: Path) -> Request:
    """Every part, with the weapon that has the most totals to try."""
    await table.by_gm("killshot pc", name="Vex", damage="100d3", level=13, **{"class": "thief"})
    await table.by_gm("fight edit", who="Troll", field="max_hp", value=1000)
    return lambda: _ask(table, "odds", attacker="Vex", target="Troll")


async def _rule(table: EndlessFight, _: Path) -> Request:
    """The most parts, with rows that use up all the work that a rule's odds are allowed."""
    parts = [f"part {first}{second}" for first in "abcde" for second in "abcdefgh"]
    saves = [f"save vs death at -{n} or stunned 1d{100 - n} rounds, prone" for n in range(1, 8)]
    follows = "; ".join([*saves, "on 2+ blind 1d4 rounds"])
    rows = [f"plain: +10d4; {follows}", f"{', '.join(parts[:-1])}: -1; +1d2; {follows}"]
    rows.append(f"{parts[-1]}: disadvantage; +10d4; {follows}")
    return lambda: _ask(table, "house rule", name="Costly", text=" | ".join(rows))


async def _import(table: EndlessFight, _: Path) -> Request:
    rows = ["Name,AC,HD,Damage"]
    for n in range(limits.ROWS - 1):
        routine = "/".join(f"{blow + 1}d6+{n % 100}" for blow in range(limits.BLOWS))
        rows.append(f"Beast {n}x,5,4+1,{routine}")
    file = Upload("bestiary.csv", "\n".join(rows).encode())
    return lambda: _ask(table, "fight import", file=file, into="bestiary")


async def _workbook(table: EndlessFight, _: Path) -> Request:
    file = Upload("bestiary.xlsx", await asyncio.to_thread(_full_workbook))
    return lambda: _ask(table, "fight import", file=file, into="bestiary")


@cache
def _full_workbook() -> bytes:
    spare = range(limits.CELLS // limits.ROWS - 6)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["Name", "AC", "HD", "Damage", *(f"Extra {n}" for n in spare)])
    for n in range(limits.ROWS - 1):
        sheet.append([f"Beast {n}x", 5, "4+1", "1d6", *spare])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


async def _export(table: EndlessFight, store: Path) -> Request:
    await table.by_gm("roll", dice="100d1000")
    await asyncio.to_thread(_fill_log, store, table.channel.id)
    return lambda: _ask(table, "fight log", format="json")


async def _end(table: EndlessFight, store: Path) -> Request:
    await table.shoot().answered()
    await asyncio.to_thread(_fill_log, store, table.channel.id)
    return lambda: _ask(table, "fight end")


async def _forget(table: EndlessFight, store: Path) -> Request:
    await _export(table, store)
    question = await table.by_gm("fight forget")
    return lambda: table.fake.click(table.gm, question, "Delete for good")


def _fill_log(store: Path, channel: int) -> None:
    """Repeats the last action in the store until the log is full. Playing it takes minutes."""
    with closing(sqlite3.connect(store, timeout=PATIENCE)) as connection, connection:
        state, size, data = connection.execute(
            "SELECT state, log_size, record FROM fights JOIN actions ON fight_id = id "
            "WHERE channel_id = ? ORDER BY n DESC LIMIT 1",
            [channel],
        ).fetchone()
        fight, record = decode_fight(state), decode_record(data)
        while size < limits.FIGHT_STORAGE:
            for entry in record.entries:
                fight.ledger.entries += 1
                entry.n = fight.ledger.entries
            data = encode(record)
            size += len(data)
            connection.execute(
                "INSERT INTO actions (fight_id, n, interaction_id, undoable, struck, unposted, "
                "record) VALUES (?, ?, ?, 0, 0, 0, ?)",
                [fight.id, record.n, record.n, data],
            )
        connection.execute(
            "UPDATE fights SET state = ?, log_size = ?, entries = ? WHERE id = ?",
            [encode(fight), size, fight.ledger.entries, fight.id],
        )
        connection.commit()
        # Otherwise the bot's next commit would pay for these writes, and be measured.
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Costly(NamedTuple):
    """It is done once its answers hold this many `files`."""

    measure: str
    prepare: Callable[[EndlessFight, Path], Awaitable[Request]]
    files: int = 0


REQUESTS = {
    "attack": Costly("an attack at the limits of blows and dice", _attack),
    "fireball": Costly("a fireball at a full fight", _fireball),
    "odds": Costly("`/odds` on every part with 100d3", _odds, files=1),
    "rule": Costly("saving the costliest house rule", _rule, files=1),
    "import": Costly("a bestiary of the most rows and blows", _import),
    "workbook": Costly("a workbook of the most cells", _workbook),
    "export": Costly("a full log as JSON", _export, files=1),
    "end": Costly("`/fight end` on a full log", _end, files=2),
    "forget": Costly("`/fight forget` on a full log", _forget),
}


def _panel(table: EndlessFight) -> Interaction:
    return table.fake.slash(table.player, table.channel, "calledshot")


async def _slowest(
    table: EndlessFight, request: Callable[[EndlessFight], Interaction], busy: asyncio.Future[Any]
) -> float:
    """To the answer itself: a deferral does not count."""
    slowest = 0.0
    while not busy.done():
        started = time.perf_counter()
        await request(table).answered(PATIENCE)
        slowest = max(slowest, time.perf_counter() - started)
        await asyncio.sleep(PAUSE)
    return slowest


def _peak_memory(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


async def _finish(table: EndlessFight, interaction: Interaction, costly: Costly) -> None:
    answer = await interaction.answered(PATIENCE)
    if any(
        embed.get("color") == COLOURS[Tone.REFUSED] and "title" not in embed
        for embed in answer.embeds
    ):
        raise RuntimeError(f"{costly.measure} was refused: {answer.embeds}")

    def files() -> int:
        return sum(len(message.attachments) for message in table.channel.history(table.gm))

    await table.fake.until(lambda: files() >= costly.files, PATIENCE)


async def _beside(costly: Costly, store: Path) -> Figure:
    async with playing(AT_ONCE + 2, env={"DATABASE_URL": f"sqlite:///{store}"}) as (tables, bot):
        resource.prlimit(bot.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        shooting, choosing, *heavy = tables
        requests = [(table, await costly.prepare(table, store)) for table in heavy]
        await _panel(choosing).answered(PATIENCE)
        started = time.perf_counter()
        busy = asyncio.gather(*(_finish(table, send(), costly) for table, send in requests))
        shot, panel = await asyncio.gather(
            _slowest(shooting, EndlessFight.shoot, busy), _slowest(choosing, _panel, busy)
        )
        await busy
        took = time.perf_counter() - started
        peak = _peak_memory(bot.pid) // limits.MIB
    return Figure(
        f"four at once: {costly.measure}",
        f"another channel waits at most {MOST_DELAY} s",
        f"shot {shot:.3f} s, panel {panel:.3f} s; all done in {took:.2f} s; peak {peak} MiB",
        max(shot, panel) <= MOST_DELAY,
    )


async def measure(name: str) -> list[Figure]:
    with TemporaryDirectory(prefix="calledshot-") as folder:
        return [await _beside(REQUESTS[name], Path(folder, "store.sqlite3"))]
