"""Where every interaction comes in, and the one place where errors become replies."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Handler
from bot.display.messages import FAILURES, whisper
from bot.display.stage import Stage
from bot.matches.errors import Refusal, Stale
from bot.store.errors import StoreError
from bot.ui import refusals, routes

log = logging.getLogger(__name__)


class Router(app_commands.CommandTree[Any]):
    stage: Stage

    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self.buttons: dict[str, Handler] = {}
        self.in_flight: set[asyncio.Task[Any]] = set()
        self.closing = False

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Note the interaction, so that shutting down can wait for it."""
        if task := asyncio.current_task():
            self.in_flight.add(task)
            task.add_done_callback(self.in_flight.discard)
        if self.closing and interaction.type != discord.InteractionType.autocomplete:
            await self._report(interaction, Refusal("restarting"))
        return not self.closing

    async def press(self, interaction: Interaction) -> None:
        if not await self.interaction_check(interaction):
            return
        try:
            route = routes.decode(str(dict(interaction.data or {}).get("custom_id")))
            if route.action not in self.buttons:
                raise Refusal("unknown_button")
            try:
                await self.buttons[route.action](interaction, route)
            except Stale as stale:
                await self.stage.show(interaction, stale.match)
        except Exception as error:
            await self._report(interaction, error)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await self._report(interaction, getattr(error, "original", error))

    async def _report(self, interaction: Interaction, error: Exception) -> None:
        if isinstance(error, Refusal):
            refusal = error
        elif isinstance(error, StoreError):
            log.warning("An action was refused because of the database: %s", error)
            refusal = Refusal("database")
        elif isinstance(error, FAILURES):
            log.warning("Discord did not take a reply: %s", error)
            refusal = Refusal("unexpected")
        else:
            log.error("An interaction failed", exc_info=error)
            refusal = Refusal("unexpected")
        with suppress(*FAILURES):
            await whisper(interaction, refusals.sentence(refusal, self.stage.looks.private(interaction)))
