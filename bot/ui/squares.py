"""What one square of a board holds, whatever style it is drawn in."""

from typing import Literal, NamedTuple

SeaMark = Literal["", "selected", "target", "last", "born", "turned", "hint"]
CityMark = Literal["", "selected", "stop", "last", "smashed", "hint"]


class SeaSquare(NamedTuple):
    """A square of the sea.

    `terrain` is one of `.#+?BGRY`, and `fish` is a seat and a size, both from 0. The marks are:

    - `selected`: the fish that is about to act.
    - `target`: a square that can be chosen. If it holds a fish, that is prey.
    - `hint`: the target that a hint suggests.
    - `last`: a square that the latest turn left (empty) or reached (with a fish).
    - `born`: a newborn small fish.
    - `turned`: any square of a tile that was just turned, or whose turn is being previewed.
    """

    terrain: str
    fish: tuple[int, int] | None = None
    mark: SeaMark = ""


class CitySquare(NamedTuple):
    """A square of the city.

    `monster` is a suit, from 0. The marks are:

    - `selected`: the monster that is about to move.
    - `stop`: a square where it can stop. On a building, that is a smash. A `number` from 1 to 12 is shown on it.
    - `hint`: the stop that a hint suggests.
    - `last`: a monster that has just moved, or the empty street that it left.
    - `smashed`: a monster that stands where it has just smashed a building.
    """

    building: bool = False
    monster: int | None = None
    mark: CityMark = ""
    number: int = 0
