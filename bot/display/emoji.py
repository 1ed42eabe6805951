"""The sprites, as the application's own emoji."""

import hashlib
import json
import logging
import string

import discord

from bot.display.messages import FAILURES
from bot.store import settings
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.ui import sprites

log = logging.getLogger(__name__)

_LETTERS = string.ascii_lowercase + string.digits


def name_of(image: bytes) -> str:
    """A name made from the picture alone. Four letters, because a city of 100 must fit in 4,000 characters."""
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in hashlib.sha256(image).digest()[:4])


class Emoji:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client = client
        self._db = db
        self.written: dict[str, str] = {}
        """How each sprite is written in a message. Empty until every one of them is on Discord."""
        self.replaced = False
        """Whether old sprites were deleted, so that tables drawn with them need drawing again."""

    async def sync(self) -> bool:
        """Upload what is missing, then delete the emoji that we uploaded and no longer use. False if it failed."""
        try:
            images = sprites.images()
            names = {sprite: name_of(image) for sprite, image in images.items()}
            there = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
            for sprite, name in names.items():
                if name not in there:
                    there[name] = await self._client.create_application_emoji(name=name, image=images[sprite])
            self.written = {sprite: str(there[name]) for sprite, name in names.items()}
            used = sorted(there[name].id for name in names.values())
            ours = json.loads(await settings.fact(self._db, "emoji") or "[]")
            for emoji in there.values():
                if emoji.id in ours and emoji.id not in used:
                    self.replaced = True
                    await emoji.delete()
            if used != ours:
                await settings.set_fact(self._db, "emoji", json.dumps(used))
        except (*FAILURES, StoreError) as error:
            log.warning("The sprites are not all on Discord yet, and will be tried again in an hour: %s", error)
            return False
        return True
