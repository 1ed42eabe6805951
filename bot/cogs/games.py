"""`/board` and `/games`, which lead a player back to their games."""

from discord import Interaction

from bot.cogs.base import Cog, button, command
from bot.gateway import access
from bot.gateway.messages import replace_private
from bot.matches import limits
from bot.matches.model.scene import public
from bot.runtime.refusal import Refusal
from bot.ui import links
from bot.ui.menus import game_list
from bot.ui.routes import Action, Route


class Games(Cog):
    @command()
    async def board(self, interaction: Interaction) -> None:
        match = await self.match_here(interaction)
        if match.seat_of(interaction.user.id) is None:
            limit = limits.BOARD_BY_SPECTATORS
            whose: object = match.id
        else:
            limit = limits.BOARD_BY_PLAYER
            whose = (match.id, interaction.user.id)
        if access.caller_lacks(interaction) or not self.limiter.take(limit, whose):
            raise Refusal("table_is_near", link=links.link(public(match)))
        await self.delivery.show_table(interaction, match)

    @command()
    async def games(self, interaction: Interaction) -> None:
        await self._show_games(interaction, 0)

    @button(Action.GAMES)
    async def games_page(self, interaction: Interaction, route: Route) -> None:
        await self._show_games(interaction, route.optional(int) or 0)

    async def _show_games(self, interaction: Interaction, page: int) -> None:
        user_id = interaction.user.id
        found = [match for match in await self.matches.of_person(user_id) if not match.is_guided]
        listed = [(public(match), match.is_turn_of(user_id)) for match in found]
        screen = game_list.games(listed, self.options_for(interaction), page, user_id)
        for feature in self.features if page == 0 else ():
            screen += await feature.games_section(interaction)
        await replace_private(interaction, screen)
