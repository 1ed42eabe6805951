"""The options for reaching Discord through the host's proxy."""

from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from discord.http import Route
from yarl import URL

from bot.config import Settings, SetupError


def client_options(settings: Settings, target: URL | None = None) -> dict[str, Any]:
    """Return the arguments that make discord.py or aiohttp use the proxy, if there is one. Raises SetupError.

    NO_PROXY is compared with `target`, or else with Discord's API: a client has one proxy for that and the gateway.
    """
    target = target or URL(Route.BASE)
    if not settings.proxy or proxy_bypass_environment(f"{target.host}:{target.port}", {"no": settings.no_proxy}):
        return {}
    try:
        url = URL(settings.proxy if "://" in settings.proxy else f"http://{settings.proxy}")
        if url.scheme in ("http", "https") and url.host and url.port and url.path_qs == "/" and not url.fragment:
            # Errors quote the proxy's address, so the password is kept out of it.
            return {"proxy": str(url.origin()), "proxy_auth": aiohttp.BasicAuth.from_url(url, encoding="utf-8")}
    except ValueError:
        pass
    raise SetupError(
        "HTTPS_PROXY is not the address of an HTTP proxy: write it like http://user:password@host:3128,"
        " with any / ? or # in the password as %2F, %3F or %23, or remove it. A SOCKS proxy cannot be used."
    )
