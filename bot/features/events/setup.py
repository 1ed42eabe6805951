"""The feature's entry point, which `client.py` lists."""

from bot.cogs.base import Cog
from bot.feature import Feature
from bot.features.events.entering_cog import Entering
from bot.features.events.organising_cog import Organising
from bot.features.events.runner import EventRunner
from bot.features.events.screens import EventButtons
from bot.services import Services


def setup(services: Services) -> list[Cog | Feature]:
    runner = EventRunner(services)
    return [runner, Organising(services, runner), Entering(services, runner), EventButtons()]
