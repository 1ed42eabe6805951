"""Keeps each seeker's public line up to date, and deletes it when they no longer wait."""

from functools import partial

import discord

from bot.delivery import visibility
from bot.delivery.live_messages import LiveMessage
from bot.feature import Feature
from bot.features.finding import line_store, screens, store
from bot.features.finding.line_store import Line
from bot.features.finding.store import Seek
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import suppress_permanent_failure
from bot.runtime.back_off import TryAgain
from bot.runtime.time import DAY
from bot.services import Services, ServiceUser
from bot.ui.screen import checksum

LAPSED_LINE_SECONDS = DAY


class Lines(ServiceUser, Feature):
    """Draws each line from its owner's stored seeks, leaving out those of a channel that its readers cannot see."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._updating = self.scheduler.job(
            "Updating a seeker's line", self._update, at_once=1, queue_of=lambda guild_id, _: guild_id
        )
        """A server's lines take turns. In a crowd, most are no longer needed when their turn comes."""

    def check(self, guild_id: int, user_id: int) -> None:
        """Post, edit or delete this person's line in the background, if it is out of date."""
        self._updating.start(guild_id, user_id)

    async def redraw(self, guild_id: int | None) -> None:
        for owner in await line_store.owners(self.db, guild_id):
            self.check(*owner)

    async def remove_person(self, user_id: int, guild_id: int | None) -> None:
        for owner in await line_store.owners(self.db, guild_id, user_id):
            if line := await line_store.of_person(self.db, *owner):
                await self._remove(line)

    async def showing(self, seek: Seek) -> Line | None:
        """Return the line on which this seek is shown, if there is one."""
        line = await line_store.of_person(self.db, seek.place.guild_id, seek.person.user_id)
        guild = self.client.get_guild(seek.place.guild_id)
        return line if line and guild and await self._shows(guild, line, seek) else None

    async def _shows(self, guild: discord.Guild, line: Line, seek: Seek) -> bool:
        is_here = seek.place.guild_id == guild.id
        return is_here and await visibility.readers_see(self.db, guild, line.place.channel_id, seek.place)

    async def _update(self, guild_id: int, user_id: int) -> None:
        line = await line_store.of_person(self.db, guild_id, user_id)
        guild = self.client.get_guild(guild_id)
        if line is None or guild is None:
            return
        if guild.unavailable:
            raise TryAgain
        seeks = [seek for seek in await store.of_person(self.db, user_id) if await self._shows(guild, line, seek)]
        lapse_shown_for = line.lapsed_at + LAPSED_LINE_SECONDS - self.clock.wall()
        lapsed = line.lapsed if lapse_shown_for > 1 else None
        if not seeks and not lapsed:
            await self._remove(line)
            return
        if lapsed:
            self._updating.start(guild_id, user_id, after=lapse_shown_for)
        channel_id = line.place.channel_id
        if not line.message_id and access.bot_lacks(guild.get_channel_or_thread(channel_id)):
            return
        options = self.delivery.styles.of_server(guild_id, line.place.locale)
        draw = partial(screens.line, line.name, {seek.id: seek.sought for seek in seeks}, lapsed)
        nonce = checksum([f"line {line.id} in {channel_id}"])
        save = partial(self._save, line)
        live = LiveMessage(channel_id, line.message_id, line.drawn, options, draw, save, nonce=nonce)
        with suppress_permanent_failure():
            if wait := await self.delivery.live_messages.update(live, Priority.PING):
                self._updating.start(guild_id, user_id, after=wait)

    async def _save(self, line: Line, message_id: int | None, drawn: int) -> None:
        if message_id is None:  # A moderator has deleted it, or it can no longer be edited.
            await self._remove(line)
        elif not await line_store.set_message(self.db, line, message_id, drawn):
            await self.delivery.expiring_messages.add(line.place, message_id)

    async def _remove(self, line: Line) -> None:
        async with self.db.transaction() as transaction:
            await line_store.remove(transaction, line)
        self.delivery.expiring_messages.catch_up()
