"""Makes simcord 3.2.1, a tool for tests, run like a live service. The demo's only use of its private names is here."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord.preview import Preview, _media

from bot.client import Bot

TICK = 0.1
LEASE = 6 * 3600.0
"""How long an untouched page stays alive. simcord's ten minutes are too short for a game with a tea break."""


def name_the_bot(env: simcord.Env, name: str) -> None:
    env.backend.bot_user.name = name


def emoji_url(written: str) -> str:
    return f"https://cdn.simcord.invalid/emojis/{discord.PartialEmoji.from_str(written).id}.png"


@asynccontextmanager
async def in_real_time(env: simcord.Env, preview: Preview, bot: Bot) -> AsyncIterator[None]:
    """For the length of the block, the simulated clock runs by itself and pages follow what the bot sends."""
    settle = env._settle_internal

    async def settle_reply(**_: Any) -> None:
        """Wait for the reply to an action, but not for the computers that then begin to think."""
        while True:
            try:
                return await settle(timeout=TICK, idle=0.005)
            except TimeoutError:
                if not bot.router.in_flight:
                    return None

    async def decode(worker: Any, key: str, blob: bytes, media_time: float | None) -> _media.MediaInfo:
        """The pictures are our own, so they need no sandboxing process each."""
        return _media._process_media(blob, media_time)

    with (
        patch.object(env, "_settle_internal", settle_reply),
        patch.object(_media.MediaWorker, "_decode", decode),
        patch.object(preview, "_PAGE_LEASE_SECONDS", LEASE),
    ):
        ticking = asyncio.create_task(_tick(env, preview))
        try:
            yield
        finally:
            ticking.cancel()


async def _tick(env: simcord.Env, preview: Preview) -> None:
    """Keep the simulated clock up with the real one, and show what the bot sends on its own.

    The public `advance_time` and `refresh` would refuse a click made while they ran.
    """
    offset = env._virtual_time - time.perf_counter()
    publish = preview._publish
    seen: dict[str, int] = {}  # For each browser page, how many requests the bot had made when it was last drawn.

    def publish_and_note(page: Any, **options: Any) -> Any:
        seen[page.id] = len(env.http_requests)
        return publish(page, **options)

    with patch.object(preview, "_publish", publish_and_note):
        while True:
            await asyncio.sleep(TICK)
            if env._operation_task is not None or env._advancing:
                continue
            env._move_clock(offset + time.perf_counter())
            preview._advance_presentation_time()
            for page in tuple(preview._pages.values()):
                # Only a page that is behind: publishing one refuses its clicks until the browser has caught up.
                unseen = env.http_requests[seen.get(page.id, 0) :]
                if page.id in preview._pages and any(not request.path.endswith("/callback") for request in unseen):
                    publish_and_note(page, reason="refresh")
