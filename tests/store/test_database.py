import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import migrations
from bot.store.database import Database, rows
from bot.store.errors import UnusableDatabase


async def test_every_commit_waits_for_the_disk(tmp_path):
    await (db := Database(tmp_path / "new" / "folder" / "a.db")).open()
    async with db.transaction() as transaction:
        found = [(await rows(transaction, f"PRAGMA {name}"))[0][0] for name in ("journal_mode", "synchronous")]
    await db.close()
    assert found == ["wal", 2]


async def test_a_later_migration_is_taken_once_and_whole_or_not_at_all(tmp_path, monkeypatch):
    path, released = tmp_path / "a.db", migrations.MIGRATIONS

    async def open_with(*steps):
        for module in ("migrations", "database"):
            monkeypatch.setattr(f"bot.store.{module}.MIGRATIONS", (*released, *steps))
        await (db := Database(path)).open()
        await db.close()

    await open_with()
    with pytest.raises(UnusableDatabase):
        await open_with("CREATE TABLE extra (x); INSERT INTO nowhere VALUES (1)")
    for _ in range(2):
        await open_with("CREATE TABLE extra (x); INSERT INTO extra VALUES (1)")
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT * FROM extra, pragma_user_version").fetchall() == [(1, len(released) + 1)]


def test_a_database_left_open_does_not_hang_the_exit(tmp_path):
    script = "import asyncio, pathlib, sys; from bot.store.database import Database as D; "
    script += "db = D(pathlib.Path(sys.argv[1])); asyncio.run(db.open())"
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a.db"], cwd=Path(__file__).parents[2], check=True, timeout=60
    )


async def test_dropping_an_old_result_does_not_disturb_a_running_statement(tmp_path):
    """sqlite3 resets a cached statement when a cursor that once ran it is freed, in whichever thread that happens."""
    await (db := Database(tmp_path / "a.db")).open()
    sql, many = "INSERT OR REPLACE INTO facts VALUES (?, '')", [(str(number),) for number in range(3000)]
    async with db.transaction() as transaction:
        for _ in range(20):
            results = [await transaction.executemany(sql, many[:1]) for _ in range(50)]
            running = asyncio.ensure_future(transaction.executemany(sql, many))
            while results:
                await asyncio.sleep(0)
                results.pop()
            await running
    assert (await db.read("SELECT count(*) FROM facts"))[0][0] == len(many)
    await db.close()
