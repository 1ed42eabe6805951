"""The actions and arguments of the personal buttons."""

from enum import StrEnum
from typing import NamedTuple


class PersonalAction(StrEnum):
    """The buttons' actions. Posted buttons hold these values, so they never change."""

    STYLE = "own_style"
    PINGS = "own_pings"
    AWAY = "away"
    """Ask for how long, or go away for the days that it names."""
    BACK = "back"
    BOARD = "my_board"
    NEXT_GAME = "next_game"
    GRAPH = "rating_graph"
    LAST_GAMES = "last_games"
    SERVERS = "own_servers"


class Pings(StrEnum):
    """How a person wants to be pinged. The values are stored, so they never change."""

    HERE = "here"
    BY_DM = "dm"
    DEADLINE = "deadline"
    REFUSED = "refused"
    """Pinged at the table, because Discord refused a direct message. Nobody chooses it."""


class GraphOf(NamedTuple):
    """The user and the server whose ratings a graph shows."""

    user_id: int
    guild_id: int


class GamesOf(NamedTuple):
    """The user whose last games are listed, and the page. The button in `/stats` names no page."""

    user_id: int
    page: int | None = None
