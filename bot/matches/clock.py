"""A match's clock. Running late lets others claim or replace. By itself it loses only after a week."""

from typing import Any, NamedTuple

from bot.matches import kinds

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
IDLE_LIMIT = 7 * DAY
_ROUNDING = 0.001
"""A timer may ring this much before its time."""


class TurnTimes(NamedTuple):
    """The times of one pace, in seconds."""

    turn: float
    patience: float
    """How long without a move before the turn's first ping."""
    warnings: tuple[float, ...] = ()
    """Further pings, each this long before the deadline."""
    extension: float = 0
    """What a late player gets to finish their turn in, once they are back."""
    lobby: float = DAY
    """How long a challenge or a lobby waits."""


PACES = {
    kinds.Pace.LIVE: TurnTimes(turn=10 * MINUTE, patience=MINUTE, extension=2 * MINUTE),
    kinds.Pace.DAILY: TurnTimes(turn=DAY, patience=0, warnings=(4 * HOUR,), extension=HOUR),
    kinds.Pace.SLOW: TurnTimes(turn=3 * DAY, patience=0, warnings=(12 * HOUR,), extension=HOUR, lobby=3 * DAY),
}


class Clock(NamedTuple):
    """The time of the turn under way, or of the lobby. Each rule gives a new clock."""

    pace: kinds.Pace
    active_at: float
    """When it was last started, or a move last made."""
    deadline: float | None = None
    """A computer has none."""
    reminders: int = 0
    """How many times the player has been pinged in this turn."""
    overdue: bool = False
    extended: bool = False
    """Whether this turn has had its one extension."""
    think_at: float | None = None
    """When the computer whose turn it is may begin."""

    @property
    def times(self) -> TurnTimes:
        return PACES[self.pace]

    @property
    def expiry(self) -> float | None:
        """When time next runs out: for the turn or the lobby, or for an overdue match as a whole."""
        if self.overdue and self.deadline is not None:
            return max(self.active_at + IDLE_LIMIT, self.deadline)
        return self.deadline

    @property
    def reminder_times(self) -> list[float]:
        """When the reminders not yet sent are due."""
        if self.deadline is None:
            return []
        warnings = [self.deadline - warning for warning in self.times.warnings]
        return [self.active_at + self.times.patience, *warnings][self.reminders :]

    def reminders_due(self, now: float) -> int:
        return len([time for time in self.reminder_times if time <= now + _ROUNDING])

    def restarted(self, now: float, deadline: float | None) -> "Clock":
        return Clock(self.pace, now, deadline, think_at=self.think_at)

    def postponed(self, now: float) -> "Clock":
        """With at least a whole turn's time and no new ping, because the table could not be shown."""
        return self._replace(deadline=max(self.deadline or 0, now + self.times.turn), overdue=False)

    def after_move(self, now: float) -> "Clock":
        """A late player who moves is late no more. That happens once a turn, so that nobody can stall with it."""
        if self.overdue and not self.extended:
            return self._replace(deadline=now + self.times.extension, overdue=False, extended=True)
        return self

    def stopped(self) -> "Clock":
        return self._replace(deadline=None, overdue=False, think_at=None)


# Kept for programs written against release 1

Pace = TurnTimes


def restart(match: Any, now: float) -> None:
    match.restart_clock(now)


def remind(match: Any, now: float) -> None:
    match.remind(now)


def expiry(match: Any) -> Any:
    return match.expiry


def wake_time(match: Any) -> Any:
    return match.wake_time
