"""The terms of a game that an organiser has arranged, as part of an event."""

from typing import NamedTuple


class Terms(NamedTuple):
    """Any other match has the defaults."""

    organised: bool = False
    """Then lateness loses by itself, there is no rematch, and the game is not among its players' 25."""
    table_number: int | None = None
    """Its thread is named for this and not for its players, so that other games can follow it there."""
    closes_at: float | None = None
    """When it will be lost by whoever has used more time. It is set once the table is to say so."""
