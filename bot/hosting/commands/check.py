"""`little-big-monster check`: tests the settings, database, login and portal. It can run beside the bot."""

import asyncio
import tempfile
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import discord

from bot.config import Settings, SetupError
from bot.gateway import proxy
from bot.gateway.command_sync import allows_user_installs
from bot.hosting.commands import installation, login, trial
from bot.hosting.safeguards import inspection
from bot.hosting.safeguards.backups import require_same_database_as_backups
from bot.hosting.safeguards.ownership import require_own_database
from bot.matches.repository import MatchRepository
from bot.runtime.refusal import Refusal
from bot.store import matches as store
from bot.store.backup import backup
from bot.store.database import Database, damage_message, diagnose
from bot.store.errors import StoreError, UnusableDatabase


async def check(settings: Settings, channel_id: int | None) -> bool:
    """Print a line for each part, and return whether all is well. With `channel_id`, also try messages there."""
    passed = [
        await _report("Settings", _check_settings(settings)),
        await _report("Database", _check_database(settings)),
    ]
    try:
        settings.require_token()
    except SetupError:
        print("Login: not tried, for want of a token.")
    else:
        passed.append(await _check_discord(settings, channel_id))
    return all(passed)


async def _check_discord(settings: Settings, channel_id: int | None) -> bool:
    part = "Login"
    try:
        async with login.logged_in(settings) as client:
            passed = [await _report(part, _check_login(client, settings))]
            assert client.application is not None
            passed.append(_check_portal(client.application))
            if channel_id is not None:
                part = "Channel"
                passed.append(await trial.run(client, channel_id))
    except SetupError as error:
        print(f"{part}: PROBLEM. {error}")
        return False
    return all(passed)


async def _report(name: str, test: Awaitable[str]) -> bool:
    try:
        print(f"{name}: ok. {await test}")
    except (SetupError, UnusableDatabase) as error:
        print(f"{name}: PROBLEM. {error}")
        return False
    return True


async def _check_settings(settings: Settings) -> str:
    settings.require_token()
    sentences = ["A token is set."]
    if address := proxy.client_options(settings).get("proxy"):
        sentences.append(f"Discord is reached through the proxy {address}.")
    links = {"PRIVACY_POLICY_URL": settings.privacy_policy_url, "CONTACT_URL": settings.contact_url}
    if unset := [name for name, link in links.items() if not link]:
        sentences.append(f"Before you offer the bot to others, Discord's terms ask you to set {' and '.join(unset)}.")
    return " ".join(sentences)


def _exists(path: Path) -> bool:
    """Return whether the database exists. Raises SetupError if it does not and cannot be created."""
    try:
        if path.exists():
            return True
        nearest_folder = next(folder for folder in path.absolute().parents if folder.exists())
        with tempfile.TemporaryFile(dir=nearest_folder):
            return False
    except OSError as error:
        raise SetupError(diagnose(path, error)) from None


async def _check_database(settings: Settings) -> str:
    path = settings.database
    require_same_database_as_backups(settings)
    if not _exists(path):
        return f"{path} will be created at the first start."
    try:
        with _up_to_date(path) as current:
            async with Database(current) as db:
                if not await db.is_intact():
                    raise SetupError(damage_message(path))
                repository = MatchRepository(db)
                match_ids = await store.every_id(db)
                damaged = [match_id for match_id in match_ids if not await replays(repository, match_id)]
    except StoreError as error:
        raise SetupError(f"The database {path} could not be read just now ({error}): try again.") from None
    if damaged:
        raise SetupError(
            f"{len(damaged)} of {len(match_ids)} matches do not replay to their stored position"
            f" ({', '.join(damaged[:10])}): run `little-big-monster rescue NEW_FILE`, restore a backup,"
            " or carry on without them, as they harm no other match."
        )
    return f"{path} is intact, and the logs of all its matches ({len(match_ids)}) replay."


@contextmanager
def _up_to_date(path: Path) -> Iterator[Path]:
    """Yield the database or, if opening it would upgrade it, a copy: the earlier release may still be using it."""
    if not inspection.needs_upgrade(path):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        backup(path, copy)
        yield copy


async def replays(repository: MatchRepository, match_id: str) -> bool:
    """Return whether a match can be read, and its log leads to its position."""
    try:
        match = await repository.get(match_id)
        if match.progress is None:
            return len(await store.log(repository.db, match_id, match.revision)) == match.revision
        await repository.full_history(match)
        return True
    except Refusal:
        return False


async def _check_login(client: discord.Client, settings: Settings) -> str:
    with suppress(UnusableDatabase):  # The line for the database has said so.
        await asyncio.wait_for(require_own_database(client, settings.database), login.LOGIN_SECONDS)
    return f"The bot is {client.user}. {installation.install_links(client, allows_user_installs(client.application))}"


def _check_portal(application: discord.AppInfo) -> bool:
    """Report on the developer portal's settings, and return whether the bot can work. Advice is no failure."""
    faults = installation.faults(application)
    advice = installation.advice(application)
    for fault in faults:
        print(f"Portal: PROBLEM. {fault}")
    for sentence in advice:
        print(f"Portal: to change. {sentence}")
    if not faults and not advice:
        print("Portal: ok. Servers can add the bot.")
    if reminder := installation.privacy_reminder(application):
        print(f"Privacy policy: to change. {reminder}")
    return not faults
