"""How a running bot shows `status` that it is alive: a small file beside the database, touched every second."""

import asyncio
import time
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from bot.matches.jobs.availability import Availability
from bot.store.files import OWNER_ONLY

TOUCH_SECONDS = 1
SILENT_AFTER_SECONDS = 15


class Contact(StrEnum):
    """The state of the bot's connection to Discord, as it is written in the file."""

    CONNECTED = "connected"
    NOT_CONNECTED = "not connected"
    UNANSWERED = "unanswered"
    """The gateway is up, but requests do not complete."""
    SILENT = "silent"
    """The file is missing, or has not been touched of late. This one is never written."""


def path_for(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


async def keep_current(database: Path, availability: Availability) -> None:
    """Touch the status file every second. Each touch begins on the event loop, so they stop if that hangs."""
    while True:
        on_gateway = Contact.UNANSWERED if availability.api_is_down else Contact.CONNECTED
        await asyncio.to_thread(write, database, on_gateway if availability.is_connected else Contact.NOT_CONNECTED)
        await asyncio.sleep(TOUCH_SECONDS)


def write(database: Path, contact: Contact) -> None:
    """Touch the file, and write `contact` in it only if that has changed, so that a reader does not find it empty."""
    path = path_for(database)
    word = contact.encode()
    with suppress(OSError):  # Play matters more. `status` will report the silence.
        path.touch(OWNER_ONLY)
        if path.read_bytes() != word:
            path.write_bytes(word)


def contact(database: Path) -> Contact:
    """Return what the file says of a running bot."""
    path = path_for(database)
    try:
        age_seconds = abs(time.time() - path.stat().st_mtime)  # The clock may have been set back.
        return Contact.SILENT if age_seconds > SILENT_AFTER_SECONDS else Contact(path.read_text("ascii"))
    except OSError:
        return Contact.SILENT
    except ValueError:  # The bot is changing it just now.
        return Contact.NOT_CONNECTED
