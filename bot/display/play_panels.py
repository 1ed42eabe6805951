"""The public `/play` panels, which may stay pinned for years: they follow their server's language."""

import zlib
from contextlib import suppress

import discord
from discord import Interaction

from bot.display import access
from bot.display.budget import Budget, Priority
from bot.display.failures import FAILURES, Failure, kind_of
from bot.display.looks import Looks
from bot.display.messages import first_text, message
from bot.matches.scheduler import Scheduler
from bot.recent import Recent
from bot.store import play_panels as store
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.play_panels import PlayPanel
from bot.ui import hub
from bot.ui.screen import Screen

AGAIN_AFTER = 60
_MAY_PASS = (Failure.OUTAGE, Failure.RATE_LIMITED, Failure.TOO_MANY_EDITS)


class PlayPanels:
    """Posts them, and edits each that no longer shows what it should."""

    def __init__(
        self, client: discord.Client, db: Database, scheduler: Scheduler, looks: Looks, budget: Budget
    ) -> None:
        self._client = client
        self._db = db
        self._scheduler = scheduler
        self._looks = looks
        self._budget = budget
        self.command_ids: dict[str, int] = {}
        """By name, once Discord has given them. A panel needs them to mention its commands."""
        self._noted: Recent[int, bool] = Recent(1000)
        """By message, whether it is stored as pinned."""

    def _draw(self, guild_id: int, locale: str) -> Screen:
        return hub.panel(self._looks.of_server(guild_id, locale), self.command_ids)

    async def post(self, interaction: Interaction) -> None:
        place = access.place_of(interaction)
        screen = self._draw(place.guild_id, place.locale)
        sent = await interaction.response.send_message(**message(screen))
        if access.our_server(interaction):
            message_id = sent.message_id or (await interaction.original_response()).id
            await self._note(
                PlayPanel(message_id, place.guild_id, place.channel_id, place.locale, False, _mark(screen))
            )

    async def note_tap(self, interaction: Interaction) -> None:
        """This is how a panel that an earlier release posted comes to be known."""
        tapped = interaction.message
        guild = access.our_server(interaction)
        if not guild or not tapped or tapped.flags.ephemeral or self._noted.get(tapped.id) == tapped.pinned:
            return
        if language := hub.language_of_panel(first_text(tapped)):
            await self._note(PlayPanel(tapped.id, guild.id, tapped.channel.id, language, tapped.pinned, drawn=0))

    async def _note(self, panel: PlayPanel) -> None:
        with suppress(StoreError):  # The next tap tries again.
            await store.note(self._db, panel)
            self._noted[panel.message_id] = panel.pinned
            await self.redraw(panel.guild_id)

    async def redraw(self, guild_id: int | None = None) -> None:
        """Those of one server, or of all."""
        try:
            for each in [guild_id] if guild_id else [guild.id for guild in self._client.guilds]:
                for panel in await store.of_server(self._db, each):
                    await self._keep_up(panel)
        except (*FAILURES, StoreError):
            self._scheduler.retry(self.redraw, AGAIN_AFTER)
        else:
            self._scheduler.succeeded(self.redraw)

    async def _keep_up(self, panel: PlayPanel) -> None:
        """Edit it until an edit ends with what it drew still current. One that cannot be edited is forgotten."""
        posted = self._client.get_partial_messageable(panel.channel_id).get_partial_message(panel.message_id)
        drawn = panel.drawn
        while _mark(screen := self._draw(panel.guild_id, panel.locale)) != drawn:
            try:
                async with self._budget.request(Priority.BACKGROUND):
                    await posted.edit(**message(screen))
            except FAILURES as error:
                if kind_of(error) in _MAY_PASS:
                    raise
                await store.forget(self._db, panel.message_id)
                self._noted.pop(panel.message_id, None)
                return
            drawn = _mark(screen)
            await store.set_drawn(self._db, panel.message_id, drawn)


def _mark(screen: Screen) -> int:
    return zlib.crc32(repr(screen).encode())
