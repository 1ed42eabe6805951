"""Servers, channels and messages, and what people do in them."""

import itertools
from collections import OrderedDict
from collections.abc import Callable

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.things import APPLICATION_ID, EPHEMERAL, Channel, Interaction, Json, Message, User

GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 9, 1 << 12
LIVE_TOKENS = 50_000
"""Older interactions are forgotten, as if their 15 minutes were up."""


class World:
    def __init__(self, shards: int = 1, name: str = "Little Big Monster") -> None:
        self.bot = User(APPLICATION_ID, name, bot=True)
        self.gateway = Gateway(shards, self.bot, self._guilds_of)
        self.guilds: dict[int, list[Channel]] = {}
        self.channels: dict[int, Channel] = {}
        self.interactions: OrderedDict[int, Interaction] = OrderedDict()
        self.commands: list[Json] = []
        self.emoji: dict[int, Json] = {}
        self.watchers: list[Callable[[Message], None]] = []
        """Each is told of every message that the bot sends or edits."""
        self._count = itertools.count(1 << 38)

    def new_id(self) -> int:
        return next(self._count) << 22

    def add_user(self, name: str) -> User:
        return User(self.new_id(), name)

    def add_guild(self, shard: int | None = None) -> int:
        """Add servers and channels before the bot connects, or it will not have them in its cache."""
        guild_id = self.new_id()
        while shard is not None and self.gateway.shard_of(guild_id) != shard % self.gateway.shards:
            guild_id = self.new_id()
        self.guilds[guild_id] = []
        return guild_id

    def add_channel(self, guild_id: int = 0) -> Channel:
        channel = Channel(self.new_id(), guild_id)
        self.channels[channel.id] = channel
        if guild_id:
            self.guilds[guild_id].append(channel)
        return channel

    def _guilds_of(self, shard: int) -> list[Json]:
        return [payloads.guild(*guild) for guild in self.guilds.items() if self.gateway.shard_of(guild[0]) == shard]

    def command(self, user: User, channel: Channel, name: str, /, **options: str | int | User) -> Interaction:
        return self._interact(user, channel, payloads.command(name, options), None)

    def click(self, user: User, message: Message, custom_id: str) -> Interaction:
        """The message need not have such a button."""
        return self._interact(user, message.channel, {"component_type": 2, "custom_id": custom_id}, message)

    def _interact(self, user: User, channel: Channel, data: Json, message: Message | None) -> Interaction:
        interaction = Interaction(self.new_id(), user, channel, data, message)
        self.interactions[interaction.id] = interaction
        if len(self.interactions) > LIVE_TOKENS:
            self.interactions.popitem(last=False)
        self.gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", payloads.interaction(interaction))
        return interaction

    def post(self, channel: Channel, body: Json, author: User | None = None, viewer: User | None = None) -> Message:
        """By the bot, unless there is an `author`. `viewer` alone sees it, if the body asks to be ephemeral."""
        private = viewer if body.get("flags", 0) & EPHEMERAL else None
        message = Message(self.new_id(), channel, author or self.bot, private)
        if not private:
            channel.messages[message.id] = message
        self.edit(message, body, "MESSAGE_CREATE")
        return message

    def edit(self, message: Message, body: Json, event: str = "MESSAGE_UPDATE") -> None:
        message.content = body.get("content", message.content) or ""
        message.components = body.get("components", message.components)
        message.flags = body.get("flags", message.flags) & ~EPHEMERAL | EPHEMERAL * bool(message.viewer)
        if not message.viewer:
            self._tell(message.channel, event, payloads.message(message))
        if message.author.bot:
            for watcher in self.watchers:
                watcher(message)

    def delete(self, message: Message) -> None:
        message.deleted = True
        if message.channel.messages.pop(message.id, None):
            self._tell(message.channel, "MESSAGE_DELETE", payloads.message(message))

    def _tell(self, channel: Channel, event: str, data: Json) -> None:
        self.gateway.dispatch(channel.guild_id, event, data, GUILD_MESSAGES if channel.guild_id else DIRECT_MESSAGES)
