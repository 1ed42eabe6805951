"""Keeping fast games fair: their clocks stop while Discord is slow or out of reach, and while the bot is down."""

from collections.abc import Callable
from contextlib import suppress

from bot.matches import limits, rows
from bot.matches.actions.clock_pauses import RunningClock, has_running_clock
from bot.matches.jobs.availability import Availability
from bot.matches.model.match import Match
from bot.matches.service import Matches
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import MINUTE
from bot.store import matches as store, settings
from bot.store.errors import StoreError

TICK_SECONDS = 1
"""The interval between calls of `save_pauses`. A crash can put a clock wrong by this much."""
REDRAW_AFTER_PAUSE_SECONDS = 3
"""A longer pause leaves the table's countdown visibly wrong."""
_LAST_ALIVE_KEY = "last_pulse"


class FastClocks:
    """Stops and starts the clocks in `matches.clock_pauses`, and saves what a crash would lose."""

    def __init__(
        self, matches: Matches, scheduler: Scheduler, availability: Availability, show: Callable[[Match], None]
    ) -> None:
        self._matches = matches
        self._saving = scheduler.job("Saving the clock of match {}", self._save)
        self._availability = availability
        self._noted_alive_at = 0.0
        availability.when_lost.append(self.stop)
        self._show = show
        self.running = matches.clock_pauses.running

    def note_tap(self, match: Match, user_id: int) -> None:
        """Stop the player's clock until their tap is answered. A rate limit keeps endless taps from holding it."""
        running = self.running.get(match.id)
        if running is None or match.seat_of(user_id) != match.clock.runner:
            return
        if running.stopped_at is None and self._matches.limiter.take(limits.CLOCK_STOPS, (match.id, user_id)):
            running.stop(self._matches.clock())

    def note_seen(self, match: Match) -> None:
        """Start the clock again now that the player can see their turn, unless the match has changed since."""
        running = self.running.get(match.id)
        if running is None or not self._matches.is_latest(match) or not self._availability.is_online(running.guild_id):
            return
        length = running.start(self._matches.clock())
        if length > TICK_SECONDS or (length and running.saved_as_paused):
            self._saving.start(match.id, length > REDRAW_AFTER_PAUSE_SECONDS)

    def stop(self, seconds_ago: float, everywhere: bool = False) -> None:
        """Stop the clocks on the servers that are offline, or `everywhere`."""
        for running in self.running.values():
            if everywhere or not self._availability.is_online(running.guild_id):
                running.stop(self._matches.clock() - seconds_ago)

    async def recover(self) -> None:
        """Load the fast games at start-up, each paused from the bot's last sign of life until its table is current."""
        last_alive = 0.0
        with suppress(ValueError, StoreError):
            last_alive = float(await settings.fact(self._matches.db, _LAST_ALIVE_KEY))
            self._availability.note_last_run_ended(last_alive)
        for match in filter(has_running_clock, rows.readable(await store.fast_games(self._matches.db))):
            running = RunningClock(match.place.guild_id, saved_as_paused=match.clock.paused_at is not None)
            running.stop(match.clock.paused_at or max(last_alive, match.clock.active_at))
            self.running[match.id] = running

    async def save_pauses(self, is_last: bool = False) -> bool:
        """Save the longer pauses, and record that the bot is alive. Return False if the database fails.

        The watchdog calls this every second. While no fast clock runs, the record is written only once a minute.
        """
        unsaved_above = 0 if is_last else TICK_SECONDS
        now = self._matches.clock()
        with suppress(StoreError):
            for match_id, running in list(self.running.items()):
                is_row_behind = running.saved_as_paused or running.unsaved_seconds(now) > unsaved_above
                if is_row_behind and not running.is_stopped_and_saved:
                    await self._save(match_id, redraw=False)
            is_due = self._availability.is_working and (is_last or abs(now - self._noted_alive_at) >= MINUTE)
            if is_due or not all(running.is_stopped_and_saved for running in self.running.values()):
                await settings.set_fact(self._matches.db, _LAST_ALIVE_KEY, str(now))
                self._noted_alive_at = now
            return True
        return False

    async def _save(self, match_id: str, redraw: bool) -> None:
        try:
            async with self._matches.changing(match_id) as match:  # Any change gives back what is owed.
                if not redraw:
                    match.skip_redraw()
        except Refusal:  # It is erased, or damaged.
            self.running.pop(match_id, None)
            return
        if redraw:
            self._show(match)
