"""What a game supplies in order to be shown. The rest of `ui` is the same for every game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.matches.scene import Scene
from bot.ui.look import Look
from bot.ui.screen import Button
from rules_engine import Event, IllegalMove


class Controls(NamedTuple):
    prompt: str
    rows: list[list[Button]]


class Face(NamedTuple):
    """A `focus` is the half-made choice that a button carries, such as a selected fish. It is never stored."""

    header: Callable[[Scene, Look], str]
    """The players and their standing."""
    board: Callable[[Scene, Look, str], str]
    legend: Callable[[Look], str]
    controls: Callable[[Scene, Look, str], Controls]
    clause: Callable[[Event, Scene, Look], str]
    """An event in a few words that follow its player's name; empty if it goes without saying."""
    openers: tuple[str, ...]
    """The kinds of event that begin a new sentence."""
    explain: Callable[[IllegalMove, Look], str]
    hint: Callable[[Scene, Look, str], str]
    """A suggested move, and why."""
    pictures: Sequence[Callable[[Look], str]]
    """One for each page of the rules."""
    hint_line: Callable[[Scene, Look, Sequence[str]], str] | None = None
    """As `hint`, for a game whose reasons depend on the rest of the planned turn."""
