"""Where every interaction comes in."""

import asyncio
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Handler
from bot.cogs.errors import report
from bot.display.stage import Stage
from bot.matches.errors import Refusal, Stale
from bot.ui import routes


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
            await report(self.stage, interaction, Refusal("restarting"))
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
            await report(self.stage, interaction, error)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(self.stage, interaction, getattr(error, "original", error))
