"""What the cogs call once a match has changed: it replies, then updates the table, the ping and the open panels."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord import Interaction
from discord.http import Route

from bot.delivery import visibility
from bot.delivery.expiring_messages import ExpiringMessages
from bot.delivery.live_messages import LiveMessages
from bot.delivery.panels import Panels
from bot.delivery.part import Common
from bot.delivery.play_panels import PlayPanels
from bot.delivery.shared_messages import SharedMessages
from bot.delivery.status_replies import StatusReplies
from bot.delivery.styles import Styles
from bot.delivery.table_sync import TableSync
from bot.delivery.tables import Tables, is_tap_on_table
from bot.delivery.temporary_replies import TemporaryReplies
from bot.delivery.thread_upkeep import ThreadUpkeep
from bot.delivery.threads import ThreadOpener
from bot.feature import Feature
from bot.gateway import access
from bot.gateway.budget import Budget, Priority
from bot.gateway.emoji import Emoji
from bot.gateway.failures import FAILURES, TRANSIENT_FAILURES, Failure, failure_kind
from bot.gateway.messages import is_remote, replace_private, send_private, think_privately
from bot.gateway.tokens import Tokens
from bot.matches import limits
from bot.matches.jobs.availability import Availability
from bot.matches.jobs.fast_clocks import FastClocks
from bot.matches.model.match import Match
from bot.matches.service import Matches
from bot.runtime.background_worker import BackgroundWorker
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.store import messages as message_store
from bot.store.errors import StoreError
from bot.ui import paging, refusals
from bot.ui.game_ui import Picture
from bot.ui.table.table import NO_OVERLAY, Overlay

LONGEST_ALT_TEXT = 1024
PAUSE_PANELS_TIMEOUT_SECONDS = 0.8


class Delivery:
    """Creates the parts of this package, and shows matches through them."""

    def __init__(self, client: discord.Client, matches: Matches, scheduler: Scheduler, features: list[Feature]) -> None:
        self._client = client
        self._matches = matches
        self._db = matches.db
        self._scheduler = scheduler
        self.availability = Availability(scheduler, lambda: client.shard_count or 1, self._is_discord_up)
        self._features = features
        self.emoji = Emoji(client, matches.db, self.redraw)
        self.styles = Styles(client, matches.db, scheduler, self.emoji, features)
        self.budget = Budget()
        common = Common(client, matches, scheduler, self.styles, self.budget, Tokens(scheduler.clock), features)
        self.fast_clocks = FastClocks(matches, scheduler, self.availability, self.refresh_soon)
        self.table_sync = TableSync(common, self.fast_clocks.note_seen, self.availability.ask)
        self.tables = Tables(common, self.table_sync)
        self.panels = Panels(common, self.fast_clocks.note_seen)
        self.worker = BackgroundWorker(matches.limiter, scheduler)
        self.temporary_replies = TemporaryReplies(scheduler)
        self.live_messages = LiveMessages(common)
        self.play_panels = PlayPanels(common, self.live_messages)
        self.status_replies = StatusReplies(common)
        self.threads = ThreadOpener(common, self.table_sync, self.refresh_soon)
        self.expiring_messages = ExpiringMessages(common, self.table_sync)
        self.thread_upkeep = ThreadUpkeep(common, self.table_sync, self.expiring_messages)
        self.shared_messages = SharedMessages(common, self.table_sync)
        self.availability.when_back += [self.check_fast_games, self.tables.backlog.end_outage]

    async def _is_discord_up(self) -> bool:
        try:
            async with self.budget.request(Priority.AWAITED):
                await self._client.http.request(Route("GET", "/users/@me"))
        except FAILURES as error:
            return failure_kind(error) not in TRANSIENT_FAILURES
        return True

    async def show(
        self, interaction: Interaction, match: Match, selection: str = "", overlay: Overlay = NO_OVERLAY
    ) -> None:
        """Reply to a tap by redrawing the table or the panel that was tapped. `selection` is a half-made choice."""
        if is_tap_on_table(interaction, match):
            self.fast_clocks.note_tap(match, interaction.user.id)
            await self.reply_and_refresh(self.tables.answer(interaction, match, selection, overlay), interaction, match)
        elif match.progress is None:
            await self.confirm(interaction, match, self.styles.private(interaction).words("refusal.not_started"))
        else:
            await self.show_panel(interaction, match, selection, overlay)

    async def require_may_show(self, interaction: Interaction, match_id: str) -> None:
        """Refuse a caller who may not see the match. This guards against a button's id sent from another message."""
        match = await self._matches.get(match_id)
        is_theirs = match.original_seat_of(interaction.user.id) is not None
        if not is_theirs and not await visibility.may_show(self._db, interaction, match):
            raise Refusal("other_server")

    async def show_panel(
        self, interaction: Interaction, match: Match, selection: str = "", overlay: Overlay = NO_OVERLAY
    ) -> None:
        """Reply with the caller's private panel."""
        self.fast_clocks.note_tap(match, interaction.user.id)
        reply = self._answer_remote_tap if is_remote(interaction) and not match.is_private else self.panels.show
        await self.reply_and_refresh(reply(interaction, match, selection, overlay), interaction, match)

    async def _answer_remote_tap(
        self, interaction: Interaction, match: Match, selection: str, overlay: Overlay
    ) -> None:
        for feature in self._features:
            await feature.answer_remote_tap(interaction, match, selection, overlay)

    async def show_table(self, interaction: Interaction, match: Match) -> None:
        """Reply with a new public table."""
        await self.reply_and_refresh(self.tables.present(interaction, match), interaction, match)

    async def show_in_place_of(self, interaction: Interaction, match: Match, earlier: Match) -> None:
        """Reply by turning the `earlier` match's tapped table into this one's, for a caller who cannot post another."""
        await self.reply_and_refresh(self.tables.take_over(interaction, match, earlier), interaction, match)

    async def redraw_tapped_if_guest(self, interaction: Interaction, match: Match) -> None:
        """Redraw the tapped table before a private reply, if the bot is a guest and so has no other way to edit it."""
        if not match.place.bot_can_post and is_tap_on_table(interaction, match):
            await self.show(interaction, match)

    async def open_panel_if_alone(self, interaction: Interaction, match: Match) -> None:
        """Show the caller their hand unasked, if they have just begun a card game against computers."""
        if match.playing and match.solo and match.rules.secret and match.seat_of(interaction.user.id) is not None:
            await self.show_panel(interaction, match)

    async def send_picture(self, interaction: Interaction, name: str, picture: Picture) -> None:
        """Reply privately with a picture, in place of the caller's previous one."""
        with self.worker.limited_for(interaction.user.id):
            await think_privately(interaction)
            file = (name, await self.worker.call(picture.draw, *picture.arguments))
        alt_text = paging.cut(picture.alt_text, LONGEST_ALT_TEXT)
        await self.temporary_replies.keep(interaction, await send_private(interaction, picture.caption, file, alt_text))

    async def confirm(self, interaction: Interaction, match: Match, text: str) -> None:
        """Reply privately that a change was made, then update the match's messages."""
        await self.reply_and_refresh(replace_private(interaction, text), interaction, match)

    async def reply_and_refresh(self, reply: Awaitable[object], interaction: Interaction, match: Match) -> None:
        """Await `reply`, which answers the interaction, and then bring everything else up to date."""
        try:
            await reply
            self.tables.note_reply(interaction, match)
        except FAILURES:  # The change is saved, and the update below draws it.
            if match.id in self.fast_clocks.running:  # Its clock is paused until something gets through.
                self.tables.queue_redraw(match.id)
        await self.refresh(match)
        if match.change.entries:  # This interaction moved the game on.
            await self.temporary_replies.clear(interaction)
        await self._warn_if_blocked(interaction, match)

    async def refresh(self, match: Match) -> None:
        """Bring the match's table, ping and panels up to date."""
        if match.is_private:
            await self.panels.refresh(match)
        elif self.panels.behind(match):
            await asyncio.gather(self.tables.catch_up(match), self.panels.refresh(match))
        else:
            await self.tables.catch_up(match)

    def refresh_soon(self, match: Match) -> None:
        """Bring the match's table, ping and panels up to date in the background."""
        self._scheduler.spawn(self.refresh(match))

    def queue_refresh(self, match: Match) -> None:
        """Queue an update of the match's messages. Use this for changes that can come by the thousand, like clocks."""
        self.tables.queue(match)
        if self.panels.behind(match):
            self._scheduler.spawn(self.panels.refresh(match))

    def queue_redraw(self, match: Match) -> None:
        """Queue a redraw of the match's messages, because a name in them has changed though the match has not."""
        self.tables.queue_redraw(match.id)
        self.panels.mark_outdated(match)
        self.play_panels.note_news(match.place.guild_id)
        self.queue_refresh(match)

    async def _warn_if_blocked(self, interaction: Interaction, match: Match) -> None:
        """Warn the caller if the bot cannot post here. The warning is rate limited."""
        if not match.live or not match.place.bot_can_post or is_remote(interaction):
            return
        warning = self._why_blocked(interaction, match)
        key = (match.id, interaction.user.id)
        if warning and self._matches.limiter.take(limits.CANNOT_POST_WARNINGS, key):
            await send_private(interaction, refusals.sentence(warning, self.styles.private(interaction)))

    def _why_blocked(self, interaction: Interaction, match: Match) -> Refusal | None:
        if lacking := access.bot_lacks_here(interaction):
            return Refusal("bot_blocked", permissions=lacking)
        state = self.tables.backlog.states.get(match.id)
        if state is None or not state.blocked:
            return None
        if state.last_failure == Failure.LOCKED:
            return Refusal("bot_locked_out")
        if not access.place_of(interaction).bot_can_post:
            return Refusal("bot_not_in_server", link=access.invite_link(self._client))
        if isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private():
            return Refusal("bot_not_in_thread", bot=self._client.user.mention if self._client.user else "")
        return Refusal("bot_shut_out")

    async def redraw(self, guild_id: int | None = None) -> None:
        """Redraw the live tables and all panels, of one server or of all, after a change of language or style."""
        for match_id, _ in await self._matches.live_places(guild_id):
            self.tables.queue_redraw(match_id)
        await self.panels.redraw(guild_id)
        await self.play_panels.redraw(guild_id)
        for feature in self._features:
            await feature.redraw(guild_id)

    async def reword_pings(self, guild_id: int) -> None:
        """Edit the pings of a server's live matches, because its language has changed."""
        for match_id in await message_store.outdate_pings(self._db, guild_id):
            self.tables.backlog.schedule(match_id)

    async def redraw_for_user(self, user_id: int) -> None:
        """Redraw the messages that only this person sees, because their own style has changed."""
        for match in await self._matches.of_person(user_id):
            if match.place.is_bots_dm:
                self.tables.queue_redraw(match.id)
        await self.panels.redraw(None, user_id)

    def check_fast_games(self) -> None:
        """Sync the fast games after a disconnection. A paused clock resumes once its table is found to be current."""
        for match_id in self.fast_clocks.running:
            self.tables.backlog.schedule(match_id).raise_priority(Priority.AWAITED)

    async def close(self) -> None:
        """Pause the clocks and the panels, and record what has been shown, before the bot stops."""
        await self.fast_clocks.save_pauses(is_last=True)
        await self.worker.pool.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.panels.pause_all(), PAUSE_PANELS_TIMEOUT_SECONDS)
        with suppress(StoreError):
            await self.tables.backlog.note()
            await self.styles.tips.save()
