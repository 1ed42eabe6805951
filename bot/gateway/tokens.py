"""Interactions' tokens, through which the bot can post and edit for a while without using its own.

They are secrets that last minutes, so they are kept in memory only.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cachetools import TLRUCache
from discord import Interaction

from bot.gateway.failures import FAILURES
from bot.gateway.messages import TOKEN_SECONDS, TOKENS_KEPT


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
        self.editing: TLRUCache[int | None, Token] = TLRUCache(TOKENS_KEPT, lambda _, token, now: token.expires, clock)
        self.posting: TLRUCache[str, Token] = TLRUCache(TOKENS_KEPT, lambda _, token, now: token.expires, clock)
