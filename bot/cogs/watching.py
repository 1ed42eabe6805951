"""What happens around the tables: chat, deletions, and channels and servers that go away."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.display.messages import FAILURES, UNKNOWN_CHANNEL, code
from bot.matches.errors import Refusal, Unreadable
from bot.store import matches as store
from bot.store.database import Row
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

AUDIT_AGAIN_AFTER = 600


class Watching(Cog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.client.user:
            self.stage.tables.heard(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        with suppress(StoreError):
            await self.stage.tables.deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        with suppress(StoreError):
            await self.stage.tables.deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._audit(lambda row: row["channel_id"] == event.thread_id, certain=True)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._audit(lambda row: row["guild_id"] == channel.guild.id)  # Its threads went with it.

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._audit(lambda row: row["guild_id"] == guild.id, certain=True)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.scheduler.spawn(self._audit_all())

    async def _audit_all(self) -> None:
        await self._audit(lambda row: row["guild_id"] != 0)

    async def _audit(self, concerns: Callable[[Row], bool], certain: bool = False) -> None:
        """Close the live matches that `concerns` picks, if it is `certain` or Discord confirms that they are gone."""
        left: dict[int, bool] = {}
        try:
            for row in filter(concerns, await store.live(self.matches.db)):
                if certain or await self._is_gone(row["guild_id"], row["channel_id"], left):
                    await self._close(row["id"])
        except (*FAILURES, StoreError) as error:
            log.warning("Looking for deleted channels must wait: %s", error)
            self.scheduler.spawn_later(self._audit_all, AUDIT_AGAIN_AFTER)

    async def _is_gone(self, guild_id: int, channel_id: int, left: dict[int, bool]) -> bool:
        """Absence from the cache proves nothing: an archived thread is absent, and so is a server in an outage."""
        guild = self.client.get_guild(guild_id)
        try:
            if guild is None and guild_id not in left:
                await self.client.fetch_guild(guild_id, with_counts=False)
                left[guild_id] = False
            elif guild and not guild.unavailable and not guild.get_channel_or_thread(channel_id):
                await self.client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden) as error:
            if guild:
                return code(error) == UNKNOWN_CHANNEL
            left[guild_id] = True
        return left.get(guild_id, False)

    async def _close(self, match_id: str) -> None:
        with suppress(Refusal):
            try:
                self.stage.follow_in_turn(await self.matches.close(match_id, "gone"))
            except Unreadable:
                await self.matches.abandon(match_id)
