"""`little-big-monster check`: the settings, the database and the login. It can run beside the bot."""

import asyncio
import tempfile
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import discord

from bot.config import Settings, SetupError
from bot.hosting.login import invite_link, plain_failures
from bot.matches.archive import Archive
from bot.matches.errors import Refusal
from bot.ownership import require_own_database
from bot.store import inspection
from bot.store import matches as store
from bot.store.backup import backup
from bot.store.database import Database, corrupt, diagnose
from bot.store.errors import StoreError, UnusableDatabase

LOGIN_SECONDS = 20


async def check(settings: Settings) -> bool:
    """Print a line for each part, and say whether all is well."""
    passed = [await _report("Settings", _settings(settings)), await _report("Database", _database(settings))]
    if _has_token(settings):
        passed.append(await _report("Login", _login(settings)))
    else:
        print("Login: not tried, for want of a token.")
    return all(passed)


async def _report(name: str, test: Awaitable[str]) -> bool:
    try:
        print(f"{name}: ok. {await test}")
    except (SetupError, UnusableDatabase) as error:
        print(f"{name}: PROBLEM. {error}")
        return False
    return True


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
        nearest_folder = next(folder for folder in path.absolute().parents if folder.exists())
        with tempfile.TemporaryFile(dir=nearest_folder):
            return False
    except OSError as error:
        raise SetupError(diagnose(path, error)) from None


async def _database(settings: Settings) -> str:
    path = settings.database
    if not _exists(path):
        return f"{path} will be created at the first start."
    with _up_to_date(path) as current:
        match_ids, damaged = await _replay_all(current, path)
    if damaged:
        raise SetupError(
            f"{len(damaged)} of {len(match_ids)} matches do not replay to their stored position"
            f" ({', '.join(damaged[:10])}): run `little-big-monster rescue NEW_FILE`, restore a backup,"
            " or carry on without them, as they harm no other match."
        )
    return f"{path} is intact, and the logs of all its matches ({len(match_ids)}) replay."


@contextmanager
def _up_to_date(path: Path) -> Iterator[Path]:
    """The database or, if opening it would upgrade it, a copy: the earlier release may still be running on it."""
    if not inspection.needs_upgrade(path):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        backup(path, copy)
        yield copy


async def _replay_all(path: Path, known_as: Path) -> tuple[list[str], list[str]]:
    """The ids of all the matches, and of those that do not replay."""
    db = Database(path)
    await db.open()
    try:
        if not await db.is_intact():
            raise SetupError(corrupt(known_as))
        archive = Archive(db)
        match_ids = await store.every_id(db)
        return match_ids, [match_id for match_id in match_ids if not await replays(archive, match_id)]
    except StoreError as error:
        raise SetupError(f"The database {known_as} could not be read just now ({error}): try again.") from None
    finally:
        await db.close()


async def replays(archive: Archive, match_id: str) -> bool:
    """Whether a match can be read, and its log leads to its position."""
    try:
        match = await archive.get(match_id)
        log = await store.log(archive.db, match_id, match.revision)
        if len(log) != match.revision:
            return False
        if match.progress is None:
            return True
        replayed = await archive.whole(match)
        return replayed.state == match.progress.state
    except Refusal:
        return False


async def _login(settings: Settings) -> str:
    async with discord.Client(intents=discord.Intents.none()) as client:
        with plain_failures():
            await asyncio.wait_for(client.login(settings.require_token()), LOGIN_SECONDS)
            with suppress(UnusableDatabase):  # The line for the database has said so.
                await asyncio.wait_for(require_own_database(client, settings.database), LOGIN_SECONDS)
        return f"The bot is {client.user}. Invite it to a server with this link:\n{invite_link(client)}"
