"""Small databases, and ways to damage them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.database import Database
from tests.store import release


def query(path, sql, values=()):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql, values).fetchall()


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def released_copy(path, version=1):
    """The version `current` is what this release would write."""
    source = release.current() if version == "current" else release.RELEASED / f"{version}.db"
    return Path(shutil.copy(source, path))


async def upgrade(path):
    db = Database(path)
    await db.open()
    await db.close()
    return path


def pages_of(path):
    """The bytes of each page, by its number."""
    [(size,)] = query(path, "PRAGMA page_size")
    data = path.read_bytes()
    return {start // size + 1: data[start : start + size] for start in range(0, len(data), size)}


def write_zeroed(path, pages, *numbers):
    """Write `pages` to `path`, with those of these numbers zeroed."""
    path.write_bytes(b"".join(bytes(len(page)) if number in numbers else page for number, page in pages.items()))
    return path


def root_of(path, name):
    [(number,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", (name,))
    return number


def zero_roots(path, *names):
    write_zeroed(path, pages_of(path), *(root_of(path, name) for name in names))


def holds_row(page, match_id):
    """Whether the row of this match begins on this page. There, its game follows its id."""
    return f"{match_id}lbf".encode() in page or f"{match_id}monster".encode() in page


def add_finished_matches(path, count):
    """Copies of a finished match, with no log. Their rows fill pages that no live match is on."""
    with closing(sqlite3.connect(path)) as connection, connection:
        [(model,)] = connection.execute("SELECT id FROM matches WHERE status = 'finished' LIMIT 1")
        for number in range(count):
            for table, key in (("matches", "id"), ("seats", "match_id")):
                connection.execute(f"CREATE TEMP TABLE copy AS SELECT * FROM {table} WHERE {key} = ?", (model,))
                connection.execute(f"UPDATE copy SET {key} = ?", (f"old{number:07}",))
                connection.execute(f"INSERT INTO {table} SELECT * FROM copy")
                connection.execute("DROP TABLE copy")
