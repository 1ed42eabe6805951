"""The actions and arguments of the events' buttons."""

from enum import StrEnum
from typing import NamedTuple


class Tap(StrEnum):
    """The buttons' actions. Posted buttons hold these values, so they never change."""

    JOIN = "event_join"
    LEAVE = "event_leave"
    CONFIRM_LEAVE = "event_confirm_leave"
    STANDINGS = "event_standings"
    TABLES = "event_tables"
    START = "event_start"
    CANCEL = "event_cancel"
    CONFIRM_CANCEL = "event_confirm_cancel"


class About(NamedTuple):
    """The event that a button is for, and the page of a list. A button on a table names its match instead."""

    event_id: int | None
    page: int | None = None
