"""Pages that show the sprites as Discord lays them out, for judging them by eye."""

from base64 import b64encode
from collections.abc import Mapping, Sequence

from bot.ui import sprites
from bot.ui.squares import CityMark, CitySquare, SeaMark, SeaSquare

Grid = Sequence[Sequence[str]]

_DARK, _LIGHT = "#313338", "#fff"
# Deuteranopia, as a matrix on linear RGB.
_DEUTERANOPIA = (
    '<svg width="0" height="0" style="position:absolute"><filter id="deuteranopia"><feColorMatrix values="'
    '.367 .861 -.228 0 0 .280 .673 .047 0 0 -.012 .043 .969 0 0 0 0 0 1 0"/></filter></svg>'
)
_VIEWS = ((_DARK, "none"), (_LIGHT, "none"), (_DARK, "grayscale(1)"), (_DARK, "url(#deuteranopia)"))

_SEA = (".?..+.", "+#B?#R", ".#..#.", ".#..?.", "+Y?#G+", ".#..#.")
_FISH = {
    "a1": (0, 0), "b2": (0, 1), "d3": (0, 2), "f2": (0, 0), "a4": (0, 1),
    "c5": (1, 1), "d4": (1, 0), "f5": (1, 2), "b6": (1, 0), "f3": (1, 1),
}  # fmt: skip
_BUILDINGS = {"a5", "b3", "c2", "c8", "d5", "e1", "e6", "e9", "f5", "g2", "g8", "h3", "i5"}
_MONSTERS = {"b7": 0, "h7": 1, "g4": 2, "b1": 3}


def _squares(side: int) -> list[list[str]]:
    return [[f"{file}{row}" for file in "abcdefghi"[:side]] for row in range(side, 0, -1)]


def _sea(marks: Mapping[str, SeaMark]) -> Grid:
    return sprites.sea_grid(
        [
            [SeaSquare(kind, _FISH.get(at), marks.get(at, "")) for kind, at in zip(kinds, row, strict=True)]
            for kinds, row in zip(_SEA, _squares(6), strict=True)
        ]
    )


def _city(marks: Mapping[str, CityMark]) -> Grid:
    return sprites.city_grid(
        [[CitySquare(at in _BUILDINGS, _MONSTERS.get(at), marks.get(at, "")) for at in row] for row in _squares(9)]
    )


def _boards() -> list[Grid]:
    return [
        _sea({"c6": "last", "c5": "last", "f4": "last", "f3": "last"}),
        _sea({"d3": "selected", "d4": "target", "c3": "target", "e3": "target"}),
        _city({"h7": "last"}),
        _city({"b7": "selected", "c8": "stop", "a6": "stop", "b5": "stop", "c6": "stop", "d7": "stop"}),
    ]


def _strip(grids: Sequence[Grid], background: str, vision: str, pixels: int = 22) -> str:
    images = sprites.images()

    def emoji(name: str) -> str:
        source = f"data:image/png;base64,{b64encode(images[name]).decode()}"
        return f'<img src="{source}" width="{pixels}" height="{pixels}" style="vertical-align:bottom">'

    boards = "".join(f"<div>{'<br>'.join(''.join(map(emoji, line)) for line in grid)}</div>" for grid in grids)
    style = f"display:flex;gap:16px;padding:12px;align-items:center;background:{background};filter:{vision}"
    return f'<div style="{style}">{boards}</div>'


def boards_page() -> str:
    """Mid-game boards at true size: on the dark theme, on the light one, in greyscale and with deuteranopia."""
    return _DEUTERANOPIA + "".join(_strip(_boards(), *view) for view in _VIEWS)


def contact_page() -> str:
    """Every sprite, enlarged."""
    names = list(sprites.images())
    return _strip([[names[start : start + 15] for start in range(0, len(names), 15)]], _DARK, "none", 66)
