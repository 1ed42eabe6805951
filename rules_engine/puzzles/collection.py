"""The puzzles that ship with the package, and the day that each one falls on.

A game's file has a line for each day of a cycle of whole weeks, beginning on a Monday: the count, then the position.
`python -m scripts.mine_puzzles` writes it.
"""

from datetime import date, datetime
from functools import cache
from importlib import resources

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
    """The puzzle of `game` for `day`. It is the same for everyone, and does not come back within a year."""
    check_game(game)
    if isinstance(day, datetime):
        raise ValueError("day: must be a date without a time; pass moment.astimezone(UTC).date()")
    if not isinstance(day, date):
        raise ValueError(f"day: must be a datetime.date, not {type(day).__name__}")
    cycle = _cycle(game)
    days_since_a_monday = (day - date.min).days
    return cycle[days_since_a_monday % len(cycle)]


@cache
def _cycle(game: str) -> tuple[Puzzle, ...]:
    """Every puzzle of `game`, in the order of the days. The file is read on first use."""
    file = resources.files("rules_engine.puzzles") / "data" / f"{game}.txt"
    cycle = []
    for index, line in enumerate(file.read_text(encoding="ascii").splitlines()):
        count, position = line.split(maxsplit=1)
        cycle.append(Puzzle(game, position, int(count), difficulty=index % DAYS_IN_A_WEEK + 1))
    return tuple(cycle)
