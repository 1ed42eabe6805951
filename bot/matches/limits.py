"""How much one person may do, and how often. These are the core's limits, set well above real use."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from bot.matches.refusal import Refusal

TYPED_LENGTH = 100
MATCHES_PER_PERSON = 25
STARTS_PER_MINUTE = 10
QUIET_AFTER_DECLINE = 3600
"""For this many seconds after someone declines, the same challenger's challenges do not ping them."""

RATED_GAMES_A_DAY = 5
"""Among the same people, in any 24 hours. Of these, only one may have been given up within EARLY_TURNS."""
EARLY_TURNS = 5
MOST_GAIN_FROM_GIVING_UP = 240
"""Whoever is this many rating points up on an opponent gains no more from games that the opponent gives up."""


class Limit(NamedTuple):
    """At most `most` times in any `seconds`. `refusal` is the code of the sentence for one time too many."""

    refusal: str
    most: int
    seconds: float


STARTS = Limit("too_fast", STARTS_PER_MINUTE, 60)
UNANSWERED_PINGS = Limit("not_pinged", 3, 3600)
"""Challenges from one person that ping another, who has accepted none of them."""
BOARD_BY_PLAYER = Limit("table_is_near", 6, 60)
BOARD_BY_SPECTATORS = Limit("table_is_near", 1, 60)
"""For all of a match's spectators together."""
OPENING_BUTTON = Limit("used", 1, 15)
"""For each message, so that a double tap opens one match."""
WARNINGS = Limit("too_often", 1, 600)
"""How often a player is told that the bot cannot post in their match's channel."""
PICTURES = Limit("too_often", 30, 120)
PRIVATE_STARTS = Limit("too_fast", 30, 60)
JOIN_PINGS = Limit("too_often", 1, 3600)
"""How often one person's joining pings one lobby's opener."""
PLAY_PANELS = Limit("too_often", 2, 60)
GUEST_NOTES = Limit("too_often", 1, 86400)
"""How often someone is told that the bot is not a member of the server."""
SHARES = Limit("too_often", 5, 600)
ERASURES = Limit("too_often", 3, 600)
SETTINGS_CHANGES = Limit("too_often", 20, 60)
CLOCK_STOPS = Limit("too_often", 40, 60)
"""How often a player's fast clock waits for the reply to a tap that only selects."""
THREADS = Limit("too_often", 45, 300)
"""For each server. Users report that Discord allows 50."""
THREADS_KEPT_FREE = 15
"""Of those, how many a league leaves for games that someone is waiting to play."""
MOST_BLOCKS = 100
MOST_BARS = 500
"""For each server."""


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


def require_short(text: str) -> None:
    if len(text) > TYPED_LENGTH:
        raise Refusal("too_long", most=TYPED_LENGTH)
