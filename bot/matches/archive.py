"""Reading and changing stored matches: one action at a time on each, saved before anyone sees it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from bot.matches import rows
from bot.matches.errors import Refusal, Unreadable
from bot.matches.match import Match, Seat
from bot.matches.progress import Progress, surviving
from bot.recent import Recent
from bot.store import matches as store
from bot.store.batches import Batches
from bot.store.database import Database, Row, acquire

PATIENCE = 1.0
"""How long an action waits for the one before it on the same match."""


class Archive:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.listeners: list[Callable[[Match], None]] = []
        """Each is told of every match that is saved."""
        self._batches = Batches(db)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._versions: Recent[str, int] = Recent(4096)

    async def get(self, match_id: str) -> Match:
        row = await store.by_id(self.db, match_id)
        if row is None:
            raise Refusal("unknown_match")
        return rows.read(row)

    async def in_channel(self, channel_id: int) -> Match:
        row = await store.in_channel(self.db, channel_id)
        if row is None:
            raise Refusal("no_match")
        return rows.read(row)

    async def of_person(self, user_id: int) -> list[Match]:
        return _readable(await store.of_person(self.db, user_id))

    async def finished(self, guild_id: int, channel_id: int, limit: int) -> list[Match]:
        return _readable(await store.finished(self.db, guild_id, channel_id, limit))

    async def whole(self, match: Match) -> Progress:
        """The game from its start to the revision of `match`, by the log."""
        if match.start is None:
            raise Refusal("not_started")
        log = await store.log(self.db, match.id, match.revision)
        try:
            return Progress(match.rules.parse(match.start), surviving((row["kind"], row["entry"]) for row in log))
        except ValueError as error:
            raise Unreadable(match.id) from error

    async def is_current(self, match: Match) -> bool:
        """Whether nothing that a table shows has changed since `match` was read."""
        if match.id not in self._versions:
            row = await store.by_id(self.db, match.id)
            self._versions.setdefault(match.id, row["version"] if row else match.version)
        return self.is_latest(match)

    def is_latest(self, match: Match) -> bool:
        """As `is_current`, from memory alone: False if it does not know."""
        return self._versions.get(match.id) == match.version

    @asynccontextmanager
    async def locked(self, match_id: str) -> AsyncIterator[None]:
        lock = self._locks.get(match_id) or self._locks.setdefault(match_id, asyncio.Lock())
        await acquire(lock, PATIENCE)
        try:
            yield
        finally:
            lock.release()

    @asynccontextmanager
    async def changing(self, match_id: str) -> AsyncIterator[Match]:
        """The match, to be changed in the block and saved at its end. If the block raises, nothing is saved."""
        async with self.locked(match_id):
            match = await self.get(match_id)
            status, seats = match.status, match.seats
            yield match
            match.version += 1
            await self.save(match, status, seats)

    async def save(self, match: Match, status: str, seats: tuple[Seat, ...], sequel: Match | None = None) -> None:
        """Under the match's lock. `status` and `seats` are as they were read; `sequel` is added in the same commit."""
        if match.live and (match.status, match.seats) == (status, seats):
            await self._batches.write(rows.plain_update(match))
        else:
            async with self.db.transaction() as transaction:
                await rows.update(transaction, match, status, seats)
                if sequel:
                    await rows.insert(transaction, sequel)
        self._announce(match)
        if sequel:
            self._announce(sequel)

    async def add(self, match: Match) -> None:
        """Raises Busy if the channel has a live match."""
        async with self.db.transaction() as transaction:
            await rows.insert(transaction, match)
        self._announce(match)

    def _announce(self, match: Match) -> None:
        self._versions[match.id] = match.version
        for listener in self.listeners:
            listener(match)


def _readable(found: Iterable[Row]) -> list[Match]:
    matches = []
    for row in found:
        with suppress(Unreadable):
            matches.append(rows.read(row))
    return matches
