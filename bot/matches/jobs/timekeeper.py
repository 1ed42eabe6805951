"""The scheduled job that runs the matches' clocks: reminders, deadlines and expiry."""

from collections.abc import Callable

from bot.matches.actions import lobby, stalled, turns
from bot.matches.jobs.availability import Availability
from bot.matches.model import clock
from bot.matches.model.kinds import Ending, Note
from bot.matches.model.match import Match
from bot.matches.model.values import ThreadWait
from bot.matches.service import Matches
from bot.runtime.back_off import TryAgain
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import MINUTE, NEVER
from bot.store import matches as store
from bot.store.errors import is_unavailable

BATCH_SIZE = 50
ASLEEP_AFTER_SECONDS = 60
"""Reaching a deadline this late means that the machine was asleep."""
OUTAGE_GRACE_SECONDS = 15 * MINUTE
"""A deadline that loses by itself never falls sooner than this after the bot has come online."""
MAX_AHEAD_SECONDS = 2
"""A match that was last active further in the future was played before the machine's clock was set back."""


class Timekeeper:
    """Pings a player as their time passes, then marks the match overdue, and at last ends it."""

    def __init__(
        self,
        matches: Matches,
        scheduler: Scheduler,
        availability: Availability,
        show: Callable[[Match], None],
        is_unseen: Callable[[Match], bool],
    ) -> None:
        """Take an `is_unseen` that returns whether Discord's faults have kept a match's turn from its player."""
        self._matches = matches
        self._clock = scheduler.clock
        self._availability = availability
        self._show = show
        self._is_unseen = is_unseen
        self._checking = scheduler.job("Running the clocks", self.check_those_due)
        self._back_off = scheduler.back_off("The clock of match {}")
        self._unconfirmed: set[str] = set()
        """The matches whose time has run out, while it is not yet known whether the player could act."""
        self._clock_may_be_set_back = True  # It may have been while the bot was not running.
        matches.listeners.append(self._on_save)
        availability.when_back.append(self._check_again)
        availability.when_heard.append(self._check_again)
        scheduler.clock.set_back_listeners.append(self._clock_was_set_back)

    def _on_save(self, match: Match) -> None:
        self._back_off.reset(match.id)
        if (at := match.wake_time) is not None:
            self._checking.start(at=self._clock.of(at))

    def _check_again(self) -> None:
        while self._unconfirmed:
            self._back_off.reset(self._unconfirmed.pop())
        self._checking.start()

    def _clock_was_set_back(self) -> None:
        self._clock_may_be_set_back = True
        self._checking.start()

    async def check_those_due(self) -> None:
        """Check a batch of the matches whose clocks are due. Only a fault of the whole database holds them all up."""
        if self._clock_may_be_set_back:
            await store.wake_future_dated(self._matches.db, self._clock.wall(), MAX_AHEAD_SECONDS)
            self._clock_may_be_set_back = False
        soonest = NEVER
        for match_id, wake_at in await store.clocks(self._matches.db, BATCH_SIZE + len(self._back_off.failures)):
            due = max(self._clock.of(wake_at), self._back_off.until(match_id))
            try:
                if due <= self._clock():
                    async with self._matches.changing(match_id) as match:
                        await self._tick(match, self._clock.wall())
                    self._show(match)
            except Exception as error:
                if is_unavailable(error):
                    raise
                self._back_off.failed(error, match_id)
            soonest = min(soonest, due)
        self._checking.start(at=soonest)

    async def _tick(self, match: Match, now: float) -> None:
        end = match.expiry
        if match.finished:
            lobby.drop_lapsed_rematch_requests(match, now)
        elif match.live and match.clock.active_at > now + MAX_AHEAD_SECONDS:
            self._discount_elapsed_time(match, now)
        elif match.live and match.place.thread_wait == ThreadWait.ASKED:
            match.keep_waiting(ThreadWait.SLOW)
        elif self._matches.clock_pauses.seconds_stopped(match.id) >= clock.IDLE_LIMIT_SECONDS:
            match.close(Ending.IDLE, now)
        elif end is None or end > now:
            match.remind(now)
            match.skip_redraw()
        elif match.clock.paused_at is not None:
            match.close(Ending.IDLE if match.playing else Ending.EXPIRED, now)
        elif now - end > ASLEEP_AFTER_SECONDS:
            self._discount_elapsed_time(match, now)
        elif self._could_act(match, end, now):
            await self._handle_expiry(match, end, now)

    def _discount_elapsed_time(self, match: Match, now: float) -> None:
        """Give back all the time since the last move, because its measurement cannot be trusted."""
        is_running_fast = bool(match.clock.banks) and not match.place.thread_wait
        if is_running_fast:
            match.give_back(now - match.clock.active_at)
        match.note_activity(now, think_at=now if match.awaits_computer else None)
        if not is_running_fast:
            match.restart_clock(now)

    def _could_act(self, match: Match, end: float, now: float) -> bool:
        """Return whether the player had all their time, which ran out at `end`, and give them more if they did not.

        Raise TryAgain if it is not yet known whether Discord was working.
        """
        guild_id = match.place.guild_id
        if not match.clock.banks:  # A fast clock was paused whenever its player could not act.
            online_since = self._availability.online_since(guild_id)
            is_idle = now >= match.clock.active_at + clock.IDLE_LIMIT_SECONDS and not match.terms.organised
            if self._clock.of(end) < online_since:
                match.restart_clock(now)
                return False
            if not is_idle and self._is_unseen(match):
                match.postpone(now)
                return False
            lost = self._availability.seconds_lost(guild_id, since=self._clock.of(match.clock.active_at))
            owed = max(min(lost, match.clock.times.turn), OUTAGE_GRACE_SECONDS if match.terms.organised else 0)
            if (left := online_since + owed - self._clock()) > 1 and not match.clock.overdue:
                match.give_back(left)
                return False
        if match.playing and not match.is_untimed and not self._availability.confirms(guild_id, self._clock.of(end)):
            self._unconfirmed.add(match.id)
            raise TryAgain
        return True

    async def _handle_expiry(self, match: Match, end: float, now: float) -> None:
        context = self._matches.context()
        if match.playing and match.has_open_pace and not match.solo and not match.seats[match.turn].moved:
            match.add_note(Note.NOT_HERE, match.turn)
            match.slow_down(now)
        elif end == match.clock.cutoff and match.playing:
            stalled.end_for_no_show(match, context)
        elif end == match.clock.cutoff:
            lobby.start_found_lobby(match, context)
        elif match.clock.banks or match.terms.organised:
            turns.leave(match, match.turn, Ending.TIMED_OUT, context)
        elif match.playing and not match.clock.overdue:
            match.mark_overdue()
        elif match.playing:
            stalled.end_idle(match, await self._matches.history_if_intact(match), context)
        else:
            match.close(Ending.EXPIRED, now)
