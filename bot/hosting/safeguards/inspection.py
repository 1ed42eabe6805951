"""Quick checks of the database from outside the bot. They change nothing, and never read it all."""

import os
import sqlite3
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.hosting.rescue.sqlite_file import open_pages
from bot.runtime.time import DAY
from bot.store import migrations
from bot.store.database import VERSION_QUERY, damage_message, is_damage, known_version, read_only
from bot.store.errors import UnusableDatabase


class Activity(NamedTuple):
    """How much is being played."""

    playing: int = 0
    waiting: int = 0
    """The number of challenges and lobbies."""
    last_move_at: float | None = None
    """The time of the last move. A clock that restarts, as after an outage, counts too: they share a column."""


class Usage(NamedTuple):
    """How much was played in a number of days."""

    players: int
    """The people who finished a game, have one in progress that moved, or tried a daily puzzle."""
    games: int
    """The games that were finished, practice included."""
    puzzles: int
    """The daily puzzles that were solved."""


_GAME = "coalesce(purpose, 'practice') IN ('practice', 'retry')"
_USAGE = f"""
    WITH finished AS MATERIALIZED (
        SELECT id FROM matches INDEXED BY finished_matches WHERE status = 'finished' AND ended_at > :since AND {_GAME}
    ), live AS (
        SELECT id FROM matches INDEXED BY live_matches
        WHERE ended_at IS NULL AND status = 'playing' AND active_at > :since AND {_GAME}
    ), tried AS MATERIALIZED (SELECT player, result FROM puzzles WHERE day > :day)
    SELECT (SELECT count(DISTINCT user_id) FROM players WHERE id IN (
               SELECT player FROM seats WHERE match_id IN (SELECT id FROM finished UNION ALL SELECT id FROM live)
               UNION ALL SELECT player FROM tried)),
           (SELECT count(*) FROM finished),
           (SELECT count(*) FROM tried WHERE result IN ('solved', 'solved_late'))"""


def usage(path: Path, days: int) -> Usage | None:
    """Count the last days' play. Return None for a database that is damaged there, or is yet to be upgraded."""
    since = time.time() - days * DAY
    day = datetime.fromtimestamp(since, UTC).toordinal()
    with suppress(UnusableDatabase), read_only(path) as connection:
        return Usage(*connection.execute(_USAGE, {"since": since, "day": day}).fetchone())
    return None


def activity(path: Path) -> Activity:
    """Count the live matches and find the last move, reading just one finished match. Raises UnusableDatabase."""
    with read_only(path) as connection:
        if not known_version(path, *connection.execute(VERSION_QUERY).fetchone()):
            return Activity()
        live = connection.execute(f"SELECT status, revision, active_at {_live_matches(connection)}").fetchall()
        last_finished = connection.execute(
            """SELECT status, revision, active_at FROM matches WHERE rowid = (
                   SELECT rowid FROM matches WHERE status = 'finished' ORDER BY ended_at DESC LIMIT 1
               )"""
        ).fetchall()
    statuses = [status for status, _, _ in live]
    moved_at = [at for _, revision, at in live + last_finished if revision and isinstance(at, float)]
    return Activity(statuses.count("playing"), statuses.count("open"), max(moved_at, default=None))


def needs_upgrade(path: Path) -> bool:
    """Return whether an earlier release wrote the file. Raises UnusableDatabase if it is newer or foreign."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return False
    with read_only(path) as connection:
        version = known_version(path, *connection.execute(VERSION_QUERY).fetchone())
    return 0 < version < len(migrations.MIGRATIONS)


def require_playable(path: Path) -> None:
    """Raise UnusableDatabase for damage that would stop every match. Damage that stops only some is let through.

    Call it before the database is opened, and after `needs_upgrade` has accepted the file.
    """
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return
    with read_only(path) as connection, open_pages(path) as pages:
        roots = [root for (root,) in connection.execute("SELECT rootpage FROM sqlite_master WHERE rootpage")]
        live = connection.execute(f"SELECT rowid {_live_matches(connection)}").fetchall() if roots else []
        playable = not live or any(_is_whole(connection, rowid) for (rowid,) in live)
        # Every use of a table or an index begins at its root page.
        roots_are_whole = all(map(pages.node, roots))
    if not playable or not roots_are_whole:
        raise UnusableDatabase(damage_message(path))


def _live_matches(connection: sqlite3.Connection) -> str:
    """Return the FROM and WHERE clauses that find the live matches by their index, in a database of any release."""
    is_upgraded = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'live_matches'").fetchall()
    index = "live_matches" if is_upgraded else "one_live_match"
    return f"FROM matches INDEXED BY {index} WHERE ended_at IS NULL"


def _is_whole(connection: sqlite3.Connection, rowid: int) -> bool:
    """Return whether the pages that a move in this match needs can be read."""
    try:
        for (match_id,) in connection.execute("SELECT id FROM matches WHERE rowid = ?", (rowid,)).fetchall():
            for sql in (
                "SELECT * FROM matches WHERE id = ?",
                "SELECT * FROM seats LEFT JOIN players ON players.id = player WHERE match_id = ?",
                "SELECT * FROM log WHERE match_id = ? ORDER BY revision DESC LIMIT 1",
            ):
                connection.execute(sql, (match_id,)).fetchall()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise
    return True
