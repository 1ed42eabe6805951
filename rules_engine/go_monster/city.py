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
"""Where each monster starts."""
_SITES = "a5 b3 b7 c2 c8 d5 e1 e4 e6 e9 f5 g2 g8 h3 h7 i5"
BUILDINGS = mask_of(SQUARES[name] for name in _SITES.split())
BUILDING_COUNT = BUILDINGS.bit_count()


def around(squares: int) -> int:
    """Every square next to one of `squares`, and perhaps some bits outside the city."""
    return (squares << 1) | (squares >> 1) | (squares << 10) | (squares >> 10)


@lru_cache(maxsize=1024)  # A pair is listed and then played, and both need the same answer.
def stops(monsters: tuple[int, ...], buildings: int, monster: int, footprints: int) -> int:
    """The squares on which `monster` can end a move."""
    start = 1 << monsters[monster]
    passable = CITY ^ mask_of(monsters)

    # Spread out from the monster, until every building is reached or no square is left. `rings[n]` is the squares that
    # are n + 1 steps away. No route goes on from a building.
    rings = []
    ring = start
    unreached = passable
    unreached_buildings = buildings
    while unreached_buildings:
        ring = around(ring & ~buildings) & unreached
        if not ring:
            break
        rings.append(ring)
        unreached ^= ring
        unreached_buildings &= unreached
    if unreached_buildings == buildings:
        return _wander(start, passable | start, footprints)

    # Back from the farthest ring to the one where the steps run out, keep the squares that lie on a shortest route to
    # some building.
    on_route = 0
    for ring in reversed(rings[footprints - 1 :]):
        on_route = ring & (buildings | around(on_route))
    nearer_buildings = sum(rings[: footprints - 1]) & buildings
    return on_route | nearer_buildings


def _wander(start: int, passable: int, footprints: int) -> int:
    """Where any walk of `footprints` steps can end. A monster that cannot step stays where it is."""
    reached = start
    for _ in range(footprints):
        reached = around(reached) & passable
    return reached or start
