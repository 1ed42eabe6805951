"""What lies on the sea bed, centred on the origin."""

from art.svg import INK, WHITE, circle, dot, line, outlined, shape

_PLANKTON = {
    "B": (circle(0, 0, 9), "#5cc8ff"),
    "G": ("M-8-8H8V8H-8Z", "#4fdc6c"),
    "R": ("M0-11L10.5 7.5H-10.5Z", "#ff5a52"),
    "Y": ("M0-12L9.5 0L0 12L-9.5 0Z", "#ffe345"),
}


def _plankton(path: str, colour: str, *, badge: bool) -> str:
    if badge:
        return outlined(path, colour, 2.6)
    # Hollow, so that fish are the only solid patches of bright colour.
    return outlined(path, "#123a5e", 2.6) + line(path, colour, 3.4) + dot(0, 0.5, 2.4, colour)


def _wreck() -> str:
    mast = line("M-1 4L3-16", "#3a2a24", 5) + line("M-1 4L3-16", "#a98258", 2.4)
    sail = outlined("M4-14L14-6L10-5.5L11-2L2-4Z", "#a9bcc4", 1, "#22344a")
    hull = outlined("M-18-4L-9-3L-8 0L4 3L5 7L9 4L17 6L14 15H-8Q-16 10-18-4Z", "#96693f", 1.3, "#2b2224")
    ports = dot(-8, 6, 1.9, "#2b2224") + dot(-1, 8, 1.9, "#2b2224")
    return mast + sail + hull + ports + shape("M-19 17Q-10 11 0 14Q10 10 19 17Z", "#7f9a9a")


def _eggs(*, badge: bool) -> str:
    spots = ((0, -5.5), (-6, 4.5), (6, 4.5))
    eggs = "".join(outlined(circle(x, y, 5.2), "#f6ecd4", 2 if badge else 1.3) for x, y in spots)
    return eggs if badge else eggs + "".join(dot(x + 0.8, y + 0.4, 1.9, "#c9915a") for x, y in spots)


def _question(*, badge: bool) -> str:
    hook = "M-6-6C-6-13.5 6.5-13.5 6.5-6C6.5-1.5 0-2 0 3M0 10.5V10.6"
    return line(hook, INK, 9.5 if badge else 7.4) + line(hook, WHITE if badge else "#dcc8ff", 4.8)


def terrain(kind: str, *, badge: bool = False) -> str:
    """A terrain on its own, or the plainer badge that is drawn small beside a fish."""
    if kind in _PLANKTON:
        return _plankton(*_PLANKTON[kind], badge=badge)
    return {".": "", "#": _wreck(), "+": _eggs(badge=badge), "?": _question(badge=badge)}[kind]
