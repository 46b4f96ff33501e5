"""What the bot does unasked: late posts, the heartbeat, and deleting removed servers' data."""

import logging
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.settings import Settings
from bot.store import erasure, migrations, outbox
from bot.store.engines import StoreError
from bot.ui.interaction.desk import Desk

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 10


class Housekeeping(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient, desk: Desk, settings: Settings) -> None:
        self.client = client
        self.desk = desk
        self.settings = settings
        self.database = desk.service.database

    async def cog_load(self) -> None:
        for fight, guild in await self.database.read(outbox.trackers_behind):
            if self.settings.holds(guild):
                self.desk.trackers.touch(fight)
        self.catch_up.start()

    def stop(self) -> None:
        self.catch_up.cancel()
        self.heartbeat.cancel()
        self.purge.cancel()
        if self.settings.paced:
            self.settings.heartbeat_file.unlink(missing_ok=True)

    @tasks.loop(seconds=SECONDS_BETWEEN_ROUNDS)
    async def catch_up(self) -> None:
        with _failure_logged():
            self.desk.trackers.tidy()
            self.desk.screens.tidy()
            await self.desk.courier.post_late()

    @tasks.loop(seconds=SECONDS_BETWEEN_ROUNDS)
    async def heartbeat(self) -> None:
        """Touch the file whose age `calledshot health` reads, if the store reads and writes.

        Stuck writes hold this up too. A backlog of posts does not.
        """
        with _failure_logged():
            await self.database.read(migrations.revision_of)
            await self.database.check_writing()
            connected = not any(shard.is_closed() for shard in self.client.shards.values())
            if self.settings.paced and connected:
                self.settings.heartbeat_file.parent.mkdir(parents=True, exist_ok=True)
                self.settings.heartbeat_file.touch()
            await self.database.finish_erasing()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        logger.info("Connected to Discord, on %d servers", len(self.client.guilds))
        if not self.purge.is_running():
            self.purge.start()
            self.heartbeat.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, and starts no clock."""
        await self.database.write(partial(erasure.note_membership, present=(), absent=[guild.id]))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.database.write(partial(erasure.note_membership, present=[guild.id], absent=()))

    @tasks.loop(hours=6)
    async def purge(self) -> None:
        """Also finds removals that happened while the bot was off."""
        with _failure_logged():
            await self.database.write(erasure.forget_expired_drafts)
            await self.desk.service.wipe_logs(await self.database.read(erasure.stray_logs))
            stored = await self.database.read(erasure.stored_guilds)
            # A server that is having an outage is still listed, as unavailable.
            present = {guild.id for guild in self.client.guilds}
            absent = [g for g in stored if self.settings.holds(g) and g not in present]
            await self.database.write(
                partial(erasure.note_membership, present=present, absent=absent)
            )
            for guild in await self.database.read(
                partial(erasure.due_for_deletion, now=time.time())
            ):
                if self.settings.holds(guild) and not self.client.get_guild(guild):
                    fights = await self.database.read(partial(erasure.fights_of, guild=guild))
                    await self.desk.service.forget_fights([fight.id for fight in fights])
                    await self.database.write(partial(erasure.forget_server, guild=guild))


@contextmanager
def _failure_logged() -> Iterator[None]:
    """Log a failure and go on, since a loop that raises is never run again."""
    try:
        yield
    except (StoreError, OSError) as error:
        logger.warning("The store failed: %s", error)
    except Exception as error:
        # The error's own text might quote a GM's secret.
        place = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s at\n%s", type(error).__name__, place)
