import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import migrations
from bot.store.database import Database
from bot.store.errors import UnusableDatabase


async def test_every_commit_waits_for_the_disk(tmp_path):
    db = Database(tmp_path / "new" / "folder" / "a.db")
    await db.open()
    async with db.transaction() as transaction:
        [(journal_mode,)] = await transaction.read("PRAGMA journal_mode")
        [(synchronous,)] = await transaction.read("PRAGMA synchronous")
    await db.close()
    assert journal_mode == "wal"
    assert synchronous == 2  # FULL


async def test_a_later_migration_is_taken_once_and_whole_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "a.db"
    released = migrations.MIGRATIONS

    async def open_with(*steps):
        for module in ("migrations", "database"):
            monkeypatch.setattr(f"bot.store.{module}.MIGRATIONS", (*released, *steps))
        db = Database(path)
        await db.open()
        await db.close()

    await open_with()
    with pytest.raises(UnusableDatabase):
        await open_with("CREATE TABLE extra (x); INSERT INTO nowhere VALUES (1)")
    for _ in range(2):
        await open_with("CREATE TABLE extra (x); INSERT INTO extra VALUES (1)")
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT * FROM extra").fetchall() == [(1,)]
        assert connection.execute("PRAGMA user_version").fetchall() == [(len(released) + 1,)]


def test_a_database_left_open_does_not_hang_the_exit(tmp_path):
    script = "import asyncio, pathlib, sys; from bot.store.database import Database as D; "
    script += "db = D(pathlib.Path(sys.argv[1])); asyncio.run(db.open())"
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a.db"], cwd=Path(__file__).parents[2], check=True, timeout=60
    )


async def test_dropping_an_old_result_does_not_disturb_a_running_statement(tmp_path):
    """sqlite3 resets a cached statement when a cursor that once ran it is freed, in whichever thread that happens."""
    db = Database(tmp_path / "a.db")
    await db.open()
    sql = "INSERT OR REPLACE INTO facts VALUES (?, '')"
    many = [(str(number),) for number in range(3000)]
    async with db.transaction() as transaction:
        for _ in range(20):
            results = [await transaction.write_many(sql, many[:1]) for _ in range(50)]
            running = asyncio.ensure_future(transaction.write_many(sql, many))
            while results:
                await asyncio.sleep(0)
                results.pop()
            await running
    assert (await db.read("SELECT count(*) FROM facts"))[0][0] == len(many)
    await db.close()


@pytest.mark.slow
async def test_opening_can_be_cancelled_at_any_step_and_tried_again(tmp_path):
    for steps in range(40):
        db = Database(tmp_path / f"{steps}.db")
        opening = asyncio.create_task(db.open())
        for _ in range(steps):
            await asyncio.sleep(0.0002)
        opening.cancel()
        await asyncio.wait([opening])
        await db.open()
        assert await db.read("SELECT * FROM matches") == []
        await db.close()
