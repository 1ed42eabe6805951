"""Lengths of time in seconds, and a clock that keeps going forward when the machine's is set back."""

import math
from collections.abc import Callable

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
NEVER = math.inf
SET_BACK_TOLERANCE_SECONDS = 1.0


class SteadyClock:
    """The time as it would be if the machine's clock were never set back. It times whatever is kept in memory."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self.wall = wall
        """The machine's own clock, for a time that is stored or shown."""
        self.set_back_listeners: list[Callable[[], None]] = []
        self._ahead_by = 0.0
        self._latest = -math.inf

    def __call__(self, expected: float = -math.inf) -> float:
        """Return the time. A timer passes the time that it `expected` to fire at, which can reveal a set-back."""
        now = self.wall() + self._ahead_by
        set_back = max(expected, self._latest) - now
        self._latest = now
        if set_back > SET_BACK_TOLERANCE_SECONDS:
            self._ahead_by += set_back
            self._latest += set_back
            for listener in self.set_back_listeners:
                listener()
        return self._latest

    def of(self, wall_time: float) -> float:
        """Convert a time on the machine's clock to a time on this one."""
        self()
        return wall_time + self._ahead_by
