"""The bot's one timer. Its jobs read what is due from the database, so a restart loses nothing."""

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

MAX_SLEEP_SECONDS = 3600
"""A timer stops while the machine is suspended, so check the real time at least this often."""

Job = Callable[[], Awaitable[float]]
"""A function that does what is due, without waiting for the network, and returns when it is next due."""


@dataclass(frozen=True)
class _SpawnJob:
    """A job that spawns `work`. Two for the same work are equal, so it is never due twice."""

    scheduler: "Scheduler"
    work: Callable[[], Coroutine[Any, Any, Any]]

    async def __call__(self) -> float:
        self.scheduler.spawn(self.work())
        return NEVER


class Scheduler:
    """Runs each job when it is due, one at a time, and keeps the background tasks until they end."""

    def __init__(self, clock: Callable[[], float], network_errors: tuple[type[Exception], ...] = ()) -> None:
        self.network_errors = network_errors
        """The exceptions that a request can raise through no fault of the bot's."""
        self.clock = SteadyClock(clock)
        """The clock that jobs are timed by. Convert a stored time with `clock.of` first."""
        self.tasks: set[asyncio.Task[Any]] = set()
        self._due: dict[Job, float] = {}
        self._back_offs: defaultdict[object, BackOff] = defaultdict(lambda: BackOff(self.clock))
        self._timer: asyncio.TimerHandle | None = None
        self._running = False
        self._stopped = False

    def wake(self, job: Job, at: float = 0) -> None:
        """Run `job` no later than `at`, unless it is backing off after a failure."""
        if job in self._back_offs:
            at = max(at, self._back_offs[job].until)
        if at < self._due.get(job, NEVER):
            self._due[job] = at
            self._set_timer()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """Run `work` as a background task, until it ends or the scheduler stops."""
        if self._stopped:
            work.close()
            return
        task = asyncio.get_running_loop().create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._task_ended)

    def spawn_later(self, work: Callable[[], Coroutine[Any, Any, Any]], seconds: float) -> None:
        """Spawn `work` after a delay. Unlike a job, it may wait for the network."""
        self.wake(_SpawnJob(self, work), self.clock() + seconds)

    def retry(self, work: Callable[[], Coroutine[Any, Any, Any]]) -> None:
        """Spawn failed `work` again after a pause, which grows with each failure until `succeeded` resets it."""
        self._back_offs[work].failed()
        self.wake(_SpawnJob(self, work), self._back_offs[work].until)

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
        now = self.clock()  # First, since a clock that was set back wakes a job, which sets the timer.
        if self._timer:
            self._timer.cancel()
        if self._running or self._stopped or not self._due:
            return
        delay = min(min(self._due.values()) - now, MAX_SLEEP_SECONDS)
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
    """Log a failure that will be retried: the database's in one line, and any other with its traceback."""
    if isinstance(error, DamagedPage):
        return  # The database has logged this already, once.
    if isinstance(error, StoreError):
        log.warning("%s must wait for the database: %s", what, error)
    else:
        log.error("%s failed", what, exc_info=error)
