"""The actions and arguments of the buttons for finding a game."""

from enum import StrEnum
from typing import NamedTuple

from bot.matches.model.kinds import Pace

_MIXED_PACES = ({Pace.ANY, Pace.LIVE}, {Pace.ANY, Pace.DAILY})


class FindAction(StrEnum):
    """The buttons' actions. Posted buttons hold these values, so they never change."""

    SEEK = "seek"
    SEEK_FIRST = "seek_first"
    """Seek at the front of the queue, after a no-show."""
    TAKE = "take_seek"
    """Play the person whose seek this is."""
    STOP = "stop_seeking"
    PRACTISE = "practise_meanwhile"
    TABLES = "tables"
    ALERTS = "alerts"
    ALERT = "alert"
    STOP_ALERT = "stop_alert"


class Sought(NamedTuple):
    """The game and the pace that a seek is for."""

    game: str
    pace: Pace

    def fits(self, other: "Sought") -> bool:
        """Return whether the two could be one game. Any pace fits live and daily, but not fast."""
        paces = {self.pace, other.pace}
        return self.game == other.game and (len(paces) == 1 or paces in _MIXED_PACES)


class AlertChoice(NamedTuple):
    game: str
    wanted: bool


class AlertOn(NamedTuple):
    """One of a person's alerts, as `/me` lists it."""

    game: str
    guild_id: int
