"""An entrant's buttons: Join, Leave, Standings and Tables."""

from contextlib import suppress

from discord import Interaction

from bot.cogs.base import button, person
from bot.feature import Feature
from bot.features.events import lists, screens, store
from bot.features.events.base_cog import TAP_LIMIT, EventCog
from bot.features.events.buttons import EventAction, EventRef
from bot.features.events.event import Event
from bot.gateway import access
from bot.gateway.messages import replace_private, send_private
from bot.matches.actions import moderation
from bot.matches.model.scene import public
from bot.runtime.refusal import Refusal
from bot.ui import paging
from bot.ui.routes import Route
from bot.ui.screen import Screen

PLACES_IN_STATS = 3
EVENTS_IN_GAMES = 4


class Entering(EventCog, Feature):
    """Answers the entrants' buttons, which are on an event's message, its pings and its finished tables."""

    async def stats_section(self, interaction: Interaction, user_id: int) -> Screen:
        event_ids = await store.last_played(self.db, interaction.guild_id or 0, user_id, PLACES_IN_STATS)
        events = [await store.read(self.db, event_id) for event_id in event_ids]
        shown = [event for event in events if event and await self.may_show(interaction, event)]
        return screens.places(shown, user_id, self.options_for(interaction))

    async def games_section(self, interaction: Interaction) -> Screen:
        event_ids = await store.joined_by(self.db, interaction.user.id, EVENTS_IN_GAMES)
        events = [await store.read(self.db, event_id) for event_id in event_ids]
        return screens.in_games([event for event in events if event], self.options_for(interaction))

    @button(EventAction.JOIN)
    async def join(self, interaction: Interaction, route: Route) -> None:
        member = access.member_of(interaction)
        self.limiter.spend(TAP_LIMIT, member.id)
        event = await self.event_of(interaction, route)
        await moderation.require_not_barred(self.db, member.guild.id, member.id)
        self.members.note_here(member)
        await self.runner.changes.join(event.id, person(member))
        event = await self._show_change(interaction, route)
        await replace_private(interaction, screens.joined(event, self.options_for(interaction)))

    @button(EventAction.LEAVE, EventAction.CONFIRM_LEAVE)
    async def leave(self, interaction: Interaction, route: Route) -> None:
        """Take the caller out of the event. Leaving a league that has started cannot be undone, so ask first."""
        self.limiter.spend(TAP_LIMIT, interaction.user.id)
        event = await self.event_of(interaction, route)
        options = self.options_for(interaction)
        is_in = event.entrant_of(interaction.user.id) in event.staying
        if is_in and event.is_running and not event.is_arena and route.action == EventAction.LEAVE:
            await send_private(interaction, screens.confirm_leave(event, options))
            return
        await self.runner.changes.leave(event.id, interaction.user.id)
        event = await self._show_change(interaction, route)
        await replace_private(interaction, screens.left(event, interaction.user.id, options))

    async def _show_change(self, interaction: Interaction, route: Route) -> Event:
        """Update the event's message after a change, and return the event as it now is."""
        event = await self.event_of(interaction, route)
        self.runner.check(event.id)
        await self.runner.messages.redraw_if_tapped(interaction, event)
        return event

    async def _redraw_if_held(self, interaction: Interaction, event: Event) -> None:
        """Redraw the event's message in answer to a tap. While the bot lacks access, it has no other way to."""
        if event.held_at is not None and not event.outcome:
            await self.runner.messages.redraw_if_tapped(interaction, event)

    @button(EventAction.STANDINGS)
    async def standings(self, interaction: Interaction, route: Route) -> None:
        event = await self.event_of(interaction, route)
        await self._redraw_if_held(interaction, event)
        screen = lists.standings(event, interaction.user.id, route.read(EventRef).page, self.options_for(interaction))
        await replace_private(interaction, screen)

    @button(EventAction.TABLES)
    async def tables(self, interaction: Interaction, route: Route) -> None:
        """List the event's games in play, with the caller's own first."""
        event = await self.event_of(interaction, route)
        entrant = event.entrant_of(interaction.user.id)
        games = sorted(event.live_games, key=lambda game: not (entrant and entrant.id in game.entrants))
        on_page, page, pages = paging.items_on_page(games, route.read(EventRef).page or 0, lists.TABLES_ON_A_PAGE)
        matches = []
        for game in on_page:
            with suppress(Refusal):  # It is damaged.
                matches.append(public(await self.matches.get(game.match_id)))
        await self._redraw_if_held(interaction, event)
        screen = lists.tables(event, matches, interaction.user.id, page, pages, self.options_for(interaction))
        await replace_private(interaction, screen)
