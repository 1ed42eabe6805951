"""Where one fish can get to, as if it were alone in the sea.

A *zone* is three sets of squares in one integer, a layer for each size of fish. So a single `&` between the zone that
one side can bite and the zone that the other side's fish are in finds every fish that is in danger.
"""

from functools import lru_cache
from typing import NamedTuple

from rules_engine.bits import mask_of, members
from rules_engine.little_big_fish.position import LARGE, SMALL
from rules_engine.little_big_fish.sea import BIRTH, SURPRISE, Sea
from rules_engine.little_big_fish.squares import ADJACENT, QUADRANT_OF, SQUARE_COUNT, TILE_MASKS

LAYER = SQUARE_COUNT
"""The number of bits in one layer of a zone."""
BOARD = (1 << LAYER) - 1
"""Every square, in the lowest layer: that of the small fish."""
ONLY = (1, 1 << LAYER, 1 << (2 * LAYER))
"""Multiply a set of squares by `ONLY[size]` to put it in the layer of that size."""
UP_TO = (ONLY[0], ONLY[0] | ONLY[1], ONLY[0] | ONLY[1] | ONLY[2])
"""Like ONLY, but for the layers of every size that a fish of `size` can eat."""


class Reach(NamedTuple):
    """What one fish can attack and get to from its square."""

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
    """The plankton that it can grow on within two turns."""
    nests: int
    """The birth squares that it can use within a turn."""
    surprises: int
    """The surprise squares within a turn."""
    hooks: int
    """The tiles of those surprise squares, if it is small enough to be worth losing to the fisherman."""
    halfway: int = 0
    """Where it, or its newborn, can be after one step, in the layer of the size that it has then."""


@lru_cache(maxsize=1 << 14)
def reach(sea: Sea, square: int, size: int, plankton: str, fertile: bool) -> Reach:
    """Work out a fish's reach. `plankton` is the colours it could grow on, and `fertile` whether it can give birth."""
    small = size == SMALL
    one_step = _step(sea, 1 << square, small)
    one_turn = one_step | _step(sea, one_step, small)
    third_step = _step(sea, one_turn, small)
    two_turns = one_turn | third_step | _step(sea, third_step, small)
    food = _squares(sea, plankton)
    nests = _squares(sea, BIRTH) if fertile else 0
    surprises = one_turn & _squares(sea, SURPRISE)

    bite = one_turn * UP_TO[size]
    halfway = one_step * ONLY[size]
    if size < LARGE:  # It may grow on the first step, and bite with the second.
        bite |= _step(sea, one_step & food, False) * UP_TO[size + 1]
        halfway |= (one_step & food) * ONLY[size + 1]
    for nest in members(one_step & nests):  # Or give birth, and let the newborn bite.
        bite |= _step(sea, ADJACENT[nest] & ~sea.wrecks, True)
        halfway |= ADJACENT[nest] & ~sea.wrecks
    bite &= ~(UP_TO[LARGE] << square)  # A fish does not guard itself.

    hooks = 0
    if small:
        for surprise in members(surprises):
            hooks |= TILE_MASKS[QUADRANT_OF[surprise]]
    return Reach(
        snap=one_step * UP_TO[size],
        bite=bite,
        stalk=two_turns * UP_TO[size],
        roam=one_turn * ONLY[size],
        food=(one_turn & food) * ONLY[size],
        food_beyond=(two_turns & food) * ONLY[size],
        nests=one_turn & nests,
        surprises=surprises,
        hooks=hooks,
        halfway=halfway,
    )


@lru_cache(maxsize=1 << 12)
def approaches(sea: Sea, place: int) -> int:
    """The zone from which one step bites `place`, which is the number of one bit of a zone."""
    size, square = divmod(place, LAYER)
    zone = 0
    for biter in range(size, LARGE + 1):
        zone |= _step(sea, 1 << square, biter == SMALL) * ONLY[biter]
    return zone


@lru_cache(maxsize=1 << 13)
def _step(sea: Sea, squares: int, small: bool) -> int:
    """Every square that is one step from one of `squares`."""
    routes = sea.small_steps if small else sea.steps
    reached = 0
    for square in members(squares):
        for target, _ in routes[square]:
            reached |= target
    return reached


@lru_cache(maxsize=1 << 10)
def _squares(sea: Sea, terrains: str) -> int:
    """The squares whose terrain is one of the letters of `terrains`."""
    return mask_of(square for square, terrain in enumerate(sea.terrain) if terrain in terrains)
