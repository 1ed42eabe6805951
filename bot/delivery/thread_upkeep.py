"""Archives the bot's threads when their games are over, and renames those whose names no longer fit.

Renaming posts a line with the new name, which nobody can delete. So a new name only ever names the game.
"""

from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache

from bot.delivery.expiring_messages import ExpiringMessages
from bot.delivery.part import Common, Part
from bot.delivery.table_sync import TableSync
from bot.gateway.budget import Priority
from bot.gateway.failures import suppress_permanent_failure
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.matches.model.values import Place
from bot.runtime.refusal import Refusal
from bot.runtime.time import HOUR
from bot.store import threads as store
from bot.ui.table import notices

OPENING_LINE_SECONDS = HOUR
"""How long a channel goes on showing "started a thread" once that game has begun, for those who want to watch."""


class ThreadUpkeep(Part):
    """Renames and archives threads as the database says. A rename can wait for minutes, so each server has its job."""

    def __init__(self, common: Common, table_sync: TableSync, expiring_messages: ExpiringMessages) -> None:
        super().__init__(common)
        self._table_sync = table_sync
        self._expiring_messages = expiring_messages
        self._renaming = common.scheduler.job("Renaming threads", self._rename_those_due)
        self._archiving = common.scheduler.job("Archiving threads", self._archive_those_due)
        self._opening_lines: LRUCache[int, int] = LRUCache(1000)
        """The id of each thread's "started a thread" line, which may arrive before the thread is stored."""
        common.matches.listeners.append(self._saved)

    def _saved(self, match: Match) -> None:
        if not match.place.in_server_channel or match.place.thread_wait:
            return
        if match.change.began or match.change.old_place:
            self._renaming.start(match.place.guild_id)
        if match.change.old_place and (line_id := self._opening_lines.get(match.place.channel_id)):
            self.note_opening_line(match.place.channel_id, line_id)
        channel_id = match.place.channel_id
        if match.just_stopped_gathering and isinstance(self._client.get_channel(channel_id), discord.Thread):
            self._scheduler.spawn(self._expire_opening_line(channel_id, match.id))
        if match.change.ended:
            self._archiving.start(after=store.ARCHIVE_AFTER_SECONDS)

    async def catch_up(self) -> None:
        """Start all archiving and renaming that is due. Call this at start-up and after an erasure."""
        self._archiving.start()
        for guild_id in await store.servers_with_misnamed(self._db):
            self._renaming.start(guild_id)

    def note_opening_line(self, thread_id: int, message_id: int) -> None:
        """Remember a thread's "started a thread" line, to delete it later, or with the name that it shows."""
        self._opening_lines[thread_id] = message_id
        self._scheduler.spawn(self._store_opening_line(thread_id, message_id))

    async def _store_opening_line(self, thread_id: int, message_id: int) -> None:
        await store.set_opening_line(self._db, thread_id, message_id)
        await self._expire_opening_line(thread_id)

    async def _expire_opening_line(self, thread_id: int, match_id: str | None = None) -> None:
        await store.expire_opening_line(self._db, thread_id, match_id, self._clock.wall() + OPENING_LINE_SECONDS)
        self._expiring_messages.catch_up()

    async def note_open(self, thread_id: int) -> None:
        """Schedule one of the bot's threads to be archived again, after a tap or an edit has reopened it."""
        if await store.parent_of(self._db, thread_id):
            await store.archive_again(self._db, thread_id, self._clock.wall() + store.ARCHIVE_AFTER_SECONDS)
            self._archiving.start(after=store.ARCHIVE_AFTER_SECONDS)

    async def _archive_those_due(self) -> None:
        while thread := await store.next_to_archive(self._db):
            if (wait := thread["archive_at"] - self._clock.wall()) > 1:
                self._archiving.start(after=wait)
                break
            await self._edit(thread["id"], archived=True)
            await store.note_archived(self._db, thread["id"], thread["archive_at"])

    async def _rename_those_due(self, guild_id: int) -> None:
        while due := await store.misnamed(self._db, guild_id):
            for thread_id, match_id, parent_id, line_id in due:
                if line_id:
                    await self._table_sync.delete(Place(guild_id, parent_id), line_id)
                await self._rename(guild_id, thread_id, match_id)

    async def _rename(self, guild_id: int, thread_id: int, match_id: str) -> None:
        name = self._styles.of_server(guild_id).words("thread.unused")
        with suppress(Refusal):  # The match is damaged.
            match = await self._matches.get(match_id)
            name = notices.thread_name(public(match), self._styles.public(match)._replace(neutral_names=True))
        cached = self._client.get_channel(thread_id)
        if not isinstance(cached, discord.Thread) or cached.name != name:
            await self._edit(thread_id, archived=False, name=name)
        async with self._db.transaction() as transaction:
            await store.set_named(transaction, thread_id, ())
            await store.archive_again(transaction, thread_id, self._clock.wall())
        self._archiving.start()

    async def _edit(self, thread_id: int, **changes: Any) -> None:
        """Edit a thread, unless it is deleted, locked or out of reach."""
        with suppress_permanent_failure():
            async with self._budget.request(Priority.BACKGROUND):
                await self._client.http.edit_channel(thread_id, **changes)  # By id, since it may not be in the cache.
