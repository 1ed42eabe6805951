"""The set-up of logging: what the host sees in the console."""

import io
import logging
import sys

from bot.store.errors import DamagedPage


def set_up() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A Windows console cannot show every name.
    console = logging.StreamHandler()
    console.addFilter(is_worth_showing)
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=[console]
    )
    logging.getLogger("bot").setLevel(logging.INFO)


def is_worth_showing(record: logging.LogRecord) -> bool:
    mentioned = [*(record.args or ()), *(record.exc_info or ())]
    if any(isinstance(each, DamagedPage) for each in mentioned):
        return False  # The database has said so once, with the remedy. Each query that fails would say it again.
    # discord.py warns that it cannot do voice, and that the client which only tests a login has no intents.
    needless = ("voice will NOT", "Guilds intent")
    return not (record.name.startswith("discord.") and any(words in record.getMessage() for words in needless))
