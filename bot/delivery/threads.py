"""Opens a thread for each match that waits for one. Discord is slow at that, so no reply or clock waits for it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Final

import discord

from bot.delivery.part import Common, Part
from bot.delivery.styles import with_names_if_allowed
from bot.delivery.table_sync import TableSync
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import TRANSIENT_FAILURES, Failure, failure_kind, suppress_permanent_failure
from bot.matches import limits
from bot.matches.model.errors import Busy
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.matches.model.values import ThreadWait
from bot.runtime.back_off import TryAgain
from bot.runtime.refusal import Refusal
from bot.store import threads as store
from bot.store.database import Transaction
from bot.ui.options import RenderOptions
from bot.ui.table import notices

LIMIT_CHECK_SECONDS = 10
"""How often a server that has reached its limit on threads is checked for room."""
_A_WEEK_IN_MINUTES: Final = 10080


class ThreadOpener(Part):
    """Works through each server's queue of waiting matches, one thread at a time."""

    def __init__(self, common: Common, table_sync: TableSync, show: Callable[[Match], None]) -> None:
        super().__init__(common)
        self._table_sync = table_sync
        self._show = show
        self._opening = common.scheduler.job("Opening threads", self._open_queued)
        self._stuck: set[int] = set()
        """The servers where a match can have no thread, and waits for its channel to be free."""
        common.matches.listeners.append(self._saved)

    def _saved(self, match: Match) -> None:
        may_free_channel = match.change.ended and match.place.guild_id in self._stuck
        if may_free_channel or (match.live and match.place.thread_wait == ThreadWait.ASKED):
            self._opening.start(match.place.guild_id)

    async def recover(self) -> None:
        """Resume each server's queue after a start. Call this only once the servers and their threads are cached."""
        may_have_spares = [guild.id for guild in self._client.guilds if self._own_open_threads(guild)]
        for guild_id in {*await store.servers_with_a_queue(self._db), *may_have_spares}:
            self._opening.start(guild_id)

    async def _open_queued(self, guild_id: int) -> None:
        queue = await store.queue(self._db, guild_id)
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            if queue:
                raise TryAgain
            return
        self._stuck.discard(guild_id)
        refusing: set[int] = set()
        for match_id, can_wait in queue:
            if not await self._may_open_another(guild_id, can_wait):
                self._opening.start(guild_id, after=LIMIT_CHECK_SECONDS)
                break
            with suppress(Refusal):  # It has ended meanwhile, or is damaged.
                await self._find_place(guild, await self._matches.get(match_id), refusing)
        for spare in await self._spare_threads(guild):
            with suppress_permanent_failure():
                async with self._budget.request(Priority.BACKGROUND):
                    await spare.edit(archived=True, name=self._styles.of_server(guild_id).words("thread.unused"))
        if guild_id in self._stuck:
            raise TryAgain

    async def _may_open_another(self, guild_id: int, can_wait: bool) -> bool:
        """Return whether the server is under its thread limit. The count is stored, as Discord's outlasts a restart."""
        now = self._clock.wall()
        opened = await store.count_opened(self._db, guild_id, now - limits.THREADS.seconds, now)
        return opened < limits.THREADS.most - (limits.THREADS_KEPT_FREE if can_wait else 0)

    async def _find_place(self, guild: discord.Guild, match: Match, refusing: set[int]) -> None:
        """Give the match a thread, or else its channel. `refusing` holds the channels that have just refused one."""
        _require_waiting(match)
        parent_id = match.place.channel_id
        try:
            parent = guild.get_channel_or_thread(parent_id) or await self._fetch(parent_id)
            if parent_id not in refusing and access.bot_can_open_thread(parent):
                await self._open(parent, match)
                return
        except discord.HTTPException as error:
            if failure_kind(error) in TRANSIENT_FAILURES:
                raise
            if failure_kind(error) == Failure.CHANNEL_GONE:
                self._show(await self._matches.lose_channel(match.id, parent_id))
                return
        refusing.add(parent_id)
        await self._use_channel_itself(guild, match)

    async def _fetch(self, channel_id: int) -> object:
        async with self._budget.request(Priority.PING):
            return await self._client.fetch_channel(channel_id)

    async def _open(self, parent: discord.TextChannel, match: Match) -> None:
        empty = [each for each in await self._spare_threads(parent.guild) if each.last_message_id is None]
        spare = next((each for each in empty if each.parent_id == parent.id), None)

        async def open_in(options: RenderOptions) -> discord.Thread:
            name = notices.thread_name(public(match), options)
            if spare and spare.name == name:
                return spare
            if spare:
                # Discord's line about a renaming cannot be deleted, so it must name nobody.
                nameless = notices.thread_name(public(match), options._replace(neutral_names=True))
                with suppress_permanent_failure():  # It may have been archived or deleted while the gateway was down.
                    async with self._budget.request(Priority.AWAITED):
                        return await spare.edit(name=nameless)
            async with self._budget.request(Priority.AWAITED):
                return await create(parent, name)

        thread = await with_names_if_allowed(self._styles.public(match), open_in)
        named = notices.named_in_thread(public(match))

        async def note_thread(transaction: Transaction, match_id: str) -> None:
            await store.add(transaction, thread.id, parent.id, match_id, self._clock.wall())
            await store.set_named(transaction, thread.id, named)
            await store.check_name(transaction, match_id)

        async with self._moving_in(match.id, thread.id) as moved:
            moved.save_with(note_thread)

    async def _spare_threads(self, guild: discord.Guild) -> list[discord.Thread]:
        """Return the bot's open threads that no match has, as after a crash, a lost response or a restored backup."""
        own = self._own_open_threads(guild)
        stored = await store.known(self._db, [each.id for each in own])
        return [each for each in own if each.id not in stored]

    def _own_open_threads(self, guild: discord.Guild) -> list[discord.Thread]:
        own_id = self._client.user.id if self._client.user else None
        return [each for each in guild.threads if each.owner_id == own_id and not each.archived]

    async def _use_channel_itself(self, guild: discord.Guild, match: Match) -> None:
        channel_id = match.place.channel_id
        if not access.bot_lacks(guild.get_channel_or_thread(channel_id)):
            with suppress(Busy):
                async with self._moving_in(match.id, channel_id):
                    return
        self._stuck.add(guild.id)
        if match.place.thread_wait != ThreadWait.REFUSED:
            async with self._matches.changing(match.id) as match:
                _require_waiting(match)
                match.keep_waiting(ThreadWait.REFUSED)
            self._show(match)

    @asynccontextmanager
    async def _moving_in(self, match_id: str, channel_id: int) -> AsyncIterator[Match]:
        """Yield the match in its new channel, then save and show it. Raises Busy if the channel is taken."""
        async with self._matches.changing(match_id) as match:
            _require_waiting(match)
            waiting = replace(match)
            match.settle_in(channel_id, self._clock.wall())
            yield match
        self._show(match)
        if channel_id != waiting.place.channel_id:
            self._table_sync.remove(waiting)  # The ping that told them to wait.


async def create(parent: discord.TextChannel, name: str) -> discord.Thread:
    """Create a public thread that Discord archives only after a week of silence."""
    kind = discord.ChannelType.public_thread
    return await parent.create_thread(name=name, type=kind, auto_archive_duration=_A_WEEK_IN_MINUTES)


def _require_waiting(match: Match) -> None:
    if not match.live or not match.place.thread_wait:
        raise Refusal("over")
