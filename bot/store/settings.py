"""Each server's settings, and the key-value table `facts`, which holds what the bot notes about itself."""

from typing import NamedTuple

from bot.store.database import Database


class Preferences(NamedTuple):
    """What a server has chosen, as a rule with `/settings`."""

    language: str | None = None
    """The language, or None to follow the server's language in Discord."""
    style: str = "sprites"
    games_channel: int | None = None
    """The channel in which the games that Find arranges get their threads."""
    challenges_in_threads: bool = False
    zone: str | None = None
    """The time zone that was last given to `/event`."""


_COLUMNS = ", ".join(Preferences._fields)


async def preferences(db: Database) -> dict[int, Preferences]:
    found = await db.read_if_intact(f"SELECT guild_id, {_COLUMNS} FROM servers")
    return {guild_id: Preferences(*chosen) for guild_id, *chosen in found}


async def prefer(db: Database, guild_id: int, chosen: Preferences) -> None:
    await db.write(
        f"INSERT OR REPLACE INTO servers (guild_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", (guild_id, *chosen)
    )


async def fact(db: Database, name: str) -> str:
    """Return a fact's value, or "" if it has none or is damaged."""
    found = await db.read("SELECT value FROM facts WHERE name = ?", (name,))
    value = str(found[0][0]) if found else ""
    # A long value ends on a page of its own, and SQLite does not notice if that page has turned to zeros.
    return "" if "\0" in value else value


async def set_fact(db: Database, name: str, value: str) -> None:
    await db.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))
