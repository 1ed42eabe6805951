"""The rules of an arena: whoever is free is paired again at once, at a few tables that are used over and over."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from itertools import count

import discord

from bot.features.events import pairing, standings
from bot.features.events.event import LAST_GAMES_SECONDS, Entrant, Event, Game, Outcome
from bot.features.events.pairing import FreePlayer
from bot.features.events.pairing_rule import PairingRule
from bot.gateway.failures import Failure
from bot.matches.model.values import ThreadWait
from bot.runtime.background_worker import BackgroundWorker
from bot.runtime.refusal import Refusal
from bot.runtime.time import HOUR
from bot.services import Services
from bot.store import matches as match_store, threads

BREAK_SECONDS = 4
"""The break after a game, in which to see its result and perhaps tap Leave."""
MAX_OVERTIME_SECONDS = HOUR
"""A game that goes on this long after the end is stuck, and is stopped."""


def free_players(event: Event, now: float, elsewhere: Collection[int]) -> tuple[list[FreePlayer], bool]:
    """Return the entrants who wait for a game, and whether others who are in will be free later.

    `elsewhere` are the users who are in a fast or live game, of this event or any other.
    """
    places = {line.entrant_id: line.rank for lines in standings.by_group(event).values() for line in lines}
    last_pairing = event.games[-1].created_at if event.games else 0
    free = []
    for entrant in event.active:
        games = [game for game in event.games if entrant.id in game.entrants]
        rested_at = (games[-1].ended_at or now) + BREAK_SECONDS if games else event.starts_at
        if rested_at > now or entrant.person.user_id in elsewhere:
            continue
        since = max(rested_at, entrant.changed_at)
        starts = len([game for game in games if game.entrants[0] == entrant.id])
        last_opponent = next(each for each in games[-1].entrants if each != entrant.id) if games else None
        lead = starts - (len(games) - starts)
        free.append(FreePlayer(entrant.id, places[entrant.id], last_opponent, lead, since <= last_pairing, now - since))
    return free, len(free) < len(event.active)


class Arena(PairingRule):
    """Pairs an arena's entrants. It has a worker of its own, so that pairing never waits for a picture or a review."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.worker = BackgroundWorker(self.limiter, self.scheduler)
        self._choosing_table = asyncio.Lock()
        """A lock is needed because two arenas in one channel share its tables."""

    async def advance(self, event: Event, guild: discord.Guild, now: float) -> Outcome | None:
        ends_at = event.ends_at or 0
        await self._move_out_of_locked_threads(event)
        if event.takes_entries:
            if event.deserted_at and now >= event.deserted_at:
                return Outcome.DESERTED
            is_last_chance = now + event.format.check_seconds >= ends_at - LAST_GAMES_SECONDS
            await self._pair(event, guild, now, is_last_chance)
            return None
        if now >= ends_at + MAX_OVERTIME_SECONDS:
            await self.stop(event.live_games)
        else:
            await self._stop_those_not_begun(event)
        return None if event.live_games else Outcome.PLAYED

    async def _pair(self, event: Event, guild: discord.Guild, now: float, is_last_chance: bool) -> None:
        elsewhere = await match_store.in_quick_games(self.db, [entrant.person.user_id for entrant in event.active])
        free, more_are_coming = free_players(event, now, elsewhere)
        if len(free) < 2:
            return
        pairs = await self.worker.call(pairing.arena, free, more_are_coming and not is_last_chance)
        entrants = {entrant.id: entrant for entrant in event.entrants}
        gone = await self.remove_absent(event, guild, [entrants[each] for pair in pairs for each in pair])
        for first, second in pairs:
            if gone.isdisjoint([first, second]):
                await self._seat_at_a_table(event, entrants[first], entrants[second])

    async def _seat_at_a_table(self, event: Event, first: Entrant, second: Entrant) -> None:
        """Seat a pair at a free table, if possible where one of them has just played, or else at a new one."""
        channel_id = event.place.channel_id
        async with self._choosing_table:
            in_use = await match_store.channels_and_tables_in_use(self.db, event.place.guild_id)
            tables = await threads.numbered_tables(self.db, channel_id)  # Read second, so no new table is missed.
            busy = {row["channel_id"] for row in in_use}
            awaited = {row["table_number"] for row in in_use if row["channel_id"] == channel_id}
            free = {thread: number for number, thread in tables.items() if thread not in busy and number not in awaited}
            last_seen_at = [_last_table(event, first), _last_table(event, second)]
            if thread_id := next((each for each in (*last_seen_at, *free) if each in free), None):
                await self.seat(event, first, second, event.place._replace(channel_id=thread_id), free[thread_id])
            else:
                number = next(each for each in count(1) if each not in tables and each not in awaited)
                await self.seat(event, first, second, event.place._replace(thread_wait=ThreadWait.ASKED), number)

    async def _move_out_of_locked_threads(self, event: Event) -> None:
        for game in event.live_games:
            state = self.delivery.tables.backlog.states.get(game.match_id)
            if state and state.last_failure == Failure.LOCKED and not game.thread_wait:
                state.note_success()
                with suppress(Refusal):
                    await self.matches.lose_channel(game.match_id, game.channel_id)

    async def _stop_those_not_begun(self, event: Event) -> None:
        """Stop the games that still wait for their first table, since they would start too late."""
        waiting: list[Game] = []
        for game in event.live_games:
            with suppress(Refusal):
                if game.thread_wait and not (await self.matches.get(game.match_id)).revision:
                    waiting.append(game)
        await self.stop(waiting)


def _last_table(event: Event, entrant: Entrant) -> int:
    return next((game.channel_id for game in reversed(event.games) if entrant.id in game.entrants), 0)
