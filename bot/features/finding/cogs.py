"""The feature's cogs. Each tells the core, as it is made, what it adds."""

from bot.features.finding.alert_cog import Alerting
from bot.features.finding.news_cog import PanelNews
from bot.features.finding.seek_cog import Seeking

COGS = (Alerting, Seeking, PanelNews)
