"""Tracks who is on a server, and under which name. Without a privileged intent, Discord does not report changes."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord
from cachetools import LRUCache, TTLCache

from bot.gateway.budget import Budget, Priority
from bot.gateway.failures import FAILURES
from bot.matches.model.values import Person
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import HOUR
from bot.store import people
from bot.store.database import Database
from bot.store.errors import StoreError

LOOKUP_TIMEOUT_SECONDS = 5
LOOKUP_INTERVAL_SECONDS = HOUR
MEMBER_CACHE_SECONDS = 10


class Members:
    """Keeps the stored names current, and notes whoever has left as absent until they act there again."""

    def __init__(self, db: Database, scheduler: Scheduler, budget: Budget) -> None:
        clock = scheduler.clock
        self._db = db
        self._budget = budget
        self._scheduler = scheduler
        self._looked_up: TTLCache[tuple[int, int], bool] = TTLCache(5000, LOOKUP_INTERVAL_SECONDS, clock)
        """The server and user ids that Discord was lately asked about."""
        self._checked_names: LRUCache[tuple[int, int | None], int] = LRUCache(5000)
        """The hash of each name that is known to match the database, by server and user."""
        self._just_seen: TTLCache[tuple[int, int], discord.Member] = TTLCache(500, MEMBER_CACHE_SECONDS, clock)
        self.named_opponents: LRUCache[tuple[int | None, int], Person] = LRUCache(1000)
        """The people lately named as an opponent, by channel and user, since a button holds only their id."""

    async def refresh_name(self, guild_id: int, person: Person) -> None:
        """Bring a stored name up to date, and note that its owner is here. Nothing is stored about a newcomer."""
        if self._checked_names.get((guild_id, person.user_id)) != hash(person.name):
            await self.rename(guild_id, person)

    async def rename(self, guild_id: int, person: Person) -> None:
        with suppress(StoreError):  # The action itself matters more, and the next one tries again.
            await people.rename(self._db, guild_id, person.user_id, person.name)
            self._checked_names[guild_id, person.user_id] = hash(person.name)

    def forget_name(self, guild_id: int, user_id: int | None) -> None:
        """Check this person's stored name again the next time that they act."""
        self._checked_names.pop((guild_id, user_id), None)

    async def fetch(
        self, guild: discord.Guild, user_id: int, priority: Priority = Priority.AWAITED
    ) -> discord.Member | None:
        """Ask Discord for a member; None if they have left. Acknowledge the interaction first. Raises FAILURES."""
        self._looked_up[guild.id, user_id] = True
        try:
            async with self._budget.request(priority):
                return await guild.fetch_member(user_id)
        except discord.NotFound:
            await people.note_absence(self._db, guild.id, user_id)
            self.forget_name(guild.id, user_id)
            return None

    def note_here(self, member: discord.Member) -> None:
        """Cache a member who has just acted, so that `current` need not ask Discord."""
        self._just_seen[member.guild.id, member.id] = member

    async def current(
        self, guild: discord.Guild, user_id: int, priority: Priority = Priority.AWAITED
    ) -> discord.Member | None:
        """Return a member from the cache if they were seen a moment ago, or else `fetch` them."""
        if member := self._just_seen.get((guild.id, user_id)):
            return member
        if member := await self.fetch(guild, user_id, priority):
            self.note_here(member)
        return member

    async def gone(
        self, guild: discord.Guild, user_ids: Iterable[int], priority: Priority = Priority.AWAITED
    ) -> list[int]:
        """Return those of these users who have left the server. Whoever is not checked in time is taken to be there.

        A slow request is left to finish. Cancelled during a global 429, it would block all of discord.py's others.
        """
        gone: list[int] = []

        async def look_up() -> None:
            with suppress(*FAILURES, StoreError):
                for user_id in user_ids:
                    if await self.fetch(guild, user_id, priority) is None:
                        gone.append(user_id)

        await asyncio.wait([self._scheduler.spawn(look_up())], timeout=LOOKUP_TIMEOUT_SECONDS)
        return list(gone)

    async def any_newly_gone(self, guild: discord.Guild, user_ids: Iterable[int]) -> bool:
        """Return whether any of these users has left. Each is looked up at most hourly, since anyone can cause this."""
        unchecked = [user_id for user_id in user_ids if (guild.id, user_id) not in self._looked_up]
        return bool(await self.gone(guild, unchecked, Priority.BACKGROUND))
