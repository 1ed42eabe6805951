"""A match as one viewer may know it: all that `ui` is ever given."""

from copy import copy
from typing import NamedTuple

from bot.matches.match import Match
from bot.matches.progress import Progress
from rules_engine import Event, View


class Scene(NamedTuple):
    match: Match
    """Without its position."""
    seat: int | None
    """Whose eyes these are; None for a spectator's."""
    view: View
    turns: list[list[Event]]
    """The latest turns, oldest first."""
    mid_turn: bool
    """Whether the last of `turns` is still under way."""
    seen: frozenset[str]
    """The kinds of event that happened before `turns`."""
    undoable: bool
    revealed: tuple[View, ...]
    """Every seat's view, once the match is finished."""


def public(match: Match) -> Match:
    bare = copy(match)
    bare.progress, bare.start, bare.entries = None, None, []
    return bare


def scene(match: Match, seat: int | None, progress: Progress | None = None) -> Scene:
    """`progress` stands in for the match's own, to show its whole past or an earlier position."""
    progress = progress or match.under_way
    state = progress.state
    return Scene(
        public(match),
        seat,
        state.view(seat),
        progress.told_to(seat),
        bool(progress.turns[-1]),
        frozenset(progress.seen),
        not match.rules.secret and progress.undoable() > 0,
        tuple(state.view(each) for each in range(state.seats)) if match.status == "finished" else (),
    )
