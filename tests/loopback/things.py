"""What the loopback Discord holds."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

Json = dict[str, Any]

TOKEN = "loopback.only.not-a-real-secret"
APPLICATION_ID = 900_000_000_000_000_001

# Flags of a message.
EPHEMERAL = 1 << 6
COMPONENTS_V2 = 1 << 15

# Types of message. Discord itself writes all but the first.
ORDINARY = 0
THREAD_RENAMED = 4
THREAD_STARTED = 18

# Types of interaction.
COMMAND = 2
CLICK = 3
AUTOCOMPLETE = 4


class User(NamedTuple):
    """A person, or the bot."""

    id: int
    name: str
    bot: bool = False


class Attachment(NamedTuple):
    """A file that was uploaded with a message."""

    name: str
    data: bytes


class Guest(Enum):
    """The places where the bot is not, and that it reaches only because a user has installed it."""

    FRIENDS = auto()
    """A direct message between two people."""
    GROUP = auto()
    SERVER = auto()
    """A server that does not have the bot."""


@dataclass(slots=True, eq=False)
class Channel:
    """A text channel of a server, a thread in one, or a direct message."""

    id: int
    guild_id: int
    """0 for a direct message."""
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)
    """The public ones, oldest first."""
    guest: Guest | None = None
    installer: User | None = None
    """In a guest place, who has added the app to their account."""
    without_external_apps: set[User] = field(default_factory=set)
    """On a server without the bot, those to whom its every reply is made private."""
    name: str = "games"
    last_message_id: int | None = None
    """It stays when that message is deleted."""
    has_had_a_post: bool = False
    """The lines that Discord itself writes do not count."""
    hidden: bool = False
    """Whether the bot lacks View Channel. A thread goes by its parent's."""
    refuses_threads: bool = False
    """Set it to answer each request for a thread here with a 403."""
    parent: "Channel | None" = None
    """Only a thread has a parent and an owner, and can be archived."""
    owner: User | None = None
    archived: bool = False
    deleted: bool = False
    made_at: float = field(default_factory=time.monotonic)

    @property
    def bot_can_see(self) -> bool:
        return not (self.parent or self).hidden

    @property
    def posts(self) -> list["Message"]:
        """Its messages, without the lines that Discord itself writes."""
        return [each for each in self.messages.values() if each.type == ORDINARY]


@dataclass(slots=True, eq=False)
class Message:
    """A plain or Components V2 message. An edit changes it in place."""

    id: int
    channel: Channel
    author: User
    viewer: User | None = None
    """The only one who can see it, if it is ephemeral."""
    content: str = ""
    components: list[Json] = field(default_factory=list)
    flags: int = 0
    deleted: bool = False
    attachments: dict[int, Attachment] = field(default_factory=dict, repr=False)
    """By id."""
    posted_at: float = field(default_factory=time.monotonic)
    type: int = ORDINARY
    thread: Channel | None = None
    """The one whose start this line tells of."""

    @property
    def age(self) -> float:
        """Seconds since it was posted. Set it to make a message old."""
        return time.monotonic() - self.posted_at

    @age.setter
    def age(self, seconds: float) -> None:
        self.posted_at = time.monotonic() - seconds

    @property
    def text(self) -> str:
        """The content of a plain message, or the text displays of a Components V2 one."""
        return self.content or "\n".join(part["content"] for part in _walk(self.components) if "content" in part)

    @property
    def parts(self) -> list[Json]:
        """Every component, those inside others included."""
        return list(_walk(self.components))

    @property
    def buttons(self) -> list[str]:
        """The `custom_id` of each button that can be pressed."""
        return [
            part["custom_id"] for part in _walk(self.components) if "custom_id" in part and not part.get("disabled")
        ]


def _walk(components: list[Json]) -> Iterator[Json]:
    """Each component, followed by those inside it."""
    for part in components:
        yield part
        if "components" in part:
            yield from _walk(part["components"])
        if "accessory" in part:
            yield part["accessory"]


@dataclass(slots=True, eq=False)
class Interaction:
    """A command, a click or a request for suggestions, and what the bot has answered."""

    id: int
    user: User
    channel: Channel
    data: Json
    message: Message | None
    """The one that was clicked."""
    type: int = COMMAND
    original: Message | None = None
    """The one that the response made or edited."""
    response_type: int = 0
    deferred: bool = False
    """The response only asked for time, and neither an edit nor a follow-up has come yet."""
    follow_ups: list[Message] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)
    """The answer to an autocomplete."""
    sent_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    filled_in: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def attachments(self) -> list[Attachment]:
        """The files of the response and of its follow-ups."""
        messages = [self.original, *self.follow_ups]
        return [file for message in messages if message for file in message.attachments.values()]

    async def reply(self, seconds: float = 10) -> Message:
        """Wait for the first response, and return its message. Raises TimeoutError."""
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        assert self.original, "the response has no message"
        return self.original

    async def result(self, seconds: float = 10) -> Message:
        """As `reply`, but if the response only asks for time, wait for the edit or the follow-up that it promises."""
        original = await self.reply(seconds)
        if self.deferred:
            async with asyncio.timeout(seconds):
                await self.filled_in.wait()
        return self.follow_ups[0] if self.follow_ups else original
