"""The commands that every game shares, and what lies behind the More button."""

from discord import Interaction

from bot.cogs.base import Cog, button, command
from bot.display import access
from bot.display.messages import turn_page, whisper
from bot.matches import offers
from bot.matches.errors import Refusal, Unreadable
from bot.matches.match import Match
from bot.matches.scene import public, scene
from bot.ui import menus, routes
from bot.ui.routes import Route


class Managing(Cog):
    @command()
    async def board(self, interaction: Interaction) -> None:
        await self.stage.show_table(interaction, await self.here(interaction))

    @command()
    async def games(self, interaction: Interaction) -> None:
        user_id = interaction.user.id
        found = await self.matches.of_person(user_id)
        listed = [(public(match), match.playing and match.turn == match.seat_of(user_id)) for match in found]
        await whisper(interaction, menus.games(listed, self.look(interaction)))

    @command()
    async def end(self, interaction: Interaction) -> None:
        access.require_of_caller(interaction, "manage_messages")
        done = self.look(interaction).words("done.ended")
        try:
            match = await self.matches.close((await self.here(interaction)).id, "stopped")
        except Unreadable as damaged:
            await self.matches.abandon(damaged.match_id)
            await whisper(interaction, done)
        else:
            await self.stage.confirm(interaction, match, done)

    @command()
    async def resign(self, interaction: Interaction) -> None:
        await self._ask_to_confirm(interaction, await self.here(interaction))

    @button("resign")
    async def resign_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._ask_to_confirm(interaction, await self.matches.get(route.match_id))

    async def _ask_to_confirm(self, interaction: Interaction, match: Match) -> None:
        match.require_seat(interaction.user.id)
        if not match.live:
            raise Refusal("over")
        await turn_page(interaction, menus.confirm_resign(public(match), self.look(interaction)))

    @button("confirm_resign")
    async def confirm_resign(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.resign(route.match_id, interaction.user.id)
        await self.stage.confirm(interaction, match, self.look(interaction).words("done.resigned"))

    @button("dismiss")
    async def dismiss(self, interaction: Interaction, route: Route) -> None:
        await turn_page(interaction, self.look(interaction).words("done.dismissed"))

    @button("more")
    async def more(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        seat = match.seat_of(interaction.user.id)
        available = []
        if seat is not None and offers.possible(match):
            available = offers.available(match, seat, await self.matches.whole(match))
        await whisper(interaction, menus.more(public(match), self.look(interaction), seat is not None, available))

    @button("history")
    async def history(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        known = scene(match, match.seat_of(interaction.user.id), await self.matches.whole(match))
        page = routes.page(route.argument) if route.argument else None
        await turn_page(interaction, menus.history(known, self.look(interaction), page))

    @button("offer")
    async def offer(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.offer(route.match_id, interaction.user.id, route.argument, route.revision)
        done = self.look(interaction).words("done.offered" if match.offer else "done.taken_back")
        await self.stage.confirm(interaction, match, done)
