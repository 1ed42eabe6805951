"""Each match's one public table: the replies that draw it, and the events that put it out of date.

A reply is sent at once and waits for nothing. `TableSync` does whatever is left.
"""

from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from discord import Interaction

from bot.delivery.backlog import LONGEST_DELAY_SECONDS
from bot.delivery.part import Common, Part
from bot.delivery.table_sync import TableSync
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import FAILURES
from bot.gateway.messages import TOKEN_SECONDS, Arguments, has_button_of, update_tapped
from bot.gateway.tokens import Token
from bot.matches.model.match import Match
from bot.matches.model.values import PlaceKind
from bot.runtime.refusal import Refusal
from bot.store import messages as store
from bot.store.errors import StoreError
from bot.store.matches import holding
from bot.ui.table.table import Overlay

REPOST_AFTER_MESSAGES = 5
"""With this many messages below it, the table is posted again when the turn passes."""
BATCH_MOVES_SECONDS = 10
"""While the request budget is short, a turn's moves within this time are shown together."""
LAST_EDIT_BEFORE_EXPIRY_SECONDS = 30
"""Where the bot is a guest, a table gets a last edit this long before its token expires."""
RECENT_TAP_SECONDS = 300
"""If one of its players has tapped within this time, that table is posted anew instead."""
_REPLY_NOTED = "noted"


def is_tap_on_table(interaction: Interaction, match: Match) -> bool:
    """Return whether the tapped message is the match's public table, or an outdated copy of it."""
    posted = interaction.message
    if posted is None or posted.flags.ephemeral or match.is_private:
        return False
    return posted.id == match.posted.table_id or (posted.flags.components_v2 and has_button_of(posted, match.id))


class Tables(Part):
    def __init__(self, common: Common, table_sync: TableSync) -> None:
        super().__init__(common)
        self._table_sync = table_sync
        self.backlog = table_sync.backlog
        self._messages_below: LRUCache[int, int] = LRUCache(20_000)
        """By channel, how many messages have come since the table was posted."""
        self._expiring = common.scheduler.job("Pausing a table", self._before_token_ends)
        common.matches.listeners.append(self._saved)

    def count_message(self, channel_id: int) -> None:
        self._messages_below[channel_id] = self._messages_below.get(channel_id, 0) + 1

    def _saved(self, match: Match) -> None:
        if match.is_private:
            return
        state = self.backlog.schedule(match.id, LONGEST_DELAY_SECONDS)
        state.behind_since = state.behind_since or self._clock()
        state.owes_result |= match.change.ended
        if match.place.thread_wait:  # The count is for the table of another match, which holds the channel.
            return
        if match.change.turn_passed and self._messages_below.get(match.place.channel_id, 0) >= REPOST_AFTER_MESSAGES:
            state.repost = True
            del self._messages_below[match.place.channel_id]
        elif match.posted.table_id is None:
            self._messages_below.pop(match.place.channel_id, None)

    async def answer(self, interaction: Interaction, match: Match, selection: str, overlay: Overlay) -> None:
        """Reply to a tap on a table by drawing it again."""
        tapped = interaction.message.id if interaction.message else 0
        async with self._table_sync.drawing_table(match) as state:
            if tapped != match.posted.table_id:  # A spare table: it is deleted, and the real one is brought up to date.
                state.stale = True
                state.old_message_ids.add(tapped)
            await self._styles.send_table(match, partial(update_tapped, interaction), selection, overlay)
            self._keep_token(tapped, interaction)

    async def present(self, interaction: Interaction, match: Match) -> None:
        """Reply with a new table, which replaces any earlier one."""

        async def send(arguments: Arguments) -> int:
            sent = await interaction.response.send_message(**arguments)
            return sent.message_id or (await interaction.original_response()).id

        if access.replies_are_private(interaction):  # A copy that only the caller sees cannot be the table.
            await self._styles.send_table(match, send)
            return
        async with self._table_sync.drawing_table(match) as state:
            message_id = await self._styles.send_table(match, send)
            state.note_new_table(message_id, match.version)
            self._keep_token(message_id, interaction)
            self._messages_below.pop(match.place.channel_id, None)

    async def take_over(self, interaction: Interaction, match: Match, earlier: Match) -> None:
        """Reply by turning the tapped table of the `earlier` match into this match's table."""
        tapped = interaction.message.id if interaction.message else 0
        await store.lose_table(self._db, earlier.id, tapped)
        async with self._table_sync.drawing_table(match) as state:
            state.note_new_table(tapped, match.version)
            await self._styles.send_table(match, partial(update_tapped, interaction))
            self._keep_token(tapped, interaction)

    def _keep_token(self, message_id: int, interaction: Interaction) -> None:
        self._tokens.editing[message_id] = Token.of(interaction, self._clock())

    def note_reply(self, interaction: Interaction, match: Match) -> None:
        """Record that an interaction about the match was answered. Where the bot is a guest, keep its token to post."""
        interaction.extras[_REPLY_NOTED] = True
        self.backlog.end_outage()
        if match.place.kind == PlaceKind.GUEST and interaction.channel_id == match.place.channel_id:
            self._table_sync.last_taps[match.id, interaction.user.id] = self._clock.wall()
            if not access.replies_are_private(interaction):
                self._tokens.posting[match.id] = Token.of(interaction, self._clock())
            self._expiring.start(match.id, after=TOKEN_SECONDS - LAST_EDIT_BEFORE_EXPIRY_SECONDS)

    async def _before_token_ends(self, match_id: str) -> None:
        """Repost a guest's table, or mark it as paused, before the bot loses the token that can edit or delete it."""
        with suppress(Refusal, *FAILURES):
            match = await self._matches.get(match_id)
            token = self._tokens.editing.get(match.posted.table_id)
            if token is None or not match.playing:
                return
            newer = self._tokens.posting.get(match_id)
            if (wait := token.expires - LAST_EDIT_BEFORE_EXPIRY_SECONDS - self._clock()) > 1:
                self._expiring.start(match_id, after=wait)
            elif newer and newer.expires - self._clock() > TOKEN_SECONDS - RECENT_TAP_SECONDS:
                self.backlog.schedule(match_id).repost = True
                self._expiring.start(match_id, at=newer.expires - LAST_EDIT_BEFORE_EXPIRY_SECONDS)
            else:
                paused = Overlay(remark=self._styles.public(match).words("table.out_of_reach"))
                async with self._table_sync.drawing_table(match):
                    await self._styles.send_table(match, lambda arguments: token.edit(**arguments), overlay=paused)
                await self.catch_up(match)

    async def use_tap_if_guest(self, interaction: Interaction, match_id: str) -> None:
        """Send a waiting ping through the token of an answered tap, even a refused one, if the bot is a guest."""
        is_unused = interaction.response.is_done() and _REPLY_NOTED not in interaction.extras
        if not is_unused or access.our_server(interaction):
            return
        with suppress(Refusal, StoreError):
            match = await self._matches.get(match_id)
            if match.place.kind == PlaceKind.GUEST and match.posted.lacks(match.ping):
                self.note_reply(interaction, match)
                await self.catch_up(match)

    async def deleted(self, channel_id: int, message_ids: set[int]) -> None:
        """Post the table again if it is among these deleted messages."""
        found = await holding(self._db, channel_id)
        if found and found["message_id"] in message_ids:
            match_id, table_id = found
            state = self.backlog.schedule(match_id)
            state.repost = True
            state.raise_priority(Priority.PING)
            await store.lose_table(self._db, match_id, table_id)

    async def catch_up(self, match: Match) -> None:
        """Bring the table and the ping up to date, for someone who is waiting."""
        if self._table_sync.settle_if_current(match):
            return
        self.backlog.of(match.id).raise_priority(Priority.AWAITED)
        if not self._budget.under_pressure or match.posted.table_id in self._tokens.editing:  # A token needs no budget.
            await self.backlog.syncing.run(match.id)
        elif match.playing and match.require_progress().mid_turn:  # A move in mid-turn is the least urgent.
            self.backlog.schedule(match.id, BATCH_MOVES_SECONDS)
        else:  # It would have to queue anyway, and the backlog's queue holds only its id in memory.
            self.backlog.schedule(match.id)

    def queue(self, match: Match) -> None:
        """Queue an update of the table and the ping, which may wait behind thousands of others."""
        state = self.backlog.of(match.id)
        if match.posted.lacks(match.ping):
            state.raise_priority(Priority.PING)
        if not state.failures:  # Otherwise its retry is scheduled already.
            self.backlog.schedule(match.id)

    def queue_redraw(self, match_id: str) -> None:
        """Queue a redraw of the table, although the match has not changed."""
        self.backlog.schedule(match_id).stale = True
