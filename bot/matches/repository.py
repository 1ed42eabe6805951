"""Reading and saving matches. Each has one action at a time, which is saved before anyone sees it."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.feature import Feature
from bot.matches import rows
from bot.matches.actions import away
from bot.matches.actions.clock_pauses import ClockPauses
from bot.matches.model.errors import DamagedLog, Unreadable
from bot.matches.model.kinds import Status
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.values import Place, Seat
from bot.runtime.refusal import Refusal
from bot.store import matches as store
from bot.store.batches import Batches
from bot.store.database import Database, Transaction, acquire
from bot.store.errors import DamagedPage

LOCK_TIMEOUT_SECONDS = 1.0


class MatchRepository:
    """Reads and saves matches. Change one inside `async with repository.changing(match_id) as match`."""

    def __init__(self, db: Database, clock: Callable[[], float] = time.time, features: Sequence[Feature] = ()) -> None:
        self.db = db
        self.clock = clock
        self.clock_pauses = ClockPauses(clock)
        self.listeners: list[Callable[[Match], None]] = [self.clock_pauses.note_save]
        """The callbacks for every match that is saved."""
        self.away_until: dict[int | None, float] = {}
        """When each person who is away will be back. A match follows this each time that it is saved."""
        self._features = features
        self._batches = Batches(db)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._versions: LRUCache[str, int] = LRUCache(4096)
        self._just_saved: WeakValueDictionary[tuple[str, int], Match] = WeakValueDictionary()
        """The saved matches that their callers still hold, by id and the count of `db.transactions` before the read."""

    def back_at(self, user_id: int) -> float | None:
        """Return when this person will be back, or None if they are not away."""
        until = self.away_until.get(user_id, 0)
        return until if until > self.clock() else None

    async def get(self, match_id: str) -> Match:
        try:
            row = await store.by_id(self.db, match_id)
        except DamagedPage as error:
            raise Unreadable(match_id) from error
        if row is None:
            raise Refusal("unknown_match")
        return rows.read(row)

    async def get_to_draw(self, match_id: str) -> Match:
        """Return a match that will only be drawn, never changed. Just after a move, that takes no query.

        Any transaction since might have changed its names or its messages, as an erasure does, so it is then read.
        """
        match = self._just_saved.get((match_id, self.db.transactions))
        return match if match and self.is_latest(match) else await self.get(match_id)

    async def in_channel(self, channel_id: int) -> Match:
        """Return the channel's live match, or raise a Refusal."""
        try:
            row = await store.in_channel(self.db, channel_id)
        except DamagedPage as error:
            damaged = await store.holding(self.db, channel_id)
            raise Unreadable(str(damaged["id"]) if damaged else "") from error
        if row is None:
            raise Refusal("no_match")
        return rows.read(row)

    async def of_person(self, user_id: int) -> list[Match]:
        """Return the live matches in which this person has, or is offered, a seat."""
        return rows.readable(await store.of_person(self.db, user_id))

    async def finished(self, guild_id: int, channel_id: int, limit: int) -> list[Match]:
        """Return the latest finished matches of a server, or of a conversation outside servers, without positions."""
        return rows.readable(await store.finished(self.db, guild_id, channel_id, limit), with_position=False)

    async def finished_by(self, user_id: int, guild_id: int, limit: int) -> list[Match]:
        """Return the person's latest whole games on a server, without positions. Practice is on NO_SERVER."""
        return rows.readable(await store.finished_by(self.db, user_id, guild_id, limit), with_position=False)

    async def on_server(self, guild_id: int, status: Status) -> list[Match]:
        """Return the server's open or playing matches, the oldest first, without positions."""
        return rows.readable(await store.on_server(self.db, guild_id, status), with_position=False)

    async def live_places(self, guild_id: int | None = None) -> list[tuple[str, Place]]:
        found = await store.live(self.db, guild_id)
        return [(row["id"], Place(row["guild_id"], row["channel_id"], kind=row["place_kind"])) for row in found]

    async def full_history(self, match: Match) -> Progress:
        """Replay the log from the start of the game to the revision of `match`. Raise DamagedLog if that fails."""
        if match.start is None:
            raise Refusal("not_started")
        try:
            return rows.read_log(match, await store.log(self.db, match.id, match.revision))
        except DamagedPage as error:
            raise DamagedLog(match.id) from error

    async def history_if_intact(self, match: Match) -> Progress | None:
        """Return the full history, or None if the game has not begun or its log is damaged."""
        if match.start is not None:
            with suppress(DamagedLog):
                return await self.full_history(match)
        return None

    async def is_current(self, match: Match) -> bool:
        """Return whether nothing that a table shows has changed since `match` was read."""
        if match.id not in self._versions:
            row = await store.by_id(self.db, match.id)
            self._versions.setdefault(match.id, row["version"] if row else match.version)
        return self.is_latest(match)

    def is_latest(self, match: Match) -> bool:
        """Return whether `match` is known to be current, without reading the database."""
        return self._versions.get(match.id, math.inf) <= match.version

    @asynccontextmanager
    async def locked(self, match_id: str) -> AsyncIterator[None]:
        lock = self._locks.setdefault(match_id, asyncio.Lock())
        await acquire(lock, LOCK_TIMEOUT_SECONDS)
        try:
            yield
        finally:
            lock.release()

    @asynccontextmanager
    async def changing(self, match_id: str) -> AsyncIterator[Match]:
        """Lock and read a match, and save it when the block ends. If the block raises, nothing is saved."""
        async with self.locked(match_id):
            transactions = self.db.transactions
            match = await self.get(match_id)
            status_before = match.status
            seats_before = match.seats
            with self.clock_pauses.giving_time_back(match):
                yield match
                away.follow(match, self.away_until, self.clock())
                if match.change.needs_redraw:
                    match.version += 1
                await self.save(match, status_before, seats_before)
            self._just_saved[match_id, transactions] = match

    async def save(self, match: Match, status: Status, seats: tuple[Seat, ...]) -> None:
        """Write a changed match, whose lock the caller holds. `status` and `seats` are those that it was read with."""
        rematch = match.change.rematch
        is_plain = match.live and match.status == status and match.seats == seats
        if is_plain and not match.change.extra_write and not match.change.old_place:
            await self._batches.write(rows.plain_update(match))
        else:
            async with self.db.transaction() as transaction:
                await rows.update(transaction, match, status, seats)
                await self._let_features_write(transaction, match)
                if rematch:
                    away.follow(rematch, self.away_until, self.clock())
                    await rows.insert(transaction, rematch)
                    await self._let_features_write(transaction, rematch)
        self._notify_listeners(match)
        if rematch:
            self._notify_listeners(rematch)

    async def add(self, match: Match) -> None:
        """Store a new match. Raise Busy if its channel has a live one."""
        away.follow(match, self.away_until, self.clock())
        async with self.db.transaction() as transaction:
            await rows.insert(transaction, match)
            await self._let_features_write(transaction, match)
        self._notify_listeners(match)

    async def _let_features_write(self, transaction: Transaction, match: Match) -> None:
        for feature in self._features:
            if match.change.began:
                await feature.write_at_start(transaction, match)
            if match.change.ended:
                await feature.write_at_end(transaction, match)

    def _notify_listeners(self, match: Match) -> None:
        self._versions[match.id] = match.version
        for listener in self.listeners:
            listener(match)
        for feature in self._features:
            feature.match_saved(match)
