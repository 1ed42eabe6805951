"""A try at a lesson, a puzzle or a turning point, and how it went, as plain values."""

import zlib
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from rules_engine import lessons
from rules_engine.puzzles import Puzzle

LESSON = "lesson"
PUZZLE = "puzzle"
"""A day's."""
EXTRA = "extra_puzzle"
MISSED_WIN = "missed_win"
PUZZLES = (PUZZLE, EXTRA, MISSED_WIN)
GUIDED = (LESSON, *PUZZLES)
"""The purposes of the matches that this feature guides."""


class Grade(StrEnum):
    """How a try went."""

    RIGHT = "right"
    WRONG = "wrong"


class PuzzleResult(StrEnum):
    """How a person's work on a puzzle ended."""

    SOLVED = "solved"
    SOLVED_LATE = "solved_late"
    """Too late for the streak."""
    GIVEN_UP = "given_up"


class PuzzleRecord(NamedTuple):
    """How a person is doing at one puzzle."""

    wrong_tries: int = 0
    hinted: bool = False
    result: str | None = None
    """A PuzzleResult, once there is one."""
    streak: int = 0
    """As it stands today, whichever day's puzzle this is. It is 0 with a puzzle of no day."""

    @property
    def is_solved(self) -> bool:
        return self.result in (PuzzleResult.SOLVED, PuzzleResult.SOLVED_LATE)


class Solver(NamedTuple):
    """Someone who solved one of the day's puzzles on a server."""

    game: str
    name: str | None
    """None unless they have shared their result."""
    record: PuzzleRecord


class ReviewPage(NamedTuple):
    """A turning point of a finished game."""

    match_id: str
    page: int


class Try(NamedTuple):
    """What the feature keeps beside a private match."""

    game: str
    purpose: str
    task: int
    """A lesson's number from 0, a day as `date.toordinal` counts it, or else the `checksum` of the position."""
    position: str
    puzzle_count: int = 0
    difficulty: int = 0
    theme: str = ""
    memory: tuple[str, ...] = ()
    """These five are those of the puzzle. They are kept, so that a try outlasts any change to the day's puzzle."""
    advice: tuple[str, ...] = ()
    """The moves that stay in view: a solution, or a turning point's better moves."""
    source: ReviewPage | None = None
    grade: str | None = None
    """A Grade, once it has been judged."""

    @classmethod
    def at(cls, puzzle: Puzzle, day: date | None = None) -> "Try":
        """Return a try at the daily puzzle of `day` or, with no day, at an extra puzzle."""
        game, position, count, difficulty, theme, memory = puzzle
        purpose, task = (PUZZLE, day.toordinal()) if day else (EXTRA, checksum(position))
        return cls(game, purpose, task, position, count, difficulty, theme, memory)

    @property
    def lesson(self) -> lessons.Lesson:
        return lessons.LESSONS[self.game][self.task]

    @property
    def day(self) -> date:
        return date.fromordinal(self.task)

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.game, self.position, self.puzzle_count, self.difficulty, self.theme, self.memory)

    def still_counts(self, now: float) -> bool:
        """A day's puzzle counts until the end of the next day, and any other for ever."""
        return self.purpose != PUZZLE or (day_of(now) - self.day).days <= 1


class Standing(NamedTuple):
    """A try at a puzzle, with the person's record at that puzzle at the time `now`."""

    tried: Try
    record: PuzzleRecord
    now: float

    @property
    def has_solved(self) -> bool:
        """Whether they have solved it, in this try or an earlier one."""
        return self.tried.grade == Grade.RIGHT or self.record.is_solved


def checksum(position: str) -> int:
    """A number by which a puzzle is known again, wherever a later release puts it in the collection."""
    return zlib.crc32(position.encode())


def day_of(now: float) -> date:
    """Everyone has the same puzzle, so a day begins at midnight UTC."""
    return datetime.fromtimestamp(now, UTC).date()


def end_of(day: date) -> float:
    return datetime.combine(day + timedelta(1), time(), UTC).timestamp()
