"""The buttons of a challenge, of a lobby, and of a rematch."""

from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.display import access
from bot.ui import routes
from bot.ui.routes import Route


class Lobbies(Cog):
    @button("join")
    async def join(self, interaction: Interaction, route: Route) -> None:
        await self.stage.show(interaction, await self.matches.join(route.match_id, person(interaction.user)))

    @button("leave", "decline", "cancel")
    async def leave(self, interaction: Interaction, route: Route) -> None:
        await self.stage.show(
            interaction, await self.matches.leave_lobby(route.match_id, interaction.user.id, route.action)
        )

    @button("add_computer")
    async def add_computer(self, interaction: Interaction, route: Route) -> None:
        await self.stage.show(interaction, await self.matches.add_computer(route.match_id, interaction.user.id))

    @button("set_computer")
    async def set_computer(self, interaction: Interaction, route: Route) -> None:
        seat, level = route.fields(2)
        match = await self.matches.set_computer(route.match_id, interaction.user.id, routes.number(seat), level or None)
        await self.stage.show(interaction, match)

    @button("start")
    async def start(self, interaction: Interaction, route: Route) -> None:
        await self.stage.show(interaction, await self.matches.start(route.match_id, interaction.user.id))

    @button("rematch")
    async def rematch(self, interaction: Interaction, route: Route) -> None:
        access.require(interaction)
        match, sequel = await self.matches.rematch(route.match_id, person(interaction.user))
        await self.stage.show(interaction, match, moved=True)
        if sequel:
            await self.stage.follow(sequel)
