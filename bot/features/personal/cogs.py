"""The feature's cogs. Each tells the core, as it is made, what it adds."""

from bot.features.personal.history_cog import History
from bot.features.personal.panel_cog import OwnPanels
from bot.features.personal.settings_cog import OwnSettings

COGS = (OwnSettings, OwnPanels, History)
