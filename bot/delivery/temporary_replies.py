"""Private replies that would pile up under a table. Each is deleted at the person's next one in that channel."""

from enum import Enum, auto

from cachetools import LRUCache
from discord import Interaction

from bot.gateway.messages import TOKENS_KEPT
from bot.gateway.tokens import Token
from bot.runtime.scheduler import Scheduler

DELETE_BEFORE_EXPIRY_SECONDS = 30


class Slot(Enum):
    """The kinds of temporary reply. A person has at most one of each in a channel."""

    MOMENTARY = auto()
    """A refusal or a picture. It is also deleted at the person's next move, or just before its token expires."""
    MENU = auto()


class TemporaryReplies:
    """Deletes the replies through their own tokens. Those are in memory only, so a restart leaves the replies."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._clock = scheduler.clock
        self._deleting = scheduler.job("Deleting a temporary reply", self._delete_if_due)
        self._latest: LRUCache[tuple[int | None, int, Slot], Token] = LRUCache(TOKENS_KEPT)
        """The latest reply's token, by channel, user and slot."""

    async def keep(self, interaction: Interaction, follow_up_id: int | None, slot: Slot = Slot.MOMENTARY) -> None:
        """Remember a reply that was just sent, and delete the one before. `follow_up_id` is None for the response."""
        token = Token.of(interaction, self._clock())
        token.follow_up_id = follow_up_id
        key = (interaction.channel_id, interaction.user.id, slot)
        previous = self._latest.get(key)
        self._latest[key] = token
        self._deleting.start(*key, at=token.expires - DELETE_BEFORE_EXPIRY_SECONDS)
        if previous:
            await previous.delete_if_possible(self._clock())

    def release_menu(self, interaction: Interaction) -> None:
        """Stop treating the tapped menu as temporary, because it is becoming something that stays."""
        self._latest.pop((interaction.channel_id, interaction.user.id, Slot.MENU), None)

    async def clear(self, interaction: Interaction) -> None:
        """Delete the caller's last refusal or picture, because they have played on."""
        if previous := self._latest.pop((interaction.channel_id, interaction.user.id, Slot.MOMENTARY), None):
            await previous.delete_if_possible(self._clock())

    async def _delete_if_due(self, channel_id: int | None, user_id: int, slot: Slot) -> None:
        token = self._latest.get((channel_id, user_id, slot))
        if token is None:
            return
        if (due := token.expires - DELETE_BEFORE_EXPIRY_SECONDS) > self._clock():
            self._deleting.start(channel_id, user_id, slot, at=due)
            return
        del self._latest[channel_id, user_id, slot]
        if slot == Slot.MOMENTARY:
            await token.delete_if_possible(self._clock())
