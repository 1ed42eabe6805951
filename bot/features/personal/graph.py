"""The picture of a person's ratings: a graph for each game, one below the other."""

from collections.abc import Mapping, Sequence

from bot.ui.drawing.canvas import GREY, PANEL, WHITE, Canvas

_WIDTH = 900
_GRAPH_HEIGHT = 360
_LEFT = 130
_RIGHT = _WIDTH - 40
_ABOVE = 90
_BELOW = 40
_SCALE_STEP = 50
_COLOUR = "#ff9c1f"


def picture(curves: Mapping[str, Sequence[int]]) -> bytes:
    """Draw the `curves`, which are keyed by their game's name. Each has at least two ratings."""
    canvas = Canvas(_WIDTH, _GRAPH_HEIGHT * len(curves))
    for number, (name, ratings) in enumerate(curves.items()):
        _draw(canvas, name, ratings, top=number * _GRAPH_HEIGHT + _ABOVE, bottom=(number + 1) * _GRAPH_HEIGHT - _BELOW)
    return canvas.png()


def _draw(canvas: Canvas, name: str, ratings: Sequence[int], top: int, bottom: int) -> None:
    lowest = (min(ratings) - 1) // _SCALE_STEP * _SCALE_STEP
    highest = (max(ratings) // _SCALE_STEP + 1) * _SCALE_STEP

    def height_of(rating: int) -> float:
        return bottom - (bottom - top) * (rating - lowest) / (highest - lowest)

    middle = (_LEFT + _RIGHT) / 2
    canvas.text(f"{name}  {ratings[-1]}", (middle, top - 50), 40)
    for rating in (lowest, (lowest + highest) // 2, highest):
        canvas.text(str(rating), (_LEFT / 2, height_of(rating)), 32, GREY)
        canvas.box((middle, height_of(rating)), _RIGHT - _LEFT, 3, 0, PANEL)
    across = (_RIGHT - _LEFT) / (len(ratings) - 1)
    points = [(_LEFT + across * game, height_of(rating)) for game, rating in enumerate(ratings)]
    canvas.polygon([(_LEFT, bottom), *points, (_RIGHT, bottom)], _COLOUR, outline=1)
    canvas.box(points[-1], 20, 20, 10, WHITE)
