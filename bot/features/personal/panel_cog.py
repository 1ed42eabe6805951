"""My board and Next game, which open the usual panel from a table's More menu or from anywhere at all."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord
from discord import Interaction

from bot.cogs.base import Cog, button
from bot.delivery import visibility
from bot.feature import Feature
from bot.features.personal import screens, waiting
from bot.features.personal.buttons import PersonalAction
from bot.gateway.failures import FAILURES
from bot.gateway.messages import acknowledge, replace_private
from bot.matches.model.kinds import Pace
from bot.matches.model.match import Match
from bot.matches.model.scene import public, scene
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.store import moderation
from bot.ui import links
from bot.ui.routes import Route
from bot.ui.screen import lines
from bot.ui.table.table import NO_OVERLAY, Overlay

BOARD_LIMIT = Limit("too_often", 20, 60)
REMOTE_TAP_LIMIT = Limit("too_often", 120, 60)
"""The limit on remote taps, each of which may ask Discord whether the person is still on the game's server."""

FindMember = Callable[[discord.Guild], Awaitable[discord.Member | None]]


class OwnPanels(Cog, Feature):
    """Opens remote panels. All that it knows of a panel is in the buttons, so one outlives a restart."""

    @button(PersonalAction.BOARD)
    async def my_board(self, interaction: Interaction, route: Route) -> None:
        self.limiter.spend(BOARD_LIMIT, interaction.user.id)
        match = await self.matches.get(route.match_id)
        if match.is_private:
            raise Refusal("unknown_button")
        match.require_progress()
        self.delivery.temporary_replies.release_menu(interaction)
        await self.delivery.show_panel(interaction, match)

    @button(PersonalAction.NEXT_GAME)
    async def next_game(self, interaction: Interaction, route: Route) -> None:
        """Open the waiting game that follows the one that the button names. After the last comes the first again."""
        self.limiter.spend(REMOTE_TAP_LIMIT, interaction.user.id)
        games = await self._waiting(interaction)
        ids = [match.id for match in games]
        self.delivery.panels.stop_updating(interaction, route.argument)
        if not games:
            await replace_private(interaction, screens.nothing_waits(self.options_for(interaction)))
            return
        match = games[(ids.index(route.argument) + 1) % len(ids)] if route.argument in ids else games[0]
        await self._open(interaction, [match], len(games))

    # Remote panels

    async def admit_remote_tap(self, interaction: Interaction, match_id: str) -> bool:
        self.limiter.spend(REMOTE_TAP_LIMIT, interaction.user.id)
        match = await self.matches.get(match_id)
        if obstacle := await self._obstacle_for_caller(interaction, match):
            raise obstacle
        return True

    async def may_update_remote_panel(self, match: Match, user_id: int) -> bool:
        return not await self._obstacle(match, user_id, lambda guild: self.members.fetch(guild, user_id))

    async def answer_remote_tap(self, interaction: Interaction, match: Match, selection: str, overlay: Overlay) -> None:
        """Show the panel or, once this game no longer waits for the caller, the next game's. A fast game stays."""
        user_id = interaction.user.id
        is_fast = match.playing and match.clock.pace == Pace.FAST
        if waiting.waits_for(match, user_id) or is_fast:
            await self._show(interaction, match, selection, overlay)
            return
        options = self.options_for(interaction)
        games = await self._waiting(interaction)
        if not games:
            await self._show(interaction, match, selection, overlay._replace(remark=options.words("own.no_other")))
            return
        self.delivery.panels.stop_updating(interaction, match.id)
        how_it_ended = screens.turn_just_ended(scene(match, match.seat_of(user_id)), options)
        await self._open(interaction, games, len(games), how_it_ended)

    # Opening a game

    async def _waiting(self, interaction: Interaction) -> list[Match]:
        return waiting.games_of(interaction.user.id, await self.matches.of_person(interaction.user.id))

    async def _open(
        self, interaction: Interaction, games: Sequence[Match], count: int, before: str | None = None
    ) -> None:
        """Reply with the panel of the first of `games` that can have one here, or else with the link of the very first.

        So a game that gets only a link does not come back after every turn. `count` is how many wait in all.
        """
        user_id = interaction.user.id
        options = self.options_for(interaction)
        obstacles = []
        for match in games:
            obstacle = await self._obstacle_for_caller(interaction, match)
            if obstacle is None:
                remark = lines(before, options.words("own.which", link=links.link(public(match)), count=count))
                await self._show(interaction, match, overlay=Overlay(remark=remark))
                return
            obstacles.append(obstacle)
        listed = (public(games[0]), games[0].is_turn_of(user_id))
        await replace_private(interaction, screens.only_a_link(listed, user_id, obstacles[0], before, options))

    async def _show(
        self, interaction: Interaction, match: Match, selection: str = "", overlay: Overlay = NO_OVERLAY
    ) -> None:
        onward = screens.next_game(self.options_for(interaction).words, after=match.id)
        await self.delivery.panels.show(interaction, match, selection, overlay._replace(onward=onward))

    # Who may see a game remotely

    async def _obstacle_for_caller(self, interaction: Interaction, match: Match) -> Refusal | None:
        is_there = interaction.channel_id == match.place.channel_id
        find_member = None if is_there else partial(self._caller, interaction)
        return await self._obstacle(match, interaction.user.id, find_member)

    async def _caller(self, interaction: Interaction, guild: discord.Guild) -> discord.Member | None:
        """Return the caller as a member of the server. Unless they tapped there, ask Discord, once for each tap."""
        if isinstance(interaction.user, discord.Member) and interaction.guild_id == guild.id:
            return interaction.user
        found: dict[int, discord.Member | None] = interaction.extras.setdefault("members", {})
        if guild.id not in found:
            await acknowledge(interaction)
            found[guild.id] = await self.members.fetch(guild, interaction.user.id)
        return found[guild.id]

    async def _obstacle(self, match: Match, user_id: int, find_member: FindMember | None) -> Refusal | None:
        """Return why this person may not have the match's panel here. `find_member` is None in its own channel."""
        place = match.place
        if match.original_seat_of(user_id) is None:
            return Refusal("not_seated")
        if match.progress is None or not place.bot_can_post:
            return Refusal("only_at_its_table")
        if not place.on_server:
            return None
        if await moderation.is_barred(self.db, place.guild_id, user_id):
            return Refusal("barred_remote")
        if find_member is None:
            return None
        guild = self.client.get_guild(place.guild_id)
        if guild is None or guild.unavailable:
            return Refusal("cannot_check")
        try:
            member = await find_member(guild)
        except FAILURES:
            return Refusal("cannot_check")
        if member is None:
            return Refusal("left_its_server")
        if member.is_timed_out() or not await visibility.member_sees(self.db, member, place):
            return Refusal("only_at_its_table")
        return None
