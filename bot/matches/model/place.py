"""Where a match is played."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.matches import NO_SERVER


class PlaceKind(StrEnum):
    """How the bot can reach a match's players."""

    CHANNEL = "channel"
    """A server that has the bot, or the bot's own direct messages."""
    GUEST = "guest"
    """A conversation between people, or a server that lacks the bot. There it can only answer interactions."""
    PRIVATE = "private"
    """One person's ephemeral panel, wherever they are. Such a match has no table, and holds no channel."""


class ThreadWait(StrEnum):
    """The state of a request for a thread."""

    ASKED = "asked"
    SLOW = "slow"
    REFUSED = "refused"


class Place(NamedTuple):
    """A channel, with the language in which a match there begins."""

    guild_id: int
    """The server's id, or NO_SERVER in a direct message."""
    channel_id: int
    locale: str = "en"
    kind: PlaceKind = PlaceKind.CHANNEL
    thread_wait: ThreadWait | None = None
    """The state of its thread, while a match waits for one. Until then it has no table, channel or running clock."""

    @property
    def on_server(self) -> bool:
        return self.guild_id != NO_SERVER

    @property
    def bot_can_post(self) -> bool:
        """Whether the bot can use its own token here. Elsewhere it can only answer interactions."""
        return self.kind == PlaceKind.CHANNEL

    @property
    def is_bots_dm(self) -> bool:
        """Whether it is one person's direct messages with the bot, which nobody else sees."""
        return self.kind == PlaceKind.CHANNEL and not self.on_server

    @property
    def in_server_channel(self) -> bool:
        return self.kind == PlaceKind.CHANNEL and self.on_server


PRIVATE_PLACE = Place(NO_SERVER, channel_id=0, kind=PlaceKind.PRIVATE)
