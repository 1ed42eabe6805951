"""The one timer. Whatever is due is read off the database, so a restart loses nothing."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.errors import StoreError

log = logging.getLogger(__name__)

NEVER = math.inf
RETRY_SECONDS = 10
LONGEST_SLEEP = 3600
"""A timer counts the machine's waking seconds, so look at the real time at least this often."""

Chore = Callable[[], Awaitable[float]]
"""Does what is due without waiting for the network, and returns when it next has something to do."""


@dataclass(frozen=True)
class _Spawning:
    """The chore that starts `work`. Two for the same work are equal, so it is never due twice."""

    scheduler: "Scheduler"
    work: Callable[[], Coroutine[Any, Any, Any]]

    async def __call__(self) -> float:
        self.scheduler.spawn(self.work())
        return NEVER


class Scheduler:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.tasks: set[asyncio.Task[Any]] = set()
        self._due: dict[Chore, float] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._running = False
        self._stopped = False

    def wake(self, chore: Chore, at: float = 0) -> None:
        """Run `chore` no later than `at`."""
        if at < self._due.get(chore, NEVER):
            self._due[chore] = at
            self._arm()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """Do `work` in the background, until it ends or the scheduler stops."""
        if self._stopped:
            work.close()
            return
        task = asyncio.get_running_loop().create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._ended)

    def spawn_later(self, work: Callable[[], Coroutine[Any, Any, Any]], seconds: float) -> None:
        """For work that waits for the network, and so cannot be a chore itself."""
        self.wake(_Spawning(self, work), self.clock() + seconds)

    async def stop(self) -> None:
        self._stopped = True
        self._arm()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)

    def _arm(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._running or self._stopped or not self._due:
            return
        delay = min(self._due.values()) - self.clock()
        if delay <= 0:
            self._ring()
        else:
            self._timer = asyncio.get_running_loop().call_later(min(delay, LONGEST_SLEEP), self._ring)

    def _ring(self) -> None:
        self._running = True
        now = self.clock()
        self.spawn(self._run([chore for chore, at in self._due.items() if at <= now]))

    async def _run(self, chores: Sequence[Chore]) -> None:
        for chore in chores:
            del self._due[chore]
            try:
                self.wake(chore, await chore())
            except Exception as error:
                report(error, "Scheduled work")
                self.wake(chore, self.clock() + RETRY_SECONDS)
        self._running = False
        self._arm()


def report(error: Exception, what: str) -> None:
    """Log a failure that will be tried again: the host's trouble in a line, ours with its traceback."""
    if isinstance(error, StoreError):
        log.warning("%s must wait for the database: %s", what, error)
    else:
        log.error("%s failed", what, exc_info=error)


class Snooze:
    """Matches to leave alone for a while, so that one that keeps failing holds up no other."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until: dict[str, float] = {}

    def __len__(self) -> int:
        now = self._clock()
        self._until = {match_id: until for match_id, until in self._until.items() if until > now}
        return len(self._until)

    def add(self, match_id: str, seconds: float) -> None:
        self._until[match_id] = self._clock() + seconds

    def due(self, match_id: str, at: float) -> float:
        return max(at, self._until.get(match_id, at))
