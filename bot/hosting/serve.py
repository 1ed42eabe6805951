"""Running until a signal says to stop."""

import asyncio
import gc
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.client import Bot, create_bot
from bot.config import Settings
from bot.hosting.lock import sole_use
from bot.hosting.login import invite_link, plain_failures

CLOSE_SECONDS = 4


def stop_requested() -> asyncio.Event:
    """An event that Ctrl+C or SIGTERM sets. `loop.add_signal_handler` would not work on Windows."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


async def until(stop: asyncio.Event, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Wait for `work` to end or `stop` to be set. The work's task is returned, and may still be running."""
    task, stopped = asyncio.create_task(work), asyncio.create_task(stop.wait())
    await asyncio.wait((task, stopped), return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    return task


async def serve(settings: Settings) -> None:
    token, stop = settings.require_token(), stop_requested()
    with sole_use(settings.database):
        bot = create_bot(settings)
        await bot.db.open()  # A bad file is reported before the network is tried.
        running = await until(stop, _run(bot, token))
        if not bot.router.buttons:
            running.cancel()  # It was still logging in.
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), CLOSE_SECONDS)
        running.cancel()
        await bot.db.close()
        with suppress(asyncio.CancelledError):
            await running


def _collect_less_often() -> None:
    """With Python's defaults, the garbage collector takes a tenth of the time of a click.

    Full collections stay as frequent, or the reference cycles that each interaction leaves would pile up.
    """
    gc.freeze()
    gc.set_threshold(2000, 5, 5)


async def _run(bot: Bot, token: str) -> None:
    with plain_failures():
        await bot.login(token)
        _collect_less_often()
        print(f"Logged in as {bot.user}. Invite the bot to a server with this link:\n{invite_link(bot)}", flush=True)
        await bot.connect()
