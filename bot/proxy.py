"""Reaching Discord through the host's proxy."""

from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from discord.http import Route

from bot.config import Settings, SetupError


def client_options(settings: Settings) -> dict[str, Any]:
    """The arguments that make a discord.py client use the proxy, if there is one. Raises SetupError.

    A client has one proxy for both the API and the gateway, so NO_PROXY is compared with the API's host alone.
    """
    api_host = urlsplit(Route.BASE).netloc
    if not settings.proxy or proxy_bypass_environment(api_host, {"no": settings.no_proxy}):
        return {}
    written = settings.proxy if "://" in settings.proxy else f"http://{settings.proxy}"
    if not _is_proxy_address(written):
        raise SetupError(
            "HTTPS_PROXY is not the address of an HTTP proxy: write it like http://user:password@host:3128,"
            " with any / ? or # in the password as %2F, %3F or %23, or remove it. A SOCKS proxy cannot be used."
        )
    parts = urlsplit(written)
    # Errors quote the proxy's address, so the password is kept out of it.
    options: dict[str, Any] = {"proxy": f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"}
    if parts.username:
        options["proxy_auth"] = aiohttp.BasicAuth(unquote(parts.username), unquote(parts.password or ""), "utf-8")
    return options


def _is_proxy_address(written: str) -> bool:
    try:
        parts = urlsplit(written)
        if parts.port == 0:  # Reading a port that is no number raises.
            return False
    except ValueError:
        return False
    if parts.path.strip("/") or parts.query or parts.fragment or ":" in unquote(parts.username or ""):
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)
