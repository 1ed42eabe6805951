"""A worker process apart from the computers', so that slow work delays neither a click nor a live game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.matches import limits
from bot.matches.errors import Refusal
from bot.matches.pool import Pool
from bot.matches.service import Matches
from bot.ui.face import Picture

T = TypeVar("T")

SECONDS = 30
"""What one piece of work may take, before its worker is taken to have hung."""


class Studio:
    """The worker for whatever is slow and is not a live game's move: pictures, reviews and judging puzzles."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches
        self.pool = Pool(1, matches.rng)

    @contextmanager
    def booked_by(self, user_id: int) -> Iterator[None]:
        """Each person has one piece of work here at a time, and only so many a minute."""
        with self._matches.limiter.one_at_a_time("studio", user_id):
            self._matches.limiter.spend(limits.PICTURES, user_id, self._matches.clock())
            yield

    async def call(self, function: Callable[..., T], *arguments: object) -> T:
        answer = await self.pool.call(function, *arguments, seconds=SECONDS)
        if answer is None:
            raise Refusal("unexpected")
        return answer

    async def draw(self, picture: Picture) -> bytes:
        return await self.call(picture.draw, *picture.arguments)
