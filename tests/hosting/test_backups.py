"""The bot's own backups, by a clock that the test sets."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.client import create_bot
from bot.config import Settings
from bot.hosting.safeguards.backups import Backups
from bot.hosting.safeguards.owner_alerts import OwnerAlerts
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import DAY, HOUR
from bot.store import backup, migrations
from bot.store.errors import UnusableDatabase
from tests.club import simulation
from tests.hosting.damage import query, released_copy, zero_roots

MARCH_1 = datetime(2026, 3, 1, 12, tzinfo=UTC).timestamp()


class Host:
    """A database and its backups. Nothing happens between calls."""

    def __init__(self, folder, name="a.db", **settings):
        folder.mkdir(exist_ok=True)
        self.database = released_copy(folder / name)
        self.settings = Settings(database=self.database, **settings)
        self.folder = self.settings.backup_dir or folder / "backups"
        self.now = MARCH_1

    async def restart(self):
        scheduler = Scheduler(lambda: self.now)
        await scheduler.stop()
        self.backups = Backups(self.settings, scheduler, Mock(OwnerAlerts))

    async def start_on(self, *days):
        """Each is a day of March."""
        for day in days:
            self.now = MARCH_1 + (day - 1) * DAY
            await self.restart()
            await self.backups.hourly.run()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def days(self):
        return [int(name.split("-")[3]) for name in self.files()]


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def free_space(monkeypatch, free):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)


@pytest.mark.slow
async def test_a_running_bot_backs_up_each_day_and_keeps_seven(tmp_path, locales):
    async with simulation(Settings(database=tmp_path / "a.db")) as env:
        await env.settle()
        for _ in range(8):
            await env.advance_time(DAY)
    numbers = sorted(int(path.name[:6]) for path in (tmp_path / "backups").iterdir())
    assert numbers == [3, 4, 5, 6, 7, 8, 9]


async def test_restarts_on_one_day_make_one_copy(host):
    await host.start_on(1, 1, 2, 2, 2)
    assert host.files() == ["000001-2026-03-01-daily-a.db", "000002-2026-03-02-daily-a.db"]
    assert dump(host.folder / host.files()[0]) == dump(host.database)


async def test_with_the_clock_set_back_it_goes_on_and_keeps_the_copies_made_last(tmp_path):
    host = Host(tmp_path, backup_days=3)
    await host.start_on(20, 21, 22, 21, 5)
    assert host.days() == [22, 21, 5]


async def test_other_files_are_left_alone_and_its_own_partial_one_is_not(tmp_path):
    host = Host(tmp_path, backup_days=1)
    others = ["a.db", "000001-2026-02-01-daily-a.db.keep", "000001-2026-02-31-daily-a.db", "mine.db.partial"]
    host.folder.mkdir()
    for name in [*others, "000001-2026-02-01-daily-a.db.partial", "000001-2026-02-01-daily-a.db.partial-journal"]:
        (host.folder / name).write_text("half")
    await host.start_on(1, 2)
    assert host.files() == sorted([*others, "000002-2026-03-02-daily-a.db"])


@pytest.mark.parametrize(("home", "name"), [("one", "b.db"), ("one", "x-a.db"), ("two", "a.db")])
async def test_two_databases_can_share_a_folder(tmp_path, home, name):
    shared = {"backup_dir": tmp_path / "one" / "backups", "backup_days": 2}
    first = Host(tmp_path / "one", **shared)
    await first.start_on(1, 2)
    firsts = first.files()
    await Host(tmp_path / home, name, **shared).start_on(2, 3, 4)
    assert len(first.files()) == 4
    assert set(firsts) < set(first.files())


@pytest.mark.parametrize(("trouble", "remedy"), [("full", "make room"), ("damaged", "check")])
async def test_a_failure_warns_once_removes_nothing_and_is_made_up_for(tmp_path, monkeypatch, caplog, trouble, remedy):
    host = Host(tmp_path, backup_days=1)
    await host.start_on(1)
    if trouble == "full":
        free_space(monkeypatch, 1000)
    else:
        zero_roots(host.database, "ratings")
    await host.start_on(2)
    for _ in range(3):
        host.now += HOUR
        await host.backups.hourly.run()
    [warning] = caplog.messages
    assert remedy in warning
    assert host.days() == [1]

    monkeypatch.undo()
    released_copy(host.database)
    await host.backups.hourly.run()
    assert host.days() == [2]


@pytest.mark.parametrize("days", [0, 1, 30])
async def test_the_copy_from_before_an_upgrade_stays_a_week(tmp_path, days):
    host = Host(tmp_path, backup_days=days)
    await host.restart()
    await host.backups.before_upgrade(1)
    await host.start_on(*range(1, 8))
    assert "000001-2026-03-01-before-upgrade-1-a.db" in host.files()
    await host.start_on(8)
    assert [name.split("-")[4] for name in host.files()] == ["daily"] * min(days, 8)


async def open_as_a_program_does(settings):
    bot = create_bot(settings)
    await bot.db.open()
    await bot.db.close()


async def test_an_upgrade_is_preceded_by_a_copy_of_the_old_database(host):
    before = dump(host.database)
    for _ in range(2):
        await open_as_a_program_does(host.settings)
    [name] = host.files()
    assert dump(host.folder / name) == before != dump(host.database)


async def test_a_new_database_needs_no_copy(tmp_path):
    await open_as_a_program_does(Settings(database=tmp_path / "new.db"))
    assert not (tmp_path / "backups").exists()


async def test_an_upgrade_that_fails_at_every_start_pushes_out_no_copy(host, monkeypatch):
    await host.start_on(1)
    released = migrations.MIGRATIONS
    for module in ("migrations", "database"):
        monkeypatch.setattr(f"bot.store.{module}.MIGRATIONS", (*released, "INSERT INTO nowhere VALUES (1)"))
    for _ in range(10):
        with pytest.raises(UnusableDatabase):
            await open_as_a_program_does(host.settings)
    versions = [query(host.folder / name, "PRAGMA user_version") for name in host.files()]
    assert versions == [[(1,)], [(1,)], [(len(released),)]]


@pytest.mark.parametrize(("trouble", "remedy"), [("full", "make room"), ("damaged", "rescue"), ("file", "BACKUP_DIR")])
async def test_without_a_backup_there_is_no_upgrade(host, monkeypatch, trouble, remedy):
    if trouble == "full":
        free_space(monkeypatch, 1000)
    elif trouble == "damaged":
        zero_roots(host.database, "ratings")
    else:
        host.folder.touch()
    before = host.database.read_bytes()
    with pytest.raises(UnusableDatabase, match=f"was not upgraded.*{remedy}"):
        await open_as_a_program_does(host.settings)
    assert host.database.read_bytes() == before


async def test_stopping_in_mid_copy_leaves_no_file(host, monkeypatch):
    loop = asyncio.get_running_loop()
    real_backup = backup.backup
    pieces = []

    def stopped_after_one_piece(source, target, cancelled):
        def wait_to_be_stopped():
            pieces.append(target)
            loop.call_soon_threadsafe(working.cancel)
            while not cancelled():
                pass
            return True

        real_backup(source, target, wait_to_be_stopped)

    monkeypatch.setattr(backup, "PAGES_AT_A_TIME", 1)
    monkeypatch.setattr("bot.store.backup_folder.backup", stopped_after_one_piece)
    working = asyncio.create_task(host.start_on(1))
    await asyncio.wait([working])
    assert len(pieces) == 1
    assert host.files() == []


def test_writes_between_its_pieces_neither_wait_nor_reach_the_copy(host, monkeypatch):
    monkeypatch.setattr(backup, "PAGES_AT_A_TIME", 1)
    copy = Path(host.database.parent, "copy.db")
    before = dump(host.database)
    with closing(sqlite3.connect(host.database, timeout=0, isolation_level=None)) as bot:
        bot.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF")

        def write():
            bot.execute("INSERT INTO facts VALUES (hex(randomblob(8)), '')")
            return bot.total_changes > 1000  # It keeps starting again.

        backup.backup(host.database, copy, write)
        assert bot.total_changes > 10
    assert dump(copy) == before
