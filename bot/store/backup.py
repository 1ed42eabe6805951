"""A consistent copy of the database, safe to take while the bot plays."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.errors import UnusableDatabase


def backup(source: Path, target: Path) -> None:
    """`target` appears whole or not at all, and nothing is overwritten. Raises UnusableDatabase."""
    partial = target.parent / f"{target.name}.partial"
    try:
        if not source.is_file():
            raise UnusableDatabase(
                f"There is no database at {source}: run this from the bot's folder, or set DATABASE_PATH."
            )
        if target.exists():
            raise UnusableDatabase(f"{target} exists already: name a new file for the backup.")
        try:
            partial.unlink(missing_ok=True)
            with closing(sqlite3.connect(source, timeout=10)) as live, closing(sqlite3.connect(partial)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no WAL beside it.
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(
            f"{source} could not be copied to {target} ({getattr(error, 'strerror', None) or error}):"
            " check that the first is the bot's database, and that the second is in a folder you can write to."
        ) from None
