"""A pool of worker processes, which do slow work away from the event loop and its GIL."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from bot.runtime.refusal import Refusal
from bot.runtime.worker import LENGTH_PREFIX

log = logging.getLogger(__name__)

T = TypeVar("T")

QUEUE_LIMIT = 64
MAX_THINKING_SECONDS = 1.0
MIN_THINKING_SECONDS = 0.02
HUNG_AFTER_SECONDS = 4
"""A worker that is this late with its result is replaced."""
STARTUP_SECONDS = 15
"""The extra time that a new worker gets, to load Python and the engine on a busy machine."""

_ROOT = Path(__file__).parents[2]
"""The folder that holds the `bot` package, so that a worker runs the same code as the bot."""


class Pool:
    """Runs functions in processes that start on demand. One that dies or hangs is replaced, and its call retried."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.workers: set[Process] = set()
        self.pending_calls = 0
        self._idle: list[Process] = []
        self._free_workers = asyncio.Semaphore(size)

    async def call(self, function: Callable[..., T], *arguments: object, seconds: float) -> T | None:
        """Run a picklable function that should take at most `seconds`. Return its result, or None if it fails."""
        async with self._free_worker():
            return await self._call(function, arguments, seconds)

    def seconds(self) -> float:
        """Return the time for one search: less when the queue is long, so that all of it takes a few seconds."""
        share = min(1, self.size / max(1, self.pending_calls))
        return max(MIN_THINKING_SECONDS, MAX_THINKING_SECONDS * share)

    async def search(self, function: Callable[..., T], *arguments: object) -> T | None:
        """Run a function as `call` does, and give it the `seconds` that it may take as its last argument."""
        async with self._free_worker():
            seconds = self.seconds()  # It depends on the queue, so it is known only now.
            return await self._call(function, (*arguments, seconds), seconds)

    @asynccontextmanager
    async def _free_worker(self) -> AsyncIterator[None]:
        """Wait for a worker to be free, and reserve it for the block. Raise a Refusal if the queue is full."""
        if self.pending_calls >= QUEUE_LIMIT:
            raise Refusal("computers_busy")
        self.pending_calls += 1
        try:
            async with self._free_workers:
                yield
        finally:
            self.pending_calls -= 1

    async def _call(self, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T | None:
        request = pickle.dumps((function, arguments))
        for _ in range(self.size + 2):  # Every idle worker may have died.
            if answer := await self._ask_a_worker(request, seconds):
                result, failure = cast(tuple[T | None, str], pickle.loads(answer))
                if failure:
                    log.error("A worker's job failed:\n%s", failure)
                return result
        return None

    async def _ask_a_worker(self, request: bytes, seconds: float) -> bytes:
        """Send a pickled call to a worker. Return its pickled answer, or empty bytes if the worker failed."""
        timeout = seconds + HUNG_AFTER_SECONDS + (0 if self._idle else STARTUP_SECONDS)
        worker = None
        answer = b""
        try:
            worker = self._idle.pop() if self._idle else await self._start()
            assert worker.stdin and worker.stdout
            async with asyncio.timeout(timeout):
                worker.stdin.write(request)
                await worker.stdin.drain()
                [length] = LENGTH_PREFIX.unpack(await worker.stdout.readexactly(LENGTH_PREFIX.size))
                answer = await worker.stdout.readexactly(length)
        except (OSError, asyncio.IncompleteReadError) as error:
            log.warning("A worker process failed: %r", error)
        finally:
            if worker and answer:
                self._idle.append(worker)
            elif worker:
                await self._end(worker)
        return answer

    async def _start(self) -> Process:
        environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.runtime.worker"),
            stdin=PIPE,
            stdout=PIPE,
            env=environment,
            cwd=_ROOT,
            start_new_session=True,  # So that Ctrl+C, which is the bot's to handle, does not reach it as it starts.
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
