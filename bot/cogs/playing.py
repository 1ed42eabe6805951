"""The buttons of a game in progress, on its table and its panels."""

from discord import Interaction

from bot.cogs.base import Cog, button
from bot.display.messages import whisper
from bot.matches import turns
from bot.matches.errors import Refusal
from bot.ui.games import FACES
from bot.ui.routes import Route


class Playing(Cog):
    @button("play")
    async def play(self, interaction: Interaction, route: Route) -> None:
        match, _ = await self.matches.play(route.match_id, interaction.user.id, [route.argument], route.revision)
        await self.stage.show(interaction, match, moved=True)

    @button("look")
    async def choose(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        turns.require_turn(match, interaction.user.id, route.revision)
        await self.stage.show(interaction, match, route.argument)

    @button("hand")
    async def hand(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        match.require_seat(interaction.user.id)
        await self.stage.show_hand(interaction, match)

    @button("undo")
    async def undo(self, interaction: Interaction, route: Route) -> None:
        await self.stage.show(interaction, await self.matches.undo(route.match_id, interaction.user.id, route.revision))

    @button("claim")
    async def claim(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.claim(route.match_id, interaction.user.id, route.revision)
        await self.stage.show(interaction, match, moved=True)

    @button("agree", "refuse")
    async def answer(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.answer(route.match_id, interaction.user.id, route.argument, route.action == "agree")
        await self.stage.show(interaction, match)

    @button("hint")
    async def hint(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        turns.require_turn(match, interaction.user.id, route.revision)
        if not match.solo:
            raise Refusal("no_hint")
        await interaction.response.defer(ephemeral=True, thinking=True)
        move, known = await self.computers.hint(match)
        if (await self.matches.get(match.id)).revision != match.revision:
            raise Refusal("moved_on")
        await whisper(interaction, FACES[match.game].hint(known, self.look(interaction), move))
