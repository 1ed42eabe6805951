"""What buttons carry besides their action. `routes.pack` writes each record, and `Route.read` reads it back."""

from typing import NamedTuple

from bot.matches.kinds import Offer, Pace, Stakes
from bot.ui.look import BoardStyle
from rules_engine.ai import Level


class PageOf(NamedTuple):
    """A page of a game's rules, or of its leaderboard."""

    game: str
    page: int


class PageNumber(NamedTuple):
    """A page of a list. With none, the list opens where it usually does."""

    page: int | None


class Wanted(NamedTuple):
    """The game that someone asked for, when they found the channel busy."""

    game: str
    opponent_id: int | None
    computer: Level | None
    pace: Pace
    option: bool


class LineUp(NamedTuple):
    """The `lobby.line_up` that a button was drawn for. Release 1's buttons name none."""

    line_up: int | None


class ComputerSeat(NamedTuple):
    """A computer's new level, or None to give its seat back."""

    seat: int
    level: Level | None
    line_up: int | None = None


class OfferChoice(NamedTuple):
    """The offer to make."""

    offer: Offer


class Resignation(NamedTuple):
    """What the confirmation said that resigning would mean. Release 1's name nothing."""

    stakes: Stakes | None


class Erasure(NamedTuple):
    """The `privacy.games_mark` of the games that the confirmation said would be resigned."""

    games_mark: int | None


class ReplayStep(NamedTuple):
    """The step to show. Two buttons may lead to one step, and Discord needs their ids to differ."""

    step: int
    button: str


class StyleChoice(NamedTuple):
    """A server's new board style."""

    style: BoardStyle


class GameChoice(NamedTuple):
    """A game, or None to be asked which."""

    game: str | None


class PracticeChoice(NamedTuple):
    """The practice game that someone wants. Release 1's buttons name only the game."""

    game: str | None
    level: Level | None = None
    replacing: str | None = None
    """The id of the game under way that the person has agreed to give up for it."""
    goes_first: bool | None = None
    """None leaves it to chance."""
