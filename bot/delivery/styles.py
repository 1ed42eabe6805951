"""Chooses the language and the board style of each message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord
from cachetools import LRUCache
from discord import Interaction

from bot.delivery.tips import Tips
from bot.feature import Feature
from bot.gateway.access import public_locale
from bot.gateway.emoji import Emoji
from bot.gateway.failures import AUTOMOD, Failure, failure_kind
from bot.gateway.messages import Arguments, message
from bot.locales import DEFAULT, words_for
from bot.matches.model.match import Match
from bot.matches.model.scene import PublicMatch, Scene, public, scene
from bot.runtime.scheduler import Scheduler
from bot.store import settings
from bot.store.database import Database
from bot.store.matches import NO_SERVER
from bot.store.settings import Preferences
from bot.ui.options import STYLES, BoardStyle, RenderOptions
from bot.ui.screen import Screen
from bot.ui.table import lobby, table
from bot.ui.table.table import NO_OVERLAY, Overlay

log = logging.getLogger(__name__)

T = TypeVar("T")
Send = Callable[[Arguments], Awaitable[T]]


async def with_names_if_allowed(options: RenderOptions, send: Callable[[RenderOptions], Awaitable[T]]) -> T:
    """Send something that names people. If the server's AutoMod refuses it, send it again without their names."""
    try:
        return await send(options)
    except discord.HTTPException as error:
        if error.code not in AUTOMOD or options.neutral_names:
            raise
    return await send(options._replace(neutral_names=True))


class Styles:
    """Keeps each server's preferences, and draws a match in a plainer style if Discord has refused its messages."""

    def __init__(
        self, client: discord.Client, db: Database, scheduler: Scheduler, emoji: Emoji, features: list[Feature]
    ) -> None:
        self._client = client
        self._db = db
        self._emoji = emoji
        self.tips = Tips(db, scheduler)
        self._features = features
        self._chosen: dict[int, Preferences] = {}
        self._changing = asyncio.Lock()
        self._names_refused: LRUCache[str, bool] = LRUCache(5000)
        self._fallback_styles: LRUCache[str, BoardStyle] = LRUCache(5000)
        self._logged_styles: set[BoardStyle] = set()

    async def load(self) -> None:
        self._chosen = await settings.preferences(self._db)

    def chosen(self, guild_id: int) -> Preferences:
        return self._chosen.get(guild_id, Preferences())

    async def change(self, guild_id: int, change: Callable[[Preferences], Preferences]) -> None:
        """Change a server's preferences. Changes take turns, so that one moderator's does not undo another's."""
        async with self._changing:
            chosen = change(self.chosen(guild_id))
            await settings.prefer(self._db, guild_id, chosen)
            self._chosen[guild_id] = chosen

    def of_server(self, guild_id: int, locale: str = DEFAULT, only_reader: int | None = None) -> RenderOptions:
        """Return the options for a public message, in `locale` if the server has no language.

        If only one person can see the message, give them as `only_reader`, and it takes their board style.
        """
        guild = self._client.get_guild(guild_id)
        return self.of_reader(public_locale(guild, locale, self.chosen(guild_id).language), guild_id, only_reader)

    def public(self, match: Match) -> RenderOptions:
        """Return the options for a match's table and ping. On a server with no language, the match keeps its own."""
        only_reader = max(seat.user_id or 0 for seat in match.seats) if match.place.is_bots_dm else None
        options = self.of_server(match.place.guild_id, match.place.locale, only_reader)
        return options._replace(neutral_names=True) if match.id in self._names_refused else options

    def private(self, interaction: Interaction) -> RenderOptions:
        """Return the options for a private reply, in the caller's own language and style."""
        return self.of_reader(str(interaction.locale), interaction.guild_id or NO_SERVER, interaction.user.id)

    def of_reader(self, locale: str, guild_id: int, user_id: int | None = None) -> RenderOptions:
        """Return the options for this language, with the user's own board style or else the server's."""
        own_styles = [feature.board_style(user_id) for feature in self._features] if user_id else []
        chosen = next(filter(None, own_styles), self.chosen(guild_id).style)
        style = BoardStyle(chosen) if chosen in STYLES else BoardStyle.SPRITES
        if style == BoardStyle.SPRITES and not self._emoji.written:
            style = BoardStyle.UNICODE
        return RenderOptions(words_for(locale), style, self._emoji.written, features=self._features)

    async def with_names_of_source(self, options: RenderOptions, match: PublicMatch) -> RenderOptions:
        """Return options in which a private match's seats keep their names from the game that it continues."""
        if not match.is_private:
            return options
        for feature in self._features:
            if source := await feature.source_match(match):
                return options._replace(source_match=source)
        return options

    async def send_table(self, match: Match, send: Send[T], selection: str = "", overlay: Overlay = NO_OVERLAY) -> T:
        """Draw the public table, and give it to `send`."""
        options = self.public(match)
        if match.progress is None:
            return await self._send_drawn(match.id, options, partial(lobby.draw, public(match)), send)
        return await self.send_scene(scene(match, None), options, send, selection, overlay)

    async def send_scene(
        self, viewed: Scene, options: RenderOptions, send: Send[T], selection: str, overlay: Overlay
    ) -> T:
        """Draw a table or a panel, with any tip that is due, and give it to `send`."""
        options = await self.with_names_of_source(options, viewed.match)
        captions = [await feature.caption(viewed.match) for feature in self._features if viewed.match.is_private]
        if caption := next(filter(None, captions), None):
            overlay = overlay._replace(caption=caption)
        elif tip := await self.tips.choose(viewed):
            overlay = overlay._replace(tip=tip)
        return await self._send_drawn(
            viewed.match.id, options, lambda each: table.draw(viewed, each, selection, overlay), send
        )

    async def _send_drawn(
        self, match_id: str, options: RenderOptions, draw: Callable[[RenderOptions], Screen], send: Send[T]
    ) -> T:
        """Draw a match and send it. If Discord refuses the message, this match is drawn more plainly from now on."""

        async def send_in(options: RenderOptions) -> T:
            if options.neutral_names:
                self._names_refused[match_id] = True
            return await send(message(draw(options)))

        first = max(STYLES.index(options.style), STYLES.index(self._fallback_styles.get(match_id, options.style)))
        *richer, plainest = list(BoardStyle)[first:]
        for style in richer:
            try:
                return await with_names_if_allowed(options._replace(style=style), send_in)
            except discord.HTTPException as error:
                if failure_kind(error) != Failure.MESSAGE_REFUSED:
                    raise
                self._fall_back(match_id, style, error)
        return await with_names_if_allowed(options._replace(style=plainest), send_in)

    def _fall_back(self, match_id: str, style: BoardStyle, error: discord.HTTPException) -> None:
        self._fallback_styles[match_id] = BoardStyle(STYLES[STYLES.index(style) + 1])
        if style not in self._logged_styles:
            self._logged_styles.add(style)
            log.warning(
                "Discord refused a table in the %s style, so such tables are drawn more plainly: %s", style, error
            )
