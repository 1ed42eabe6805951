"""Draws pictures in a worker process of their own, so that they delay neither a click nor a computer."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.matches import limits
from bot.matches.errors import Refusal
from bot.matches.pool import Pool
from bot.matches.service import Matches
from bot.ui.face import Picture

SECONDS = 10
"""What a picture may take, before its worker is taken to have hung."""


class Studio:
    """The worker for whatever is slow and is not a live game's move: pictures, and reviews."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches
        self.pool = Pool(1, matches.rng)

    @contextmanager
    def booked_by(self, user_id: int) -> Iterator[None]:
        """Each person has one piece of work here at a time, and only so many a minute."""
        with self._matches.limiter.one_at_a_time("studio", user_id):
            self._matches.limiter.spend(limits.PICTURES, user_id, self._matches.clock())
            yield

    async def draw(self, picture: Picture) -> bytes:
        drawn = await self.pool.call(picture.draw, *picture.arguments, seconds=SECONDS)
        if drawn is None:
            raise Refusal("unexpected")
        return drawn
