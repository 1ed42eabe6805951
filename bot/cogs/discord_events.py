"""Listeners for Discord's events: chat, deleted messages, and channels and servers that go away."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.gateway.access import is_member
from bot.gateway.budget import Priority
from bot.gateway.failures import Failure, failure_kind
from bot.gateway.messages import button_ids
from bot.matches.model.errors import Unreadable
from bot.matches.model.kinds import Ending
from bot.matches.model.values import Place
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.store import play_panels, threads
from bot.store.errors import StoreError
from bot.ui.routes import NO_MATCH


class DiscordEvents(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._closing = self.scheduler.job("Looking for deleted channels", self._close_orphaned_matches)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.client.user or _buries_a_table(message):
            self.delivery.tables.count_message(message.channel.id)
        is_opening_line = message.type == discord.MessageType.thread_created and message.author == self.client.user
        if is_opening_line and message.reference:
            self.delivery.thread_upkeep.note_opening_line(message.reference.channel_id, message.id)
        if message.type == discord.MessageType.pins_add and message.reference:
            with suppress(StoreError):
                await play_panels.note_pinned(self.db, message.reference.message_id or 0)

    @commands.Cog.listener("on_raw_message_delete")
    @commands.Cog.listener("on_raw_bulk_message_delete")
    async def messages_deleted(self, event: discord.RawMessageDeleteEvent | discord.RawBulkMessageDeleteEvent) -> None:
        message_ids = {event.message_id} if isinstance(event, discord.RawMessageDeleteEvent) else event.message_ids
        self.delivery.live_messages.note_deleted(message_ids)
        with suppress(StoreError):
            await self.delivery.tables.deleted(event.channel_id, message_ids)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"]["archived"]:
            with suppress(StoreError):
                await self.delivery.thread_upkeep.note_open(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._closing.run(event.guild_id, event.thread_id)
        with suppress(StoreError):
            await threads.forget(self.db, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._closing.run(channel.guild.id, None)  # Its threads went with it.

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._closing.run(guild.id, guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._closing.start(None, None)
        own = (self.delivery.play_panels.redraw, self.delivery.threads.recover, self.delivery.thread_upkeep.catch_up)
        for work in (*own, *(feature.come_online for feature in self.features)):
            self.scheduler.job("Catching up", work).start()
        self.delivery.shared_messages.catch_up()
        self.delivery.expiring_messages.catch_up()

    async def _close_orphaned_matches(self, guild_id: int | None, gone: int | None) -> None:
        """Close the live matches, of one server or of all, whose place is no longer there.

        `gone` is a server or a channel that is known to have gone. Without it, Discord is asked.
        """
        servers_left: dict[int, bool] = {}
        for match_id, place in await self.matches.live_places(guild_id):
            if not place.in_server_channel:
                continue
            is_known_gone = gone in (place.guild_id, place.channel_id)
            if is_known_gone or (not gone and await self._is_gone(place, servers_left)):
                await self._close(match_id, place)

    async def _is_gone(self, place: Place, servers_left: dict[int, bool]) -> bool:
        """Return whether a place is gone. The cache is no proof: it lacks archived threads and servers in an outage."""
        guild = self.client.get_guild(place.guild_id)
        if guild is None:
            if place.guild_id not in servers_left:
                async with self.delivery.budget.request(Priority.BACKGROUND):
                    servers_left[place.guild_id] = not await is_member(self.client, place.guild_id)
            return servers_left[place.guild_id]
        if guild.unavailable or guild.get_channel_or_thread(place.channel_id):
            return False
        try:
            async with self.delivery.budget.request(Priority.BACKGROUND):
                await self.client.fetch_channel(place.channel_id)
        except (discord.NotFound, discord.Forbidden) as error:
            return failure_kind(error) == Failure.CHANNEL_GONE
        return False

    async def _close(self, match_id: str, place: Place) -> None:
        with suppress(Refusal):
            try:
                if self.client.get_guild(place.guild_id):
                    self.delivery.queue_refresh(await self.matches.lose_channel(match_id, place.channel_id))
                else:
                    self.delivery.queue_refresh(await self.matches.close(match_id, Ending.GONE))
            except Unreadable:
                await self.matches.abandon(match_id)


def _buries_a_table(message: discord.Message) -> bool:
    """Return whether one of the bot's own messages is public, and is neither a table nor a ping."""
    if message.flags.ephemeral or message.content.startswith("<@"):
        return False
    return all(custom_id.split(":")[1] == NO_MATCH for custom_id in button_ids(message))
