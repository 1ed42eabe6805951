"""What finding's buttons do, and what they carry."""

from enum import StrEnum
from typing import NamedTuple

from bot.matches.model.kinds import Pace


class Find(StrEnum):
    """The actions. As in `routes.Action`, each keeps its name for ever."""

    SEEK = "seek"
    SEEK_FIRST = "seek_first"
    """After a no-show: at the front of the queue."""
    STOP = "stop_seeking"
    PRACTISE = "practise_meanwhile"
    TABLES = "tables"
    ALERTS = "alerts"
    ALERT = "alert"
    STOP_ALERT = "stop_alert"


class Sought(NamedTuple):
    """What a seek is for."""

    game: str
    pace: Pace


class AlertChoice(NamedTuple):
    """Whether someone wants to be told of a game's seekers."""

    game: str
    wanted: bool


class AlertOn(NamedTuple):
    """One alert of a person's, in `/me`."""

    game: str
    guild_id: int
