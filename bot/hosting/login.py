"""Logging in to Discord, with its failures in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.config import PORTAL, SetupError, Unreachable
from bot.display.access import invite_link as invite_link
from bot.display.failures import FAILURES

_BAD_TOKEN = 4004
"""The code with which the gateway closes when it rejects a token."""


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turn a failure to log in or connect into a SetupError."""
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != _BAD_TOKEN:
            raise Unreachable(f"Discord closed the connection (code {error.code}): start the bot again.") from None
        raise SetupError(
            f"Discord rejected the token: choose Reset Token on the Bot page of {PORTAL},"
            " and put the new one in DISCORD_TOKEN."
        ) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise Unreachable(
            f"Discord could not be reached ({type(error).__name__}):"
            " check this machine's internet connection and https://discordstatus.com, then try again."
        ) from None
