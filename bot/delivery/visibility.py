"""Checks who may be shown a game or an event: its own players, and whoever can see the place where it was.

What is not known, such as who is in a private thread or who could see a deleted channel, is taken to be hidden.
"""

from collections.abc import Iterable
from typing import TypeVar

import discord
from discord import Interaction

from bot.gateway import access
from bot.matches.model.facts import MatchFacts
from bot.matches.model.values import Place
from bot.store import threads
from bot.store.database import Database

AnyMatch = TypeVar("AnyMatch", bound=MatchFacts)


async def member_sees(db: Database, member: discord.Member, place: Place) -> bool:
    return access.can_see(member, await _cached_id(db, member.guild, place.channel_id))


async def caller_sees(db: Database, interaction: Interaction, place: Place) -> bool:
    """Return whether the caller is in that place, or on its server and able to see it."""
    if interaction.channel_id == place.channel_id:
        return True
    is_there = interaction.guild_id == place.guild_id and access.our_server(interaction) is not None
    return is_there and await member_sees(db, access.member_of(interaction), place)


async def may_show(db: Database, interaction: Interaction, match: MatchFacts) -> bool:
    """Return whether a private reply may show the caller this match. A server's games are shown only on that server."""
    is_theirs = match.original_seat_of(interaction.user.id) is not None
    if is_theirs and (not match.place.on_server or match.place.guild_id == interaction.guild_id):
        return True
    return await caller_sees(db, interaction, match.place)


async def shown_to_caller(db: Database, interaction: Interaction, matches: Iterable[AnyMatch]) -> list[AnyMatch]:
    return [match for match in matches if await may_show(db, interaction, match)]


async def readers_see(db: Database, guild: discord.Guild, channel_id: int, place: Place) -> bool:
    """Return whether all readers of this channel can see that place, so that a public message may mention it."""
    if channel_id == place.channel_id:
        return True
    there = access.deciding_channel(guild, await _cached_id(db, guild, place.channel_id))
    if there is None or access.is_hidden_from_bot(there):
        return False
    here = access.deciding_channel(guild, await _cached_id(db, guild, channel_id))
    allowed, denied = _view_overwrites(there)
    is_open_to_all = not denied and (guild.default_role.permissions.view_channel or guild.id in allowed)
    return is_open_to_all or (here is not None and _view_overwrites(here) == (allowed, denied))


def _view_overwrites(channel: discord.abc.GuildChannel) -> tuple[set[int], set[int]]:
    """Return the ids of the roles and members that are allowed View Channel there, and of those that are denied it."""
    views = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    return {each for each in views if views[each]}, {each for each in views if views[each] is False}


async def _cached_id(db: Database, guild: discord.Guild, channel_id: int) -> int:
    """Return the channel's id, or its parent's for a new or archived thread, which is not in the cache."""
    if guild.get_channel_or_thread(channel_id) is not None:
        return channel_id
    return await threads.parent_of(db, channel_id) or channel_id
