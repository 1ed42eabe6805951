"""The connections to SQLite, transactions, and the messages for a database that cannot be used."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, Self

import aiosqlite

from bot.store import damage, files
from bot.store.commits import Commits, uninterrupted
from bot.store.errors import DamagedPage, StoreError, UnusableDatabase
from bot.store.migrations import APPLICATION_ID, MIGRATIONS, migrate

log = logging.getLogger(__name__)

BUSY_SECONDS = 0.1
"""How long SQLite waits for another process. Every other write queues behind that wait, so it is short."""
WRITE_WAIT_SECONDS = 1.5
"""How long a write waits for its turn: short enough that a refusal still fits in Discord's 3 seconds."""

VERSION_QUERY = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"

RESTORED = "restored"
_CLOSED = "the database is closed"
_RESCUE_ADVICE = "run `little-big-monster rescue NEW_FILE` to save all that can be read"

Row = sqlite3.Row
Values = Sequence[Any] | Mapping[str, Any]


class Transaction:
    """Runs statements on the writing connection. `write_many` has one cursor for the life of the connection.

    A cursor left by `executemany` resets its cached statement when it is freed. If the event loop's thread frees it
    while the connection's thread is running that statement again, the write fails with an InterfaceError.
    """

    def __init__(self, connection: aiosqlite.Connection, cursor: aiosqlite.Cursor, commits: Commits) -> None:
        self._connection = connection
        self._cursor = cursor
        self._commits = commits

    async def read(self, sql: str, values: Values = ()) -> list[Row]:
        """Run a statement and return its rows. A query sees what this transaction has written."""
        await self._commits.prepare_for(sql)
        return await rows(self._connection, sql, values)

    write = read

    async def write_many(self, sql: str, each: Iterable[Values]) -> None:
        await self._commits.prepare_for(sql)
        await self._cursor.executemany(sql, each)


async def acquire(lock: asyncio.Lock, seconds: float) -> None:
    """Take `lock`, or raise StoreError after waiting `seconds` for it."""
    try:
        async with asyncio.timeout(seconds) if lock.locked() else nullcontext():  # Most need no timer.
            await lock.acquire()
    except TimeoutError:
        raise StoreError("too many writes are waiting") from None


async def rows(connection: aiosqlite.Connection, sql: str, values: Values = ()) -> list[Row]:
    return list(await connection.execute_fetchall(sql, values))


class Database:
    """The bot's SQLite database.

    One connection writes, under a lock. Another reads, and so never waits for a commit or sees half a move.
    """

    def __init__(self, path: Path, before_upgrade: Callable[[int], Awaitable[None]] | None = None) -> None:
        self.path = path
        self._before_upgrade = before_upgrade
        self._lock = asyncio.Lock()
        self._connections: list[aiosqlite.Connection] = []
        self._cursor: aiosqlite.Cursor | None = None
        self._damage_reported = False
        self.transactions = 0
        """How many transactions have ended, apart from the batches of moves that `write_all` saves."""

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> None:
        """Open the file, creating or upgrading it. Raises UnusableDatabase, and leaves a foreign file as it was.

        `before_upgrade` is first called with the version of an outdated file. If it raises, the file stays as it is.
        """
        if self._connections:
            return
        try:
            files.create_folder(self.path.parent)
            files.create(self.path)
            sqlite3.connect(self.path).close()  # When aiosqlite fails to open a file, its thread prints a traceback.
            self._writer = await self._connect(5)
            [header] = await rows(self._writer, VERSION_QUERY)
            version = known_version(self.path, *header)
            if self._before_upgrade and 0 < version < len(MIGRATIONS):
                await self._before_upgrade(version)
            if version:
                await self._note_if_restored()
            await self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
            await migrate(self._writer, version)
            # A write that is rolled back, so that a read-only file is found now and not at the first move.
            await self._writer.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {len(MIGRATIONS)}; ROLLBACK;")
            await self._writer.executescript(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
            await self._writer.executescript("PRAGMA temp_store = MEMORY")  # Or savepoints would need a second disk.
            self._cursor = await self._writer.cursor()
            self._commits = Commits(self._writer, self._lock)
            self._transaction = Transaction(self._writer, self._cursor, self._commits)
            self._reader = await self._connect(BUSY_SECONDS)
            await self._reader.executescript("PRAGMA cache_size = -256")  # Every commit empties it anyway.
        except BaseException as error:
            for connection in self._connections:
                with suppress(ValueError):  # It never connected.
                    await connection.interrupt()  # If we were cancelled, a long migration is still running.
            await self.close()
            if isinstance(error, OSError | sqlite3.Error):
                raise UnusableDatabase(diagnose(self.path, error)) from error
            raise

    async def _note_if_restored(self) -> None:
        """Set the fact RESTORED if the file is a backup. Only a database that has been in use is in WAL mode."""
        [(mode,)] = await rows(self._writer, "PRAGMA journal_mode")
        if mode != "wal":
            with suppress(sqlite3.DatabaseError):  # What follows reports a file that is read-only or damaged.
                await self._writer.executescript(f"INSERT OR REPLACE INTO facts VALUES ('{RESTORED}', 'yes')")

    async def _connect(self, seconds: float) -> aiosqlite.Connection:
        """Open a connection that waits up to `seconds` for another process's lock."""
        # A connection left open would hang the interpreter's exit, unless its thread is a daemon, which it inherits
        # from the thread that makes it.
        made: list[aiosqlite.Connection] = []
        connect = partial(aiosqlite.connect, self.path, timeout=seconds, isolation_level="IMMEDIATE")
        maker = Thread(target=lambda: made.append(connect()), daemon=True)
        maker.start()
        maker.join()
        connection = made[0]
        self._connections.append(connection)
        await uninterrupted(connection)
        connection.row_factory = Row
        connection.text_factory = _decode
        return connection

    async def close(self) -> None:
        async with self._lock:
            connections = self._connections
            cursor = self._cursor
            self._connections = []  # At once, so that a query that comes meanwhile is refused.
            self._cursor = None
            await uninterrupted(self._close_all(cursor, connections))

    async def _close_all(self, cursor: aiosqlite.Cursor | None, connections: Sequence[aiosqlite.Connection]) -> None:
        if cursor:
            await self._commits.commit()
            await cursor.close()  # While it holds a statement, SQLite puts off closing, and leaves the WAL behind.
        for connection in reversed(connections):
            await connection.close()

    async def read(self, sql: str, values: Values = ()) -> list[Row]:
        if not self._connections:
            raise StoreError(_CLOSED)
        try:
            return await rows(self._reader, sql, values)
        except sqlite3.DatabaseError as error:
            raise self._store_error(error) from error

    async def read_if_intact(self, sql: str, values: Values = ()) -> list[Row]:
        """Return a query's rows, or none if they are damaged. Use it for rows that matches can go on without."""
        with suppress(DamagedPage):
            return await self.read(sql, values)
        return []

    @asynccontextmanager
    async def transaction(self, is_counted: bool = True) -> AsyncIterator[Transaction]:
        """Run the block in a transaction: all of it is on disk when it ends, or none of it is.

        It may share its commit with the writes before it. Until then `read` does not see those, but the block does.
        """
        await acquire(self._lock, WRITE_WAIT_SECONDS)
        if not self._connections:
            self._lock.release()
            raise StoreError(_CLOSED)
        try:
            async with self._commits.turn():
                yield self._transaction
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # Ours to fix, not the host's.
        except sqlite3.DatabaseError as error:
            raise self._store_error(error) from error
        finally:
            self.transactions += is_counted

    async def write(self, sql: str, values: Values = ()) -> list[Row]:
        """Run one statement in a transaction of its own, and return its rows."""
        async with self.transaction() as transaction:
            return await transaction.write(sql, values)

    async def write_many(self, sql: str, each: Iterable[Values]) -> None:
        async with self.transaction() as transaction:
            await transaction.write_many(sql, each)

    async def write_all(self, statements: Mapping[str, Sequence[Values]]) -> None:
        """Run each statement for each of its rows of values, all in one trip to the connection's thread.

        A trip costs as much as a move does, and aiosqlite has no public way to take several statements on one.
        """

        def run(connection: sqlite3.Connection) -> None:
            for sql, values in statements.items():
                connection.executemany(sql, values)
            if not self._commits.is_shared:
                connection.commit()  # That saves a second trip.

        async with self.transaction(is_counted=False):
            await self._writer._execute(run, self._writer._conn)  # type: ignore[no-untyped-call]

    async def empty_wal(self) -> bool:
        """Move the write-ahead log into the file and truncate it. Return False if a reader is in the way."""
        [(busy, _, _)] = await self.write("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    async def is_intact(self) -> bool:
        """Return whether SQLite's integrity check passes. It reads every page and every index."""
        try:
            [(verdict,)] = await rows(self._reader, "PRAGMA integrity_check(1)")
        except asyncio.CancelledError:
            await self._reader.interrupt()
            raise
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise StoreError(str(error)) from error
            return False
        return bool(verdict == "ok")

    def _store_error(self, error: sqlite3.DatabaseError) -> StoreError:
        """Return the error to raise in place of SQLite's. Damage is logged the first time that it is met."""
        if not is_damage(error):
            return StoreError(str(error))
        damage.note()
        if not self._damage_reported:
            self._damage_reported = True
            log.warning(damage_message(self.path))
        return DamagedPage(str(error))


def require_database(path: Path) -> None:
    """Raise UnusableDatabase unless there is a file at `path`."""
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}: run this from the bot's folder, or set DATABASE_PATH.")


def known_version(path: Path, owner: int, version: int, tables: int) -> int:
    """Return the schema's version from the row of VERSION_QUERY. Raises UnusableDatabase if it is newer or foreign."""
    if version > len(MIGRATIONS) and owner == APPLICATION_ID:
        raise UnusableDatabase(
            f"{path} was written by a newer release of Little Big Monster:"
            " upgrade the bot, or set DATABASE_PATH to another file."
        )
    if (tables or version) and owner != APPLICATION_ID:
        raise UnusableDatabase(f"{path} is another program's database: set DATABASE_PATH to another file.")
    return version


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a plain connection that cannot create, upgrade or change the file. Raises UnusableDatabase."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as connection:
            connection.text_factory = _decode
            yield connection
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(diagnose(path, error)) from error


def _decode(text: bytes) -> str:
    """Decode UTF-8, replacing invalid bytes so that one bad row does not fail a whole query."""
    return text.decode(errors="replace")


def is_damage(error: BaseException) -> bool:
    """Return whether this is SQLite's error for a corrupt file."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def damage_message(path: Path) -> str:
    """Return the sentence that tells the host that the database is damaged, and what to do."""
    return f"The database {path} is damaged: with the bot stopped, {_RESCUE_ADVICE}, or put a backup in its place."


def diagnose(path: Path, error: OSError | sqlite3.Error) -> str:
    """Return one sentence for the host on why `path` could not be used."""
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_NOTADB":
        return (
            f"{path} is not a database, or its first page is damaged:"
            f" set DATABASE_PATH to another file or, if this one was the bot's, {_RESCUE_ADVICE}."
        )
    if is_damage(error):
        return damage_message(path)
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"Another program has locked the database {path}: close that program and try again."
    reason = getattr(error, "strerror", None) or error
    return (
        f"The database {path} cannot be written ({reason}):"
        " set DATABASE_PATH to a file in a folder that you can write to, on a disk with free space."
    )
