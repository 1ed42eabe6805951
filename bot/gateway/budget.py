"""The rate limiter for requests made with the bot's own token, of which Discord allows 50 a second."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import aiohttp
from aiohttp.connector import Connection


class Priority(IntEnum):
    """How urgent a request is. It is sent only while fewer requests than its value were made in the last second.

    So the less urgent always leave room for the more urgent, which then need not queue behind them.
    """

    AWAITED = 40
    """Someone is waiting to see the result."""
    PING = 34
    BACKGROUND = 28
    """Mass redraws, uploads and clean-up."""
    DIRECT = 20
    """Direct messages, which hold up no table."""


MAX_PER_SECOND = 44
"""The hard limit, which also counts the requests that discord.py repeats or has held back."""
WINDOW_SECONDS = 1.0
PROMOTE_AFTER_SECONDS = 10
"""After this long without room, a request of any priority joins the queue of the AWAITED ones."""
LONGEST_TRANSIT_SECONDS = 1.0
"""A request is taken to have reached Discord after this long, even if its answer has not come."""


@dataclass(slots=True)
class _Request:
    """A sent request. It counts until a second after Discord got it, so that delays cannot bunch requests together."""

    counts_until: float

    def note_answer(self) -> None:
        self.counts_until = min(self.counts_until, time.monotonic() + WINDOW_SECONDS)


class _RecentRequests:
    """The requests that Discord may be counting just now."""

    def __init__(self) -> None:
        self._requests: list[_Request] = []
        self.queue = asyncio.Lock()

    def count(self) -> int:
        now = time.monotonic()
        self._requests = [request for request in self._requests if request.counts_until > now]
        return len(self._requests)

    def add(self) -> _Request:
        self._requests.append(_Request(time.monotonic() + LONGEST_TRANSIT_SECONDS + WINDOW_SECONDS))
        return self._requests[-1]

    async def add_when_below(self, limit: int) -> _Request:
        """Add a request once there are fewer than `limit`. Those who wait are served in order."""
        async with self.queue:
            while self.count() >= limit:
                await self.wait_for_one_to_expire()
            return self.add()

    async def wait_for_one_to_expire(self) -> None:
        soonest = min(request.counts_until for request in self._requests)
        await asyncio.sleep(min(soonest - time.monotonic(), WINDOW_SECONDS))


class Budget:
    """Makes each request wait until there is room for it."""

    def __init__(self) -> None:
        self._recent = _RecentRequests()

    @property
    def under_pressure(self) -> bool:
        """Whether even an AWAITED request would find no room, or would find others waiting for it."""
        return self._recent.queue.locked() or self._recent.count() >= Priority.AWAITED

    @asynccontextmanager
    async def request(self, priority: Priority | Callable[[], Priority]) -> AsyncIterator[None]:
        """Make one request in the block. Give a function if its priority can rise while it waits."""
        request = await self._wait_for_room(priority if callable(priority) else lambda: priority)
        try:
            yield
        finally:
            request.note_answer()

    async def _wait_for_room(self, priority: Callable[[], Priority]) -> _Request:
        queue_at = time.monotonic() + PROMOTE_AFTER_SECONDS
        while priority() < Priority.AWAITED and time.monotonic() < queue_at:
            if self._recent.count() < priority():
                return self._recent.add()
            await self._recent.wait_for_one_to_expire()
        return await self._recent.add_when_below(Priority.AWAITED)


class RateLimitedConnector(aiohttp.TCPConnector):
    """An aiohttp connector that holds all requests with the bot's token to MAX_PER_SECOND, as they leave.

    The Budget alone cannot: within one of its requests, discord.py may wait for a channel, or try five times.
    """

    def __init__(self) -> None:
        super().__init__(limit=0)
        self._recent = _RecentRequests()

    async def connect(self, req: aiohttp.ClientRequest, *arguments: Any, **options: Any) -> Connection:
        request = await self._recent.add_when_below(MAX_PER_SECOND) if "Authorization" in req.headers else None
        connection = await super().connect(req, *arguments, **options)
        if request:
            connection.add_callback(request.note_answer)  # It is called when the answer has been read.
        return connection
