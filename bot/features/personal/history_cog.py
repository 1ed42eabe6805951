"""The history in `/stats`: ratings as a graph, the last games, and in a DM each server's record."""

from discord import Interaction

from bot.cogs.base import Cog, button
from bot.delivery import visibility
from bot.feature import Feature
from bot.features.personal import history, store
from bot.features.personal.buttons import GamesOf, GraphOf, PersonalAction
from bot.features.personal.history import ServerRecord
from bot.gateway import access
from bot.gateway.messages import replace_private, send_private
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.matches.results import standings
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.store import records
from bot.store.matches import NO_SERVER
from bot.ui import paging
from bot.ui.routes import Route
from bot.ui.screen import Screen
from rules_engine import GAMES

GAMES_LISTED = 30
"""How many of a person's last games are listed. `/replay` finds others."""
RATINGS_DRAWN = 50
PAGE_LIMIT = Limit("too_often", 60, 60)


class History(Cog, Feature):
    """Adds a person's history to `/stats`. Only the graph's query grows with the number of games played."""

    async def stats_section(self, interaction: Interaction, user_id: int) -> Screen:
        options = self.options_for(interaction)
        guild_id = interaction.guild_id or NO_SERVER
        is_rated = bool(await records.ratings_of(self.db, guild_id, user_id))
        row = history.stats_buttons(GraphOf(user_id, guild_id) if is_rated else None, user_id, options)
        return [row] if interaction.guild_id else [*await self._servers(interaction, 0), row]

    async def _servers(self, interaction: Interaction, page: int) -> Screen:
        user_id = interaction.user.id
        every_id = await store.servers_of(self.db, user_id)
        guild_ids, page, pages = paging.items_on_page(every_id, page, history.SERVERS_ON_A_PAGE)
        servers = []
        for guild_id in guild_ids:
            guild = self.client.get_guild(guild_id)
            found = await standings.records_of(self.db, guild_id, user_id, rival_id=0)
            servers.append(ServerRecord(GraphOf(user_id, guild_id), guild.name if guild else None, found))
        return history.servers(servers, page, pages, self.options_for(interaction))

    @button(PersonalAction.SERVERS)
    async def servers(self, interaction: Interaction, route: Route) -> None:
        self.limiter.spend(PAGE_LIMIT, interaction.user.id)
        screen = await self._servers(interaction, route.value(int))
        await replace_private(interaction, screen or self.options_for(interaction).words("own.no_games"))

    def _require_may_see(self, interaction: Interaction, user_id: int, guild_id: int) -> None:
        """Refuse unless the records are the caller's own, or are from the server that the caller is on."""
        if user_id != interaction.user.id and guild_id != interaction.guild_id:
            raise Refusal("own_stats_only")

    @button(PersonalAction.GRAPH)
    async def graph(self, interaction: Interaction, route: Route) -> None:
        user_id, guild_id = route.read(GraphOf)
        self._require_may_see(interaction, user_id, guild_id)
        ratings = {game: await records.last_ratings(self.db, guild_id, user_id, game, RATINGS_DRAWN) for game in GAMES}
        if not any(ratings.values()):
            raise Refusal("no_ratings")
        picture = history.graph(ratings, self.options_for(interaction))
        await self.delivery.send_picture(interaction, "ratings.png", picture)

    @button(PersonalAction.LAST_GAMES)
    async def last_games(self, interaction: Interaction, route: Route) -> None:
        """List someone's last games on this server. The caller's own list adds practice and games outside servers."""
        self.limiter.spend(PAGE_LIMIT, interaction.user.id)
        user_id, page = route.read(GamesOf)
        guild_id = access.place_of(interaction).guild_id
        self._require_may_see(interaction, user_id, guild_id)
        games: list[Match] = []
        for each in {guild_id, NO_SERVER} if user_id == interaction.user.id else {guild_id}:
            games += await self.matches.finished_by(user_id, each, GAMES_LISTED)
        games = await visibility.shown_to_caller(self.db, interaction, games)
        games.sort(key=lambda match: match.ended_at or 0, reverse=True)
        latest = [public(match) for match in games[:GAMES_LISTED]]
        screen = history.last_games(latest, user_id, page or 0, self.options_for(interaction))
        await (send_private if page is None else replace_private)(interaction, screen)
