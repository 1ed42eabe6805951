"""Which squares share a sprite, and what each sprite is called.

Names are short because each is spelled out in a message of limited length, up to a hundred times for the city.
"""

from typing import Literal, NamedTuple

from bot.ui.squares import CitySquare, SeaSquare

Water = Literal["shallow", "deep", "mid", "lit", "wake"]

FILES = "abcdefghi"
CORNER = "xx"

_WATERS: dict[Water, str] = {"shallow": "s", "deep": "d", "mid": "m", "lit": "l", "wake": "w"}
_TERRAINS = {".": "o", "#": "w", "+": "e", "?": "q", "B": "b", "G": "g", "R": "r", "Y": "y"}
_SEATS = "op"
_SIZES = "sml"
_LARGE = 2
_SUITS = "rgom"


class SeaLook(NamedTuple):
    """What one sprite of the sea shows."""

    water: Water
    terrain: str
    fish: tuple[int, int] | None = None

    @property
    def name(self) -> str:
        fish = _SEATS[self.fish[0]] + _SIZES[self.fish[1]] if self.fish else ""
        return _WATERS[self.water] + _TERRAINS[self.terrain] + fish


class CityLook(NamedTuple):
    """What one sprite of the city shows."""

    lit: bool
    building: bool = False
    monster: int | None = None

    @property
    def name(self) -> str:
        content = _SUITS[self.monster] if self.monster is not None else "b" if self.building else "s"
        return ("k" if self.lit else "c") + content


def sea_look(square: SeaSquare, *, deep: bool) -> SeaLook:
    """The look of a square on a deep or a shallow tile."""
    terrain, fish, mark = square
    shade: Water = "deep" if deep else "shallow"
    if terrain == "#":
        # No step ends on a wreck, so the set has no wreck with a fish or a mark.
        if fish is None:
            return SeaLook(shade, terrain)
        terrain = "."
    if mark:
        return SeaLook("wake" if mark == "last" and fish is None else "lit", terrain, fish)
    # The set has no room for every fish on both shades, so those that hide most water swim in a shade between.
    crowded = fish is not None and (terrain != "." or fish[1] == _LARGE)
    return SeaLook("mid" if crowded else shade, terrain, fish)


def city_look(square: CitySquare) -> CityLook:
    """The look of a square of the city. A monster hides the building that it stands on."""
    return CityLook(bool(square.mark), square.building and square.monster is None, square.monster)


def label_name(character: str) -> str:
    """The sprite of a file's letter or a row's digit."""
    return "x" + character
