"""The few SVG shapes that the sprites are made of. A sprite is 44 units square: two to a pixel in Discord."""

from math import cos, pi, sin

SIDE = 44
MIDDLE = SIDE / 2
INK = "#101a30"
WHITE = "#fff"


def document(body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}" '
        f'stroke-linejoin="round" stroke-linecap="round">{body}</svg>'
    )


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def outlined(path: str, fill: str, width: float = 1.6, colour: str = INK) -> str:
    """A shape whose outline lies wholly outside it."""
    return line(path, colour, 2 * width) + shape(path, fill)


def circle(x: float, y: float, radius: float) -> str:
    """The path of a circle."""
    half = f"A{radius:g} {radius:g} 0 1 1"
    return f"M{x - radius:g} {y:g}{half} {x + radius:g} {y:g}{half} {x - radius:g} {y:g}Z"


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return shape(circle(x, y, radius), fill)


def box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" fill="{fill}"/>'


def placed(body: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    """A drawing with its origin moved to (x, y)."""
    return f'<g transform="translate({x:g} {y:g}) rotate({turn:g}) scale({scale:g})">{body}</g>'


def clipped(body: str, path: str) -> str:
    """The part of a drawing that lies inside a path."""
    return f"<g style=\"clip-path:path('{path}') view-box\">{body}</g>"


def centred(body: str, scale: float = 1) -> str:
    """A drawing with its origin moved to the middle of the sprite."""
    return placed(body, MIDDLE, MIDDLE, scale)


def shrunk(body: str, scale: float) -> str:
    """A drawing that fills a sprite, scaled about its middle."""
    return centred(placed(body, -MIDDLE, -MIDDLE), scale)


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> str:
    """The path of a star with one point straight up. `outer` and `inner` are the radii of its points and notches."""
    corners = []
    for index in range(2 * points):
        radius = inner if index % 2 else outer
        angle = pi * index / points
        corners.append(f"{x + radius * sin(angle):.2f} {y - radius * cos(angle):.2f}")
    return "M" + "L".join(corners) + "Z"
