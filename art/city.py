"""A square of the city: a block between streets, and what stands on it."""

from art.monsters import monster
from art.svg import INK, SIDE, box, dot, line, outlined, shape
from bot.ui.sprites.looks import CityLook

_STREET, _PAINT, _BLOCK, _LIT = "#2a2f4c", "#626a92", "#3e4669", "#ffe99a"


def _ground(*, lit: bool) -> str:
    street = box(0, 0, SIDE, SIDE, _STREET)
    if lit:
        return street + box(1, 1, SIDE - 2, SIDE - 2, _LIT, 5)
    # Half of each road marking, which the next square completes.
    paint = line("M10 0H17M27 0H34M10 44H17M27 44H34M0 10V17M0 27V34M44 10V17M44 27V34", _PAINT, 1.6)
    return street + paint + box(4, 4, SIDE - 8, SIDE - 8, _BLOCK, 4)


def _building() -> str:
    walls = outlined("M8 40V8H12V4H22V8H26V18H36V40Z", "#8f9bd0") + box(26, 18, 10, 22, "#6b77ae")
    windows = [(x, y) for x in (12, 18) for y in (12, 20, 28)] + [(30, 22), (30, 30)]
    return walls + "".join(box(x, y, 4, 4, "#2a2f4c" if (x + y) % 7 == 4 else "#fff0a8") for x, y in windows)


def _blast() -> str:
    star = "M29 3L32 9L39 5L37 12L42 15L36 18L38 25L31 21L27 27L25 20L18 20L23 14L19 8L26 9Z"
    return outlined(star, "#ff4b3e", 1.3) + dot(30, 15, 3.6, "#fff6d0")


def _footprint() -> str:
    return shape("M22 36Q15 36 14 28L9 14L18 21L22 7L26 21L35 14L30 28Q29 36 22 36Z", INK)


def city_square(look: CityLook) -> str:
    if look.monster is not None:
        content = monster(look.monster)
    elif look.building:
        content = _building() + (_blast() if look.lit else "")
    else:
        content = _footprint() if look.lit else ""
    return _ground(lit=look.lit) + content
