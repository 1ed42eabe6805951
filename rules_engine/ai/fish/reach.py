"""Where one fish can get to, as if it were alone in the sea.

A *zone* is three sets of squares in one integer, a layer for each size of fish. So a single `&` between the zone that
one side can bite and the zone that the other side's fish are in finds every fish that is in danger.
"""

from functools import lru_cache
from typing import NamedTuple

from rules_engine.bits import mask_of, members
from rules_engine.little_big_fish.position import LARGE, SMALL
from rules_engine.little_big_fish.sea import BIRTH, SURPRISE, Sea
from rules_engine.little_big_fish.squares import ADJACENT, QUADRANT_OF, TILE_MASKS

LAYER = 36
BOARD = (1 << LAYER) - 1
ONLY = (1, 1 << LAYER, 1 << 2 * LAYER)
"""Multiply a set of squares by `ONLY[size]` to put it in the layer of that size."""
UP_TO = (ONLY[0], ONLY[0] | ONLY[1], ONLY[0] | ONLY[1] | ONLY[2])
"""The same, for the layers of every size that a fish of `size` can eat."""


class Reach(NamedTuple):
    snap: int
    """The zone that it can bite with one step."""
    bite: int
    """The zone that it can bite within a turn, also by growing or giving birth on the way."""
    stalk: int
    """The zone that it can bite within two turns."""
    roam: int
    """Where it can be after a turn, in the layer of its own size."""
    food: int
    """The plankton that it can grow on within a turn, in the layer of its own size."""
    food_beyond: int
    """The same within two turns."""
    nests: int
    """The birth squares that it can use within a turn."""
    surprises: int
    """The surprise squares within a turn."""
    hooks: int
    """The tiles of those surprise squares, if it is small enough to be worth losing to the fisherman."""


@lru_cache(maxsize=1 << 14)
def reach(sea: Sea, square: int, size: int, plankton: str, fertile: bool) -> Reach:
    """`plankton` is the colours that this fish could grow on, and `fertile` whether its side has a fish to be born."""
    small = size == SMALL
    one = _step(sea, 1 << square, small)
    two = one | _step(sea, one, small)
    three = _step(sea, two, small)
    four = two | three | _step(sea, three, small)
    food = _squares(sea, plankton)
    nests = _squares(sea, BIRTH) if fertile else 0
    surprises = two & _squares(sea, SURPRISE)
    bite = two * UP_TO[size]
    if size < LARGE:
        bite |= _step(sea, one & food, False) * UP_TO[size + 1]
    for nest in members(one & nests):
        bite |= _step(sea, ADJACENT[nest] & ~sea.wrecks, True)
    return Reach(
        one * UP_TO[size],
        bite & ~(UP_TO[LARGE] << square),  # A fish does not guard itself.
        four * UP_TO[size],
        two * ONLY[size],
        (two & food) * ONLY[size],
        (four & food) * ONLY[size],
        two & nests,
        surprises,
        sum({TILE_MASKS[QUADRANT_OF[each]] for each in members(surprises)}) if small else 0,
    )


@lru_cache(maxsize=1 << 13)
def _step(sea: Sea, squares: int, small: bool) -> int:
    routes = sea.small_steps if small else sea.steps
    reached = 0
    for square in members(squares):
        for target, _ in routes[square]:
            reached |= target
    return reached


@lru_cache(maxsize=1 << 10)
def _squares(sea: Sea, terrains: str) -> int:
    return mask_of(square for square, terrain in enumerate(sea.terrain) if terrain in terrains)
