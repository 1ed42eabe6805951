"""How long to wait before trying again. Every pause that grows goes by this."""

from collections.abc import Callable

RETRY_SECONDS = 10
LONGEST = 300


def pause_after(failures: int, first: float = RETRY_SECONDS, longest: float = LONGEST) -> float:
    """`first` after one failure, and twice as long after each further one in a row."""
    return min(first * 2.0 ** min(failures - 1, 20), max(first, longest))


class BackOff:
    """Counts the failures of one piece of work, and says `until` when it is to rest."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._failures = 0
        self.until = 0.0

    def failed(self) -> bool:
        """Begin a rest, unless one has begun. Returns whether this did."""
        if self.until > self._clock():
            return False
        self._failures += 1
        self.until = self._clock() + pause_after(self._failures)
        return True

    def succeeded(self) -> None:
        self._failures = 0
        self.until = 0
