"""A puzzle, and what can be said of a try at one."""

from enum import StrEnum
from typing import NamedTuple


class Puzzle(NamedTuple):
    """A position with a goal. The side to move is the *solver*."""

    game: str
    """`lbf` or `monster`."""
    position: str
    """The start, in the game's notation."""
    count: int  # type: ignore[assignment]  # It hides the method `tuple.count`, which a puzzle has no use for.
    """Little Big Fish: the turns in which to win. Go Monster!: the buildings to smash with the pairs in hand."""
    difficulty: int
    """From 1 on Monday to 7 on Sunday."""


class Verdict(StrEnum):
    """How a try at a puzzle stands."""

    OPEN = "open"
    """The goal can still be forced."""
    SOLVED = "solved"
    """The goal was reached, and owed nothing to luck."""
    FAILED = "failed"
    """A move gave up the certainty of reaching the goal. Nothing that follows it changes that."""
