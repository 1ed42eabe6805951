"""Limits, set well above real use."""

from bot.matches.errors import Refusal
from bot.recent import Recent

TYPED_LENGTH = 100
MATCHES_PER_PERSON = 25
STARTS_PER_MINUTE = 10


def require_short(text: str) -> None:
    if len(text) > TYPED_LENGTH:
        raise Refusal("too_long", most=TYPED_LENGTH)


class Starts:
    """Who started a match in the last minute, so that challenges cannot be used to pester."""

    def __init__(self) -> None:
        self._times: Recent[int, list[float]] = Recent(2000)

    def require_room(self, user_id: int, now: float) -> list[float]:
        times = [time for time in self._times.get(user_id, ()) if now - 60 < time <= now]
        if len(times) >= STARTS_PER_MINUTE:
            raise Refusal("too_fast", most=STARTS_PER_MINUTE)
        return times

    def count(self, user_id: int, now: float) -> None:
        self._times[user_id] = [*self.require_room(user_id, now), now]
