"""The entry point of every interaction."""

import asyncio
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog, Handler, person
from bot.cogs.errors import report
from bot.gateway.messages import has_button_of, tapped_id
from bot.matches.model.errors import Stale
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.store.matches import NO_SERVER
from bot.ui import routes
from bot.ui.routes import Action
from bot.ui.table.table import Overlay


class Router(app_commands.CommandTree[Any]):
    """discord.py's tree of slash commands, extended to hand each button to its handler."""

    services: Services

    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self.buttons: dict[str, Handler] = {}
        self.in_flight: set[asyncio.Task[Any]] = set()
        """The interactions being handled, so that shutting down can wait for them."""
        self.closing = False

    def add_buttons(self, cog: Cog) -> None:
        """Register the cog's methods that `@button` has marked."""
        for name, method in vars(type(cog)).items():
            for action in getattr(method, "actions", ()):
                if action in self.buttons:
                    raise ValueError(f"The action {action} has two handlers: {self.buttons[action]} and {method}")
                self.buttons[action] = getattr(cog, name)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Track each command, autocomplete and tap before it runs. Return False to stop it while the bot is closing."""
        if task := asyncio.current_task():
            self.in_flight.add(task)
            task.add_done_callback(self.in_flight.discard)
        if interaction.type == discord.InteractionType.autocomplete:
            return not self.closing
        if self.closing:
            await report(self.services.delivery, interaction, Refusal("restarting"))
            return False
        if interaction.type != discord.InteractionType.component:
            await self._refresh_name(interaction)
        return True

    async def _refresh_name(self, interaction: Interaction) -> None:
        await self.services.members.refresh_name(interaction.guild_id or NO_SERVER, person(interaction.user))

    async def press(self, interaction: Interaction) -> None:
        """Handle a tap on a button, or a form that is sent back."""
        if not await self.interaction_check(interaction):
            return
        route = None
        try:
            route = routes.decode(tapped_id(interaction))
            await self._handle(interaction, route)
        except Exception as error:
            await report(self.services.delivery, interaction, error)
        if route and route.match_id == routes.NO_MATCH:
            await self.services.delivery.play_panels.note_tap(interaction)
        elif route:
            await self.services.delivery.tables.use_tap_if_guest(interaction, route.match_id)

    async def _handle(self, interaction: Interaction, route: routes.Route) -> None:
        if route.action not in self.buttons:
            raise Refusal("unknown_button")
        if route.remote:
            if not any([await each.admit_remote_tap(interaction, route.match_id) for each in self.services.features]):
                raise Refusal("unknown_button")
        elif route.match_id != routes.NO_MATCH and not has_button_of(interaction.message, route.match_id):
            await self.services.delivery.require_may_show(interaction, route.match_id)
        if route.action != Action.PLAY:  # A move finds the stored name in its match, which saves a query.
            await self._refresh_name(interaction)
        try:
            await self.buttons[route.action](interaction, route)
        except Stale as stale:
            await self.services.delivery.show(interaction, stale.match, overlay=Overlay(moved_on=True))

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(self.services.delivery, interaction, getattr(error, "original", error))
