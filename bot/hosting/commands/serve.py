"""`little-big-monster run`: hosts games until a signal says to stop."""

import asyncio
import gc
from contextlib import suppress

from bot.client import Bot, create_bot
from bot.config import Settings
from bot.hosting import stopping
from bot.hosting.commands.installation import install_links
from bot.hosting.commands.login import explain_failures
from bot.store.errors import StoreError, UnusableDatabase

CLOSE_SECONDS = 4


async def serve(settings: Settings) -> None:
    """Run the bot, then close it. A start-up under way ends first, so it never finds the database or session closed."""
    token = settings.require_token()
    stop = stopping.stop_requested()
    if stop.is_set():
        return
    bot = create_bot(settings)
    try:
        await stopping.unless_stopped(stop, _run(bot, token))
    except StoreError as error:
        raise UnusableDatabase(
            f"The database {bot.db.path} cannot be used ({error}): `little-big-monster check` will say more."
        ) from None
    finally:
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), CLOSE_SECONDS)
        await bot.db.close()


async def _run(bot: Bot, token: str) -> None:
    with explain_failures(bot.http.proxy):
        await bot.login(token)
        _collect_less_often()
        print(f"Logged in as {bot.user}. {install_links(bot, bot.command_sync.user_installs)}", flush=True)
        await bot.connect()


def _collect_less_often() -> None:
    """Run the garbage collector less often: with Python's defaults it takes a tenth of the time of a click.

    Full collections stay as frequent, or the reference cycles that each interaction leaves would pile up.
    """
    gc.freeze()
    gc.set_threshold(5000, 3, 3)
