"""Running a coroutine until a signal says to stop."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.hosting import signals

T = TypeVar("T")


def stop_requested() -> asyncio.Event:
    """Return an event that is set by Ctrl+C or SIGTERM, even by one that came before this call."""
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()

    def set_stop() -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    signals.listen(set_stop)
    return stop


async def unless_stopped(stop: asyncio.Event, work: Coroutine[Any, Any, T]) -> T | None:
    """Return the result of `work`. If `stop` is set first, cancel the work, wait for it to end, and return None."""
    task = asyncio.create_task(work)
    stopped = asyncio.create_task(stop.wait())
    await asyncio.wait((task, stopped), return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    while not task.done():
        task.cancel()  # Again if need be: `asyncio.wait_for` can swallow a cancellation.
        await asyncio.wait([task], timeout=1)
    return None if task.cancelled() else task.result()
