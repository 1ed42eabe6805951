"""The buttons of a game in progress, on its table and its panels: moves, undo, hints, claims and answers to offers."""

from contextlib import suppress

from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.gateway.messages import is_private
from bot.matches.actions import turns
from bot.matches.actions.offers import OfferId
from bot.matches.model.scene import scene
from bot.runtime.refusal import Refusal
from bot.ui.games import GAME_UIS
from bot.ui.routes import Action, Route
from bot.ui.table.table import Overlay


class Playing(Cog):
    @button(Action.PLAY)
    async def play(self, interaction: Interaction, route: Route) -> None:
        moves = route.argument.split(" ")
        match, _ = await self.matches.play(route.match_id, interaction.user.id, moves, route.revision)
        mover = person(interaction.user)
        is_at_table = not match.is_private and not route.remote  # Elsewhere they may go by another name.
        if is_at_table and match.seats[match.require_seat(mover.user_id)].name != mover.name:
            await self.members.rename(match.place.guild_id, mover)
            match = await self.matches.get(match.id)
        if match.is_guided:
            await self.show_guided(interaction, match)
        else:
            await self.delivery.show(interaction, match)

    @button(Action.SELECT)
    async def choose(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        turns.require_turn(match, interaction.user.id, route.revision)
        self.note_selection(interaction, match, route.argument)
        await self.delivery.show(interaction, match, selection=route.argument)

    @button(Action.HAND)
    async def hand(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        may_be_spectator = is_private(interaction) and not match.is_private  # Their panel has Refresh too.
        seat = match.seat_of(interaction.user.id) if may_be_spectator else match.require_seat(interaction.user.id)
        match.require_progress()
        if seat in match.unheard_from and seat != match.turn:
            with suppress(Refusal):  # The game has moved on meanwhile.
                match = await self.matches.note_presence(match.id, interaction.user.id)
        if match.is_guided:
            await self.show_guided(interaction, match)
            return
        await self.delivery.redraw_tapped_if_guest(interaction, match)
        await self.delivery.show_panel(interaction, match)

    @button(Action.HERE)
    async def present(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.note_presence(route.match_id, interaction.user.id)
        await self.delivery.confirm(interaction, match, self.options_for(interaction).words("done.here"))

    @button(Action.UNDO)
    async def undo(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.undo(route.match_id, interaction.user.id, route.revision)
        await self.delivery.show(interaction, match)

    @button(Action.CLAIM)
    async def claim(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.claim(route.match_id, interaction.user.id, route.revision)
        await self.delivery.show(interaction, match)

    @button(Action.AGREE, Action.REFUSE)
    async def answer(self, interaction: Interaction, route: Route) -> None:
        agree = route.action == Action.AGREE
        match = await self.matches.answer(route.match_id, interaction.user.id, route.read(OfferId), agree)
        await self.delivery.show(interaction, match)

    @button(Action.HINT)
    async def hint(self, interaction: Interaction, route: Route) -> None:
        with self.limiter.one_at_a_time("hint", interaction.user.id):
            match = await self.matches.get(route.match_id)
            turns.require_turn(match, interaction.user.id, route.revision)
            if not match.solo or match.is_guided:
                raise Refusal("no_hint")
            if not interaction.response.is_done():
                await interaction.response.defer()
            line = await self.services.computers.hint_line(match)
        match = await self.matches.get(match.id)
        turns.require_current(match, route.revision)
        await self.delivery.show(interaction, match, overlay=Overlay(hint=tuple(line)))

    @button(Action.ZOOM)
    async def zoom(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        game_ui = GAME_UIS[match.game]
        if game_ui.zoom is None:
            raise Refusal("unknown_button")
        viewed = scene(match, match.seat_of(interaction.user.id))
        if route.revision == match.revision:
            viewed = game_ui.previewed(viewed, route.argument)
        picture = game_ui.zoom(viewed, self.options_for(interaction))
        await self.delivery.send_picture(interaction, f"{match.game}.png", picture)
