"""Patches that make simcord 3.2.1, a tool for tests, run like a live service.

The demo uses simcord's private names only here and in `simulator_page`.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from typing import Any
from unittest.mock import patch

import simcord
from discord import MessageType
from simcord import interactions
from simcord.backend import serializers
from simcord.components import walk_components
from simcord.preview import Preview, _media

from bot.client import Bot
from bot.ui import sprites

TICK_SECONDS = 0.1
PAGE_LEASE_SECONDS = 6 * 3600.0
"""How long an untouched page stays alive. simcord's ten minutes are too short for a game with a break."""
SKIP_TIMEOUT_SECONDS = 300.0
_DRAWINGS_KEPT = 20
_Controls = dict[str, tuple[str, str]]
"""The message and `custom_id` of each button and menu on a page, by the position that the browser knows it by."""


def starting_now(bot: Bot) -> simcord.run:
    """Return a simulation whose clock begins at the real time. simcord's own always begins on the same day."""
    simulation = simcord.run(bot, check_errors=False)
    simulation._env.backend.clock._epoch = datetime.now(UTC)
    return simulation


@contextmanager
def speaking(locale: str) -> Iterator[None]:
    """Give everyone this language in Discord for the length of the block. simcord's people all have English."""
    base_payload = interactions.base_payload

    def with_locale(*arguments: Any, **fields: Any) -> Any:
        record, payload = base_payload(*arguments, **fields)
        return record, payload | {"locale": locale}

    with patch.object(interactions, "base_payload", with_locale):
        yield


def link_opening_lines(env: simcord.Env) -> None:
    """Have each "started a thread" line refer to its thread, as Discord's does and simcord's does not."""
    emit = env.backend.emit

    def with_reference(event: str, payload: Any, *others: Any, **options: Any) -> None:
        if event == "MESSAGE_CREATE" and payload["type"] == MessageType.thread_created.value:
            line: Any = env.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            payload = payload | {"message_reference": {"channel_id": str(line.system_metadata.channel_id)}}
        emit(event, payload, *others, **options)

    vars(env.backend)["emit"] = with_reference


def add_the_bot(env: simcord.Env, channel: simcord.ChannelHandle) -> None:
    """Make this its server's system channel, and tell the bot that it has been added there.

    simcord puts the bot on a server as that is created, before it has a channel. So the bot is removed first.
    """
    guild = env.backend.get_guild(env.backend.get_channel(channel.id).guild_id or 0)
    guild.system_channel_id = channel.id
    env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    payload = dict(serializers.guild_create_payload(env.backend, guild))
    del payload["unavailable"]  # Discord sends that only for a server that the bot was on already.
    env.backend.emit("GUILD_CREATE", payload)


async def skip_ahead(env: simcord.Env, seconds: float) -> None:
    """Let the time pass at once. Each of the bot's timers rings in its turn, as if people had simply been absent."""
    await until_free(env)
    with patch.object(env, "settle_timeout", SKIP_TIMEOUT_SECONDS):
        await env.advance_time(seconds)


def is_archived(env: simcord.Env, place: simcord.ChannelHandle) -> bool:
    thread = env.backend.get_channel(place.id).thread_metadata
    return bool(thread and thread.archived)


def seen_by(env: simcord.Env, viewer_id: int, place: simcord.ChannelHandle) -> list[simcord.ResponseMessage]:
    """Return the messages with buttons or other components that the viewer can see there, oldest first."""
    messages = env.backend.messages.get(place.id, {}).values()
    return [simcord.ResponseMessage(env, each) for each in messages if each.components and each.visible_to(viewer_id)]


def dismiss(env: simcord.Env, message: simcord.ResponseMessage) -> None:
    """Remove a private message, as "Dismiss message" does: the bot is not notified."""
    env.backend.messages[message.channel_id].pop(message.id, None)


async def until_free(env: simcord.Env) -> None:
    """Wait until no action is under way, since simcord refuses a second. Act before awaiting anything else."""
    while env._operation_task is not None:  # noqa: ASYNC110 - simcord has no event for this.
        await asyncio.sleep(0.005)


@asynccontextmanager
async def in_real_time(env: simcord.Env, preview: Preview, bot: Bot) -> AsyncIterator[None]:
    """Run the simulated clock, and keep pages up to date with what the bot sends, for the length of the block."""
    settle = env._settle_internal

    async def settle_reply(**_: Any) -> None:
        """Wait for the reply to an action, but not for the computers that then begin to think."""
        while True:
            try:
                return await settle(timeout=TICK_SECONDS, idle=0.005)
            except TimeoutError:
                if not bot.router.in_flight:
                    return None

    decode_in_sandbox = _media.MediaWorker._decode
    all_sprites = set(sprites.images().values())

    async def decode(worker: Any, key: str, blob: bytes, media_time: float | None) -> _media.MediaInfo:
        """Decode an image. The sprites are our own and are many, so they get no sandboxing process each."""
        if blob in all_sprites:
            return _media._process_media(blob, media_time)
        return await decode_in_sandbox(worker, key, blob, media_time)

    finish_action = preview._finish_action

    def finish_and_scroll(page: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        """Bring the last message that the action sent into view, wherever the page was scrolled to."""
        result = finish_action(page, *arguments, **options)
        for outcome in result["outcomes"]:
            if outcome["kind"] in ("response", "deferred", "followup") and "messageId" in outcome:
                page.target_id = int(outcome["messageId"])
                page.window_end_id = None
        return result

    with (
        patch.object(preview, "_finish_action", finish_and_scroll),
        patch.object(env, "_settle_internal", settle_reply),
        patch.object(_media.MediaWorker, "_decode", decode),
        patch.object(preview, "_PAGE_LEASE_SECONDS", PAGE_LEASE_SECONDS),
        _queue_page_actions(env, preview),
    ):
        ticking = asyncio.create_task(_tick(env, preview))
        try:
            yield
        finally:
            ticking.cancel()


@contextmanager
def _queue_page_actions(env: simcord.Env, preview: Preview) -> Iterator[None]:
    """Accept a page's action although others are playing.

    simcord refuses it while another is under way, and also if anything on the page has changed since the browser last
    polled. Here it waits its turn, and is refused only if the button that was tapped is gone.
    """
    original_action = preview._action
    original_publish = preview._publish
    drawings: dict[str, deque[tuple[int, _Controls]]] = defaultdict(lambda: deque(maxlen=_DRAWINGS_KEPT))

    def publish(page: Any, **options: Any) -> None:
        original_publish(page, **options)
        drawings[page.id].append((page.revision, _controls(page)))

    async def action(context_id: str | None, body: Any) -> dict[str, Any]:
        await until_free(env)
        page = preview._get_page(context_id)
        for revision, controls in drawings[page.id]:
            if isinstance(body, dict) and body.get("published_revision") == revision:
                return await original_action(context_id, _up_to_date(body, controls, page))
        return await original_action(context_id, body)

    with patch.object(preview, "_publish", publish), patch.object(preview, "_action", action):
        yield


def _controls(page: Any) -> _Controls:
    return {
        part["control_key"]: (message_id, part["custom_id"])
        for message_id, message in page.snapshot["messages"].items()
        for part in walk_components(message["components"])
        if "custom_id" in part
    }


def _up_to_date(action: dict[str, Any], seen: _Controls, page: Any) -> dict[str, Any]:
    """Return the action as the browser would send it now. One whose button is gone is left stale."""
    tapped = seen.get(str(action.get("control_key")))
    if not tapped:
        return action | {"published_revision": page.revision}
    for key, control in _controls(page).items():
        if control == tapped:
            return action | {"published_revision": page.revision, "control_key": key}
    return action


async def _tick(env: simcord.Env, preview: Preview) -> None:
    """Keep the simulated clock up with the real one, and show each page what its own actions did not bring.

    The public `advance_time` and `refresh` would refuse a click made while they ran.
    """
    offset = env._virtual_time - time.perf_counter()
    publish = preview._publish
    drawn: dict[str, str] = {}  # For each browser page, what it showed when it was last drawn.
    requests_seen = 0

    def publish_and_note(page: Any, **options: Any) -> Any:
        drawn[page.id] = _visible(env, page)
        return publish(page, **options)

    with patch.object(preview, "_publish", publish_and_note):
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if env._operation_task is not None or env._advancing:
                continue
            offset = max(offset, env._virtual_time - time.perf_counter())  # It may have skipped ahead.
            env._move_clock(offset + time.perf_counter())
            preview._advance_presentation_time()
            if len(env.http_requests) == requests_seen:
                continue
            requests_seen = len(env.http_requests)
            for page in tuple(preview._pages.values()):
                # Only a page that is behind, since drawing one is slow.
                if page.id in preview._pages and drawn.get(page.id) != _visible(env, page):
                    publish_and_note(page, reason="refresh")


def _visible(env: simcord.Env, page: Any) -> str:
    """Return all that the page's viewer can see in the channel, as a text to compare."""
    messages = env.backend.messages.get(page.channel_id, {}).values()
    shown = [message for message in messages if message.visible_to(page.viewer.id)]
    contents = [(message.id, message.content, message.components, message.attachments) for message in shown]
    place = env.backend.channels.get(page.channel_id)
    return repr((place and place.name, contents))
