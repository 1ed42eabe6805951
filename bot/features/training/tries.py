"""The plain values that describe a try at a lesson, a puzzle or a set position, and how it went."""

import zlib
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from rules_engine import lessons
from rules_engine.puzzles import Puzzle

LESSON = "lesson"
PUZZLE = "puzzle"
"""The purpose of a try at a daily puzzle."""
EXTRA = "extra_puzzle"
MISSED_WIN = "missed_win"
PUZZLES = (PUZZLE, EXTRA, MISSED_WIN)
GUIDED = (LESSON, *PUZZLES)
"""The purposes of the matches that this feature guides."""


class Grade(StrEnum):
    """The verdict on a try."""

    RIGHT = "right"
    WRONG = "wrong"


class PuzzleResult(StrEnum):
    SOLVED = "solved"
    SOLVED_LATE = "solved_late"
    """Solved too late to count for the streak."""
    GIVEN_UP = "given_up"


class PuzzleRecord(NamedTuple):
    """A person's record at one puzzle, over all their tries."""

    wrong_tries: int = 0
    hinted: bool = False
    result: str | None = None
    """A PuzzleResult, once there is one."""
    streak: int = 0
    """Today's streak, whichever day's puzzle this is. It is 0 unless this is a daily puzzle."""

    @property
    def is_solved(self) -> bool:
        return self.result in (PuzzleResult.SOLVED, PuzzleResult.SOLVED_LATE)


class Solver(NamedTuple):
    """Someone who solved one of the day's puzzles on a server."""

    game: str
    name: str | None
    """Their name, if they have shared their result."""
    record: PuzzleRecord


class ReviewPage(NamedTuple):
    """The page of a finished game's review that shows one turning point."""

    match_id: str
    page: int


class Try(NamedTuple):
    """One attempt at a lesson, a puzzle or a set position. It is stored beside the private match that plays it."""

    game: str
    purpose: str
    task: int
    """A lesson's number from 0, a day as `date.toordinal` counts it, or the `checksum` of another puzzle's position."""
    position: str
    puzzle_count: int = 0
    difficulty: int = 0
    theme: str = ""
    memory: tuple[str, ...] = ()
    """This field and the four above copy the puzzle, so that a try outlasts any change to the day's puzzle."""
    advice: tuple[str, ...] = ()
    """The moves that stay in view: the solution of a puzzle that was given up."""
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
        """Return whether a solve would count. A daily puzzle counts until the next day ends, any other for ever."""
        return self.purpose != PUZZLE or (day_of(now) - self.day).days <= 1


class TryStatus(NamedTuple):
    """A try at a puzzle, with the person's record at that puzzle at the time `now`."""

    tried: Try
    record: PuzzleRecord
    now: float

    @property
    def has_solved(self) -> bool:
        """Whether they have solved it, in this try or an earlier one."""
        return self.tried.grade == Grade.RIGHT or self.record.is_solved


def checksum(position: str) -> int:
    """Return a number that identifies a puzzle, wherever a later release puts it in the collection."""
    return zlib.crc32(position.encode())


def day_of(now: float) -> date:
    """Return the date of a timestamp. Everyone has the same puzzle, so a day begins at midnight UTC."""
    return datetime.fromtimestamp(now, UTC).date()


def end_of(day: date) -> float:
    return datetime.combine(day + timedelta(1), time(), UTC).timestamp()


class DayResults(NamedTuple):
    """What a server's announcement says of its solvers."""

    solvers: Sequence[Solver]
    yesterdays_sharers: Sequence[str]
    streak: int
    """The days in a row on which someone there has solved a puzzle, up to this one or the one before."""


class Streak(NamedTuple):
    """One person's line on a server's board of streaks."""

    user_id: int
    name: str
    days: int
