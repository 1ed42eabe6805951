"""Each fast clock keeps to the time that its player really had. `pytest -rP` prints the errors, in seconds."""

import asyncio
import signal
import time

import pytest

from tests.loopback import Fault, until
from tests.process.room import restart
from tests.process.timing import Timing

pytestmark = pytest.mark.slow

DELAY = 0.4
OUTAGE = 5
"""Seconds: well over what a clock may be out by after two turns."""


@pytest.fixture
async def timing(room, bot):
    """The first turn is over, and the second has begun."""
    timing = Timing(room, bot)
    await room.duel(pace="fast")
    await timing.play(turns=1)
    return timing


@pytest.mark.parametrize(
    ("before", "after"), [(DELAY, 0), (DELAY / 2, DELAY / 2), (0, DELAY)], ids=["there", "both ways", "back"]
)
async def test_slow_replies_cost_no_time(discord, room, bot, before, after):
    """The bot cannot tell a request that was slow to get there from an answer that was slow to come back."""
    discord.fault = lambda request: Fault(before=before)
    discord.reply_delay = after
    timing = Timing(room, bot)
    await room.duel(pace="fast")
    await timing.play(turns=6)
    timing.assert_fair(per_tap=0.8 * DELAY)  # Turns of few taps would be within a second with nothing given back.


async def test_an_outage_of_requests_costs_no_time(discord, timing):
    ends = time.monotonic() + OUTAGE
    discord.fault = lambda request: Fault(status=503) if time.monotonic() < ends else None
    await timing.play(turns=3)
    timing.assert_fair()


@pytest.mark.parametrize("how", ["cut", "invalidate"])
async def test_a_dropped_gateway_costs_no_time(discord, timing, how):
    async with timing.interruption():
        discord.gateway.listening.clear()
        discord.gateway.drop(how)
        await asyncio.sleep(OUTAGE)
        discord.gateway.listening.set()
        await until(lambda: discord.gateway.online)
    await timing.play(turns=3)
    timing.assert_fair()


@pytest.mark.parametrize("thought", [0, 3], ids=["just after a move", "after some thought"])
async def test_a_gateway_that_goes_silent_costs_no_time(discord, timing, thought):
    await asyncio.sleep(thought)
    async with timing.interruption():
        discord.gateway.go_silent()
        await asyncio.sleep(2 * OUTAGE)
        discord.gateway.end_silence()
    await timing.play(turns=3)
    timing.assert_fair()


async def test_a_process_that_is_frozen_costs_no_time(bot, timing):
    async with timing.interruption():
        bot.signal(signal.SIGSTOP)
        await asyncio.sleep(OUTAGE)
        bot.signal(signal.SIGCONT)
    await timing.play(turns=3)
    timing.assert_fair()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=["SIGTERM", "SIGKILL"])
async def test_a_restart_costs_no_time_and_gives_none(discord, bot, timing, number):
    await asyncio.sleep(OUTAGE)  # This is the player's own, and must not come back.
    async with timing.interruption():
        await bot.stop(number)
        await asyncio.sleep(OUTAGE)
        await restart(discord, bot)
    await timing.play(turns=3)
    timing.assert_fair()
