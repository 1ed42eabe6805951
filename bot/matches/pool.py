"""The worker processes in which computers think, away from the event loop and its GIL."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from bot.matches.errors import Refusal
from rules_engine import Event, View

log = logging.getLogger(__name__)

QUEUE_LIMIT = 64
LONGEST_THOUGHT, SHORTEST_THOUGHT = 1.0, 0.02
HUNG_AFTER = 60


class Pool:
    """Workers start when first needed. One that dies or hangs is replaced, and its question is put again."""

    def __init__(self, size: int, rng: Random) -> None:
        self.size = size
        self.workers: set[Process] = set()
        self.questions = 0
        """How many are being thought about or are waiting."""
        self._rng = rng
        self._idle: list[Process] = []
        self._turns = asyncio.Semaphore(size)

    def seconds(self) -> float:
        """The time for one decision: less when the queue is long, so that the whole queue takes about a second."""
        return max(SHORTEST_THOUGHT, LONGEST_THOUGHT * min(1, self.size / max(1, self.questions)))

    async def choose(self, view: View, level: str, history: Sequence[Event]) -> str:
        moves = view.moves()
        if len(moves) == 1:
            return moves[0]
        if self.questions >= QUEUE_LIMIT:
            raise Refusal("computers_busy")
        self.questions += 1
        try:
            async with self._turns:
                question = pickle.dumps((view, level, self._rng.getrandbits(64), history, self.seconds()))
                for _ in range(self.size + 2):  # Every idle worker may have died.
                    if (move := await self._ask(question)) in moves:
                        return move
        finally:
            self.questions -= 1
        log.error("No worker could choose a move, so the computer plays one at random")
        return self._rng.choice(moves)

    async def _ask(self, question: bytes) -> str:
        """The answer, or nothing if the worker failed."""
        worker, answer = None, ""
        try:
            worker = self._idle.pop() if self._idle else await self._start()
            assert worker.stdin and worker.stdout
            async with asyncio.timeout(HUNG_AFTER):
                worker.stdin.write(question)
                await worker.stdin.drain()
                answer = (await worker.stdout.readline()).decode().strip()
        except OSError as error:
            log.warning("A computer's worker process failed: %r", error)
        finally:
            if worker and answer:
                self._idle.append(worker)
            elif worker:
                await self._end(worker)
        return answer

    async def _start(self) -> Process:
        environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        worker = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot.matches.worker", stdin=PIPE, stdout=PIPE, env=environment, cwd=_ROOT
        )
        self.workers.add(worker)
        return worker

    async def _end(self, worker: Process) -> None:
        self.workers.discard(worker)
        if worker.stdin:
            worker.stdin.close()
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()

    async def close(self) -> None:
        self._idle.clear()
        for worker in list(self.workers):
            await self._end(worker)


_ROOT = Path(__file__).parents[2]
"""The folder that holds the `bot` package, so that a worker runs the same code as the bot."""
