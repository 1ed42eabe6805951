"""A square of the city: a block between streets, and what stands on it."""

from art import marks
from art.labels import numeral
from art.monsters import monster
from art.svg import INK, MIDDLE, SIDE, WHITE, box, centred, dot, outlined, placed, shape, shrunk, star
from bot.ui.sprites.variants import CitySprite

_STREET = "#1d2136"
_BLOCK = "#2f3554"
_STOP = "#fff3c4"
_FIRE = "#d81e1e"
_FLAME = "#ffc933"


def _ground() -> str:
    return box(0, 0, SIDE, SIDE, _STREET) + box(1.5, 1.5, SIDE - 3, SIDE - 3, _BLOCK, 4)


def building() -> str:
    walls = outlined("M7 40V8H11V4H23V8H27V17H37V40Z", "#b9cdf7") + box(27, 17, 10, 23, "#8299d8")
    windows = [(x, y) for x in (10.5, 18.5) for y in (12, 20, 28)] + [(30, 21), (30, 29)]
    return walls + "".join(box(x, y, 5 if x < 27 else 4, 5, "#2b3566") for x, y in windows)


def footprint(colour: str) -> str:
    toes = "".join(placed(shape("M0-20Q7-11 0-6.5Q-7-11 0-20Z", colour), 22, 27, 1, turn) for turn in (-42, 0, 42))
    return toes + shape("M22 22.5C31 22.5 31 36 22 36C13 36 13 22.5 22 22.5Z", colour)


def _blast() -> str:
    """A bright blast, to stand a monster on."""
    return marks.plate(_FIRE) + placed(shape(star(0, 0, 26, 15.5, 8), "#ffe45c"), MIDDLE, MIDDLE, turn=22.5)


def _smash() -> str:
    """A dark blast with a bright rim, to write on."""
    return _ground() + shape(star(MIDDLE, MIDDLE, 24.5, 18, 12), _FLAME) + dot(MIDDLE, MIDDLE, 16, "#b80f18")


def _toppling() -> str:
    return placed(placed(building(), -MIDDLE, -MIDDLE), MIDDLE, MIDDLE, 0.66, 14)


def _stop(variant: CitySprite) -> str:
    if variant.building:
        content = centred(numeral(variant.number, WHITE, 4.6)) if variant.number else _toppling()
        return _smash() + content
    content = centred(numeral(variant.number, INK, 4.4), 1.12) if variant.number else shrunk(footprint(INK), 0.85)
    return _ground() + dot(MIDDLE, MIDDLE, 20, _STOP) + content


def _with_monster(variant: CitySprite, suit: int) -> str:
    # A marked monster is drawn smaller, or it would cover its own mark.
    match variant.mark:
        case "selected":
            return marks.plate(marks.LIGHT) + shrunk(monster(suit), 0.86)
        case "last":
            return marks.arrived() + shrunk(monster(suit), 0.8)
        case "smashed":
            return _blast() + shrunk(monster(suit), 0.74)
    return _ground() + monster(suit)


def city_square(variant: CitySprite) -> str:
    if variant.monster is not None:
        return _with_monster(variant, variant.monster)
    match variant.mark:
        case "stop":
            return _stop(variant)
        case "hint" if variant.building:
            return _smash() + shrunk(marks.big_star(), 0.7)
        case "hint":
            return _ground() + shrunk(marks.big_star(), 0.95)
        case "last":
            return _ground() + marks.left()
    return _ground() + (building() if variant.building else "")
