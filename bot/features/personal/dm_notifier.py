"""Decides where each person gets a match's notice: at the table, by DM, or not yet.

What is due by DM is read from the notices that the matches store, so a move writes nothing more and a crash loses
nothing. Nothing here touches a clock, and no table waits for it.
"""

from contextlib import suppress

from bot.delivery.plan import Audience
from bot.feature import Feature
from bot.features.personal import store, waiting
from bot.features.personal.buttons import Pings
from bot.features.personal.choices import Choices
from bot.features.personal.dm_sender import DmRefused, DmSender, games_to_list
from bot.features.personal.store import Mailbox
from bot.gateway.budget import Priority
from bot.matches.model.kinds import Notice
from bot.matches.model.match import Match
from bot.matches.model.values import Person
from bot.runtime.refusal import Refusal
from bot.runtime.time import MINUTE
from bot.services import Services, ServiceUser
from rules_engine.bits import mask_of, members

EDIT_DELAY_SECONDS = 10
"""How long changes that need no new DM are gathered before the old one is edited."""
MAX_CONCURRENT_DMS = 8
DEADLINE_PING_SECONDS = 2 * MINUTE
"""How long before its deadline a fast or live turn gets its one ping, for those who chose Deadline only."""
_NOT_A_DEADLINE = (Notice.TURN, Notice.DRAW, Notice.TAKEBACK, Notice.SLOWER, Notice.RESULT)


class DmNotifier(ServiceUser, Feature):
    """Keeps one DM for each person who asked, listing all that waits for them. A new notice replaces it."""

    def __init__(self, services: Services, choices: Choices) -> None:
        super().__init__(services)
        self._choices = choices
        self._sender = DmSender(services)
        self._updating = self.scheduler.job("A direct message", self._update, at_once=MAX_CONCURRENT_DMS)

    async def come_online(self) -> None:
        for user_id in self._choices.pings:
            if user_id and self._choices.wants_dms(user_id):
                self._updating.start(user_id)

    def match_saved(self, match: Match) -> None:
        for seat in match.seats:
            if seat.user_id and self._choices.wants_dms(seat.user_id) and not match.is_private:
                delay = 0 if waiting.is_pinged(match, seat.user_id) else EDIT_DELAY_SECONDS
                self._updating.start(seat.user_id, after=delay)

    # At the table

    async def ping_audience(self, match: Match) -> Audience:
        seats = members(match.ping.seats)
        if match.ping.notice == Notice.TURN and self._wants_deadlines_only(match, seats[0]) and match.clock.is_quick:
            return Audience(match.ping.seats, ping_from=(match.clock.due or 0) - DEADLINE_PING_SECONDS)
        return Audience(mask_of([seat for seat in seats if not await self._skips_table_ping(match, seat)]))

    def _wants_deadlines_only(self, match: Match, seat: int) -> bool:
        """Return whether to ping only at the deadline. That needs a channel where the bot can post at any time."""
        return self._choices.pings.get(match.seats[seat].user_id) == Pings.DEADLINE and match.place.bot_can_post

    async def _skips_table_ping(self, match: Match, seat: int) -> bool:
        """Return whether the seat's player wants no ping for this notice, or gets it by DM."""
        if self._wants_deadlines_only(match, seat):
            return match.ping.notice in _NOT_A_DEADLINE
        user_id = match.seats[seat].user_id
        if not user_id or not self._choices.wants_dms(user_id):
            return False
        if waiting.needs_table_ping(match) or not waiting.is_worth_a_dm(match, user_id):
            return False
        box = await store.mailbox(self.db, user_id)
        return box is not None and (not match.clock.is_quick or self._gets_dm_at_once(box, match))

    def _gets_dm_at_once(self, box: Mailbox, match: Match) -> bool:
        """Return whether a DM has gone or can go now. A quick game cannot wait for the gap between DMs, or a queue."""
        if waiting.notice_id(match) in f"{box.told} {box.telling or ''}".split():
            return True
        return box.telling is None and self._sender.cooldown_left(box) <= 0 and not self._updating.is_full

    # By DM

    async def turn_on(self, person: Person, locale: str) -> None:
        """Turn DMs on, and send one as a test unless they have just had one. Raise DmRefused or FAILURES."""
        await self._sender.open(person, locale)
        if not self._choices.wants_dms(person.user_id):
            await self._sender.finish_sending(person.user_id, Priority.AWAITED)
            await self._sender.send(person.user_id, Priority.AWAITED, is_wanted=lambda box, games: True)
            await self._choices.choose_pings(person, Pings.BY_DM)
        self._updating.start(person.user_id)

    async def _update(self, user_id: int) -> None:
        try:
            if self._choices.wants_dms(user_id):
                await self._catch_up(user_id)
        except DmRefused:
            await self._fall_back_to_pings(user_id)

    async def _catch_up(self, user_id: int) -> None:
        def has_news(box: Mailbox, games: list[Match]) -> bool:
            return self._choices.wants_dms(user_id) and bool(waiting.worth_a_dm(user_id, games, but_for=box.told))

        box = await self._sender.finish_sending(user_id, Priority.DIRECT)
        if box is None:
            return
        games = await games_to_list(self.db, user_id)
        if has_news(box, games):
            wait = self._sender.cooldown_left(box)
            if wait <= 0:
                await self._sender.send(user_id, Priority.DIRECT, has_news)
                await self._sender.finish_sending(user_id, Priority.DIRECT)
                return
            self._updating.start(user_id, after=wait)
        await self._sender.edit(box, user_id, games)

    async def _fall_back_to_pings(self, user_id: int) -> None:
        """Ping at the tables instead of by DM. The refusal is stored last, so that a crash loses no ping."""
        box = await store.mailbox(self.db, user_id)
        if not self._choices.wants_dms(user_id):
            return
        self._choices.pings[user_id] = Pings.REFUSED
        for unsent in waiting.worth_a_dm(user_id, await games_to_list(self.db, user_id), box.told if box else ""):
            with suppress(Refusal):
                async with self.matches.changing(unsent.id) as match:
                    match.repeat_ping()
                    match.skip_redraw()
                self.delivery.queue_refresh(match)
        await store.note_refusal(self.db, user_id)
