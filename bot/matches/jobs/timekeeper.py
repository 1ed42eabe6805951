"""The scheduler's chore for clocks: reminders, deadlines and expiry."""

from collections.abc import Callable

from bot.matches.actions import lobby, stalled, turns
from bot.matches.jobs.availability import Availability
from bot.matches.jobs.failing_matches import FailingMatches
from bot.matches.model import clock
from bot.matches.model.kinds import Ending
from bot.matches.model.match import Match
from bot.matches.model.place import ThreadWait
from bot.matches.service import Matches
from bot.runtime.back_off import RETRY_SECONDS
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import MINUTE, NEVER
from bot.store import matches as store

BATCH = 50
ASLEEP_AFTER = 60
"""Coming to a deadline this much too late means that the machine was asleep."""
GRACE_AFTER_OUTAGE = 15 * MINUTE
"""A deadline that loses by itself never falls sooner than this after the bot has come online."""
AHEAD_BY = 2
"""A match that was last active this far in the future was played before the machine's clock was set back."""


class _Unconfirmed(Exception):
    """Time has run out, but it is not yet known whether the player could act."""


class Timekeeper:
    """Does to each match what the passing of time does: pings, marks it overdue, and at last ends it."""

    def __init__(
        self,
        matches: Matches,
        scheduler: Scheduler,
        availability: Availability,
        show: Callable[[Match], None],
        is_unseen: Callable[[Match], bool],
    ) -> None:
        """`is_unseen` says whether Discord's faults have kept a match's turn from its player."""
        self._matches = matches
        self._scheduler = scheduler
        self._availability = availability
        self._show = show
        self._is_unseen = is_unseen
        self._failing = FailingMatches(scheduler.clock)
        self._unconfirmed: set[str] = set()
        self._clock_in_doubt = True
        """Whether the machine's clock may have been set back. At the start, it may."""
        matches.listeners.append(self._saved)
        availability.when_back.append(self._check_again)
        availability.when_heard.append(self._check_again)
        scheduler.clock.set_back_listeners.append(self._clock_was_set_back)

    def _saved(self, match: Match) -> None:
        if (at := match.wake_time) is not None:
            self._scheduler.wake(self.run, self._scheduler.clock.of(at))

    def _check_again(self) -> None:
        while self._unconfirmed:
            self._failing.add(self._unconfirmed.pop(), 0)
        self._scheduler.wake(self.run)

    def _clock_was_set_back(self) -> None:
        self._clock_in_doubt = True
        self._scheduler.wake(self.run)

    async def run(self) -> float:
        if self._clock_in_doubt:
            await store.wake_those_ahead(self._matches.db, self._scheduler.clock.wall(), AHEAD_BY)
            self._clock_in_doubt = False
        soonest = NEVER
        for match_id, wake_at in await store.clocks(self._matches.db, BATCH + len(self._failing)):
            due = self._scheduler.clock.of(wake_at)
            if self._failing.due(match_id, due) <= self._scheduler.clock():
                with self._failing.if_it_fails(match_id, "The clock"):
                    await self._check(match_id)
            soonest = min(soonest, self._failing.due(match_id, due))
        return soonest

    async def _check(self, match_id: str) -> None:
        try:
            async with self._matches.changing(match_id) as match:
                await self._tick(match, self._scheduler.clock.wall())
        except _Unconfirmed:
            self._unconfirmed.add(match_id)
            self._failing.add(match_id, RETRY_SECONDS)
        else:
            self._show(match)

    async def _tick(self, match: Match, now: float) -> None:
        end = match.expiry
        if match.finished:
            lobby.drop_lapsed_rematch_requests(match, now)
        elif match.live and match.clock.active_at > now + AHEAD_BY:
            self._begin_afresh(match, now)
        elif match.live and match.place.thread_wait == ThreadWait.ASKED:
            match.keep_waiting(ThreadWait.SLOW)
        elif self._matches.clock_pauses.stopped_for(match.id) >= clock.IDLE_LIMIT:
            match.close(Ending.IDLE, now)
        elif end is None or end > now:
            match.remind(now)
            match.skip_redraw()
        elif match.clock.paused_at is not None:
            match.close(Ending.IDLE if match.playing else Ending.EXPIRED, now)
        elif now - end > ASLEEP_AFTER:
            self._begin_afresh(match, now)
        elif self._could_act(match, end, now):
            await self._run_out(match, end, now)

    def _begin_afresh(self, match: Match, now: float) -> None:
        """The time since the last move cannot be trusted, so none of it counts."""
        is_running_fast = bool(match.clock.banks) and not match.place.thread_wait
        if is_running_fast:
            match.give_back(now - match.clock.active_at)
        match.note_activity(now, think_at=now if match.awaits_computer else None)
        if not is_running_fast:
            match.restart_clock(now)

    def _could_act(self, match: Match, end: float, now: float) -> bool:
        """Whether the player had their time, which ran out at `end`. If not, they get more. Raises _Unconfirmed."""
        steady = self._scheduler.clock
        guild_id = match.place.guild_id
        if not match.clock.banks:  # A fast clock has stood whenever its player could not act.
            online_since = self._availability.online_since(guild_id)
            is_idle = now >= match.clock.active_at + clock.IDLE_LIMIT and not match.terms.organised
            if steady.of(end) < online_since:
                match.restart_clock(now)
                return False
            if not is_idle and self._is_unseen(match):
                match.postpone(now)
                return False
            lost = self._availability.seconds_lost(guild_id, since=steady.of(match.clock.active_at))
            owed = max(min(lost, match.clock.times.turn), GRACE_AFTER_OUTAGE if match.terms.organised else 0)
            if (left := online_since + owed - steady()) > 1 and not match.clock.overdue:
                match.give_back(left)
                return False
        if match.playing and not match.is_untimed and not self._availability.confirms(guild_id, steady.of(end)):
            raise _Unconfirmed
        return True

    async def _run_out(self, match: Match, end: float, now: float) -> None:
        context = self._matches.context()
        if end == match.clock.cutoff and match.playing:
            stalled.end_for_no_show(match, context)
        elif end == match.clock.cutoff:
            lobby.start_by_itself(match, context)
        elif match.clock.banks or match.terms.organised:
            turns.leave(match, match.turn, Ending.TIMED_OUT, context)
        elif match.playing and not match.clock.overdue:
            match.run_out_of_time()
        elif match.playing:
            stalled.end_idle(match, await self._matches.history_if_intact(match), context)
        else:
            match.close(Ending.EXPIRED, now)
