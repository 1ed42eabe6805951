"""Makes the requests that `plan` chooses, one at a time for each match, until its messages are up to date.

It works from the stored row, so a slow, lost or reordered request only delays the table.
"""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.delivery import plan
from bot.delivery.backlog import LONGEST_DELAY_SECONDS, Backlog
from bot.delivery.part import Common, Part
from bot.delivery.plan import Capabilities, Request, Step
from bot.delivery.styles import Send, with_names_if_allowed
from bot.delivery.sync_state import SentPing, SyncState
from bot.gateway.failures import FAILURES, Failure, failure_kind, suppress_permanent_failure
from bot.gateway.messages import TOKENS_KEPT, Arguments, plain_message
from bot.gateway.transport import TokenLost, Transport
from bot.matches.model.match import Match
from bot.matches.model.scene import PublicMatch, public
from bot.matches.model.values import Place
from bot.runtime.refusal import Refusal
from bot.store import messages as store
from bot.store.errors import StoreError
from bot.ui.options import RenderOptions
from bot.ui.table import notices

log = logging.getLogger(__name__)

T = TypeVar("T")

NOTICEABLE_DELAY_SECONDS = 30
"""A turn that was kept from its player for longer than this gets its time back."""
TAPPED_DELAY_SECONDS = 3
"""How long an unwanted message outlasts a tap on it, so that the tap is answered first."""


class TableSync(Part):
    """Brings a match's table and ping up to date, and keeps trying when Discord fails."""

    def __init__(self, common: Common, on_seen: Callable[[Match], None], on_outage: Callable[[], None]) -> None:
        """Take what to call with each match that its players can now see, and when a failure suggests an outage."""
        super().__init__(common)
        self.backlog = Backlog(self._db, common.scheduler, self._sync)
        self.last_taps: LRUCache[tuple[str, int | None], float] = LRUCache(TOKENS_KEPT)
        """When each user last tapped, by match and user. It is kept only where the bot is a guest."""
        self._on_seen = on_seen
        self._on_outage = on_outage
        self.deleting = common.scheduler.job("Deleting a message", self.delete, at_once=1)
        """Deletes messages that no row lists. An erasure can bring thousands, so they take turns."""

    def is_unseen(self, match: Match) -> bool:
        """Return whether Discord's failures keep the match's table, or in an outage its ping, from its players.

        In an organised game, where lateness loses, a ping that the bot is not allowed to send counts too.
        A request that is merely in flight does not count until it has taken too long.
        """
        state = self.backlog.states.get(match.id)
        if state is None or not match.place.bot_can_post:
            return False
        now = self._clock()
        if not state.unseen_since and now - (state.behind_since or now) <= NOTICEABLE_DELAY_SECONDS:
            return False
        ping_matters = match.terms.organised or not state.blocked
        return plan.table_is_behind(match, state) or (match.posted.lacks(match.ping) and ping_matters)

    @asynccontextmanager
    async def drawing_table(self, match: Match) -> AsyncIterator[SyncState]:
        """Wrap a request that draws the table. If it fails, or the match changes meanwhile, a redraw is scheduled."""
        state = self.backlog.of(match.id)
        still_current = False
        state.edits += 1
        try:
            yield state
            state.behind_since = self._clock()
            if not match.live and not state.repost:
                state.owes_result = False
            with suppress(StoreError):
                still_current = await self._matches.is_current(match)
        finally:
            state.edits -= 1
            if still_current:
                state.drawn_version = match.version
                if not plan.awaits_first_ping(match):
                    self._on_seen(match)
            else:
                state.stale = True
                self.backlog.schedule(match.id, LONGEST_DELAY_SECONDS)

    def settle_if_current(self, match: Match) -> bool:
        """Drop the match's state and return True if nothing is left to do, as after most taps. It makes no query."""
        state = self.backlog.of(match.id)
        busy = state.edits or state.has_unsaved or state.failures or self.backlog.syncing.is_running(match.id)
        if busy or not self._matches.is_latest(match):
            return False
        if plan.next_request(match, state, Capabilities(), self._clock.wall()):
            return False
        self.backlog.syncing.cancel(match.id)
        self.backlog.settle(match.id, match.version)
        return True

    async def _sync(self, match_id: str) -> None:
        """Make every request that the plan calls for."""
        state = self.backlog.of(match_id)
        try:
            await self._follow_plan(match_id, state)
        except Refusal:
            if not state.edits:  # The match is erased, damaged or given up: there is nothing to draw.
                self.backlog.settle(match_id, None)
        except Exception as error:
            await self._note_failure(match_id, state, failure_kind(error))
            raise

    async def _follow_plan(self, match_id: str, state: SyncState) -> None:
        # While an edit is in flight, nobody knows what the table shows. Whoever sent it syncs again when it ends.
        while not state.edits:
            await self._save_what_was_sent(match_id, state)
            match, ping_from = await self._with_audience(await self._matches.get_to_draw(match_id))
            still_current = await self._matches.is_current(match)
            if state.edits or state.has_unsaved or not still_current:
                continue
            transport = self.transport_to(match.place, may_reopen=not match.live)
            transport = replace(transport, match_id=match_id, priority=lambda: state.priority)
            request = plan.next_request(match, state, self._reach(match, transport, ping_from), self._clock.wall())
            if not plan.is_awaited(request, match):
                state.behind_since = None
                self._on_seen(match)
                if state.unseen_since:
                    await self._recover_from_failures(match, state)
                    continue
            if request and request.step == Step.WAIT:
                self.backlog.schedule(match_id, request.until - self._clock.wall())
                return
            if request is None:
                is_newly_shown = match.posted.version < match.version and not plan.table_is_behind(match, state)
                self.backlog.settle(match_id, match.version if is_newly_shown else None)
                return
            await self._try(request, match, state, transport)
            if state.stale and not state.has_unsaved:  # A table that keeps changing takes turns with those queued.
                self.backlog.schedule(match_id)
                return

    async def _with_audience(self, match: Match) -> tuple[Match, float]:
        """Return a copy of the match whose ping leaves out whoever does not want it, and the time to send it from."""
        if match.posted.lacks(match.ping):
            for feature in self._features:
                if audience := await feature.ping_audience(match):
                    return replace(match, ping=match.ping._replace(seats=audience.seats)), audience.ping_from
        return match, 0

    def transport_to(self, place: Place, may_reopen: bool) -> Transport:
        """Return the transport for requests to a place. With `may_reopen`, it reopens an archived thread to edit."""
        channel = self._client.get_partial_messageable(place.channel_id) if place.bot_can_post else None
        reopen = partial(self._client.http.edit_channel, place.channel_id, archived=False) if may_reopen else None
        return Transport(channel, self._budget, self._tokens, reopen=reopen)

    def _reach(self, match: Match, transport: Transport, ping_from: float) -> Capabilities:
        awaited = match.seats[match.turn].user_id if match.playing else None
        last_tap = self.last_taps.get((match.id, awaited), 0)
        return Capabilities(transport.can_post(), transport.can_change, last_tap, ping_from)

    async def _try(self, request: Request, match: Match, state: SyncState, transport: Transport) -> None:
        """Make one request, and raise a failure that only waiting can mend. After any other, the plan adapts."""
        try:
            await self._carry_out(request, match, state, transport)
        except TokenLost:
            return
        except FAILURES as error:
            failure = failure_kind(error)
            if failure == Failure.CHANNEL_GONE and match.live:
                await self._matches.lose_channel(match.id, match.place.channel_id)
            elif failure == Failure.CHANNEL_GONE:
                await self._carry_out(Request(Step.GIVE_UP), match, state, transport)
            elif failure == Failure.MESSAGE_GONE and request.step == Step.EDIT_TABLE:
                state.repost = True
            elif failure == Failure.MESSAGE_GONE and request.step == Step.RELINK_PING:
                state.unsaved_ping = SentPing(None, match.posted.ping_number)
            elif failure == Failure.MESSAGE_REFUSED and request.step in (Step.SEND_PING, Step.RELINK_PING):
                log.warning("Discord refused a ping of match %s, which goes on without it: %s", match.id, error)
                state.replace_ping(match.posted.ping_id, SentPing(None, match.ping.number))
            else:
                if plan.is_awaited(request, match):
                    state.unseen_since = state.unseen_since or self._clock.wall()
                raise
        if request.step not in (Step.SKIP_PING, Step.SKIP_TABLE):
            self.backlog.end_outage()

    async def _carry_out(self, request: Request, match: Match, state: SyncState, transport: Transport) -> None:
        posted = match.posted
        match request.step:
            case Step.POST_TABLE:
                state.stale = False
                async with self.drawing_table(match):
                    state.note_new_table(await self._styles.send_table(match, transport.post), match.version)
            case Step.EDIT_TABLE:
                state.stale = False
                async with self.drawing_table(match):
                    await self._styles.send_table(match, partial(transport.edit, request.message_id))
            case Step.SKIP_TABLE:
                state.note_table_skipped(match.version)
            case Step.SEND_PING:
                ping_id = await self._send_ping(match, transport.post)
                state.replace_ping(posted.ping_id, SentPing(ping_id, match.ping.number, posted.table_id))
            case Step.RELINK_PING:
                await self._send_ping(match, partial(transport.edit, request.message_id))
                state.unsaved_ping = SentPing(posted.ping_id, posted.ping_number, posted.table_id)
            case Step.SKIP_PING:
                state.replace_ping(posted.ping_id, SentPing(None, match.ping.number))
            case Step.DELETE_PING:
                await transport.delete(request.message_id)
                state.unsaved_ping = SentPing(None, posted.ping_number)
            case Step.DELETE_OLD_MESSAGE:
                await transport.delete(request.message_id)
                await store.forget_old_message(self._db, match.id, request.message_id)
                state.old_message_ids.discard(request.message_id)
            case Step.GIVE_UP:
                await store.give_up(self._db, match.id)
                raise Refusal("over")

    async def _send_ping(self, match: Match, send: Send[T]) -> T:
        options = self._styles.public(match)
        return await with_names_if_allowed(options, lambda options: send(ping_message(public(match), options)))

    def remove(self, match: Match) -> None:
        """Delete the table and the ping of a match that is no longer stored, or no longer there."""
        for message_id in filter(None, (match.posted.table_id, match.posted.ping_id)):
            self.deleting.start(match.place, message_id)

    def delete_tapped(self, place: Place, message_id: int) -> None:
        """Delete a message that a tap has shown to be unwanted, once that tap has been answered."""
        self.deleting.start(place, message_id, after=TAPPED_DELAY_SECONDS)

    async def delete(self, place: Place, message_id: int) -> None:
        with suppress_permanent_failure():
            await self.transport_to(place, may_reopen=True).delete(message_id)

    async def _save_what_was_sent(self, match_id: str, state: SyncState) -> None:
        while state.unsaved_tables:
            sent = state.unsaved_tables[0]
            async with self._matches.locked(match_id):
                if replaced := await store.set_table(self._db, match_id, sent.message_id):
                    state.old_message_ids.add(replaced)
                if (await self._matches.get(match_id)).version != sent.version:
                    state.stale = True  # What has been drawn since went to the table before this one.
            state.unsaved_tables.pop(0)
        if ping := state.unsaved_ping:
            await store.set_ping(self._db, match_id, ping.message_id, ping.number, ping.table_id)
            state.unsaved_ping = None

    async def _note_failure(self, match_id: str, state: SyncState, failure: Failure) -> None:
        state.note_failure(failure, self._clock.wall())
        if failure in (Failure.OUTAGE, Failure.RATE_LIMITED):
            self.backlog.in_outage[match_id] = self._clock()
            self._on_outage()
        if failure == Failure.OUTAGE and state.unseen_since:
            with suppress(Refusal, StoreError):
                match = await self._matches.get(match_id)
                if match.clock.overdue:  # Nobody may claim it before its time is given back.
                    await self._give_time_back(match_id, state)

    async def _recover_from_failures(self, match: Match, state: SyncState) -> None:
        """Clear the failures now that the table and the ping have got through, and give back the time they cost."""
        delay = self._clock.wall() - (state.unseen_since or 0)
        if delay > NOTICEABLE_DELAY_SECONDS and not state.blocked:
            await self._give_time_back(match.id, state)
        state.note_success()

    async def _give_time_back(self, match_id: str, state: SyncState) -> None:
        await self._matches.give_time_back(match_id, since=(state.unseen_since or 0) - NOTICEABLE_DELAY_SECONDS)


def ping_message(match: PublicMatch, options: RenderOptions) -> Arguments:
    """Return the match's ping as a plain message, since one made of components shows no text in a notification."""
    return plain_message(notices.ping(match, options), [seat.user_id for seat in match.pinged_seats if seat.user_id])
