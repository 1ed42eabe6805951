"""Keeps each match's one public table on its latest version.

A reply is sent at once and waits for nothing. Whatever is then still owed is paid by `_pay`, one match at a time,
from the stored row: so a slow, lost or reordered request only delays the table.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
from discord import Interaction

from bot.display import messages, pings
from bot.display.backlog import LATER, Backlog, Debt
from bot.display.looks import Looks
from bot.display.messages import FAILURES, code
from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.scene import public, scene
from bot.matches.scheduler import RETRY_SECONDS, Scheduler, report
from bot.matches.service import Matches
from bot.recent import Recent
from bot.store import messages as store
from bot.store.errors import StoreError
from bot.ui import lobby, table

log = logging.getLogger(__name__)

BURIED_BY = 5
TRIES_WHEN_OVER = 10


class Tables:
    def __init__(self, client: discord.Client, matches: Matches, scheduler: Scheduler, looks: Looks) -> None:
        self._client = client
        self._matches = matches
        self._looks = looks
        self.backlog = Backlog(matches.db, scheduler, self._pay)
        self._tokens: Recent[int | None, tuple[Interaction, float]] = Recent(messages.TOKENS_KEPT)
        """By message: an interaction through which the table can be edited outside the bot's rate limits."""
        self._chatter: Recent[int, int] = Recent(20_000)
        matches.listeners.append(self._saved)

    def heard(self, channel_id: int) -> None:
        self._chatter[channel_id] = self._chatter.get(channel_id, 0) + 1

    def _saved(self, match: Match) -> None:
        debt = self.backlog.remind(match.id, LATER)
        debt.announce |= match.version == 0
        debt.repost |= match.turn_passed and self._chatter.get(match.channel_id, 0) >= BURIED_BY

    def _message(self, match: Match, focus: str = "", announce: bool = False) -> dict[str, Any]:
        look = self._looks.public(match)
        if match.progress:
            return messages.message(table.draw(scene(match, None), look, focus))
        invited = [seat.user_id for seat in match.seats if announce and seat.invited and seat.user_id]
        return messages.message(lobby.draw(public(match), look, announce), invited)

    async def answer(self, interaction: Interaction, match: Match, focus: str = "") -> None:
        """Reply to a tap on a table by drawing it again."""
        tapped = interaction.message.id if interaction.message else 0
        async with self._painting(match) as debt:
            if tapped != match.message_id:
                debt.stale = True
                debt.litter.add(tapped)
            await interaction.response.edit_message(**self._message(match, focus))
            self._keep_token(tapped, interaction)

    async def present(self, interaction: Interaction, match: Match) -> None:
        """Reply with a new table, which replaces any earlier one."""
        async with self._painting(match) as debt:
            sent = await interaction.response.send_message(**self._message(match, announce=debt.announce))
            message_id = sent.message_id or (await interaction.original_response()).id
            self._posted(match, message_id, debt)
            self._keep_token(message_id, interaction)

    def _keep_token(self, message_id: int, interaction: Interaction) -> None:
        self._tokens[message_id] = messages.for_later(interaction), self._matches.clock() + messages.TOKEN_SECONDS

    def token(self, match: Match) -> Interaction | None:
        interaction, expires = self._tokens.get(match.message_id, (None, 0))
        return interaction if expires > self._matches.clock() else None

    @asynccontextmanager
    async def _painting(self, match: Match) -> AsyncIterator[Debt]:
        debt, current = self.backlog.of(match.id), False
        debt.edits += 1
        try:
            yield debt
            with suppress(StoreError):
                current = await self._matches.is_current(match)
        finally:
            debt.edits -= 1
            if current:
                debt.painted = match.version
            else:
                debt.stale = True
                self.backlog.remind(match.id, LATER)

    def _posted(self, match: Match, message_id: int, debt: Debt) -> None:
        async def write() -> None:
            async with self._matches.locked(match.id):
                if previous := await store.set_table(self._matches.db, match.id, message_id):
                    debt.litter.add(previous)
                debt.stale |= not await self._matches.is_current(match)

        debt.repost = debt.announce = False
        debt.writes.append(write)
        self._chatter.pop(match.channel_id, None)

    async def deleted(self, channel_id: int, message_ids: set[int]) -> None:
        """Someone deleted messages. If the table was one, it comes back."""
        found = await store.table_in(self._matches.db, channel_id)
        if found and found[1] in message_ids:
            self.backlog.remind(found[0]).repost = True
            await store.lose_table(self._matches.db, *found)

    async def catch_up(self, match: Match) -> None:
        """Bring the table and the ping up to date. After an ordinary tap there is nothing to do, and no query."""
        debt = self.backlog.of(match.id)
        busy = debt.edits or debt.paying or debt.stale or debt.repost or debt.litter or debt.writes
        if not busy and debt.painted == match.version and pings.settled(match) and self._matches.is_latest(match):
            self.backlog.settle(match.id, match.version)
        else:
            await self._pay(match.id)

    async def _pay(self, match_id: str) -> None:
        debt = self.backlog.of(match_id)
        debt.again = True
        if debt.paying:
            return
        debt.paying = True
        try:
            # With an edit in flight there is no knowing what the table shows. Its sender comes back here after it.
            while not debt.edits:
                debt.again = False
                while debt.writes:
                    await debt.writes[0]()
                    debt.writes.pop(0)
                match = await self._matches.get(match_id)
                if await self._pay_one(match, debt) and await self._matches.is_current(match) and not debt.again:
                    if not debt.edits:
                        self.backlog.settle(match_id, match.version if match.shown < match.version else None)
                    return
        except Refusal:
            if not debt.edits:  # The match is erased, or damaged: there is nothing to draw.
                self.backlog.settle(match_id, None)
        except Exception as error:
            debt.blocked = isinstance(error, discord.Forbidden) or code(error) == messages.THREAD_LOCKED
            if isinstance(error, FAILURES):
                log.warning("The table of match %s must wait: %s", match_id, error)
            else:
                report(error, f"The table of match {match_id}")
            self.backlog.back_off(match_id, LATER if debt.blocked else RETRY_SECONDS)
        finally:
            debt.paying = False

    async def _pay_one(self, match: Match, debt: Debt) -> bool:
        """Make the most pressing request. True if there was none to make."""
        if debt.edits or debt.writes:
            return False
        if match.ending == "gone" or (not match.live and debt.failures >= TRIES_WHEN_OVER):
            await store.give_up(self._matches.db, match.id)
            return True
        channel = self._client.get_partial_messageable(match.channel_id, guild_id=match.guild_id or None)
        try:
            if match.message_id is None or debt.repost:
                debt.stale = False
                async with self._painting(match):
                    self._posted(match, (await channel.send(**self._message(match, announce=debt.announce))).id, debt)
            elif debt.stale or max(debt.painted, match.shown) < match.version:
                debt.stale = False
                await self._repaint(match, channel.get_partial_message(match.message_id), debt)
            elif litter := debt.litter - {match.message_id}:
                await pings.delete(channel, old := litter.pop())
                await store.forget_litter(self._matches.db, match.id, old)
                debt.litter.discard(old)
            elif not pings.settled(match):
                await pings.catch_up(self._matches.db, channel, public(match), self._looks.public(match), debt)
            else:
                return True
        except discord.NotFound as error:
            if error.code != messages.UNKNOWN_CHANNEL:
                raise
            if match.live:
                await self._matches.close(match.id, "gone")
            else:
                debt.failures = TRIES_WHEN_OVER
        return False

    async def _repaint(self, match: Match, message: discord.PartialMessage, debt: Debt) -> None:
        arguments = self._message(match)
        try:
            async with self._painting(match):
                if interaction := self.token(match):
                    with suppress(*FAILURES):
                        await interaction.edit_original_response(**arguments)
                        return
                    self._tokens.pop(match.message_id, None)
                await message.edit(**arguments)
        except discord.HTTPException as error:
            if error.code not in (messages.UNKNOWN_MESSAGE, messages.TOO_MANY_EDITS, messages.THREAD_ARCHIVED):
                raise
            debt.repost = True
