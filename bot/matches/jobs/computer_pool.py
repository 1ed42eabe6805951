"""The worker processes in which the computer players think."""

import logging
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from bot.runtime.pool import Pool
from rules_engine import Event, View, ai

log = logging.getLogger(__name__)
T = TypeVar("T")

LONGEST_THOUGHT = 1.0
SHORTEST_THOUGHT = 0.02


class ComputerPool(Pool):
    """Asks workers for moves, and shares the thinking time among the questions that wait."""

    def __init__(self, size: int, rng: Random) -> None:
        super().__init__(size)
        self._rng = rng

    def seconds(self) -> float:
        """The time for one decision: less when the queue is long, so that the whole queue takes about a second."""
        share = min(1, self.size / max(1, self.questions))
        return max(SHORTEST_THOUGHT, LONGEST_THOUGHT * share)

    async def choose(self, view: View, level: str, history: Sequence[Event]) -> str:
        """As `ai.choose`."""
        moves = view.moves()
        if len(moves) == 1:
            return moves[0]
        return await self._think(ai.choose, view, level, history) or self._any_move(view)

    async def plan(self, view: View, level: str, history: Sequence[Event]) -> list[str]:
        """As `ai.plan`."""
        return await self._think(ai.plan, view, level, history) or [self._any_move(view)]

    def _any_move(self, view: View) -> str:
        log.error("No worker could choose a move, so the computer plays one at random")
        return self._rng.choice(view.moves())

    async def _think(self, player: Callable[..., T], view: View, level: str, history: Sequence[Event]) -> T | None:
        async with self._turn():
            seconds = self.seconds()  # It depends on the queue, so it is known only now.
            arguments = (view, level, Random(self._rng.getrandbits(64)), history, seconds)
            return await self._call(player, arguments, seconds)
