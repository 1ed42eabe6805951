"""Sorts Discord's errors by what the bot should do about them."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord

from bot.runtime.back_off import Network

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that a request to Discord can raise when the fault is not ours."""

THREAD_ARCHIVED = 50083
AUTOMOD = (200000, 200001, 240000)
"""The error codes with which a server's AutoMod, or the filter of harmful links, refuses a text."""


class Failure(Enum):
    """The kinds of failure that call for different handling."""

    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    """The message was deleted, or is in an archived thread."""
    TOO_MANY_EDITS = auto()
    """Old messages may be edited only a few times in six seconds."""
    RATE_LIMITED = auto()
    """A 429 that discord.py does not wait out: as a rule, a short ban of the host's address."""
    NO_ACCESS = auto()
    LOCKED = auto()
    MESSAGE_REFUSED = auto()
    """Discord will not take the message as it is drawn."""
    OUTAGE = auto()
    OTHER = auto()


TRANSIENT_FAILURES = (Failure.OUTAGE, Failure.RATE_LIMITED, Failure.TOO_MANY_EDITS)
"""The failures after which the same request is worth making again."""

_BY_CODE = {
    10003: Failure.CHANNEL_GONE,  # Unknown channel
    10008: Failure.MESSAGE_GONE,  # Unknown message
    30046: Failure.TOO_MANY_EDITS,  # Too many edits to messages older than an hour
    40060: Failure.OTHER,  # Interaction has already been acknowledged
    40094: Failure.OTHER,  # Too many follow-up messages
    50027: Failure.OTHER,  # Invalid webhook token
    160005: Failure.LOCKED,  # Thread is locked
    THREAD_ARCHIVED: Failure.MESSAGE_GONE,
    **dict.fromkeys(AUTOMOD, Failure.MESSAGE_REFUSED),
}


def failure_kind(error: BaseException) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.OUTAGE if isinstance(error, FAILURES) else Failure.OTHER
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return Failure.RATE_LIMITED
    if error.status == HTTPStatus.FORBIDDEN:
        return Failure.NO_ACCESS
    if error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
        return Failure.MESSAGE_REFUSED
    return Failure.OUTAGE if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR else Failure.OTHER


DISCORD = Network(FAILURES, will_pass=lambda error: failure_kind(error) in (Failure.OUTAGE, Failure.TOO_MANY_EDITS))
"""For the back-off. A 429 will pass too, but each one counts towards a longer ban."""


@contextmanager
def suppress_permanent_failure() -> Iterator[None]:
    """Suppress an error that Discord would give again. A transient one is raised, so that it can be retried."""
    try:
        yield
    except discord.HTTPException as error:
        if failure_kind(error) in TRANSIENT_FAILURES:
            raise
