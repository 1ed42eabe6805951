"""Rate limits: how often each person may do a thing."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from bot.runtime.refusal import Refusal


class Limit(NamedTuple):
    """A rate limit of `most` uses in any `seconds`. `refusal` is the code of the Refusal for one use too many."""

    refusal: str
    most: int
    seconds: float


class Limiter:
    """Counts the recent uses of each limit by each key, such as a user's id. The counts are in memory only."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._times: LRUCache[tuple[Limit, Hashable], list[float]] = LRUCache(10_000)
        self._running: set[tuple[str, int]] = set()

    def _recent_uses(self, limit: Limit, key: Hashable) -> list[float]:
        since = self._clock() - limit.seconds
        return [time for time in self._times.get((limit, key), ()) if time > since]

    def allows(self, limit: Limit, key: Hashable) -> bool:
        return len(self._recent_uses(limit, key)) < limit.most

    def require(self, limit: Limit, key: Hashable) -> None:
        """Raise the limit's Refusal if it is used up. This counts nothing."""
        if not self.allows(limit, key):
            raise Refusal(limit.refusal, most=limit.most)

    def take(self, limit: Limit, key: Hashable) -> bool:
        """Count one use and return True, or return False if the limit is used up."""
        if not self.allows(limit, key):
            return False
        self._times[limit, key] = [*self._recent_uses(limit, key), self._clock()]
        return True

    def spend(self, limit: Limit, key: Hashable) -> None:
        """Count one use, or raise the limit's Refusal."""
        self.require(limit, key)
        self.take(limit, key)

    def forget(self, limit: Limit, key: Hashable) -> None:
        self._times.pop((limit, key), None)

    @contextmanager
    def attempt(self, limit: Limit, key: Hashable) -> Iterator[None]:
        """Spend one use on the block, and refund it if the block raises."""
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
        """Run the block, or raise a Refusal if this person has the same `work` under way already."""
        if (work, user_id) in self._running:
            raise Refusal("still_working")
        self._running.add((work, user_id))
        try:
            yield
        finally:
            self._running.discard((work, user_id))
