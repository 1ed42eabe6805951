"""What one square of a board holds, whatever style it is drawn in."""

from typing import Literal, NamedTuple

SeaMark = Literal["", "selected", "target", "last"]
CityMark = Literal["", "selected", "stop", "last"]


class SeaSquare(NamedTuple):
    """A square of the sea.

    `terrain` is one of `.#+?BGRY`, and `fish` is a seat and a size, both from 0. A `target` that holds a fish is
    prey. A `last` square is one that the latest turn left (empty) or reached (with a fish); no square is `last`
    while a fish is selected.
    """

    terrain: str
    fish: tuple[int, int] | None = None
    mark: SeaMark = ""


class CitySquare(NamedTuple):
    """A square of the city.

    `monster` is a suit, from 0. Only a monster is `selected` or `last`, and a `stop` on a building smashes it.
    """

    building: bool = False
    monster: int | None = None
    mark: CityMark = ""
