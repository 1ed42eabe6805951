"""Posting something for everyone to see: a finished game, a puzzle's result or a leaderboard."""

import io
from contextlib import AbstractContextManager
from datetime import date

import discord
from discord import Interaction

from bot.cogs.base import Cog, button, known_game
from bot.display import access
from bot.display.failures import Failure, kind_of
from bot.display.messages import message, plain_message, send_private, think_privately
from bot.matches import limits, standings
from bot.matches.errors import Refusal
from bot.matches.kinds import Grade, Purpose
from bot.matches.scene import public
from bot.ui import exercises, names, records, refusals, review
from bot.ui.arguments import PageOf
from bot.ui.games import FACES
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
        name = names.plain(interaction.user.display_name)
        screen = exercises.shared_result(name, match.game, day, record, self.public_look(interaction))
        with self._allowance(interaction):
            await interaction.response.send_message(**message(screen))

    @button(Action.SHARE_LEADERS)
    async def share_leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        if not interaction.guild_id:
            raise Refusal("server_only")
        self._require_may_post(interaction)
        now = self.matches.clock()
        leaders = await standings.leaders(self.matches.db, interaction.guild_id, known_game(game), page, now)
        screen = records.leaderboard(game, leaders, self.public_look(interaction), shared=True)
        with self._allowance(interaction):
            await interaction.response.send_message(**message(screen))

    @button(Action.SHARE_GAME)
    async def share_game(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self.finished_match(interaction, route.match_id)
        if FACES[match.game].frame is None:
            raise Refusal("unknown_button")
        obstacle = access.why_no_public_file(interaction)
        picture = review.animation(public(match), whole, self.public_look(interaction))
        name = f"{match.game}-{match.id}.gif"
        with self._allowance(interaction), self.stage.studio.booked_by(interaction.user.id):
            await (think_privately(interaction) if obstacle else interaction.response.defer())
            drawn = await self.stage.studio.draw(picture)
        if obstacle is None:
            try:
                file = discord.File(io.BytesIO(drawn), name, description=picture.alt_text)
                await interaction.followup.send(**plain_message([picture.caption]), file=file)
                return
            except discord.HTTPException as error:
                if kind_of(error) != Failure.NO_ACCESS:
                    raise
                obstacle = Refusal("share_bot_lacks")
        reason = refusals.sentence(obstacle, self.look(interaction))
        await send_private(interaction, reason, (name, drawn), picture.alt_text)
