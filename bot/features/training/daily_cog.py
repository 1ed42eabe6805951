"""Announcing the day's puzzles, in the channel that a server has chosen for it."""

import asyncio
import logging
from typing import cast

import discord
from discord import Interaction

from bot.cogs.base import Cog, Services, button
from bot.cogs.preferences import Preferences
from bot.display import access
from bot.display.budget import Priority
from bot.display.failures import FAILURES, Failure, kind_of
from bot.display.messages import first_text, message
from bot.features.training import daily_screens, daily_store as store
from bot.features.training.announcements import Announcements
from bot.features.training.buttons import Train
from bot.features.training.daily_store import Announcement
from bot.features.training.tries import day_of
from bot.matches.clock import DAY
from bot.recent import Recent
from bot.store.errors import StoreError
from bot.ui.look import Look
from bot.ui.routes import Route
from bot.ui.screen import Screen, checksum

log = logging.getLogger(__name__)

_STOPPED_BY = {Failure.CHANNEL_GONE: "gone", Failure.NO_ACCESS: "no_access", Failure.LOCKED: "no_access"}
"""The failures that turn a post off, each with its key under `settings.stopped`. Any other may pass."""


class DailyPost(Cog):
    """Posts once a day for each server that has asked. It has no commands: `/settings` turns it on."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._preferences = cast(Preferences, self.client.get_cog("Preferences"))
        self._preferences.sections.append(self._setting)
        self._posting = asyncio.Lock()
        self._arrived: Recent[tuple[int, str], int | None] = Recent(1000)
        """By channel and text, the id of a post that has been seen there. Discord can take one and still answer 503."""
        self.announcements = Announcements(services)

    @Cog.listener()
    async def on_message(self, posted: discord.Message) -> None:
        if posted.author == self.client.user and (key := (posted.channel.id, first_text(posted))) in self._arrived:
            self._arrived[key] = posted.id

    @Cog.listener()
    async def on_ready(self) -> None:
        """Only now are the servers' languages known."""
        self.scheduler.spawn(self._post_those_due())
        self.scheduler.spawn(self.announcements.look_at_all())

    async def _setting(self, guild_id: int, look: Look) -> Screen:
        return daily_screens.setting(*await store.daily_post(self.db, guild_id), look.words)

    @button(Train.DAILY)
    async def switch(self, interaction: Interaction, route: Route) -> None:
        guild_id = self._preferences.managed_server(interaction)
        wanted = route.value(bool)
        if wanted:
            access.require(interaction)
        await store.set_daily_channel(self.db, guild_id, interaction.channel_id if wanted else None)
        await self._preferences.show_settings(interaction, guild_id)
        self.scheduler.spawn(self._post_those_due())

    async def _post_those_due(self) -> None:
        """It comes round again at midnight, or sooner if a post has failed."""
        self.scheduler.spawn_later(self._post_those_due, DAY - self.clock.wall() % DAY)
        async with self._posting:
            try:
                due = await store.daily_posts_due(self.db, day_of(self.clock.wall()).toordinal())
                if all([await self._post(row["guild_id"], row["channel_id"]) for row in due]):
                    self.scheduler.succeeded(self._post_those_due)
                    return
            except StoreError as error:
                log.warning("The day's puzzles must wait to be announced: %s", error)
            self.scheduler.retry(self._post_those_due)

    async def _post(self, guild_id: int, channel_id: int) -> bool:
        """False if it is to be tried again. The day is noted first, so that a crash cannot post it twice."""
        today = day_of(self.clock.wall())
        screen = daily_screens.announcement(today, (), self.display.looks.of_server(guild_id))
        await store.set_last_daily_post(self.db, guild_id, today.toordinal())
        key = (channel_id, str(screen[0]))
        is_first_try = key not in self._arrived
        message_id = self._arrived.setdefault(key, None)
        nonce = f"{channel_id}:{today:%m%d}"  # For a few minutes, Discord drops a second message that has the same.
        try:
            if message_id is None:
                async with self.display.budget.request(Priority.BACKGROUND):
                    channel = self.client.get_partial_messageable(channel_id)
                    message_id = (await channel.send(**message(screen), nonce=nonce)).id
        except FAILURES as error:
            await store.set_last_daily_post(self.db, guild_id, today.toordinal() - 1)
            if is_first_try:
                log.warning("The day's puzzles were not announced on server %s: %s", guild_id, error)
            reason = _STOPPED_BY.get(kind_of(error))
            if reason is None:
                return False
            await store.stop_daily_post(self.db, guild_id, channel_id, reason)
            return True
        posted = Announcement(channel_id, message_id, checksum(screen))
        await store.set_announcement(self.db, guild_id, today.toordinal(), posted)
        self.announcements.look_at(guild_id)
        return True
