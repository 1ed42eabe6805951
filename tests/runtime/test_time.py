"""The steady clock."""

from bot.runtime.limiter import Limit, Limiter
from bot.runtime.time import SteadyClock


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
