"""What every cog is given."""

from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache
from discord.ext import commands

from bot.cogs.members import Members
from bot.display.display import Display
from bot.feature import Feature
from bot.matches.computers import Computers
from bot.matches.scheduler import Scheduler
from bot.matches.service import Matches
from bot.store.erasures import ErasureList
from bot.ui.links import Links

SETTINGS_OPEN_FOR = 15 * 60


@dataclass
class Services:
    """The parts of the bot that cogs work with, and the state that they share."""

    client: commands.AutoShardedBot
    matches: Matches
    computers: Computers
    scheduler: Scheduler
    display: Display
    erasures: ErasureList
    links: Links
    features: list[Feature]
    commands_synced: bool = False
    """Whether Discord is known to have the slash commands as they are now."""
    was_restored: bool = False
    """Whether the bot has started on a backup, so that Discord may show later things than the database knows."""
    half_choices: LRUCache[tuple[str, int, int], str] = field(default_factory=lambda: LRUCache(1000))
    """By match, revision and user, the focus that a typed move may complete."""

    def __post_init__(self) -> None:
        self.members = Members(self.matches.db, self.scheduler.clock, self.display.budget)
        self.matches.listeners.append(self.members.note_challenge)
        self.settings_opened: TTLCache[tuple[int, int], bool] = TTLCache(1000, SETTINGS_OPEN_FOR, self.scheduler.clock)
        """By server and user, those whom Discord has lately let use `/settings`."""
