"""What a position holds, and what can be read off it."""

from typing import NamedTuple

from rules_engine.game import Outcome
from rules_engine.little_big_fish.sea import Sea
from rules_engine.little_big_fish.squares import ADJACENT, QUADRANT_OF, TILE_MASKS

SIDES = ("orange", "pink")
SIZES = "SML"
SMALL, MEDIUM, LARGE = range(3)
STOCK = (6, 4, 2)
"""How many figures of each size a side owns."""
FULL_BAG = "BBFFGGWW"
CATCH_TO_WIN = 5
QUIET_LIMIT = 50
"""The number of turns without a fish eaten that draws the game."""
NOWHERE = -1


class Position(NamedTuple):
    """A position of Little Big Fish, as plain data. Fish are bit sets of squares, and seat 0 is orange."""

    sea: Sea
    orange: int
    pink: int
    medium: int
    """The medium fish of both sides. A fish that is neither `medium` nor `large` is small."""
    large: int
    turn: int
    steps: int
    """How many steps are left in this turn."""
    wait: str
    """The kind of decision that comes next, or `over`."""
    at: int
    """The square of the fish whose effect is pending, or NOWHERE."""
    eaten: tuple[str, str]
    """For each seat, the sizes of the fish that it has eaten, as letters."""
    plankton: tuple[str, str]
    """For each seat, the colours of its unspent plankton tokens."""
    bag: str
    """The letters of the surprise tokens that are left."""
    quiet: int
    """How many turns have ended since a fish was last eaten."""
    floor: int
    """A side that is down to this many fish has lost."""

    @property
    def seats(self) -> int:
        return 2

    def school(self, seat: int) -> int:
        """The squares of all the fish of `seat`."""
        return self.pink if seat else self.orange

    def size(self, square: int) -> int:
        """The size of the fish on `square`. An empty square counts as SMALL."""
        if self.large >> square & 1:
            return LARGE
        return MEDIUM if self.medium >> square & 1 else SMALL

    def fish(self, square: int) -> tuple[int, int] | None:
        """The seat and size of the fish on `square`."""
        if self.orange >> square & 1:
            return 0, self.size(square)
        return (1, self.size(square)) if self.pink >> square & 1 else None

    def reserve(self, seat: int, size: int) -> int:
        """How many figures of `size` that `seat` owns are neither on the board nor eaten."""
        small = ~(self.medium | self.large)
        of_size = (small, self.medium, self.large)[size]
        on_board = (self.school(seat) & of_size).bit_count()
        lost = self.eaten[1 - seat].count(SIZES[size])
        return STOCK[size] - on_board - lost

    def can_grow(self, square: int) -> bool:
        """Whether the side to act has a figure in reserve that is one size bigger than the fish on `square`."""
        size = self.size(square)
        return size < LARGE and self.reserve(self.turn, size + 1) > 0

    def birth_squares(self, square: int) -> int:
        """The squares on which the fish on `square` can give birth."""
        if self.reserve(self.turn, SMALL) <= 0:
            return 0
        return ADJACENT[square] & ~(self.orange | self.pink | self.sea.wrecks)

    def hookable(self, square: int) -> int:
        """The enemy fish on the same tile as `square`."""
        return self.school(1 - self.turn) & TILE_MASKS[QUADRANT_OF[square]]

    def ending(self) -> Outcome | None:
        """The ending that this board calls for, whatever `wait` says."""
        catches = len(self.eaten[0]), len(self.eaten[1])
        biggest_catch = max(catches)
        if biggest_catch >= CATCH_TO_WIN:
            return Outcome((catches.index(biggest_catch),), "five_eaten")
        standing = [seat for seat in (0, 1) if self.school(seat).bit_count() > self.floor]
        if len(standing) == 1:
            return Outcome((standing[0],), "last_fish" if self.floor else "no_fish")
        if not standing:
            winners = tuple(seat for seat in (0, 1) if catches[seat] == biggest_catch)
            return Outcome(winners, "both_fished")
        if self.quiet >= QUIET_LIMIT:
            return Outcome((0, 1), "quiet")
        return None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self.ending() if self.wait == "over" else None

    @property
    def scores(self) -> tuple[int, ...]:
        """1 for each seat that has won or drawn, and 0 otherwise."""
        outcome = self.outcome
        winners = outcome.winners if outcome else ()
        return tuple([1 if seat in winners else 0 for seat in (0, 1)])
