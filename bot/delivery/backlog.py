"""The matches whose messages may be out of date, and when to sync each.

This only caches what the database says that Discord shows, and is filled from there at start-up.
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

LONGEST_DELAY_SECONDS = 60
"""The longest that a saved change waits to be shown, and that a shown one waits to be recorded in the database."""
FIRST_BACK_OFF_SECONDS = {Failure.NO_ACCESS: 60, Failure.LOCKED: 60, Failure.TOO_MANY_EDITS: 6}
"""The first pause, where it is not the usual one. Discord counts edits to old messages over six seconds."""
LONGEST_BACK_OFF_SECONDS = 3600
"""Discord bans a host whose requests keep being refused, so the pause between tries doubles up to this."""
LONGEST_OUTAGE_BACK_OFF_SECONDS = 60
"""This is shorter, because an outage's errors do not count towards a ban."""
SHOWN_BATCH_SIZE = 200
WORKERS_PER_PRIORITY = 8


class Backlog:
    """Keeps each match's SyncState, and calls `sync` for the match when it is due."""

    def __init__(self, db: Database, scheduler: Scheduler, sync: Callable[[str], Awaitable[None]]) -> None:
        self._db = db
        self._scheduler = scheduler
        self._sync = sync
        self.states: dict[str, SyncState] = {}
        self._shown: dict[str, int] = {}
        """The versions shown but not yet recorded. They are written in batches, so that a tap costs only one commit."""
        self._queues: dict[Priority, deque[str]] = {priority: deque() for priority in Priority}
        self._workers: Counter[Priority] = Counter()
        self._in_outage: dict[str, float] = {}
        """The matches that are waiting because of an outage, and when each last tried."""
        self.on_outage: Callable[[], None] = lambda: None
        """Called when a request fails in a way that suggests an outage."""

    def of(self, match_id: str) -> SyncState:
        """Return the match's state, creating it if need be.

        A match that has a state is not recorded as shown, so that a restart would draw its table again.
        """
        if match_id not in self.states:
            self.states[match_id] = SyncState(drawn_version=self._shown.pop(match_id, -1))
        return self.states[match_id]

    def schedule(self, match_id: str, seconds: float = 0) -> SyncState:
        """Sync the match in `seconds`, unless it is due sooner, and return its state."""
        state = self.of(match_id)
        state.due = min(state.due, self._scheduler.clock() + seconds)
        self._scheduler.wake(self._queue_those_due, state.due)
        return state

    def back_off(self, match_id: str, failure: Failure) -> None:
        """Schedule another try after a failure. The pause doubles with each failure in a row."""
        state = self.of(match_id)
        first = FIRST_BACK_OFF_SECONDS.get(failure, RETRY_SECONDS)
        risks_ban = failure not in (Failure.OUTAGE, Failure.TOO_MANY_EDITS)
        longest = LONGEST_BACK_OFF_SECONDS if risks_ban else LONGEST_OUTAGE_BACK_OFF_SECONDS
        state.note_failure(failure, self._scheduler.clock.wall())
        state.due = NEVER
        self.schedule(match_id, pause_after(state.failures, first, longest))
        if failure in (Failure.OUTAGE, Failure.RATE_LIMITED):
            self._in_outage[match_id] = self._scheduler.clock()
            self.on_outage()

    def end_outage(self) -> None:
        """Retry the matches that an outage held up, now that a request has got through.

        One that failed only just now waits a little, or a match that always fails would be tried without pause.
        """
        waiting = self._in_outage
        self._in_outage = {}
        for match_id, tried_at in waiting.items():
            if match_id in self.states:
                self.schedule(match_id, max(0, tried_at + RETRY_SECONDS - self._scheduler.clock()))

    def settle(self, match_id: str, shown: int | None) -> None:
        """Drop the state of a match that needs nothing more. `shown` is the version to record, if any."""
        del self.states[match_id]
        if shown is not None:
            self._shown[match_id] = shown
            full = len(self._shown) == SHOWN_BATCH_SIZE
            self._scheduler.wake(self.note, 0 if full else self._scheduler.clock() + LONGEST_DELAY_SECONDS)

    async def note(self) -> float:
        """Write the batch of shown versions to the database."""
        if batch := dict(self._shown):
            await store.mark_shown(self._db, batch)
            self._shown = {match_id: shown for match_id, shown in self._shown.items() if batch.get(match_id) != shown}
        return NEVER

    async def recover(self) -> None:
        """Schedule whatever was left undone when the bot last stopped."""
        for match_id in await store.behind(self._db):
            self.schedule(match_id).behind_since = -NEVER
        for match_id, message_id in await store.old_messages(self._db):
            self.schedule(match_id).old_message_ids.add(message_id)

    async def _queue_those_due(self) -> float:
        now = self._scheduler.clock()
        soonest = NEVER
        for match_id, state in self.states.items():
            if state.due <= now:
                state.due = NEVER
                self._queues[state.priority].append(match_id)
            soonest = min(soonest, state.due)
        for priority, queue in self._queues.items():
            for _ in range(min(WORKERS_PER_PRIORITY - self._workers[priority], len(queue))):
                self._workers[priority] += 1
                self._scheduler.spawn(self._sync_queued(priority))
        return soonest

    async def _sync_queued(self, priority: Priority) -> None:
        queue = self._queues[priority]
        try:
            while queue:
                match_id = queue.popleft()
                if match_id in self.states:
                    await self._sync(match_id)
        finally:
            self._workers[priority] -= 1
