"""The scheduler's chore for clocks: reminders, deadlines and expiry."""

from collections.abc import Callable

from bot.matches import clock, lobby, stalled, turns
from bot.matches.kinds import Ending
from bot.matches.match import Match
from bot.matches.place import ThreadWait
from bot.matches.scheduler import NEVER, Scheduler, Snooze
from bot.matches.service import Matches
from bot.store import matches as store

BATCH = 50
ASLEEP_AFTER = 60
"""Coming to a deadline this much too late means that the machine was asleep."""
GRACE_AFTER_OUTAGE = 15 * clock.MINUTE
"""A deadline that loses by itself never falls sooner than this after the bot has come online."""
AHEAD_BY = 2
"""A match that was last active this far in the future was played before the machine's clock was set back."""


class Timekeeper:
    """Does to each match what the passing of time does: pings, marks it overdue, and at last ends it."""

    def __init__(
        self,
        matches: Matches,
        scheduler: Scheduler,
        online_since: Callable[[int], float],
        show: Callable[[Match], None],
        is_unseen: Callable[[Match], bool] = lambda match: False,
    ) -> None:
        """`online_since` gives, for a server, when the bot last reached it: NEVER while it is cut off.

        `is_unseen` says whether Discord's faults have kept a match's turn from its player.
        """
        self._matches = matches
        self._db = matches.db
        self._scheduler = scheduler
        self._online_since = online_since
        self._show = show
        self._is_unseen = is_unseen
        self._snooze = Snooze(scheduler.clock)
        self._clock_in_doubt = True
        """Whether the machine's clock may have been set back. At the start, it may."""
        matches.listeners.append(self._saved)
        scheduler.clock.set_back_listeners.append(self._clock_was_set_back)

    def _saved(self, match: Match) -> None:
        if (at := match.wake_time) is not None:
            self._scheduler.wake(self.run, self._scheduler.clock.of(at))

    def _clock_was_set_back(self) -> None:
        self._clock_in_doubt = True
        self._scheduler.wake(self.run)

    async def run(self) -> float:
        if self._clock_in_doubt:
            await store.wake_those_ahead(self._db, self._scheduler.clock.wall(), AHEAD_BY)
            self._clock_in_doubt = False
        soonest = NEVER
        for match_id, wake_at in await store.clocks(self._db, BATCH + len(self._snooze)):
            due = self._scheduler.clock.of(wake_at)
            if self._snooze.due(match_id, due) <= self._scheduler.clock():
                with self._snooze.if_it_fails(match_id, "The clock"):
                    async with self._matches.changing(match_id) as match:
                        await self._tick(match, self._scheduler.clock.wall())
                    self._show(match)
            soonest = min(soonest, self._snooze.due(match_id, due))
        return soonest

    async def _tick(self, match: Match, now: float) -> None:
        end = match.expiry
        if match.finished:
            lobby.drop_lapsed_wishes(match, now)
        elif match.live and match.clock.active_at > now + AHEAD_BY:
            self._begin_afresh(match, now)
        elif match.live and match.place.thread_wait == ThreadWait.ASKED:
            match.keep_waiting(ThreadWait.SLOW)
        elif self._matches.stoppages.stopped_for(match.id) >= clock.IDLE_LIMIT:
            match.close(Ending.IDLE, now)
        elif end is None or end > now:
            match.remind(now)
            match.keep_table()
        elif match.clock.paused_at is not None:
            match.close(Ending.IDLE if match.playing else Ending.EXPIRED, now)
        elif now - end > ASLEEP_AFTER:
            self._begin_afresh(match, now)
        elif match.clock.banks:
            self._run_out_of_bank(match, end)
        else:
            await self._run_out(match, end, now)

    def _begin_afresh(self, match: Match, now: float) -> None:
        """The time since the last move cannot be trusted, so none of it counts."""
        is_running_fast = bool(match.clock.banks) and not match.place.thread_wait
        if is_running_fast:
            match.give_back(now - match.clock.active_at)
        match.note_activity(now, think_at=now if match.awaits_computer else None)
        if not is_running_fast:
            match.restart_clock(now)

    def _run_out_of_bank(self, match: Match, end: float) -> None:
        """Whatever time Discord or the bot took has been given back already."""
        if end == match.clock.cutoff:
            stalled.end_for_no_show(match, self._matches.moment())
        else:
            turns.leave(match, match.turn, Ending.TIMED_OUT, self._matches.moment())

    async def _run_out(self, match: Match, end: float, now: float) -> None:
        idle = now >= match.clock.active_at + clock.IDLE_LIMIT and not match.terms.organised
        was_cut_off = self._scheduler.clock.of(end) < self._online_since(match.place.guild_id)
        if was_cut_off:
            match.restart_clock(now)
        elif not idle and self._is_unseen(match):
            match.postpone(now)
        elif match.terms.organised:
            self._miss_deadline(match)
        elif end == match.clock.cutoff and match.playing:
            stalled.end_for_no_show(match, self._matches.moment())
        elif end == match.clock.cutoff:
            lobby.start_by_itself(match, self._matches.moment())
        elif match.playing and not match.clock.overdue:
            match.run_out_of_time()
        elif match.playing:
            stalled.end_idle(match, await self._matches.history_if_intact(match), self._matches.moment())
        else:
            match.close(Ending.EXPIRED, now)

    def _miss_deadline(self, match: Match) -> None:
        grace = self._online_since(match.place.guild_id) + GRACE_AFTER_OUTAGE - self._scheduler.clock()
        if grace > 1:
            match.give_back(grace)
        else:
            turns.leave(match, match.turn, Ending.TIMED_OUT, self._matches.moment())
