"""The one timer. Whatever is due is read off the database, so a restart loses nothing."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.errors import DamagedPage, StoreError

log = logging.getLogger(__name__)

NEVER = math.inf
RETRY_SECONDS = 10
LONGEST_SLEEP = 3600
"""A timer counts the machine's waking seconds, so look at the real time at least this often."""
SET_BACK_BY = 1.0
"""The clock is taken to have been set back when it reads this much earlier than it should."""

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
    """Runs each chore when it is due, one at a time, and keeps the background tasks until they end."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.tasks: set[asyncio.Task[Any]] = set()
        self.set_back_listeners: list[Callable[[float], None]] = []
        """Each is told by how many seconds, when the machine's clock is found to have been set back."""
        self._due: dict[Chore, float] = {}
        self._failing: dict[Chore, BackOff] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._latest_reading = -math.inf
        self._running = False
        self._stopped = False

    def wake(self, chore: Chore, at: float = 0) -> None:
        """Run `chore` no later than `at`."""
        self._read_clock()
        if at < self._due.get(chore, NEVER):
            self._due[chore] = at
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

    def _read_clock(self, expected: float = -math.inf) -> float:
        """The time. If the clock has been set back, each chore is moved back with it, and waits no longer."""
        now = self.clock()
        set_back = max(expected, self._latest_reading) - now
        self._latest_reading = now
        if set_back > SET_BACK_BY:
            self._due = {chore: at - set_back for chore, at in self._due.items()}
            for listener in self.set_back_listeners:
                listener(set_back)
        return now

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._running or self._stopped or not self._due:
            return
        now = self.clock()
        delay = min(min(self._due.values()) - now, LONGEST_SLEEP)
        if delay <= 0:
            self._start_due_chores(now)
        else:
            self._timer = asyncio.get_running_loop().call_later(delay, self._start_due_chores, now + delay)

    def _start_due_chores(self, expected: float) -> None:
        self._running = True
        now = self._read_clock(expected)
        self.spawn(self._run([chore for chore, at in self._due.items() if at <= now]))

    async def _run(self, chores: Sequence[Chore]) -> None:
        for chore in chores:
            del self._due[chore]
            try:
                self.wake(chore, await chore())
                self._failing.pop(chore, None)
            except Exception as error:
                report(error, "Scheduled work")
                back_off = self._failing.setdefault(chore, BackOff(self.clock))
                back_off.failed()
                self.wake(chore, back_off.until or 0)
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


class Snooze:
    """Matches to leave alone for a while, so that one that keeps failing holds up no other."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._periods: dict[str, tuple[float, float]] = {}
        """For each match, when its rest began and when it ends."""

    def __len__(self) -> int:
        return len([match_id for match_id in self._periods if self._is_resting(match_id)])

    def add(self, match_id: str, seconds: float) -> None:
        now = self._clock()
        self._periods[match_id] = (now, now + seconds)

    def forget_ended(self) -> None:
        self._periods = {match_id: period for match_id, period in self._periods.items() if self._is_resting(match_id)}

    def due(self, match_id: str, at: float) -> float:
        """`at`, or the end of the match's rest if that is later."""
        if not self._is_resting(match_id):
            return at
        _, end = self._periods[match_id]
        return max(at, end)

    def _is_resting(self, match_id: str) -> bool:
        """A rest that has not begun yet was given before the clock was set back, and is over."""
        began, end = self._periods.get(match_id, (0, 0))
        return began <= self._clock() < end


class BackOff:
    """A pause for a whole chore, when what fails is the database rather than one match. Each is twice the last."""

    LONGEST = 300

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._began = 0.0
        self._seconds = 0.0

    @property
    def until(self) -> float | None:
        """When the pause ends, if there is one."""
        end = self._began + self._seconds
        return end if self._began <= self._clock() < end else None

    def failed(self) -> bool:
        """Begin a pause, unless one has begun. Returns whether this did."""
        if self.until is not None:
            return False
        self._began = self._clock()
        self._seconds = min(max(RETRY_SECONDS, 2 * self._seconds), self.LONGEST)
        return True

    def succeeded(self) -> None:
        self._seconds = 0
