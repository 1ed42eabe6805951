"""Private answers that would pile up under a table. Each gives way to the person's next one in that channel."""

from enum import Enum, auto

from cachetools import LRUCache
from discord import Interaction

from bot.gateway.messages import TOKENS_KEPT
from bot.gateway.tokens import Token
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import NEVER

DELETE_BEFORE = 30
"""How many seconds before its token is given up an answer is deleted."""


class Slot(Enum):
    """A person has one answer of each of these kinds in a channel."""

    PASSING = auto()
    """A refusal or a picture. It is about one moment, so it also goes at their next move, or while it still can."""
    MENU = auto()


class TemporaryReplies:
    """Deletes them through their own tokens, which are in memory only: one from before a restart stays."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._latest: LRUCache[tuple[int | None, int, Slot], Token] = LRUCache(TOKENS_KEPT)
        """By channel, user and slot."""

    async def keep(self, interaction: Interaction, follow_up_id: int | None, slot: Slot = Slot.PASSING) -> None:
        """An answer has been sent, as a follow-up or else as the response. The one before it goes."""
        token = Token.of(interaction, self._scheduler.clock())
        token.follow_up_id = follow_up_id
        key = (interaction.channel_id, interaction.user.id, slot)
        previous = self._latest.get(key)
        self._latest[key] = token
        self._scheduler.wake(self._delete_those_due, token.expires - DELETE_BEFORE)
        if previous:
            await previous.delete_if_possible(self._scheduler.clock())

    def release_menu(self, interaction: Interaction) -> None:
        """The menu that was tapped becomes something that stays."""
        self._latest.pop((interaction.channel_id, interaction.user.id, Slot.MENU), None)

    async def clear(self, interaction: Interaction) -> None:
        """The person has played on."""
        if previous := self._latest.pop((interaction.channel_id, interaction.user.id, Slot.PASSING), None):
            await previous.delete_if_possible(self._scheduler.clock())

    async def _delete_those_due(self) -> float:
        soonest = NEVER
        for (channel_id, user_id, slot), token in list(self._latest.items()):
            due = token.expires - DELETE_BEFORE
            if due > self._scheduler.clock():
                soonest = min(soonest, due)
                continue
            del self._latest[channel_id, user_id, slot]
            if slot == Slot.PASSING:
                self._scheduler.spawn(token.delete_if_possible(self._scheduler.clock()))
        return soonest
