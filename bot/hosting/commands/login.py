"""Logging in to Discord, with its failures in plain words."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.config import PORTAL, Settings, SetupError, Unreachable
from bot.gateway import proxy
from bot.gateway.failures import FAILURES

LOGIN_SECONDS = 20

_DISALLOWED_INTENTS = 4014
_RESET_TOKEN = (
    f"Discord rejected the token: choose Reset Token on the Bot page of {PORTAL}, and put the new one in DISCORD_TOKEN."
)
_NO_CERTIFICATES = (
    "Discord's certificate could not be verified, most likely because Python has no root certificates:"
    " on macOS run Install Certificates.command, in Python's folder under Applications; on Linux install"
    " ca-certificates; or name a file of them, or your proxy's, in the environment variable SSL_CERT_FILE."
    " Check this machine's date too."
)
_UPGRADE = "install the latest release of the bot and of discord.py."
_SHARDS_AGAIN = "start the bot once more, so that it asks Discord how many to use, and upgrade it if that fails too."
_FATAL_CLOSES = {
    4004: _RESET_TOKEN,
    4010: f"Discord refused the bot's shards (code 4010): {_SHARDS_AGAIN}",
    4011: f"Discord requires more shards (code 4011): {_SHARDS_AGAIN}",
    4012: f"Discord no longer serves this version of its gateway (code 4012): {_UPGRADE}",
    4013: f"Discord does not know the intents that the bot asked for (code 4013): {_UPGRADE}",
    _DISALLOWED_INTENTS: (
        "Discord does not allow this application an intent that the bot asked for (code 4014):"
        f" allow it under Privileged Gateway Intents on the Bot page of {PORTAL}, or {_UPGRADE}"
    ),
}
"""The gateway's close codes after which a bot must not keep trying: Discord resets the token of one that does."""


@contextmanager
def explain_failures(proxy_address: str | None) -> Iterator[None]:
    """Turn a failure to log in or connect into a SetupError."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_RESET_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise SetupError(_FATAL_CLOSES[_DISALLOWED_INTENTS]) from None
    except discord.ConnectionClosed as error:
        if error.code in _FATAL_CLOSES:
            raise SetupError(_FATAL_CLOSES[error.code]) from None
        raise Unreachable(f"Discord closed the connection (code {error.code}): start the bot again.") from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise _connection_error(error, proxy_address) from None


def _connection_error(error: Exception, proxy_address: str | None) -> SetupError:
    if isinstance(error, ssl.SSLCertVerificationError):
        return Unreachable(_NO_CERTIFICATES)  # It may pass: a machine that has just started can have the wrong date.
    if proxy_address is None:
        return Unreachable(
            f"Discord could not be reached ({type(error).__name__}):"
            " check this machine's internet connection and https://discordstatus.com, then try again."
        )
    has_status = isinstance(error, aiohttp.ClientResponseError | discord.HTTPException)
    if has_status and getattr(error, "status", None) == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return SetupError(
            f"The proxy {proxy_address} wants another name or password:"
            " write HTTPS_PROXY like http://user:password@host:3128."
        )
    return Unreachable(
        f"Discord could not be reached through the proxy {proxy_address} ({type(error).__name__}):"
        " check HTTPS_PROXY, the proxy and https://discordstatus.com, then try again."
    )


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """Log in a client for the HTTP API alone, so that a running bot's gateway is undisturbed. Raises SetupError."""
    token = settings.require_token()
    async with discord.Client(intents=discord.Intents.none(), **proxy.client_options(settings)) as client:
        with explain_failures(client.http.proxy):
            await asyncio.wait_for(client.login(token), LOGIN_SECONDS)
            yield client
