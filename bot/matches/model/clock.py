"""A match's clock.

At the fast pace each seat has a bank of time, and loses when that is empty. At the others each turn has a deadline,
after which others may claim or replace. By itself, that loses only after a week, or at once in an organised game.
"""

from typing import NamedTuple

from bot.matches.model.kinds import Pace
from bot.runtime.time import DAY, HOUR, MINUTE

IDLE_LIMIT = 7 * DAY
FIRST_MOVE_WITHIN = 2 * MINUTE
"""In a fast or live game that was found."""
ORGANISED_FIRST_MOVE_WITHIN = 90
GATHER_FOR = MINUTE
"""How long a found lobby waits for more people, once it has enough."""
THREAD_IS_SLOW_AFTER = 15
_ROUNDING = 0.001
"""A timer may ring this much before its time."""


class TurnTimes(NamedTuple):
    """The times of one pace, in seconds."""

    turn: float
    """At the fast pace, what each seat has for the whole game."""
    patience: float
    """How long without a move before the turn's first ping."""
    warnings: tuple[float, ...] = ()
    """Further pings, each this long before the deadline."""
    extension: float = 0
    """What a late player gets to finish their turn in, once they are back."""
    lobby: float = DAY
    """How long a challenge or a lobby waits."""
    gain: float = 0
    """What each turn adds to its player's bank."""


PACES = {
    Pace.FAST: TurnTimes(turn=5 * MINUTE, patience=MINUTE, lobby=15 * MINUTE, gain=10),
    Pace.LIVE: TurnTimes(turn=10 * MINUTE, patience=MINUTE, extension=2 * MINUTE),
    Pace.DAILY: TurnTimes(turn=DAY, patience=0, warnings=(4 * HOUR,), extension=HOUR),
    Pace.SLOW: TurnTimes(turn=3 * DAY, patience=0, warnings=(12 * HOUR,), extension=HOUR, lobby=3 * DAY),
}


class Clock(NamedTuple):
    """The time of the turn under way, or of the lobby. Each rule gives a new clock."""

    pace: Pace
    active_at: float
    """When it was last started, or a move last made."""
    deadline: float | None = None
    """A computer has none, nor has an organised game whose clock is held."""
    reminders: int = 0
    """How many times the player has been pinged in this turn."""
    overdue: bool = False
    extended: bool = False
    """Whether this turn has had its one extension."""
    think_at: float | None = None
    """When the computer whose turn it is may begin."""
    banks: tuple[float, ...] = ()
    """In a fast game, each seat's seconds. While there is a deadline, that says what the `runner` has instead."""
    runner: int = 0
    paused_at: float | None = None
    """Since when no time counts, because the match cannot be seen."""
    cutoff: float | None = None
    """In a found or organised match, when its lobby starts by itself, or by when the player must first move."""
    used: tuple[float, ...] = ()
    """In an organised game without banks, the seconds of each seat's finished turns. The `runner` is on turn."""

    @property
    def times(self) -> TurnTimes:
        return PACES[self.pace]

    @property
    def is_quick(self) -> bool:
        return self.pace.is_quick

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
            return self.paused_at + IDLE_LIMIT
        if self.overdue and self.deadline is not None:
            return max(self.active_at + IDLE_LIMIT, self.deadline)
        return self.due

    @property
    def reminder_times(self) -> list[float]:
        """When the reminders not yet sent are due."""
        if self.deadline is None:
            return []
        warnings = [self.deadline - warning for warning in self.times.warnings]
        return [self.active_at + self.times.patience, *warnings][self.reminders :]

    def reminders_due(self, now: float) -> int:
        return len([time for time in self.reminder_times if time <= now + _ROUNDING])

    def used_until(self, now: float) -> tuple[float, ...]:
        """`used`, with the turn under way. That goes by its deadline, so time that was given back does not count."""
        used = list(self.used)
        if used and self.deadline is not None:
            left = self.deadline - (self.paused_at or now)
            used[self.runner] += round(max(0, self.times.turn - left), 3)
        return tuple(used)

    def restarted(self, now: float, deadline: float | None) -> "Clock":
        paused_at = None if self.paused_at is None else now
        return Clock(self.pace, now, deadline, think_at=self.think_at, paused_at=paused_at)

    def handed_to(self, seat: int, now: float, runs: bool) -> "Clock":
        """In a fast game: the runner keeps what they have left, and this seat's time `runs` unless it is a computer."""
        banks = list(self.banks)
        if self.deadline is not None:
            banks[self.runner] = round(max(0, self.deadline - (self.paused_at or now)), 3)
        return self.restarted(now, now + banks[seat] if runs else None)._replace(banks=tuple(banks), runner=seat)

    def with_gain(self, seat: int) -> "Clock":
        """In a fast game, this seat has finished a turn."""
        if seat == self.runner and self.deadline is not None:
            return self._replace(deadline=self.deadline + self.times.gain)
        banks = list(self.banks)
        banks[seat] += self.times.gain
        return self._replace(banks=tuple(banks))

    def shifted(self, seconds: float) -> "Clock":
        """As if the last `seconds` had not passed."""
        deadline = None if self.deadline is None else self.deadline + seconds
        cutoff = None if self.cutoff is None else self.cutoff + seconds
        return self._replace(active_at=self.active_at + seconds, deadline=deadline, cutoff=cutoff)

    def resumed(self, now: float) -> "Clock":
        if self.paused_at is None:
            return self
        return self.shifted(now - self.paused_at)._replace(paused_at=None)

    def postponed(self, now: float) -> "Clock":
        """With at least a whole turn's time and no new ping, because the table could not be shown."""
        cutoff = None if self.cutoff is None else now + FIRST_MOVE_WITHIN
        return self._replace(deadline=max(self.deadline or 0, now + self.times.turn), overdue=False, cutoff=cutoff)

    def after_move(self, now: float) -> "Clock":
        """A late player who moves is late no more. That happens once a turn, so that nobody can stall with it."""
        if self.overdue and not self.extended:
            return self._replace(deadline=now + self.times.extension, overdue=False, extended=True)
        return self.resumed(now)._replace(cutoff=None)
