"""What both of the feature's cogs do with a button."""

from discord import Interaction

from bot.cogs.base import Cog
from bot.features.events import store
from bot.features.events.buttons import About
from bot.features.events.director import Director
from bot.features.events.event import Event
from bot.matches import limits
from bot.matches.errors import Refusal
from bot.ui.routes import Route

TAPS = limits.Limit("too_often", 10, 60)
"""For each person, on the buttons that change an event."""


class EventCog(Cog):
    """It can find the event that a button is for."""

    director: Director

    async def event_of(self, interaction: Interaction, route: Route) -> Event:
        named = route.read(About).event_id
        event = await store.read(self.db, named or await store.id_of_match(self.db, route.match_id) or 0)
        if event is None or event.place.guild_id != interaction.guild_id:
            raise Refusal("unknown_event")
        if named and interaction.message:
            self.director.herald.delete_if_spare(interaction.message, event)
        return event
