"""The services that every cog is given."""

from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache
from discord.ext import commands

from bot.delivery.delivery import Delivery
from bot.feature import Feature
from bot.gateway.members import Members
from bot.matches.jobs.computers import Computers
from bot.matches.model.match import Match
from bot.matches.service import Matches
from bot.runtime.scheduler import Scheduler
from bot.store.erasures import ErasureList
from bot.ui.links import Links

SETTINGS_OPEN_SECONDS = 15 * 60


@dataclass
class Services:
    """The parts of the bot that cogs work with, and the state that they share."""

    client: commands.AutoShardedBot
    matches: Matches
    computers: Computers
    scheduler: Scheduler
    delivery: Delivery
    erasures: ErasureList
    links: Links
    features: list[Feature]
    commands_synced: bool = False
    """Whether Discord is known to have the slash commands as they are now."""
    command_ids: dict[str, int] = field(default_factory=dict)
    """Each slash command's id by name, once Discord has given it. A message needs it to mention the command."""
    was_restored: bool = False
    """Whether the bot has started on a backup, so that Discord may show later things than the database knows."""
    selections: LRUCache[tuple[str, int, int], str] = field(default_factory=lambda: LRUCache(1000))
    """Each half-made choice, such as a selected fish, that a typed move may complete: by match, revision and user."""

    def __post_init__(self) -> None:
        clock = self.scheduler.clock
        self.members = Members(self.matches.db, self.scheduler, self.delivery.budget)
        self.matches.listeners.append(self._forget_invited_names)
        self.settings_opened: TTLCache[tuple[int, int], bool] = TTLCache(1000, SETTINGS_OPEN_SECONDS, clock)
        """The server and user ids of those whom Discord has lately let use `/settings`."""

    def _forget_invited_names(self, match: Match) -> None:
        """Have invited players' stored names checked when they next act, since the challenger supplied them."""
        for seat in match.seats:
            if seat.invited:
                self.members.forget_name(match.place.guild_id, seat.user_id)


class ServiceUser:
    """A base class that exposes the services as its own attributes. Every cog is one."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.client = services.client
        self.matches = services.matches
        self.scheduler = services.scheduler
        self.clock = services.scheduler.clock
        self.delivery = services.delivery
        self.db = services.matches.db
        self.limiter = services.matches.limiter
        self.members = services.members
        self.features = services.features
