"""A request as a test sees it, and what may be made to go wrong with it."""

import asyncio
from collections.abc import Mapping
from typing import Any, NamedTuple

from tests.loopback.things import Attachment, Interaction


class Request(NamedTuple):
    """One HTTP request from the bot."""

    route: str
    """The method and the path, with each id or token as `*`: `PATCH channels/*/messages/*`."""
    ids: list[int]
    body: Any
    interaction: Interaction | None
    """The interaction whose token it bears."""
    files: tuple[Attachment, ...] = ()
    query: Mapping[str, str] = {}

    @property
    def by_bot_token(self) -> bool:
        return not self.route.partition(" ")[2].startswith(("interactions/", "webhooks/"))


class Fault(NamedTuple):
    """A delay or an error for one request."""

    before: float = 0
    """Seconds until the request takes effect. It does so even if its sender has died meanwhile."""
    after: float = 0
    """Seconds from then until the reply."""
    status: int = 0
    """An HTTP error to reply with."""
    applied: bool = False
    """Whether the request takes effect in spite of `status`."""
    retry_after: float = 0.05
    held_until: asyncio.Event | None = None
    """The request takes effect only once this is set."""
