"""The tests' only use of simcord's private names."""

import asyncio
from copy import deepcopy
from enum import Enum, auto
from functools import cache
from types import SimpleNamespace

import discord
import simcord
from simcord import _dpy_internals, _runtime, actors, components, gateway, interactions, results
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.http import router
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter, _FakeResponse
from simcord.preview import _markdown

from bot.gateway.emoji import name_of
from bot.ui import sprites

PUBLIC_THREAD = discord.ChannelType.public_thread
LONG_TIMER = 2
"""Seconds. An action waits for the bot's shorter timers to ring."""

_ATOMS = {str, int, float, bool, type(None)}
_sprite_images = cache(sprites.images)


def prepare(monkeypatch, locales):
    """Make simcord faster, and give each user the locale that `locales` holds for their id."""
    base_payload = interactions.base_payload

    def with_locale(backend, **fields):
        record, payload = base_payload(backend, **fields)
        return record, payload | {"locale": locales.get(fields["user_id"], "en-US")}

    monkeypatch.setattr(interactions, "base_payload", with_locale)
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    monkeypatch.setattr(sprites, "images", _sprite_images)
    monkeypatch.setattr(_dpy_internals, "_clock_monotonic", _monotonic)
    for module in (components, results, serializers):
        monkeypatch.setattr(module, "deepcopy", _copy)
    for module in (gateway, router):
        monkeypatch.setattr(module, "copy", SimpleNamespace(deepcopy=_copy))


def _monotonic():
    """As simcord's own, which runs an import statement each time that the event loop reads the clock."""
    env = _runtime._selected_env(driver=False)
    return env._virtual_time if env else _dpy_internals.real_monotonic()


def _copy(value):
    """As `deepcopy`, and several times as fast for the JSON that simcord copies at every step."""
    kind = type(value)
    if kind is dict:
        return {key: item if type(item) in _ATOMS else _copy(item) for key, item in value.items()}
    if kind is list:
        return [_copy(item) for item in value]
    return value if kind in _ATOMS else deepcopy(value)


def authorise(monkeypatch, who, server=False, user=False):
    """Say in this person's interactions whose installs of the app are at work: the server's, their own, or both."""
    base_payload = interactions.base_payload
    owners = ({"0": str(who.guild.id)} if server else {}) | ({"1": str(who.id)} if user else {})

    def with_owners(backend, **fields):
        record, payload = base_payload(backend, **fields)
        return record, payload | ({"authorizing_integration_owners": owners} if fields["user_id"] == who.id else {})

    monkeypatch.setattr(interactions, "base_payload", with_owners)


def intercept(monkeypatch, handle):
    """Pass each request that bears the bot's own token through `await handle(route, body, send)`."""
    request = FakeHTTPClient.request

    async def intercepted(client, route, **options):
        return await handle(route, options.get("json"), lambda: request(client, route, **options))

    monkeypatch.setattr(FakeHTTPClient, "request", intercepted)


async def hang(*_):
    """In place of a request that discord.py keeps waiting on."""
    await asyncio.sleep(3600)


def error(status, code=0):
    return discord.HTTPException(_FakeResponse(status), {"code": code, "message": "Refused by the test"})


def automod(monkeypatch, word, code):
    """Refuse every message and thread that holds this word."""
    dispatch = router.dispatch

    def filtered(backend, method, path, **options):
        if word in str(options.get("json")):
            raise BackendError(400, code, "Blocked by automatic moderation")
        return dispatch(backend, method, path, **options)

    monkeypatch.setattr(router, "dispatch", filtered)


def watch_scheduler(env):
    """simcord waits only for the tasks and timers that the bot began. Make it wait for those that a test sets off."""
    scheduler = env.bot.scheduler

    def as_the_bot(method):
        def call(*arguments):
            with env._bot_scope():
                return method(*arguments)

        return call

    scheduler.wake = as_the_bot(scheduler.wake)
    scheduler.spawn = as_the_bot(scheduler.spawn)


def hold_long_timers(env: simcord.Env) -> None:
    """They ring only when a test moves the clock. simcord would also ring them by the real one, in a slow test."""
    schedule = env._schedule_timer

    def schedule_if_short(record, *others):
        if record.when - env._virtual_time < LONG_TIMER:
            schedule(record, *others)

    env._schedule_timer = schedule_if_short


def delay_replies(env, monkeypatch, seconds):
    """From now on, Discord acts on a request at once, and its reply takes `seconds` of the simulated clock."""

    async def wait():
        loop = asyncio.get_running_loop()
        arrived = loop.create_future()
        call_at = env._runtime.call_at
        with monkeypatch.context() as patch:  # simcord would also wait that long by the real clock.
            patch.setattr(env._runtime, "call_at", lambda when, *rest, **options: call_at(0, *rest, **options))
            loop.call_later(seconds, asyncio.futures._set_result_unless_cancelled, arrived, None)  # As `sleep` does.
        await arrived

    def slowed(request):
        async def slow_request(*arguments, **options):
            try:
                return await request(*arguments, **options)
            finally:
                await wait()

        return slow_request

    for transport in (FakeHTTPClient, FakeWebhookAdapter):
        monkeypatch.setattr(transport, "request", slowed(transport.request))


@cache
def _sprite_names():
    return list(dict.fromkeys(map(name_of, sprites.images().values())))


def add_sprites(env):
    """As if an earlier run of the bot had uploaded them."""
    for name in _sprite_names():
        env.backend.create_application_emoji(name).user_id = 0  # With no uploader, they are listed twice as fast.


def stored(env, channel):
    """The channel's messages, oldest first, ephemeral ones included."""
    return [simcord.ResponseMessage(env, each) for _, each in sorted(env.backend.messages.get(channel.id, {}).items())]


def is_from_bot(env, message):
    return message._message.author_id == env.backend.bot_user.id


def visible_to(message, user):
    return message._message.visible_to(user.id)


def pinged(message):
    record = message._message
    assert not record.mention_everyone
    assert not record.ping_role_ids
    return set(record.ping_user_ids)


def is_silent(message):
    return discord.MessageFlags._from_value(message._message.flags).silent


def attachment(env, message):
    return env.backend.cdn.get(message.attachments[0].url)


def the_bot(env, guild):
    return simcord.MemberActor(env, guild, simcord.UserHandle(env, env.backend.bot_user))


async def forge(env, who, message, custom_id):
    """Send a tap that the message has no button for: a stale one, or a made-up one."""
    with env.time_context():
        return await actors._component_interaction(who, message._message, {"custom_id": custom_id, "component_type": 2})


async def deny(env, channel, who=None, **permissions):
    """Take the permissions given as False away from a member or a role, or else from the bot."""
    denied = discord.PermissionOverwrite(**permissions).pair()[1].value
    member = who or env.backend.bot_user
    kind = 0 if isinstance(member, simcord.RoleHandle) else 1
    env.backend.set_overwrite(channel.id, Overwrite(member.id, type=kind, allow=0, deny=denied))
    await env.settle()


def rename(env, member, nickname):
    """Without the members intent, the bot hears of it only with their next interaction."""
    env.backend.guilds[member.guild.id].members[member.id].nick = nickname


def remove(env, place):
    """Delete a channel with its threads, or remove the bot from a server."""
    if isinstance(place, simcord.GuildHandle):
        del env.backend.guilds[place.id]
        env.backend.emit("GUILD_DELETE", {"id": str(place.id)})
    else:
        for each in [*place.threads, place]:
            env.backend.delete_channel(each.id)


def is_archived(env, thread):
    return env.backend.get_channel(thread.id).thread_metadata.archived


def delete(env, channel, message):
    """As a moderator would."""
    env.backend.delete_message(channel.id, message.id)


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


class Away(Enum):
    """The places that the bot reaches only because a user has installed it."""

    FRIENDS = auto()
    """A direct message between two people."""
    GROUP = auto()
    SERVER = auto()
    """A server that does not have the bot."""


class UserInstall:
    """A place where the bot is a guest. simcord has none, so this is a server of which the bot is told nothing.

    Its interactions are dressed as Discord would send them, and its other events are dropped.
    """

    def __init__(self, env, kind, installer):
        self._env = env
        self._kind = kind
        self._installer = installer
        self._emit = env.backend.emit
        env.backend.emit = lambda *_, **__: None
        self.guild = env.create_guild("Elsewhere")
        env.backend.emit = self._filter
        vars(env).setdefault("user_installs", []).append(self)
        everyone = env.backend.guilds[self.guild.id].roles[self.guild.id]
        everyone.permissions |= discord.Permissions(use_external_apps=True).value  # As on a new server.
        if kind != Away.SERVER:  # Away from servers, no command asks for a permission.
            everyone.permissions |= discord.Permissions(manage_messages=True, manage_guild=True).value

    def _filter(self, event, payload, *others, **options):
        if str(self.guild.id) not in (str(payload.get("guild_id")), str(payload.get("id"))):
            self._emit(event, payload, *others, **options)
        elif event == "INTERACTION_CREATE":
            self._emit(event, self._dressed(payload), *others, **options)

    def _dressed(self, payload):
        owners = payload["authorizing_integration_owners"] or {"1": str(self._installer.id)}
        payload = payload | {"authorizing_integration_owners": owners}
        if self._kind != Away.SERVER:
            payload = self._without_server(payload)
        if payload["type"] == discord.InteractionType.application_command.value:
            command = self._env.backend.find_command(payload["data"]["name"], None)
            assert 1 in (command.get("integration_types") or ()), "A user install does not have this command"
            assert payload["context"] in command["contexts"], "This command is not offered here"
        return payload

    def _without_server(self, payload):
        channel = {"id": payload["channel_id"], "type": discord.ChannelType.private.value}
        if self._kind == Away.GROUP:
            owner_id = str(self._installer.id)
            channel |= {"type": discord.ChannelType.group.value, "name": "Group", "icon": None, "owner_id": owner_id}
        dressed = _without(payload, "guild_id", "guild_locale", "member")
        dressed |= {"user": payload["member"]["user"], "context": 2, "channel": channel}
        if "resolved" in dressed["data"]:
            dressed["data"] = dressed["data"] | {"resolved": _without(dressed["data"]["resolved"], "members")}
        if "message" in dressed:
            dressed["message"] = _without(dressed["message"], "guild_id", "member")
        return dressed

    def check(self):
        """Discord refuses whatever the bot asks here with its own token."""
        places = [f"/channels/{channel.id}" for channel in self.guild.channels.values()]
        places.append(f"/guilds/{self.guild.id}")
        for request in self._env.http_requests:
            assert not request.path.startswith(tuple(places)), f"The bot's own token: {request.method} {request.path}"


def _without(payload, *keys):
    return {key: value for key, value in payload.items() if key not in keys}


def check_user_installs(env):
    for place in vars(env).get("user_installs", ()):
        place.check()
