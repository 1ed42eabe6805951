"""The ways to get a request to Discord: with the bot's own token, or through an interaction's.

Each carries requests to one channel, and raises one of FAILURES if Discord does not take one.
"""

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


class TokenLost(Exception):
    """The token has expired, is refused by Discord, or cannot post publicly. It has been forgotten."""


class InteractionTransport:
    """Sends requests through interactions' tokens, which are outside the bot's rate limit but soon expire."""

    def __init__(self, tokens: Tokens, match_id: str) -> None:
        self._tokens = tokens
        self._match_id = match_id

    def can_post(self) -> bool:
        return self._tokens.for_match(self._match_id) is not None

    def can_change(self, message_id: int) -> bool:
        return self._tokens.for_message(message_id) is not None

    async def post(self, arguments: Arguments) -> int:
        with _using(self._tokens.for_match(self._match_id), self._tokens.posting, self._match_id) as token:
            posted = await token.follow_up(**arguments)
        assert posted.follow_up_id
        if posted.forced_private:
            self._tokens.posting.pop(self._match_id, None)
            with suppress(*FAILURES):
                await posted.delete()
            raise TokenLost
        self._tokens.editing[posted.follow_up_id] = posted
        return posted.follow_up_id

    async def edit(self, message_id: int, arguments: Arguments) -> None:
        with _using(self._tokens.for_message(message_id), self._tokens.editing, message_id) as token:
            await token.edit(**arguments)

    async def delete(self, message_id: int) -> None:
        with _using(self._tokens.for_message(message_id), self._tokens.editing, message_id) as token:
            await token.delete()


@contextmanager
def _using(token: Token | None, kept_in: MutableMapping[Any, Token], key: object) -> Iterator[Token]:
    """Yield the token. On any failure but an outage or a refused message, forget it and raise TokenLost."""
    if token is None:
        raise TokenLost
    try:
        yield token
    except FAILURES as error:
        if failure_kind(error) in (Failure.OUTAGE, Failure.MESSAGE_REFUSED):
            raise
        kept_in.pop(key, None)
        raise TokenLost from error


@dataclass
class BotTransport:
    """Sends requests with the bot's own token, within the budget. Edits use an interaction's token if there is one."""

    channel: discord.PartialMessageable
    budget: Budget
    priority: Callable[[], Priority]
    through_interactions: InteractionTransport
    reopen: Callable[[], Awaitable[object]] | None = None
    """Reopens the channel if it is an archived thread. `ThreadUpkeep` archives it again."""

    def can_post(self) -> bool:
        return True

    def can_change(self, message_id: int) -> bool:
        return True

    async def post(self, arguments: Arguments) -> int:
        async with self.budget.request(self.priority):
            return (await self.channel.send(**arguments)).id

    async def edit(self, message_id: int, arguments: Arguments) -> None:
        try:
            await self.through_interactions.edit(message_id, arguments)
        except TokenLost:
            await self._change(partial(self.channel.get_partial_message(message_id).edit, **arguments))

    async def delete(self, message_id: int) -> None:
        await self._change(self.channel.get_partial_message(message_id).delete)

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


Transport = InteractionTransport | BotTransport
