"""The four tiles, and the sea that they make: its terrain, and where a fish can swim in one step."""

from functools import cache
from typing import Any

from rules_engine.bits import mask_of, members
from rules_engine.little_big_fish.moves import STEPS
from rules_engine.little_big_fish.squares import ADJACENT, SQUARE_COUNT, TILE_SQUARES, spun

OPEN = "."
WRECK = "#"
BIRTH = "+"
SURPRISE = "?"
PLANKTON = "BGRY"
"""The four colours of plankton. Each is a kind of terrain, and names the tile that it is on."""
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
    """The board without its fish: one of the 6,144 ways to lay the four tiles.

    `terrain` has a letter for each square, and `wrecks` is a bit set. `small_steps` lists the steps from each square
    for a small fish, and `steps` for a bigger one.

    Get a sea from `Sea.of`, which keeps one object for each layout, so that seas compare by identity.
    """

    __slots__ = ("layout", "small_steps", "steps", "terrain", "wrecks")

    def __init__(self, layout: Layout) -> None:
        terrain = [OPEN] * SQUARE_COUNT
        for quadrant, (tile, quarters) in enumerate(layout):
            for square, kind in _tile(tile, quadrant, quarters):
                terrain[square] = kind
        self.layout = layout
        self.terrain = "".join(terrain)
        self.wrecks = mask_of(square for square in range(SQUARE_COUNT) if terrain[square] == WRECK)
        self.steps, self.small_steps = _routes(self.wrecks)

    @staticmethod
    def of(layout: Layout) -> "Sea":
        sea = _SEAS.get(layout)
        if sea is None:
            sea = _SEAS.setdefault(layout, Sea(layout))
        return sea

    def spin(self, quadrant: int, quarters: int) -> "Sea":
        """This sea with the tile in `quadrant` turned clockwise."""
        layout = list(self.layout)
        tile, turned = layout[quadrant]
        layout[quadrant] = (tile, (turned + quarters) % 4)
        return Sea.of(tuple(layout))

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickle through `Sea.of`, so that there is still one object for each layout."""
        return Sea.of, (self.layout,)

    def __str__(self) -> str:
        return ",".join([f"{tile}{quarters}" for tile, quarters in self.layout])


_SEAS: dict[Layout, Sea] = {}


@cache
def _tile(tile: str, quadrant: int, quarters: int) -> tuple[tuple[int, str], ...]:
    """Each square that a turned tile covers, with its terrain."""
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
    big_steps = [_steps(square, ADJACENT[square] & ~wrecks) for square in range(SQUARE_COUNT)]
    small_steps = [_steps(square, reach[square] & ~wrecks & ~(1 << square)) for square in range(SQUARE_COUNT)]
    return tuple(big_steps), tuple(small_steps)


def _shore(wreck: int, wrecks: int) -> int:
    """The squares next to the chain of wrecks that `wreck` is part of."""
    chain = 1 << wreck
    around = ADJACENT[wreck]
    while further := around & wrecks & ~chain:
        chain |= further
        for square in members(further):
            around |= ADJACENT[square]
    return around


@cache
def _steps(origin: int, targets: int) -> Steps:
    return tuple((1 << target, STEPS[origin][target]) for target in members(targets))
