"""Exponential back-off: how long to wait before trying failed work again."""

from collections.abc import Callable

RETRY_SECONDS = 10
MAX_RETRY_SECONDS = 300


def pause_after(failures: int, first: float = RETRY_SECONDS, longest: float = MAX_RETRY_SECONDS) -> float:
    """Return the seconds to wait: `first` after one failure, doubling with each further one, up to `longest`."""
    return min(first * 2.0 ** min(failures - 1, 20), max(first, longest))


class BackOff:
    """Counts the failures in a row of one piece of work, and says `until` when it must wait."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._failures = 0
        self.until = 0.0

    def failed(self) -> bool:
        """Count a failure and begin a wait. Return False, and count nothing, if a wait is under way."""
        if self.until > self._clock():
            return False
        self._failures += 1
        self.until = self._clock() + pause_after(self._failures)
        return True

    def succeeded(self) -> None:
        self._failures = 0
        self.until = 0
