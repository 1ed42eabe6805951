"""Plays the computers' turns and works out hints, in worker processes."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from cachetools import LRUCache

from bot.matches.actions import turns
from bot.matches.model.errors import Stale
from bot.matches.model.match import Match
from bot.matches.model.scene import scene
from bot.matches.service import Matches
from bot.runtime.pool import QUEUE_LIMIT, Pool
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.store import matches as store
from rules_engine import Event, State, View, ai
from rules_engine.ai import Level

log = logging.getLogger(__name__)
T = TypeVar("T")


class ComputerPool(Pool):
    """Gets the computers' moves from worker processes."""

    def __init__(self, size: int, rng: Random) -> None:
        super().__init__(size)
        self._rng = rng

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
        return await self.search(player, view, level, Random(self._rng.getrandbits(64)), history)


MAX_THINKING_MATCHES = QUEUE_LIMIT * 3 // 4
"""The most matches to think about at once. The rest of the pool's queue is for hints."""


class Computers:
    """Plays the computers' turns, and works out hints."""

    def __init__(
        self, matches: Matches, scheduler: Scheduler, pool: ComputerPool, show: Callable[[Match], None]
    ) -> None:
        self._matches = matches
        self._clock = scheduler.clock
        self._pool = pool
        self._show = show
        self._moving = scheduler.job("The computer of match {}", self._move, at_once=MAX_THINKING_MATCHES)
        self._hints_by_position: LRUCache[tuple[str, State], list[str]] = LRUCache(1000)
        matches.listeners.append(self._start_if_to_move)

    def _start_if_to_move(self, match: Match) -> None:
        if match.clock.think_at is not None:
            self._moving.start(match.id, at=self._clock.of(match.clock.think_at))

    async def recover(self) -> None:
        """Start the turns that were waiting when the bot last stopped."""
        for match_id in await store.thinking(self._matches.db):
            self._moving.start(match_id)

    async def _move(self, match_id: str) -> None:
        """Make a computer's next move. Saving it starts the one after, and the table is redrawn at the turn's end."""
        try:
            match = await self._matches.get(match_id)
        except Refusal:  # It is erased, or damaged.
            return
        if match.clock.think_at is None or match.clock.think_at > self._clock.wall():
            self._start_if_to_move(match)
            return
        view, events = await self._knowledge(match)
        move = await self._pool.choose(view, match.seats[match.turn].computer or turns.DEFAULT_LEVEL, events)
        with suppress(Stale):  # The position changed while the computer was thinking.
            match = await self._matches.play_for_computer(match_id, move, match.revision)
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
