"""Keeps each server's announcement of the day's puzzles current: how many solved them, and who has shared."""

from collections.abc import Callable
from datetime import date
from functools import partial

from bot.delivery.live_messages import LiveMessage
from bot.delivery.shared_messages import Drawing
from bot.feature import Feature
from bot.features.training import daily_screens, daily_store
from bot.features.training.daily_store import Announcement
from bot.features.training.tries import PUZZLE, PuzzleRecord, PuzzleResult, Try, day_of
from bot.gateway.messages import message
from bot.matches.model.values import Person, Place
from bot.services import Services, ServiceUser
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen


class Announcements(ServiceUser, Feature):
    """Edits today's announcement of any server on which it no longer shows what it should."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._updating = self.scheduler.job("Updating the day's puzzles", self._update)

    def check(self, guild_id: int) -> None:
        """Update the server's announcement in the background, if it is out of date."""
        self._updating.start(guild_id)

    async def redraw(self, guild_id: int | None) -> None:
        for each in [guild_id] if guild_id else await daily_store.announcing_servers(self.db, self._today()):
            self.check(each)

    async def accepts(self, guild_id: int, tried: Try, record: PuzzleRecord) -> bool:
        """Return whether the server has an announcement on which this result belongs."""
        is_todays = tried.purpose == PUZZLE and tried.task == self._today() and record.result == PuzzleResult.SOLVED
        channel_id, _ = await daily_store.daily_post(self.db, guild_id)
        return is_todays and bool(channel_id and await daily_store.announcement(self.db, guild_id, tried.task))

    async def add(self, guild_id: int, person: Person, tried: Try, record: PuzzleRecord) -> Announcement | None:
        """Put a shared result on the announcement, and return that. Return None if it turns out to be gone."""
        async with self.db.transaction() as transaction:
            await daily_store.note_solver(transaction, guild_id, person, tried, (self.clock.wall(), record.streak))
        await self._updating.run(guild_id)
        return await daily_store.announcement(self.db, guild_id, tried.task)

    async def drawing(self, guild_id: int, day: int) -> Callable[[RenderOptions], Screen]:
        """Return a function that draws the server's announcement of that day, as its rows now are."""
        results = await daily_store.results(self.db, guild_id, day)
        return partial(daily_screens.announcement, date.fromordinal(day), results)

    async def _note_who_is_named(self, guild_id: int, day: int, posted: Announcement) -> None:
        """Have the announcement drawn again if someone on it is erased, even once its day is over."""
        if user_ids := await daily_store.sharers(self.db, guild_id, day):
            place = Place(guild_id, posted.channel_id)
            await self.delivery.shared_messages.note(place, posted.message_id, f"puzzles:{day}", user_ids)

    async def draw_shared(self, guild_id: int, kind: str, argument: str) -> Drawing | None:
        """Draw an announcement after an erasure. Solvers are kept for two days, so an older one then names nobody."""
        if kind != "puzzles":
            return None
        day = int(argument)
        draw = await self.drawing(guild_id, day)
        return Drawing(lambda options: message(draw(options)), await daily_store.sharers(self.db, guild_id, day))

    async def remove_person(self, user_id: int, guild_id: int | None) -> None:
        for each in await daily_store.withdraw(self.db, user_id, guild_id):
            self.check(each)

    def _today(self) -> int:
        return day_of(self.clock.wall()).toordinal()

    async def _update(self, guild_id: int) -> None:
        """Edit the server's announcement if it is out of date. Forget one that cannot be edited."""
        today = self._today()
        posted = await daily_store.announcement(self.db, guild_id, today)
        if posted is None:
            return
        await self._note_who_is_named(guild_id, today, posted)
        draw = await self.drawing(guild_id, today)
        options = self.delivery.styles.of_server(guild_id)
        save = partial(daily_store.set_announcement, self.db, guild_id, today)
        if wait := await self.delivery.live_messages.update(LiveMessage(*posted, options, draw, save)):
            self._updating.start(guild_id, after=wait)
