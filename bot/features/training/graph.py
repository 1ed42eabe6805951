"""The graph of a review: each side's chance of winning, turn by turn."""

from collections.abc import Sequence
from itertools import accumulate

from bot.ui.drawing.canvas import GREY, INK, WHITE, Canvas, Point

_WIDTH = 900
_HEIGHT = 480
_LEFT = 90
_RIGHT = _WIDTH - 30
_TOP = 70
_BOTTOM = _HEIGHT - 30
_COLOURS = ("#ff9c1f", "#c2478f", "#8fe388", "#2f62c9")
"""Neighbouring bands differ in brightness as well as in hue."""


def picture(chances: Sequence[Sequence[float]], marked: Sequence[int]) -> bytes:
    """A band for each seat, from seat 0 at the bottom, as high as its chance. The `marked` turns get numbers."""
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
    for number, turn in reversed(list(enumerate(marked, 1))):
        canvas.box(_point(xs[turn], 0.5), 4, _BOTTOM - _TOP, 0, WHITE)
        canvas.box((xs[turn], _TOP - 30), 48, 48, 24, WHITE)
        canvas.text(str(number), (xs[turn], _TOP - 30), 34, INK)
    return canvas.png()


def _point(x: float, chance: float) -> Point:
    return x, _BOTTOM - (_BOTTOM - _TOP) * chance
