"""What a game supplies in order to be shown. The rest of `ui` is the same for every game."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.matches.model.scene import Scene
from bot.ui.options import RenderOptions
from bot.ui.screen import Button
from rules_engine import Event, IllegalMove


class Controls(NamedTuple):
    """What the viewer can do now."""

    prompt: str
    """One line that says what to do. The table adds the deadline to it."""
    rows: list[list[Button]]
    above: str = ""
    """Lines that go before the prompt, such as the viewer's hand."""
    legend: str = ""
    """Small print on the marks that this choice puts on the board and the buttons."""
    board: str | None = None
    """The board as `GameUI.board` draws it, if its marks had to be worked out here anyway."""
    preview: str = ""
    """The selection, if the board shows a move that is not yet played. Zoom then shows the same."""


class Sides(NamedTuple):
    """The players' lines, on either side of the board."""

    above: str
    below: str = ""


@dataclass(frozen=True)
class DrawFunction:
    """A drawing function, by name. It is imported when called, so only the worker process ever loads Pillow."""

    name: str

    def __call__(self, *arguments: object) -> Any:
        return pkgutil.resolve_name(self.name)(*arguments)


class Picture(NamedTuple):
    """A picture that is yet to be drawn. A worker process calls `draw(*arguments)` to get its bytes."""

    draw: Callable[..., bytes]
    arguments: tuple[Any, ...]
    caption: str
    alt_text: str


class GameUI(NamedTuple):
    """The functions that show one game. A new game can do without those that have a default.

    A `selection` is the half-made choice that a button carries, such as a selected fish. It is never stored.
    """

    sides: Callable[[Scene, RenderOptions], Sides]
    """The players' lines above and below the board, each with a summary of their last turn."""
    board: Callable[[Scene, RenderOptions, str], str]
    controls: Callable[[Scene, RenderOptions, str], Controls]
    clause: Callable[[Event, Scene, RenderOptions], str]
    """An event in a few words that follow its player's name; empty if it goes without saying."""
    openers: tuple[str, ...]
    """The kinds of event that begin a new sentence."""
    explain: Callable[[IllegalMove, RenderOptions], str]
    hint: Callable[[Scene, RenderOptions, str], str]
    """A suggested move in words, with the reason. `Scene.hint` holds the rest of the plan."""
    pictures: Sequence[Callable[[RenderOptions], str]]
    """An illustration for each page of the rules."""
    sample: Callable[[RenderOptions], str] = lambda options: ""
    """A few of its pieces, to follow its name on the `/play` panel."""
    bare_board: Callable[[Any, RenderOptions], str] = lambda view, options: ""
    """A view's board with no marks, outside any match."""
    score: Callable[[Scene, RenderOptions, int], tuple[str, str]] | None = None
    """A seat's final score, and small print on how it came about."""
    tips: Callable[[Scene], list[str]] = lambda scene: []
    """The keys under the game's `lesson` that the position calls for, besides those of the latest events."""
    zoom: Callable[[Scene, RenderOptions], Picture] | None = None
    previewed: Callable[[Scene, str], Scene] = lambda scene, selection: scene
    """The scene as the board shows it, given `Controls.preview`."""
    hand: Callable[[Scene, RenderOptions], str] = lambda scene, options: ""
    """The viewer's cards."""
    frame: Callable[..., Any] | None = None
    """Draws a view and its latest turns as one frame of a shared game, in a worker process. See `animation.gif`."""
    standing: Callable[[Scene, RenderOptions, int], str] = lambda scene, options, seat: ""
    """A seat's line under a shared game: how the frames show it, and its final score."""
    key: Callable[[Scene, RenderOptions, str], str] = lambda scene, options, selection: ""
    """A legend for the marks of `board`."""
    pieces: Callable[[Scene, RenderOptions], str] = lambda scene, options: ""
    """A newcomer's legend for the pieces and the terrain, which says whose is whose."""
    mover: Callable[[Scene, RenderOptions, str], str] = lambda scene, options, move: move
    """The piece that makes a move, such as a fish, without where it goes."""
    describe: Callable[[Scene, RenderOptions, Sequence[str]], str] | None = None
    """A summary of some moves from the scene's position."""
    in_words: Callable[[Any, RenderOptions], str] = lambda view, options: ""
    """A view's position in words, for the alt text of a shared game."""
