"""Lengths of time in seconds, and a clock that keeps going forward when the machine's is set back."""

import math
from collections.abc import Callable

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
NEVER = math.inf
SET_BACK_BY = 1.0
"""The clock is taken to have been set back when it reads this much earlier than it should."""


class SteadyClock:
    """The time as it would be if the machine's clock were never set back. Whatever is timed in memory goes by this."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self.wall = wall
        """The machine's own clock, for a time that is stored or shown."""
        self.set_back_listeners: list[Callable[[], None]] = []
        self._ahead_by = 0.0
        self._latest = -math.inf

    def __call__(self, expected: float = -math.inf) -> float:
        """A timer that rings says what time it `expected`."""
        now = self.wall() + self._ahead_by
        set_back = max(expected, self._latest) - now
        self._latest = now
        if set_back > SET_BACK_BY:
            self._ahead_by += set_back
            self._latest += set_back
            for listener in self.set_back_listeners:
                listener()
        return self._latest

    def of(self, wall_time: float) -> float:
        """What this clock will read when the machine's reads `wall_time`."""
        self()
        return wall_time + self._ahead_by
