"""Announcing the day's puzzles, in the channel that a server has chosen for it."""

import logging
from datetime import UTC, datetime, time, timedelta

import discord

from bot.cogs.base import Cog, Services
from bot.display.budget import Priority
from bot.display.failures import FAILURES, Failure, kind_of
from bot.display.messages import first_text, message
from bot.matches.exercises import day_of
from bot.matches.scheduler import RETRY_SECONDS, BackOff
from bot.recent import Recent
from bot.store import learning
from bot.store.errors import StoreError
from bot.ui import exercises

log = logging.getLogger(__name__)

_STOPPED_BY = {Failure.CHANNEL_GONE: "gone", Failure.NO_ACCESS: "no_access", Failure.LOCKED: "no_access"}
"""The failures that turn a post off, each with its key under `settings.stopped`. Any other may pass."""


class DailyPost(Cog):
    """Posts once a day for each server that has asked. It has no commands: `/settings` turns it on."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._posting = False
        self._back_off = BackOff(self.matches.clock)
        self._arrived: Recent[tuple[int, str], bool] = Recent(1000)
        """By channel and text, whether a post has been seen there. Discord can take one and still answer 503."""

    @Cog.listener()
    async def on_message(self, posted: discord.Message) -> None:
        if posted.author == self.client.user and (key := (posted.channel.id, first_text(posted))) in self._arrived:
            self._arrived[key] = True

    @Cog.listener()
    async def on_ready(self) -> None:
        """Only now are the servers' languages known."""
        self.scheduler.wake(self._begin_posting)

    @Cog.listener()
    async def on_daily_post_wanted(self) -> None:
        self.scheduler.wake(self._begin_posting)

    async def _begin_posting(self) -> float:
        now = self.matches.clock()
        if self._posting:
            return now + RETRY_SECONDS
        self._posting = True
        self.scheduler.spawn(self._post_those_due())
        return datetime.combine(day_of(now) + timedelta(days=1), time(), UTC).timestamp()

    async def _post_those_due(self) -> None:
        today = day_of(self.matches.clock()).toordinal()
        all_posted = False
        try:
            due = await learning.daily_posts_due(self.matches.db, today)
            all_posted = all([await self._post(row["guild_id"], row["channel_id"]) for row in due])
        except StoreError as error:
            log.warning("The day's puzzles must wait to be announced: %s", error)
        finally:
            self._posting = False
        if all_posted:
            self._back_off.succeeded()
        else:
            self._back_off.failed()
            self.scheduler.wake(self._begin_posting, self._back_off.until or 0)

    async def _post(self, guild_id: int, channel_id: int) -> bool:
        """False if it is to be tried again. The day is noted first, so that a crash cannot post it twice."""
        db = self.matches.db
        today = day_of(self.matches.clock())
        screen = exercises.daily_post(today, self.stage.looks.of_server(guild_id))
        await learning.set_last_daily_post(db, guild_id, today.toordinal())
        key = (channel_id, str(screen[0]))
        is_first_try = key not in self._arrived
        if self._arrived.setdefault(key, False):
            return True
        nonce = f"{channel_id}:{today:%m%d}"  # For a few minutes, Discord drops a second message that has the same.
        try:
            async with self.stage.budget.request(Priority.BACKGROUND):
                await self.client.get_partial_messageable(channel_id).send(**message(screen), nonce=nonce)
        except FAILURES as error:
            await learning.set_last_daily_post(db, guild_id, today.toordinal() - 1)
            if is_first_try:
                log.warning("The day's puzzles were not announced on server %s: %s", guild_id, error)
            reason = _STOPPED_BY.get(kind_of(error))
            if reason is None:
                return False
            await learning.stop_daily_post(db, guild_id, channel_id, reason)
        return True
