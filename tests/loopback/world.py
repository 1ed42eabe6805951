"""Servers, channels and messages, and what people do in them."""

import time
from collections import OrderedDict
from collections.abc import Callable

from discord.utils import DISCORD_EPOCH

from bot.gateway.emoji import name_of
from bot.ui import sprites
from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.things import (
    APPLICATION_ID,
    AUTOCOMPLETE,
    CLICK,
    COMMAND,
    EPHEMERAL,
    THREAD_RENAMED,
    THREAD_STARTED,
    Attachment,
    Channel,
    Guest,
    Interaction,
    Json,
    Message,
    User,
)

# Gateway intents.
GUILD_MESSAGES = 1 << 9
DIRECT_MESSAGES = 1 << 12

LIVE_TOKENS = 50_000
"""Older interactions are forgotten, as if their 15 minutes were up."""


class World:
    """All that Discord knows, and the ways in which a test acts as a person."""

    def __init__(self, shards: int = 1, name: str = "Little Big Monster") -> None:
        self.bot = User(APPLICATION_ID, name, bot=True)
        self.gateway = Gateway(shards, self.bot, self._guilds_of)
        self.guilds: dict[int, list[Channel]] = {}
        self.users: dict[int, User] = {}
        self.channels: dict[int, Channel] = {}
        self.dms: dict[int, Channel] = {}
        """By user, their conversation with the bot, once it has asked for one."""
        self.threads: list[Channel] = []
        """Every thread that has been made, the oldest first. Those that were deleted are here too."""
        self.most_active_threads = 1000
        """On one server."""
        self.interactions: OrderedDict[int, Interaction] = OrderedDict()
        self.commands: list[Json] = []
        self.emoji: dict[int, Json] = {}
        self.attachment_limit = 10 * 1024 * 1024
        """Bytes in one file."""
        self.watchers: list[Callable[[Message], None]] = []
        """Each is told of every message that the bot sends or edits, but of no line that Discord writes for it."""
        self.api_is_down = False
        """While it is set, every request gets a 503 and no interaction reaches the bot. The gateway stays up."""
        self._last_id = 0
        self._skipped = 0.0

    def new_id(self) -> int:
        """As on Discord, an id begins with the millisecond in which it was made."""
        now = round((time.time() + self._skipped) * 1000) - DISCORD_EPOCH
        self._last_id = max(self._last_id + 1, now)
        return self._last_id << 22

    def add_user(self, name: str) -> User:
        user = User(self.new_id(), name)
        self.users[user.id] = user
        return user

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

    def add_guest_channel(self, kind: Guest, installer: User) -> Channel:
        """The bot hears of nothing there but interactions, and may not use its own token."""
        guild_id = self.new_id() if kind == Guest.SERVER else 0
        channel = Channel(self.new_id(), guild_id, guest=kind, installer=installer)
        self.channels[channel.id] = channel
        return channel

    def set_hidden(self, channel: Channel, hidden: bool) -> None:
        """Take View Channel from the bot, or give it back. People go on seeing the channel, and using the bot there."""
        channel.hidden = hidden
        self.gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", payloads.listed_channel(channel))
        if threads := payloads.active_threads(each for each in self.guilds[channel.guild_id] if each.parent is channel):
            listed = {"guild_id": str(channel.guild_id), "channel_ids": [str(channel.id)], "threads": threads}
            self.gateway.dispatch(channel.guild_id, "THREAD_LIST_SYNC", listed | {"members": []})

    def add_thread(self, parent: Channel, name: str, owner: User | None = None) -> Channel:
        """The bot's, unless there is an `owner`. It starts from no message, so a line in its parent tells of it."""
        owner = owner or self.bot
        thread = Channel(self.new_id(), parent.guild_id, name=name, parent=parent, owner=owner)
        self.channels[thread.id] = thread
        self.guilds[thread.guild_id].append(thread)
        self.threads.append(thread)
        self._tell_of_thread(thread, "THREAD_CREATE", newly_created=True)
        self._write_line(Message(self.new_id(), parent, owner, content=name, type=THREAD_STARTED, thread=thread))
        return thread

    def change_thread(self, thread: Channel, name: str, archived: bool) -> None:
        """A new name is told of by a line in the thread."""
        if name != thread.name:
            author = thread.owner or self.bot
            self._write_line(Message(self.new_id(), thread, author, content=name, type=THREAD_RENAMED))
        thread.name = name
        thread.archived = archived
        self._tell_of_thread(thread, "THREAD_UPDATE")

    def _reopen(self, channel: Channel) -> None:
        if channel.archived:
            self.change_thread(channel, channel.name, archived=False)

    def _write_line(self, line: Message) -> None:
        line.channel.messages[line.id] = line
        line.channel.last_message_id = line.id
        self._tell(line.channel, "MESSAGE_CREATE", payloads.message(line))

    def _tell_of_thread(self, thread: Channel, event: str, **more: object) -> None:
        if thread.bot_can_see:
            self.gateway.dispatch(thread.guild_id, event, payloads.channel(thread) | more)

    def delete_thread(self, thread: Channel) -> None:
        """As a moderator does. Its messages go with it, and no event tells of them."""
        thread.deleted = True
        del self.channels[thread.id]
        self.guilds[thread.guild_id].remove(thread)
        for message in thread.messages.values():
            message.deleted = True
        self._tell_of_thread(thread, "THREAD_DELETE")

    def skip(self, seconds: float) -> None:
        """Make every token and public message older, as if this much time had passed."""
        self._skipped += seconds
        for interaction in self.interactions.values():
            interaction.sent_at -= seconds
        for channel in self.channels.values():
            for message in channel.messages.values():
                message.age += seconds

    def add_emoji(self, name: str) -> Json:
        emoji_id = self.new_id()
        self.emoji[emoji_id] = {"id": str(emoji_id), "name": name}
        return self.emoji[emoji_id]

    def add_sprites(self) -> None:
        """Give the application the bot's sprites, as if an earlier run had uploaded them."""
        for image in sprites.images().values():
            self.add_emoji(name_of(image))

    def _guilds_of(self, shard: int) -> list[Json]:
        return [
            payloads.guild(guild_id, channels, [self.bot])
            for guild_id, channels in self.guilds.items()
            if self.gateway.shard_of(guild_id) == shard
        ]

    def command(self, user: User, channel: Channel, name: str, /, **options: str | int | User) -> Interaction:
        data = payloads.command(name, options, on_server=bool(channel.guild_id))
        return self._interact(COMMAND, user, channel, data)

    def autocomplete(self, user: User, channel: Channel, name: str, option: str, typed: str) -> Interaction:
        """Once it is `answered`, the suggestions are in its `choices`."""
        return self._interact(AUTOCOMPLETE, user, channel, payloads.command(name, {option: typed}, focused=option))

    def click(self, user: User, message: Message, custom_id: str) -> Interaction:
        """The message need not have such a button, but must be one that the user can see."""
        if message.viewer and message.viewer.id != user.id:
            raise ValueError(f"{user.name} cannot tap a message that only {message.viewer.name} sees")
        return self._interact(CLICK, user, message.channel, {"component_type": 2, "custom_id": custom_id}, message)

    def _interact(
        self, kind: int, user: User, channel: Channel, data: Json, message: Message | None = None
    ) -> Interaction:
        interaction = Interaction(self.new_id(), user, channel, data, message, kind)
        if self.api_is_down:
            return interaction
        if kind == CLICK and not channel.deleted:
            self._reopen(channel)
        self.interactions[interaction.id] = interaction
        if len(self.interactions) > LIVE_TOKENS:
            self.interactions.popitem(last=False)
        payload = payloads.interaction(interaction, self.attachment_limit)
        self.gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", payload)
        return interaction

    def post(
        self,
        channel: Channel,
        body: Json,
        author: User | None = None,
        viewer: User | None = None,
        files: tuple[Attachment, ...] = (),
    ) -> Message:
        """By the bot, unless there is an `author`. `viewer` alone sees it, if it is ephemeral or is forced to be."""
        is_private = body.get("flags", 0) & EPHEMERAL or viewer in channel.without_external_apps
        private = viewer if is_private else None
        message = Message(self.new_id(), channel, author or self.bot, private)
        if not private:
            channel.messages[message.id] = message
            channel.last_message_id = message.id
            channel.has_had_a_post = True
            self._reopen(channel)
        self.edit(message, body, "MESSAGE_CREATE", files)
        return message

    def edit(
        self, message: Message, body: Json, event: str = "MESSAGE_UPDATE", files: tuple[Attachment, ...] = ()
    ) -> None:
        message.content = body.get("content", message.content) or ""
        message.components = body.get("components", message.components) or []
        message.flags = body.get("flags", message.flags) & ~EPHEMERAL
        if message.viewer:
            message.flags |= EPHEMERAL
        if "attachments" in body:
            kept = {int(listed["id"]) for listed in body["attachments"]}
            message.attachments = {key: file for key, file in message.attachments.items() if key in kept}
        for file in files:
            message.attachments[self.new_id()] = file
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
        if not channel.guest and channel.bot_can_see:
            intent = GUILD_MESSAGES if channel.guild_id else DIRECT_MESSAGES
            self.gateway.dispatch(channel.guild_id, event, data, intent)
