"""The buttons of a table before and after its game: those of a challenge, a lobby and a rematch."""

from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.gateway import access
from bot.gateway.messages import is_private
from bot.matches.actions import lobby
from bot.matches.model.errors import Busy
from bot.matches.model.kinds import Exit
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.runtime.refusal import Refusal
from bot.ui import links
from bot.ui.routes import Action, ComputerSeat, Route, SeatInLobby


class Lobbies(Cog):
    async def _require_others_here(self, interaction: Interaction, match: Match) -> None:
        """Check that the other players are still on the server. If any have left, unseat them and refuse the tap."""
        guild = access.our_server(interaction)
        others = [user_id for user_id in lobby.waiting(match) if user_id != interaction.user.id]
        if guild is None or not others:
            return
        await interaction.response.defer()
        if gone := await self.members.gone(guild, others):
            self.delivery.refresh_soon(await self.matches.drop_absent(match.id, gone))
            raise Refusal("player_gone")

    @button(Action.JOIN)
    async def join(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        if lobby.may_join(match, interaction.user.id):
            await self._require_others_here(interaction, match)
        match = await self.matches.join(route.match_id, person(interaction.user))
        if is_private(interaction):  # They were offered this game when they tried to start their own.
            joined = self.options_for(interaction).words("done.joined", link=links.link(public(match)))
            await self.delivery.confirm(interaction, match, joined)
        else:
            await self.delivery.show(interaction, match)

    @button(Action.LEAVE, Action.DECLINE, Action.CANCEL)
    async def leave(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.leave_lobby(route.match_id, interaction.user.id, Exit(route.action))
        await self.delivery.show(interaction, match)

    @button(Action.ADD_COMPUTER)
    async def add_computer(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.add_computer(route.match_id, interaction.user.id, route.optional(int))
        await self.delivery.show(interaction, match)

    @button(Action.SET_COMPUTER)
    async def set_computer(self, interaction: Interaction, route: Route) -> None:
        seat, level, line_up = route.read(ComputerSeat)
        match = await self.matches.set_computer(route.match_id, interaction.user.id, seat, level, line_up)
        await self.delivery.show(interaction, match)

    @button(Action.REMOVE)
    async def remove(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.remove_from_lobby(route.match_id, interaction.user.id, *route.read(SeatInLobby))
        await self.delivery.show(interaction, match)

    @button(Action.START)
    async def start(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        if match.seat_of(interaction.user.id) == lobby.OPENER:
            await self._require_others_here(interaction, match)
        match = await self.matches.start(route.match_id, interaction.user.id, route.optional(int))
        await self.delivery.show(interaction, match)
        await self.delivery.open_panel_if_alone(interaction, match)

    @button(Action.REMATCH)
    async def rematch(self, interaction: Interaction, route: Route) -> None:
        access.require(interaction)
        match = await self.matches.get(route.match_id)
        if lobby.awaited_for_rematch(match) == [match.original_seat_of(interaction.user.id)]:
            await self._require_others_here(interaction, match)
        try:
            match, rematch = await self.matches.rematch(route.match_id, person(interaction.user))
        except Busy:
            if not access.can_have_thread(interaction):
                raise
            match, rematch = await self.matches.rematch(route.match_id, person(interaction.user), in_thread=True)
        if rematch is None:
            await self.delivery.show(interaction, match)
            return
        if rematch.place.thread_wait:
            await self.delivery.show(interaction, match)
            await self.delivery.status_replies.point_to(interaction, await self.matches.get(rematch.id))
            return
        if access.replies_are_private(interaction) and not is_private(interaction):
            await self.delivery.show_in_place_of(interaction, rematch, match)
        else:
            await self.delivery.show(interaction, match)
            self.delivery.tables.note_reply(interaction, rematch)
            await self.delivery.refresh(rematch)
        await self.delivery.open_panel_if_alone(interaction, rematch)

    @button(Action.WITHDRAW)
    async def withdraw(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.withdraw_rematch(route.match_id, interaction.user.id)
        await self.delivery.show(interaction, match)
