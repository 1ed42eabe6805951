"""The 9×9 city, and where a monster can stop.

Squares are numbered in the order of the notation, ten to a file: a1 is 0, a9 is 8, b1 is 10. The unused tenth bit
keeps a shifted set of squares from wrapping round.
"""

from functools import lru_cache

from rules_engine.bits import mask_of

SQUARES = {f"{letter}{row + 1}": file * 10 + row for file, letter in enumerate("abcdefghi") for row in range(9)}
NAMES = {square: name for name, square in SQUARES.items()}
ROWS = tuple(tuple(file * 10 + row for file in range(9)) for row in reversed(range(9)))
"""The city as it is drawn: top row first."""
CITY = mask_of(NAMES)

LAIRS = tuple(SQUARES[name] for name in ("a9", "i9", "i1", "a1"))
_SITES = "a5 b3 b7 c2 c8 d5 e1 e4 e6 e9 f5 g2 g8 h3 h7 i5"
BUILDINGS = mask_of(SQUARES[name] for name in _SITES.split())
BUILDING_COUNT = BUILDINGS.bit_count()


def around(squares: int) -> int:
    """Every square next to one of `squares`, and perhaps some bits outside the city."""
    return squares << 1 | squares >> 1 | squares << 10 | squares >> 10


@lru_cache(maxsize=1024)  # A pair is listed and then played, and both need the same answer.
def stops(monsters: tuple[int, ...], buildings: int, monster: int, footprints: int) -> int:
    """The squares on which `monster` can end a move."""
    start = 1 << monsters[monster]
    passable = CITY ^ mask_of(monsters)
    rings, ring, unseen, standing = [], start, passable, buildings
    while standing and (ring := around(ring & ~buildings) & unseen):
        rings.append(ring)
        unseen ^= ring
        standing &= unseen
    if standing == buildings:
        return _wander(start, passable | start, footprints)
    # Back from the farthest ring, keep the squares that lie on a shortest route to some building.
    on_route = 0
    for ring in reversed(rings[footprints - 1 :]):
        on_route = ring & (buildings | around(on_route))
    return on_route | sum(rings[: footprints - 1]) & buildings


def _wander(start: int, passable: int, footprints: int) -> int:
    reached = start
    for _ in range(footprints):
        reached = around(reached) & passable
    return reached or start
