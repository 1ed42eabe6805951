"""The matches whose messages may be out of date, and when to sync each.

This only caches what the database says that Discord shows, and is filled from there at start-up.
"""

from collections.abc import Awaitable, Callable

from bot.delivery.sync_state import SyncState
from bot.runtime.back_off import FIRST_PAUSE_SECONDS
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import NEVER
from bot.store import messages as store
from bot.store.database import Database

LONGEST_DELAY_SECONDS = 60
"""The longest that a saved change waits to be shown, and that a shown one waits to be recorded in the database."""
SHOWN_BATCH_SIZE = 200
SYNCS_PER_PRIORITY = 32  # Enough that the few which wait seconds for their channel's rate limit hold up no others.


class Backlog:
    """Keeps each match's SyncState, and has the job that syncs the match when it is due."""

    def __init__(self, db: Database, scheduler: Scheduler, sync: Callable[[str], Awaitable[None]]) -> None:
        self._db = db
        self.syncing = scheduler.job("The table of match {}", sync, SYNCS_PER_PRIORITY, lambda id: self.of(id).priority)
        self._recording = scheduler.job("Recording what the tables show", self.note)
        self.states: dict[str, SyncState] = {}
        self._shown: dict[str, int] = {}
        """The versions shown but not yet recorded. They are written in batches, so that a tap costs only one commit."""
        self.in_outage: dict[str, float] = {}
        """The matches that are waiting because of an outage, and when each last tried."""

    def of(self, match_id: str) -> SyncState:
        """Return the match's state, creating it if need be.

        A match that has a state is not recorded as shown, so that a restart would draw its table again.
        """
        if match_id not in self.states:
            self.states[match_id] = SyncState(drawn_version=self._shown.pop(match_id, -1))
        return self.states[match_id]

    def schedule(self, match_id: str, seconds: float = 0) -> SyncState:
        """Sync the match in `seconds`, unless it is due sooner, and return its state."""
        self.syncing.start(match_id, after=seconds)
        return self.of(match_id)

    def end_outage(self) -> None:
        """Retry the matches that an outage held up, now that a request has got through.

        One that failed only just now waits a little, or a match that always fails would be tried without pause.
        """
        waiting = self.in_outage
        self.in_outage = {}
        for match_id, tried_at in waiting.items():
            if match_id in self.states:
                self.syncing.start(match_id, at=tried_at + FIRST_PAUSE_SECONDS)

    def settle(self, match_id: str, shown: int | None) -> None:
        """Drop the state of a match that needs nothing more. `shown` is the version to record, if any."""
        del self.states[match_id]
        if shown is not None:
            self._shown[match_id] = shown
            full = len(self._shown) == SHOWN_BATCH_SIZE
            self._recording.start(after=0 if full else LONGEST_DELAY_SECONDS)

    async def note(self) -> None:
        """Write the batch of shown versions to the database."""
        if batch := dict(self._shown):
            await store.mark_shown(self._db, batch)
            self._shown = {match_id: shown for match_id, shown in self._shown.items() if batch.get(match_id) != shown}

    async def recover(self) -> None:
        """Schedule whatever was left undone when the bot last stopped."""
        for match_id in await store.behind(self._db):
            self.schedule(match_id).behind_since = -NEVER
        for match_id, message_id in await store.old_messages(self._db):
            self.schedule(match_id).old_message_ids.add(message_id)
