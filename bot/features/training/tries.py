"""A try at a lesson or a puzzle, and how it went, as plain values."""

from datetime import UTC, date, datetime
from enum import StrEnum
from typing import NamedTuple

from rules_engine import lessons, puzzles

LESSON = "lesson"
PUZZLE = "puzzle"
"""The purposes of the matches that this feature guides."""


class Grade(StrEnum):
    """How a try went."""

    RIGHT = "right"
    WRONG = "wrong"


class PuzzleResult(StrEnum):
    """How a person's day with a puzzle ended."""

    SOLVED = "solved"
    SOLVED_LATE = "solved_late"
    """Too late for the streak."""
    GIVEN_UP = "given_up"


class PuzzleRecord(NamedTuple):
    """How a person is doing at one day's puzzle."""

    wrong_tries: int
    result: str | None
    """A PuzzleResult, once there is one."""
    streak: int
    """As it stands today, whichever day's puzzle this is."""


class Try(NamedTuple):
    """What the feature keeps beside a match that it guides."""

    game: str
    task: int
    """A lesson's number from 0, or a puzzle's day as `date.toordinal` counts it."""
    grade: str | None
    """A Grade, once it has been judged."""

    @property
    def lesson(self) -> lessons.Lesson:
        return lessons.LESSONS[self.game][self.task]

    @property
    def day(self) -> date:
        return date.fromordinal(self.task)

    @property
    def puzzle(self) -> puzzles.Puzzle:
        return puzzles.daily(self.game, self.day)

    def still_counts(self, now: float) -> bool:
        """A puzzle counts for its day until the end of the next."""
        return (day_of(now) - self.day).days <= 1


def day_of(now: float) -> date:
    """Everyone has the same puzzle, so a day begins at midnight UTC."""
    return datetime.fromtimestamp(now, UTC).date()
