"""Which language and board style each message gets."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord
from discord import Interaction

from bot.display.emoji import Emoji
from bot.display.failures import Failure, kind_of
from bot.display.messages import Arguments, message
from bot.display.tips import Tips
from bot.locales import Words, words_for
from bot.matches.match import Match
from bot.matches.scene import Scene, public, scene
from bot.recent import Recent
from bot.store import settings
from bot.store.database import Database
from bot.store.matches import NO_SERVER
from bot.store.settings import Preferences
from bot.ui import lobby, table
from bot.ui.look import STYLES, BoardStyle, Look
from bot.ui.screen import Screen
from bot.ui.table import NO_OVERLAY, Overlay

log = logging.getLogger(__name__)

T = TypeVar("T")
Send = Callable[[Arguments], Awaitable[T]]

_UNSET = Preferences()


def server_locale(guild: discord.Guild | None) -> str | None:
    """The language that a server has in Discord. Only a Community has one: every other says American English."""
    if guild is None or guild.unavailable:
        return None
    chosen = "COMMUNITY" in guild.features or guild.preferred_locale != discord.Locale.american_english
    return str(guild.preferred_locale) if chosen else None


class Looks:
    """Each server's choices, and the plainer style of any match whose messages Discord has refused."""

    def __init__(self, client: discord.Client, db: Database, emoji: Emoji) -> None:
        self._client = client
        self._db = db
        self._emoji = emoji
        self.tips = Tips(db)
        self._chosen: dict[int, Preferences] = {}
        self._plainer: Recent[str, BoardStyle] = Recent(5000)
        self._reported: set[BoardStyle] = set()

    async def load(self) -> None:
        self._chosen = await settings.preferences(self._db)

    def chosen(self, guild_id: int) -> Preferences:
        return self._chosen.get(guild_id, _UNSET)

    async def choose(self, guild_id: int, chosen: Preferences) -> None:
        await settings.prefer(self._db, guild_id, chosen)
        self._chosen[guild_id] = chosen

    def public(self, match: Match) -> Look:
        """In the language that the server chose here, or else in Discord, or else the one that the match began in."""
        language = self.chosen(match.guild_id).language or server_locale(self._client.get_guild(match.guild_id))
        return self.in_language(words_for(language or match.locale), match.guild_id)

    def private(self, interaction: Interaction) -> Look:
        """In the caller's own language."""
        return self.in_language(words_for(interaction.locale), interaction.guild_id or NO_SERVER)

    def in_language(self, words: Words, guild_id: int) -> Look:
        """With the server's board style."""
        chosen = self.chosen(guild_id).style
        style = BoardStyle(chosen) if chosen in STYLES else BoardStyle.SPRITES
        if style == BoardStyle.SPRITES and not self._emoji.written:
            style = BoardStyle.UNICODE
        return Look(words, style, self._emoji.written)

    async def send_table(self, match: Match, send: Send[T], focus: str = "", overlay: Overlay = NO_OVERLAY) -> T:
        """Draw the public table, and give it to `send`."""
        look = self.public(match)
        if match.progress is None:
            return await self._send_drawn(match.id, look, partial(lobby.draw, public(match)), send)
        return await self.send_scene(scene(match, None), look, send, focus, overlay)

    async def send_scene(self, known: Scene, look: Look, send: Send[T], focus: str, overlay: Overlay) -> T:
        """Draw a table or a panel, with any tip that is due, and give it to `send`."""
        if tip := await self.tips.choose(known):
            overlay = overlay._replace(tip=tip)
        return await self._send_drawn(known.match.id, look, lambda each: table.draw(known, each, focus, overlay), send)

    async def _send_drawn(self, match_id: str, look: Look, draw: Callable[[Look], Screen], send: Send[T]) -> T:
        """Draw a match and send it. If Discord refuses the message, this match is drawn more plainly from now on."""
        first = max(STYLES.index(look.style), STYLES.index(self._plainer.get(match_id, look.style)))
        *richer, plainest = list(BoardStyle)[first:]
        for style in richer:
            try:
                return await send(message(draw(look._replace(style=style))))
            except discord.HTTPException as error:
                if kind_of(error) != Failure.MESSAGE_REFUSED:
                    raise
                self._refused(match_id, style, error)
        return await send(message(draw(look._replace(style=plainest))))

    def _refused(self, match_id: str, style: BoardStyle, error: discord.HTTPException) -> None:
        self._plainer[match_id] = BoardStyle(STYLES[STYLES.index(style) + 1])
        if style not in self._reported:
            self._reported.add(style)
            log.warning(
                "Discord refused a table in the %s style, so such tables are drawn more plainly: %s", style, error
            )
