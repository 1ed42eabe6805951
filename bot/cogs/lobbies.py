"""The buttons of a challenge, of a lobby, and of a rematch."""

from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.display import access
from bot.display.messages import is_private
from bot.matches.kinds import Exit
from bot.ui import menus
from bot.ui.arguments import ComputerSeat, LineUp
from bot.ui.routes import Action, Route


class Lobbies(Cog):
    """Everything that happens at a table before its game, and after it."""

    @button(Action.JOIN)
    async def join(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.join(route.match_id, person(interaction.user))
        if is_private(interaction):  # They were offered this game when they tried to start their own.
            joined = self.look(interaction).words("done.joined", link=menus.link(match))
            await self.stage.confirm(interaction, match, joined)
        else:
            await self.stage.show(interaction, match)

    @button(Action.LEAVE, Action.DECLINE, Action.CANCEL)
    async def leave(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.leave_lobby(route.match_id, interaction.user.id, Exit(route.action))
        await self.stage.show(interaction, match)

    @button(Action.ADD_COMPUTER)
    async def add_computer(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.add_computer(route.match_id, interaction.user.id, route.read(LineUp).line_up)
        await self.stage.show(interaction, match)

    @button(Action.SET_COMPUTER)
    async def set_computer(self, interaction: Interaction, route: Route) -> None:
        seat, level, line_up = route.read(ComputerSeat)
        match = await self.matches.set_computer(route.match_id, interaction.user.id, seat, level, line_up)
        await self.stage.show(interaction, match)

    @button(Action.START)
    async def start(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.start(route.match_id, interaction.user.id, route.read(LineUp).line_up)
        await self.stage.show(interaction, match)
        await self.stage.open_panel_if_alone(interaction, match)

    @button(Action.REMATCH)
    async def rematch(self, interaction: Interaction, route: Route) -> None:
        access.require(interaction)
        match, rematch = await self.matches.rematch(route.match_id, person(interaction.user))
        await self.stage.show(interaction, match)
        if rematch:
            self.stage.tables.note_reply(interaction, rematch)
            await self.stage.follow(rematch)
            await self.stage.open_panel_if_alone(interaction, rematch)

    @button(Action.WITHDRAW)
    async def withdraw(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.withdraw_rematch(route.match_id, interaction.user.id)
        await self.stage.show(interaction, match)
