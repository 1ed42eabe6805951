"""Each match's one public table: the replies that draw it, and the events that put it out of date.

A reply is sent at once and waits for nothing. Whatever is then still to be done is left to the TableSync.
"""

from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from discord import Interaction

from bot.delivery.backlog import LATER
from bot.delivery.styles import Styles
from bot.delivery.table_sync import TableSync
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import FAILURES
from bot.gateway.messages import TOKEN_SECONDS, Arguments, bears_button_of, update_tapped
from bot.gateway.tokens import Token
from bot.matches.model.match import Match
from bot.matches.model.place import PlaceKind
from bot.matches.service import Matches
from bot.runtime.keyed_jobs import KeyedJobs
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.store import messages as store
from bot.ui.table.table import Overlay

BURIED_BY = 5
"""With this many messages below it, the table is posted again when the turn passes."""
UNDER_PRESSURE_WAIT = 10
"""While the budget is short, the moves that a turn makes within this many seconds are shown together."""
LAST_EDIT = 30
"""Where the bot is a guest, a table gets a last edit this many seconds before its token is given up."""
STILL_PLAYING = 300
"""If one of its players has tapped within this many seconds, that table is posted anew instead."""
_NOTED = "noted"


def is_tap_on_table(interaction: Interaction, match: Match) -> bool:
    """Whether a public message is the match's table, or an outdated copy of it."""
    posted = interaction.message
    if posted is None or posted.flags.ephemeral or match.is_private:
        return False
    return posted.id == match.posted.table_id or (posted.flags.components_v2 and bears_button_of(posted, match.id))


class Tables:
    """Keeps each match's public table on its latest version."""

    def __init__(self, matches: Matches, scheduler: Scheduler, styles: Styles, table_sync: TableSync) -> None:
        self._db = matches.db
        self._clock = scheduler.clock
        self._styles = styles
        self.table_sync = table_sync
        self.backlog = self.table_sync.backlog
        self._messages_below: LRUCache[int, int] = LRUCache(20_000)
        """By channel, how many messages have come since the table was posted."""
        self._matches = matches
        self._expiring = KeyedJobs(scheduler, self._before_token_ends, "Pausing a table")
        matches.listeners.append(self._saved)

    def count_message(self, channel_id: int) -> None:
        self._messages_below[channel_id] = self._messages_below.get(channel_id, 0) + 1

    def _saved(self, match: Match) -> None:
        if match.is_private:
            return
        state = self.backlog.remind(match.id, LATER)
        state.behind_since = state.behind_since or self._clock()
        state.owes_result |= match.change.ended
        if match.place.thread_wait:  # The count is for the table of another match, which holds the channel.
            return
        if match.change.turn_passed and self._messages_below.get(match.place.channel_id, 0) >= BURIED_BY:
            state.repost = True
            del self._messages_below[match.place.channel_id]
        elif match.posted.table_id is None:
            self._messages_below.pop(match.place.channel_id, None)

    async def answer(self, interaction: Interaction, match: Match, selection: str, overlay: Overlay) -> None:
        """Reply to a tap on a table by drawing it again."""
        tapped = interaction.message.id if interaction.message else 0
        async with self.table_sync.painting(match) as state:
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
        async with self.table_sync.painting(match) as state:
            message_id = await self._styles.send_table(match, send)
            state.note_new_table(message_id, match.version)
            self._keep_token(message_id, interaction)
            self._messages_below.pop(match.place.channel_id, None)

    async def take_over(self, interaction: Interaction, match: Match, earlier: Match) -> None:
        tapped = interaction.message.id if interaction.message else 0
        await store.lose_table(self._db, earlier.id, tapped)
        async with self.table_sync.painting(match) as state:
            state.note_new_table(tapped, match.version)
            await self._styles.send_table(match, partial(update_tapped, interaction))
            self._keep_token(tapped, interaction)

    def _keep_token(self, message_id: int, interaction: Interaction) -> None:
        self.table_sync.tokens.editing[message_id] = Token.of(interaction, self._clock())

    def note_reply(self, interaction: Interaction, match: Match) -> None:
        """An interaction about this match has been answered. Where the bot is a guest, that is its way in."""
        interaction.extras[_NOTED] = True
        self.backlog.end_outage()
        if match.place.kind == PlaceKind.GUEST and interaction.channel_id == match.place.channel_id:
            self.table_sync.last_taps[match.id, interaction.user.id] = self._clock.wall()
            if not access.replies_are_private(interaction):
                self.table_sync.tokens.posting[match.id] = Token.of(interaction, self._clock())
            self._expiring.start(match.id, after=TOKEN_SECONDS - LAST_EDIT)

    async def _before_token_ends(self, match_id: str) -> bool:
        """Keep a guest's table from being left behind in silence, once the bot can no longer edit or delete it."""
        with suppress(Refusal, *FAILURES):
            match = await self._matches.get(match_id)
            token = self.token(match)
            if token is None or not match.playing:
                return True
            newer = self.table_sync.tokens.for_match(match_id)
            if (wait := token.expires - LAST_EDIT - self._clock()) > 1:
                self._expiring.start(match_id, after=wait)
            elif newer and newer.expires - self._clock() > TOKEN_SECONDS - STILL_PLAYING:
                self.backlog.remind(match_id).repost = True
                self._expiring.start(match_id, after=newer.expires - LAST_EDIT - self._clock())
            else:
                paused = Overlay(remark=self._styles.public(match).words("table.out_of_reach"))
                async with self.table_sync.painting(match):
                    await self._styles.send_table(match, lambda arguments: token.edit(**arguments), overlay=paused)
                await self.catch_up(match)
        return True

    def has_noted(self, interaction: Interaction) -> bool:
        return _NOTED in interaction.extras

    def token(self, match: Match) -> Token | None:
        """A token through which the table can be edited outside the bot's rate limit."""
        return self.table_sync.tokens.for_message(match.posted.table_id)

    async def deleted(self, channel_id: int, message_ids: set[int]) -> None:
        """Someone deleted messages. If the table was one, it comes back."""
        found = await store.table_in(self._db, channel_id)
        if found is None:
            return
        match_id, table_id = found
        if table_id in message_ids:
            state = self.backlog.remind(match_id)
            state.repost = True
            state.raise_priority(Priority.PING)
            await store.lose_table(self._db, match_id, table_id)

    async def catch_up(self, match: Match) -> None:
        """Bring the table and the ping up to date, for someone who is waiting."""
        if self.table_sync.settle_if_current(match):
            return
        self.backlog.of(match.id).raise_priority(Priority.AWAITED)
        if not self.table_sync.budget.under_pressure or self.token(match):
            await self.table_sync.sync(match.id)
        elif match.playing and match.require_progress().mid_turn:  # This is what matters least.
            self.backlog.remind(match.id, UNDER_PRESSURE_WAIT)
        else:  # It would have to queue anyway, and the backlog's queue holds only its id in memory.
            self.backlog.remind(match.id)

    def queue(self, match: Match) -> None:
        """Bring the table and the ping up to date when there is room, which may be behind thousands of others."""
        state = self.backlog.of(match.id)
        if match.posted.lacks(match.ping):
            state.raise_priority(Priority.PING)
        if not state.failures:  # Otherwise it has been given its time to try again.
            self.backlog.remind(match.id)

    def queue_redraw(self, match_id: str) -> None:
        """Draw the table again when there is room, although the match has not changed."""
        self.backlog.remind(match_id).stale = True
