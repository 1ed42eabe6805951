"""The changes to a stored event. Each reads it again in its own transaction, so none happens twice."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.events import pairing, store
from bot.features.events.event import Event, Outcome, Plan
from bot.matches.model.values import Person, Place
from bot.runtime.refusal import Refusal
from bot.runtime.time import DAY
from bot.services import ServiceUser
from bot.store.database import Transaction

MAX_EVENTS_PER_SERVER = 3
WEEK = 7 * DAY
LEAGUE_SIGN_UP_SECONDS = 2 * DAY
"""How long a league takes entries by default, and always for the next of a series."""


class Changes(ServiceUser):
    """Opens, joins, leaves, starts and ends events. Each method raises Refusal if the event's state forbids it."""

    @asynccontextmanager
    async def _changing(self, event_id: int) -> AsyncIterator[tuple[Transaction, Event]]:
        async with self.db.transaction() as transaction:
            event = await store.read(transaction, event_id)
            if event is None or event.outcome:
                raise Refusal("event_over")
            yield transaction, event

    async def open(self, place: Place, plan: Plan, organiser: Person) -> Event:
        async with self.db.transaction() as transaction:
            if await store.count_live(transaction, place.guild_id) >= MAX_EVENTS_PER_SERVER:
                raise Refusal("too_many_events", most=MAX_EVENTS_PER_SERVER)
            return await store.add(transaction, place, plan, organiser)

    async def join(self, event_id: int, person: Person) -> None:
        """Enter a person in the event. Joining again changes nothing."""
        async with self._changing(event_id) as (transaction, event):
            entrant = event.entrant_of(person.user_id)
            if entrant in event.active:
                return
            if not event.takes_entries:
                raise Refusal("arena_closing" if event.is_arena else "league_started")
            if entrant not in event.staying and len(event.staying) >= event.format.most:
                raise Refusal("event_full", most=event.format.most)
            await store.enter(transaction, event, person, self.clock.wall())

    async def leave(self, event_id: int, user_id: int) -> None:
        async with self._changing(event_id) as (transaction, event):
            entrant = event.entrant_of(user_id)
            if entrant is None or entrant not in event.staying:
                raise Refusal("not_entered")
            await store.take_out(transaction, event, entrant.id, self.clock.wall())

    async def start_early(self, event_id: int) -> None:
        async with self._changing(event_id) as (transaction, event):
            if event.has_started:
                raise Refusal("event_started")
            if len(event.active) < event.format.fewest:
                raise Refusal("too_few_entrants", fewest=event.format.fewest)
            await store.update(transaction, event_id, starts_at=min(event.starts_at, self.clock.wall()))

    async def start(self, event_id: int) -> None:
        """Start the event, or call it off if it has too few entrants."""
        now = self.clock.wall()
        async with self._changing(event_id) as (transaction, event):
            if event.has_started:
                raise Refusal("event_started")
            if len(event.active) < event.format.fewest:
                await store.update(transaction, event_id, outcome=Outcome.TOO_FEW, ended_at=now)
                return
            await store.update(transaction, event_id, starts_at=now, ends_at=now + event.plan.lasts, tended_at=now)
            if not event.is_arena:
                await store.set_groups(transaction, pairing.league_groups(await store.by_rating(transaction, event)))

    async def end(self, event_id: int, outcome: Outcome, canceller: Person | None = None) -> Event | None:
        """End the event. If it repeats, open the next of its series and return that."""
        now = self.clock.wall()
        async with self._changing(event_id) as (transaction, event):
            await store.update(transaction, event_id, outcome=outcome, ended_at=now)
            if canceller:
                await store.note_canceller(transaction, event, canceller)
            if outcome == Outcome.LOST:  # Its message shows how it really ended, so it is left as it is.
                await store.update(transaction, event_id, announced=True, settled=True)
            if not event.plan.repeats or not (outcome.has_podium or outcome == Outcome.LOST):
                return None
            plan = event.plan._replace(planned_at=_next_start(event, now))
            return await store.add(transaction, event.place, plan, event.organiser)


def _next_start(event: Event, now: float) -> float:
    """Return when the next of a series starts. A weekly arena keeps its time, even if this one started early."""
    if not event.is_arena:
        return now + LEAGUE_SIGN_UP_SECONDS
    weeks = max(1, math.ceil((now - event.plan.planned_at) / WEEK))
    return event.plan.planned_at + weeks * WEEK
