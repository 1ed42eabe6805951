"""The 36 squares, numbered in the order of the notation: a1 is 0, a2 is 1, f6 is 35."""

from rules_engine.bits import mask_of

SIDE = 6
SQUARE_COUNT = SIDE * SIDE
NAMES = tuple(file + row for file in "abcdef" for row in "123456")
SQUARES = {name: square for square, name in enumerate(NAMES)}
ROWS = tuple(tuple(file * SIDE + row for file in range(SIDE)) for row in reversed(range(SIDE)))
"""The board as it is drawn: top row first."""


def offset(origin: int, target: int) -> tuple[int, int]:
    """How many files to the right, and rows up, `target` is from `origin`."""
    return target // SIDE - origin // SIDE, target % SIDE - origin % SIDE


def distance(origin: int, target: int) -> int:
    """How many steps apart two squares are in open water."""
    files, rows = offset(origin, target)
    return abs(files) + abs(rows)


def _neighbours(square: int) -> int:
    return mask_of(other for other in range(SQUARE_COUNT) if distance(square, other) == 1)


def _tile_squares(top: int, left: int) -> tuple[int, ...]:
    return tuple(square for row in ROWS[top : top + 3] for square in row[left : left + 3])


def _quadrant_of(square: int) -> int:
    return next(quadrant for quadrant, squares in enumerate(TILE_SQUARES) if square in squares)


ADJACENT = tuple(_neighbours(square) for square in range(SQUARE_COUNT))
"""For each square, the set of squares that share a side with it."""

QUADRANTS = ("nw", "ne", "sw", "se")
TILE_SQUARES = tuple(_tile_squares(top, left) for top in (0, 3) for left in (0, 3))
"""For each quadrant, its nine squares in reading order."""
TILE_MASKS = tuple(mask_of(squares) for squares in TILE_SQUARES)
"""For each quadrant, its squares as a bit set."""
QUADRANT_OF = tuple(_quadrant_of(square) for square in range(SQUARE_COUNT))

CLOCKWISE = (2, 5, 8, 1, 4, 7, 0, 3, 6)
"""Where a quarter turn takes each place of a tile, in reading order."""


def spun(square: int, quadrant: int, quarters: int) -> int:
    """Where `square` ends up when the tile in `quadrant` is turned clockwise."""
    if QUADRANT_OF[square] != quadrant:
        return square
    place = TILE_SQUARES[quadrant].index(square)
    for _ in range(quarters):
        place = CLOCKWISE[place]
    return TILE_SQUARES[quadrant][place]
