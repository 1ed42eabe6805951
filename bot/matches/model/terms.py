"""The terms of a game that an organiser has arranged, as part of an event."""

from typing import NamedTuple


class Terms(NamedTuple):
    """The special rules of an event's game. Any other match has the defaults."""

    organised: bool = False
    """Whether it is an event's. Then lateness loses by itself, there is no rematch, and no limit on matches applies."""
    table_number: int | None = None
    """The number that its thread is named for, in place of its players, so that other games can follow it there."""
    closes_at: float | None = None
    """When it will be lost by whoever has used more time. It is set once the table should announce that."""
