"""What a position holds, and what can be read off it."""

from typing import NamedTuple

from rules_engine.game import Outcome

SEATS = range(2, 5)
CARDS_DEALT = {2: 7, 3: 5, 4: 5}
"""To each player, by the number of seats."""
BUILDING_POINTS = 5
NO_VALUE = -1


class Position(NamedTuple):
    """A position of Go Monster!, as plain data. Hands, played cards, the pile and buildings are bit sets."""

    hands: tuple[int, ...]
    played: tuple[int, ...]
    pile: int
    smashed: tuple[int, ...]
    """For each seat, how many buildings it has smashed."""
    monsters: tuple[int, ...]
    """For each suit, the square of its monster."""
    buildings: int
    turn: int
    wait: str
    """The kind of decision that comes next (pair, ask or draw), or `over`."""
    asked: int
    """The value that makes the pending draw lucky, or NO_VALUE."""

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat has earned so far, before its hand is counted against it."""
        return tuple(
            [self.played[seat].bit_count() + BUILDING_POINTS * count for seat, count in enumerate(self.smashed)]
        )

    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat would score if the game ended now: its points, less one for each card in its hand."""
        return tuple([points - self.hands[seat].bit_count() for seat, points in enumerate(self.points)])

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if self.wait != "over":
            return None
        scores = self.scores
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        return Outcome(winners, "pile_empty" if self.buildings else "city_flattened")
