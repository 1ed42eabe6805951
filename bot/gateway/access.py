"""Permission checks for a channel: what the bot, the caller and a challenged opponent may do there."""

from contextlib import suppress
from typing import TypeGuard

import discord
from discord import Interaction

from bot.matches.model.values import Place, PlaceKind
from bot.runtime.refusal import Refusal
from bot.store.matches import NO_SERVER

INVITE = discord.Permissions(
    view_channel=True, send_messages=True, create_public_threads=True, send_messages_in_threads=True, attach_files=True
)


def invite_link(client: discord.Client) -> str:
    """Return the link that adds the bot to a server."""
    scopes = ("bot", "applications.commands")
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE, scopes=scopes)


def place_of(interaction: Interaction) -> Place:
    """Return the place where a match opened by this interaction would be."""
    guild = our_server(interaction)
    if interaction.guild_id:
        kind = PlaceKind.CHANNEL if guild else PlaceKind.GUEST
    else:
        kind = PlaceKind.GUEST if interaction.context.private_channel else PlaceKind.CHANNEL
    locale = public_locale(guild, str(interaction.locale))
    return Place(interaction.guild_id or NO_SERVER, interaction.channel_id or 0, locale, kind)


def public_locale(guild: discord.Guild | None, otherwise: str, chosen: str | None = None) -> str:
    """Return the language of public messages: the one `chosen` in `/settings`, or the server's, or `otherwise`.

    Only a Community server can set its language in Discord. Every other reports American English.
    """
    if chosen or guild is None or guild.unavailable:
        return chosen or otherwise
    has_one = "COMMUNITY" in guild.features or guild.preferred_locale != discord.Locale.american_english
    return str(guild.preferred_locale) if has_one else otherwise


def owner_id(client: discord.Client) -> int:
    """Return the user who owns the logged-in application, or who owns the team that does."""
    application = client.application
    assert application is not None
    return (application.team.owner_id if application.team else None) or application.owner.id


def our_server(interaction: Interaction) -> discord.Guild | None:
    """Return the interaction's server, if the bot is a member of it."""
    return interaction.client.get_guild(interaction.guild_id or NO_SERVER)


def member_of(interaction: Interaction) -> discord.Member:
    """Return the caller as a member, or refuse them if this is not a server that has the bot."""
    if our_server(interaction) is None or not isinstance(interaction.user, discord.Member):
        raise Refusal("server_only")
    return interaction.user


async def is_member(client: discord.Client, guild_id: int) -> bool:
    """Ask Discord whether the bot is on this server."""
    with suppress(discord.NotFound, discord.Forbidden):
        return bool(await client.fetch_guild(guild_id, with_counts=False))
    return False


def _lacking(allowed: discord.Permissions, channel: object, new_thread: bool) -> list[str]:
    """Return the catalogue keys of the permissions that are lacking to post in the channel, or in a new thread."""
    in_thread = new_thread or isinstance(channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    if new_thread:
        needed.append("create_public_threads")
    return [f"permission.{name}" for name in needed if not getattr(allowed, name)]


def bot_lacks_here(interaction: Interaction, new_thread: bool = False) -> list[str]:
    """Return the catalogue keys of the permissions that the bot lacks to host a game here, or in a new thread."""
    if our_server(interaction) is None:
        return []
    return _lacking(interaction.app_permissions, interaction.channel, new_thread)


def caller_lacks(interaction: Interaction, new_thread: bool = False) -> list[str]:
    """Return the keys of the permissions that the caller lacks to post. The bot posts only where they could."""
    if not interaction.guild_id:
        return []
    return _lacking(interaction.permissions, interaction.channel, new_thread)


def takes_threads(channel: object) -> TypeGuard[discord.TextChannel]:
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


def may_ask_for_thread(interaction: Interaction) -> bool:
    """Return whether this channel takes threads, and the caller could open one."""
    is_ours = takes_threads(interaction.channel) and place_of(interaction).bot_can_post
    return is_ours and not caller_lacks(interaction, new_thread=True)


def can_have_thread(interaction: Interaction) -> bool:
    """Return whether both the caller and the bot could open a thread here."""
    return may_ask_for_thread(interaction) and not bot_lacks_here(interaction, new_thread=True)


def bot_lacks(channel: discord.abc.GuildChannel | discord.Thread | None, new_thread: bool = False) -> list[str]:
    """Return the keys of the permissions that the bot lacks in a cached channel. What is not cached is allowed."""
    if channel is None or channel.guild.me is None:
        return []
    return _lacking(channel.permissions_for(channel.guild.me), channel, new_thread)


def bot_can_open_thread(channel: object) -> TypeGuard[discord.TextChannel]:
    return takes_threads(channel) and not bot_lacks(channel, new_thread=True)


def is_hidden_from_bot(channel: discord.abc.GuildChannel | discord.Thread | None) -> bool:
    """Return whether the bot cannot see the channel. Discord then sends false overwrites, which hide it from all."""
    return "permission.view_channel" in bot_lacks(channel)


def deciding_channel(guild: discord.Guild, channel_id: int) -> discord.abc.GuildChannel | None:
    """Return the channel whose permissions say who sees this one: itself, or a public thread's parent.

    A private thread gives None. Its members are not known, so nobody is taken to see it.
    """
    channel = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        return None if channel.is_private() else channel.parent
    return channel


def can_see(member: discord.Member, channel_id: int) -> bool:
    channel = deciding_channel(member.guild, channel_id)
    return channel is not None and channel.permissions_for(member).view_channel


def replies_are_private(interaction: Interaction) -> bool:
    """Return whether Discord would force a reply to be private, as it may on a server that lacks the app."""
    place = place_of(interaction)
    if not place.on_server or place.bot_can_post or interaction.is_guild_integration():
        return False
    return not interaction.permissions.use_external_apps or bool(caller_lacks(interaction))


def require(interaction: Interaction, new_thread: bool = False) -> None:
    """Refuse to open a match where the bot or the caller may not post."""
    if lacking := caller_lacks(interaction, new_thread):
        raise Refusal("you_lack", permissions=lacking)
    if lacking := bot_lacks_here(interaction, new_thread):
        raise Refusal("bot_lacks", permissions=lacking)
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        raise Refusal("thread_locked")


def require_can_see(interaction: Interaction, opponent: discord.Member | discord.User) -> None:
    """Refuse a challenge that its target could never read."""
    if not isinstance(opponent, discord.Member):
        if interaction.context.guild:
            raise Refusal("opponent_gone")
        return
    allowed = opponent.resolved_permissions
    channel = interaction.channel
    if allowed is None and place_of(interaction).bot_can_post:
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if isinstance(parent, discord.abc.GuildChannel) and not is_hidden_from_bot(parent):
            allowed = parent.permissions_for(opponent)
    if allowed is not None and not allowed.view_channel:
        raise Refusal("opponent_cannot_see")
