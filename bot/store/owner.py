"""What a database knows of the Discord application that it belongs to."""

import os
import re
import sqlite3
from pathlib import Path
from typing import NamedTuple

from bot.store import settings
from bot.store.database import Database, read_only

_FACT = "application"


class OwnerClues(NamedTuple):
    """The application's id or, in a database that does not record it, the clues to it."""

    application_id: int | None = None
    emoji_ids: frozenset[int] = frozenset()
    """The emoji that the application uploaded."""
    guild_ids: tuple[int, ...] = ()
    """The servers that have a live match."""


def read_clues(path: Path) -> OwnerClues:
    """Read the clues to a database's owner, without creating or upgrading the file. Raises UnusableDatabase."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return OwnerClues()
    with read_only(path) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'facts'").fetchall():
            return OwnerClues()
        if recorded := _ids_in_fact(connection, _FACT):
            return OwnerClues(application_id=recorded[0])
        if emoji_ids := _ids_in_fact(connection, "emoji"):
            return OwnerClues(emoji_ids=frozenset(emoji_ids))
        servers = connection.execute("SELECT DISTINCT guild_id FROM matches WHERE ended_at IS NULL AND guild_id")
        return OwnerClues(guild_ids=tuple(guild_id for (guild_id,) in servers))


def _ids_in_fact(connection: sqlite3.Connection, name: str) -> list[int]:
    row = connection.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
    return [int(digits) for digits in re.findall("[0-9]+", str(row[0]))] if row else []


async def record(db: Database, application_id: int) -> None:
    """Store the id of the application that the database belongs to."""
    if await settings.fact(db, _FACT) != str(application_id):
        await settings.set_fact(db, _FACT, str(application_id))
