"""Posts the day's puzzles in the channel that a server has chosen."""

import logging
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

import discord
from cachetools import LRUCache
from discord import Interaction

from bot.cogs.base import Cog, button
from bot.cogs.settings import require_manager, show_settings
from bot.delivery.live_messages import LiveMessage
from bot.feature import Feature
from bot.features.training import daily_screens, daily_store as store
from bot.features.training.announcements import Announcements
from bot.features.training.buttons import TrainingAction
from bot.features.training.tries import day_of
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import FAILURES, Failure, failure_kind, suppress_permanent_failure
from bot.gateway.messages import first_text, send_private
from bot.runtime.time import DAY
from bot.services import Services
from bot.ui.options import RenderOptions
from bot.ui.routes import Route
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_STOPPED_BY = {Failure.CHANNEL_GONE: "gone", Failure.NO_ACCESS: "no_access", Failure.LOCKED: "no_access"}
"""The failures that turn the daily post off, each with its key under `settings.stopped`. Others are retried."""
MESSAGES_SEARCHED = 1000
"""How many of a day's messages are searched for its announcement."""


class DailyPost(Cog, Feature):
    """Posts once a day on each server that has turned it on in `/settings`."""

    def __init__(self, services: Services, announcements: Announcements) -> None:
        super().__init__(services)
        self._daily = self.scheduler.job("Announcing the day's puzzles", self._begin_day)
        self._posting = self.scheduler.job("Announcing the day's puzzles on server {}", self._post, at_once=1)
        self._attempted: LRUCache[tuple[int, date], bool] = LRUCache(10_000)
        """The channels and days for which a post has been sent, though it may have failed."""
        self._started_on = day_of(self.clock.wall())
        self._unanswered: dict[int, int] = {}
        """By channel, the id of its latest announcement, as long as nobody is known to have written since."""
        self.announcements = announcements

    async def come_online(self) -> None:
        self._unanswered.clear()  # Messages may have been missed, and now only a channel's last one is known.
        for guild_id, posted in (await store.latest_announcements(self.db)).items():
            guild = self.client.get_guild(guild_id)
            channel = guild.get_channel_or_thread(posted.channel_id) if guild else None
            if getattr(channel, "last_message_id", None) == posted.message_id:
                self._unanswered[posted.channel_id] = posted.message_id
        self._daily.start()
        await self.announcements.redraw(guild_id=None)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.client.user:
            self._unanswered.pop(message.channel.id, None)

    async def settings_section(self, guild_id: int, options: RenderOptions) -> Screen:
        return daily_screens.setting(*await store.daily_post(self.db, guild_id), options.words)

    @button(TrainingAction.DAILY)
    async def switch(self, interaction: Interaction, route: Route) -> None:
        guild_id = require_manager(self, interaction)
        wanted = route.value(bool)
        if wanted:
            access.require(interaction)
        await store.set_daily_channel(self.db, guild_id, interaction.channel_id if wanted else None)
        await show_settings(self, interaction, guild_id)
        self._daily.start()

    @button(TrainingAction.DAILY_HERE)
    async def turn_on_here(self, interaction: Interaction, route: Route) -> None:
        guild_id = require_manager(self, interaction, otherwise="managers_only")
        access.require(interaction)
        await store.set_daily_channel(self.db, guild_id, interaction.channel_id)
        await send_private(interaction, await self.settings_section(guild_id, self.options_for(interaction)))
        self._daily.start()

    async def _begin_day(self) -> None:
        """Start the post of each server that has no announcement yet, and run again at midnight."""
        self._daily.start(after=DAY - self.clock.wall() % DAY)
        for guild_id in await store.daily_posts_due(self.db, day_of(self.clock.wall()).toordinal()):
            self._posting.start(guild_id)

    async def _post(self, guild_id: int) -> None:
        """Post today's announcement, unless it turns out to be there."""
        today = day_of(self.clock.wall())
        channel_id = (await store.daily_posts_due(self.db, today.toordinal(), guild_id)).get(guild_id)
        if channel_id is None:
            return
        options = self.delivery.styles.of_server(guild_id)
        draw = await self.announcements.drawing(guild_id, today.toordinal())
        save = partial(self._save, guild_id, today, channel_id)
        is_in_doubt = (channel_id, today) in self._attempted or today == self._started_on
        self._attempted[channel_id, today] = True
        try:
            message_id = await self._find_posted(channel_id, today) if is_in_doubt else None
            if message_id or self._may_have_posted_unseen(channel_id, today):
                await save(message_id, 0)
            else:
                live = LiveMessage(channel_id, None, 0, options, draw, save, nonce=f"{channel_id}:{today:%m%d}")
                await self.delivery.live_messages.update(live)
                if posted := await store.announcement(self.db, guild_id, today.toordinal()):
                    self._unanswered[channel_id] = posted.message_id
        except FAILURES as error:
            reason = _STOPPED_BY.get(failure_kind(error))
            if reason is None:
                raise
            log.warning("The day's puzzles were not announced on server %s: %s", guild_id, error)
            await store.stop_daily_post(self.db, guild_id, channel_id, reason)
        self.announcements.check(guild_id)

    async def _save(self, guild_id: int, day: date, channel_id: int, message_id: int | None, drawn: int) -> None:
        """Store the new announcement. It replaces the one before, if nobody has written since that."""
        replaces = self._unanswered.get(channel_id)
        await store.note_daily_post(self.db, guild_id, day.toordinal(), channel_id, replaces, message_id, drawn)
        self._unanswered.pop(channel_id, None)
        self.delivery.expiring_messages.catch_up()

    async def _find_posted(self, channel_id: int, day: date) -> int | None:
        """Search the channel for an announcement that a crash, a restore or a lost response left unrecorded."""
        heading = daily_screens.countdown_to_end_of(day)
        just_before = datetime.combine(day, time(), UTC) - timedelta(minutes=1)
        channel = self.client.get_partial_messageable(channel_id)
        with suppress_permanent_failure():
            async with self.delivery.budget.request(Priority.BACKGROUND):
                async for found in channel.history(limit=MESSAGES_SEARCHED, after=just_before):
                    if found.author == self.client.user and heading in first_text(found):
                        return found.id
        return None

    def _may_have_posted_unseen(self, channel_id: int, day: date) -> bool:
        """Return whether the database is a backup, and the bot may not read what it has posted in the channel since."""
        channel = self.client.get_channel(channel_id)
        if not self.services.was_restored or day != self._started_on or not isinstance(channel, discord.TextChannel):
            return False
        return not channel.permissions_for(channel.guild.me).read_message_history
