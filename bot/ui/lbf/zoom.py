"""The Zoom picture of Little Big Fish. It has no words, so it serves every language.

These functions are slow, and are meant for a worker process. They import the drawing code when they are called, so that
no other process loads Pillow.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules_engine import Event
from rules_engine.little_big_fish import State

if TYPE_CHECKING:
    from PIL import Image


def picture(view: State, turns: Sequence[Sequence[Event]], seat: int | None = None) -> bytes:
    """The position as a PNG. It shows what the enemy of `seat` can reach; by default `seat` is the side to move."""
    from bot.ui.drawing import sea

    if seat not in (None, 0, 1):
        raise ValueError(f"seat: Little Big Fish has seats 0 and 1, not {seat}")
    return sea.picture(view, turns, view.turn if seat is None else seat)


def frame(view: State, turns: Sequence[Sequence[Event]]) -> "Image.Image":
    """The bare sea with the latest steps as arrows, 480 px square."""
    from bot.ui.drawing import sea

    return sea.frame(view, turns)
