"""Announcing the day's puzzles, in the channel that a server has chosen for it."""

import logging
from datetime import UTC, datetime, time, timedelta

from bot.cogs.base import Cog, Services
from bot.display.budget import Priority
from bot.display.failures import FAILURES, Failure, kind_of
from bot.display.looks import server_locale
from bot.display.messages import message
from bot.locales import words_for
from bot.matches.exercises import day_of
from bot.store import learning
from bot.store.errors import StoreError
from bot.ui import exercises

log = logging.getLogger(__name__)

AGAIN_AFTER = 600


class DailyPost(Cog):
    """Posts once a day for each server that has asked. It has no commands: `/settings` turns it on."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._posting = False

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
            return now + AGAIN_AFTER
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
        if not all_posted:
            self.scheduler.wake(self._begin_posting, self.matches.clock() + AGAIN_AFTER)

    async def _post(self, guild_id: int, channel_id: int) -> bool:
        """False if it is to be tried again. The day is noted first, so that a crash cannot post it twice."""
        db = self.matches.db
        today = day_of(self.matches.clock())
        looks = self.stage.looks
        language = looks.chosen(guild_id).language or server_locale(self.client.get_guild(guild_id))
        screen = exercises.daily_post(today, looks.in_language(words_for(language), guild_id))
        await learning.set_last_daily_post(db, guild_id, today.toordinal())
        try:
            async with self.stage.budget.request(Priority.BACKGROUND):
                await self.client.get_partial_messageable(channel_id).send(**message(screen))
        except FAILURES as error:
            await learning.set_last_daily_post(db, guild_id, today.toordinal() - 1)
            if kind_of(error) in (Failure.OUTAGE, Failure.OTHER):
                return False
            await learning.set_daily_channel(db, guild_id, None)
        return True
