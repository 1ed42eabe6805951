"""Finding out who is still on a server. Without a privileged intent, Discord does not say when someone leaves."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.display.budget import Budget, Priority
from bot.display.failures import FAILURES
from bot.matches.clock import HOUR
from bot.matches.service import Matches
from bot.recent import Recent

PATIENCE = 5
"""Someone whom Discord has not found or denied in this many seconds is taken to be there."""
TRUSTED_FOR = HOUR


class Members:
    """Asks Discord, so the caller must have acknowledged its interaction. Whoever has left is noted as absent."""

    def __init__(self, matches: Matches, budget: Budget) -> None:
        self._matches = matches
        self._budget = budget
        self._asked: Recent[tuple[int, int], float] = Recent(5000)
        """By server and user, when Discord was last asked."""

    async def fetch(
        self, guild: discord.Guild, user_id: int, priority: Priority = Priority.AWAITED
    ) -> discord.Member | None:
        """None if they have left. Raises FAILURES."""
        self._asked[guild.id, user_id] = self._matches.clock()
        try:
            async with self._budget.request(priority):
                return await guild.fetch_member(user_id)
        except discord.NotFound:
            await self._matches.note_absence(guild.id, user_id)
            return None

    async def gone(
        self, guild: discord.Guild, user_ids: Iterable[int], priority: Priority = Priority.AWAITED
    ) -> list[int]:
        """Those of these people who have surely left."""
        gone = []
        with suppress(*FAILURES):
            async with asyncio.timeout(PATIENCE):
                for user_id in user_ids:
                    if await self.fetch(guild, user_id, priority) is None:
                        gone.append(user_id)
        return gone

    async def any_newly_gone(self, guild: discord.Guild, user_ids: Iterable[int]) -> bool:
        """For a list that anyone may ask for at any time, so each person is looked up only now and then."""
        since = self._matches.clock() - TRUSTED_FOR
        unchecked = [user_id for user_id in user_ids if self._asked.get((guild.id, user_id), 0) <= since]
        return bool(await self.gone(guild, unchecked, Priority.BACKGROUND))
