"""Interactions' tokens, through which the bot can post and edit for a while without using its own.

They are secrets that last minutes, so they are kept in memory only.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from discord import Interaction

from bot.gateway.failures import FAILURES
from bot.gateway.messages import TOKEN_SECONDS, TOKENS_KEPT

MAX_FOLLOW_UPS = 4
"""Where the bot is a guest, Discord allows five follow-ups to an interaction. One is left for a private reply."""


@dataclass(slots=True)
class Token:
    """An interaction's token, with the message that it is kept for."""

    interaction: Interaction
    expires: float
    follow_up_id: int | None = None
    """The message's id, if it is a follow-up. With None, it is the message that the response sent or edited."""
    follow_ups: int = 0
    forced_private: bool = False
    """Whether Discord made a public follow-up private, because its user may not use external apps there."""

    @classmethod
    def of(cls, interaction: Interaction, now: float) -> "Token":
        return cls(interaction, now + TOKEN_SECONDS)

    def is_dead(self, now: float) -> bool:
        """Return whether Discord's own 15 minutes are up, which is a minute after `expires`."""
        return now >= self.expires + 60

    async def edit(self, **arguments: Any) -> None:
        if self.follow_up_id:
            await self.interaction.followup.edit_message(self.follow_up_id, **arguments)
        else:
            await self.interaction.edit_original_response(**arguments)

    async def delete(self) -> None:
        if self.follow_up_id:
            await self.interaction.followup.delete_message(self.follow_up_id)
        else:
            await self.interaction.delete_original_response()

    async def delete_if_possible(self, now: float) -> None:
        """Delete the message, ignoring an expired token and any failure."""
        if self.expires > now:
            with suppress(*FAILURES):
                await self.delete()

    async def follow_up(self, **arguments: Any) -> "Token":
        """Post a message, and return the token that can edit it."""
        self.follow_ups += 1
        sent = await self.interaction.followup.send(**arguments, wait=True)
        forced_private = sent.flags.ephemeral and not arguments.get("ephemeral")
        return Token(self.interaction, self.expires, sent.id, forced_private=forced_private)


class Tokens:
    """Keeps the live tokens: for each public message one that can edit it, and for each match one that can post."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.editing: LRUCache[int | None, Token] = LRUCache(TOKENS_KEPT)
        self.posting: LRUCache[str, Token] = LRUCache(TOKENS_KEPT)

    def for_message(self, message_id: int | None) -> Token | None:
        return self._if_live(self.editing.get(message_id))

    def for_match(self, match_id: str) -> Token | None:
        token = self._if_live(self.posting.get(match_id))
        return token if token and token.follow_ups < MAX_FOLLOW_UPS else None

    def _if_live(self, token: Token | None) -> Token | None:
        return token if token and token.expires > self._clock() else None
