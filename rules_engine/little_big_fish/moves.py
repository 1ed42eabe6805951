"""Every move that can be written, and what it means."""

from itertools import combinations
from typing import NamedTuple

from rules_engine.bits import mask_of
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS, SQUARES


class Move(NamedTuple):
    """A move, taken apart. `wait` is the kind of decision that it answers.

    `first` and `second` store its numbers. Read them through the properties, each of which has a meaning only for the
    kind of move that it names.
    """

    wait: str
    first: int = -1
    second: int = -1

    @property
    def origin(self) -> int:
        """The square that a step leaves."""
        return self.first

    @property
    def target(self) -> int:
        """The square that a step reaches."""
        return self.second

    @property
    def grows(self) -> bool:
        """Whether the answer to plankton is to grow, rather than to skip."""
        return self.first == 1

    @property
    def square(self) -> int:
        """The square of a birth, or of the enemy fish that is hooked."""
        return self.first

    @property
    def token(self) -> str:
        """The letter of the surprise token that is drawn: a key of TOKENS."""
        return _TOKEN_LETTERS[self.first]

    @property
    def quadrant(self) -> int:
        """The quadrant whose tile a whirlpool turns."""
        return self.first

    @property
    def quarters(self) -> int:
        """How many quarter turns clockwise a whirlpool gives its tile."""
        return self.second

    @property
    def squares(self) -> int:
        """The three squares of a start, as a bit set."""
        return self.first

    @property
    def seat(self) -> int:
        """The seat whose start it is."""
        return self.second


TOKENS = {"B": "birth", "F": "fisherman", "G": "grow", "W": "whirlpool"}
_TOKEN_LETTERS = tuple(TOKENS)

PASS = "pass"
PLANKTON_CHOICES = ("grow", "skip")
STARTS = tuple(
    tuple("start:" + ",".join(file + row for file in files) for files in combinations("acdf", 3)) for row in "16"
)
"""For each seat, the ways to place its first three fish."""
STEPS = tuple(tuple(f"{origin}-{target}" for target in NAMES) for origin in NAMES)
"""`STEPS[origin][target]` is the text of that step, legal or not."""
BIRTHS = tuple(f"birth:{name}" for name in NAMES)
HOOKS = tuple(f"hook:{name}" for name in NAMES)
DRAWS = {letter: f"token:{name}" for letter, name in TOKENS.items()}
SPINS = {
    f"spin:{name}:{way}": Move("whirlpool", quadrant, quarters)
    for quadrant, name in enumerate(QUADRANTS)
    for way, quarters in (("ccw", 3), ("cw", 1))
}


def _every_move() -> dict[str, Move]:
    moves = {PASS: Move("step"), "grow": Move("plankton", 1), "skip": Move("plankton", 0)}
    for seat, starts in enumerate(STARTS):
        for text in starts:
            names = text.removeprefix("start:").split(",")
            moves[text] = Move("start", mask_of(SQUARES[name] for name in names), seat)
    for origin, steps in enumerate(STEPS):
        for target, text in enumerate(steps):
            moves[text] = Move("step", origin, target)
    for square, text in enumerate(BIRTHS):
        moves[text] = Move("birth", square)
    for square, text in enumerate(HOOKS):
        moves[text] = Move("fisherman", square)
    for token, text in enumerate(DRAWS.values()):
        moves[text] = Move("surprise", token)
    return moves | SPINS


MOVES = _every_move()
"""The meaning of each move's text."""
