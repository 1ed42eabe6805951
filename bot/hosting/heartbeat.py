"""How a running bot shows `status` that it is alive: a small file beside the database, touched every second."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

BEAT_SECONDS = 1
_CONNECTED = b"connected"


class Beat(NamedTuple):
    """The bot's latest sign of life."""

    age: float
    """Seconds."""
    connected: bool


def heartbeat_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


async def keep_beating(database: Path, is_connected: Callable[[], bool]) -> None:
    """Each beat begins on the event loop, so they stop if that hangs."""
    while True:
        await asyncio.to_thread(beat, database, is_connected())
        await asyncio.sleep(BEAT_SECONDS)


def beat(database: Path, connected: bool) -> None:
    """The file is written only when its word changes, so that a reader does not find it empty."""
    path = heartbeat_file(database)
    word = _CONNECTED if connected else b"not connected"
    with suppress(OSError):  # Play matters more. `status` will report the silence.
        path.touch()
        if path.read_bytes() != word:
            path.write_bytes(word)


def last_beat(database: Path) -> Beat | None:
    path = heartbeat_file(database)
    try:
        age = abs(time.time() - path.stat().st_mtime)  # The clock may have been set back.
        return Beat(age, connected=path.read_bytes() == _CONNECTED)
    except OSError:
        return None
