"""`/stats` and `/leaderboard`, which show a person's record and a server's best players."""

from functools import partial

from discord import Interaction, app_commands

from bot.cogs.base import Cog, Someone, button, choices, command, known_game
from bot.gateway import access
from bot.gateway.messages import message, replace_private, send_private
from bot.matches import private
from bot.matches.results import practice, standings
from bot.runtime.refusal import Refusal
from bot.store.matches import NO_SERVER
from bot.ui.menus import records
from bot.ui.routes import Action, PageOf, Route
from rules_engine import GAMES


class Stats(Cog):
    @command()
    async def stats(self, interaction: Interaction, player: Someone | None = None) -> None:
        player = player or interaction.user
        place = access.place_of(interaction)
        if not place.on_server and player != interaction.user:
            raise Refusal("own_stats_only")
        found = await standings.records_of(self.db, place.guild_id, player.id, interaction.user.id)
        if place.on_server and player == interaction.user:
            found = private.with_practice(found, await standings.records_of(self.db, NO_SERVER, player.id, 0))
        if player == interaction.user:
            for game, record in found.items():
                found[game] = record._replace(practice=await practice.rating_of(self.db, player.id, game))
        added = [block for each in self.features for block in await each.stats_section(interaction, player.id)]
        screen = records.stats(
            player.display_name, found, self.options_for(interaction), place.in_server_channel, added
        )
        await send_private(interaction, screen)

    @command()
    @app_commands.choices(game=choices("{}.name", GAMES))
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        boards = {}
        for shown in [game] if game else GAMES:
            boards[shown] = await self._leaders(interaction, shown, 0)
            if boards[shown].rows:
                break
        else:
            shown = next(iter(boards))
        await self._show_leaders(interaction, shown, boards[shown])

    @button(Action.LEADERS)
    async def leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        leaders = await self._leaders(interaction, known_game(game), min(page, 1_000_000))
        await self._show_leaders(interaction, game, leaders)

    @button(Action.SHARE_LEADERS)
    async def share_leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        leaders = await self._leaders(interaction, known_game(game), page)
        draw = partial(records.leaderboard, game, leaders, shared=True)
        await self.share(interaction, draw, f"leaders:{route.argument}", leaders.user_ids)

    async def _show_leaders(self, interaction: Interaction, game: str, leaders: standings.Leaders) -> None:
        """Reply with a leaderboard page at once, then edit out anyone on it who has left the server."""
        options = self.options_for(interaction)
        await replace_private(interaction, records.leaderboard(game, leaders, options))
        guild = access.our_server(interaction)
        while guild and await self.members.any_newly_gone(guild, leaders.user_ids):
            leaders = await self._leaders(interaction, game, leaders.page)
            await interaction.edit_original_response(**message(records.leaderboard(game, leaders, options)))

    async def _leaders(self, interaction: Interaction, game: str, page: int) -> standings.Leaders:
        if not interaction.guild_id:
            raise Refusal("server_only")
        return await standings.leaders(self.db, interaction.guild_id, game, page, self.clock.wall())
