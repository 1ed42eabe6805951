"""The bot, with clocks that `Process.skip` can move on. They stay moved when it is started again."""

import asyncio
import signal
import time
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import aiohttp
import discord

TARGET = "tests.loopback.clock:main"
ORDER = "skip.txt"
"""In the bot's folder: how many seconds to skip. It is deleted once they have been."""
_TOTAL = Path("skipped.txt")


def main() -> None:
    from bot.__main__ import main as run_the_bot

    skipped = float(_TOTAL.read_text()) if _TOTAL.exists() else 0.0

    def skip(*_: object) -> None:
        nonlocal skipped
        skipped += float(Path(ORDER).read_text())
        _TOTAL.write_text(str(skipped))
        asyncio.get_running_loop().call_soon_threadsafe(Path(ORDER).unlink)  # This also wakes it for timers now due.

    real_monotonic = time.monotonic
    real_utcnow = discord.utils.utcnow
    time.monotonic = lambda: real_monotonic() + skipped
    discord.utils.utcnow = lambda: real_utcnow() + timedelta(seconds=skipped)
    receive = aiohttp.ClientWebSocketResponse.receive
    # Without a timeout, or each skip would be taken for a gateway that had gone silent.
    patch.object(aiohttp.ClientWebSocketResponse, "receive", lambda socket, timeout=None: receive(socket)).start()
    signal.signal(signal.SIGUSR1, skip)
    run_the_bot()
