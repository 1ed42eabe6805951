"""The budget, on an event loop whose clock jumps over every wait, so that minutes pass at once."""

import asyncio
import selectors
from bisect import bisect_left
from random import Random
from types import SimpleNamespace

import aiohttp
import pytest

from bot.gateway import budget as module
from bot.gateway.budget import Budget, Priority

MAX_IN_A_SECOND = 44


class Jumping(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout):
        self.now += max(timeout, 1e-6)
        return []


@pytest.fixture
def loop(monkeypatch):
    clock = Jumping()
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=loop.time))
    yield loop
    loop.close()


class Traffic:
    """Requests that take a while each way, and when Discord saw each."""

    def __init__(self, loop, longest_journey=0.05):
        self.loop = loop
        self.budget = Budget()
        self.arrivals = []
        self._rng = Random(1)
        self._longest_journey = longest_journey

    async def journey(self):
        await asyncio.sleep(self._rng.uniform(0, self._longest_journey))
        self.arrivals.append(self.loop.time())
        await asyncio.sleep(self._rng.uniform(0, self._longest_journey))

    async def request(self, priority, at=0):
        """Returns how long it waited for room."""
        await asyncio.sleep(at)
        async with self.budget.request(priority):
            waited = self.loop.time() - at
            await self.journey()
        return waited

    async def stream(self, priority, count):
        """As the backlog sends them: eight at a time."""

        async def worker():
            for _ in range(count // 8):
                await self.request(priority)

        await asyncio.gather(*(worker() for _ in range(8)))

    def run(self, *work):
        return self.loop.run_until_complete(asyncio.gather(*map(self.loop.create_task, work)))

    def peak(self):
        times = self.arrivals
        return max(bisect_left(times, time + 1) - index for index, time in enumerate(times))


@pytest.mark.parametrize("longest_journey", [0, 0.05, 0.99])
def test_discord_sees_no_more_than_the_budget_in_any_second(loop, longest_journey):
    traffic = Traffic(loop, longest_journey)
    crowd = [traffic.request(Priority.AWAITED, at=number / 100) for number in range(500)]
    traffic.run(traffic.stream(Priority.BACKGROUND, 240), traffic.stream(Priority.PING, 240), *crowd)
    assert len(traffic.arrivals) == 980
    assert Priority.BACKGROUND <= traffic.peak() <= Priority.AWAITED


@pytest.mark.sweep
@pytest.mark.parametrize("mass", [Priority.BACKGROUND, Priority.PING])
def test_what_someone_awaits_does_not_wait_behind_thousands(loop, mass):
    traffic = Traffic(loop)
    pressure = []

    async def move(at):
        waited = await traffic.request(Priority.AWAITED, at)
        pressure.append(traffic.budget.under_pressure)
        return waited

    _, *waits = traffic.run(traffic.stream(mass, 2000), *(move(at=number / 2) for number in range(40)))
    assert max(waits) < 0.001
    assert not any(pressure)


def test_a_ping_does_not_wait_behind_redraws(loop):
    traffic = Traffic(loop)
    _, waited = traffic.run(traffic.stream(Priority.BACKGROUND, 800), traffic.request(Priority.PING, at=5))
    assert waited < 0.001


def test_a_redraw_stops_waiting_once_someone_awaits_it(loop):
    traffic = Traffic(loop)
    urgency = SimpleNamespace(priority=Priority.BACKGROUND)
    loop.call_at(10, setattr, urgency, "priority", Priority.AWAITED)
    _, waited = traffic.run(traffic.stream(Priority.PING, 2000), traffic.request(lambda: urgency.priority, at=5))
    assert 5 <= waited <= 6


def test_there_is_pressure_while_awaited_requests_find_no_room(loop):
    traffic = Traffic(loop)
    traffic.run(*(traffic.request(Priority.AWAITED) for _ in range(Priority.AWAITED)))
    assert traffic.budget.under_pressure
    traffic.run(asyncio.sleep(1))
    assert not traffic.budget.under_pressure


def test_the_pressure_lasts_while_any_request_is_queued(loop):
    """A busy loop wakes the queue late. Room seen meanwhile would let more join it than ever leave."""
    traffic = Traffic(loop)

    async def pressure_after_a_stall():
        await asyncio.sleep(0.5)
        loop._selector.now += 1
        return traffic.budget.under_pressure

    *_, pressure = traffic.run(*(traffic.request(Priority.AWAITED) for _ in range(100)), pressure_after_a_stall())
    assert pressure


def test_requests_that_hang_do_not_hold_the_budget(loop):
    traffic = Traffic(loop)

    async def hang():
        async with traffic.budget.request(Priority.AWAITED):
            await asyncio.sleep(300)

    *_, waited = traffic.run(*(hang() for _ in range(Priority.AWAITED)), traffic.request(Priority.AWAITED, at=0.5))
    assert waited < 2


@pytest.mark.parametrize(("headers", "peak"), [({"Authorization": "Bot x"}, MAX_IN_A_SECOND), ({}, 200)])
def test_the_ceiling_holds_all_that_bears_the_bots_token_and_nothing_else(loop, monkeypatch, headers, peak):
    traffic = Traffic(loop)

    async def connect(*arguments):
        when_answered = []
        return SimpleNamespace(add_callback=when_answered.append, when_answered=when_answered)

    async def send(ceiling):
        connection = await ceiling.connect(SimpleNamespace(headers=headers))
        await traffic.journey()
        for callback in connection.when_answered:
            callback()

    async def send_all():
        async with module.RateLimitedConnector() as ceiling:
            await asyncio.gather(*(send(ceiling) for _ in range(200)))

    monkeypatch.setattr(aiohttp.TCPConnector, "connect", connect)
    traffic.run(send_all())
    assert traffic.peak() == peak
    assert loop.time() < 6


async def test_the_bot_has_the_ceiling(club):
    assert isinstance(club.bot.http.connector, module.RateLimitedConnector)


def test_a_dm_that_never_finds_room_goes_out_after_a_while(loop):
    traffic = Traffic(loop)
    busy = [traffic.request(Priority.AWAITED, at=number / 30) for number in range(1800)]
    waited, *_ = traffic.run(traffic.request(Priority.DIRECT, at=5), *busy)
    assert 1 < waited < 12
