"""The bot or the bare bot, counting its trips to a database's thread, its tasks and its timers.

At SIGUSR1 it writes the counts so far to `counts.json`, in its folder.
"""

import asyncio
import json
import signal
from collections import Counter
from pathlib import Path
from typing import Any

import aiosqlite

FILE = "counts.json"
COUNTED = {
    "trips": (aiosqlite.Connection, "_execute"),
    "tasks": (asyncio.BaseEventLoop, "create_task"),
    "timers": (asyncio.BaseEventLoop, "call_at"),
}
_counts: Counter[str] = Counter()


def _count_calls(name: str, owner: type, method_name: str) -> None:
    method = getattr(owner, method_name)

    def counted(*arguments: Any, **options: Any) -> Any:
        _counts[name] += 1
        return method(*arguments, **options)

    setattr(owner, method_name, counted)


def _write(*_: object) -> None:
    partial = Path("counting")
    partial.write_text(json.dumps({name: _counts[name] for name in COUNTED}))
    partial.rename(FILE)


def _begin() -> None:
    for name, (owner, method_name) in COUNTED.items():
        _count_calls(name, owner, method_name)
    signal.signal(signal.SIGUSR1, _write)


def bot() -> None:
    from bot.__main__ import main

    _begin()
    main()


async def bare() -> None:
    from benchmarks.load import peers

    _begin()
    await peers.bare()
