"""The graph of a review: each side's chance of winning, turn by turn."""

from collections.abc import Sequence
from itertools import accumulate
from math import inf

from bot.ui.drawing.canvas import GREY, INK, WHITE, Canvas, Point

MARKER_SIZE = 48
_WIDTH = 900
_HEIGHT = 480
_LEFT = 90
_RIGHT = _WIDTH - 30
_TOP = 70
_BOTTOM = _HEIGHT - 30
_COLOURS = ("#ff9c1f", "#c2478f", "#8fe388", "#2f62c9")
"""The bands' colours, by seat. Neighbours differ in brightness as well as in hue."""


def picture(chances: Sequence[Sequence[float]], marked: Sequence[int]) -> bytes:
    """Draw a band for each seat, as high as its chance, with seat 0 at the bottom. Number the `marked` turns."""
    canvas = Canvas(_WIDTH, _HEIGHT)
    if len(chances) == 1:
        chances = [*chances, *chances]
    xs = [_LEFT + (_RIGHT - _LEFT) * turn / (len(chances) - 1) for turn in range(len(chances))]
    edges = [list(accumulate(shares, initial=0.0)) for shares in chances]
    for seat in range(len(chances[0])):
        lower = [_point(x, edge[seat]) for x, edge in zip(xs, edges, strict=True)]
        upper = [_point(x, edge[seat + 1]) for x, edge in zip(xs, edges, strict=True)]
        canvas.polygon([*lower, *reversed(upper)], _COLOURS[seat], outline=1)
    for percent in (0, 50, 100):
        canvas.text(f"{percent}%", _point(_LEFT / 2, percent / 100), 28, GREY)
    canvas.box(_point((_LEFT + _RIGHT) / 2, 0.5), _RIGHT - _LEFT, 2, 0, WHITE)
    for turn in marked:
        canvas.box(_point(xs[turn], 0.5), 4, _BOTTOM - _TOP, 0, WHITE)
    for number, (turn, x) in enumerate(zip(marked, spread_markers([xs[turn] for turn in marked]), strict=True), 1):
        canvas.polygon([(xs[turn], _TOP), (x - 8, _TOP - 30), (x + 8, _TOP - 30)], WHITE, outline=0)
        canvas.box((x, _TOP - 40), MARKER_SIZE, MARKER_SIZE, MARKER_SIZE // 2, WHITE)
        canvas.text(str(number), (x, _TOP - 40), 34, INK)
    return canvas.png()


def spread_markers(wanted: Sequence[float]) -> list[float]:
    """Return an x for each marker, near the `wanted` one, so that none covers another or leaves the picture."""
    apart = MARKER_SIZE + 6
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed = list(wanted)
    last = -inf
    for place, marker in enumerate(order):
        room_for_the_rest = _RIGHT - apart * (len(order) - 1 - place)
        last = placed[marker] = max(min(wanted[marker], room_for_the_rest), last + apart)
    return placed


def _point(x: float, chance: float) -> Point:
    return x, _BOTTOM - (_BOTTOM - _TOP) * chance
