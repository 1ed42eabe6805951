"""Telling one database from another, and keeping its ids from ever being given out twice."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.store.database import Database, read_only
from bot.store.errors import UnusableDatabase

FACT = "identity"


class Identity(NamedTuple):
    """A database's random name, which its backups share."""

    name: str = ""
    """Empty until the bot has first started on it, and in a file that an early release wrote."""
    has_had_players: bool = False


def read(path: Path) -> Identity | None:
    """Return a database's identity without changing the file, or None if the file is missing or empty."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return None
    with suppress(UnusableDatabase), read_only(path) as connection:
        if not _first_value(connection, "SELECT 1 FROM sqlite_master"):
            return None
        name = _first_value(connection, f"SELECT value FROM facts WHERE name = '{FACT}'")
        return Identity(name, bool(_first_value(connection, "SELECT seq FROM sqlite_sequence WHERE name = 'players'")))
    return Identity(has_had_players=True)  # It is damaged.


def _first_value(connection: sqlite3.Connection, sql: str) -> str:
    """Return a query's first value as text, or "" if it has no rows."""
    return next((str(row[0]) for row in connection.execute(sql).fetchall()), "")


async def count_ids_from(db: Database, now: float) -> None:
    """Number new players and events from the present second.

    Buttons and the list of erasures hold such numbers. A database that was restored, or begun afresh, would otherwise
    give the same ones to others.
    """
    async with db.transaction() as transaction:
        for table in ("players", "events"):
            sql = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING CAST(seq AS INTEGER)"
            highest = max([int(now), *(row[0] or 0 for row in await transaction.read(sql, (table,)))])
            await transaction.write("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, highest))
