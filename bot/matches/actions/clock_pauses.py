"""The moments in a fast game when its player cannot see their turn: from a tap until Discord has shown its result.

Most last a fraction of a second, so they are counted in memory, and given back with the match's next change.
`fast_clocks.py` sees to those that last longer.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.matches.model.match import Match

ANSWER_TRIP = 0.2
"""Discord shows a message before we hear that it has. We take that for half of the delay, up to this many seconds."""


@dataclass(slots=True)
class Running:
    """A clock that runs, or would if its player could see the table."""

    guild_id: int
    stopped_at: float | None = None
    counted_to: float = 0
    """How far stoppages have been counted, so that no moment is given back twice."""
    owed: float = 0
    """The seconds of past stoppages that have not been given back."""
    saved_as_paused: bool = False

    @property
    def is_safely_stopped(self) -> bool:
        """Whether it stands, and its row says so."""
        return self.saved_as_paused and self.stopped_at is not None

    def stop(self, at: float) -> None:
        if self.stopped_at is None:
            self.stopped_at = at
            self.counted_to = max(at, self.counted_to)

    def start(self, now: float) -> float:
        """Returns how long it had stood."""
        if self.stopped_at is None:
            return 0
        length = now - self.stopped_at
        self.owed += max(0, now - min(length / 2, ANSWER_TRIP) - self.counted_to)
        self.stopped_at = None
        self.counted_to = now
        return length

    def unsaved(self, now: float) -> float:
        """The seconds that are owed, with those of the present stoppage."""
        return self.owed + (0 if self.stopped_at is None else max(0, now - self.counted_to))


def has_running_clock(match: Match) -> bool:
    return bool(match.clock.banks) and match.clock.deadline is not None and not match.place.thread_wait


class ClockPauses:
    """The running clock of each fast game."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.running: dict[str, Running] = {}

    def note_save(self, match: Match) -> None:
        """A clock stands from the move, or the new place, that gives its player something new to see."""
        if not has_running_clock(match):
            self.running.pop(match.id, None)
            return
        running = self.running.setdefault(match.id, Running(match.place.guild_id))
        running.saved_as_paused = match.clock.paused_at is not None
        if match.change.turn_passed or match.change.entries:
            running.stop(match.clock.active_at)
        elif match.change.old_place:
            running.stop(self._clock())

    def stopped_for(self, match_id: str) -> float:
        running = self.running.get(match_id)
        return self._clock() - running.stopped_at if running and running.stopped_at is not None else 0

    @contextmanager
    def given_back_to(self, match: Match) -> Iterator[None]:
        """Bring the match's clock up to now. The block must save it, or raise."""
        running = self.running.get(match.id)
        if running is None:
            yield
            return
        now = self._clock()
        seconds = running.unsaved(now)
        running.owed = 0
        if running.stopped_at is not None:
            running.counted_to = now
        match.give_back(seconds, paused_at=None if running.stopped_at is None else now)
        try:
            yield
        except BaseException:
            running.owed += seconds
            raise
