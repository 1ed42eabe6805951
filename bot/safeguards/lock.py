"""One bot to a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.config import SetupError
from bot.store import files
from bot.store.database import diagnose

WAIT_SECONDS = 2
"""Far longer than the instant for which `is_in_use` is in the way."""


def lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


def is_in_use(database: Path) -> bool:
    """Whether a process holds the lock. This only tries to read the lock file, which that forbids."""
    path = lock_file(database)
    try:
        if path.exists():
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=0)) as lock:
                lock.execute("PRAGMA user_version")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            return True
        raise SetupError(f"{path} cannot be read ({error}): run this as the user that the bot runs as.") from None
    return False


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold a lock on a file beside the database.

    SQLite does the locking, so it works on every system, and the system releases it however the process ends.
    """
    with ExitStack() as stack:
        try:
            path = lock_file(database)
            files.create_folder(path.parent)
            files.create(path)
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise SetupError(
                    f"Another Little Big Monster is already running on {database}:"
                    " stop it first, or give this one its own DATABASE_PATH."
                ) from None
            raise SetupError(diagnose(database, error)) from None
        yield
