"""The scheduler's chore for clocks: reminders, deadlines and expiry."""

from collections.abc import Callable
from contextlib import suppress

from bot.matches import clock, lobby, stalled
from bot.matches.errors import Refusal
from bot.matches.kinds import Ending
from bot.matches.match import Match
from bot.matches.scheduler import NEVER, RETRY_SECONDS, BackOff, Scheduler, Snooze, report
from bot.matches.service import Matches
from bot.store import matches as store
from bot.store.errors import DamagedPage, StoreError

BATCH = 50
ASLEEP_AFTER = 60
"""Coming to a deadline this much too late means that the machine was asleep."""
AHEAD_BY = 60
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
        self._scheduler = scheduler
        self._online_since = online_since
        self._show = show
        self._is_unseen = is_unseen
        self._snooze = Snooze(matches.clock)
        self._back_off = BackOff(matches.clock)
        self._clock_in_doubt = True
        """Whether the machine's clock may have been set back. At the start, it may."""
        matches.listeners.append(self._saved)
        scheduler.set_back_listeners.append(self._clock_was_set_back)

    def _saved(self, match: Match) -> None:
        if (at := clock.wake_time(match)) is not None:
            self._scheduler.wake(self.run, at)

    def _clock_was_set_back(self, seconds: float) -> None:
        self._clock_in_doubt = True
        self._scheduler.wake(self.run)

    async def run(self) -> float:
        if (until := self._back_off.until) is not None:
            return until
        try:
            return await self._tick_those_due()
        except StoreError as error:
            report(error, "The clocks")
            self._back_off.failed()
            return self._back_off.until or NEVER

    async def _tick_those_due(self) -> float:
        if self._clock_in_doubt:
            with suppress(DamagedPage):
                await store.wake_those_ahead(self._matches.db, self._matches.clock(), AHEAD_BY)
            self._clock_in_doubt = False
        self._snooze.forget_ended()
        soonest = NEVER
        for match_id, wake_at in await store.clocks(self._matches.db, BATCH + len(self._snooze)):
            if self._snooze.due(match_id, wake_at) <= self._matches.clock():
                await self._try_to_tick(match_id)
            soonest = min(soonest, self._snooze.due(match_id, wake_at))
        return soonest

    async def _try_to_tick(self, match_id: str) -> None:
        """Only a fault of the whole database is raised."""
        try:
            async with self._matches.changing(match_id) as match:
                await self._tick(match, self._matches.clock())
        except (Refusal, DamagedPage):
            self._snooze.add(match_id, clock.HOUR)
        except StoreError:
            raise
        except Exception as error:
            report(error, f"The clock of match {match_id}")
            self._snooze.add(match_id, RETRY_SECONDS)
        else:
            self._back_off.succeeded()
            self._show(match)

    async def _tick(self, match: Match, now: float) -> None:
        end = clock.expiry(match)
        if match.finished:
            lobby.drop_lapsed_wishes(match, now)
        elif end is not None and match.active_at > now + AHEAD_BY:
            clock.restart(match, now)
        elif end is not None and end <= now:
            await self._run_out(match, end, now)
        else:
            clock.remind(match, now)
            match.keep_table()

    def _was_cut_off(self, match: Match, end: float, now: float) -> bool:
        """Whether the bot could not hear a move at `end`. A time yet to come was noted before a clock was set back."""
        online_since = self._online_since(match.guild_id)
        return online_since == NEVER or end < online_since <= now

    async def _run_out(self, match: Match, end: float, now: float) -> None:
        idle = now >= match.active_at + clock.IDLE_LIMIT
        if self._was_cut_off(match, end, now) or now - end > ASLEEP_AFTER:
            clock.restart(match, now)
        elif not idle and self._is_unseen(match):
            clock.postpone(match, now)
        elif match.playing and not match.overdue:
            match.run_out_of_time()
        elif match.playing:
            stalled.end_idle(match, await self._matches.history_if_intact(match), self._matches.moment())
        else:
            match.close(Ending.EXPIRED, now)
