"""What a position holds, and what can be read off it."""

from typing import NamedTuple

from rules_engine.game import Outcome
from rules_engine.little_big_fish.sea import Sea
from rules_engine.little_big_fish.squares import ADJACENT, QUADRANT_OF, TILE_MASKS

SIDES = ("orange", "pink")
SIZES = "SML"
SMALL, MEDIUM, LARGE = range(3)
STOCK = (6, 4, 2)
FULL_BAG = "BBFFGGWW"
CATCH_TO_WIN = 5
QUIET_LIMIT = 50
NOWHERE = -1


class Position(NamedTuple):
    """The fields of the notation. Fish are sets of squares: one that is neither `medium` nor `large` is small."""

    sea: Sea
    orange: int
    pink: int
    medium: int
    large: int
    turn: int
    steps: int
    wait: str
    at: int
    """The square of the fish whose effect is pending, or NOWHERE."""
    eaten: tuple[str, str]
    plankton: tuple[str, str]
    bag: str
    quiet: int
    floor: int

    @property
    def seats(self) -> int:
        return 2

    def school(self, seat: int) -> int:
        """The squares of all the fish of `seat`."""
        return self.pink if seat else self.orange

    def size(self, square: int) -> int:
        return LARGE if self.large >> square & 1 else self.medium >> square & 1

    def fish(self, square: int) -> tuple[int, int] | None:
        """The seat and size of the fish on `square`."""
        if (self.orange | self.pink) >> square & 1:
            return self.pink >> square & 1, self.size(square)
        return None

    def reserve(self, seat: int, size: int) -> int:
        of_size = (~(self.medium | self.large), self.medium, self.large)[size]
        return STOCK[size] - (self.school(seat) & of_size).bit_count() - self.eaten[1 - seat].count(SIZES[size])

    def can_grow(self, square: int) -> bool:
        size = self.size(square)
        return size < LARGE and self.reserve(self.turn, size + 1) > 0

    def cradles(self, square: int) -> int:
        """The squares on which the fish on `square` can give birth."""
        if self.reserve(self.turn, SMALL) <= 0:
            return 0
        return ADJACENT[square] & ~(self.orange | self.pink | self.sea.wrecks)

    def hookable(self, square: int) -> int:
        """The enemy fish on the same tile as `square`."""
        return self.school(1 - self.turn) & TILE_MASKS[QUADRANT_OF[square]]

    def verdict(self) -> Outcome | None:
        """The ending that this board calls for, whatever `wait` says."""
        catches = len(self.eaten[0]), len(self.eaten[1])
        if max(catches) >= CATCH_TO_WIN:
            return Outcome((int(catches[1] > catches[0]),), "five_eaten")
        standing = [seat for seat in (0, 1) if self.school(seat).bit_count() > self.floor]
        if len(standing) == 1:
            return Outcome((standing[0],), "last_fish" if self.floor else "no_fish")
        if not standing:
            return Outcome(tuple(seat for seat in (0, 1) if catches[seat] == max(catches)), "both_fished")
        return Outcome((0, 1), "quiet") if self.quiet >= QUIET_LIMIT else None

    @property
    def outcome(self) -> Outcome | None:
        return self.verdict() if self.wait == "over" else None

    @property
    def scores(self) -> tuple[int, ...]:
        winners = outcome.winners if (outcome := self.outcome) else ()
        return int(0 in winners), int(1 in winners)
