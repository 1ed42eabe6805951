"""What the delivery tests look at, and how they break the simulated Discord and the database."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

from bot.ui.routes import decode
from tests.club import buttons

POST = "POST", "/channels/*/messages"
EDIT = "PATCH", "/channels/*/messages/*"
DELETE = "DELETE", "/channels/*/messages/*"
EVERYTHING = "*", "*"


def revision(message):
    """The revision that a table or a panel shows."""
    return decode(buttons(message, "more")[0]["custom_id"]).revision


async def is_current(club, channel=None):
    return revision(club.table(channel)) == (await club.match(channel)).revision


@contextmanager
def failing(club, route, status, code=0):
    club.env.inject_error(*route, status=status, code=code, times=None)
    fault = club.env.backend.faults[-1]
    yield
    club.env.backend.faults.remove(fault)


async def more_channels(club, count):
    channels = [club.guild.create_text_channel(f"room-{number}") for number in range(count)]
    await club.env.settle()
    return channels


@asynccontextmanager
async def broken_database(club, how):
    async def pragma(setting):
        async with club.bot.db.transaction() as transaction:
            await transaction.read(f"PRAGMA {setting}")

    with closing(sqlite3.connect(club.settings.database, isolation_level=None)) as other:
        if how == "locked":
            other.execute("BEGIN IMMEDIATE")
        elif how == "read-only":
            await pragma("query_only = ON")
        else:  # The position is written, and then there is no more room.
            other.execute("CREATE TABLE ballast (x)")
            fill = "INSERT INTO ballast VALUES (zeroblob(99999))"
            other.execute(f"CREATE TRIGGER fill AFTER UPDATE OF version ON matches BEGIN {fill}; END")
            await pragma("max_page_count = 1")
        yield
    await pragma("query_only = OFF")
    await pragma("max_page_count = 1000000")
