"""Making a consistent copy of the database, which is safe while the bot runs."""

import asyncio
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from bot.store import files
from bot.store.commits import uninterrupted
from bot.store.database import damage_message, diagnose, is_damage, require_database
from bot.store.errors import UnsoundCopy, UnusableDatabase

T = TypeVar("T")

PAGES_AT_A_TIME = 1000
"""About 4 MB. Each piece is flushed at once, so that saving a move never waits for the whole copy to be flushed."""


def backup(source: Path, target: Path, cancelled: Callable[[], bool] = lambda: False) -> None:
    """Copy the database to `target` and verify the copy. Raises UnusableDatabase.

    `target` appears whole or not at all, and nothing is overwritten. It fails soon after `cancelled` returns True.
    """
    with (
        new_copy(source, target) as partial,
        closing(sqlite3.connect(source, timeout=10)) as live,
        partial.open("wb") as file,
        closing(sqlite3.connect(partial)) as copy,
    ):

        def after_each_piece(*_progress: int) -> None:
            if cancelled():
                raise InterruptedError("it was stopped")
            os.fsync(file.fileno())

        # One reading transaction for all the pieces, or each move would make SQLite start again.
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM sqlite_master").fetchall()
        live.backup(copy, pages=PAGES_AT_A_TIME, progress=after_each_piece)
        live.close()  # While it reads, the write-ahead log can only grow.
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no WAL beside it.
        copy.set_progress_handler(cancelled, 1000)
        if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise UnsoundCopy(damage_message(source))


@contextmanager
def new_copy(source: Path, target: Path) -> Iterator[Path]:
    """Yield a temporary file for a copy of `source`. It becomes `target` on success, and is deleted otherwise."""
    partial = target.parent / f"{target.name}.partial"
    try:
        require_database(source)
        for taken in (target, Path(f"{target}-wal")):  # SQLite would apply an old WAL to the new file.
            if taken.exists():
                raise UnusableDatabase(f"{taken} exists already: name a new file for the copy.")
        if partial.exists() and partial.samefile(source):
            raise UnusableDatabase(f"{partial} is the database itself: name another file for the copy.")
        try:
            delete_with_companions(partial)
            files.create(partial)
            yield partial
            partial.replace(target)
        finally:
            delete_with_companions(partial)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise UnsoundCopy(diagnose(source, error)) from None
        raise UnusableDatabase(
            f"{source} could not be copied to {target} ({getattr(error, 'strerror', None) or error}):"
            " check that the first is the bot's database, and that the second is in a folder you can write to."
        ) from None


async def run_cancellable(work: Callable[[Callable[[], bool]], T]) -> T:
    """Run `work` in a thread, passing it a function that returns True once this call is cancelled.

    A cancelled call still waits for `work` to return, so that it can delete its partial file.
    """
    stop = threading.Event()
    running = asyncio.ensure_future(asyncio.to_thread(work, stop.is_set))
    try:
        return await asyncio.shield(running)
    finally:
        stop.set()
        await uninterrupted(asyncio.gather(running, return_exceptions=True))


def delete_with_companions(database: Path) -> None:
    """Delete a database, and the files that SQLite keeps beside it."""
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
