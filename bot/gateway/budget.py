"""One budget for the requests made with the bot's own token, of which Discord allows 50 a second."""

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
    """How much a request matters. Its value is how many requests a second it may bring the total up to.

    So the less urgent always leave room for the more urgent, which then need not queue behind them.
    """

    AWAITED = 40
    """Someone is looking at the screen."""
    PING = 34
    BACKGROUND = 28
    """Mass redraws, uploads and tidying up."""
    DIRECT = 20
    """Direct messages, which hold up no table."""


CEILING = 44
"""The most that are sent in a second, counting those that discord.py repeats or has held back."""
WINDOW = 1.0
LONGEST_WAIT = 10
"""After this many seconds without room, a request of any priority joins the queue of those that are awaited."""
LONGEST_JOURNEY = 1.0
"""A request is taken to have reached Discord after this long, even if its answer has not come."""


@dataclass(slots=True)
class _Spent:
    """One request. It counts until a second after Discord got it, so that delays cannot bunch requests together."""

    counts_until: float

    def note_answer(self) -> None:
        self.counts_until = min(self.counts_until, time.monotonic() + WINDOW)


class _Tally:
    """The requests that Discord may be counting just now."""

    def __init__(self) -> None:
        self._spent: list[_Spent] = []
        self._queue = asyncio.Lock()

    def count(self) -> int:
        now = time.monotonic()
        self._spent = [spent for spent in self._spent if spent.counts_until > now]
        return len(self._spent)

    def add(self) -> _Spent:
        self._spent.append(_Spent(time.monotonic() + LONGEST_JOURNEY + WINDOW))
        return self._spent[-1]

    async def add_in_turn(self, limit: int) -> _Spent:
        """Add a request once there are fewer than `limit`. Those who wait are served in order."""
        async with self._queue:
            while self.count() >= limit:
                await self.one_has_ended()
            return self.add()

    async def one_has_ended(self) -> None:
        soonest = min(spent.counts_until for spent in self._spent)
        await asyncio.sleep(min(soonest - time.monotonic(), WINDOW))


class Budget:
    """Makes each request wait until there is room for it."""

    def __init__(self) -> None:
        self._tally = _Tally()

    @property
    def under_pressure(self) -> bool:
        """Whether even a request that someone is waiting for would find no room."""
        return self._tally.count() >= Priority.AWAITED

    @asynccontextmanager
    async def request(self, priority: Priority | Callable[[], Priority]) -> AsyncIterator[None]:
        """Make one request in the block. Give a function if its priority can rise while it waits."""
        spent = await self._wait_for_room(priority if callable(priority) else lambda: priority)
        try:
            yield
        finally:
            spent.note_answer()

    async def _wait_for_room(self, priority: Callable[[], Priority]) -> _Spent:
        queue_at = time.monotonic() + LONGEST_WAIT
        while priority() < Priority.AWAITED and time.monotonic() < queue_at:
            if self._tally.count() < priority():
                return self._tally.add()
            await self._tally.one_has_ended()
        return await self._tally.add_in_turn(Priority.AWAITED)


class RateLimitedConnector(aiohttp.TCPConnector):
    """A client's connections. It holds all that bears the bot's token to the CEILING, as it leaves.

    The Budget alone cannot: within one of its requests, discord.py may wait for a channel, or try five times.
    """

    def __init__(self) -> None:
        super().__init__(limit=0)
        self._tally = _Tally()

    async def connect(self, req: aiohttp.ClientRequest, *arguments: Any, **options: Any) -> Connection:
        spent = await self._tally.add_in_turn(CEILING) if "Authorization" in req.headers else None
        connection = await super().connect(req, *arguments, **options)
        if spent:
            connection.add_callback(spent.note_answer)  # It is called when the answer has been read.
        return connection
