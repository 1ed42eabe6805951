"""The actions and arguments of the events' buttons."""

from enum import StrEnum
from typing import NamedTuple


class EventAction(StrEnum):
    """The buttons' actions. Posted buttons hold these values, so they never change."""

    JOIN = "event_join"
    LEAVE = "event_leave"
    CONFIRM_LEAVE = "event_confirm_leave"
    STANDINGS = "event_standings"
    TABLES = "event_tables"
    START_NOW = "event_start"
    MOVE = "event_move"
    MOVE_TYPED = "event_move_typed"
    """The form that Move opens."""
    REMOVE = "event_remove"
    REMOVE_PICKED = "event_remove_picked"
    CANCEL_EVENT = "event_cancel"
    CONFIRM_CANCEL = "event_confirm_cancel"


class EventRef(NamedTuple):
    """The event that a button is for, and the page of a list. A button on a table names its match instead."""

    event_id: int | None
    page: int | None = None
