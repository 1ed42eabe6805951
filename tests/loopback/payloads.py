"""Things as Discord writes them, with no more than discord.py needs."""

from collections.abc import Iterable, Mapping, Sequence

from tests.loopback.things import APPLICATION_ID, Attachment, Channel, Guest, Interaction, Json, Message, User

PUBLIC_THREAD = 11
OBFUSCATED = 1 << 17
"""The flag of a channel that the bot cannot see."""
_ADMINISTRATOR = 1 << 3
_VIEW_CHANNEL = 1 << 10
_EVERYTHING = str((1 << 51) - 1)
_OF_EVERYONE = str(int(_EVERYTHING) & ~_ADMINISTRATOR)
"""No overwrite binds an administrator."""
_LONG_AGO = "2024-01-01T00:00:00+00:00"
_MEMBER: Json = {"roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": _EVERYTHING}
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_USER_OPTION = 6
_IN_A_SERVER = 0
_IN_THE_BOTS_DM = 1
_AMONG_PEOPLE = 2
_USE_EXTERNAL_APPS = 1 << 50
_AS_A_GUEST = str(1 << 14 | 1 << 15 | 1 << 17 | 1 << 18)
"""Embed Links, Attach Files, Mention Everyone and Use External Emojis: neither View Channel nor Send Messages."""


def user(who: User) -> Json:
    return {"id": str(who.id), "username": who.name, "discriminator": "0", "avatar": None, "bot": who.bot}


def member(who: User) -> Json:
    return {"user": user(who), **_MEMBER}


def application(bot: User) -> Json:
    access = {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0}
    return {"id": str(APPLICATION_ID), "name": bot.name, "description": "", "icon": None, "owner": user(bot), **access}


def channel(place: Channel) -> Json:
    if place.guest == Guest.GROUP and place.installer:
        return {"id": str(place.id), "type": 3, "name": "Friends", "icon": None, "owner_id": str(place.installer.id)}
    if not place.guild_id:
        return {"id": str(place.id), "type": 1}
    common = {"id": str(place.id), "guild_id": str(place.guild_id), "name": place.name}
    if not place.parent or not place.owner:
        return {**common, "type": 0, "position": 0}
    return {
        **common,
        "type": PUBLIC_THREAD,
        "parent_id": str(place.parent.id),
        "owner_id": str(place.owner.id),
        "last_message_id": str(place.last_message_id) if place.last_message_id else None,
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {"archived": place.archived, "auto_archive_duration": 10080, "archive_timestamp": _LONG_AGO},
    }


def listed_channel(place: Channel) -> Json:
    """A server's channel as the gateway tells of it: obfuscated, if the bot cannot see it."""
    if not place.hidden:
        return channel(place)
    overwrite = {"id": str(place.guild_id), "type": 0, "allow": "0", "deny": str(_VIEW_CHANNEL)}
    return channel(place) | {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [overwrite]}


def active_threads(channels: Iterable[Channel]) -> list[Json]:
    """Only those that the bot can see."""
    return [channel(each) for each in channels if each.parent and not each.archived and each.bot_can_see]


def guild(guild_id: int, channels: Sequence[Channel], members: Sequence[User] = ()) -> Json:
    return {
        "id": str(guild_id),
        "name": "Club",
        "unavailable": False,
        "preferred_locale": "en-US",
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": _OF_EVERYONE}],
        "members": [member(each) for each in members],
        "channels": [listed_channel(each) for each in channels if not each.parent],
        "threads": active_threads(channels),
    }


def message(sent: Message) -> Json:
    payload: Json = {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "author": user(sent.author),
        "type": sent.type,
        "content": sent.content,
        "components": sent.components,
        "flags": sent.flags,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "attachments": [_attachment(file_id, file) for file_id, file in sent.attachments.items()],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
    }
    if sent.channel.guild_id:
        payload["guild_id"] = str(sent.channel.guild_id)
    if sent.thread:
        payload["message_reference"] = {"channel_id": str(sent.thread.id), "guild_id": str(sent.thread.guild_id)}
    return payload


def _attachment(file_id: int, file: Attachment) -> Json:
    return {"id": str(file_id), "filename": file.name, "size": len(file.data), "url": "", "proxy_url": ""}


def _option(name: str, value: str | int | User, focused: bool) -> Json:
    if isinstance(value, User):
        return {"name": name, "type": _USER_OPTION, "value": str(value.id)}
    return {"name": name, "type": _OPTION_TYPES[type(value)], "value": value, "focused": focused}


def command(name: str, values: Mapping[str, str | int | User], focused: str = "", on_server: bool = False) -> Json:
    """`name` may be a command and its subcommand, with a space between. `focused` is the option being typed."""
    users = {str(value.id): user(value) for value in values.values() if isinstance(value, User)}
    options = [_option(key, value, key == focused) for key, value in values.items()]
    name, _, subcommand = name.partition(" ")
    if subcommand:
        options = [{"name": subcommand, "type": 1, "options": options}]
    resolved = {"users": users}
    if on_server:
        resolved["members"] = dict.fromkeys(users, _MEMBER)
    return {"id": "1", "type": 1, "name": name, "options": options, "resolved": resolved}


def interaction(event: Interaction, attachment_limit: int) -> Json:
    payload: Json = {
        "id": str(event.id),
        "application_id": str(APPLICATION_ID),
        "type": event.type,
        "token": f"t{event.id}",
        "version": 1,
        "data": event.data,
        "channel_id": str(event.channel.id),
        "channel": channel(event.channel),
        "context": _IN_A_SERVER if event.channel.guild_id else _IN_THE_BOTS_DM,
        "authorizing_integration_owners": {"0": str(event.channel.guild_id)},  # Installed on a server, not by a user.
        "locale": "en-US",
        "app_permissions": _EVERYTHING if event.channel.bot_can_see else _AS_A_GUEST,
        "attachment_size_limit": attachment_limit,
    }
    if event.channel.guild_id:
        caller = member(event.user)
        if event.user in event.channel.without_external_apps:
            caller["permissions"] = str(int(_EVERYTHING) & ~_USE_EXTERNAL_APPS)
        payload.update(guild_id=str(event.channel.guild_id), guild_locale="en-US", member=caller)
    else:
        payload["user"] = user(event.user)
    if installer := event.channel.installer:
        payload["context"] = _IN_A_SERVER if event.channel.guild_id else _AMONG_PEOPLE
        payload["authorizing_integration_owners"] = {"1": str(installer.id)}
        payload["app_permissions"] = _AS_A_GUEST
    if event.message:
        payload["message"] = message(event.message)
    return payload
