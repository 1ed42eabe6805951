"""The changes to a stored event. Each reads it again in its own transaction, so none happens twice."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.events import pairing, store, typed_times
from bot.features.events.event import REMINDER_SECONDS, Event, Outcome, Plan
from bot.matches.model.values import Person, Place
from bot.runtime.refusal import Refusal
from bot.runtime.time import DAY
from bot.services import ServiceUser
from bot.store.database import Transaction

MAX_EVENTS_PER_SERVER = 3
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
            if await store.was_removed(transaction, event, person.user_id):
                raise Refusal("removed_from_event")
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

    async def remove(self, event_id: int, user_id: int) -> None:
        """Take an entrant out, and keep them from joining again."""
        async with self._changing(event_id) as (transaction, event):
            entrant = event.entrant_of(user_id)
            if not event.allows_removal:
                raise Refusal("league_under_way")
            if entrant is None or entrant not in event.staying:
                raise Refusal("not_an_entrant")
            await store.note_removal(transaction, event, user_id)
            await store.take_out(transaction, event, entrant.id, self.clock.wall())

    async def move(self, event_id: int, starts_at: float) -> None:
        """Give the event another start. Later ones of its series keep their own."""
        async with self._changing(event_id) as (transaction, event):
            if event.has_started:
                raise Refusal("event_started")
            if starts_at != event.starts_at:
                needs_no_reminder = starts_at - self.clock.wall() <= REMINDER_SECONDS
                moves = event.moves_untold + 1
                await store.update(
                    transaction, event_id, starts_at=starts_at, moves_untold=moves, reminded=needs_no_reminder
                )

    async def start_early(self, event_id: int) -> None:
        async with self._changing(event_id) as (transaction, event):
            if event.has_started:
                raise Refusal("event_started")
            if len(event.active) < event.format.fewest:
                raise Refusal("too_few_entrants", fewest=event.format.fewest)
            await store.update(transaction, event_id, starts_at=min(event.starts_at, self.clock.wall()))

    async def start(self, event_id: int) -> bool:
        """Start the event, and return True. Return False, changing nothing, if it has too few entrants."""
        now = self.clock.wall()
        async with self._changing(event_id) as (transaction, event):
            if event.has_started:
                raise Refusal("event_started")
            if event.starts_at > now:  # It has just been moved.
                raise Refusal("moved_on")
            if len(event.active) < event.format.fewest:
                return False
            await store.update(transaction, event_id, starts_at=now, ends_at=now + event.plan.lasts, tended_at=now)
            if not event.is_arena:
                await store.set_groups(transaction, pairing.league_groups(await store.by_rating(transaction, event)))
        return True

    async def end(self, event_id: int, outcome: Outcome, canceller: Person | None = None) -> Event | None:
        """End the event. If it repeats, open the next of its series and return that."""
        now = self.clock.wall()
        async with self._changing(event_id) as (transaction, event):
            await store.update(transaction, event_id, outcome=outcome, ended_at=now)
            if canceller:
                await store.note_canceller(transaction, event, canceller)
            if outcome == Outcome.LOST:  # Its message shows how it really ended, so it is left as it is.
                await store.update(transaction, event_id, announced=True, settled=True)
            ended = event._replace(outcome=outcome)
            goes_on = outcome.has_podium or outcome == Outcome.LOST or (ended.is_a_miss and not ended.stops_its_series)
            if not event.plan.repeats or not goes_on:
                return None
            return await store.add(transaction, event.place, self._next_plan(ended, now), event.organiser)

    def _next_plan(self, ended: Event, now: float) -> Plan:
        """Plan the next of a series. A weekly arena keeps its local hour, even if this one started at another."""
        plan = ended.plan
        if not ended.is_arena:
            return plan._replace(planned_at=now + LEAGUE_SIGN_UP_SECONDS)
        zone = plan.zone or self.delivery.styles.chosen(ended.place.guild_id).zone
        series_at = plan.series_at if plan.zone and plan.series_at else plan.planned_at
        after = max(now, plan.planned_at + DAY)
        planned_at = next(time for time in typed_times.weekly_from(series_at, zone) if time > after)
        misses = plan.misses + 1 if ended.is_a_miss else 0
        return plan._replace(planned_at=planned_at, zone=zone, series_at=series_at, misses=misses)
