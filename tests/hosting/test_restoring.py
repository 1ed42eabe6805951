"""A database that is lost, replaced or restored, and who may read the bot's files."""

import shutil
import stat
from pathlib import Path

import pytest

from bot.client import create_bot
from bot.config import Settings, SetupError
from bot.store.backup import backup, delete_with_companions
from bot.store.errors import UnusableDatabase
from tests import simulator
from tests.club import buttons, simulation, text, words
from tests.features.events.evening import DAY, HOUR, Evening
from tests.features.personal.regular import Regular
from tests.features.training.test_daily_post import posts, turn_on
from tests.hosting.damage import execute, query, released_copy, upgrade
from tests.hosting.test_backups import Host


async def run_once(settings):
    async with simulation(settings) as env:
        await env.settle()


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("fate", ["deleted", "emptied", "another"])
async def test_the_bot_does_not_start_without_the_database_of_its_backups(tmp_path, locales, fate):
    settings = Settings(database=tmp_path / "a.db")
    await run_once(settings)
    [latest] = listing(tmp_path / "backups")
    delete_with_companions(settings.database)
    if fate == "emptied":
        settings.database.touch()
    elif fate == "another":
        await run_once(Settings(database=tmp_path / "other" / "a.db"))
        shutil.copy(tmp_path / "other" / "a.db", settings.database)
    with pytest.raises(UnusableDatabase, match=f"latest backup is .*{latest}.* To restore .* To start afresh"):
        await run_once(settings)
    assert listing(tmp_path / "backups") == [latest]
    assert settings.database.exists() == (fate != "deleted")

    (tmp_path / "backups").rename(tmp_path / "old")
    await run_once(settings)
    assert listing(tmp_path / "old") == [latest]


async def test_an_empty_database_that_release_3_began_is_no_match_for_its_backups(tmp_path, locales):
    (tmp_path / "backups").mkdir()
    released_copy(tmp_path / "backups" / "000001-2026-03-01-daily-a.db", 8)
    await upgrade(tmp_path / "a.db")
    with pytest.raises(UnusableDatabase, match="is new"):
        await run_once(Settings(database=tmp_path / "a.db"))


def test_check_names_the_backup_of_a_missing_database(run):
    Path("backups").mkdir()
    released_copy("backups/000001-2026-03-01-daily-games.db")
    assert "Database: PROBLEM. The database games.db is missing" in run("check")[1]


@pytest.mark.parametrize(("days", "left"), [(7, [31]), (0, [])])
async def test_old_copies_go_by_their_date_after_a_long_stop_or_with_backups_off(tmp_path, days, left):
    host = Host(tmp_path)
    await host.start_on(1, 2, 3)
    host.settings = Settings(database=host.database, backup_days=days)
    await host.start_on(31)
    assert host.days() == left


def take_backup(club):
    copy = club.settings.database.with_name("copy.db")
    backup(club.settings.database, copy)
    return copy


async def restore(club, copy):
    """By the manual's steps."""

    async def swap():
        for path in copy.parent.glob(f"{club.settings.database.name}*"):
            path.unlink()
        shutil.copy(copy, club.settings.database)

    await club.restart(swap)


async def test_a_restore_brings_no_erased_person_back(club):
    ann = Regular(club)
    await ann.ask_for_dms()
    channel = await ann.waiting_game()
    copy = take_backup(club)
    await club.erase(club.ann)
    await club.env.advance_time(HOUR)
    sent = len(ann.dm_requests("POST"))
    await restore(club, copy)
    await club.env.advance_time(2 * DAY)
    assert query(club.settings.database, "SELECT name FROM players") == [("Bob",)]
    assert "Ann" not in text(club.table(channel))
    assert len(ann.dm_requests("POST")) == sent
    [noted] = (copy.parent / "backups").glob("erasures-*")
    assert "Ann" not in noted.read_text()
    assert str(club.ann.id) not in noted.read_text()


async def test_someone_who_came_back_after_erasing_is_not_erased_again_and_nor_is_anyone_else(club):
    empty = take_backup(club)
    await club.fish()
    await club.erase(club.ann)
    await club.env.advance_time(HOUR)
    await restore(club, empty)
    await club.fish(channel=club.guild.create_text_channel("other"))
    await club.restart()
    assert query(club.settings.database, "SELECT name FROM players ORDER BY name") == [("Ann",), ("Bob",)]


@pytest.mark.slow
async def test_after_a_restore_a_past_arena_is_not_run_again_and_its_id_is_not_reused(club):
    evening = Evening(club)
    await evening.open("arena", club.people[:2], starts_in=1, minutes=5)
    copy = take_backup(club)
    await evening.wait(70)
    await evening.resign(club.bob, turns=2)
    await club.tap(club.bob, evening.message, "Leave")
    await evening.wait(400)
    podium = evening.says
    assert "🥇" in podium
    lost = await Evening(club).open("league")
    before = len(club.pings()), len(club.channel.threads)

    await restore(club, copy)
    await evening.wait(HOUR)
    assert evening.says == podium
    assert (len(club.pings()), len(club.channel.threads)) == before
    await Evening(club).open("league")
    assert "no record" in text(await club.tap(club.mod, lost, "Cancel event"))


async def test_after_a_restore_a_weekly_arena_still_opens_its_next(club):
    evening = Evening(club)
    await evening.open("arena", weekly=True)
    copy = take_backup(club)
    await evening.wait(DAY)
    await restore(club, copy)
    assert buttons(evening.messages()[-1], "event_join")


@pytest.mark.parametrize("may_read", [True, False])
async def test_after_a_restore_the_days_puzzle_is_not_announced_twice(club, may_read):
    await turn_on(club)
    copy = take_backup(club)
    await club.bob.send(club.channel, "So that the post is kept")
    await club.env.advance_time(DAY + HOUR)
    if not may_read:
        await simulator.deny(club.env, club.channel, read_message_history=False)
    await restore(club, copy)
    assert len(posts(club)) == 2
    await club.env.advance_time(DAY)
    assert len(posts(club)) == 3


async def test_after_a_restore_tables_show_the_backups_position_and_an_old_fast_game_is_lost_by_nobody(club):
    fast = club.guild.create_text_channel("fast")
    await club.fish(pace="slow")
    await club.fish(channel=fast, pace="fast")
    shown = buttons(club.table(), "more")
    await club.env.advance_time(61)
    copy = take_backup(club)
    await club.play_turns(1)
    await club.env.advance_time(2 * HOUR)
    await restore(club, copy)
    assert buttons(club.table(), "more") == shown
    assert "was stopped" in words(club.table(fast))


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*") if path.is_file()}


async def test_every_file_that_a_running_bot_makes_is_its_owners_alone(tmp_path, locales):
    (tmp_path / "backups").mkdir(0o755)
    async with simulation(Settings(database=tmp_path / "a.db")) as env:
        await env.settle()
        env.bot.services.erasures.add_players([1], 0)
        found = modes(tmp_path)
    assert {"a.db", "a.db-wal", "a.db-shm", "a.db.lock", "a.db.status", "erasures-a.db.txt"} < found.keys()
    assert set(found.values()) == {0o600}


@pytest.mark.parametrize("command", ["backup", "rescue"])
def test_a_copy_by_hand_is_its_owners_alone(run, command):
    released_copy("games.db")
    assert run(command, "copy.db")[0] == 0
    assert modes(Path())["copy.db"] == 0o600


async def test_an_upgrade_closes_the_files_that_an_earlier_release_left_open(tmp_path):
    host = Host(tmp_path)
    await host.start_on(1)
    for path in (host.database, *host.folder.iterdir()):
        path.chmod(0o644)
    await host.backups.before_upgrade(1)
    assert set(modes(tmp_path).values()) == {0o600}


async def test_a_programs_bot_holds_the_lock_until_it_closes(club, monkeypatch):
    monkeypatch.setattr("bot.hosting.safeguards.lock.WAIT_SECONDS", 0)
    second = create_bot(club.settings)
    monkeypatch.setattr("discord.Client.login", lambda *_: pytest.fail("It tried to log in"))
    with pytest.raises(SetupError, match="already running"):
        await second.login("token")
    monkeypatch.undo()
    await club.restart()
    assert await club.slash(club.ann, "help")


async def test_the_upgrade_cuts_an_erased_persons_bar_loose_from_their_number(tmp_path):
    path = released_copy(tmp_path / "a.db", 8)
    execute(path, "DELETE FROM bars; INSERT INTO bars VALUES (1, 'erased', 999), (1, 'known', 1)")
    await upgrade(path)
    subjects = dict(query(path, "SELECT digest, subject FROM bars"))
    assert subjects["known"] == 1
    assert subjects["erased"] > 2**40
