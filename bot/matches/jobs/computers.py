"""Plays the computers' turns and works out hints, in worker processes."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from cachetools import LRUCache

from bot.matches.actions import turns
from bot.matches.jobs.failing_matches import FailingMatches
from bot.matches.model.errors import Stale
from bot.matches.model.match import Match
from bot.matches.model.scene import scene
from bot.matches.service import Matches
from bot.runtime.back_off import BackOff
from bot.runtime.pool import QUEUE_LIMIT, Pool
from bot.runtime.scheduler import Scheduler, report
from bot.runtime.time import NEVER
from bot.store import matches as store
from bot.store.errors import StoreError
from rules_engine import Event, State, View, ai
from rules_engine.ai import Level

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_THINKING_SECONDS = 1.0
MIN_THINKING_SECONDS = 0.02


class ComputerPool(Pool):
    """Gets the computers' moves from worker processes, and shares the thinking time among the calls that wait."""

    def __init__(self, size: int, rng: Random) -> None:
        super().__init__(size)
        self._rng = rng

    def seconds(self) -> float:
        """Return the time for one decision: less when the queue is long, so that all of it takes about a second."""
        share = min(1, self.size / max(1, self.pending_calls))
        return max(MIN_THINKING_SECONDS, MAX_THINKING_SECONDS * share)

    async def choose(self, view: View, level: str, history: Sequence[Event]) -> str:
        """Return the move that `ai.choose` picks, or a random one if the workers fail."""
        moves = view.moves()
        if len(moves) == 1:
            return moves[0]
        return await self._think(ai.choose, view, level, history) or self._random_move(view)

    async def plan(self, view: View, level: str, history: Sequence[Event]) -> list[str]:
        """Return the moves that `ai.plan` picks, or one random move if the workers fail."""
        return await self._think(ai.plan, view, level, history) or [self._random_move(view)]

    def _random_move(self, view: View) -> str:
        log.error("No worker could choose a move, so the computer plays one at random")
        return self._rng.choice(view.moves())

    async def _think(self, player: Callable[..., T], view: View, level: str, history: Sequence[Event]) -> T | None:
        async with self._free_worker():
            seconds = self.seconds()  # It depends on the queue, so it is known only now.
            arguments = (view, level, Random(self._rng.getrandbits(64)), history, seconds)
            return await self._call(player, arguments, seconds)


MAX_THINKING_MATCHES = QUEUE_LIMIT * 3 // 4
"""The most matches to think about at once. The rest of the pool's queue is for hints."""


class Computers:
    """Plays the computers' turns, and works out hints."""

    def __init__(
        self, matches: Matches, scheduler: Scheduler, pool: ComputerPool, show: Callable[[Match], None]
    ) -> None:
        self._matches = matches
        self._scheduler = scheduler
        self._pool = pool
        self._show = show
        self._thinking: set[str] = set()
        self._failing = FailingMatches(scheduler.clock)
        self._back_off = BackOff(scheduler.clock)
        self._hints_by_position: LRUCache[tuple[str, State], list[str]] = LRUCache(1000)
        matches.listeners.append(self._on_save)

    def _on_save(self, match: Match) -> None:
        if match.clock.think_at is not None and match.id not in self._thinking:
            self._scheduler.wake(self.run, self._scheduler.clock.of(match.clock.think_at))

    async def run(self) -> float:
        """Start the computers' turns that are due, and return when the next one is."""
        if self._back_off.until > self._scheduler.clock():
            return self._back_off.until
        soonest = NEVER
        for match_id, think_at in await store.thinking(self._matches.db, MAX_THINKING_MATCHES + 1 + len(self._failing)):
            due = self._failing.due(match_id, self._scheduler.clock.of(think_at))
            if due > self._scheduler.clock():
                soonest = min(soonest, due)
            elif match_id not in self._thinking and len(self._thinking) < MAX_THINKING_MATCHES:
                self._thinking.add(match_id)
                self._scheduler.spawn(self._try_to_take_turn(match_id))
        return soonest

    async def _try_to_take_turn(self, match_id: str) -> None:
        try:
            # Stale means that the position changed while the computer was thinking.
            with self._failing.delaying_on_error(match_id, "The computer"), suppress(Stale):
                await self._take_turn(match_id)
        except StoreError as error:
            if self._back_off.failed():
                report(error, "The computers")
        finally:
            self._thinking.discard(match_id)
            self._scheduler.wake(self.run)

    async def _take_turn(self, match_id: str) -> None:
        """Play a computer's turn. Each move is saved as it is made, and the table is redrawn once, at the end."""
        match = await self._matches.get(match_id)
        while match.clock.think_at is not None and not match.change.turn_passed:
            if match.clock.think_at > self._scheduler.clock.wall():
                return
            view, events = await self._knowledge(match)
            level = match.seats[match.turn].computer or turns.DEFAULT_LEVEL
            move = await self._pool.choose(view, level, events)
            match = await self._matches.play_for_computer(match_id, move, match.revision)
            self._back_off.succeeded()
        if match.change.turn_passed:
            self._show(match)

    async def _knowledge(self, match: Match) -> tuple[View, list[Event]]:
        """Return what the seat on turn sees and has seen. Only in a game with secrets is the whole past read."""
        past = await self._matches.history_if_intact(match) if match.rules.secret else None
        seen = scene(match, match.turn, past)
        return seen.view, [event for turn in seen.turns for event in turn]

    async def hint_line(self, match: Match) -> list[str]:
        """Return the best moves for the rest of the turn, as far as they can be planned.

        Someone who follows a hint and asks again gets the same plan, rather than a new one that contradicts it.
        """
        view, events = await self._knowledge(match)
        line = self._hints_by_position.get((match.id, match.state))
        if line is None:
            line = await self._pool.plan(view, Level.HARD, events)
            state = match.state
            for played, move in enumerate(line):
                self._hints_by_position[match.id, state] = line[played:]
                state = state.play(move)
        if not match.aided:
            await self._matches.note_aid(match.id)
        return line
