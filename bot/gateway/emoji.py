"""The sprites, as the application's own emoji."""

import hashlib
import json
import logging
import string
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext

import discord

from bot.gateway.budget import Budget, Priority
from bot.store import settings
from bot.store.database import Database
from bot.ui import sprites

log = logging.getLogger(__name__)

LOG_EVERY_SPRITES = 100
LOG_EVERY_SECONDS = 10

_LETTERS = string.ascii_lowercase + string.digits


def name_of(image: bytes) -> str:
    """Return an emoji name made from the image alone. It has four letters, so that 100 fit in 4,000 characters."""
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in hashlib.sha256(image).digest()[:4])


class Emoji:
    """Uploads the sprites, and knows how each is written in a message."""

    def __init__(self, client: discord.Client, db: Database, redraw: Callable[[], Awaitable[None]]) -> None:
        self._client = client
        self._db = db
        self._redraw = redraw
        self.written: dict[str, str] = {}
        """How each sprite is written in a message. Empty until a board can be drawn."""
        self.budget: Budget | None = None
        """The rate limiter, set on connecting. A simulator never connects, has no limit, and should start at once."""
        self._logged_at = time.monotonic()

    async def sync(self) -> None:
        """Upload the missing sprites, and delete the bot's unused ones. Raises FAILURES or StoreError.

        It begins by asking what Discord has, since an upload that seemed to fail may have got through.
        """
        async with self._request():
            on_discord = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
        in_use = await self._upload(on_discord)
        await self._delete_unused(list(on_discord.values()), in_use)

    def _request(self) -> AbstractAsyncContextManager[None]:
        return self.budget.request(Priority.BACKGROUND) if self.budget else nullcontext()

    async def _upload(self, on_discord: dict[str, discord.Emoji]) -> list[int]:
        """Upload the missing sprites, the plain ones first, and return the ids of all the sprites' emoji."""
        images = sprites.images()
        names = {sprite: name_of(image) for sprite, image in images.items()}
        plain = sprites.plain_names()
        for wanted in (plain, names.keys()):
            for sprite, name in names.items():
                if sprite in wanted and name not in on_discord:
                    async with self._request():
                        on_discord[name] = await self._client.create_application_emoji(name=name, image=images[sprite])
                    self._log_progress(set(names.values()), on_discord)
            # With the plain sprites there, boards can be drawn. Any marked one that is missing has a plain stand-in.
            self.written = {
                sprite: str(on_discord.get(name) or on_discord[names[sprites.stand_in(sprite)]])
                for sprite, name in names.items()
            }
        return sorted(on_discord[name].id for name in names.values())

    def _log_progress(self, needed: set[str], on_discord: dict[str, discord.Emoji]) -> None:
        done = len(needed & on_discord.keys())
        is_overdue = time.monotonic() - self._logged_at > LOG_EVERY_SECONDS
        if done == len(needed) or done % LOG_EVERY_SPRITES == 0 or is_overdue:
            self._logged_at = time.monotonic()
            log.info("Uploaded %d of %d sprites.", done, len(needed))

    async def _delete_unused(self, on_discord: list[discord.Emoji], in_use: list[int]) -> None:
        ours = json.loads(await settings.fact(self._db, "emoji") or "[]")
        unused = [emoji for emoji in on_discord if emoji.id in ours and emoji.id not in in_use]
        if unused:
            await self._redraw()  # The tables are still drawn with them.
        for emoji in unused:
            async with self._request():
                await emoji.delete()
        if in_use != ours:
            await settings.set_fact(self._db, "emoji", json.dumps(in_use))
