"""The steady clock and the one back-off."""

import asyncio

from bot.runtime.back_off import BackOff, pause_after
from bot.runtime.limiter import Limit, Limiter
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import NEVER, SteadyClock


class Wall:
    now = 10_000.0

    def __call__(self):
        return self.now


def test_the_steady_clock_goes_on_when_the_machines_is_set_back_and_says_so_once():
    wall = Wall()
    clock = SteadyClock(wall)
    told = []
    clock.set_back_listeners.append(lambda: told.append(clock()))
    assert clock() == clock.of(wall.now) == 10_000
    wall.now -= 3600
    assert clock() == 10_000
    wall.now += 5
    assert clock() == 10_005
    assert clock.of(wall.now + 60) == 10_065
    assert told == [10_000]


def test_a_limit_is_neither_lifted_nor_prolonged_by_a_clock_set_back():
    wall = Wall()
    limiter = Limiter(SteadyClock(wall))
    once_a_minute = Limit("too_often", 1, 60)
    assert limiter.take(once_a_minute, "Ann")
    wall.now -= 3600
    assert not limiter.take(once_a_minute, "Ann")
    wall.now += 61
    assert limiter.take(once_a_minute, "Ann")


async def test_a_job_woken_by_the_clock_being_set_back_runs_once():
    wall = Wall()
    scheduler = Scheduler(wall)
    runs = []

    async def job():
        runs.append(wall.now)
        return NEVER

    async def distant():
        return NEVER

    scheduler.clock.set_back_listeners.append(lambda: scheduler.wake(job))
    scheduler.clock()
    wall.now -= 3600
    scheduler.wake(distant, 20_000)
    assert len(scheduler.tasks) == 1
    await asyncio.gather(*scheduler.tasks)
    await scheduler.stop()
    assert runs == [6400]


def test_pauses_double_up_to_the_longest():
    assert [pause_after(failures) for failures in (1, 2, 3, 6, 10_000)] == [10, 20, 40, 300, 300]
    assert pause_after(5, first=600) == 600


def test_failures_during_a_rest_count_as_one_and_a_success_starts_afresh():
    wall = Wall()
    back_off = BackOff(wall)
    assert [back_off.failed(), back_off.failed()] == [True, False]
    wall.now = back_off.until
    back_off.failed()
    assert back_off.until == wall.now + 20
    back_off.succeeded()
    back_off.failed()
    assert back_off.until == wall.now + 10
