"""A table's More menu, with its History and its offers. The buttons that end a game are in `resigning`."""

from discord import Interaction

from bot.cogs.base import Cog, button
from bot.delivery.temporary_replies import Slot
from bot.gateway.messages import replace_private, send_private
from bot.matches.actions import offers, stalled
from bot.matches.model.kinds import Offer
from bot.matches.model.scene import public, scene
from bot.ui.menus import match_menus
from bot.ui.routes import Action, Route


class More(Cog):
    @button(Action.MORE)
    async def more(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        seat = match.seat_of(interaction.user.id)
        available = []
        takeback = None
        if seat is not None:
            history = await self.matches.history_if_intact(match) if offers.possible(match) else None
            available = offers.available(match, seat, history)
            if Offer.TAKEBACK in available:
                takeback = offers.takeback_reach(seat, match.turn, match.require_progress().mid_turn)
        menu = match_menus.more(
            public(match),
            self.options_for(interaction),
            seated=seat is not None,
            offers=available,
            takeback=takeback,
            may_claim=match.claimable and seat not in (None, match.turn),
            may_end=stalled.may_end(match, interaction.user.id),
        )
        await self.delivery.redraw_tapped_if_guest(interaction, match)
        await self.delivery.temporary_replies.keep(interaction, await send_private(interaction, menu), Slot.MENU)

    @button(Action.HISTORY)
    async def history(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.get(route.match_id)
        viewed = scene(match, match.seat_of(interaction.user.id), await self.matches.full_history(match))
        options = await self.options_for_match(interaction, match)
        await replace_private(interaction, match_menus.history(viewed, options, route.optional(int)))

    @button(Action.OFFER)
    async def offer(self, interaction: Interaction, route: Route) -> None:
        offer = route.value(Offer)
        match = await self.matches.offer(route.match_id, interaction.user.id, offer, route.revision)
        done = self.options_for(interaction).words("done.offered" if match.proposal.offer else "done.taken_back")
        await self.delivery.confirm(interaction, match, done)
