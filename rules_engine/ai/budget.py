"""How long a player may think."""

from collections.abc import Callable
from math import inf


class Budget:
    """A deadline, and a number of steps of work. Thinking stops at whichever runs out first."""

    def __init__(self, seconds: float, steps: float, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._deadline = clock() + seconds
        self._steps = steps

    @classmethod
    def unlimited(cls) -> "Budget":
        return cls(inf, inf, lambda: 0.0)

    def limit_to(self, steps: float) -> None:
        """Allow no more than `steps` from now on."""
        self._steps = min(self._steps, steps)

    def spend(self) -> bool:
        """Whether there is room for one more step, which is then counted."""
        self._steps -= 1
        return self._steps >= 0 and not self.is_out_of_time()

    def is_out_of_time(self) -> bool:
        return self._clock() >= self._deadline
