"""A watchdog that notices a lost connection to Discord, within seconds during a fast game, so that clocks can pause.

A network that goes dead closes no connection, and discord.py takes a minute or more to notice. So the gateway is sent
an extra heartbeat whenever it has been quiet, which it answers. discord.py has no public way to do that.
"""

import asyncio
import time
from contextlib import suppress

import discord
from discord.gateway import KeepAliveHandler

from bot.delivery.delivery import Delivery
from bot.gateway.failures import FAILURES
from bot.matches.jobs.availability import PROBE_INTERVAL_SECONDS, Availability
from bot.matches.jobs.fast_clocks import TICK_SECONDS

HEARTBEAT_AFTER_QUIET_SECONDS = 1.5
"""This makes at most 30 extra heartbeats a minute, of the 120 messages that Discord allows."""
ANSWER_TIMEOUT_SECONDS = 2.5
FAST_GAME_PROBE_SECONDS = 5
"""The time between two requests that only find out whether Discord's API answers."""


async def keep_watching(bot: discord.AutoShardedClient, delivery: Delivery) -> None:
    """Check the gateway, the API and the database at each tick, and report an outage so that clocks pause."""
    clocks = delivery.fast_clocks
    availability = delivery.availability
    watchers: dict[int, _ShardWatcher] = {}
    can_save = True
    while True:
        before = time.time()
        await asyncio.sleep(TICK_SECONDS)
        if (slept := time.time() - before) > ANSWER_TIMEOUT_SECONDS:  # The machine slept, or the process stalled.
            availability.note_standstill(slept)
        availability.ask(unless_answered_within=FAST_GAME_PROBE_SECONDS if clocks.running else PROBE_INTERVAL_SECONDS)
        for shard_id, shard in bot.shards.items():
            keep_alive = shard._parent.ws._keep_alive
            if keep_alive is None:
                continue
            if shard_id not in watchers or watchers[shard_id].keep_alive is not keep_alive:
                watchers[shard_id] = _ShardWatcher(availability, shard_id, keep_alive)
            await watchers[shard_id].check(may_ask=bool(clocks.running) or availability.awaits_confirmation)
        could_save, can_save = can_save, await clocks.save_pauses()
        if not can_save:  # Nor could a move be saved.
            clocks.stop(seconds_ago=TICK_SECONDS, everywhere=True)
        elif not could_save:
            delivery.check_fast_games()


class _ShardWatcher:
    """Watches one shard's connection to the gateway."""

    def __init__(self, availability: Availability, shard_id: int, keep_alive: KeepAliveHandler) -> None:
        self.keep_alive = keep_alive
        self._availability = availability
        self._shard_id = shard_id
        self._asked_at: float | None = None
        self._is_silent = False

    async def check(self, may_ask: bool) -> None:
        """Report the shard as disconnected, or as back. With `may_ask`, send it a heartbeat if it has been quiet."""
        now = time.perf_counter()
        heard_at = self.keep_alive._last_recv
        self._availability.note_heard(self._shard_id, seconds_ago=now - heard_at)
        if self._asked_at is not None and heard_at > self._asked_at:
            self._asked_at = None
            if self._is_silent:
                self._is_silent = False
                self._availability.note_connected(self._shard_id)
        if self._asked_at is None:
            if may_ask and now - heard_at > HEARTBEAT_AFTER_QUIET_SECONDS:
                self._asked_at = now
                with suppress(discord.ConnectionClosed, *FAILURES):
                    await self.keep_alive.ws.send_heartbeat(self.keep_alive.beat())
        elif not self._is_silent and now - self._asked_at > ANSWER_TIMEOUT_SECONDS:
            self._is_silent = True
            self._availability.note_disconnected(self._shard_id, seconds_ago=now - self._asked_at + TICK_SECONDS)
