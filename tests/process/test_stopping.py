import os
import signal

import pytest

from tests.loopback import Fault, Process, alive, until
from tests.process.room import awaits_a_person, revision, spoil, stored

either_signal = pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])


async def restart(discord, bot):
    discord.gateway.forget_sessions()
    bot.start()
    await bot.online()


@either_signal
async def test_a_signal_lets_the_move_in_flight_finish(discord, room, bot, number):
    table = await room.duel()
    waiting = spoil(discord, room.tap(table), Fault(status=429, retry_after=0.7))
    await until(lambda: not waiting)
    assert await bot.stop(number, seconds=5) == 0
    assert revision(table) == 1
    assert stored(bot, "SELECT revision FROM matches") == [(1,)]


async def test_a_reply_that_never_gets_through_delays_no_exit_and_is_made_up_for(discord, room, bot):
    table = await room.duel()
    waiting = spoil(discord, room.tap(table), Fault(status=429, retry_after=60))
    await until(lambda: not waiting)
    assert await bot.stop(seconds=5) == 0
    assert revision(table) == 0
    await restart(discord, bot)
    await until(lambda: revision(table) == 1)


async def test_a_gateway_that_has_gone_silent_delays_no_exit(discord, room, bot):
    table = await room.duel()
    waiting = spoil(discord, room.tap(table), Fault(status=429, retry_after=60))
    await until(lambda: not waiting)
    discord.gateway.go_silent()
    assert await bot.stop(seconds=5) == 0


@either_signal
@pytest.mark.parametrize("route", ["GET users/@me", "PUT applications/*/commands", "GET gateway/bot"])
async def test_a_signal_ends_a_login_that_hangs(discord, tmp_path, number, route):
    discord.fault = lambda request: Fault(before=60) if request.route == route else None
    async with Process(discord, tmp_path) as bot:
        await until(lambda: discord.bot_requests[route])
        assert await bot.stop(number, seconds=5) == 0
    assert len(bot.output.splitlines()) == 2 * (route == "GET gateway/bot"), bot.output


@either_signal
async def test_a_signal_ends_a_computer_in_mid_thought(room, bot, number):
    async with room.computer_in_mid_thought(bot) as (_, worker):
        assert await bot.stop(number, seconds=5) == 0
        assert not alive([worker])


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
