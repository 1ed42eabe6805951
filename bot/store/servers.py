"""A server's data: finding it, and deleting it while the bot runs.

The tables are found from the schema, so a new one needs nothing here if it names its columns as the others do.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.store import people, settings
from bot.store.database import Database, Values
from bot.store.erasures import ErasureList
from bot.store.errors import StoreError
from bot.store.matches import NO_SERVER
from bot.store.personal import PERSONAL_TABLES

BATCH = 10
IDLE_DAYS = 30
"""A game that is played through a user install counts as abandoned after this long."""

_GUESTS_PLAYING = f"ended_at IS NULL AND place_kind != 'channel' AND active_at > :now - {IDLE_DAYS} * 24 * 3600"
_TABLES_WITH_GUILD_ID = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND columns.name = 'guild_id' ORDER BY tables.name"""
_DELETED_UNTIL = "servers_deleted_until"


class Server(NamedTuple):
    """A server of which something is stored."""

    guild_id: int
    matches: int
    players: int
    had_the_bot: bool
    """Whether the bot was ever added. False if all its rows could have come from people's own installs."""
    in_use: bool
    """Whether a game is in progress there through someone's own install."""


class InUse(Exception):
    """A game is being played on the server, so the deletion stopped."""


async def stored(db: Database, now: float) -> list[Server]:
    """Return every server that has a row, in the order of their ids."""
    had_the_bot = await _count_by_server(db, "matches WHERE place_kind = 'channel'")
    for (table,) in await db.read(_TABLES_WITH_GUILD_ID):
        if table not in ("matches", "players"):  # Ratings, settings and the like need the bot.
            had_the_bot |= await _count_by_server(db, f'"{table}"')
    in_use = await _count_by_server(db, f"matches WHERE {_GUESTS_PLAYING}", {"now": now})
    matches = await _count_by_server(db, "matches")
    players = await _count_by_server(db, "players")
    every_id = {each for each in (*had_the_bot, *matches, *players) if isinstance(each, int) and each != NO_SERVER}
    return [
        Server(each, matches.get(each, 0), players.get(each, 0), each in had_the_bot, each in in_use)
        for each in sorted(every_id)
    ]


async def _count_by_server(db: Database, source: str, values: Values = ()) -> dict[int, int]:
    found = await db.read(f"SELECT guild_id, count(*) FROM {source} GROUP BY guild_id", values)
    return {row[0]: row[1] for row in found}


async def _conditions(db: Database) -> dict[str, str]:
    """Return, by table, the SQL condition for the rows of the server `:guild`. A match's rows cascade with it."""
    by_player = defaultdict(list)
    for table, owner in await db.read(PERSONAL_TABLES):
        by_player[table].append(f"{owner} IN (SELECT id FROM players WHERE guild_id = :guild)")
    conditions = {table: " OR ".join(each) for table, each in by_player.items()}
    for (table,) in await db.read(_TABLES_WITH_GUILD_ID):
        conditions[table] = "guild_id = :guild"
    return conditions


async def delete_listed(db: Database, erasures: ErasureList) -> None:
    """Delete the servers that `erasures` has gained since the last call. Raises OSError or StoreError.

    Only the process that holds the lock may call this. Up to version 3.51.2, SQLite can lose a commit when one
    connection writes while another makes a checkpoint: see "The WAL-Reset Bug" in https://sqlite.org/wal.html.
    """
    for guild_id, listed_at in await still_listed(db, erasures):
        with suppress(InUse):
            await delete(db, guild_id, listed_at)
        await settings.set_fact(db, _DELETED_UNTIL, str(listed_at))


async def still_listed(db: Database, erasures: ErasureList) -> list[tuple[int, float]]:
    """Return the servers that wait to be deleted, each with the time at which it was listed."""
    listed = await asyncio.to_thread(erasures.read, "server")
    done_until = float(await settings.fact(db, _DELETED_UNTIL) or 0) if listed else 0
    return [(guild_id, listed_at) for guild_id, listed_at in listed if listed_at > done_until]


async def delete(db: Database, guild_id: int, now: float) -> None:
    """Delete a server's rows, a few at a time. Raises InUse or StoreError, and can then be called again."""
    # Until the end, a row in `servers` remembers that the bot was here, in case the deletion is cut short.
    marker = "INSERT OR IGNORE INTO servers (guild_id, style) VALUES (?, 'sprites')"
    await _write(db, marker, [(guild_id,)], guild_id, now)
    conditions = await _conditions(db)
    # Matches need their players, and the players lead to the other rows.
    for table in sorted(conditions, key=lambda table: (table == "servers", table == "players", table != "matches")):
        primary_key = await db.read("SELECT name FROM pragma_table_info(?) WHERE pk", (table,))
        key_columns = [name for (name,) in primary_key] or ["rowid"]
        key = ", ".join(f'"{column}"' for column in key_columns)
        placeholders = ", ".join("?" for _ in key_columns)
        keys = await db.read(f'SELECT {key} FROM "{table}" WHERE {conditions[table]}', {"guild": guild_id})
        for start in range(0, len(keys), BATCH):
            batch = [tuple(row) for row in keys[start : start + BATCH]]
            await _write(db, f'DELETE FROM "{table}" WHERE ({key}) = ({placeholders})', batch, guild_id, now)
        if table == "players":
            async with db.transaction() as transaction:
                await people.wipe_deleted_names(transaction)
    if not await db.empty_wal():
        raise StoreError("another program keeps reading it")


async def _write(db: Database, sql: str, batch: Sequence[tuple[object, ...]], guild_id: int, began: float) -> None:
    """Write one batch in a short transaction. Raises InUse if someone is playing on the server."""
    in_use = f"""SELECT 1 FROM matches
                 WHERE guild_id = :guild AND ended_at IS NULL AND (created_at > :now OR {_GUESTS_PLAYING})"""

    async with db.transaction() as transaction:
        if await transaction.read(in_use, {"guild": guild_id, "now": began}):
            raise InUse
        await transaction.write_many(sql, batch)
