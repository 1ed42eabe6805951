"""The scheduler's chore for computers: whichever match says that a computer is to move gets its move."""

from collections.abc import Callable

from bot.matches import clock, turns
from bot.matches.errors import Refusal, Stale, Unreadable
from bot.matches.match import Match
from bot.matches.pool import QUEUE_LIMIT, Pool
from bot.matches.scene import Scene, scene
from bot.matches.scheduler import NEVER, RETRY_SECONDS, Scheduler, Snooze, report
from bot.matches.service import Matches
from bot.store import matches as store

AT_ONCE = QUEUE_LIMIT * 3 // 4
"""The rest of the queue is for hints. Further matches wait in the database."""


class Computers:
    def __init__(self, matches: Matches, scheduler: Scheduler, pool: Pool, show: Callable[[Match], None]) -> None:
        self._matches = matches
        self._scheduler = scheduler
        self._pool = pool
        self._show = show
        self._thinking: set[str] = set()
        self._snooze = Snooze(matches.clock)
        matches.listeners.append(self._saved)

    def _saved(self, match: Match) -> None:
        if match.think_at is not None and match.id not in self._thinking:
            self._scheduler.wake(self.run, match.think_at)

    async def run(self) -> float:
        soonest = NEVER
        for match_id, think_at in await store.thinking(self._matches.db, AT_ONCE + 1 + len(self._snooze)):
            due = self._snooze.due(match_id, think_at)
            if due > self._matches.clock():
                soonest = min(soonest, due)
            elif match_id not in self._thinking and len(self._thinking) < AT_ONCE:
                self._thinking.add(match_id)
                self._scheduler.spawn(self._take_turn(match_id))
        return soonest

    async def _take_turn(self, match_id: str) -> None:
        """Each decision is saved as it is made, and the table is shown once, when the turn has passed."""
        try:
            match = await self._matches.get(match_id)
            while match.think_at is not None and match.think_at <= self._matches.clock() and not match.turn_passed:
                move, _ = await self._think(match, match.seats[match.turn].computer or turns.STAND_IN)
                match = await self._matches.play_for_computer(match_id, move, match.revision)
            if match.turn_passed:
                self._show(match)
        except Stale:
            pass  # The answer was to a position that has since changed.
        except Refusal as refusal:
            self._snooze.add(match_id, clock.HOUR if isinstance(refusal, Unreadable) else RETRY_SECONDS)
        except Exception as error:
            report(error, f"The computer in match {match_id}")
            self._snooze.add(match_id, RETRY_SECONDS)
        finally:
            self._thinking.discard(match_id)
            self._scheduler.wake(self.run)

    async def _think(self, match: Match, level: str) -> tuple[str, Scene]:
        """Only a game with secrets has anything to learn from its past."""
        known = scene(match, match.turn, await self._matches.whole(match) if match.rules.secret else None)
        return await self._pool.choose(known.view, level, [event for turn in known.turns for event in turn]), known

    async def hint(self, match: Match) -> tuple[str, Scene]:
        """A move for the person whose turn it is, and all that it was chosen from."""
        return await self._think(match, "hard")
