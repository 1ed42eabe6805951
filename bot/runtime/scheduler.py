"""The one job runner: it runs a function for a key at a given time, and again after a back-off if that fails.

Nothing here is stored. A job reads what is due from the database, so a restart loses nothing.
"""

import asyncio
import math
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVarTuple

from bot.runtime.back_off import BackOff, Network
from bot.runtime.time import HOUR, NEVER, SteadyClock

Key = TypeVarTuple("Key")


@dataclass(eq=False)
class Job(Generic[*Key]):
    """A function that runs in the background. Its arguments are its key, and it never runs twice at once for a key."""

    _scheduler: "Scheduler"
    _back_off: BackOff
    _work: Callable[[*Key], Awaitable[object]]
    _at_once: float
    _queue_of: Callable[[*Key], int]

    def __post_init__(self) -> None:
        self._queues: defaultdict[int, OrderedDict[tuple[*Key], None]] = defaultdict(OrderedDict)
        self._workers: Counter[int] = Counter()
        self._running: dict[tuple[*Key], bool] = {}
        """For each key that is being worked on, whether it has been requested again since the work began."""

    @property
    def is_full(self) -> bool:
        """Whether a key that fell due now might have to queue."""
        return self._workers.total() >= self._at_once

    def is_running(self, *key: *Key) -> bool:
        return key in self._running

    def start(self, *key: *Key, after: float = 0, at: float = 0) -> None:
        """Run the job `after` so many seconds, or `at` a time on the scheduler's clock, unless it is due sooner.

        Any run uses up the request, so a job that finds that it has come too early must start itself again.
        """
        self._scheduler.wake(self, key, max(at, self._scheduler.clock() + after))

    def cancel(self, *key: *Key) -> None:
        """Withdraw a start whose time has not come."""
        self._scheduler.due.pop((self, key), None)

    async def run(self, *key: *Key) -> None:
        """Run the job now, and raise nothing. If it is running already, return at once, and start it when that ends."""
        is_under_way = key in self._running
        self._running[key] = is_under_way
        if is_under_way:
            return
        self.cancel(*key)
        try:
            await self._work(*key)
            self._back_off.reset(*key)
            if self._running[key]:
                self.start(*key)
        except Exception as error:
            self.cancel(*key)
            self.start(*key, at=self._back_off.failed(error, *key))
        finally:
            del self._running[key]

    def enqueue(self, key: tuple[*Key]) -> None:
        """Queue a key that has fallen due. Only the scheduler calls this."""
        queue = self._queue_of(*key)
        self._queues[queue][key] = None
        if self._workers[queue] < self._at_once:
            self._workers[queue] += 1
            self._scheduler.spawn(self._work_through(queue))

    async def _work_through(self, queue: int) -> None:
        try:
            while self._queues[queue]:
                key, _ = self._queues[queue].popitem(last=False)
                await self.run(*key)
        finally:
            self._workers[queue] -= 1


class Scheduler:
    """Starts each job when it is due, from one timer, and keeps the background tasks until they end."""

    def __init__(self, clock: Callable[[], float], network: Network | None = None) -> None:
        self.clock = SteadyClock(clock)
        """The clock that jobs are timed by. Convert a stored time with `clock.of` first."""
        self.tasks: set[asyncio.Task[Any]] = set()
        self.due: dict[tuple[Job[*tuple[Any, ...]], tuple[Any, ...]], float] = {}
        self.back_off = partial(BackOff, clock=self.clock, network=network or Network())
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = NEVER
        self._stopped = False

    def job(
        self,
        name: str,
        work: Callable[[*Key], Awaitable[object]],
        at_once: float = math.inf,
        queue_of: Callable[[*Key], int] = lambda *key: 0,
    ) -> Job[*Key]:
        """Make a job of a function. `name` says in the log what has failed.

        Keys that are due wait in a queue while `at_once` others are running. There is a separate queue, with the same
        limit, for each value that `queue_of` returns.
        """
        return Job(self, self.back_off(name), work, at_once, queue_of)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run `work` once as a background task, until it ends or the scheduler stops. A failure is only logged."""
        task = asyncio.get_running_loop().create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._task_ended)
        if self._stopped:
            task.cancel()
        return task

    async def stop(self) -> None:
        self._stopped = True
        self._set_timer(NEVER)
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    def _task_ended(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.back_off("A background task").report(error)

    def wake(self, job: Job[*Key], key: tuple[*Key], at: float) -> None:
        """Make a job due no later than `at`. Only `Job.start` calls this."""
        if at < self.due.get((job, key), NEVER):
            self.due[job, key] = at
            fires_in = self._timer.when() - asyncio.get_running_loop().time() if self._timer else NEVER
            if max(0, at - self.clock()) < fires_in:  # After a suspend, a timer that is overdue has yet to fire.
                self._set_timer(at)

    def _set_timer(self, at: float) -> None:
        now = self.clock()
        if self._timer:
            self._timer.cancel()
        self._timer_due = min(at, self._timer_due, now + HOUR)  # Timers stop while the machine is suspended.
        if not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(self._timer_due - now, self._start_those_due)

    def _start_those_due(self) -> None:
        now = self.clock(expected=self._timer_due)
        for job, key in [each for each, at in self.due.items() if at <= now]:
            del self.due[job, key]
            job.enqueue(key)
        self._timer_due = NEVER
        self._set_timer(min(self.due.values(), default=NEVER))
