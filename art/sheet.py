"""Pages that show the sprites as Discord lays them out, for judging them by eye."""

from base64 import b64encode
from collections.abc import Mapping, Sequence

from bot.ui import sprites
from bot.ui.sprites import variants
from bot.ui.squares import CityMark, CitySquare, SeaMark, SeaSquare

Grid = Sequence[Sequence[str]]

_DARK, _LIGHT = "#313338", "#fff"
_BUTTONS = ("#5865f2", "#248046", "#4e5058")
# Deuteranopia, as a matrix on linear RGB.
_DEUTERANOPIA = (
    '<svg width="0" height="0" style="position:absolute"><filter id="deuteranopia"><feColorMatrix values="'
    '.367 .861 -.228 0 0 .280 .673 .047 0 0 -.012 .043 .969 0 0 0 0 0 1 0"/></filter></svg>'
)
_VIEWS = ((_DARK, "none"), (_LIGHT, "none"), (_DARK, "grayscale(1)"), (_DARK, "url(#deuteranopia)"))

_SEA = (".?..#.", "+#B+G#", ".#..?.", ".R..#.", "#+#+Y?", ".?..#.")
_FISH = {
    "a1": (0, 0), "b2": (0, 1), "d3": (0, 2), "f2": (0, 0), "a4": (0, 1),
    "c5": (1, 1), "d4": (1, 0), "e5": (1, 2), "a6": (1, 0), "f3": (1, 1), "c3": (1, 2),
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


def _city(marks: Mapping[str, CityMark], numbered: Sequence[str] = ()) -> Grid:
    numbers = {at: number for number, at in enumerate(numbered, 1)}

    def square(at: str) -> CitySquare:
        mark = "stop" if at in numbers else marks.get(at, "")
        return CitySquare(at in _BUILDINGS, _MONSTERS.get(at), mark, numbers.get(at, 0))

    return sprites.city_grid([[square(at) for at in row] for row in _squares(9)])


def _seas() -> list[Grid]:
    turned: dict[str, SeaMark] = {file + row: "turned" for file in "def" for row in "456"}
    return [
        _sea({}),
        _sea({"c6": "last", "c5": "last", "b6": "last", "a6": "born", "f4": "last", "f3": "last"}),
        _sea({"d3": "selected", "d4": "target", "c3": "target", "d2": "target", "c4": "target", "e4": "target"}),
        _sea({"d3": "selected", "d4": "hint", "c3": "target", "d2": "hint", "c1": "hint", "b3": "target"}),
        _sea(turned),
    ]


def _cities() -> list[Grid]:
    stops = ["a9", "c8", "d7", "a5", "c6", "b4", "d5", "e7", "c4", "e6", "f7", "e4"]
    return [
        _city({"h7": "last", "i9": "last", "g4": "smashed", "i3": "last"}),
        _city({"b7": "selected", "f5": "stop", "f3": "stop"}, stops),
        _city({"b7": "selected", "c8": "hint", "d7": "hint"}, ["a6", "b5", "c6"]),
    ]


def _icons() -> Grid:
    fish = [variants.fish_icon(seat, size) for seat in range(2) for size in range(3)]
    monsters = [variants.monster_icon(suit) for suit in range(4)]
    return [[*fish, *map(variants.plankton_icon, "BGRY"), *monsters, variants.building_icon()]]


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
    strips = [_strip(grids, *view) for view in _VIEWS for grids in (_seas(), [*_cities(), _icon_block()])]
    buttons = "".join(_strip([_icons()], colour, "none") for colour in _BUTTONS)
    return _DEUTERANOPIA + "".join(strips) + buttons


def _icon_block() -> Grid:
    icons = _icons()[0]
    return [icons[:3], icons[3:6], icons[6:10], icons[10:]]


def contact_page() -> str:
    """Every sprite, enlarged."""
    names = list(sprites.images())
    return _strip([[names[start : start + 28] for start in range(0, len(names), 28)]], _DARK, "none", 66)
