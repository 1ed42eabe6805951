"""Opening a match: here, in a new thread, or in place of an overdue one."""

from contextlib import AbstractContextManager
from typing import Final

import discord
from discord import Interaction

from bot.cogs.base import Cog, Someone, button, choices, known_game, person
from bot.display import access
from bot.display.budget import Priority
from bot.display.failures import FAILURES
from bot.display.messages import send_private
from bot.matches import limits
from bot.matches.errors import Busy, Refusal
from bot.matches.kinds import Ending, Pace
from bot.matches.lobby import Request
from bot.matches.match import Match
from bot.matches.scene import public
from bot.matches.turns import DEFAULT_LEVEL
from bot.ui import menus, names
from bot.ui.arguments import Wanted
from bot.ui.routes import Action, Route
from rules_engine.ai import Level

LEVEL_CHOICES = choices("level.{}", Level)
PACE_CHOICES = choices("pace.{}", Pace)
_A_WEEK_IN_MINUTES: Final = 10080


def requested(interaction: Interaction, game: str, computer: str | None, pace: str | None, option: bool) -> Request:
    """The options of a start command. Where the bot cannot send reminders, a game is slow unless they say otherwise."""
    usual_pace = Pace.LIVE if access.place_of(interaction).bot_can_post else Pace.SLOW
    return Request(game, None, Level(computer) if computer else None, Pace(pace) if pace else usual_pace, option)


def _thread_parent(interaction: Interaction) -> discord.TextChannel | None:
    """The channel, if the bot could open a thread in it."""
    channel = interaction.channel
    if isinstance(channel, discord.TextChannel) and not channel.is_news() and access.place_of(interaction).bot_can_post:
        return channel
    return None


def _may_have_a_thread(interaction: Interaction) -> bool:
    return _thread_parent(interaction) is not None and not access.caller_lacks(interaction, new_thread=True)


class GameCog(Cog):
    """The base of each game's cog: it can open a match."""

    async def start_match(self, interaction: Interaction, opponent: Someone | None, request: Request) -> None:
        request = self._with_opponent(interaction, opponent, request)
        try:
            await self.open_here(interaction, request)
        except Busy:
            await self.offer_way_out(interaction, request)

    def _with_opponent(self, interaction: Interaction, opponent: Someone | None, request: Request) -> Request:
        """Naming the bot, or being alone with it, means playing the computer."""
        place = access.place_of(interaction)
        alone = not place.on_server and place.bot_can_post
        if opponent == self.client.user or (opponent is None and alone):
            return request._replace(computer=request.computer or DEFAULT_LEVEL)
        if opponent is None:
            return request
        if opponent.bot:
            raise Refusal("challenge_bot")
        if alone:
            raise Refusal("alone_here")
        access.require_can_see(interaction, opponent)
        return request._replace(opponent=person(opponent))

    async def open_here(self, interaction: Interaction, request: Request) -> None:
        access.require(interaction)
        match = await self.matches.open(access.place_of(interaction), person(interaction.user), request)
        await self.stage.show_table(interaction, match)
        await self.stage.open_panel_if_alone(interaction, match)
        await self.explain_opening(interaction, match)

    async def explain_opening(self, interaction: Interaction, match: Match) -> None:
        """Tell the opener, privately, whatever will not go as they expect."""
        words = self.look(interaction).words
        if any(seat.invited for seat in match.seats) and not match.notice:
            await send_private(interaction, words("refusal.not_pinged"))
        elif match.place.on_server and not match.place.bot_can_post:
            await send_private(interaction, words("refusal.bot_not_in_server", link=access.invite_link(self.client)))

    async def offer_way_out(self, interaction: Interaction, request: Request) -> None:
        in_the_way = public(await self.match_here(interaction))
        menu = menus.busy(in_the_way, request, self.look(interaction), _may_have_a_thread(interaction))
        await send_private(interaction, menu)


class Opening(GameCog):
    """The buttons that open a match."""

    @button(Action.PRACTICE)
    async def practice(self, interaction: Interaction, route: Route) -> None:
        request = Request(known_game(route.argument), computer=Level.EASY)
        try:
            with self._once(interaction):
                await self.open_here(interaction, request)
        except Busy:
            if _may_have_a_thread(interaction):
                await self._open_elsewhere(interaction, request, None)
            else:
                await self.offer_way_out(interaction, request)

    @button(Action.THREAD, Action.REPLACE)
    async def way_out(self, interaction: Interaction, route: Route) -> None:
        wanted = route.read(Wanted)
        request = Request(known_game(wanted.game), None, wanted.computer, wanted.pace, wanted.option)
        replaced = route.match_id if route.action == Action.REPLACE else None
        await self._open_elsewhere(interaction, request, replaced, wanted.opponent_id)

    def _once(self, interaction: Interaction) -> AbstractContextManager[None]:
        """So that a double tap opens one match."""
        tapped = (interaction.message.id if interaction.message else interaction.id, interaction.user.id)
        return self.matches.limiter.attempt(limits.OPENING_BUTTON, tapped, self.matches.clock())

    async def _open_elsewhere(
        self, interaction: Interaction, request: Request, replaced: str | None, opponent_id: int | None = None
    ) -> None:
        """In a new thread or, with `replaced`, here once that match is closed."""
        access.require(interaction, new_thread=not replaced)
        place = access.place_of(interaction)
        opener = person(interaction.user)
        with self._once(interaction):
            await interaction.response.defer()
            if opponent_id:
                opponent = await self._member(interaction, opponent_id)
                access.require_can_see(interaction, opponent)
                request = request._replace(opponent=person(opponent))
            await self.matches.prepare(place, opener, request)
            if replaced:
                self.stage.follow_soon(await self.matches.close(replaced, Ending.REPLACED))
            else:
                place = place._replace(channel_id=await self._new_thread(interaction, request))
            match = await self.matches.open(place, opener, request)
        done = self.look(interaction).words("done.opened", link=menus.link(match))
        await self.stage.confirm(interaction, match, done)
        await self.explain_opening(interaction, match)

    async def _member(self, interaction: Interaction, user_id: int) -> discord.Member:
        if interaction.guild is None:
            raise Refusal("opponent_gone")
        try:
            async with self.stage.budget.request(Priority.AWAITED):
                return await interaction.guild.fetch_member(user_id)
        except discord.NotFound:
            raise Refusal("opponent_gone") from None

    async def _new_thread(self, interaction: Interaction, request: Request) -> int:
        parent = _thread_parent(interaction)
        if parent is None:
            raise Refusal("no_thread")
        game = self.look(interaction).words(f"{request.game}.name")
        name = f"{game} · {names.label(interaction.user.display_name)}"
        try:
            async with self.stage.budget.request(Priority.AWAITED):
                thread = await parent.create_thread(
                    name=name, type=discord.ChannelType.public_thread, auto_archive_duration=_A_WEEK_IN_MINUTES
                )
        except FAILURES:
            raise Refusal("no_thread") from None
        return thread.id


Starting = GameCog
DOUBLE_TAP_SECONDS = limits.OPENING_BUTTON.seconds
