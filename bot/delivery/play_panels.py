"""The public `/play` panels. They may stay pinned for years, so their language and news are kept up to date."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache
from discord import Interaction

from bot.delivery.styles import Styles, with_names_if_allowed
from bot.feature import Feature
from bot.gateway import access
from bot.gateway.budget import Budget, Priority
from bot.gateway.failures import FAILURES, TRANSIENT_FAILURES, failure_kind
from bot.gateway.messages import first_text, message, send_private
from bot.runtime.keyed_jobs import KeyedJobs
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import NEVER
from bot.store import play_panels as store
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.play_panels import PlayPanel
from bot.ui.menus import start_menus
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen, checksum

EDIT_INTERVAL_SECONDS = 10
"""The least time between two edits of a panel for its news."""

News = Callable[[RenderOptions], Screen]
"""Draws what a feature adds to one server's panels just now."""


class PlayPanels:
    """Posts the panels, and edits each one that is out of date."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        scheduler: Scheduler,
        styles: Styles,
        budget: Budget,
        features: list[Feature],
    ) -> None:
        self._client = client
        self._db = db
        self._scheduler = scheduler
        self._styles = styles
        self._budget = budget
        self.command_ids: dict[str, int] = {}
        """Each slash command's id by name, once Discord has given it. A panel needs it to mention the command."""
        self._stored_as_pinned: LRUCache[int, bool] = LRUCache(1000)
        self._features = features
        self._jobs = KeyedJobs(scheduler, self._update_server, "Updating the /play panels")
        self._urgent: set[int] = set()
        self._edited_at: LRUCache[int, float] = LRUCache(1000)

    async def _news(self, guild_id: int, channel_ids: set[int]) -> dict[int, list[News]]:
        guild = self._client.get_guild(guild_id)
        if guild is None or not channel_ids:
            return {channel_id: [] for channel_id in channel_ids}
        found = [await feature.play_panel_news(guild, channel_ids) for feature in self._features]
        return {channel_id: [news[channel_id] for news in found if news] for channel_id in channel_ids}

    async def _news_here(self, interaction: Interaction) -> list[News]:
        place = access.place_of(interaction)
        return (await self._news(place.guild_id, {place.channel_id}))[place.channel_id]

    def _draw(self, news: Sequence[News], options: RenderOptions) -> Screen:
        return start_menus.panel(options, self.command_ids, [block for draw in news for block in draw(options)])

    async def post(self, interaction: Interaction) -> None:
        place = access.place_of(interaction)
        draw = partial(self._draw, await self._news_here(interaction))
        options = self._styles.of_server(place.guild_id, place.locale)
        sent = await with_names_if_allowed(
            options, lambda options: interaction.response.send_message(**message(draw(options)))
        )
        if access.our_server(interaction):
            message_id = sent.message_id or (await interaction.original_response()).id
            drawn = checksum(draw(options))
            await self._store(PlayPanel(message_id, place.guild_id, place.channel_id, place.locale, False, drawn))

    async def send_privately(self, interaction: Interaction) -> None:
        news = await self._news_here(interaction)
        await send_private(interaction, self._draw(news, self._styles.private(interaction)))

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
        self._jobs.start(guild_id)

    async def redraw(self, guild_id: int | None = None) -> None:
        """Update the panels of one server, or of all, at once, however lately they were edited."""
        for each in [guild_id] if guild_id else [guild.id for guild in self._client.guilds]:
            self._urgent.add(each)
            await self._jobs.run(each)

    async def _update_server(self, guild_id: int) -> bool:
        is_urgent = guild_id in self._urgent
        self._urgent.discard(guild_id)
        panels = await store.of_server(self._db, guild_id)
        news = await self._news(guild_id, {panel.channel_id for panel in panels})
        # Each edit counts against its channel's limit, so only the latest pinned and unpinned ones there have news.
        latest = {(panel.channel_id, panel.pinned): panel for panel in sorted(panels)}.values()
        for panel in panels:
            options = self._styles.of_server(guild_id, panel.locale)
            draw = partial(self._draw, news[panel.channel_id] if panel in latest else [])
            if checksum(draw(options)) == panel.drawn:
                continue
            wait = self._edited_at.get(panel.message_id, -NEVER) + EDIT_INTERVAL_SECONDS - self._scheduler.clock()
            if wait > 0 and not is_urgent:
                self._jobs.start(guild_id, after=wait)
            else:
                await self._edit(panel, draw, options)
        return True

    async def _edit(self, panel: PlayPanel, draw: Callable[[RenderOptions], Screen], options: RenderOptions) -> None:
        """Edit a panel, or forget it if Discord refuses for good."""
        posted = self._client.get_partial_messageable(panel.channel_id).get_partial_message(panel.message_id)
        try:
            async with self._budget.request(Priority.BACKGROUND):
                await with_names_if_allowed(options, lambda options: posted.edit(**message(draw(options))))
        except FAILURES as error:
            if failure_kind(error) in TRANSIENT_FAILURES:
                raise
            await store.forget(self._db, panel.message_id)
            self._stored_as_pinned.pop(panel.message_id, None)
            return
        finally:
            self._edited_at[panel.message_id] = self._scheduler.clock()
        await store.set_drawn(self._db, panel.message_id, checksum(draw(options)))
