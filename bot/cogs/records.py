"""Stats, leaderboards and replays."""

from contextlib import suppress

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.cogs.base import Cog, Someone, button, choices, command, known_game, suggestions, text
from bot.display.messages import turn_page, whisper
from bot.matches import limits, replays, standings
from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.progress import Progress
from bot.matches.scene import public, scene
from bot.store.errors import StoreError
from bot.ui import records, routes
from bot.ui.routes import Route
from bot.ui.screen import Screen
from rules_engine import GAMES

SUGGESTED_FROM = 100
"""How many of a server's latest matches `/replay` searches. An older one is reached by its button, or its id."""


class Records(Cog):
    @command()
    @app_commands.describe(player=text("option.player"))
    async def stats(self, interaction: Interaction, player: Someone | None = None) -> None:
        player = player or interaction.user
        found = await standings.records_of(self.matches.db, interaction.guild_id or 0, player.id, interaction.user.id)
        await whisper(interaction, records.stats(player.display_name, found, self.look(interaction)))

    @command()
    @app_commands.describe(game=text("option.game"))
    @app_commands.choices(game=choices("{}.name", GAMES))
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        if not interaction.guild_id:
            raise Refusal("server_only")
        for name in [game] if game else GAMES:
            leaders = await standings.leaders(self.matches.db, interaction.guild_id, name, 0)
            if leaders.rows or game:
                await whisper(interaction, records.leaderboard(name, leaders, self.look(interaction)))
                return
        raise Refusal("no_leaders")

    @button("leaders")
    async def leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.fields(2)
        found = await standings.leaders(self.matches.db, interaction.guild_id or 0, known_game(game), routes.page(page))
        await turn_page(interaction, records.leaderboard(game, found, self.look(interaction)))

    async def _latest(self, interaction: Interaction, limit: int) -> list[Match]:
        return await self.matches.finished(interaction.guild_id or 0, interaction.channel_id or 0, limit)

    async def _finished(self, interaction: Interaction, match_id: str) -> tuple[Match, Progress]:
        match = await self.matches.get(match_id)
        replays.require_viewable(match, interaction.guild_id or 0, interaction.channel_id or 0)
        return match, await self.matches.whole(match)

    async def _step(self, interaction: Interaction, match_id: str, step: int) -> Screen:
        match, whole = await self._finished(interaction, match_id)
        steps = replays.steps(whole)
        step = min(step, len(steps) - 1)
        then = Progress(whole.anchor, whole.moves[: steps[step]])
        then.trim()
        known = scene(match, match.seat_of(interaction.user.id), then)
        return records.replay(known, step, len(steps) - 1, self.look(interaction))

    @command()
    @app_commands.describe(match=text("option.match"))
    async def replay(self, interaction: Interaction, match: str | None = None) -> None:
        if match is None:
            latest = await self._latest(interaction, 1)
            if not latest:
                raise Refusal("no_replays")
            match = latest[0].id
        limits.require_short(match)
        await whisper(interaction, await self._step(interaction, records.match_named(match), 0))

    @replay.autocomplete("match")
    async def suggest_match(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        with suppress(StoreError):
            look, typed = self.look(interaction), current.strip().casefold()
            found = await self._latest(interaction, SUGGESTED_FROM if typed else 25)
            labelled = [(records.replay_choice(public(match), look), match.id) for match in found]
            return suggestions([(label, match_id) for label, match_id in labelled if typed in label.casefold()])
        return []

    @button("replay")
    async def replay_tapped(self, interaction: Interaction, route: Route) -> None:
        await whisper(interaction, await self._step(interaction, route.match_id, 0))

    @button("step")
    async def step(self, interaction: Interaction, route: Route) -> None:
        await turn_page(interaction, await self._step(interaction, route.match_id, routes.page(route.fields(2)[0])))

    @button("download")
    async def download(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self._finished(interaction, route.match_id)
        file = f"{match.game}-{match.id}.txt", replays.notation(whole)
        await whisper(interaction, self.look(interaction).words("done.notation"), file)
