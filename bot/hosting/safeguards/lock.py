"""The file lock that keeps a second bot off a database. The system releases it however the process ends."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout

from bot.config import SetupError
from bot.store import files
from bot.store.database import diagnose

WAIT_SECONDS = 2
"""How long to wait for the lock: far longer than the instant for which `is_in_use` holds it."""


def lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


def is_in_use(database: Path) -> bool:
    """Return whether a process holds the lock. This creates no file, which might not be the bot's user's."""
    path = lock_file(database)
    try:
        with FileLock(path, timeout=0, mode=files.OWNER_ONLY) if path.exists() else nullcontext():
            return False
    except Timeout:
        return True
    except OSError as error:
        raise SetupError(f"{path} cannot be read ({error}): run this as the user that the bot runs as.") from None


def lock_database(database: Path) -> AbstractContextManager[object]:
    """Take the lock, and return a context manager that releases it. Raises SetupError."""
    try:
        path = lock_file(database)
        files.create_folder(path.parent)
        return FileLock(path, mode=files.OWNER_ONLY, thread_local=False).acquire(WAIT_SECONDS)
    except Timeout:
        raise SetupError(
            f"Another Little Big Monster is already running on {database}:"
            " stop it first, or give this one its own DATABASE_PATH."
        ) from None
    except OSError as error:
        raise SetupError(diagnose(database, error)) from None
