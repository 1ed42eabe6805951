"""Posting something for everyone to see: a finished game or a leaderboard."""

import io
from functools import partial

import discord
from discord import Interaction

from bot.cogs.base import Cog, button, known_game
from bot.display import access
from bot.display.looks import with_names_if_allowed
from bot.display.messages import plain_message, send_private, think_privately
from bot.matches import limits, replays, standings
from bot.matches.errors import Refusal
from bot.matches.scene import public
from bot.ui import records, refusals
from bot.ui.arguments import PageOf
from bot.ui.games import FACES
from bot.ui.look import Look
from bot.ui.routes import Action, Route


class Sharing(Cog):
    """The Share buttons. The bot posts only where the caller could, and only so often for each person."""

    @button(Action.SHARE_LEADERS)
    async def share_leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        if not interaction.guild_id:
            raise Refusal("server_only")
        now = self.clock.wall()
        leaders = await standings.leaders(self.db, interaction.guild_id, known_game(game), page, now)
        await self.share(interaction, partial(records.leaderboard, game, leaders, shared=True))

    @button(Action.SHARE_GAME)
    async def share_game(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self.finished_match(interaction, route.match_id)
        if FACES[match.game].frame is None:
            raise Refusal("unknown_button")
        lacking = access.caller_lacks(interaction)
        obstacle = Refusal("share_you_lack", permissions=lacking) if lacking else None
        animation = partial(records.animation, public(match), replays.frames(whole))
        picture = animation(self.public_look(interaction))
        user_id = interaction.user.id
        name = f"{match.game}-{match.id}.gif"
        with self.limiter.attempt(limits.SHARES, user_id), self.display.studio.booked_by(user_id):
            await (think_privately(interaction) if obstacle else interaction.response.defer())
            drawn = await self.display.studio.draw(picture)

        async def post(look: Look) -> None:
            file = discord.File(io.BytesIO(drawn), name, description=picture.alt_text)
            await interaction.followup.send(**plain_message([animation(look).caption]), file=file)

        if obstacle is None:
            try:
                await with_names_if_allowed(self.public_look(interaction), post)
                return
            except discord.Forbidden:
                obstacle = Refusal("share_refused")
        reason = refusals.sentence(obstacle, self.look(interaction))
        await send_private(interaction, reason, (name, drawn), picture.alt_text)
