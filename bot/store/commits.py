"""Group commit: the writes that queue while the disk is busy share one transaction, and its one wait for the disk.

Each write takes the lock, runs its statements and lets go without committing. The first also queues a commit for the
lock, behind those that are waiting by then. Each of the others begins with a savepoint, so that it can fail alone.
"""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress

import aiosqlite

from bot.store.errors import StoreError

_NEEDS_NO_TRANSACTION_OPEN = re.compile(r"\s*(BEGIN|PRAGMA|VACUUM)\b", re.IGNORECASE)
_ROLLED_BACK = "another write in the same commit failed"


async def uninterrupted(work: Awaitable[object]) -> None:
    """Wait for `work` to end even if cancelled. A connection's thread that outlives the loop prints a traceback."""
    task = asyncio.ensure_future(work)
    cancellation = None
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError as error:
            cancellation = error
    task.result()
    if cancellation:
        raise cancellation


class Commits:
    """Manages the open transaction of the writing connection. Its caller must hold the lock."""

    def __init__(self, connection: aiosqlite.Connection, lock: asyncio.Lock) -> None:
        self._connection = connection
        self._lock = lock
        self._outcome: asyncio.Future[Exception | None] | None = None
        """The future of the commit that writes are waiting for, if any. Its result is the commit's error, or None."""
        self._committers: set[asyncio.Task[None]] = set()
        self._changes_before_turn = 0

    @property
    def is_shared(self) -> bool:
        """Whether the open transaction holds earlier writes."""
        return self._outcome is not None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Run the block as one write. Then release the lock, and wait until the write is on disk."""
        failure: Exception | None = None
        try:
            self._changes_before_turn = self._connection.total_changes
            if self.is_shared:
                await self._connection.execute_fetchall("SAVEPOINT turn")
            yield
            self._require_earlier_writes()
            self._queue_commit()
        except BaseException as error:
            await uninterrupted(self._roll_back_turn(error))
            if not isinstance(error, Exception):
                raise
            failure = error
        finally:
            outcome = self._outcome
            self._lock.release()
        # A failed write waits too: it may have failed on an earlier one's rows, which its caller will now look for.
        commit_failure = await asyncio.shield(outcome) if outcome else None
        if failure := failure or commit_failure:
            raise failure

    async def prepare_for(self, sql: str) -> None:
        """Prepare to run `sql`. If it works only outside a transaction, commit the earlier writes first."""
        if not self.is_shared:
            return
        self._require_earlier_writes()
        has_written = self._connection.total_changes != self._changes_before_turn
        if _NEEDS_NO_TRANSACTION_OPEN.match(sql) and not has_written:
            await uninterrupted(self.commit())

    async def commit(self) -> None:
        """Commit the writes that are waiting, and pass the outcome to each."""
        if not self.is_shared:
            return
        try:
            await self._connection.commit()
        except sqlite3.Error as error:
            await self._roll_back_all(error)
        else:
            self._set_outcome(None)

    def _require_earlier_writes(self) -> None:
        """Raise StoreError if SQLite has rolled back the earlier writes, on an error that the block ignored."""
        if self.is_shared and not self._connection.in_transaction:
            raise StoreError(_ROLLED_BACK)

    def _queue_commit(self) -> None:
        if self._connection.in_transaction and not self.is_shared:
            self._outcome = asyncio.get_running_loop().create_future()
            committer = asyncio.create_task(self._commit_in_turn())
            self._committers.add(committer)
            committer.add_done_callback(self._committers.discard)

    async def _commit_in_turn(self) -> None:
        async with self._lock:
            await self.commit()

    async def _roll_back_turn(self, error: BaseException) -> None:
        """Roll back one write. After a full disk or a damaged page, SQLite must roll back the whole transaction."""
        spoils_transaction = isinstance(error, sqlite3.Error) and not isinstance(error, sqlite3.IntegrityError)
        if self.is_shared and not spoils_transaction:
            with suppress(sqlite3.Error):
                await self._connection.execute_fetchall("ROLLBACK TO turn")
                return
        await self._roll_back_all(StoreError(_ROLLED_BACK))

    async def _roll_back_all(self, reason: Exception) -> None:
        try:
            await self._connection.rollback()
        finally:
            self._set_outcome(reason)

    def _set_outcome(self, failure: Exception | None) -> None:
        if self._outcome:
            self._outcome.set_result(failure)
        self._outcome = None
