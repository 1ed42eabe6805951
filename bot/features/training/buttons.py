"""What training's buttons do, and what they carry."""

from enum import StrEnum
from typing import NamedTuple


class Train(StrEnum):
    """The actions. As in `routes.Action`, each keeps its name for ever."""

    LEARN = "learn"
    PUZZLE = "puzzle"
    RETRY_PUZZLE = "retry_puzzle"
    GIVE_UP = "give_up"
    SHARE_PUZZLE = "share_puzzle"
    REVIEW = "review"
    TURNING_POINT = "turning_point"
    TRY_IT = "try_it"
    DAILY = "daily"


class LessonStep(NamedTuple):
    """A board of a game's lesson. With no number, the one that the person has come to."""

    game: str | None
    number: int | None = None
