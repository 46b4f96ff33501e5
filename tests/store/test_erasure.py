"""What is deleted leaves the disk, and a manager can make room."""

import random
import sqlite3
from contextlib import closing
from functools import partial

import discord
import pytest

from bot.store import erasure
from bot.store.backup import backup
from bot.store.engines import StoreError
from bot.store.schema import actions, fights, foes
from tests.conftest import needs_sqlite
from tests.files import on_disk
from tests.store.conftest import Channel


def holds_id(folder, user):
    data = on_disk(folder)
    return str(user).encode() in data or user.to_bytes(8) in data


@needs_sqlite
@pytest.mark.parametrize("who", ["Ann", "GM"])
async def test_forgetme_leaves_no_id_in_the_stores_files(killshot, tmp_path, who):
    user = killshot.sim.person(who).id
    await killshot("Ann /attack dice:14 5")
    assert holds_id(tmp_path, user)
    await killshot(f"{who} /forgetme\n{who} press Delete my data")
    assert not holds_id(tmp_path, user)


@needs_sqlite
@pytest.mark.parametrize(
    ("name", "last"),
    [(b"Brenna", "Ann /forgetme character:Brenna"), (b"Ogre", "GM /forgetme foes:True")],
)
async def test_a_forgotten_name_leaves_the_stores_files(killshot, tmp_path, name, last):
    await killshot.refuses("GM /fight forget")
    await killshot("GM press Delete for good")
    assert b'"combatants"' not in on_disk(tmp_path)
    assert name in on_disk(tmp_path)
    await killshot(last)
    assert name not in on_disk(tmp_path)


@needs_sqlite
async def test_an_erasure_that_a_reader_held_up_is_finished_later(channel, tmp_path):
    database = channel.service.database
    with closing(sqlite3.connect(tmp_path / "store.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM fights").fetchall()
        await database.write(partial(erasure.forget_server, guild=1))
    assert b"Brute" in on_disk(tmp_path)
    await database.finish_erasing()
    assert b"Brute" not in on_disk(tmp_path)


@needs_sqlite
async def test_no_id_stays_in_the_unused_space_of_a_busy_store(service, tmp_path):
    users = random.Random(1).sample(range(10**17, 10**18), 1000)
    foe = {"game": "adnd", "name": "orc", "shown_name": "Orc", "guild_id": 1, "updated_at": 1}
    rows = [foe | {"user_id": user, "recruit": bytes(200)} for user in users]

    def come_and_go(connection):
        connection.execute(foes.insert(), rows)
        for user in users[::2]:
            erasure.forget_user(connection, user)

    await service.database.write(come_and_go)
    await service.database.finish_erasing()
    data = on_disk(tmp_path)
    assert [user for user in users if user.to_bytes(8) in data] == users[1::2]


async def logs(table):
    rows = await table.database.read(lambda c: c.execute(actions.select()).all())
    return {row.fight_id for row in rows}


@pytest.fixture
async def long_log(killshot, monkeypatch):
    """Each action is a piece of its own. Another channel has a fight, whose id is returned."""
    monkeypatch.setattr(erasure, "PIECE_BYTES", 1)
    await killshot("Ann /attack dice:14 5")
    doomed = await logs(killshot)
    await Channel(killshot.sim.bot.service).start()
    await killshot.refuses("GM /fight forget")
    return await logs(killshot) - doomed


@pytest.mark.parametrize(("size", "count"), [(1, 2000), (10**9, 2)])
async def test_a_long_log_is_wiped_in_pieces_before_the_gm_is_told(
    killshot, long_log, monkeypatch, tmp_path, size, count
):
    monkeypatch.setattr(erasure, "PIECE_BYTES", size)
    monkeypatch.setattr(erasure, "PIECE_ACTIONS", count)
    wipe_piece = erasure.wipe_piece
    transactions = set()

    def noted(connection, log):
        transactions.add(connection.get_transaction())
        return wipe_piece(connection, log)

    monkeypatch.setattr(erasure, "wipe_piece", noted)
    assert "are deleted" in (await killshot("GM press Delete for good")).public
    assert len(transactions) > 1
    assert await logs(killshot) == long_log
    assert b"Brenna hits" not in on_disk(tmp_path)


async def test_a_wipe_that_was_cut_short_reaches_no_backup_and_is_finished_later(
    killshot, long_log, monkeypatch, tmp_path
):
    async def fail(_):
        raise StoreError("disk I/O error")

    with monkeypatch.context() as patched:
        patched.setattr(killshot.sim.bot.service, "wipe_logs", fail)
        assert "are deleted" in (await killshot("GM press Delete for good")).public
    assert await logs(killshot) > long_log
    await killshot.refuses("GM /fight log")
    backup(killshot.database, tmp_path / "backup")
    with closing(sqlite3.connect(tmp_path / "backup")) as copy:
        assert {log for (log,) in copy.execute("SELECT fight_id FROM actions")} == long_log
    await killshot.sim.bot.housekeeping.purge()
    assert await logs(killshot) == long_log


async def test_the_log_of_a_fight_that_is_kept_is_never_wiped(killshot, long_log):
    await killshot.sim.bot.service.wipe_logs(long_log)
    assert await logs(killshot) > long_log


@pytest.fixture
async def server(killshot):
    """Max manages a server with an ended, an abandoned and a running fight. Another has one."""
    sim = killshot.sim
    role = sim.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    sim.people["max"] = sim.guild.add_member(sim.env.create_user("Max"), roles=[role])
    await Channel(sim.bot.service).start()
    await killshot.database.write(lambda c: c.execute(fights.update().values(updated_at=0)))
    sim.channel = sim.guild.create_text_channel("second")
    await killshot("GM /tristat start\nGM /fight end\nGM /targetac start")
    return killshot


async def systems(table):
    rows = await table.database.read(lambda c: c.execute(fights.select()).all())
    return sorted(row.system for row in rows if row.guild_id == table.sim.guild.id)


async def test_a_manager_clears_the_servers_old_fights_after_confirming(server):
    asked = await server("Max /fight forget server:True")
    assert not asked.public
    assert await systems(server) == ["killshot", "targetac", "tristat"]
    assert "Deleted 2 fights" in (await server("Max press Delete 2 old fights")).private
    assert await systems(server) == ["targetac"]
    stored = await server.dump()
    assert "Brenna" in stored
    assert await server.database.read(partial(erasure.channels_of, guild=1)) == [2]


async def test_a_manager_can_clear_running_fights_too(server):
    await server("Max /fight forget server:True\nMax press Delete all")
    assert await systems(server) == []
    assert "No fight" in await server.refuses("Max /fight forget server:True")


async def test_a_fight_that_ended_since_the_question_is_asked_about_again(server):
    await server("Max /fight forget server:True\nGM /fight end")
    assert "Delete 3 old fights" in (await server("Max press Delete 2 old fights")).private
    assert len(await systems(server)) == 3


async def test_a_gm_cannot_clear_the_server(server):
    assert "Manage Server" in await server.refuses("GM /fight forget server:True")
