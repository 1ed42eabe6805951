"""What the bot does at its start, so that a restored backup neither brings anyone back nor replays the past."""

import asyncio
import logging
from contextlib import suppress

from bot.cogs.privacy import erase_everywhere
from bot.matches.model.kinds import Ending
from bot.runtime.refusal import Refusal
from bot.runtime.time import HOUR
from bot.services import Services
from bot.store import identity, matches as match_store, messages, people, sanctions, servers, settings as facts
from bot.store.database import RESTORED
from bot.store.errors import StoreError, UnusableDatabase

log = logging.getLogger(__name__)

DELETION_POLL_SECONDS = 1


async def catch_up(services: Services) -> None:
    """Apply the erasures that this database has not seen and, if it is a backup, close what is past.

    Raises UnusableDatabase or StoreError.
    """
    db = services.matches.db
    now = services.matches.clock()
    with suppress(StoreError):  # A full or damaged disk must not keep the bot from starting.
        await identity.count_ids_from(db, now)
        await sanctions.delete_lapsed(db, now)
        services.was_restored = bool(await facts.fact(db, RESTORED))
    try:
        erased = services.erasures.read("player")
    except OSError as error:
        raise UnusableDatabase(
            f"{services.erasures.path} cannot be read ({error.strerror}): give the bot's user permission to read it."
        ) from None
    for user_id in await people.numbered(db, [number for number, _ in erased]):
        await erase_everywhere(services, user_id)
    if services.was_restored:
        log.info("The database is a restored copy, so its tables are drawn again and what is past is closed.")
        await _stop_old_fast_games(services)
        for feature in services.features:
            await feature.after_restore()
        await messages.outdate_live_tables(db)
        await facts.set_fact(db, RESTORED, "")


async def _stop_old_fast_games(services: Services) -> None:
    """Close the fast games in an old backup. They were finished long ago, and someone would now lose on time."""
    for row in await match_store.fast_games(services.matches.db):
        with suppress(Refusal):
            match = await services.matches.get(row["id"])
            if match.clock.active_at < services.matches.clock() - HOUR:
                await services.matches.close(match.id, Ending.STOPPED)


def keep_deleting_servers(services: Services) -> None:
    """Delete each server that `servers --delete` has listed, or lists while the bot runs."""
    handled_size = 0

    async def delete_listed() -> None:
        nonlocal handled_size
        with suppress(OSError):  # Nothing has been listed yet.
            size = (await asyncio.to_thread(services.erasures.path.stat)).st_size
            if size != handled_size:
                await servers.delete_listed(services.matches.db, services.erasures)
                handled_size = size
        job.start(after=DELETION_POLL_SECONDS)

    job = services.scheduler.job("Deleting a server's data", delete_listed)
    job.start(after=DELETION_POLL_SECONDS)
