"""The emoji sprites: their pictures, and the names that make up a board."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

from bot.ui.sprites.looks import CORNER, FILES, city_look, label_name, sea_look
from bot.ui.squares import CitySquare, SeaSquare

__all__ = ["city_grid", "city_icon", "images", "sea_grid", "sea_icon"]

_TILE = 3


def images() -> dict[str, bytes]:
    """Every sprite's PNG, by name."""
    files = sorted((resources.files(__name__) / "png").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".png"): file.read_bytes() for file in files if file.name.endswith(".png")}


def sea_grid(rows: Sequence[Sequence[SeaSquare]]) -> list[list[str]]:
    """The lines of sprites for a sea given top row first. Its four tiles alternate between two shades of water."""
    return _with_coordinates(
        [[sea_icon(square, x // _TILE != y // _TILE) for x, square in enumerate(row)] for y, row in enumerate(rows)]
    )


def city_grid(rows: Sequence[Sequence[CitySquare]]) -> list[list[str]]:
    """The lines of sprites for a city given top row first."""
    return _with_coordinates([list(map(city_icon, row)) for row in rows])


@cache
def sea_icon(square: SeaSquare, deep: bool = False) -> str:
    """The sprite for a square of the sea, on the lighter water unless `deep`."""
    return sea_look(square, deep=deep).name


@cache
def city_icon(square: CitySquare) -> str:
    """The sprite for a square of the city."""
    return city_look(square).name


def _with_coordinates(lines: list[list[str]]) -> list[list[str]]:
    numbered = [[label_name(str(len(lines) - y)), *line] for y, line in enumerate(lines)]
    return [*numbered, [CORNER, *map(label_name, FILES[: len(lines[0])])]]
