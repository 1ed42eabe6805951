"""The places that a player can be in: the channel, its threads, and their DM with the bot."""

import re
import string
from typing import Any

import simcord

from bot.demo import simulator

_MENTION = re.compile(r"<#(\d+)>")
_BARE_LINK = re.compile(r"(?<!\]\()<?(https://discord\.com/channels/(?:\d+|@me)/(\d+)(?:/\d+)?)>?")
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def of(player: simcord.MemberActor, channel: simcord.ChannelHandle) -> list[simcord.ChannelHandle]:
    """Return the channel, its threads with the newest first, and the player's DM."""
    return [channel, *reversed(channel.threads), player.user.dm_channel]


def name(env: simcord.Env, place_id: int) -> str:
    place = env.backend.channels.get(place_id)
    if not place:
        return "#unknown"
    return f"#{place.name}" if place.guild_id else f"@{env.backend.bot_user.name}"


def menu(env: simcord.Env, player: simcord.MemberActor, channel: simcord.ChannelHandle) -> list[dict[str, Any]]:
    """Return the open places, for the page's script. Ids are strings, since JavaScript would round them."""
    return [
        {"id": str(place.id), "name": name(env, place.id), "ping": str(_last_ping(env, player, place))}
        for place in of(player, channel)
        if not simulator.is_archived(env, place)
    ]


def _last_ping(env: simcord.Env, player: simcord.MemberActor, place: simcord.ChannelHandle) -> int:
    """Return the id of the last message there that would notify the player, or 0."""
    messages = env.backend.messages.get(place.id, {}).values()
    return max((each.id for each in messages if player.id in each.mention_user_ids or not place.guild), default=0)


def with_short_links(env: simcord.Env, text: str) -> str:
    """Return the Markdown with each mention of a place, and each bare link to one, as a link that shows its name."""

    def short(link: re.Match[str]) -> str:
        address, place_id = link.groups()
        label = _PUNCTUATION.sub(r"\\\g<0>", name(env, int(place_id)))
        return f"[{label}]({address})"

    text = _MENTION.sub(r"<https://discord.com/channels/0/\1>", text)  # The page needs no server's id.
    return _BARE_LINK.sub(short, text)
