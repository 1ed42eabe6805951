"""Gets a request to Discord: with the bot's own token, within the budget, or through an interaction's token."""

from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.gateway.budget import Budget, Priority
from bot.gateway.failures import FAILURES, THREAD_ARCHIVED, Failure, failure_kind
from bot.gateway.messages import Arguments
from bot.gateway.tokens import Token, Tokens

MAX_FOLLOW_UPS = 4
"""Where the bot is a guest, Discord allows five follow-ups to an interaction. One is left for a private reply."""


class TokenLost(Exception):
    """The token has expired, is refused by Discord, or cannot post publicly. It has been forgotten."""


@dataclass
class Transport:
    """Sends requests to one channel, and raises one of FAILURES or TokenLost if Discord does not take one."""

    channel: discord.PartialMessageable | None
    """None where the bot is a guest, and so has only interactions' tokens."""
    budget: Budget
    tokens: Tokens
    match_id: str = ""
    priority: Callable[[], Priority] = lambda: Priority.BACKGROUND
    reopen: Callable[[], Awaitable[object]] | None = None
    """Reopens the channel if it is an archived thread. `ThreadUpkeep` archives it again."""

    def can_post(self) -> bool:
        return self.channel is not None or self.match_id in self.tokens.posting

    def can_change(self, message_id: int) -> bool:
        return self.channel is not None or message_id in self.tokens.editing

    async def post(self, arguments: Arguments) -> int:
        if self.channel:
            async with self.budget.request(self.priority):
                return (await self.channel.send(**arguments)).id
        with _using(self.tokens.posting, self.match_id) as token:
            if token.follow_ups + 1 == MAX_FOLLOW_UPS:
                self.tokens.posting.pop(self.match_id, None)
            posted = await token.follow_up(**arguments)
        assert posted.follow_up_id
        if posted.forced_private:
            self.tokens.posting.pop(self.match_id, None)
            with suppress(*FAILURES):
                await posted.delete()
            raise TokenLost
        self.tokens.editing[posted.follow_up_id] = posted
        return posted.follow_up_id

    async def edit(self, message_id: int, arguments: Arguments) -> None:
        """Edit a message: through an interaction's token if there is one, since that is outside the rate limit."""
        try:
            with _using(self.tokens.editing, message_id) as token:
                await token.edit(**arguments)
        except TokenLost:
            if self.channel is None:
                raise
            await self._change(partial(self.channel.get_partial_message(message_id).edit, **arguments))

    async def delete(self, message_id: int) -> None:
        """Delete a message, unless it is gone already or out of reach for good."""
        try:
            if self.channel:
                await self._change(self.channel.get_partial_message(message_id).delete)
            else:
                with suppress(TokenLost), _using(self.tokens.editing, message_id) as token:
                    await token.delete()
        except discord.HTTPException as error:
            if failure_kind(error) != Failure.MESSAGE_GONE:
                raise

    async def _change(self, request: Callable[[], Awaitable[object]]) -> None:
        try:
            await self._send(request)
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED or self.reopen is None:
                raise
            await self._send(self.reopen)
            await self._send(request)

    async def _send(self, request: Callable[[], Awaitable[object]]) -> None:
        async with self.budget.request(self.priority):
            await request()


@contextmanager
def _using(kept_in: MutableMapping[Any, Token], key: object) -> Iterator[Token]:
    """Yield the token. On any failure but an outage or a refused message, forget it and raise TokenLost."""
    if (token := kept_in.get(key)) is None:
        raise TokenLost
    try:
        yield token
    except FAILURES as error:
        if failure_kind(error) in (Failure.OUTAGE, Failure.MESSAGE_REFUSED):
            raise
        kept_in.pop(key, None)
        raise TokenLost from error
