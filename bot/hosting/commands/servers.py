"""`little-big-monster servers`: lists the servers that have removed the bot, and deletes their data if told to."""

import asyncio
import time

import discord

from bot.config import Settings, SetupError
from bot.gateway.access import is_member
from bot.hosting.commands.login import logged_in
from bot.hosting.safeguards import inspection, lock
from bot.hosting.safeguards.ownership import require_own_database
from bot.store import servers as store
from bot.store.backup_folder import BackupFolder
from bot.store.database import Database, require_database
from bot.store.erasures import ErasureList
from bot.store.errors import StoreError, UnusableDatabase
from bot.store.servers import Server

DELETE_TIMEOUT_SECONDS = 600
"""How long a running bot is given to delete one server."""


async def servers(settings: Settings, delete: bool) -> int:
    """Print the list, and return how many servers are on it. Raises SetupError or UnusableDatabase."""
    path = settings.database
    require_database(path)
    if inspection.needs_upgrade(path):
        raise SetupError(f"{path} is an earlier release's: start the bot once, which upgrades it, then try again.")
    async with logged_in(settings) as client:
        await require_own_database(client, path)  # Another application is in none of the servers.
        try:
            async with Database(path) as db:
                erasures = ErasureList(BackupFolder(path, settings.backup_dir).erasures_file)
                return await _list_servers(client, db, erasures if delete else None)
        except StoreError as error:
            raise UnusableDatabase(f"The database {path} could not be used just now ({error}): try again.") from None


async def _list_servers(client: discord.Client, db: Database, erasures: ErasureList | None) -> int:
    """Print the servers that no longer have the bot. Given `erasures` to record it in, also delete their data."""
    stored = await store.stored(db, time.time())  # First, so that a server that adds the bot meanwhile is not listed.
    present = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
    absent = [server for server in stored if server.guild_id not in present]
    removed = [server for server in absent if server.had_the_bot]
    print(f"Servers that have removed the bot: {len(removed)}.", flush=True)
    for server in removed:
        print(f"{_describe(server)}{await _delete_if_asked(server, client, db, erasures)}", flush=True)
    if guests := [server for server in absent if not server.had_the_bot]:
        print(
            f"Servers that show no sign of ever having had the bot: {len(guests)}."
            " People played there through their own install, so these are never deleted."
        )
        print("\n".join(map(_describe, guests)))
    if removed and not erasures:
        print("Nothing was deleted. To delete the data of those that removed it: little-big-monster servers --delete")
    return len(removed)


def _describe(server: Server) -> str:
    return f"  {server.guild_id} (matches: {server.matches}, players: {server.players})"


async def _delete_if_asked(server: Server, client: discord.Client, db: Database, erasures: ErasureList | None) -> str:
    """Delete a server's data if that is asked for and safe. Return the end of its line in the list."""
    in_use = ": kept while people have a game in progress there."
    if server.in_use:
        return in_use
    if not erasures:
        return ""
    now = time.time()
    if await is_member(client, server.guild_id):
        return ": kept, since the bot is there after all."
    try:
        erasures.add("server", [server.guild_id], now)
        await _wait_until_deleted(db, erasures)
    except OSError as error:
        raise SetupError(f"{erasures.path} cannot be written ({error.strerror}): run this as the bot's user.") from None
    return in_use if server.guild_id in [each.guild_id for each in await store.stored(db, now)] else ": deleted."


async def _wait_until_deleted(db: Database, erasures: ErasureList) -> None:
    """Wait for the running bot to delete the listed servers, so that only one process writes. With none, do it here."""
    give_up_at = time.monotonic() + DELETE_TIMEOUT_SECONDS
    while await store.still_listed(db, erasures):
        if not lock.is_in_use(db.path):
            with lock.lock_database(db.path):
                await store.delete_listed(db, erasures)
        elif time.monotonic() > give_up_at:
            raise SetupError(f"The bot has not yet deleted the servers listed in {erasures.path}: look at its log.")
        else:
            await asyncio.sleep(0.2)
