"""Which squares share a sprite, and what each sprite is called.

These are the names of the PNG files. They never reach a message: there, an emoji is named by a hash of its picture.
"""

from itertools import product
from typing import Literal, NamedTuple, get_args

from bot.ui.squares import CityMark, CitySquare, SeaMark, SeaSquare

Water = Literal["shallow", "deep", "mid"]
"""A square's shade: its tile's `shallow` or `deep`, or `mid` under a mark that covers the water."""
Corner = Literal["", "nw", "ne", "sw", "se"]
"""Which corner of its tile a square is, if any."""

FILES = "abcdefghi"
CORNER = "xx"
MAX_STOP_NUMBER = 12

_WATERS: dict[Water, str] = {"shallow": "s", "deep": "d", "mid": "m"}
_TERRAINS = {".": "o", "#": "w", "+": "e", "?": "q", "B": "b", "G": "g", "R": "r", "Y": "y"}
_SEATS = "op"
_SIZES = "sml"
_SMALL = 0
_SUITS = "rgom"


class SeaSprite(NamedTuple):
    """What one sprite of the sea shows."""

    water: Water
    terrain: str
    fish: tuple[int, int] | None = None
    mark: SeaMark = ""
    corner: Corner = ""

    @property
    def name(self) -> str:
        fish = _SEATS[self.fish[0]] + _SIZES[self.fish[1]] if self.fish else ""
        return _joined(_WATERS[self.water] + _TERRAINS[self.terrain] + fish, self.mark, self.corner)

    @property
    def plain(self) -> "SeaSprite":
        """This sprite without its mark."""
        return SeaSprite("deep" if self.water == "deep" else "shallow", self.terrain, self.fish)


class CitySprite(CitySquare):
    """What one sprite of the city shows."""

    @property
    def name(self) -> str:
        ground = "b" if self.building else "s"
        content = ground if self.monster is None else _SUITS[self.monster]
        return _joined("c" + content, self.mark, str(self.number or ""))

    @property
    def plain(self) -> "CitySprite":
        """This sprite without its mark."""
        return CitySprite(self.building, self.monster)


def _joined(*parts: str) -> str:
    return "-".join(part for part in parts if part)


def sea_sprite(square: SeaSquare, *, deep: bool, corner: Corner = "") -> SeaSprite:
    """Choose the sprite for a square on a deep or a shallow tile."""
    terrain, fish, mark = square
    if fish and terrain == "#":
        terrain = "."  # No step ends on a wreck, so the set has no wreck with a fish.
    mark = _nearest_sea_mark(terrain, fish, mark)
    shade: Water = "deep" if deep else "shallow"
    if not mark:
        # The corners of every tile are open water, so only that is drawn with a rounded corner.
        return SeaSprite(shade, terrain, fish, corner=corner if terrain == "." else "")
    shows_water = fish is None and mark in ("target", "last")
    return SeaSprite(shade if shows_water else "mid", terrain, fish, mark)


def _nearest_sea_mark(terrain: str, fish: tuple[int, int] | None, mark: SeaMark) -> SeaMark:
    """Return `mark`, or the nearest thing to it if such a square never has it."""
    if terrain == "#" and mark != "turned":
        return ""
    if mark == "selected" and fish is None:
        return "target"
    if mark == "born" and (fish is None or fish[1] != _SMALL):
        return "last"
    return mark


def city_sprite(square: CitySquare) -> CitySprite:
    """Choose the sprite for a square of the city. A monster hides the building that it stands on."""
    mark = _nearest_city_mark(square)
    numbered = mark == "stop" and 1 <= square.number <= MAX_STOP_NUMBER
    building = square.building and square.monster is None
    return CitySprite(building, square.monster, mark, square.number if numbered else 0)


def _nearest_city_mark(square: CitySquare) -> CityMark:
    """Return the square's mark, or the nearest thing to it if there is no such sprite."""
    if square.monster is not None:
        # A monster that is walled in may stop where it started.
        return "selected" if square.mark in ("stop", "hint") else square.mark
    if square.mark in ("last", "smashed"):
        return "" if square.building else "last"
    return "stop" if square.mark == "selected" else square.mark


def sea_sprites() -> set[SeaSprite]:
    fishes = [None, *product(range(len(_SEATS)), range(len(_SIZES)))]
    squares = [SeaSquare(*fields) for fields in product(_TERRAINS, fishes, get_args(SeaMark))]
    return {
        sea_sprite(square, deep=deep, corner=corner)
        for square, deep, corner in product(squares, (False, True), get_args(Corner))
    }


def city_sprites() -> set[CitySprite]:
    monsters = [None, *range(len(_SUITS))]
    every_field = product((False, True), monsters, get_args(CityMark), range(MAX_STOP_NUMBER + 1))
    return {city_sprite(CitySquare(*fields)) for fields in every_field}


def label_name(character: str) -> str:
    """Name the sprite of a file's letter or a row's digit."""
    return "x" + character


def fish_icon(seat: int, size: int) -> str:
    """Name the sprite of a fish. Like the other icons, it has a transparent background."""
    return f"icon-fish-{_SEATS[seat]}{_SIZES[size]}"


def monster_icon(suit: int) -> str:
    return f"icon-monster-{_SUITS[suit]}"


def plankton_icon(colour: str) -> str:
    """Name the sprite of a plankton. `colour` is one of `BGRY`."""
    return f"icon-plankton-{_TERRAINS[colour]}"


def building_icon() -> str:
    return "icon-building"
