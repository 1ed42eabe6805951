import asyncio
import re
import signal
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.hosting.safeguards import status_file
from bot.hosting.safeguards.lock import is_in_use
from bot.runtime.time import DAY
from tests.hosting.damage import query, released_copy
from tests.loopback import Process, clock, until
from tests.process.portal import command
from tests.process.room import buttons, revision, stored

DEFAULT_NAME = "little-big-monster.db"


async def test_check_runs_beside_the_bot(discord, room, bot, tmp_path):
    table = await room.duel()
    await room.move(table)
    async with Process(discord, tmp_path, "check") as check:
        assert await check.ended() == 0, check.output
    assert "all its matches (1) replay" in check.output
    assert "oauth2/authorize" in check.output
    await room.move(table)


@pytest.mark.slow
async def test_a_backup_taken_beside_the_bot_can_be_played_on(discord, room, bot, tmp_path):
    table = await room.duel()
    await room.move(table)
    async with Process(discord, tmp_path, "backup", "copy.db") as backup:
        assert await backup.ended() == 0, backup.output
    await room.move(table)
    await room.move(table)
    await bot.stop()
    discord.gateway.forget_sessions()
    async with Process(discord, tmp_path, DATABASE_PATH=str(tmp_path / "copy.db")) as restored:
        await restored.online()
        await until(lambda: revision(table) == 1)
        await room.move(table)
        assert stored(restored, "SELECT revision FROM matches") == [(2,)]


async def status_becomes(discord, folder, words):
    """The exit status and the output of `status`, once that has these words."""
    async with asyncio.timeout(60):
        while True:
            status, output = await command(discord, folder, "status", DISCORD_TOKEN="")
            if words in output:
                return status, output


@pytest.mark.slow
async def test_status_follows_a_bot_that_plays_loses_discord_and_is_killed(discord, room, bot, tmp_path):
    await room.move(await room.duel())
    await until(lambda: list(tmp_path.glob("backups/*.db")))
    status, output = await status_becomes(discord, tmp_path, "and connected")
    assert status == 0
    assert "Matches in progress: 1," in output
    assert "none" not in output
    assert discord.bot_requests["GET oauth2/applications/@me"] == 1

    discord.gateway.listening.clear()
    discord.gateway.drop()
    status, _ = await status_becomes(discord, tmp_path, "not connected")
    assert status == 1
    discord.gateway.listening.set()
    await status_becomes(discord, tmp_path, "and connected")

    await bot.stop(signal.SIGKILL)
    status, output = await command(discord, tmp_path, "status")
    assert status == 1
    assert "not running" in output


@pytest.mark.slow
async def test_a_bot_starts_while_status_is_asked_without_pause(discord, tmp_path):
    discord.add_sprites()
    async with Process(discord, tmp_path) as bot:
        while bot.running and not discord.gateway.online:
            is_in_use(bot.database)
            await asyncio.sleep(0)
        assert is_in_use(bot.database), bot.output


def restore(folder, copy):
    """Run the commands that the page on backups gives, with this copy in place of its example."""
    page = (Path(__file__).parents[2] / "docs" / "backups.md").read_text("utf-8")
    [steps] = re.findall(r"## Restoring a backup\n.*?```sh\n(.*?)```", page, re.DOTALL)
    steps = re.sub(r"backups/\S+", f"backups/{copy.name}", steps)
    subprocess.run(["sh", "-ec", steps], cwd=folder, check=True)


@pytest.mark.slow
async def test_a_daily_backup_is_restored_by_the_steps_of_the_manual(discord, room, tmp_path):
    discord.add_sprites()
    async with Process(discord, tmp_path, DATABASE_PATH=str(tmp_path / DEFAULT_NAME), target=clock.TARGET) as bot:
        await bot.online()
        table = await room.duel(pace="slow")
        await room.move(table)
        await until(lambda: list(tmp_path.glob("backups/*.db")))
        await bot.skip(DAY)
        tomorrow = datetime.now(UTC) + timedelta(days=1)
        [copy] = await until(lambda: list(tmp_path.glob(f"backups/*-{tomorrow:%F}-*.db")))
        await room.move(table)
        await bot.stop(signal.SIGKILL)  # It leaves a write-ahead log, which must not reach the copy.

        later_button = buttons(table, "look")[0]
        restore(tmp_path, copy)
        assert stored(bot, "SELECT revision FROM matches") == [(1,)]
        discord.gateway.forget_sessions()
        bot.start()
        await bot.online()
        await discord.click(room.ann, table, later_button).reply()  # It brings the board as it is now.
        assert revision(table) == 1
        await room.move(table)
        assert stored(bot, "SELECT revision FROM matches") == [(2,)]


@pytest.mark.slow
async def test_the_same_steps_go_back_to_the_database_from_before_an_upgrade(discord, tmp_path):
    discord.add_sprites()
    database = released_copy(tmp_path / DEFAULT_NAME)
    matches = query(database, "SELECT * FROM matches")
    async with Process(discord, tmp_path, "run", "--new-application", DATABASE_PATH=str(database)) as bot:
        await bot.online()
        assert await bot.stop() == 0
    assert query(database, "PRAGMA user_version") != [(1,)]
    [copy] = tmp_path.glob("backups/*-before-upgrade-*")
    restore(tmp_path, copy)
    assert query(database, "PRAGMA user_version") == [(1,)]
    assert query(database, "SELECT * FROM matches") == matches


@pytest.mark.slow
async def test_status_sees_a_programs_bot_and_run_does_not_start_beside_it(discord, room, tmp_path):
    discord.add_sprites()
    async with Process(discord, tmp_path, target="tests.process.program:main") as program:
        await program.online()
        await room.duel(pace="fast")
        await until(lambda: stored(program, "SELECT 1 FROM facts WHERE name = 'last_pulse'"))
        await until(lambda: status_file.contact(program.database) == status_file.Contact.CONNECTED)
        assert (await command(discord, tmp_path, "status"))[0] == 0
        status, said = await command(discord, tmp_path, "run")
    assert (status, "already running" in said) == (2, True)
