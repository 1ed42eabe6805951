"""Writes that queue share a commit, and each is still saved whole or not at all."""

import asyncio
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.store.database import Database
from bot.store.errors import StoreError

INSERT = "INSERT INTO facts VALUES (?, '')"


@pytest.fixture
async def db(tmp_path):
    db = Database(tmp_path / "a.db")
    await db.open()
    yield db
    await db.close()


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr("bot.store.database.WRITE_WAIT_SECONDS", 60)


def saved(db):
    with closing(sqlite3.connect(db.path)) as other:
        return {name for (name,) in other.execute("SELECT name FROM facts")}


async def together(*writes):
    """What each raised or returned."""
    return await asyncio.gather(*writes, return_exceptions=True)


async def fill_the_disk(db):
    await db.write("PRAGMA max_page_count = 1")  # SQLite makes that the number of pages that it has now.


async def test_queued_writes_of_every_kind_wait_for_the_disk_once_and_return_only_when_saved(db):
    statements = []
    await db._connections[0].set_trace_callback(statements.append)

    async def in_a_block(name):
        async with db.transaction() as transaction:
            await transaction.write(INSERT, (name,))

    async def write(number):
        ways = [in_a_block, lambda name: db.write(INSERT, (name,)), lambda name: db.write_all({INSERT: [(name,)]})]
        await ways[number % 3](str(number))
        assert str(number) in saved(db)

    await asyncio.gather(*map(write, range(60)))
    assert statements.count("COMMIT") == 1


@pytest.mark.parametrize("position", [0, 1, 2])
@pytest.mark.parametrize("error", [LookupError, sqlite3.IntegrityError, asyncio.CancelledError])
async def test_a_write_that_fails_halfway_takes_back_only_itself(db, position, error):
    async def failing():
        async with db.transaction() as transaction:
            await transaction.write(INSERT, ("half",))
            raise error

    writes = [db.write(INSERT, ("a",)), db.write(INSERT, ("b",))]
    writes.insert(position, failing())
    results = await together(*writes)
    assert isinstance(results.pop(position), error)
    assert results == [[], []]
    assert saved(db) == {"a", "b"}


async def test_a_write_refused_for_an_earlier_ones_row_can_then_read_that_row(db):
    async def second():
        with pytest.raises(sqlite3.IntegrityError):
            await db.write(INSERT, ("taken",))
        return saved(db)

    assert await together(db.write(INSERT, ("taken",)), second()) == [[], {"taken"}]


async def test_nothing_can_be_read_before_it_is_on_disk(db):
    async def second():
        async with db.transaction() as transaction:
            return len(await transaction.read("SELECT * FROM facts")), len(await db.read("SELECT * FROM facts"))

    assert await together(db.write(INSERT, ("a",)), second()) == [[], (1, 0)]


@pytest.mark.parametrize(("ignored", "goes_on"), [(False, False), (True, False), (True, True)])
async def test_on_a_full_disk_exactly_the_writes_that_return_are_saved(db, ignored, goes_on):
    async def too_big():
        async with db.transaction() as transaction:
            with suppress(sqlite3.Error if ignored else ()):
                await transaction.write("INSERT INTO facts VALUES ('big', zeroblob(100000))")
            if goes_on:
                await transaction.write(INSERT, ("big's sequel",))

    await fill_the_disk(db)
    before, big, after = await together(db.write(INSERT, ("before",)), too_big(), db.write(INSERT, ("after",)))
    assert isinstance(before, StoreError)
    assert isinstance(big, StoreError)
    assert after == []
    assert saved(db) == {"after"}


async def test_a_commit_that_fails_fails_all_its_writes_and_no_later_one(db):
    async def orphan():
        async with db.transaction() as transaction:
            await transaction.write(INSERT, ("b",))
            await transaction.write("PRAGMA defer_foreign_keys = ON")
            await transaction.write("INSERT INTO litter VALUES ('no such match', 1)")

    assert all(await together(db.write(INSERT, ("a",)), orphan()))
    await db.write(INSERT, ("later",))
    assert saved(db) == {"later"}


@pytest.mark.parametrize("sql", ["BEGIN IMMEDIATE", "PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM"])
async def test_a_statement_that_needs_no_transaction_open_works_amid_other_writes(db, sql):
    await asyncio.gather(db.write(INSERT, ("a",)), db.write(sql), db.write(INSERT, ("b",)))
    assert saved(db) == {"a", "b"}


async def test_closing_saves_the_writes_that_wait_for_their_commit(db):
    first, _, late = await together(db.write(INSERT, ("a",)), db.close(), db.write(INSERT, ("late",)))
    assert first == []
    assert isinstance(late, StoreError)
    assert saved(db) == {"a"}


async def test_a_write_cancelled_at_any_step_harms_no_other(db):
    async def pair(name):
        async with db.transaction() as transaction:
            await transaction.write(INSERT, (f"{name} first",))
            await transaction.write(INSERT, (f"{name} second",))

    for steps in range(90):
        names = [f"{steps}{letter}" for letter in "abc"]
        tasks = [asyncio.create_task(pair(name)) for name in names]
        for _ in range(steps // 3):
            await db.read("SELECT 1")
        tasks[steps % 3].cancel()
        results = await together(*tasks)
        await db.write("SELECT 1")
        found = saved(db)
        for number, name in enumerate(names):
            assert (f"{name} first" in found) == (f"{name} second" in found)
            assert number == steps % 3 or (results[number] is None and f"{name} first" in found)
