"""The button arguments that hold several values. `routes.pack` writes each, and `Route.read` reads it back."""

from typing import NamedTuple

from bot.matches.model.kinds import Pace
from rules_engine.ai import Level


class PageOf(NamedTuple):
    """A page of a game's rules, or of its leaderboard."""

    game: str
    page: int


class RequestedGame(NamedTuple):
    """The game that someone asked for, when they found the channel busy."""

    game: str
    opponent_id: int | None
    computer: Level | None
    pace: Pace
    option: bool


class ComputerSeat(NamedTuple):
    """A computer's new level, or None to give its seat back."""

    seat: int
    level: Level | None
    line_up: int | None = None


class SeatInLobby(NamedTuple):
    """A seat in a lobby, with the line-up of players that the button was drawn for."""

    seat: int
    line_up: int


class ReplayStep(NamedTuple):
    """The step of a replay to show. Two buttons may lead to one step, and Discord needs their ids to differ."""

    step: int
    button: str


class PracticeChoice(NamedTuple):
    """The practice game that someone wants. Release 1's buttons name only the game."""

    game: str | None
    level: Level | None = None
    replacing: str | None = None
    """The id of the game under way that the person has agreed to give up for it."""
    goes_first: bool | None = None
    """Whether the person moves first. None leaves it to chance."""
