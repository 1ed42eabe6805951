"""One event in the club, which people take part in by its buttons."""

from bot.features.events import standings, store
from tests import simulator
from tests.club import buttons, words

MINUTE = 60
HOUR = 3600
DAY = 24 * HOUR
BREATH = 11
"""Seconds in which the free are paired, and the event's message catches up."""


class Evening:
    def __init__(self, club):
        self.club = club

    async def open(self, kind="arena", people=(), organiser=None, **options):
        reply = await self.club.slash(organiser or self.club.mod, f"event {kind}", **{"game": "lbf", **options})
        self.id = int(buttons(reply, "event_join")[0]["custom_id"].rpartition(":")[2].rstrip(","))
        for who in people:
            await self.tap(who, "Join")
        return reply

    async def start(self, kind="arena", count=2, **options):
        """With the first so many of the club's people."""
        await self.open(kind, self.club.people[:count], **options)
        await self.tap(self.club.mod, "Start now")
        await self.wait()

    async def wait(self, seconds=BREATH):
        await self.club.env.advance_time(seconds)

    def messages(self):
        return [each for each in self.club.tables() if words(each).startswith(("### 🏟️", "### 📅"))]

    @property
    def message(self):
        return self.messages()[0]

    @property
    def says(self):
        return words(self.message)

    async def tap(self, who, label, message=None):
        """Returns the private reply."""
        result = await who.click(message or self.message, label=label)
        assert result.acknowledged
        return (result.followups or [result.response])[-1]

    async def stored(self):
        return await store.read(self.club.bot.db, self.id)

    async def matches(self, live=True):
        event = await self.stored()
        return [await self.club.bot.matches.get(game.match_id) for game in (event.live_games if live else event.games)]

    async def pairs(self):
        """Of the games in progress."""
        return {frozenset(seat.name for seat in match.seats) for match in await self.matches()}

    async def points(self):
        groups = standings.by_group(await self.stored()).values()
        return {line.entrant.person.name if line.entrant else None: line.points for lines in groups for line in lines}

    def thread_of(self, match):
        return next(thread for thread in self.club.channel.threads if thread.id == match.place.channel_id)

    async def game_of(self, who, other=None):
        """The thread of their game in progress, and its players in their seats' order."""
        wanted = {who.id, (other or who).id}
        thread = self.thread_of(next(match for match in await self.matches() if wanted <= set(match.user_ids)))
        return thread, await self.club.seated(thread)

    async def resign(self, who, other=None, turns=2):
        thread, _ = await self.game_of(who, other)
        await self.club.skip_turns(turns, thread)
        await self.club.resign(who, thread)
        return thread

    async def settle_in(self):
        """Everyone makes their first move, so that only their bank of time runs."""
        for match in await self.matches():
            thread = self.thread_of(match)
            while not all(seat.moved for seat in (await self.club.match(thread)).seats):
                await self.club.tap_something(thread)

    def pinged_in(self, channel=None):
        return [simulator.pinged(ping) for ping in self.club.pings(channel)]
