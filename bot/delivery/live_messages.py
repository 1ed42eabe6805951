"""Public messages that are kept current: the `/play` panels, seeks, events' messages and the day's puzzles.

Each is drawn from rows, and edited if that differs from what it shows, so a lost request only delays it.
The bot posts them silently, so that they notify nobody.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from discord import Interaction

from bot.delivery.part import Common, Part
from bot.delivery.styles import with_names_if_allowed
from bot.gateway.budget import Priority
from bot.gateway.failures import FAILURES, TRANSIENT_FAILURES, Failure, failure_kind
from bot.gateway.messages import message
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen, checksum

PAUSE_SECONDS = 3
"""The time between two edits in one channel. Discord allows about three in six seconds, and a table may need one."""


class LiveMessage(NamedTuple):
    """One message, as its rows have it."""

    channel_id: int
    message_id: int | None
    """None if it has yet to be posted."""
    drawn: int
    """The checksum of what it shows, or 0 if that is not known."""
    options: RenderOptions
    draw: Callable[[RenderOptions], Screen]
    save: Callable[[int | None, int], Awaitable[None]]
    """Stores a new `message_id` and `drawn`. The id is None if the message is lost."""
    must_stay: bool = False
    """Whether only its deletion loses it. Any other message is also given up when Discord refuses to edit it."""
    nonce: int | str = 0
    """For a few minutes, Discord drops a second post with the same nonce, so a crash does not double one."""


class LiveMessages(Part):
    """Posts and edits these messages. Those in one channel take turns, with a pause after each edit."""

    def __init__(self, common: Common) -> None:
        super().__init__(common)
        self.in_doubt: set[int | None] = set()
        """The ids of the messages that may not show what `drawn` says."""
        self.when_deleted: dict[int | None, Callable[[], None]] = {}
        """By id, what starts the update of each message that is to be posted again if it is deleted."""
        self._free_at: LRUCache[int, float] = LRUCache(1000)
        """By channel, the first time for an edit that no message has booked."""
        self._booked: LRUCache[int, float] = LRUCache(1000)
        """By message, the time of its turn."""

    def note_deleted(self, message_ids: set[int]) -> None:
        for message_id in message_ids & self.when_deleted.keys():
            self.in_doubt.add(message_id)
            self.when_deleted.pop(message_id)()

    def is_out_of_date(self, live: LiveMessage) -> bool:
        is_unknown = live.message_id is None or live.message_id in self.in_doubt
        return is_unknown or live.drawn != checksum(live.draw(live.options))

    async def update(self, live: LiveMessage, priority: Priority = Priority.BACKGROUND, at_once: bool = False) -> float:
        """Post or edit the message if it is out of date, and return 0. Raises FAILURES if that must be tried again.

        If its turn has not come, return the seconds until it does. Read its rows afresh then, and call this again.
        """
        if not self.is_out_of_date(live):
            self._booked.pop(live.message_id or 0, None)
            return 0
        if live.message_id and not at_once and (wait := self._wait_for_turn(live.channel_id, live.message_id)):
            return wait
        channel = self._client.get_partial_messageable(live.channel_id)
        if live.message_id:
            send = channel.get_partial_message(live.message_id).edit
        else:
            send = partial(channel.send, nonce=live.nonce, silent=True)
        self.in_doubt.discard(live.message_id)
        drawn = checksum(live.draw(live.options))
        try:
            async with self._budget.request(priority):
                sent = await with_names_if_allowed(live.options, lambda options: send(**message(live.draw(options))))
        except FAILURES as error:
            failure = failure_kind(error)
            if live.message_id is None:
                raise
            if failure in TRANSIENT_FAILURES or (live.must_stay and failure != Failure.MESSAGE_GONE):
                self.in_doubt.add(live.message_id)
                raise
            await live.save(None, live.message_id)  # Its id as `drawn` lets the next post have a new nonce.
        else:
            await live.save(sent.id, drawn)
        return 0

    def _wait_for_turn(self, channel_id: int, message_id: int) -> float:
        """Book the channel's next free time unless the message has one, and return the seconds until its turn."""
        now = self._clock()
        turn = self._booked.pop(message_id, None)
        if turn is None:
            turn = max(now, self._free_at.get(channel_id, 0))
            self._free_at[channel_id] = turn + PAUSE_SECONDS
        if turn > now:
            self._booked[message_id] = turn
        return max(0, turn - now)


async def reply_with(
    interaction: Interaction, options: RenderOptions, draw: Callable[[RenderOptions], Screen]
) -> tuple[int, int]:
    """Post a new live message as the reply to a command. Return its `message_id` and `drawn`, to be stored."""
    reply = interaction.response.send_message
    sent = await with_names_if_allowed(options, lambda options: reply(**message(draw(options))))
    return sent.message_id or (await interaction.original_response()).id, checksum(draw(options))
