"""What training's buttons do, and what they carry."""

from enum import StrEnum
from typing import NamedTuple

from bot.ui import routes


class Train(StrEnum):
    """The actions. As in `routes.Action`, each keeps its name for ever."""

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


class LessonStep(NamedTuple):
    """A board of a game's lesson. With no number, the one that the person has come to."""

    game: str | None
    number: int | None = None


class PuzzleId(NamedTuple):
    """The puzzle that a button is for. Only the latest tries are kept, so it may outlast the one that it names."""

    purpose: str
    game: str
    task: int


class MissedWin(NamedTuple):
    """A position of a finished game from which a win was certain."""

    played: int
    """How many moves had been played."""
    turns: int
    page: int
    """Of the review."""


class TryFrom(NamedTuple):
    """A turning point to play on from. Moves hold commas, so its parts have spaces between them."""

    played: int
    page: int
    better: tuple[str, ...]

    def written(self) -> str:
        return " ".join([str(self.played), str(self.page), *self.better])

    @classmethod
    def read(cls, text: str) -> "TryFrom":
        """Release 2 wrote only the first part. Raises Refusal."""
        played, *rest = text.split(" ")
        return cls(routes.number(played), routes.page(rest[0]) if rest else 0, tuple(rest[1:]))
