"""The bot's database, read from outside."""

import sqlite3
from pathlib import Path
from typing import Any

from bot.matches import rows
from bot.matches.model.match import Match
from bot.store.matches import _SELECT


class Ledger:
    """A read-only connection to it."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
        self._connection.row_factory = sqlite3.Row

    def close(self) -> None:
        self._connection.close()

    def read(self, sql: str, *values: object) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

    def matches(self, where: str = "1", *values: object) -> list[Match]:
        """Raises Unreadable."""
        return [rows.read(row) for row in self.read(f"{_SELECT} WHERE {where}", *values)]

    def revision(self, match_id: str) -> int:
        """-1 for a match that is not there."""
        return self.read("SELECT coalesce(max(revision), -1) FROM matches WHERE id = ?", match_id)[0][0]

    def log(self, match_id: str) -> list[tuple[int, int, str, str]]:
        sql = "SELECT revision, seat, kind, entry FROM log WHERE match_id = ? ORDER BY revision"
        return [tuple(row) for row in self.read(sql, match_id)]
