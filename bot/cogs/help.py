"""`/help`, and the buttons that turn its pages and those of the rules."""

from discord import Interaction

from bot.cogs.base import Cog, button, command, known_game
from bot.gateway.messages import replace_private, send_private
from bot.ui.menus import help_pages
from bot.ui.routes import Action, PageOf, Route


class Help(Cog):
    @command()
    async def help(self, interaction: Interaction) -> None:
        await send_private(interaction, help_pages.help_page(self.options_for(interaction), self.services.links))

    @button(Action.HELP)
    async def back_to_help(self, interaction: Interaction, route: Route) -> None:
        await replace_private(interaction, help_pages.help_page(self.options_for(interaction), self.services.links))

    @button(Action.RULES)
    async def how_to_play(self, interaction: Interaction, route: Route) -> None:
        await send_private(interaction, help_pages.rules(known_game(route.argument), 0, self.options_for(interaction)))

    @button(Action.PAGE)
    async def page(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        await replace_private(interaction, help_pages.rules(known_game(game), page, self.options_for(interaction)))
