"""A worker process for slow work such as pictures, so that it delays neither a click nor a computer's move."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.runtime.limiter import Limit, Limiter
from bot.runtime.pool import Pool
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler

T = TypeVar("T")

DEFAULT_TIMEOUT_SECONDS = 30
IDLE_SECONDS = 120
"""An idle worker is ended after this long, since it takes half as much memory as the bot."""
SLOW_JOBS = Limit("too_often", 30, 120)


class BackgroundWorker:
    """Runs slow functions in one process, which starts when it is needed and ends when it is idle."""

    def __init__(self, limiter: Limiter, scheduler: Scheduler) -> None:
        self._limiter = limiter
        self._ending = scheduler.job("Ending an idle worker", self._end_if_idle)
        self.pool = Pool(1)

    @contextmanager
    def limited_for(self, user_id: int) -> Iterator[None]:
        """Apply a person's limits to the block: one job at a time, and no more often than `SLOW_JOBS` allows."""
        with self._limiter.one_at_a_time("worker", user_id):
            self._limiter.spend(SLOW_JOBS, user_id)
            yield

    async def call(self, function: Callable[..., T], *arguments: object, seconds: float = DEFAULT_TIMEOUT_SECONDS) -> T:
        """Run a function in the worker and return its result. Raise a Refusal if it fails or returns None."""
        return self._checked(await self.pool.call(function, *arguments, seconds=seconds))

    async def search(self, function: Callable[..., T], *arguments: object) -> T:
        """Run a function as `call` does, and share the time with those who wait, as `Pool.search` does."""
        return self._checked(await self.pool.search(function, *arguments))

    def _checked(self, answer: T | None) -> T:
        """Begin to count the worker's idle time, and refuse a call that failed."""
        self._ending.cancel()
        self._ending.start(after=IDLE_SECONDS)
        if answer is None:
            raise Refusal("unexpected")
        return answer

    async def _end_if_idle(self) -> None:
        if not self.pool.pending_calls:
            await self.pool.close()
