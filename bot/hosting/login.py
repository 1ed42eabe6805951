"""Logging in to Discord, with its failures in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.config import PORTAL, SetupError, Unreachable
from bot.display.access import INVITE
from bot.display.messages import FAILURES


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(
        client.application_id or 0, permissions=INVITE, scopes=("bot", "applications.commands")
    )


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != 4004:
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
