"""A square of the sea: water, then terrain and fish."""

from art.fish import fish
from art.svg import SIDE, box, dot, line, placed
from art.terrain import terrain
from bot.ui.sprites.looks import SeaLook, Water

_MIDDLE = SIDE / 2
# The colour of the water, and of the grid around it.
_WATERS: dict[Water, tuple[str, str]] = {
    "shallow": ("#2378ad", "#1c6699"),
    "deep": ("#17508a", "#124277"),
    "mid": ("#1d649c", "#175488"),
    "wake": ("#1d649c", "#175488"),
    "lit": ("#d4f6f8", "#175488"),
}
_DASHES = "M4 11V8Q4 4 8 4H11M33 4H36Q40 4 40 8V11M40 33V36Q40 40 36 40H33M11 40H8Q4 40 4 36V33M19 4H25M40 19V25M19 40H25M4 19V25"


def _water(water: Water) -> str:
    colour, grid = _WATERS[water]
    square = box(0, 0, SIDE, SIDE, grid) + box(1, 1, SIDE - 2, SIDE - 2, colour, 5)
    return square + (line(_DASHES, "#a5e3f2", 2.4) if water == "wake" else "")


def _swimmer(seat: int, size: int, kind: str) -> str:
    if kind == ".":
        return placed(fish(seat, size), _MIDDLE, _MIDDLE)
    # The badge goes under the tail, and the fish moves as far out of its way as it can.
    forward = -1 if seat else 1
    across, up = ((5, 7), (3, 5), (0, 1))[size]
    badge = placed(terrain(kind, badge=True), _MIDDLE - 11.5 * forward, 33, 0.74)
    return placed(fish(seat, size), _MIDDLE + across * forward, _MIDDLE - up) + badge


def sea_square(look: SeaLook) -> str:
    if look.fish:
        content = _swimmer(*look.fish, look.terrain)
    elif look.water == "lit" and look.terrain == ".":
        content = dot(_MIDDLE, _MIDDLE, 5.5, "#1d649c")
    else:
        content = placed(terrain(look.terrain), _MIDDLE, _MIDDLE)
    return _water(look.water) + content
