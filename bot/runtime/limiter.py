"""Rate limits: how often each person may do a thing."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from bot.runtime.refusal import Refusal


class Limit(NamedTuple):
    """At most `most` times in any `seconds`. `refusal` is the code of the sentence for one time too many."""

    refusal: str
    most: int
    seconds: float


class Limiter:
    """Counts what each person, or other key, has done lately and is doing now. It is kept in memory only."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._times: LRUCache[tuple[Limit, Hashable], list[float]] = LRUCache(10_000)
        self._running: set[tuple[str, int]] = set()

    def _lately(self, limit: Limit, key: Hashable) -> list[float]:
        since = self._clock() - limit.seconds
        return [time for time in self._times.get((limit, key), ()) if time > since]

    def allows(self, limit: Limit, key: Hashable) -> bool:
        return len(self._lately(limit, key)) < limit.most

    def require(self, limit: Limit, key: Hashable) -> None:
        if not self.allows(limit, key):
            raise Refusal(limit.refusal, most=limit.most)

    def take(self, limit: Limit, key: Hashable) -> bool:
        """Count one more time, if there is room for it."""
        if not self.allows(limit, key):
            return False
        self._times[limit, key] = [*self._lately(limit, key), self._clock()]
        return True

    def spend(self, limit: Limit, key: Hashable) -> None:
        """Count one more time, or refuse it."""
        self.require(limit, key)
        self.take(limit, key)

    def forget(self, limit: Limit, key: Hashable) -> None:
        self._times.pop((limit, key), None)

    @contextmanager
    def attempt(self, limit: Limit, key: Hashable) -> Iterator[None]:
        """As `spend`, but an attempt that fails is not counted."""
        self.spend(limit, key)
        now = self._times[limit, key][-1]
        try:
            yield
        except Exception:
            times = self._times.get((limit, key), [])
            if now in times:
                times.remove(now)
            raise

    @contextmanager
    def one_at_a_time(self, work: str, user_id: int) -> Iterator[None]:
        """Refuse to begin slow `work` for someone who already has the same under way."""
        if (work, user_id) in self._running:
            raise Refusal("still_working")
        self._running.add((work, user_id))
        try:
            yield
        finally:
            self._running.discard((work, user_id))
