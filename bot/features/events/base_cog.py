"""What both of the feature's cogs do with a button."""

from discord import Interaction

from bot.cogs.base import Cog
from bot.features.events import store
from bot.features.events.buttons import About
from bot.features.events.event import Event
from bot.matches import limits
from bot.matches.errors import Refusal
from bot.ui.routes import Route

TAPS = limits.Limit("too_often", 10, 60)
"""For each person, on the buttons that change an event."""


class EventCog(Cog):
    """It can find the event that a button is for."""

    async def event_of(self, interaction: Interaction, route: Route) -> Event:
        event_id = route.read(About).event_id or await store.id_of_match(self.db, route.match_id)
        event = await store.read(self.db, event_id or 0)
        if event is None or event.place.guild_id != interaction.guild_id:
            raise Refusal("unknown_event")
        return event
