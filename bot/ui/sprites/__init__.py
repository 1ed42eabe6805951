"""The emoji sprites: their pictures, and the names that make up a board."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

from bot.ui.sprites import variants
from bot.ui.sprites.variants import CORNER, FILES, Corner, city_sprite, label_name, sea_sprite
from bot.ui.squares import CitySquare, SeaSquare

_TILE = 3
_CORNERS: dict[tuple[int, int], Corner] = {(0, 0): "nw", (2, 0): "ne", (0, 2): "sw", (2, 2): "se"}


def images() -> dict[str, bytes]:
    """Return every sprite's PNG by name, in the order to upload them: those of a plain board first."""
    pngs = _read("png")
    marked = _plain_by_marked_name()
    return {name: pngs[name] for name in sorted(pngs, key=lambda name: name in marked)}


def zoom_images() -> dict[str, bytes]:
    """Return, by name, the PNGs that only the Zoom pictures use. They are not emoji."""
    return _read("zoom")


def _read(folder: str) -> dict[str, bytes]:
    files = sorted((resources.files(__name__) / folder).iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".png"): file.read_bytes() for file in files if file.name.endswith(".png")}


@cache
def plain_names() -> frozenset[str]:
    """Return the sprites of a board without marks: coordinates, unmarked squares and icons."""
    return frozenset(_read("png").keys() - _plain_by_marked_name().keys())


def stand_in(name: str) -> str:
    """Return the plain sprite to show until the marked sprite `name` is uploaded. A plain one gives itself."""
    return _plain_by_marked_name().get(name, name)


@cache
def _plain_by_marked_name() -> dict[str, str]:
    every: list[variants.SeaSprite | variants.CitySprite] = [*variants.sea_sprites(), *variants.city_sprites()]
    return {variant.name: variant.plain.name for variant in every if variant.mark}


def sea_grid(rows: Sequence[Sequence[SeaSquare]]) -> list[list[str]]:
    """Return the lines of sprites for a sea, top row first. Its tiles have round corners, and alternate in shade."""
    return _with_coordinates([[_on_tile(square, x, y) for x, square in enumerate(row)] for y, row in enumerate(rows)])


@cache
def _on_tile(square: SeaSquare, x: int, y: int) -> str:
    deep = x // _TILE != y // _TILE
    return sea_sprite(square, deep=deep, corner=_CORNERS.get((x % _TILE, y % _TILE), "")).name


def city_grid(rows: Sequence[Sequence[CitySquare]]) -> list[list[str]]:
    """Return the lines of sprites for a city, top row first."""
    return _with_coordinates([list(map(city_icon, row)) for row in rows])


@cache
def sea_icon(square: SeaSquare, deep: bool = False) -> str:
    """Return the sprite for a square of the sea, on the lighter water unless `deep`."""
    return sea_sprite(square, deep=deep).name


@cache
def city_icon(square: CitySquare) -> str:
    return city_sprite(square).name


def _with_coordinates(lines: list[list[str]]) -> list[list[str]]:
    numbered = [[label_name(str(len(lines) - y)), *line] for y, line in enumerate(lines)]
    return [*numbered, [CORNER, *map(label_name, FILES[: len(lines[0])])]]
