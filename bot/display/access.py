"""What the bot needs to be allowed in a channel."""

import discord
from discord import Interaction

from bot.matches.errors import Refusal

INVITE = discord.Permissions(
    view_channel=True, send_messages=True, create_public_threads=True, send_messages_in_threads=True
)


def missing(interaction: Interaction, new_thread: bool = False) -> list[str]:
    """The catalogue's keys for what the bot lacks to host a game here, or in a new thread here."""
    if interaction.guild_id is None:
        return []
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    allowed = interaction.app_permissions
    return [
        f"permission.{name}" for name in needed + ["create_public_threads"] * new_thread if not getattr(allowed, name)
    ]


def require(interaction: Interaction, new_thread: bool = False) -> None:
    if lacking := missing(interaction, new_thread):
        raise Refusal("bot_lacks", permissions=lacking)
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        raise Refusal("thread_locked")


def require_of_caller(interaction: Interaction, permission: str) -> None:
    """Nothing is asked of anyone in their own direct messages."""
    if interaction.guild_id and not getattr(interaction.permissions, permission):
        raise Refusal("you_lack", permissions=[f"permission.{permission}"])
