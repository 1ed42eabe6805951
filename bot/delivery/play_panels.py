"""The public `/play` panels. They may stay pinned for years, so their language and news are kept up to date."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from discord import Interaction, TextChannel

from bot.delivery.live_messages import LiveMessage, LiveMessages, reply_with
from bot.delivery.part import Common, Part
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.messages import first_text, send_private
from bot.locales import DEFAULT
from bot.store import play_panels as store
from bot.store.errors import StoreError
from bot.store.play_panels import PlayPanel
from bot.ui.menus import start_menus
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen

News = Callable[[RenderOptions], Screen]
"""Draws what a feature adds to one server's panels just now."""


class PlayPanels(Part):
    """Posts the panels, and edits each one that is out of date."""

    def __init__(self, common: Common, live_messages: LiveMessages) -> None:
        super().__init__(common)
        self._live_messages = live_messages
        self._stored_as_pinned: LRUCache[int, bool] = LRUCache(1000)
        self._updating = common.scheduler.job("Updating the /play panels", self._update_server)
        self._urgent: set[int] = set()

    async def _news(self, guild_id: int, channel_ids: set[int]) -> list[dict[int, News]]:
        """Return each feature's news, by channel."""
        guild = self._client.get_guild(guild_id)
        if guild is None or not channel_ids:
            return []
        return [await each.play_panel_news(guild, channel_ids) for each in self._features]

    def _draw(
        self, news: list[dict[int, News]], channel_id: int, options: RenderOptions, is_hello: bool = False
    ) -> Screen:
        blocks = [block for each in news if each for block in each[channel_id](options)]
        return start_menus.panel(options, blocks, is_hello)

    async def post(self, interaction: Interaction) -> None:
        place = access.place_of(interaction)
        draw = partial(self._draw, await self._news(place.guild_id, {place.channel_id}), place.channel_id)
        message_id, drawn = await reply_with(interaction, self._styles.of_server(place.guild_id, place.locale), draw)
        if access.our_server(interaction):
            await self._store(PlayPanel(message_id, place.guild_id, place.channel_id, place.locale, False, drawn))

    async def say_hello(self, channel: TextChannel) -> None:
        """Post a panel unasked, on a server that has just added the bot. Raises FAILURES."""
        guild_id = channel.guild.id
        locale = access.public_locale(channel.guild, DEFAULT)
        draw = partial(self._draw, await self._news(guild_id, {channel.id}), channel.id, is_hello=True)

        async def save(message_id: int | None, drawn: int) -> None:
            await self._store(PlayPanel(message_id or 0, guild_id, channel.id, locale, False, drawn, is_hello=True))

        options = self._styles.of_server(guild_id, locale)
        live = LiveMessage(channel.id, None, 0, options, draw, save, nonce=f"hi:{channel.id}")
        await self._live_messages.update(live, Priority.PING)

    async def send_privately(self, interaction: Interaction) -> None:
        place = access.place_of(interaction)
        news = await self._news(place.guild_id, {place.channel_id})
        await send_private(interaction, self._draw(news, place.channel_id, self._styles.private(interaction)))

    async def note_tap(self, interaction: Interaction) -> None:
        """Store the tapped message if it is a panel. This finds the panels that an earlier release posted."""
        tapped = interaction.message
        guild = access.our_server(interaction)
        if not guild or not tapped or tapped.flags.ephemeral or self._stored_as_pinned.get(tapped.id) == tapped.pinned:
            return
        if language := start_menus.language_of_panel(first_text(tapped)):
            await self._store(PlayPanel(tapped.id, guild.id, tapped.channel.id, language, tapped.pinned, drawn=0))

    async def _store(self, panel: PlayPanel) -> None:
        with suppress(StoreError):  # The next tap tries again.
            await store.note(self._db, panel)
            self._stored_as_pinned[panel.message_id] = panel.pinned
            self.note_news(panel.guild_id)

    def note_news(self, guild_id: int) -> None:
        """Update a server's panels in the background, since their news may have changed."""
        self._updating.start(guild_id)

    async def redraw(self, guild_id: int | None = None) -> None:
        """Update the panels of one server, or of all, at once, however lately they were edited."""
        for each in [guild_id] if guild_id else [guild.id for guild in self._client.guilds]:
            self._urgent.add(each)
            await self._updating.run(each)

    async def _update_server(self, guild_id: int) -> None:
        at_once = guild_id in self._urgent
        self._urgent.discard(guild_id)
        panels = await store.of_server(self._db, guild_id)
        news = await self._news(guild_id, {panel.channel_id for panel in panels})
        # Each edit counts against its channel's limit, so only the latest pinned and unpinned ones there have news.
        latest = {(panel.channel_id, panel.pinned): panel for panel in sorted(panels)}.values()
        for panel in panels:
            options = self._styles.of_server(guild_id, panel.locale)
            draw = partial(self._draw, news if panel in latest else [], panel.channel_id, is_hello=panel.is_hello)
            save = partial(self._save, panel.message_id)
            live = LiveMessage(panel.channel_id, panel.message_id, panel.drawn, options, draw, save)
            if wait := await self._live_messages.update(live, at_once=at_once):
                self._updating.start(guild_id, after=wait)

    async def _save(self, panel_id: int, message_id: int | None, drawn: int) -> None:
        if message_id:
            await store.set_drawn(self._db, panel_id, drawn)
        else:
            await store.forget(self._db, panel_id)
            self._stored_as_pinned.pop(panel_id, None)
