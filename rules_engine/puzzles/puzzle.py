"""A puzzle, and what can be said of a try at one."""

from enum import StrEnum
from typing import NamedTuple

DIFFICULTIES = range(1, 8)


class Theme(StrEnum):
    """The idea that every solution of a puzzle needs. The values are stored, so they never change."""

    # Little Big Fish
    BLOCK = "block"
    """A fish that does not eat stands in the way of the enemy's escape."""
    BIRTH = "birth"
    """A newborn fish eats."""
    GROWTH = "growth"
    """A fish grows, and eats one that was too big for it."""
    CROSSING = "crossing"
    """A fish swims through wrecks on the way to the winning meal."""

    # Go Monster!
    CLEARING = "clearing"
    """One monster moves out of another's way."""
    TRAP = "trap"
    """A monster that could smash its nearest building goes elsewhere."""
    ORDER = "order"
    """Two pairs can each smash at once, but only one of them may come first."""
    SHARING = "sharing"
    """The monsters share the work."""

    MISSED_WIN = "missed_win"
    """From a real game. In Go Monster! the goal is then to win in this turn, and the count is 1."""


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
    theme: str = ""
    """A Theme, if it is known."""
    memory: tuple[str, ...] = ()
    """What the table remembers from before the position. See `Event.update_memory`."""


class Verdict(StrEnum):
    """The result of a try at a puzzle so far."""

    OPEN = "open"
    """The goal can still be forced."""
    SOLVED = "solved"
    """The goal was reached, and owed nothing to luck."""
    FAILED = "failed"
    """A move gave up the certainty of reaching the goal. Nothing that follows it changes that."""
