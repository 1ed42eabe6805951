import os
import signal

import pytest

from tests.hosting.damage import query, released_copy
from tests.loopback import Fault, Process, alive, until
from tests.process.room import awaits_a_person, restart, revision, spoil, stored

THIS = "tests.process.test_stopping"
UPLOAD = "POST applications/*/emojis"
SYNC = "PUT applications/*/commands"

either_signal = pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])


@pytest.mark.sweep
@either_signal
async def test_a_signal_lets_the_move_in_flight_finish(discord, room, bot, number):
    table = await room.duel()
    waiting = spoil(discord, room.tap(table), Fault(status=429, retry_after=0.7))
    await until(lambda: not waiting)
    assert await bot.stop(number, seconds=5) == 0
    assert revision(table) == 1
    assert stored(bot, "SELECT revision FROM matches") == [(1,)]


@pytest.mark.slow
async def test_a_reply_that_never_gets_through_delays_no_exit_and_is_made_up_for(discord, room, bot):
    table = await room.duel()
    waiting = spoil(discord, room.tap(table), Fault(status=429, retry_after=60))
    await until(lambda: not waiting)
    assert await bot.stop(seconds=5) == 0
    assert revision(table) == 0
    await restart(discord, bot)
    await until(lambda: revision(table) == 1)


@pytest.mark.slow
async def test_a_gateway_that_has_gone_silent_delays_no_exit(discord, room, bot):
    table = await room.duel()
    waiting = spoil(discord, room.tap(table), Fault(status=429, retry_after=60))
    await until(lambda: not waiting)
    discord.gateway.go_silent()
    assert await bot.stop(seconds=5) == 0


@pytest.mark.slow
@either_signal
@pytest.mark.parametrize("route", ["GET users/@me", "PUT applications/*/commands", "GET gateway/bot"])
async def test_a_signal_ends_a_login_that_hangs(discord, tmp_path, number, route):
    discord.fault = lambda request: Fault(before=60) if request.route == route else None
    async with Process(discord, tmp_path) as bot:
        await until(lambda: discord.bot_requests[route])
        assert await bot.stop(number, seconds=5) == 0
    greeting_lines = 4 if route == "GET gateway/bot" else 0
    assert len(bot.output.splitlines()) == greeting_lines, bot.output


@pytest.mark.slow
@either_signal
async def test_a_signal_ends_a_computer_in_mid_thought(room, bot, number):
    async with room.computer_in_mid_thought(bot) as (_, worker):
        assert await bot.stop(number, seconds=5) == 0
        assert not alive([worker])


@pytest.mark.slow
async def test_a_computer_killed_in_mid_thought_moves_unprompted_after_the_restart(discord, room, bot):
    async with room.computer_in_mid_thought(bot) as (table, worker):
        await bot.stop(signal.SIGKILL)
    await until(lambda: not alive([worker]))
    assert not awaits_a_person(table)
    await restart(discord, bot)
    await until(lambda: awaits_a_person(table))


async def test_a_killed_worker_is_replaced(room, bot):
    async with room.computer_in_mid_thought(bot) as (table, worker):
        os.kill(worker, signal.SIGKILL)
        await until(lambda: awaits_a_person(table))
    [replacement] = bot.children()
    assert replacement != worker


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "upload", "sync_takes"),
    [
        (signal.SIGTERM, Fault(before=0.05), 0),
        (signal.SIGTERM, Fault(before=60), 0.01),
        (signal.SIGINT, Fault(status=429, retry_after=60), 0),
    ],
)
async def test_a_signal_during_the_first_emoji_upload_ends_it_quietly(discord, tmp_path, number, upload, sync_takes):
    faults = {UPLOAD: upload, SYNC: Fault(before=sync_takes)}
    discord.fault = lambda request: faults.get(request.route)
    async with Process(discord, tmp_path) as bot:
        await until(lambda: discord.bot_requests[UPLOAD])
        assert await bot.stop(number, seconds=5) == 0, bot.output
    assert "Traceback" not in bot.output
    assert "ERROR" not in bot.output


@pytest.mark.slow
@either_signal
@pytest.mark.parametrize("module", ["bot.hosting.command_line", "bot.client"])
async def test_a_signal_during_the_imports_ends_it_quietly(discord, tmp_path, number, module):
    target = "tests.process.signalled:with_a_signal_while_importing"
    async with Process(discord, tmp_path, target=target, MODULE=module, SIGNAL=str(int(number))) as bot:
        assert await bot.ended() == 0
    assert bot.output == "Signalled\n"
    assert not discord.bot_requests


def with_an_endless_migration():
    from bot.__main__ import main
    from bot.store import database, migrations

    endless = """CREATE TABLE extra (x);
        WITH RECURSIVE numbers (n) AS (
            SELECT 1 FROM pragma_journal_mode WHERE journal_mode != 'memory' UNION ALL SELECT n + 1 FROM numbers
        ) SELECT count(*) FROM numbers"""
    database.MIGRATIONS = migrations.MIGRATIONS = (*migrations.MIGRATIONS, endless)
    main()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "is_new", "status"),
    [(["run"], True, 0), (["run", "--new-application"], False, 0), (["rescue", "new.db"], False, 143)],
)
async def test_a_signal_during_a_migration_takes_it_back(discord, tmp_path, arguments, is_new, status):
    if not is_new:
        released_copy(tmp_path / "bot.db")
    async with Process(discord, tmp_path, *arguments, target=f"{THIS}:with_an_endless_migration") as bot:
        await until(lambda: list(tmp_path.glob("*-wal")))
        await bot.run_for(0.5)  # Nothing outside the process shows that the last step has begun.
        assert await bot.stop(seconds=5) == status
    assert bot.output == ""
    assert query(bot.database, "SELECT name FROM sqlite_master WHERE name = 'extra'") == []
    assert list(tmp_path.glob("new.db*")) == []


@pytest.mark.slow
async def test_signals_that_keep_coming_do_not_spoil_the_exit(bot):
    def has_ended_after_another():
        bot.signal(signal.SIGINT)
        return not bot.running

    await until(has_ended_after_another)
    assert await bot.ended() == 0


async def test_a_clean_exit_leaves_everything_in_the_one_file(room, bot):
    await room.move(await room.duel())
    assert await bot.stop() == 0
    assert not bot.database.with_name("bot.db-wal").exists()
