"""The offer that awaits an answer at a table."""

from typing import NamedTuple

from bot.matches.model.kinds import Offer
from rules_engine.bits import contains


class Proposal(NamedTuple):
    """An offer, who made it, and who has agreed. With no `offer`, there is none."""

    offer: Offer | None = None
    seat: int = 0
    votes: int = 0
    """The bit set of the seats that have agreed so far."""

    def awaits(self, seat: int) -> bool:
        return seat != self.seat and not contains(self.votes, seat)

    def lapses_at_move_by(self, seat: int) -> bool:
        """Return whether this seat's move cancels the offer. A draw outlasts its maker's moves, and a pace any move."""
        return self.offer == Offer.TAKEBACK or (self.offer == Offer.DRAW and seat != self.seat)
