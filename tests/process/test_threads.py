"""A thread that is slow to come, refused or deleted costs nobody their place or their time, and the pair are told."""

import asyncio
import signal

import pytest

from bot.matches.model.clock import FIRST_MOVE_SECONDS, SLOW_THREAD_SECONDS
from tests.loopback import Fault, clock, until
from tests.process.room import NEW_THREAD, buttons, restart, revision, stored, table_in
from tests.process.timing import Timing

pytestmark = pytest.mark.slow

LONG_WAIT = 3 * FIRST_MOVE_SECONDS
"""Seconds: enough to empty a bank, or to call the game off."""


@pytest.fixture
def target():
    return clock.TARGET


async def wait_long(bot):
    """In steps, since the bot takes one long leap for a machine that was asleep, and forgives it."""
    for _ in range(LONG_WAIT // 30):
        await bot.skip(30)
        await asyncio.sleep(0.1)


async def assert_playable_with_no_time_lost(timing):
    await timing.play(turns=2)
    timing.assert_fair()


async def test_a_slow_thread_is_told_of_and_waited_for(discord, room, bot):
    timing = Timing(room, bot)
    allowed = asyncio.Event()
    discord.fault = lambda request: Fault(held_until=allowed) if request.route == NEW_THREAD else None
    replies = [await room.find(user) for user in (room.ann, room.bob)]
    await until(lambda: discord.bot_requests[NEW_THREAD])
    await bot.skip(SLOW_THREAD_SECONDS)
    await until(lambda: room.both_were_told("Discord is slow", room.channel))
    await until(lambda: all("Discord is slow" in reply.text for reply in replies))
    for _ in range(8):  # discord.py gives a request up after five minutes.
        await bot.skip(30)
        await asyncio.sleep(0.1)

    allowed.set()
    await assert_playable_with_no_time_lost(timing)
    [thread] = discord.threads
    assert timing.table.channel is thread
    await until(lambda: all(f"<#{thread.id}>" in reply.text for reply in replies))
    await until(lambda: not room.both_were_told("Discord is slow", room.channel))


@pytest.mark.parametrize("why", ["forbidden", "too many"])
async def test_with_no_thread_the_game_is_in_the_channel(discord, room, bot, why):
    timing = Timing(room, bot)
    room.channel.refuses_threads = why == "forbidden"
    discord.most_active_threads = 0 if why == "too many" else 1000
    await room.find(room.ann)
    await room.find(room.bob)
    await until(lambda: room.both_were_told("game is in this channel", room.channel))
    await assert_playable_with_no_time_lost(timing)
    assert timing.table.channel is room.channel
    assert discord.bot_requests[NEW_THREAD] == 1


async def test_with_no_thread_and_a_busy_channel_the_game_waits_its_turn(discord, room, bot):
    timing = Timing(room, bot)
    room.channel.refuses_threads = True
    cleo = discord.add_user("Cleo")
    in_the_way = await discord.command(cleo, room.channel, "lbf start", pace="slow").reply()
    await room.find(room.ann)
    await room.find(room.bob)
    await until(lambda: room.both_were_told("waits for this channel to be free", room.channel))
    await wait_long(bot)

    await discord.click(cleo, in_the_way, buttons(in_the_way, "cancel")[0]).reply()
    await until(lambda: room.both_were_told("game is in this channel", room.channel))
    await assert_playable_with_no_time_lost(timing)


@pytest.mark.parametrize("is_down", [False, True], ids=["while the bot runs", "while it is down"])
async def test_a_game_whose_thread_is_deleted_goes_on_in_another(discord, room, bot, is_down):
    timing = Timing(room, bot)
    await room.find(room.ann)
    await room.find(room.bob)
    await timing.play(turns=2)
    reached = revision(timing.table)
    discord.fault = lambda request: Fault(before=4) if request.route == NEW_THREAD else None

    async with timing.interruption():
        if is_down:
            await bot.stop(signal.SIGTERM)
        discord.delete_thread(discord.threads[0])
        if is_down:
            await restart(discord, bot)
        table = await until(lambda: len(discord.threads) > 1 and table_in(discord.threads[1]))
    assert revision(table) == reached
    await until(lambda: room.both_were_told("was deleted", table.channel))
    await assert_playable_with_no_time_lost(timing)
    assert stored(bot, "SELECT channel_id FROM matches") == [(table.channel.id,)]
