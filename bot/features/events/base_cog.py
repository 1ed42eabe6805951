"""The base class of the two cogs that answer an event's buttons."""

from discord import Interaction

from bot.cogs.base import Cog
from bot.delivery import visibility
from bot.features.events import store
from bot.features.events.buttons import EventRef
from bot.features.events.event import Event
from bot.features.events.runner import EventRunner
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.ui.routes import Route

TAP_LIMIT = Limit("too_often", 10, 60)
"""The limit on each person's use of the buttons that change an event."""


class EventCog(Cog):
    def __init__(self, services: Services, runner: EventRunner) -> None:
        super().__init__(services)
        self.runner = runner

    async def event_of(self, interaction: Interaction, route: Route) -> Event:
        named = route.read(EventRef).event_id
        event = await store.read(self.db, named or await store.id_of_match(self.db, route.match_id) or 0)
        if event is None or not await self.may_show(interaction, event):
            raise Refusal("unknown_event")
        if named and interaction.message:
            self.runner.messages.delete_if_duplicate(interaction.message, event)
        return event

    async def may_show(self, interaction: Interaction, event: Event) -> bool:
        """Return whether the caller is on the event's server, and takes part in it or can see its channel."""
        if event.place.guild_id != interaction.guild_id:
            return False
        takes_part = event.entrant_of(interaction.user.id) is not None
        return takes_part or await visibility.caller_sees(self.db, interaction, event.place)
