"""The Zoom picture of Go Monster! It is drawn from one seat's view, and has no words, so it serves every language.

These functions are slow, and are meant for a worker process. They import the drawing code when they are called, so that
no other process loads Pillow.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules_engine import Event
from rules_engine.go_monster import View
from rules_engine.go_monster.cards import VALUES

if TYPE_CHECKING:
    from PIL import Image


def picture(view: View, turns: Sequence[Sequence[Event]], values: Sequence[str] = VALUES) -> bytes:
    """The city and the viewer's hand as a PNG. `values` is what the cards print, from the ace to the king."""
    from bot.ui.drawing import city

    if len(values) != len(VALUES):
        raise ValueError(f"values: give one for each of the {len(VALUES)} card values, not {len(values)}")
    return city.picture(view, turns, values)


def frame(view: View, turns: Sequence[Sequence[Event]]) -> "Image.Image":
    """The bare city with the latest moves as arrows, 480 px square."""
    from bot.ui.drawing import city

    return city.frame(view, turns)
