"""`little-big-monster check`: the settings, the database and the login. It can run beside the bot."""

import asyncio
import tempfile
from pathlib import Path

import discord

from bot.config import Settings, SetupError
from bot.hosting.login import invite_link, plain_failures
from bot.matches.archive import Archive
from bot.matches.errors import Refusal
from bot.store import matches as store
from bot.store.database import Database, corrupt, diagnose
from bot.store.errors import StoreError, UnusableDatabase

LOGIN_SECONDS = 20


async def check(settings: Settings) -> bool:
    """Print a line for each part, and say whether all is well."""
    well = True
    for name, part in (("Settings", _settings), ("Database", _database), ("Login", _login)):
        if name == "Login" and not _has_token(settings):
            print("Login: not tried, for want of a token.")
            continue
        try:
            print(f"{name}: ok. {await part(settings)}")
        except (SetupError, UnusableDatabase) as error:
            print(f"{name}: PROBLEM. {error}")
            well = False
    return well


def _has_token(settings: Settings) -> bool:
    try:
        return bool(settings.require_token())
    except SetupError:
        return False


async def _settings(settings: Settings) -> str:
    settings.require_token()
    return "A token is set."


def _exists(path: Path) -> bool:
    """Whether the database is there. If it is not, it must be possible to create it."""
    try:
        if path.exists():
            return True
        with tempfile.TemporaryFile(dir=next(folder for folder in path.absolute().parents if folder.exists())):
            return False
    except OSError as error:
        raise SetupError(diagnose(path, error)) from None


async def _database(settings: Settings) -> str:
    path = settings.database
    if not _exists(path):
        return f"{path} will be created at the first start."
    db = Database(path)
    await db.open()
    try:
        if (await db.read("PRAGMA integrity_check(1)"))[0][0] != "ok":
            raise StoreError
        archive, match_ids = Archive(db), await store.every_id(db)
        damaged = [match_id for match_id in match_ids if not await replays(archive, match_id)]
    except StoreError:
        raise SetupError(corrupt(path)) from None
    finally:
        await db.close()
    if damaged:
        raise SetupError(
            f"{len(damaged)} of {len(match_ids)} matches do not replay to their stored position"
            f" ({', '.join(damaged[:10])}): restore a backup, or carry on without them, as they harm no other match."
        )
    return f"{path} is intact, and the logs of all its matches ({len(match_ids)}) replay."


async def replays(archive: Archive, match_id: str) -> bool:
    """Whether a match can be read, and its log leads to its position."""
    try:
        match = await archive.get(match_id)
        log = await store.log(archive.db, match_id, match.revision)
        return len(log) == match.revision and (
            not match.progress or (await archive.whole(match)).state == match.progress.state
        )
    except Refusal:
        return False


async def _login(settings: Settings) -> str:
    async with discord.Client(intents=discord.Intents.none()) as client:
        with plain_failures():
            await asyncio.wait_for(client.login(settings.require_token()), LOGIN_SECONDS)
        return f"The bot is {client.user}. Invite it to a server with this link:\n{invite_link(client)}"
