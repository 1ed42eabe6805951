"""Posting something for everyone to see: a finished game, a puzzle's result or a leaderboard."""

import io
from contextlib import AbstractContextManager
from datetime import date
from functools import partial

import discord
from discord import Interaction

from bot.cogs.base import Cog, button, known_game
from bot.display import access
from bot.display.looks import with_names_if_allowed
from bot.display.messages import plain_message, send_private, think_privately
from bot.matches import limits, standings
from bot.matches.errors import Refusal
from bot.matches.kinds import Grade, Purpose
from bot.matches.scene import public
from bot.ui import exercises, records, refusals, review
from bot.ui.arguments import PageOf
from bot.ui.games import FACES
from bot.ui.look import Look
from bot.ui.routes import Action, Route


class Sharing(Cog):
    """The Share buttons. The bot posts only where the caller could, and only so often for each person."""

    def _allowance(self, interaction: Interaction) -> AbstractContextManager[None]:
        return self.matches.limiter.attempt(limits.SHARES, interaction.user.id, self.matches.clock())

    def _require_may_post(self, interaction: Interaction) -> None:
        if lacking := access.caller_lacks(interaction):
            raise Refusal("you_lack", permissions=lacking)

    @button(Action.SHARE_PUZZLE)
    async def share_puzzle(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        match.require_seat(interaction.user.id)
        if match.purpose != Purpose.PUZZLE or match.grade != Grade.RIGHT:
            raise Refusal("unknown_button")
        self._require_may_post(interaction)
        day = date.fromordinal(match.task)
        record = await self.exercises.record(interaction.user.id, match.game, day)
        name = interaction.user.display_name
        with self._allowance(interaction):
            await self.reply_in_public(interaction, partial(exercises.shared_result, name, match.game, day, record))

    @button(Action.SHARE_LEADERS)
    async def share_leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        if not interaction.guild_id:
            raise Refusal("server_only")
        self._require_may_post(interaction)
        now = self.matches.clock()
        leaders = await standings.leaders(self.matches.db, interaction.guild_id, known_game(game), page, now)
        with self._allowance(interaction):
            await self.reply_in_public(interaction, partial(records.leaderboard, game, leaders, shared=True))

    @button(Action.SHARE_GAME)
    async def share_game(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self.finished_match(interaction, route.match_id)
        if FACES[match.game].frame is None:
            raise Refusal("unknown_button")
        lacking = access.caller_lacks(interaction)
        obstacle = Refusal("share_you_lack", permissions=lacking) if lacking else None
        animation = partial(review.animation, public(match), whole)
        picture = animation(self.public_look(interaction))
        name = f"{match.game}-{match.id}.gif"
        with self._allowance(interaction), self.stage.studio.booked_by(interaction.user.id):
            await (think_privately(interaction) if obstacle else interaction.response.defer())
            drawn = await self.stage.studio.draw(picture)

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
