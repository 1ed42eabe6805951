"""The puzzles that ship with the package, and the day that each one falls on.

A line of a file is a puzzle: its count, difficulty and theme, the number of the game that it came from, and its
position. `GAME.txt` has one for each day of a cycle of whole weeks, from a Monday, and `GAME-extra.txt` has the others.
`python -m scripts.mine_puzzles` writes both. They are read a line at a time, and nothing of them is kept.
"""

from collections.abc import Iterator
from datetime import date, datetime
from importlib import resources
from itertools import islice

from rules_engine.puzzles.puzzle import Puzzle

GAME_NAMES = ("lbf", "monster")
DAYS_IN_A_WEEK = 7
WEEKS = 53
"""The length of the cycle: the fewest whole weeks that outlast a leap year."""


def check_game(game: object) -> None:
    """Raise a ValueError unless `game` has puzzles."""
    if game not in GAME_NAMES:
        raise ValueError(f"game: {game!r} is not {' or '.join(GAME_NAMES)}")


def daily(game: str, day: date) -> Puzzle:
    """Return the puzzle of `game` for `day`. It is the same for everyone, and does not come back within a year."""
    check_game(game)
    if isinstance(day, datetime):
        raise ValueError("day: must be a date without a time; pass moment.astimezone(UTC).date()")
    if not isinstance(day, date):
        raise ValueError(f"day: must be a datetime.date, not {type(day).__name__}")
    days_since_a_monday = (day - date.min).days
    index = days_since_a_monday % (WEEKS * DAYS_IN_A_WEEK)
    [line] = islice(_lines(f"{game}.txt"), index, index + 1)
    return from_line(game, line)


def extras(game: str) -> Iterator[Puzzle]:
    """Iterate over the puzzles of `game` that fall on no day, easiest first."""
    check_game(game)
    return (from_line(game, line) for line in _lines(f"{game}-extra.txt"))


def from_line(game: str, line: str) -> Puzzle:
    count, difficulty, theme, _, position = line.rstrip().split(maxsplit=4)
    return Puzzle(game, position, int(count), int(difficulty), theme)


def _lines(name: str) -> Iterator[str]:
    with (resources.files("rules_engine.puzzles") / "data" / name).open(encoding="ascii") as file:
        yield from file
