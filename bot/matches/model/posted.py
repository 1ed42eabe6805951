"""The ping that a match should have, and the messages that Discord has for it."""

from typing import NamedTuple

from bot.matches.model.kinds import Notice
from rules_engine.bits import contains


class Ping(NamedTuple):
    """Who is to be pinged, and why. With no `notice`, nobody is."""

    notice: Notice | None = None
    seats: int = 0
    """The seats to ping, as a bit set."""
    number: int = 0
    """A count of the notices so far, so that each is sent once."""

    def is_for(self, seat: int) -> bool:
        return self.notice is not None and contains(self.seats, seat)


class Posted(NamedTuple):
    """A match's messages, as Discord is known to have them. Only `delivery` changes this, and only in the database."""

    table_id: int | None = None
    version: int = -1
    """The version of the match that the table shows."""
    ping_id: int | None = None
    ping_number: int = 0
    """The number of the last notice that was dealt with."""
    ping_table_id: int | None = None
    """The table that the ping links to."""

    def lacks(self, ping: Ping) -> bool:
        """Return whether this ping has yet to be sent or skipped."""
        return ping.notice is not None and self.ping_number != ping.number

    @property
    def ping_links_to_old_table(self) -> bool:
        return self.table_id is not None and self.ping_table_id not in (None, self.table_id)
