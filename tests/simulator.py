"""The tests' only use of simcord's private names."""

import discord
import simcord
from simcord import actors, interactions
from simcord.backend.models import Overwrite
from simcord.preview import _markdown

PUBLIC_THREAD = discord.ChannelType.public_thread


def prepare(monkeypatch, locales):
    """Make actions settle sooner, and give each user the locale that `locales` holds for their id."""
    base_payload = interactions.base_payload

    def with_locale(backend, **fields):
        record, payload = base_payload(backend, **fields)
        return record, payload | {"locale": locales.get(fields["user_id"], "en-US")}

    monkeypatch.setattr(interactions, "base_payload", with_locale)
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)


def stored(env, channel):
    """The channel's messages, oldest first, ephemeral ones included."""
    return [simcord.ResponseMessage(env, each) for _, each in sorted(env.backend.messages.get(channel.id, {}).items())]


def visible_to(message, user):
    return message._message.visible_to(user.id)


def pinged(message):
    record = message._message
    assert not record.mention_everyone
    assert not record.ping_role_ids
    return set(record.ping_user_ids)


def attachment(env, message):
    return env.backend.cdn.get(message.attachments[0].url)


def the_bot(env, guild):
    return simcord.MemberActor(env, guild, simcord.UserHandle(env, env.backend.bot_user))


async def forge(env, who, message, custom_id):
    """Send a tap that the message has no button for: a stale one, or a made-up one."""
    with env.time_context():
        return await actors._component_interaction(who, message._message, {"custom_id": custom_id, "component_type": 2})


async def deny(env, channel, **permissions):
    denied = discord.PermissionOverwrite(**permissions).pair()[1].value
    env.backend.set_overwrite(channel.id, Overwrite(env.backend.bot_user.id, type=1, allow=0, deny=denied))
    await env.settle()


def remove(env, place):
    """Delete a channel with its threads, or remove the bot from a server."""
    if isinstance(place, simcord.GuildHandle):
        del env.backend.guilds[place.id]
        env.backend.emit("GUILD_DELETE", {"id": str(place.id)})
    else:
        for each in [*place.threads, place]:
            env.backend.delete_channel(each.id)


def sleep_through(env, seconds):
    """Time passes, and no timer fires until it has."""
    env._move_clock(env._virtual_time + seconds)


def reads_as(markdown, name):
    """Whether simcord's own markdown parser finds `name` in `markdown` as plain text."""

    def plain(node):
        if isinstance(node, list):
            return "".join(map(plain, node))
        return node.get("content", "") if node["type"] == "text" else plain(node.get("children", []))

    shown = plain(_markdown.markdown_tokens(markdown, "text_display"))
    return name in shown.translate(dict.fromkeys(map(ord, "\u200b\u2068\u2069")))
