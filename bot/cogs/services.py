"""What every cog is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Protocol

from cachetools import LRUCache
from discord import Interaction
from discord.ext import commands

from bot.cogs.members import Members
from bot.display.display import Display
from bot.matches.computers import Computers
from bot.matches.lobby import Request
from bot.matches.match import Match
from bot.matches.scheduler import Scheduler
from bot.matches.service import Matches
from bot.store.erasures import ErasureList
from bot.ui.links import Links

Guide = Callable[[Interaction, Match, str | None], Awaitable[None]]
"""Answers an interaction about a guided match with its panel, and with a remark if there is one."""


class Finder(Protocol):
    """A feature that finds people a game across a server. Without one, Find opens a challenge in its channel."""

    async def ask_pace(self, interaction: Interaction, game: str) -> None:
        """Answer a tap on Find."""

    async def offer_seeker(self, interaction: Interaction, request: Request) -> bool:
        """Answer a start command that names nobody, if someone is waiting. Returns whether it did."""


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
    commands_synced: bool = False
    """Whether Discord is known to have the slash commands as they are now."""
    was_restored: bool = False
    """Whether the bot has started on a backup, so that Discord may show later things than the database knows."""
    after_restore: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """Each puts a feature's rows right, before anything is sent from them."""
    guides: dict[str, Guide] = field(default_factory=dict)
    """By purpose, the feature that runs such a match."""
    finder: Finder | None = None
    withdrawals: list[Callable[[int, int | None], Awaitable[None]]] = field(default_factory=list)
    """Each takes a user out of a feature: on a server that has barred them, or with None before they are erased."""
    half_choices: LRUCache[tuple[str, int, int], str] = field(default_factory=lambda: LRUCache(1000))
    """By match, revision and user, the focus that a typed move may complete."""

    def __post_init__(self) -> None:
        self.members = Members(self.matches.db, self.scheduler.clock, self.display.budget)
        self.matches.listeners.append(self.members.note_challenge)
