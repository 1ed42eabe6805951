"""The matches whose messages may be behind, and when to try each again.

This is only a cache of what the database says that Discord has been told. At start-up it is filled from there.
"""

from collections import Counter, deque
from collections.abc import Awaitable, Callable

from bot.delivery.sync_state import SyncState
from bot.gateway.budget import Priority
from bot.gateway.failures import Failure
from bot.runtime.back_off import RETRY_SECONDS, pause_after
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import NEVER
from bot.store import messages as store
from bot.store.database import Database

LATER = 60
"""The longest that a saved change waits to be shown, and that a shown one waits to be noted in the database."""
FIRST_BACK_OFF_SECONDS = {Failure.NO_ACCESS: 60, Failure.LOCKED: 60, Failure.TOO_MANY_EDITS: 6}
LONGEST_BACK_OFF = 3600
"""Discord bans a host that keeps being refused, so each wait is twice the last, up to this."""
LONGEST_IN_OUTAGE = 60
"""An outage's errors do not count towards a ban."""
NOTE_EVERY = 200
AT_ONCE = 8
"""How many matches of one priority are brought up to date at a time."""


class Backlog:
    """Keeps each match's SyncState, and hands the match to `sync` when its time comes."""

    def __init__(self, db: Database, scheduler: Scheduler, sync: Callable[[str], Awaitable[None]]) -> None:
        self._db = db
        self._scheduler = scheduler
        self._sync = sync
        self.states: dict[str, SyncState] = {}
        self._shown: dict[str, int] = {}
        """Versions shown but not yet noted. They are written in batches, so that a click costs one commit."""
        self._queues: dict[Priority, deque[str]] = {priority: deque() for priority in Priority}
        self._workers: Counter[Priority] = Counter()
        self._in_outage: dict[str, float] = {}
        """The matches that are waiting because of an outage, and when each last tried."""
        self.on_outage: Callable[[], None] = lambda: None
        """It is called when a request has failed as in an outage."""

    def of(self, match_id: str) -> SyncState:
        """While a match has a state it is not noted as shown, so that a restart would draw its table again."""
        if match_id not in self.states:
            self.states[match_id] = SyncState(painted=self._shown.pop(match_id, -1))
        return self.states[match_id]

    def remind(self, match_id: str, seconds: float = 0) -> SyncState:
        """Sync the match in `seconds`, unless it is due sooner."""
        state = self.of(match_id)
        state.due = min(state.due, self._scheduler.clock() + seconds)
        self._scheduler.wake(self._queue_those_due, state.due)
        return state

    def back_off(self, match_id: str, failure: Failure) -> None:
        """A try has failed. Wait `first` seconds, and twice as long after each further failure."""
        state = self.of(match_id)
        first = FIRST_BACK_OFF_SECONDS.get(failure, RETRY_SECONDS)
        longest = LONGEST_IN_OUTAGE if failure in (Failure.OUTAGE, Failure.TOO_MANY_EDITS) else LONGEST_BACK_OFF
        state.note_failure(failure, self._scheduler.clock.wall())
        state.due = NEVER
        self.remind(match_id, pause_after(state.failures, first, longest))
        if failure in (Failure.OUTAGE, Failure.RATE_LIMITED):
            self._in_outage[match_id] = self._scheduler.clock()
            self.on_outage()

    def end_outage(self) -> None:
        """A request has got through, so those that an outage stopped are tried again.

        One that failed only just now waits a little, or a match that always fails would be tried without pause.
        """
        waiting = self._in_outage
        self._in_outage = {}
        for match_id, tried_at in waiting.items():
            if match_id in self.states:
                self.remind(match_id, max(0, tried_at + RETRY_SECONDS - self._scheduler.clock()))

    def settle(self, match_id: str, shown: int | None) -> None:
        """Nothing more is to be done for this match. `shown` is the version to note, if any."""
        del self.states[match_id]
        if shown is not None:
            self._shown[match_id] = shown
            full = len(self._shown) == NOTE_EVERY
            self._scheduler.wake(self.note, 0 if full else self._scheduler.clock() + LATER)

    async def note(self) -> float:
        """Write down the versions that have been shown."""
        if batch := dict(self._shown):
            await store.mark_shown(self._db, batch)
            self._shown = {match_id: shown for match_id, shown in self._shown.items() if batch.get(match_id) != shown}
        return NEVER

    async def recover(self) -> None:
        """Take up whatever was left undone when the bot last stopped."""
        for match_id in await store.behind(self._db):
            self.remind(match_id).behind_since = -NEVER
        for match_id, message_id in await store.old_messages(self._db):
            self.remind(match_id).old_message_ids.add(message_id)

    async def _queue_those_due(self) -> float:
        now = self._scheduler.clock()
        soonest = NEVER
        for match_id, state in self.states.items():
            if state.due <= now:
                state.due = NEVER
                self._queues[state.priority].append(match_id)
            soonest = min(soonest, state.due)
        for priority, queue in self._queues.items():
            for _ in range(min(AT_ONCE - self._workers[priority], len(queue))):
                self._workers[priority] += 1
                self._scheduler.spawn(self._work_through(priority))
        return soonest

    async def _work_through(self, priority: Priority) -> None:
        queue = self._queues[priority]
        try:
            while queue:
                match_id = queue.popleft()
                if match_id in self.states:
                    await self._sync(match_id)
        finally:
            self._workers[priority] -= 1
