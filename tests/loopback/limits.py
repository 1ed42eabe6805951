"""Discord's rate limits on the bot's own token. Requests through an interaction's token do not come here.

Discord documents the 50 a second, and the headers. The other figures are those that its users report.
"""

import math
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from tests.loopback.errors import Refused

OLD_MESSAGE_SECONDS = 3600
TOO_MANY_OLD_EDITS = 30046
_GLOBAL_HEADERS = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}


class Limit(NamedTuple):
    """So many requests in so many seconds."""

    name: str
    requests: int
    seconds: float


GLOBAL = Limit("global", 50, 1)
IMPOSED = Limit("imposed", 0, 0)
"""A global limit that a test has asked for, and that the bot did nothing to earn."""
SEND = Limit("send", 5, 5)
EDIT = Limit("edit", 5, 5)
DELETE = Limit("delete", 5, 1)
OLD_EDIT = Limit("old edit", 3, 6)
NEW_THREAD = Limit("new thread", 50, 300)
"""For a whole server. The others are for each channel."""
RENAME = Limit("rename", 2, 600)
BY_ROUTE = {
    "POST channels/*/threads": NEW_THREAD,
    "POST channels/*/messages": SEND,
    "PATCH channels/*/messages/*": EDIT,
    "DELETE channels/*/messages/*": DELETE,
}


class _Window:
    """What is left of a limit. The window opens with its first request, and all of it comes back when it closes."""

    def __init__(self, limit: Limit, now: float) -> None:
        self.limit = limit
        self.remaining = limit.requests
        self.closes_at = now + limit.seconds

    def seconds_left(self, now: float) -> float:
        """Rounded up to a millisecond, so that whoever waits this long is not early."""
        return math.ceil(1000 * (self.closes_at - now)) / 1000

    def headers(self, now: float) -> dict[str, str]:
        return {
            "X-RateLimit-Bucket": self.limit.name,
            "X-RateLimit-Limit": str(self.limit.requests),
            "X-RateLimit-Remaining": str(self.remaining),
            "X-RateLimit-Reset": f"{time.time() + self.seconds_left(now):.3f}",
            "X-RateLimit-Reset-After": str(self.seconds_left(now)),
        }


class Limits:
    """Admits or refuses each request, and keeps count."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.enforced = True
        """If False, nothing is refused and no headers are sent, but `peak` is still kept."""
        self.refused: Counter[str] = Counter()
        """The replies of 429, by the name of the limit."""
        self.peak = 0
        """The most requests that have arrived within any one second, refused ones included."""
        self.all_refused_until = -math.inf
        """By `clock`."""
        self._last_second: deque[float] = deque()
        self._windows: dict[tuple[Limit, int], _Window] = {}

    def refuse_all_for(self, seconds: float) -> None:
        """Answer every request with a global 429 for this long, even if the limits are not `enforced`."""
        self.all_refused_until = self.clock() + seconds

    def admit(
        self, route: str, channel_id: int = 0, message_age: float = 0, guild_id: int = 0, renames: bool = False
    ) -> dict[str, str]:
        """Returns the headers for the reply, or raises Refused with a 429."""
        now = self.clock()
        self._note_arrival(now)
        if now < self.all_refused_until:
            raise self._refusal(_Window(IMPOSED, self.all_refused_until), now, _GLOBAL_HEADERS)
        if not self.enforced:
            return {}

        overall = self._window(GLOBAL, 0, now)
        if not overall.remaining:
            raise self._refusal(overall, now, _GLOBAL_HEADERS)
        overall.remaining -= 1
        if renames:
            self._spend_unannounced(self._window(RENAME, channel_id, now), now, {})
        if route not in BY_ROUTE:
            return {}

        limit = BY_ROUTE[route]
        channel = self._window(limit, guild_id if limit == NEW_THREAD else channel_id, now)
        if not channel.remaining:
            raise self._refusal(channel, now, channel.headers(now) | {"X-RateLimit-Scope": "user"})
        if channel.limit == EDIT and message_age > OLD_MESSAGE_SECONDS:
            self._spend_unannounced(self._window(OLD_EDIT, channel_id, now), now, channel.headers(now))
        channel.remaining -= 1
        return channel.headers(now)

    def _spend_unannounced(self, window: _Window, now: float, ordinary_headers: dict[str, str]) -> None:
        """No header warns of such a limit: those of the route's ordinary one still show room."""
        if not window.remaining:
            raise self._refusal(window, now, ordinary_headers | {"X-RateLimit-Scope": "shared"})
        window.remaining -= 1

    def _note_arrival(self, now: float) -> None:
        self._last_second.append(now)
        while self._last_second[0] <= now - 1:
            self._last_second.popleft()
        self.peak = max(self.peak, len(self._last_second))

    def _window(self, limit: Limit, channel_id: int, now: float) -> _Window:
        window = self._windows.get((limit, channel_id))
        if window is None or window.closes_at <= now:
            window = _Window(limit, now)
            self._windows[limit, channel_id] = window
        return window

    def _refusal(self, window: _Window, now: float, headers: dict[str, str]) -> Refused:
        self.refused[window.limit.name] += 1
        if window.limit == OLD_EDIT:
            refusal = Refused(429, TOO_MANY_OLD_EDITS, "Maximum number of edits to messages older than 1 hour reached.")
        else:
            refusal = Refused(429, 0, "You are being rate limited.")
        wait = window.seconds_left(now)
        refusal.body |= {"retry_after": wait, "global": window.limit in (GLOBAL, IMPOSED)}
        refusal.headers = headers | {"Retry-After": str(math.ceil(wait))}
        return refusal
