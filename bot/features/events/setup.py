"""The feature's entry point, which `client.py` lists."""

from bot.cogs.base import Cog
from bot.feature import Feature
from bot.features.events.entering_cog import Entering
from bot.features.events.organising_cog import Organising
from bot.features.events.runner import EventRunner
from bot.features.events.screens import EventButtons
from bot.services import Services


def setup(services: Services) -> list[Cog | Feature]:
    """Build arenas and leagues.

    `EventRunner` runs each event in the background. `Organising` has `/event` and the organiser's buttons, `Entering`
    has the entrants' buttons, and `EventButtons` adds some of those to an event's games.
    """
    runner = EventRunner(services)
    return [runner, Organising(services, runner), Entering(services, runner), EventButtons()]
