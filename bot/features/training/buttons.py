"""The actions and arguments of the training buttons."""

from enum import StrEnum
from typing import NamedTuple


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
    ALL_TURNS = "all_turns"
    EXPLORE = "explore"
    TRY_IT = "try_it"
    """What releases 2 and 3 had in place of Explore. Only the first word of its argument is read."""
    EXPLORE_AGAIN = "explore_again"
    NEW_BOARD = "new_board"
    BEST_MOVE = "best_move"
    BY_CHANCE = "by_chance"
    PLAY_FROM_HERE = "play_from_here"
    POSITION = "position"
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


class NewBoard(NamedTuple):
    """A new game for one phone, and the id of the one under way that the person has agreed to give up for it."""

    game: str
    replacing: str | None = None
