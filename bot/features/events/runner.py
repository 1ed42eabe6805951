"""Runs each event from its start to its end. It works from the stored event alone, so a restart loses nothing."""

from contextlib import suppress

import discord

from bot.cogs.base import Cog
from bot.feature import Feature
from bot.features.events import standings, store
from bot.features.events.arena import Arena
from bot.features.events.changes import Changes
from bot.features.events.event import REMINDER_SECONDS, Event, Kind, Outcome
from bot.features.events.league import League
from bot.features.events.messages import EventMessages, lacking_in
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import FAILURES
from bot.matches.model.clock import IDLE_LIMIT_SECONDS
from bot.matches.model.kinds import Notice
from bot.matches.model.match import Match
from bot.matches.model.values import Person
from bot.runtime.refusal import Refusal
from bot.runtime.time import MINUTE
from bot.services import Services
from bot.store.database import Transaction
from rules_engine.bits import members

START_CHECK_SECONDS = 5
TOLERATED_DELAY_SECONDS = 10
"""An outage or a late check extends the event only if it cost more than this."""
MAX_COUNTDOWN_SECONDS = 10 * MINUTE
"""An event whose start the bot has missed gets a new countdown: as long as the bot was late, up to this."""


class EventRunner(Cog, Feature):
    """Checks an event when its time comes and whenever something happens to it, but never twice at once."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.changes = Changes(services)
        self.messages = EventMessages(services)
        self.arena = Arena(services)
        self._rules = {Kind.ARENA: self.arena, Kind.LEAGUE: League(services, self.messages)}
        self._checking = self.scheduler.job("Running an event", self._update)
        resuming = self.scheduler.job("Resuming the events after an outage", lambda: self.redraw(guild_id=None))
        self.delivery.availability.when_back.append(resuming.start)

    def check(self, event_id: int) -> None:
        """Do whatever is due in the event, in the background."""
        self._checking.start(event_id)

    async def redraw(self, guild_id: int | None) -> None:
        for event_id in await store.unsettled(self.db, guild_id):
            self.check(event_id)

    async def come_online(self) -> None:
        """Check every event and edit its message. Only an edit reveals that it was deleted while the bot was away."""
        for event_id in await store.unsettled(self.db):
            if (event := await store.read(self.db, event_id)) and event.message_id:
                self.messages.force_edit(event_id, event.message_id)
            self.check(event_id)

    async def write_at_end(self, transaction: Transaction, match: Match) -> None:
        """Pause the entrants who have forfeited an arena's game by not coming."""
        if match.ping.notice == Notice.FORFEITED:
            await store.pause(transaction, match.id, members(match.ping.seats), self.clock.wall())

    async def cog_unload(self) -> None:
        await self.arena.worker.pool.close()

    async def after_restore(self) -> None:
        """End in silence each event that should be over by now. It has most likely been played since the backup."""
        for event_id in await store.unsettled(self.db):
            event = await store.read(self.db, event_id)
            if event is None or event.outcome:
                continue
            if (event.ends_at or event.starts_at + event.plan.lasts) <= self.clock.wall():
                await self._rules[event.plan.kind].stop(event.live_games)
                await self.changes.end(event_id, Outcome.LOST)

    def match_saved(self, match: Match) -> None:
        if match.terms.organised and (match.change.ended or match.change.old_place):
            self.scheduler.spawn(self._check_event_of(match.id))

    async def _check_event_of(self, match_id: str) -> None:
        if event_id := await store.id_of_match(self.db, match_id):
            self.check(event_id)

    async def remove_person(self, user_id: int, guild_id: int | None) -> None:
        """Erase someone from every event or, if a server has barred them, take them out of its events."""
        if guild_id is None:
            async with self.db.transaction() as transaction:
                event_ids = await store.erase(transaction, user_id)
        else:
            unsettled = await store.unsettled(self.db, guild_id)
            event_ids = [each for each in await store.of_person(self.db, user_id) if each in unsettled]
            for event_id in event_ids:
                await store.forget_organiser(self.db, event_id, user_id)
                event = await store.read(self.db, event_id)
                if event and event.allows_removal:
                    with suppress(Refusal):  # They are not in it.
                        await self.changes.leave(event_id, user_id)
        for event_id in event_ids:
            self.check(event_id)

    async def end(self, event_id: int, outcome: Outcome, canceller: Person | None = None) -> None:
        following = await self.changes.end(event_id, outcome, canceller)
        self.check(event_id)
        if following:
            self.check(following.id)

    async def _update(self, event_id: int) -> None:
        event = await store.read(self.db, event_id)
        guild = self.client.get_guild(event.place.guild_id) if event else None
        if event is None or guild is None:
            return
        if event.outcome:
            await self._rules[event.plan.kind].end_games(event)
        else:
            self._checking.start(event_id, after=self._next_check(event))
            if self.delivery.availability.is_online(guild.id) and not guild.unavailable:
                # After a refusal the event has changed, and after a failure the next check makes up the time.
                with suppress(Refusal, *FAILURES):
                    await self._run(event, guild)
        self.messages.note_change(event_id)

    def _next_check(self, event: Event) -> float:
        now = self.clock.wall()
        if event.has_started:
            return self._rules[event.plan.kind].next_check(event, now)
        if event.is_arena and event.starts_at - REMINDER_SECONDS > now:
            return event.starts_at - REMINDER_SECONDS - now
        if event.starts_at > now:
            return event.starts_at - now
        return START_CHECK_SECONDS if event.held_at is None else MINUTE

    async def _run(self, event: Event, guild: discord.Guild) -> None:
        channel = guild.get_channel(event.place.channel_id)
        if channel is None:
            await self.end(event.id, Outcome.GONE)
            return
        if event.starts_at > self.clock.wall() and not event.has_started:
            return
        event = await self._note_hold(event, is_held=bool(lacking_in(channel)))
        if event.is_paused:
            if self.clock.wall() >= (event.held_at or 0) + event.format.permission_wait_seconds:
                await self.end(event.id, Outcome.NO_ACCESS)
        elif event.has_started and not event.is_arena and access.is_hidden_from_bot(channel):
            if self.clock.wall() >= (event.held_at or 0) + IDLE_LIMIT_SECONDS:
                await self.end(event.id, Outcome.NO_ACCESS)
        elif event.has_started:
            await self._advance(event, guild)
        else:
            await self._start(event, guild)

    async def _note_hold(self, event: Event, is_held: bool) -> Event:
        if is_held == (event.held_at is not None):
            return event
        held_at = self.clock.wall() if is_held else None
        await store.update(self.db, event.id, held_at=held_at)
        return event._replace(held_at=held_at)

    async def _start(self, event: Event, guild: discord.Guild) -> None:
        now = self.clock.wall()
        if (late := now - event.starts_at) > MINUTE:
            await store.update(self.db, event.id, starts_at=now + min(late, MAX_COUNTDOWN_SECONDS))
        else:
            await self._rules[event.plan.kind].remove_absent(event, guild, event.active)
            await self._check_organiser(event, guild)
            if not await self.changes.start(event.id):
                await self.end(event.id, Outcome.TOO_FEW)
        self.check(event.id)

    async def _advance(self, event: Event, guild: discord.Guild) -> None:
        rule = self._rules[event.plan.kind]
        now = self.clock.wall()
        ends_at = event.ends_at or 0
        away = self.delivery.availability.seconds_lost(guild.id, since=self.clock.of(event.tended_at))
        gap = now - event.tended_at
        if gap > event.format.check_seconds + TOLERATED_DELAY_SECONDS:  # It was paused, or the bot stalled.
            away = max(away, gap)
        if away > TOLERATED_DELAY_SECONDS:
            await rule.give_back(event, away)
            ends_at += away
        await rule.check_for_leavers(event, guild)
        await store.update(self.db, event.id, tended_at=now, ends_at=ends_at)
        event = await store.read(self.db, event.id) or event
        if event.is_running and (outcome := await rule.advance(event, guild, now)):
            await self._check_organiser(event, guild)
            await self.end(event.id, outcome if standings.has_podium(event) else Outcome.NO_RESULTS)

    async def _check_organiser(self, event: Event, guild: discord.Guild) -> None:
        if event.organiser and not await self.members.current(guild, event.organiser.user_id, Priority.BACKGROUND):
            await store.forget_organiser(self.db, event.id, event.organiser.user_id)
