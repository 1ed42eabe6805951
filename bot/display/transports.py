"""The ways to get a request to Discord: with the bot's own token, or through an interaction's.

Each carries requests to one channel, and raises one of FAILURES if Discord does not take one.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.display.budget import Budget, Priority
from bot.display.failures import FAILURES, Failure, kind_of
from bot.display.messages import Arguments
from bot.display.tokens import Tokens


class TokenLost(Exception):
    """The token has expired, Discord no longer takes it, or it cannot post for all to see. It has been forgotten."""


class InteractionTransport:
    """Through interactions' tokens. Discord does not count these against the bot's limit, but they soon expire."""

    def __init__(self, tokens: Tokens, match_id: str) -> None:
        self._tokens = tokens
        self._match_id = match_id

    def can_post(self) -> bool:
        return self._tokens.for_match(self._match_id) is not None

    def can_change(self, message_id: int) -> bool:
        return self._tokens.for_message(message_id) is not None

    async def post(self, arguments: Arguments) -> int:
        token = self._tokens.for_match(self._match_id)
        if token is None:
            raise TokenLost
        try:
            with _losing_the_token():
                posted = await token.follow_up(**arguments)
        except TokenLost:
            self._tokens.forget_match(self._match_id)
            raise
        assert posted.follow_up_id
        if posted.forced_private:
            self._tokens.forget_match(self._match_id)
            with suppress(*FAILURES):
                await posted.delete()
            raise TokenLost
        self._tokens.keep_for_message(posted.follow_up_id, posted)
        return posted.follow_up_id

    async def edit(self, message_id: int, arguments: Arguments) -> None:
        await self._change(message_id, arguments)

    async def delete(self, message_id: int) -> None:
        await self._change(message_id, None)

    async def _change(self, message_id: int, arguments: Arguments | None) -> None:
        token = self._tokens.for_message(message_id)
        if token is None:
            raise TokenLost
        try:
            with _losing_the_token():
                await (token.delete() if arguments is None else token.edit(**arguments))
        except TokenLost:
            self._tokens.forget_message(message_id)
            raise


@contextmanager
def _losing_the_token() -> Iterator[None]:
    """An outage, or a message that is refused, is no fault of the token's. Any other failure is the end of it."""
    try:
        yield
    except FAILURES as error:
        if kind_of(error) in (Failure.OUTAGE, Failure.MESSAGE_REFUSED):
            raise
        raise TokenLost from error


class BotTransport:
    """With the bot's own token, within the budget. It edits through an interaction's token while there is one."""

    def __init__(
        self,
        channel: discord.PartialMessageable,
        budget: Budget,
        priority: Callable[[], Priority],
        free: InteractionTransport,
    ) -> None:
        self._channel = channel
        self._budget = budget
        self._priority = priority
        self._free = free

    def can_post(self) -> bool:
        return True

    def can_change(self, message_id: int) -> bool:
        return True

    async def post(self, arguments: Arguments) -> int:
        async with self._budget.request(self._priority):
            return (await self._channel.send(**arguments)).id

    async def edit(self, message_id: int, arguments: Arguments) -> None:
        try:
            await self._free.edit(message_id, arguments)
        except TokenLost:
            async with self._budget.request(self._priority):
                await self._channel.get_partial_message(message_id).edit(**arguments)

    async def delete(self, message_id: int) -> None:
        async with self._budget.request(self._priority):
            await self._channel.get_partial_message(message_id).delete()


Transport = InteractionTransport | BotTransport
