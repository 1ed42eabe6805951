"""The marks that the two games share. Each has a shape of its own, so that none depends on colour."""

from art.svg import INK, SIDE, WHITE, box, line, outlined, star

GOLD = "#ffd42e"
LIGHT = "#f2fdff"

_DASHES = (
    "M4 11V8Q4 4 8 4H11M33 4H36Q40 4 40 8V11M40 33V36Q40 40 36 40H33M11 40H8Q4 40 4 36V33"
    "M19 4H25M40 19V25M19 40H25M4 19V25"
)


def plate(colour: str) -> str:
    """A ground that covers the whole square."""
    return box(0, 0, SIDE, SIDE, INK) + box(1, 1, SIDE - 2, SIDE - 2, colour, 4)


def left() -> str:
    """A dashed frame: something came from here."""
    return line(_DASHES, WHITE, 2.8)


def arrived() -> str:
    """A solid frame on a dark ground: something came to here."""
    return plate(WHITE) + box(4, 4, SIDE - 8, SIDE - 8, INK, 2)


def big_star() -> str:
    """A hint, on a square without a piece."""
    return outlined(star(22, 23.8, 21.5, 12), GOLD, 1.8)


def corner_star(x: float) -> str:
    """A hint, at the top of a square with a piece."""
    return outlined(star(x, 10.5, 8.6, 4.2), WHITE, 2.2)
