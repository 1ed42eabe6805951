"""What is known of one match's messages on Discord, beyond what its database row says."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.gateway.budget import Priority
from bot.gateway.failures import Failure


class SentTable(NamedTuple):
    """A table that has been posted, and the version that it shows."""

    message_id: int
    version: int


class SentPing(NamedTuple):
    """The ping that was sent for notice `number`. It has no `message_id` if it was deleted or skipped."""

    message_id: int | None
    number: int
    table_id: int | None = None


@dataclass(slots=True)
class SyncState:
    """The progress of syncing one match. `Backlog` keeps it only while the match's messages may be out of date."""

    # The table
    drawn_version: int = -1
    """The version that the table is known to show."""
    stale: bool = False
    """Whether to redraw the table whatever its version: an edit failed or arrived late, or the style has changed."""
    repost: bool = False
    """Whether to post the table anew, at the bottom of the channel."""
    owes_result: bool = False
    """Whether the match has ended and no table shows that yet. Only then is an ended match's table ever posted."""
    behind_since: float | None = None
    """The time since which the table or a ping has been waiting, with nothing getting through."""
    edits: int = 0
    """How many requests that draw the table are in flight."""
    old_message_ids: set[int] = field(default_factory=set)
    """Tables and pings that have been replaced, and are to be deleted."""

    # Sent, but not yet recorded in the database. Nothing else is sent until they are, or it might be sent twice.
    unsaved_tables: list[SentTable] = field(default_factory=list)
    unsaved_ping: SentPing | None = None

    # How the sync is going
    priority: Priority = Priority.BACKGROUND
    failures: int = 0
    """How many tries in a row have failed."""
    last_failure: Failure | None = None
    failing_since: float | None = None
    unseen_since: float | None = None
    """The time since which failures have kept the table or a ping from the players. Failed deletions do not count."""

    @property
    def blocked(self) -> bool:
        """Whether the last try failed for want of access."""
        return self.last_failure in (Failure.NO_ACCESS, Failure.LOCKED)

    @property
    def has_unsaved(self) -> bool:
        return bool(self.unsaved_tables or self.unsaved_ping)

    def raise_priority(self, priority: Priority) -> None:
        self.priority = max(self.priority, priority)

    def note_new_table(self, message_id: int, version: int) -> None:
        self.repost = False
        self.unsaved_tables.append(SentTable(message_id, version))

    def note_table_skipped(self, version: int) -> None:
        self.repost = False
        self.stale = False
        self.drawn_version = version

    def replace_ping(self, old_id: int | None, new: SentPing) -> None:
        """Record that a ping was sent or skipped, and mark the outdated one before it for deletion."""
        self.unsaved_ping = new
        if old_id:
            self.old_message_ids.add(old_id)

    def note_failure(self, failure: Failure, now: float) -> None:
        self.failures += 1
        self.last_failure = failure
        self.failing_since = self.failing_since or now

    def note_success(self) -> None:
        self.failures = 0
        self.last_failure = None
        self.failing_since = None
        self.unseen_since = None
