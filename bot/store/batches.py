"""Batching of moves: those that arrive while the disk is busy are merged into one write."""

import asyncio
from collections.abc import Mapping, Sequence

from bot.store.database import Database, Values
from bot.store.errors import is_unavailable

Write = Mapping[str, Sequence[Values]]
"""Statements, each with its rows of values. Writes in one batch are interleaved, so none may depend on another."""


class Batches:
    """A queue of writes. All that are waiting when the database becomes free are committed together."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def write(self, write: Write) -> None:
        """Queue a write, and return once all of it is on disk. If this raises, none of it is."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await done

    async def _drain(self) -> None:
        while self._waiting:
            batch = self._waiting
            self._waiting = []
            await self._commit(batch)

    async def _commit(self, batch: list[tuple[Write, asyncio.Future[None]]]) -> None:
        merged: dict[str, list[Values]] = {}
        for write, _ in batch:
            for sql, values in write.items():
                merged.setdefault(sql, []).extend(values)
        failure = None
        try:
            await self._db.write_all(merged)
        except Exception as error:
            # A locked or full database fails every write alike. Any other failure may be the fault of just one.
            if len(batch) > 1 and not is_unavailable(error):
                for each in batch:
                    await self._commit([each])
                return
            failure = error
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
