"""The coordinates and the numbers of stops, as pen strokes so that no font is involved."""

from art.svg import MIDDLE, circle, line, placed

# As far from Discord's dark background as from its light one.
_GREY = "#858b98"

STROKES = {
    "a": circle(21.5, 23, 6.5) + "M28 16.5V29.5",
    "b": circle(22.5, 23, 6.5) + "M16 9V29.5",
    "c": "M27 18.5A6.5 6.5 0 1 0 27 27.5",
    "d": circle(21.5, 23, 6.5) + "M28 9V29.5",
    "e": "M15.5 22.7H28.5A6.5 6.8 0 1 0 26.5 28",
    "f": "M27 9.5Q21 8 21 15V29.5M16.5 17H26.5",
    "g": circle(21.5, 22, 6.2) + "M28 16V30C28 37 20 37.5 16.5 34.5",
    "h": "M16 9V29.5M16 23C16 14.5 28 14.5 28 22V29.5",
    "i": "M22 17.5V29.5M22 10V10.3",
    "1": "M18 16L24 12V32",
    "2": "M16 16C18 9.5 30 11 27.5 19Q26.5 22 16 32H28.5",
    "3": "M16.5 14C25 8 33 19 21.5 21.5C34 23 26 37 16 30",
    "4": "M25.5 32V12L14.5 26.5H29.5",
    "5": "M27.5 12H18L17 21C31 15 33 37 16 31",
    "6": circle(22, 25.8, 6.2) + "M24.5 12Q17 17 15.8 25",
    "7": "M15.5 12H28.5L20 32",
    "8": circle(22, 16.5, 4.8) + circle(22, 26.8, 5.6),
    "9": circle(22, 18.2, 6.2) + "M19.5 32Q27 27 28.2 19",
}


def label(character: str) -> str:
    return line(STROKES[character], _GREY, 3.6)


_ZERO = "M22 12C30 12 30 32 22 32C14 32 14 12 22 12Z"


def numeral(number: int, colour: str, width: float) -> str:
    """A number from 1 to 19, centred on the origin."""
    digits = [line(_ZERO if digit == "0" else STROKES[digit], colour, width) for digit in str(number)]
    if len(digits) == 1:
        return placed(digits[0], -MIDDLE, -MIDDLE)
    both = placed(digits[0], -MIDDLE - 9.5, -MIDDLE) + placed(digits[1], -MIDDLE + 6, -MIDDLE)
    return placed(both, 0, 0, 0.9)
