"""What lies on the sea bed, centred on the origin."""

from art.svg import INK, circle, dot, line, outlined, placed

_PLANKTON = {
    "B": (circle(0, 0, 9), "#6fd6ff"),
    "G": ("M-8-8H8V8H-8Z", "#58e374"),
    "R": ("M0-11L11 8H-11Z", "#ff6b62"),
    "Y": ("M0-12L9.5 0L0 12L-9.5 0Z", "#ffe94f"),
}
_EGGS = ((0, -5.8), (-6.4, 5), (6.4, 5))
_QUESTION = "M-6-6C-6-13.5 6.5-13.5 6.5-6C6.5-1.5 0-2 0 3M0 10.5V10.6"
_SHELL = "#f6ecd4"
_LILAC = "#e3d2ff"
_FOAM = "#b4d6f0"


def _plankton(path: str, colour: str) -> str:
    # Hollow, so that fish are the only solid patches of bright colour.
    return outlined(path, "#0f2b52", 3) + line(path, colour, 3.6)


def _wreck() -> str:
    # A shadow with a pale edge, which shows on both waters and leaves the bright colours to the fish.
    shadow = "#0b1f42"
    hull = "M-19-6L-9-4V-1H-1V-17H2.5L14-15L11-11.5L14-8H2.5V-1H6L8.5 4L11-1H17V12H-7Q-16 9-19-6Z"
    ports = "".join(dot(x, 5, 1.9, "#5f8fc0") for x in (-8, -1))
    return placed(outlined(hull, shadow, 1.5, "#5f8fc0") + ports, 0, 1.5, 0.92, 16)


def _eggs(outline: float) -> str:
    return "".join(outlined(circle(x, y, 5.4), _SHELL, outline) for x, y in _EGGS)


def terrain(kind: str, *, lit: bool) -> str:
    """A terrain with no fish on it, on dark water or on a lit square."""
    match kind:
        case ".":
            return ""
        case "#":
            return _wreck()
        case "+" if lit:
            return placed(_eggs(2.2), 0, -1, 0.9)
        case "+":
            return placed("".join(dot(x, y, 5.4, _FOAM) for x, y in _EGGS), 0, 0, 0.8)
        case "?" if lit:
            return line(_QUESTION, "#43249a", 5.4)
        case "?":
            return placed(line(_QUESTION, _FOAM, 4.8), 0, 0.5, 0.88)
        case _:
            return placed(_plankton(*_PLANKTON[kind]), 0, 0, 0.85)


def plankton_token(colour: str) -> str:
    """A plankton on its own, as a player holds it."""
    return outlined(*_PLANKTON[colour], 1.8)


def badge(kind: str) -> str:
    """The plainer form of a terrain that is drawn small beside a fish, with an outline thick enough to part them."""
    match kind:
        case "+":
            return _eggs(2.6)
        case "?":
            return placed(line(_QUESTION, INK, 12) + line(_QUESTION, _LILAC, 5.2), 0, -2.5)
        case _:
            return outlined(*_PLANKTON[kind], 3.8)
