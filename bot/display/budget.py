"""One budget for the requests made with the bot's own token, of which Discord allows 50 a second."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum


class Priority(IntEnum):
    """How much a request matters. Its value is how many requests a second it may bring the total up to.

    So the less urgent always leave room for the more urgent, which then need not queue behind them.
    """

    AWAITED = 40
    """Someone is looking at the screen."""
    PING = 34
    BACKGROUND = 28
    """Mass redraws, uploads and tidying up."""


WINDOW = 1.0
LONGEST_JOURNEY = 1.0
"""A request is taken to have reached Discord after this long, even if its answer has not come."""


@dataclass(slots=True)
class _Spent:
    """One request. It counts until a second after Discord got it, so that delays cannot bunch requests together."""

    counts_until: float


class Budget:
    """Makes each request wait until there is room for it."""

    def __init__(self) -> None:
        self._spent: list[_Spent] = []
        self._queues = {priority: asyncio.Lock() for priority in Priority}

    @property
    def under_pressure(self) -> bool:
        """Whether requests that people are waiting for have used up the room that is kept for them."""
        return self._count() > Priority.PING

    @asynccontextmanager
    async def request(self, priority: Priority) -> AsyncIterator[None]:
        """Make one request in the block."""
        async with self._queues[priority]:
            while self._count() >= priority:
                soonest = min(spent.counts_until for spent in self._spent)
                await asyncio.sleep(min(soonest - time.monotonic(), WINDOW))
            spent = _Spent(time.monotonic() + LONGEST_JOURNEY + WINDOW)
            self._spent.append(spent)
        try:
            yield
        finally:
            spent.counts_until = min(spent.counts_until, time.monotonic() + WINDOW)

    def _count(self) -> int:
        now = time.monotonic()
        self._spent = [spent for spent in self._spent if spent.counts_until > now]
        return len(self._spent)
