"""The scheduler's chore for clocks: reminders, deadlines and expiry."""

from collections.abc import Callable

from bot.matches import clock, endings
from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.scheduler import NEVER, RETRY_SECONDS, Scheduler, Snooze, report
from bot.matches.service import Matches
from bot.store import matches as store

BATCH = 50
ASLEEP_AFTER = 60
"""Coming to a deadline this much too late means that the machine was asleep."""


class Timekeeper:
    def __init__(
        self,
        matches: Matches,
        scheduler: Scheduler,
        online_since: Callable[[int], float],
        show: Callable[[Match], None],
    ) -> None:
        """`online_since` gives, for a server, when the bot last reached it: NEVER while it is cut off."""
        self._matches = matches
        self._scheduler = scheduler
        self._online_since = online_since
        self._show = show
        self._snooze = Snooze(matches.clock)
        matches.listeners.append(self._saved)

    def _saved(self, match: Match) -> None:
        if (at := clock.wake_time(match)) is not None:
            self._scheduler.wake(self.run, at)

    async def run(self) -> float:
        soonest = NEVER
        for match_id, wake_at in await store.clocks(self._matches.db, BATCH + len(self._snooze)):
            if self._snooze.due(match_id, wake_at) <= self._matches.clock():
                try:
                    await self._tick(match_id)
                except Refusal:
                    self._snooze.add(match_id, clock.HOUR)
                except Exception as error:
                    report(error, f"The clock of match {match_id}")
                    self._snooze.add(match_id, RETRY_SECONDS)
                    return 0
            soonest = min(soonest, self._snooze.due(match_id, wake_at))
        return soonest

    async def _tick(self, match_id: str) -> None:
        async with self._matches.locked(match_id):
            match = await self._matches.get(match_id)
            status, now, end = match.status, self._matches.clock(), clock.expiry(match)
            if end is not None and end <= now:
                self._run_out(match, end, now)
                match.version += 1
            else:
                clock.remind(match, now)
            await self._matches.save(match, status, match.seats)
        self._show(match)

    def _run_out(self, match: Match, end: float, now: float) -> None:
        if end < self._online_since(match.guild_id) or now - end > ASLEEP_AFTER:
            clock.restart(match, now)
        elif match.playing and not match.overdue:
            match.overdue = True
        else:
            endings.close(match, "idle" if match.playing else "expired", now)
