"""The four tiles, and the sea that they make: its terrain, and where a fish can swim in one step."""

from functools import cache
from typing import Any

from rules_engine.bits import mask_of, members
from rules_engine.little_big_fish.moves import STEPS
from rules_engine.little_big_fish.squares import ADJACENT, TILE_SQUARES, spun

OPEN, WRECK, BIRTH, SURPRISE = ".#+?"
PLANKTON = "BGRY"
TILES = {
    "B": ".?. +#B .#.",
    "G": ".#. +G# .?.",
    "R": ".R. #+# .?.",
    "Y": ".#. +Y? .#.",
}

Layout = tuple[tuple[str, int], ...]
"""The tile in each quadrant, and its clockwise quarter turns."""
Steps = tuple[tuple[int, str], ...]
"""The steps from one square: each target's bit, and the move."""


class Sea:
    """One of the 6,144 layouts. Get it from `Sea.of`: there is one object for each, so seas compare by identity."""

    __slots__ = ("layout", "small_steps", "steps", "terrain", "wrecks")

    def __init__(self, layout: Layout) -> None:
        terrain = [OPEN] * 36
        for quadrant, (tile, quarters) in enumerate(layout):
            for square, kind in _tile(tile, quadrant, quarters):
                terrain[square] = kind
        self.layout = layout
        self.terrain = "".join(terrain)
        self.wrecks = mask_of(square for square in range(36) if terrain[square] == WRECK)
        self.steps, self.small_steps = _routes(self.wrecks)

    @staticmethod
    def of(layout: Layout) -> "Sea":
        return _SEAS.get(layout) or _SEAS.setdefault(layout, Sea(layout))

    def spin(self, quadrant: int, quarters: int) -> "Sea":
        tile, turned = self.layout[quadrant]
        return Sea.of((*self.layout[:quadrant], (tile, (turned + quarters) % 4), *self.layout[quadrant + 1 :]))

    def __reduce__(self) -> tuple[Any, ...]:
        return Sea.of, (self.layout,)

    def __str__(self) -> str:
        return ",".join([f"{tile}{quarters}" for tile, quarters in self.layout])


_SEAS: dict[Layout, Sea] = {}


@cache
def _tile(tile: str, quadrant: int, quarters: int) -> tuple[tuple[int, str], ...]:
    kinds = TILES[tile].replace(" ", "")
    return tuple((spun(square, quadrant, quarters), kinds[i]) for i, square in enumerate(TILE_SQUARES[quadrant]))


@cache
def _routes(wrecks: int) -> tuple[tuple[Steps, ...], tuple[Steps, ...]]:
    """The steps from each square, for bigger fish and for small ones. Layouts with the same wrecks share them."""
    reach = list(ADJACENT)
    for wreck in members(wrecks):
        shore = _shore(wreck, wrecks)
        for square in members(ADJACENT[wreck]):
            reach[square] |= shore
    return (
        tuple([_steps(square, ADJACENT[square] & ~wrecks) for square in range(36)]),
        tuple([_steps(square, reach[square] & ~(wrecks | 1 << square)) for square in range(36)]),
    )


def _shore(wreck: int, wrecks: int) -> int:
    """The squares next to the chain of wrecks that `wreck` is part of."""
    chain, around = 1 << wreck, ADJACENT[wreck]
    while further := around & wrecks & ~chain:
        chain |= further
        for square in members(further):
            around |= ADJACENT[square]
    return around


@cache
def _steps(origin: int, targets: int) -> Steps:
    return tuple((1 << target, STEPS[origin][target]) for target in members(targets))
