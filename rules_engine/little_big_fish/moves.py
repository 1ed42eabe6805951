"""Every move that can be written, and what it means."""

from itertools import combinations
from typing import NamedTuple

from rules_engine.bits import mask_of
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS, SQUARES


class Move(NamedTuple):
    """A move, taken apart. `wait` is the kind of decision that it answers."""

    wait: str
    first: int = -1
    """A step's origin; the square of a birth or a hook; a quadrant; a token; 1 to grow; a start's squares, as bits."""
    second: int = -1
    """A step's target; a spin's clockwise quarter turns; the seat whose start it is."""


TOKENS = {"B": "birth", "F": "fisherman", "G": "grow", "W": "whirlpool"}

PASS = "pass"
PLANKTON_CHOICES = ("grow", "skip")
STARTS = tuple(
    tuple("start:" + ",".join(file + row for file in files) for files in combinations("acdf", 3)) for row in "16"
)
STEPS = tuple(tuple(f"{origin}-{target}" for target in NAMES) for origin in NAMES)
BIRTHS = tuple(f"birth:{name}" for name in NAMES)
HOOKS = tuple(f"hook:{name}" for name in NAMES)
DRAWS = {letter: f"token:{name}" for letter, name in TOKENS.items()}
SPINS = {
    f"spin:{name}:{way}": Move("whirlpool", quadrant, quarters)
    for quadrant, name in enumerate(QUADRANTS)
    for way, quarters in (("ccw", 3), ("cw", 1))
}

MOVES: dict[str, Move] = {
    PASS: Move("step"),
    "grow": Move("plankton", 1),
    "skip": Move("plankton", 0),
    **{
        text: Move("start", mask_of(SQUARES[name] for name in text.removeprefix("start:").split(",")), seat)
        for seat, texts in enumerate(STARTS)
        for text in texts
    },
    **{text: Move("step", origin, target) for origin, row in enumerate(STEPS) for target, text in enumerate(row)},
    **{text: Move("birth", square) for square, text in enumerate(BIRTHS)},
    **{text: Move("fisherman", square) for square, text in enumerate(HOOKS)},
    **{text: Move("surprise", token) for token, text in enumerate(DRAWS.values())},
    **SPINS,
}
