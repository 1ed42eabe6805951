"""A match's clock, and the times of each pace.

At the fast pace each seat has a bank of time, and loses when that is empty. At the others each turn has a deadline,
after which others may claim or replace. Unclaimed lateness loses only after a week, or at once in an organised game.
"""

from typing import NamedTuple

from bot.matches.model.kinds import Pace
from bot.runtime.time import DAY, HOUR, MINUTE

IDLE_LIMIT_SECONDS = 7 * DAY
FIRST_MOVE_SECONDS = 2 * MINUTE
"""The time for a first move in a fast or live game that was found."""
NEWCOMERS_FIRST_MOVE_SECONDS = 5 * MINUTE
ORGANISED_FIRST_MOVE_SECONDS = 90
FOUND_LOBBY_WAIT_SECONDS = MINUTE
"""How long a found lobby waits for more people after each arrival, once it has enough."""
FOUND_LOBBY_LONGEST_WAIT_SECONDS = 3 * MINUTE
STILL_HERE_SECONDS = 15 * MINUTE
"""How long after their last tap someone who chose no pace is given a live game, rather than a daily one."""
SLOW_THREAD_SECONDS = 15
_TIMER_TOLERANCE_SECONDS = 0.001


class TurnTimes(NamedTuple):
    """The times of one pace, in seconds."""

    turn: float
    """The time for a turn or, at the fast pace, each seat's time for the whole game."""
    first_ping_after: float
    warnings: tuple[float, ...] = ()
    """Further pings, each this long before the deadline."""
    extension: float = 0
    """What a late player gets to finish their turn in, once they are back."""
    lobby: float = DAY
    """How long a challenge or a lobby waits."""
    gain: float = 0
    """What each turn adds to its player's bank, in a fast game."""


PACES = {
    Pace.FAST: TurnTimes(turn=5 * MINUTE, first_ping_after=MINUTE, lobby=15 * MINUTE, gain=10),
    Pace.LIVE: TurnTimes(turn=10 * MINUTE, first_ping_after=MINUTE, extension=2 * MINUTE),
    Pace.DAILY: TurnTimes(turn=DAY, first_ping_after=0, warnings=(4 * HOUR,), extension=HOUR),
    Pace.SLOW: TurnTimes(turn=3 * DAY, first_ping_after=0, warnings=(12 * HOUR,), extension=HOUR, lobby=3 * DAY),
    Pace.ANY: TurnTimes(turn=DAY, first_ping_after=0),
}


class Clock(NamedTuple):
    """The clock of the turn under way, or of the lobby. It is immutable, so a change returns a new one."""

    pace: Pace
    active_at: float
    """When it was last started, or a move last made."""
    deadline: float | None = None
    """When the turn's time is up. A computer has none, nor has an organised game whose clock is held."""
    reminders: int = 0
    """How many times the player has been pinged in this turn."""
    overdue: bool = False
    extended: bool = False
    """Whether this turn has had its one extension."""
    think_at: float | None = None
    """When the computer whose turn it is may begin."""
    banks: tuple[float, ...] = ()
    """Each seat's seconds, in a fast game. While there is a deadline, the `runner` has until then instead."""
    runner: int = 0
    paused_at: float | None = None
    """When the clock was paused, because the match cannot be seen."""
    cutoff: float | None = None
    """When a found lobby starts by itself, or when the time for a first move is up in a found or organised game."""
    used: tuple[float, ...] = ()
    """The seconds of each seat's finished turns, in an organised game without banks. The `runner` is on turn."""

    @property
    def times(self) -> TurnTimes:
        return PACES[self.pace]

    @property
    def is_quick(self) -> bool:
        return Pace(self.pace).is_quick

    @property
    def due(self) -> float | None:
        """The deadline, or the cutoff if that is sooner."""
        if self.deadline is None or self.cutoff is None:
            return self.deadline
        return min(self.deadline, self.cutoff)

    @property
    def expiry(self) -> float | None:
        """When time next runs out: for the turn or the lobby, or for an overdue or paused match as a whole."""
        if self.paused_at is not None:
            return self.paused_at + IDLE_LIMIT_SECONDS
        if self.overdue and self.deadline is not None:
            return max(self.active_at + IDLE_LIMIT_SECONDS, self.deadline)
        return self.due

    @property
    def reminder_times(self) -> list[float]:
        """When the reminders not yet sent are due."""
        if self.deadline is None:
            return []
        warnings = [self.deadline - warning for warning in self.times.warnings]
        return [self.active_at + self.times.first_ping_after, *warnings][self.reminders :]

    def reminders_due(self, now: float) -> int:
        return len([time for time in self.reminder_times if time <= now + _TIMER_TOLERANCE_SECONDS])

    def used_until(self, now: float) -> tuple[float, ...]:
        """Return `used` plus the turn under way. That is measured by its deadline, to leave out time given back."""
        used = list(self.used)
        if used and self.deadline is not None:
            left = self.deadline - (self.paused_at or now)
            used[self.runner] = round(max(0, used[self.runner] + self.times.turn - left), 3)
        return tuple(used)

    def restarted(self, now: float, deadline: float | None) -> "Clock":
        paused_at = None if self.paused_at is None else now
        return Clock(self.pace, now, deadline, think_at=self.think_at, paused_at=paused_at)

    def handed_to(self, seat: int, now: float, runs: bool) -> "Clock":
        """Return a fast clock switched to `seat`, with the runner's time banked. `runs` is False for a computer."""
        banks = list(self.banks)
        if self.deadline is not None:
            banks[self.runner] = round(max(0, self.deadline - (self.paused_at or now)), 3)
        return self.restarted(now, now + banks[seat] if runs else None)._replace(banks=tuple(banks), runner=seat)

    def with_gain(self, seat: int) -> "Clock":
        """Return a fast clock with the increment for a finished turn added to this seat's time."""
        if seat == self.runner and self.deadline is not None:
            return self._replace(deadline=self.deadline + self.times.gain)
        banks = list(self.banks)
        banks[seat] += self.times.gain
        return self._replace(banks=tuple(banks))

    def shifted(self, seconds: float) -> "Clock":
        """Return the clock as if the last `seconds` had not passed."""
        deadline = None if self.deadline is None else self.deadline + seconds
        cutoff = None if self.cutoff is None else self.cutoff + seconds
        return self._replace(active_at=self.active_at + seconds, deadline=deadline, cutoff=cutoff)

    def put_off(self, seconds: float) -> "Clock":
        """Return the clock with a later deadline. Unlike time that is given back, these seconds count as `used`."""
        used = [max(0, each + seconds) if seat == self.runner else each for seat, each in enumerate(self.used)]
        return self._replace(deadline=(self.deadline or 0) + seconds, used=tuple(used))

    def after_arrival(self, now: float) -> "Clock":
        """Return a found lobby's clock, waiting afresh for more people, as far as its longest wait allows."""
        latest = self.active_at + FOUND_LOBBY_LONGEST_WAIT_SECONDS
        return self._replace(cutoff=min((self.paused_at or now) + FOUND_LOBBY_WAIT_SECONDS, latest))

    def resumed(self, now: float) -> "Clock":
        if self.paused_at is None:
            return self
        return self.shifted(now - self.paused_at)._replace(paused_at=None)

    def postponed(self, now: float) -> "Clock":
        """Return the clock with at least a whole turn's time left, and no new reminder due."""
        cutoff = None if self.cutoff is None else max(self.cutoff, now + FIRST_MOVE_SECONDS)
        return self._replace(deadline=max(self.deadline or 0, now + self.times.turn), overdue=False, cutoff=cutoff)

    def after_move(self, now: float) -> "Clock":
        """Return the clock after a person's move. A late player gets one extension a turn, so cannot stall with it."""
        if self.overdue and not self.extended:
            return self._replace(deadline=now + self.times.extension, overdue=False, extended=True)
        return self.resumed(now)._replace(cutoff=None)
