"""The feature's entry point, which `client.py` lists."""

from bot.cogs.base import Cog
from bot.feature import Feature
from bot.features.finding.alert_cog import Alerting
from bot.features.finding.lines import Lines
from bot.features.finding.news_cog import PanelNews
from bot.features.finding.screens import FindAnother
from bot.features.finding.seek_cog import Seeking
from bot.features.finding.seeks import Seeks
from bot.services import Services


def setup(services: Services) -> list[Cog | Feature]:
    """Build the parts that find people an opponent.

    `Seeking` answers Find, `Seeks` stores and ends each wait, and `Lines` shows it in public. `Alerting` pings those
    who asked to hear of one. `PanelNews` writes the foot of the `/play` panel, and `FindAnother` adds a button after a
    no-show.
    """
    alerting = Alerting(services)
    lines = Lines(services)
    seeks = Seeks(services, lines)
    return [alerting, seeks, lines, Seeking(services, seeks, alerting), PanelNews(services, lines), FindAnother()]
