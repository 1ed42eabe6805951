"""Fetches HEARTBEAT_URL once a minute while the bot is healthy, so that a monitor can tell when it is not."""

import asyncio
import logging
from pathlib import Path

import aiohttp
from yarl import URL

from bot.config import Settings
from bot.gateway import proxy
from bot.hosting.safeguards import inspection, status_file
from bot.runtime.scheduler import Scheduler
from bot.store.errors import UnusableDatabase

log = logging.getLogger(__name__)

EVERY_SECONDS = 60.0
RECHECK_SECONDS = 5.0
"""The wait of a bot that is not healthy, so that the monitor soon hears when it is."""
TIMEOUT_SECONDS = 10.0


class Heartbeat:
    """Sends the heartbeats. A run of failures is logged once, by the host's name alone: the rest is a secret."""

    def __init__(self, settings: Settings, scheduler: Scheduler) -> None:
        self._settings = settings
        self._is_failing = False
        self._clock = scheduler.clock
        self.sending = scheduler.job("The heartbeat", self._send_if_healthy)

    async def _send_if_healthy(self) -> None:
        if not await asyncio.to_thread(_is_healthy, self._settings.database):
            self.sending.start(after=RECHECK_SECONDS)
            return
        next_at = self._clock() + EVERY_SECONDS
        url = URL(self._settings.heartbeat_url)
        failure = await _fetch(url, self._settings)
        if failure and not self._is_failing:
            log.warning("The heartbeat to %s failed (%s). If this lasts, check HEARTBEAT_URL.", url.host, failure)
        elif self._is_failing and not failure:
            log.info("The heartbeat to %s works again.", url.host)
        self._is_failing = bool(failure)
        self.sending.start(at=next_at)


def _is_healthy(database: Path) -> bool:
    """Make the two tests that `status` makes of a running bot."""
    if status_file.contact(database) != status_file.Contact.CONNECTED:
        return False
    try:
        inspection.activity(database)
    except UnusableDatabase:
        return False
    return True


async def _fetch(url: URL, settings: Settings) -> str | None:
    """Request the address, without reading the reply's body. Return why it failed, in words that do not quote it."""
    try:
        through = proxy.client_options(settings, url) if url.scheme == "https" else {}
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS)) as session,
            session.get(url, **through) as reply,
        ):
            return None if reply.ok else f"status {reply.status}"
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return type(error).__name__
