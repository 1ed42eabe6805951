"""The worker processes in which the computer players think."""

import logging
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from bot.runtime.pool import Pool
from rules_engine import Event, View, ai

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
