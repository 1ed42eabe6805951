"""The tests' only use of simcord's private names."""

import simcord
from simcord import interactions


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


def handle(env, guild, channel_id):
    return simcord.ChannelHandle(env, guild, env.backend.get_channel(channel_id))
