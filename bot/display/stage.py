"""After a match has changed: the reply, then the table, the ping and the open panels."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord import Interaction

from bot.display import access
from bot.display.emoji import Emoji
from bot.display.looks import Looks
from bot.display.messages import FAILURES, is_private, turn_page, whisper
from bot.display.panels import Panels
from bot.display.tables import Tables
from bot.matches.clock import HOUR, MINUTE
from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.scheduler import Scheduler
from bot.matches.service import Matches
from bot.recent import Recent
from bot.store import matches as store
from bot.ui import refusals


class Stage:
    def __init__(self, client: discord.Client, matches: Matches, scheduler: Scheduler) -> None:
        self._matches = matches
        self._scheduler = scheduler
        self.emoji = Emoji(client, matches.db)
        self.looks = Looks(client, matches.db, self.emoji)
        self.tables = Tables(client, matches, scheduler, self.looks)
        self._panels = Panels(matches, self.looks)
        self._warned: Recent[tuple[str, int], float] = Recent(1000)

    async def show(self, interaction: Interaction, match: Match, focus: str = "", moved: bool = False) -> None:
        """Reply to a tap with the match, on whichever of the table and the panel was tapped."""
        if is_private(interaction):
            await self.show_hand(interaction, match, focus, moved)
        else:
            await self._after(self.tables.answer(interaction, match, focus), interaction, match)

    async def show_hand(self, interaction: Interaction, match: Match, focus: str = "", moved: bool = False) -> None:
        """Reply with the caller's panel."""
        table = moved and not (is_private(interaction) and self._table_can_wait(match))
        await self._after(self._panels.show(interaction, match, focus), interaction, match, table)

    def _table_can_wait(self, match: Match) -> bool:
        """Whether a move tapped in a panel may reach the table with the turn's end, or within a minute.

        Without a token for the table, each repaint spends the bot's own allowance of requests. So in the middle of
        a turn only the first move is painted at once, and only if some opponent has no open panel to see it in.
        """
        if match.turn_passed or not match.playing or self.tables.token(match):
            return False
        others = {match.seats[seat].user_id for seat in match.people if seat != match.turn}
        return match.under_way.decisions() > 1 or others <= self._panels.watching(match)

    async def show_table(self, interaction: Interaction, match: Match) -> None:
        await self._after(self.tables.present(interaction, match), interaction, match)

    async def confirm(self, interaction: Interaction, match: Match, text: str) -> None:
        """Reply privately that a change was made."""
        await self._after(turn_page(interaction, text), interaction, match)

    async def _after(self, reply: Awaitable[None], interaction: Interaction, match: Match, table: bool = True) -> None:
        with suppress(*FAILURES):  # The change stands, and what follows repaints.
            await reply
        await (self.follow(match) if table else self._panels.refresh(match))
        await self._warn(interaction, match)

    async def follow(self, match: Match) -> None:
        if self._panels.behind(match):
            await asyncio.gather(self.tables.catch_up(match), self._panels.refresh(match))
        else:
            await self.tables.catch_up(match)

    def follow_soon(self, match: Match) -> None:
        self._scheduler.spawn(self.follow(match))

    def follow_in_turn(self, match: Match) -> None:
        """For changes that can come by the thousand, such as clocks after an outage."""
        self.tables.backlog.remind(match.id)
        if self._panels.behind(match):
            self._scheduler.spawn(self._panels.refresh(match))

    async def _warn(self, interaction: Interaction, match: Match) -> None:
        """Tell a player who acts, though not at every tap, that the bot has been shut out."""
        lacking, debt = access.missing(interaction), self.tables.backlog.debts.get(match.id)
        key, now = (match.id, interaction.user.id), self._matches.clock()
        if match.live and (lacking or (debt and debt.blocked)) and self._warned.get(key, 0) <= now:
            self._warned[key] = now + 10 * MINUTE
            warning = Refusal("bot_blocked", permissions=lacking) if lacking else Refusal("bot_shut_out")
            await whisper(interaction, refusals.sentence(warning, self.looks.private(interaction)))

    async def redraw(self, guild_id: int | None = None) -> None:
        """Draw the live tables again, of one server or of all, because their look has changed."""
        for row in await store.live(self._matches.db):
            if guild_id in (None, row["guild_id"]):
                self.tables.backlog.remind(row["id"]).stale = True

    async def upload_sprites(self) -> None:
        if not await self.emoji.sync():
            self._scheduler.spawn_later(self.upload_sprites, HOUR)
        if self.emoji.replaced:
            self.emoji.replaced = False
            await self.redraw()
