"""The one timer. Whatever is due is read off the database, so a restart loses nothing."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from bot.runtime.back_off import BackOff
from bot.runtime.time import NEVER, SteadyClock
from bot.store.errors import DamagedPage, StoreError

log = logging.getLogger(__name__)

LONGEST_SLEEP = 3600
"""A timer counts the machine's waking seconds, so look at the real time at least this often."""

Job = Callable[[], Awaitable[float]]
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
    """Runs each chore when it is due, one at a time, and keeps the background tasks until they end."""

    def __init__(self, clock: Callable[[], float], network_errors: tuple[type[Exception], ...] = ()) -> None:
        self.network_errors = network_errors
        """What a request can raise through no fault of the bot's."""
        self.clock = SteadyClock(clock)
        """Chores go by this, so a stored time is first put through `clock.of`."""
        self.tasks: set[asyncio.Task[Any]] = set()
        self._due: dict[Job, float] = {}
        self._back_offs: defaultdict[object, BackOff] = defaultdict(lambda: BackOff(self.clock))
        """For each chore or work whose last try failed."""
        self._timer: asyncio.TimerHandle | None = None
        self._running = False
        self._stopped = False

    def wake(self, job: Job, at: float = 0) -> None:
        """Run `job` no later than `at`, unless it has just failed."""
        if job in self._back_offs:
            at = max(at, self._back_offs[job].until)
        if at < self._due.get(job, NEVER):
            self._due[job] = at
            self._set_timer()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """Do `work` in the background, until it ends or the scheduler stops."""
        if self._stopped:
            work.close()
            return
        task = asyncio.get_running_loop().create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._task_ended)

    def spawn_later(self, work: Callable[[], Coroutine[Any, Any, Any]], seconds: float) -> None:
        """For work that waits for the network, and so cannot be a chore itself."""
        self.wake(_Spawning(self, work), self.clock() + seconds)

    def retry(self, work: Callable[[], Coroutine[Any, Any, Any]]) -> None:
        """`work` has failed. Start it again after a pause, which grows until it calls `succeeded`."""
        self._back_offs[work].failed()
        self.wake(_Spawning(self, work), self._back_offs[work].until)

    def succeeded(self, work: object) -> None:
        self._back_offs.pop(work, None)

    async def stop(self) -> None:
        self._stopped = True
        self._set_timer()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    def _task_ended(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            report(error, "A background task")

    def _set_timer(self) -> None:
        now = self.clock()  # First, since a clock that was set back wakes a chore, which sets the timer.
        if self._timer:
            self._timer.cancel()
        if self._running or self._stopped or not self._due:
            return
        delay = min(min(self._due.values()) - now, LONGEST_SLEEP)
        if delay <= 0:
            self._start_due_jobs(now)
        else:
            self._timer = asyncio.get_running_loop().call_later(delay, self._start_due_jobs, now + delay)

    def _start_due_jobs(self, expected: float) -> None:
        self._running = True
        now = self.clock(expected)
        self.spawn(self._run([job for job, at in self._due.items() if at <= now]))

    async def _run(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            del self._due[job]
            try:
                again_at = await job()
                self.succeeded(job)
            except Exception as error:
                report(error, "Scheduled work")
                self._back_offs[job].failed()
                self._due.pop(job, None)
                again_at = 0
            self.wake(job, again_at)
        self._running = False
        self._set_timer()


def report(error: Exception, what: str) -> None:
    """Log a failure that will be tried again: the host's trouble in a line, ours with its traceback."""
    if isinstance(error, DamagedPage):
        return  # The database has told the host, once.
    if isinstance(error, StoreError):
        log.warning("%s must wait for the database: %s", what, error)
    else:
        log.error("%s failed", what, exc_info=error)
