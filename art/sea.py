"""A square of the sea: water, then terrain and fish."""

from art.fish import fish
from art.svg import SIDE, box, dot, line, placed
from art.terrain import badge, terrain
from bot.ui.sprites.looks import SeaLook, Water

_MIDDLE = SIDE / 2
# The colour of the water, and of the grid around it.
_WATERS: dict[Water, tuple[str, str]] = {
    "shallow": ("#1c70b4", "#155b9a"),
    "deep": ("#143f7a", "#0d2d5e"),
    "mid": ("#185797", "#11447c"),
    "wake": ("#185797", "#11447c"),
    "lit": ("#dcfbff", "#11447c"),
}
_DASHES = (
    "M4 11V8Q4 4 8 4H11M33 4H36Q40 4 40 8V11M40 33V36Q40 40 36 40H33M11 40H8Q4 40 4 36V33"
    "M19 4H25M40 19V25M19 40H25M4 19V25"
)


def _water(water: Water) -> str:
    colour, grid = _WATERS[water]
    square = box(0, 0, SIDE, SIDE, grid) + box(1, 1, SIDE - 2, SIDE - 2, colour, 5)
    return square + (line(_DASHES, "#a5e3f2", 2.4) if water == "wake" else "")


def _swimmer(seat: int, size: int, kind: str) -> str:
    if kind == ".":
        return placed(fish(seat, size), _MIDDLE, _MIDDLE)
    # The badge goes under the tail, and the fish moves as far out of its way as it can.
    forward = -1 if seat else 1
    across, up = ((4, 6), (3, 5), (0, 1))[size]
    swimmer = placed(fish(seat, size), _MIDDLE + across * forward, _MIDDLE - up)
    return swimmer + placed(badge(kind), _MIDDLE - 11.5 * forward, 33.5, 0.7)


def sea_square(look: SeaLook) -> str:
    if look.fish:
        content = _swimmer(*look.fish, look.terrain)
    elif look.water == "lit" and look.terrain == ".":
        content = dot(_MIDDLE, _MIDDLE, 5.5, _WATERS["mid"][0])
    else:
        content = placed(terrain(look.terrain, lit=look.water == "lit"), _MIDDLE, _MIDDLE)
    return _water(look.water) + content
