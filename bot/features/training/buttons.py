"""The actions and arguments of the training buttons."""

from enum import StrEnum
from typing import NamedTuple

from bot.ui import routes


class TrainingAction(StrEnum):
    """The buttons' actions. Posted buttons hold these values, so they never change."""

    LEARN = "learn"
    PUZZLE = "puzzle"
    RETRY_PUZZLE = "retry_puzzle"
    PUZZLE_HINT = "puzzle_hint"
    ANOTHER = "another"
    GIVE_UP = "give_up"
    CONFIRM_GIVE_UP = "confirm_give_up"
    SHARE_PUZZLE = "share_puzzle"
    REVIEW = "review"
    TURNING_POINT = "turning_point"
    TRY_IT = "try_it"
    MISSED_WIN = "missed_win"
    DAILY = "daily"
    DAILY_HERE = "daily_here"
    """Turn the daily post on, from the panel with which the bot says hello."""
    STREAKS = "streaks"


class LessonStep(NamedTuple):
    """A board of a game's lesson. With no number, it is the one that the person has reached."""

    game: str | None
    number: int | None = None


class PuzzleId(NamedTuple):
    """The puzzle that a button is for. Only the latest tries are kept, so the button may outlast its match."""

    purpose: str
    game: str
    task: int


class MissedWin(NamedTuple):
    """A position of a finished game from which a win was certain, and the review's page that shows it."""

    moves_played: int
    turns: int
    page: int


class TryFrom(NamedTuple):
    """A turning point to play on from. Moves hold commas, so its parts have spaces between them."""

    moves_played: int
    page: int
    better: tuple[str, ...]

    def pack(self) -> str:
        return " ".join([str(self.moves_played), str(self.page), *self.better])

    @classmethod
    def read(cls, text: str) -> "TryFrom":
        """Parse a button's argument, or raise Refusal. Buttons of release 2 hold only the first part."""
        moves_played, *rest = text.split(" ")
        return cls(routes.number(moves_played), routes.page(rest[0]) if rest else 0, tuple(rest[1:]))
