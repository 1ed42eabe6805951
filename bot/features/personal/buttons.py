"""What the feature's buttons do, and what they carry."""

from enum import StrEnum
from typing import NamedTuple


class Own(StrEnum):
    """The actions. As in `routes.Action`, each keeps its name for ever."""

    STYLE = "own_style"
    PINGS = "own_pings"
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
    """As HERE, because Discord refused a direct message. Nobody chooses it."""


class GraphOf(NamedTuple):
    """Whose ratings, on which server."""

    user_id: int
    guild_id: int


class GamesOf(NamedTuple):
    """Whose last games. The button in `/stats` names no page."""

    user_id: int
    page: int | None = None
