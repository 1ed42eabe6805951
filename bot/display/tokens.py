"""Interactions' tokens, through which the bot can post and edit for a while without using its own.

They are secrets that last minutes, so they are kept in memory only.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import discord
from discord import Interaction

from bot.display.messages import TOKEN_SECONDS, TOKENS_KEPT
from bot.recent import Recent

ORIGINAL = cast(int, "@original")
"""In place of a message's id: the message that the interaction's response sent or edited."""
MOST_FOLLOW_UPS = 4
"""Where the bot is a guest, Discord allows five for each interaction. One is left for a private reply."""


@dataclass(slots=True)
class Token:
    """An interaction's token, with the message that it is kept for."""

    webhook: discord.Webhook
    expires: float
    message_id: int = ORIGINAL
    follow_ups: int = 0

    @classmethod
    def of(cls, interaction: Interaction, now: float, message_id: int = ORIGINAL) -> "Token":
        return cls(interaction.followup, now + TOKEN_SECONDS, message_id)

    async def edit(self, **arguments: Any) -> None:
        await self.webhook.edit_message(self.message_id, **arguments)

    async def delete(self) -> None:
        await self.webhook.delete_message(self.message_id)

    async def follow_up(self, **arguments: Any) -> "Token":
        """Post a message, and return the token that can edit it."""
        self.follow_ups += 1
        sent = await self.webhook.send(**arguments, wait=True)
        return Token(self.webhook, self.expires, sent.id)

    edit_original_response = edit


class Tokens:
    """The live tokens: for each public message one that can edit it, and for each match one that can post."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._editing: Recent[int | None, Token] = Recent(TOKENS_KEPT)
        self._posting: Recent[str, Token] = Recent(TOKENS_KEPT)

    def keep_for_message(self, message_id: int, token: Token) -> None:
        self._editing[message_id] = token

    def keep_for_match(self, match_id: str, token: Token) -> None:
        self._posting[match_id] = token

    def for_message(self, message_id: int | None) -> Token | None:
        return self._if_live(self._editing.get(message_id))

    def for_match(self, match_id: str) -> Token | None:
        token = self._if_live(self._posting.get(match_id))
        return token if token and token.follow_ups < MOST_FOLLOW_UPS else None

    def forget_message(self, message_id: int) -> None:
        self._editing.pop(message_id, None)

    def forget_match(self, match_id: str) -> None:
        self._posting.pop(match_id, None)

    def _if_live(self, token: Token | None) -> Token | None:
        return token if token and token.expires > self._clock() else None
