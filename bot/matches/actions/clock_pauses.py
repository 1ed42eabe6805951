"""Pausing a fast game's clock while its player cannot see their turn: from a tap until Discord shows its result.

Most pauses last a fraction of a second, so they are counted in memory and given back with the match's next change.
`jobs/fast_clocks.py` saves the longer ones.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.matches.model.match import Match

MAX_RETURN_TRIP_SECONDS = 0.2
"""Discord shows a message before we hear that it has. That gap is taken to be half of the delay, up to this much."""


@dataclass(slots=True)
class RunningClock:
    """The pauses of a clock that is running, or would be if its player could see the table."""

    guild_id: int
    stopped_at: float | None = None
    counted_until: float = 0
    """The time up to which pauses have been counted, so that no moment is given back twice."""
    seconds_owed: float = 0
    saved_as_paused: bool = False

    @property
    def is_stopped_and_saved(self) -> bool:
        return self.saved_as_paused and self.stopped_at is not None

    def stop(self, at: float) -> None:
        if self.stopped_at is None:
            self.stopped_at = at
            self.counted_until = max(at, self.counted_until)

    def start(self, now: float) -> float:
        """End the pause, if there is one, and return its length."""
        if self.stopped_at is None:
            return 0
        length = now - self.stopped_at
        self.seconds_owed += max(0, now - min(length / 2, MAX_RETURN_TRIP_SECONDS) - self.counted_until)
        self.stopped_at = None
        self.counted_until = now
        return length

    def unsaved_seconds(self, now: float) -> float:
        """Return the seconds that have not been given back, including those of the pause under way."""
        return self.seconds_owed + (0 if self.stopped_at is None else max(0, now - self.counted_until))


def has_running_clock(match: Match) -> bool:
    return bool(match.clock.banks) and match.clock.deadline is not None and not match.place.thread_wait


class ClockPauses:
    """Keeps a RunningClock for each fast game, by match id."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.running: dict[str, RunningClock] = {}

    def note_save(self, match: Match) -> None:
        """Track a saved match, and stop its clock if a move or a new channel gives its player something new to see."""
        if not has_running_clock(match):
            self.running.pop(match.id, None)
            return
        running = self.running.setdefault(match.id, RunningClock(match.place.guild_id))
        running.saved_as_paused = match.clock.paused_at is not None
        if match.change.turn_passed or match.change.entries:
            running.stop(match.clock.active_at)
        elif match.change.old_place:
            running.stop(self._clock())

    def seconds_stopped(self, match_id: str) -> float:
        running = self.running.get(match_id)
        return self._clock() - running.stopped_at if running and running.stopped_at is not None else 0

    @contextmanager
    def giving_time_back(self, match: Match) -> Iterator[None]:
        """Add the paused time to the match's clock. The block must save the match, or raise."""
        running = self.running.get(match.id)
        if running is None:
            yield
            return
        now = self._clock()
        seconds = running.unsaved_seconds(now)
        running.seconds_owed = 0
        if running.stopped_at is not None:
            running.counted_until = now
        match.give_back(seconds, paused_at=None if running.stopped_at is None else now)
        try:
            yield
        except BaseException:
            running.seconds_owed += seconds
            raise
