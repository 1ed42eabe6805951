"""A square of the city: a block between streets, and what stands on it."""

from art.monsters import monster
from art.svg import SIDE, box, line, outlined, placed, shape
from bot.ui.sprites.looks import CityLook

_STREET, _PAINT, _BLOCK, _LIT = "#2a2f4c", "#626a92", "#3e4669", "#ffe99a"


def _ground(*, lit: bool) -> str:
    street = box(0, 0, SIDE, SIDE, _STREET)
    if lit:
        return street + box(1, 1, SIDE - 2, SIDE - 2, _LIT, 5)
    # Half of each road marking, which the next square completes.
    paint = line("M10 0H17M27 0H34M10 44H17M27 44H34M0 10V17M0 27V34M44 10V17M44 27V34", _PAINT, 1.6)
    return street + paint + box(4, 4, SIDE - 8, SIDE - 8, _BLOCK, 4)


def _building(tower: str, wing: str, windows: str) -> str:
    walls = outlined("M8 40V8H12V4H22V8H26V18H36V40Z", tower) + box(26, 18, 10, 22, wing)
    lamps = ((12, 12), (18, 12), (12, 20), (18, 28), (12, 28), (30, 22), (30, 30))
    return walls + box(18, 20, 4, 4, _STREET) + "".join(box(x, y, 4, 4, windows) for x, y in lamps)


def _smashed_building() -> str:
    blast = shape("M22 2L27 9L39 4L36 15L42 21L36 27L40 39L28 36L22 42L16 36L4 39L8 27L2 21L8 15L5 4L17 9Z", "#ff7038")
    toppling = placed(_building("#353c66", "#232845", _LIT), -22, -22)
    return blast + placed(toppling, 22.5, 22.5, 0.76, 14)


def _footprint() -> str:
    toes = "".join(placed(shape("M0-20Q7-11 0-6.5Q-7-11 0-20Z", _BLOCK), 22, 27, 1, turn) for turn in (-42, 0, 42))
    return toes + shape("M22 22.5C31 22.5 31 36 22 36C13 36 13 22.5 22 22.5Z", _BLOCK)


def city_square(look: CityLook) -> str:
    if look.monster is not None:
        # A lit monster is drawn smaller, or it would cover its own light.
        content = placed(monster(look.monster), 2.6, 3.6, 0.88) if look.lit else monster(look.monster)
    elif look.building:
        content = _smashed_building() if look.lit else _building("#6f7cb8", "#59649d", "#fff0a8")
    else:
        content = _footprint() if look.lit else ""
    return _ground(lit=look.lit) + content
