"""Opens a match: in the channel, in a new thread, or in place of one that is in the way."""

from contextlib import AbstractContextManager

from discord import Interaction, app_commands

from bot.cogs.base import (
    Cog,
    Someone,
    button,
    choices,
    command,
    known_game,
    person,
    picked_person,
    reports_errors,
    translatable,
)
from bot.gateway import access
from bot.gateway.messages import replace_private, send_private
from bot.matches import limits
from bot.matches.actions import lobby
from bot.matches.actions.lobby import Request
from bot.matches.actions.turns import DEFAULT_LEVEL
from bot.matches.model.errors import Busy
from bot.matches.model.kinds import Ending, Pace, Status
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.matches.model.values import Person, ThreadWait
from bot.runtime.refusal import Refusal
from bot.ui import links, names
from bot.ui.menus import match_menus, start_menus
from bot.ui.routes import Action, RequestedGame, Route
from rules_engine import GAMES
from rules_engine.ai import Level

LEVEL_CHOICES = choices("level.{}", Level)
PACE_CHOICES = choices("pace.{}", [pace for pace in Pace if pace != Pace.ANY])


def requested(
    interaction: Interaction, game: str, computer: str | None = None, pace: str | None = None, option: bool = False
) -> Request:
    """Return a start command's options as a Request. Where the bot cannot send reminders, the default pace is slow."""
    usual_pace = Pace.ANY if access.place_of(interaction).bot_can_post else Pace.SLOW
    return Request(game, None, Level(computer) if computer else None, Pace(pace) if pace else usual_pace, option)


class GameCog(Cog):
    """The base class of each game's cog, with the methods that open a match."""

    async def start_match(self, interaction: Interaction, opponent: Someone | None, request: Request) -> None:
        """Answer a start command. If it names no opponent, a feature may offer one first."""
        request = self._with_opponent(interaction, opponent, request)
        is_for_anyone = not request.opponent and not request.computer and not request.option
        if is_for_anyone and access.our_server(interaction):
            for feature in self.features:
                if await feature.offer_opponent(interaction, request):
                    return
        await self.start_requested(interaction, request)

    async def start_requested(self, interaction: Interaction, request: Request) -> None:
        """Open the match here or in a thread, as the server prefers and the channel allows."""
        if access.replies_are_private(interaction):
            await send_private(interaction, start_menus.only_private_here(request.game, self.options_for(interaction)))
            return
        place = access.place_of(interaction)
        if self.delivery.styles.chosen(place.guild_id).challenges_in_threads and access.can_have_thread(interaction):
            await self.open_in_thread(interaction, request)
            return
        access.require(interaction)
        try:
            match = await self.matches.open(place, person(interaction.user), request)
            await self.show_opened(interaction, match)
        except Busy:
            await self._handle_busy_channel(interaction, request)

    def _with_opponent(self, interaction: Interaction, opponent: Someone | None, request: Request) -> Request:
        """Return the request with its opponent. Naming the bot, or being in its DMs, means playing the computer."""
        alone = access.place_of(interaction).is_bots_dm
        if opponent == self.client.user or (opponent is None and alone):
            return request._replace(computer=request.computer or DEFAULT_LEVEL)
        if opponent is None:
            return request
        if opponent.bot:
            raise Refusal("challenge_bot")
        if alone:
            raise Refusal("alone_here")
        access.require_can_see(interaction, opponent)
        self.members.named_opponents[interaction.channel_id, opponent.id] = person(opponent)
        return request._replace(opponent=person(opponent))

    async def open_in_thread(self, interaction: Interaction, request: Request) -> None:
        """Open a match that waits for a thread, and reply privately with a link once there is one."""
        place = access.place_of(interaction)._replace(thread_wait=ThreadWait.ASKED)
        match = await self.matches.open(place, person(interaction.user), request)
        await self.delivery.status_replies.point_to(interaction, match)
        await self.after_opening(interaction, match)

    async def show_opened(self, interaction: Interaction, match: Match) -> None:
        """Reply with the new table. If the tap was deferred, the bot posts the table and the reply links to it."""
        if interaction.response.is_done():
            done = self.options_for(interaction).words("done.opened", link=links.link(public(match)))
            await self.delivery.confirm(interaction, match, done)
        else:
            await self.delivery.show_table(interaction, match)
        await self.after_opening(interaction, match)

    async def after_opening(self, interaction: Interaction, match: Match) -> None:
        """Show the opener their hand, and tell them privately whatever will not go as they expect."""
        words = self.options_for(interaction).words
        if interaction.channel_id == match.place.channel_id and not match.place.thread_wait:
            await self.delivery.open_panel_if_alone(interaction, match)
        if any(seat.invited and not seat.away_until for seat in match.seats) and not match.ping.notice:
            await send_private(interaction, words("refusal.not_pinged"))
            return
        lacks_the_bot = match.place.on_server and not match.place.bot_can_post
        if lacks_the_bot and self.limiter.take(limits.GUEST_NOTES, interaction.user.id):
            await send_private(interaction, words("refusal.bot_not_in_server", link=access.invite_link(self.client)))

    async def _handle_busy_channel(self, interaction: Interaction, request: Request) -> None:
        """Open the game in a thread, or ask first if the caller may want to join, claim or replace the match here."""
        in_the_way = await self.matches.in_channel(interaction.channel_id or 0)
        user_id = interaction.user.id
        seat = in_the_way.seat_of(user_id)
        joinable = lobby.may_join(in_the_way, user_id)
        replacing = await self.matches.replacing(in_the_way, user_id)
        is_as_good = joinable and in_the_way.game == request.game and not request.opponent and not request.computer
        is_waiting_there = seat is not None and in_the_way.status == Status.OPEN
        if access.can_have_thread(interaction) and not (is_as_good or is_waiting_there or replacing):
            await self.open_in_thread(interaction, request)
            return
        menu = match_menus.busy(
            public(in_the_way),
            request,
            self.options_for(interaction),
            threads=access.may_ask_for_thread(interaction),
            joinable=joinable,
            replacing=replacing,
            seat=seat,
            on_turn=in_the_way.turn if in_the_way.playing else None,
        )
        await send_private(interaction, menu)


class Starting(GameCog):
    """Handles `/play`, Challenge in a user's Apps menu, and the buttons that open a match."""

    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name=translatable("hub.challenge"), callback=self.challenge)
        self.client.tree.add_command(menu)

    @command()
    async def play(self, interaction: Interaction) -> None:
        may_post = not access.caller_lacks(interaction)
        if may_post and self.limiter.take(limits.PLAY_PANELS, interaction.user.id):
            await self.delivery.play_panels.post(interaction)
        else:
            await self.delivery.play_panels.send_privately(interaction)

    @button(Action.FIND)
    async def find(self, interaction: Interaction, route: Route) -> None:
        game = known_game(route.argument)
        if access.our_server(interaction):
            for feature in self.features:
                if await feature.answer_find(interaction, game):
                    return
        await self.start_match(interaction, None, requested(interaction, game))

    @reports_errors
    async def challenge(self, interaction: Interaction, opponent: Someone) -> None:
        request = self._with_opponent(interaction, opponent, requested(interaction, ""))
        if opponent == interaction.user:
            raise Refusal("challenge_self")
        await self._ask_which_game(interaction, opponent.display_name, request)

    @button(Action.CHALLENGE_WHOM)
    async def challenge_whom(self, interaction: Interaction, route: Route) -> None:
        if access.place_of(interaction).is_bots_dm:
            raise Refusal("nobody_to_challenge")
        await send_private(interaction, start_menus.whom_to_challenge(self.options_for(interaction)))

    @button(Action.CHALLENGE_PICKED)
    async def challenge_picked(self, interaction: Interaction, route: Route) -> None:
        opponent = picked_person(interaction, if_a_bot="pick_a_person")
        if opponent.user_id == interaction.user.id:
            raise Refusal("pick_a_person")
        self.members.named_opponents[interaction.channel_id, opponent.user_id] = opponent
        await self._ask_which_game(interaction, opponent.name, requested(interaction, "")._replace(opponent=opponent))

    async def _ask_which_game(self, interaction: Interaction, name: str, request: Request) -> None:
        options = self.options_for(interaction)
        opponent_id = request.opponent.user_id if request.opponent else None
        menu = start_menus.which_game(
            options.words("hub.challenge_whom", name=names.plain(name)),
            GAMES,
            Action.CHALLENGE,
            lambda game: RequestedGame(game, opponent_id, request.computer, request.pace, option=False),
            options,
        )
        await replace_private(interaction, menu)

    @button(Action.CHALLENGE)
    async def challenge_tapped(self, interaction: Interaction, route: Route) -> None:
        with self._only_once(interaction):
            await self.start_requested(interaction, await self._request(interaction, route.read(RequestedGame)))

    @button(Action.AGAIN)
    async def challenge_again(self, interaction: Interaction, route: Route) -> None:
        """Repeat an expired challenge. If it was between two named people, either of them challenges the other."""
        expired = await self.matches.get(route.match_id)
        request = Request(expired.game, pace=expired.clock.pace, option=bool(expired.option))
        pair = [expired.seats[lobby.OPENER], *(seat for seat in expired.seats if seat.invited)]
        if len(pair) == 2 and interaction.user.id in [seat.user_id for seat in pair]:
            other = next(seat for seat in pair if seat.user_id != interaction.user.id)
            if other.user_id:
                stored = Person(other.user_id, other.name)
                request = request._replace(opponent=await self._opponent(interaction, other.user_id, stored))
        with self._only_once(interaction):
            await self.start_requested(interaction, request)

    @button(Action.THREAD, Action.REPLACE)
    async def open_despite_busy_channel(self, interaction: Interaction, route: Route) -> None:
        """Open the game in a new thread, or here once the match in the way is closed."""
        in_thread = route.action == Action.THREAD
        wanted = route.read(RequestedGame)
        access.require(interaction, new_thread=in_thread)
        if in_thread and not access.may_ask_for_thread(interaction):
            raise Refusal("no_thread")
        place = access.place_of(interaction)
        opener = person(interaction.user)
        with self._only_once(interaction):
            await interaction.response.defer()
            request = await self._request(interaction, wanted)
            if in_thread:
                await self.open_in_thread(interaction, request)
                return
            await self.matches.prepare(place, opener, request)
            replaced = await self.matches.close(route.match_id, Ending.REPLACED, opener.user_id, route.revision)
            self.delivery.refresh_soon(replaced)
            match = await self.matches.open(place, opener, request)
        await self.show_opened(interaction, match)

    def _only_once(self, interaction: Interaction) -> AbstractContextManager[None]:
        """Rate limit the tapped button, so that a double tap opens only one match."""
        tapped = (interaction.message.id if interaction.message else interaction.id, interaction.user.id)
        return self.limiter.attempt(limits.OPENING_BUTTON, tapped)

    async def _request(self, interaction: Interaction, wanted: RequestedGame) -> Request:
        opponent = await self._opponent(interaction, wanted.opponent_id) if wanted.opponent_id else None
        return Request(known_game(wanted.game), opponent, wanted.computer, wanted.pace, wanted.option)

    async def _opponent(self, interaction: Interaction, user_id: int, known: Person | None = None) -> Person:
        """Return the person whom a button names. As a guest the bot cannot look them up, so it must know them."""
        guild = access.our_server(interaction)
        if guild is None:
            known = known or self.members.named_opponents.get((interaction.channel_id, user_id))
            if known is None:
                raise Refusal("name_them_again")
            return known
        if not interaction.response.is_done():
            await interaction.response.defer()
        member = await self.members.fetch(guild, user_id)
        if member is None:
            raise Refusal("opponent_gone")
        access.require_can_see(interaction, member)
        return person(member)
