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
_SHELL, _LILAC = "#f6ecd4", "#e3d2ff"


def _plankton(path: str, colour: str) -> str:
    # Hollow, so that fish are the only solid patches of bright colour.
    return outlined(path, "#0f2b52", 3) + line(path, colour, 3.6) + dot(0, 0.6, 2.2, colour)


def _wreck() -> str:
    wood, shadow, sand = "#b1977b", "#14213c", "#7d8b94"
    mast = line("M1 0V-15", shadow, 6) + line("M1 0V-15", wood, 3)
    sail = outlined("M3-15H13L10.5-11L13-7H3Z", "#93adc6", 1.4, shadow)
    hull = outlined("M-19-6L-9-4V-1H6L8.5 4L11-1H17V12H-7Q-16 9-19-6Z", wood, 1.8, shadow)
    ports = dot(-7.5, 4.5, 2.2, shadow) + dot(0.5, 5, 2.2, shadow)
    ship = placed(mast + sail + hull + ports, 0, 3.2, 0.88, 20)
    return ship + outlined("M-15 18Q-9 13-1 15Q10 9 18 18Z", sand, 0.8, shadow)


def _eggs(outline: float) -> str:
    return "".join(outlined(circle(x, y, 5.4), _SHELL, outline) for x, y in _EGGS)


def terrain(kind: str, *, lit: bool) -> str:
    """A terrain with no fish on it, on dark water or on a lit square."""
    match kind:
        case ".":
            return ""
        case "#":
            return _wreck()
        case "+":
            return _eggs(2 if lit else 1.3) + "".join(dot(x + 0.8, y + 0.4, 2, "#c9915a") for x, y in _EGGS)
        case "?" if lit:
            return line(_QUESTION, "#5b35b5", 5.4)
        case "?":
            return line(_QUESTION, INK, 7.2) + line(_QUESTION, _LILAC, 4.6)
        case _:
            return _plankton(*_PLANKTON[kind])


def badge(kind: str) -> str:
    """The plainer form of a terrain that is drawn small beside a fish, with an outline thick enough to part them."""
    match kind:
        case "+":
            return _eggs(2.6)
        case "?":
            return placed(line(_QUESTION, INK, 12) + line(_QUESTION, _LILAC, 5.2), 0, -2.5)
        case _:
            return outlined(*_PLANKTON[kind], 3.8)
