"""Who is on a server, and under which name. Without a privileged intent, Discord does not say when that changes."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import discord
from cachetools import LRUCache, TTLCache

from bot.gateway.budget import Budget, Priority
from bot.gateway.failures import FAILURES
from bot.matches.model.seat import Person
from bot.runtime.time import HOUR
from bot.store import people
from bot.store.database import Database
from bot.store.errors import StoreError

PATIENCE = 5
"""Someone whom Discord has not found or denied in this many seconds is taken to be there."""
TRUSTED_FOR = HOUR
JUST_NOW = 10


class Members:
    """Keeps the stored names current, and notes whoever has left as absent until they act there again."""

    def __init__(self, db: Database, clock: Callable[[], float], budget: Budget) -> None:
        self._db = db
        self._budget = budget
        self._looking_up: set[asyncio.Task[None]] = set()
        self._asked: TTLCache[tuple[int, int], bool] = TTLCache(5000, TRUSTED_FOR, clock)
        """By server and user, those whom Discord was lately asked about."""
        self._checked_names: LRUCache[tuple[int, int | None], int] = LRUCache(5000)
        """By server and user, the hash of the name that the database is known to agree with."""
        self._just_seen: TTLCache[tuple[int, int], discord.Member] = TTLCache(500, JUST_NOW, clock)
        self.named_opponents: LRUCache[tuple[int | None, int], Person] = LRUCache(1000)
        """By channel and user, those lately named as an opponent, for a button that then names only their id."""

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
        """None if they have left. It asks Discord, so acknowledge the interaction first. Raises FAILURES."""
        self._asked[guild.id, user_id] = True
        try:
            async with self._budget.request(priority):
                return await guild.fetch_member(user_id)
        except discord.NotFound:
            await people.note_absence(self._db, guild.id, user_id)
            self.forget_name(guild.id, user_id)
            return None

    def note_here(self, member: discord.Member) -> None:
        self._just_seen[member.guild.id, member.id] = member

    async def current(
        self, guild: discord.Guild, user_id: int, priority: Priority = Priority.AWAITED
    ) -> discord.Member | None:
        """As `fetch`, but someone who was noted here a moment ago costs no request."""
        if member := self._just_seen.get((guild.id, user_id)):
            return member
        if member := await self.fetch(guild, user_id, priority):
            self.note_here(member)
        return member

    async def gone(
        self, guild: discord.Guild, user_ids: Iterable[int], priority: Priority = Priority.AWAITED
    ) -> list[int]:
        """Those of these people who are found, within PATIENCE, to have left.

        A slow request is left to finish. Cancelled during a global 429, it would block all of discord.py's others.
        """
        gone: list[int] = []

        async def look_up() -> None:
            with suppress(*FAILURES, StoreError):
                for user_id in user_ids:
                    if await self.fetch(guild, user_id, priority) is None:
                        gone.append(user_id)

        task = asyncio.create_task(look_up())
        self._looking_up.add(task)
        task.add_done_callback(self._looking_up.discard)
        await asyncio.wait([task], timeout=PATIENCE)
        return list(gone)

    async def any_newly_gone(self, guild: discord.Guild, user_ids: Iterable[int]) -> bool:
        """For a list that anyone may ask for at any time, so each person is looked up only now and then."""
        unchecked = [user_id for user_id in user_ids if (guild.id, user_id) not in self._asked]
        return bool(await self.gone(guild, unchecked, Priority.BACKGROUND))
