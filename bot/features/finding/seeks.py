"""Begins and ends seeks, and updates the seeker's private reply, their public line and the server's panels to match."""

from collections.abc import Sequence
from functools import partial

from cachetools import LRUCache
from discord import Interaction

from bot.feature import Feature
from bot.features.finding import line_store, screens, store
from bot.features.finding.buttons import Sought
from bot.features.finding.lines import Lines
from bot.features.finding.store import Seek
from bot.matches.model.clock import STILL_HERE_SECONDS
from bot.matches.model.match import Match
from bot.matches.model.values import Person, Place
from bot.runtime.refusal import Refusal
from bot.runtime.time import DAY, MINUTE
from bot.services import Services, ServiceUser
from bot.store.database import Transaction

QUICK_SEEK_SECONDS = 15 * MINUTE - 10
"""A fast or live seek lapses just before the 15 minutes end in which its reply can be edited to say so."""
DAILY_SEEK_SECONDS = 3 * DAY


def live_until(seek: Seek) -> float:
    """Return until when someone who seeks any pace is taken to be still there."""
    return seek.lapses_at - DAILY_SEEK_SECONDS + STILL_HERE_SECONDS


class Seeks(ServiceUser, Feature):
    """Adds, ends and expires seeks. Nothing else writes them."""

    def __init__(self, services: Services, lines: Lines) -> None:
        super().__init__(services)
        self.lines = lines
        self._ended_by: LRUCache[str, list[Seek]] = LRUCache(1000)
        """By match, the seeks that its save is about to end."""
        self._lapsing = self.scheduler.job("Ending the seeks that have lapsed", self._lapse_those_due)

    async def come_online(self) -> None:
        self._lapsing.start()

    async def add(
        self, person: Person, place: Place, sought: Sought, line_in: Place, at_the_front: bool = False
    ) -> Seek | None:
        """Store a seek, or return None if they have such a game already. One transaction does both, to avoid a race.

        Their line is to be in `line_in`. It is posted once the matchmaker has found nobody for them.
        """
        now = self.clock.wall()
        lapses_at = now + (QUICK_SEEK_SECONDS if sought.pace.is_quick else DAILY_SEEK_SECONDS)
        async with self.db.transaction() as transaction:
            if await store.already_found(transaction, place.guild_id, person.user_id, sought, now):
                return None
            seek = await store.add(transaction, Seek(0, person, place, sought, 0 if at_the_front else now, lapses_at))
            await line_store.replace(transaction, line_in, person.user_id)
        self.delivery.expiring_messages.catch_up()
        self._lapsing.start(at=self.clock.of(lapses_at))
        return seek

    async def answer(self, interaction: Interaction, seek: Seek) -> None:
        """Reply that the search is on, in a message that is edited when the seek ends."""
        screen = screens.looking(seek.sought, seek.lapses_at, self.delivery.styles.private(interaction))
        await self.delivery.status_replies.answer(interaction, seek.subject, screen)

    async def end(self, seeks: Sequence[Seek], why: str) -> None:
        """Delete the seeks, and tell their people. `why` is a key under `find.ended` in the catalogues."""
        for seek in seeks:
            line = await self.lines.showing(seek) if why == "lapsed" else None
            async with self.db.transaction() as transaction:
                if await store.delete(transaction, [seek]) and line:
                    await line_store.note_lapse(transaction, line, seek.sought, self.clock.wall())
            self._show_ended(seek, why)

    async def take(
        self, seeks: Sequence[Seek], now_busy: Sequence[int], transaction: Transaction, match_id: str
    ) -> None:
        """Delete seeks in the transaction that seats their people, or refuse if one has ended.

        `now_busy` are those whom it gives a fast or live game. Their other seeks for one end too.
        """
        if not await store.delete(transaction, seeks):
            raise Refusal("moved_on")
        await self._end_quick_seeks(transaction, now_busy, match_id)

    def point_to(self, seeks: Sequence[Seek], match: Match) -> None:
        for seek in seeks:
            self.delivery.status_replies.move_to_match(seek.subject, match)
            self._update_public_messages(seek)

    async def write_at_start(self, transaction: Transaction, match: Match) -> None:
        if match.clock.is_quick:
            await self._end_quick_seeks(transaction, match.user_ids, match.id)

    async def _end_quick_seeks(self, transaction: Transaction, user_ids: Sequence[int], match_id: str) -> None:
        for user_id in user_ids:
            if others := [seek for seek in await store.of_person(transaction, user_id) if seek.sought.pace.is_quick]:
                await store.delete(transaction, others)
                self._ended_by.setdefault(match_id, []).extend(others)

    def match_saved(self, match: Match) -> None:
        for seek in self._ended_by.pop(match.id, ()):
            self._show_ended(seek, "playing")

    async def remove_person(self, user_id: int, guild_id: int | None) -> None:
        seeks = await store.of_person(self.db, user_id)
        await self.end([seek for seek in seeks if guild_id in (None, seek.place.guild_id)], "stopped")

    async def _lapse_those_due(self) -> None:
        if seeks := await store.next_to_lapse(self.db):
            await self.end([seek for seek in seeks if seek.lapses_at <= self.clock.wall()], "lapsed")
            self._lapsing.start(at=self.clock.of(seeks[0].lapses_at))

    def _show_ended(self, seek: Seek, why: str) -> None:
        self.delivery.status_replies.conclude(seek.subject, partial(screens.ended, seek.sought, why))
        self._update_public_messages(seek)

    def _update_public_messages(self, seek: Seek) -> None:
        self.lines.check(seek.place.guild_id, seek.person.user_id)
        self.delivery.expiring_messages.catch_up()
        self.delivery.play_panels.note_news(seek.place.guild_id)
