"""The feature's entry point, which `client.py` lists."""

from bot.cogs.base import Cog
from bot.feature import Feature
from bot.features.personal.away_cog import Away
from bot.features.personal.choices import Choices
from bot.features.personal.dm_notifier import DmNotifier
from bot.features.personal.history_cog import History
from bot.features.personal.panel_cog import OwnPanels
from bot.features.personal.screens import PanelButtons
from bot.features.personal.settings_cog import OwnSettings
from bot.services import Services


def setup(services: Services) -> list[Cog | Feature]:
    """Build each person's own settings and screens.

    `Choices` holds their settings, `OwnSettings` offers those in `/me`, and `DmNotifier` sends their DMs. `Away`
    keeps their absences. `OwnPanels` opens My board and Next game, `PanelButtons` adds those two buttons, and `History`
    extends `/stats`.
    """
    choices = Choices(services)
    notifier = DmNotifier(services, choices)
    settings = OwnSettings(services, choices, notifier)
    return [notifier, choices, settings, Away(services), OwnPanels(services), History(services), PanelButtons()]
