"""What Discord is still owed for each match, and when to try again.

This is only a cache of the database's `shown`, `ping_no` and `litter`: at start-up it is filled from them.
"""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.matches.scheduler import NEVER, Scheduler
from bot.store import messages as store
from bot.store.database import Database

LATER = 60
"""The longest that a saved change waits to be shown, and that a shown one waits to be noted in the database."""
LONGEST_BACK_OFF = 3600
NOTE_EVERY = 200
AT_ONCE = 8


@dataclass(slots=True)
class Debt:
    due: float = NEVER
    failures: int = 0
    blocked: bool = False
    """The last failure was for want of access."""
    edits: int = 0
    """How many requests that draw the table are in flight."""
    painted: int = -1
    """The version that the table is known to show."""
    stale: bool = False
    """An edit failed, or was out of date when it ended and may have landed last. Only a later repaint settles that."""
    repost: bool = False
    announce: bool = False
    """The table is yet to be posted for the first time, and may ping whoever is invited."""
    litter: set[int] = field(default_factory=set)
    """Tables other than the current one."""
    writes: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """Notes of messages that were sent. They go to the database before anything else is sent, or it would be twice."""
    paying: bool = False
    again: bool = False


class Backlog:
    def __init__(self, db: Database, scheduler: Scheduler, pay: Callable[[str], Awaitable[None]]) -> None:
        self._db = db
        self._scheduler = scheduler
        self._pay = pay
        self.debts: dict[str, Debt] = {}
        self._shown: dict[str, int] = {}
        """Versions shown but not yet noted. They go in batches, so that a click costs one commit."""
        self._queue: deque[str] = deque()
        self._payers = 0

    def of(self, match_id: str) -> Debt:
        """While there is a debt nothing is noted as shown, so that a restart repaints the table."""
        return self.debts.get(match_id) or self.debts.setdefault(match_id, Debt(painted=self._shown.pop(match_id, -1)))

    def remind(self, match_id: str, seconds: float = 0) -> Debt:
        debt = self.of(match_id)
        debt.due = min(debt.due, self._scheduler.clock() + seconds)
        self._scheduler.wake(self._sweep, debt.due)
        return debt

    def back_off(self, match_id: str, first: float) -> None:
        """Wait twice as long after each failure in a row: Discord bans a host that keeps being refused."""
        debt = self.of(match_id)
        debt.due = NEVER
        self.remind(match_id, min(first * 2 ** min(debt.failures, 12), LONGEST_BACK_OFF))
        debt.failures += 1

    def settle(self, match_id: str, shown: int | None) -> None:
        del self.debts[match_id]
        if shown is not None:
            self._shown[match_id] = shown
            self._scheduler.wake(self.note, 0 if len(self._shown) == NOTE_EVERY else self._scheduler.clock() + LATER)

    async def note(self) -> float:
        if batch := dict(self._shown):
            await store.mark_shown(self._db, batch)
            self._shown = {match_id: shown for match_id, shown in self._shown.items() if batch.get(match_id) != shown}
        return NEVER

    async def recover(self) -> None:
        for match_id in await store.behind(self._db):
            self.remind(match_id)
        for match_id, message_id in await store.litter(self._db):
            self.remind(match_id).litter.add(message_id)

    async def _sweep(self) -> float:
        now, soonest = self._scheduler.clock(), NEVER
        for match_id, debt in self.debts.items():
            if debt.due <= now:
                debt.due = NEVER
                self._queue.append(match_id)
            soonest = min(soonest, debt.due)
        while self._payers < min(AT_ONCE, len(self._queue)):
            self._payers += 1
            self._scheduler.spawn(self._drain())
        return soonest

    async def _drain(self) -> None:
        try:
            while self._queue:
                await self._pay(self._queue.popleft())
        finally:
            self._payers -= 1
