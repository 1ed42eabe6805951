"""What the loopback Discord holds."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Json = dict[str, Any]

TOKEN = "loopback.only.not-a-real-secret"
APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL = 64


class User(NamedTuple):
    id: int
    name: str
    bot: bool = False


@dataclass(slots=True, eq=False)
class Channel:
    id: int
    guild_id: int
    """0 for a direct message."""
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)
    """The public ones, oldest first."""


@dataclass(slots=True, eq=False)
class Message:
    """An edit changes it in place."""

    id: int
    channel: Channel
    author: User
    viewer: User | None = None
    """The only one who can see it, if it is ephemeral."""
    content: str = ""
    components: list[Json] = field(default_factory=list)
    flags: int = 0
    deleted: bool = False

    @property
    def text(self) -> str:
        return self.content or "\n".join(each["content"] for each in self.components if "content" in each)

    @property
    def buttons(self) -> list[str]:
        """The `custom_id` of each button that can be pressed."""
        rows = (row.get("components", ()) for row in self.components)
        return [each["custom_id"] for row in rows for each in row if "custom_id" in each and not each.get("disabled")]


@dataclass(slots=True, eq=False)
class Interaction:
    id: int
    user: User
    channel: Channel
    data: Json
    message: Message | None
    """The one that was clicked."""
    original: Message | None = None
    """The one that the response made or edited."""
    response_type: int = 0
    sent_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def reply(self, seconds: float = 10) -> Message:
        """Wait for the first response, and return its message. Raises TimeoutError."""
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        assert self.original, "the response has no message"
        return self.original
