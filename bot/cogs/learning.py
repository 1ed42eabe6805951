"""Help and the rule pages."""

from discord import Interaction

from bot.cogs.base import Cog, button, command, known_game
from bot.display.messages import turn_page, whisper
from bot.ui import pages, routes
from bot.ui.routes import Route


class Learning(Cog):
    @command()
    async def help(self, interaction: Interaction) -> None:
        await whisper(interaction, pages.help_page(self.look(interaction)))

    @button("help")
    async def back_to_help(self, interaction: Interaction, route: Route) -> None:
        await turn_page(interaction, pages.help_page(self.look(interaction)))

    @button("rules")
    async def how_to_play(self, interaction: Interaction, route: Route) -> None:
        await whisper(interaction, pages.rules(known_game(route.argument), 0, self.look(interaction)))

    @button("page")
    async def page(self, interaction: Interaction, route: Route) -> None:
        game, page = route.fields(2)
        await turn_page(interaction, pages.rules(known_game(game), routes.page(page), self.look(interaction)))
