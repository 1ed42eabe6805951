"""A worker process apart from the computers', so that slow work delays neither a click nor a live game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.runtime.limiter import Limit, Limiter
from bot.runtime.pool import Pool
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import NEVER

T = TypeVar("T")

SECONDS = 30
"""What one piece of work may take, before its worker is taken to have hung."""
IDLE_SECONDS = 120
"""A worker that has had nothing to do for this long ends, since it takes half as much memory as the bot."""
SLOW_JOBS = Limit("too_often", 30, 120)


class BackgroundWorker:
    """The worker for whatever is slow and is not a live game's move, such as a picture."""

    def __init__(self, limiter: Limiter, scheduler: Scheduler) -> None:
        self._limiter = limiter
        self._scheduler = scheduler
        self._needed_until = 0.0
        self.pool = Pool(1)

    @contextmanager
    def limited_for(self, user_id: int) -> Iterator[None]:
        """Each person has one piece of work here at a time, and only so many a minute."""
        with self._limiter.one_at_a_time("worker", user_id):
            self._limiter.spend(SLOW_JOBS, user_id)
            yield

    async def call(self, function: Callable[..., T], *arguments: object, seconds: float = SECONDS) -> T:
        answer = await self.pool.call(function, *arguments, seconds=seconds)
        self._needed_until = self._scheduler.clock() + IDLE_SECONDS
        self._scheduler.wake(self._end_if_idle, self._needed_until)
        if answer is None:
            raise Refusal("unexpected")
        return answer

    async def _end_if_idle(self) -> float:
        if self._needed_until > self._scheduler.clock():
            return self._needed_until
        if not self.pool.questions:
            await self.pool.close()
        return NEVER
