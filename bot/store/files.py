"""Files and folders that only the bot's own user can read."""

from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o600


def create(path: Path) -> None:
    """Make an empty file, unless there is one. SQLite gives a database's mode to the files that it keeps beside it."""
    with suppress(FileExistsError):
        path.touch(OWNER_ONLY, exist_ok=False)


def create_folder(path: Path) -> None:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
