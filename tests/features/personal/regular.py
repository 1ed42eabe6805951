"""Ann, who has her own settings and several games going."""

from bot.features.personal.dm_sender import DM_COOLDOWN_SECONDS
from tests import simulator
from tests.club import buttons
from tests.diagrams import lbf

HOUR = 3600
DAY = 24 * HOUR


class Regular:
    def __init__(self, club):
        self.club = club
        self.dm_channel = club.ann.user.dm_channel

    async def choose(self, *labels):
        me = await self.club.slash(self.club.ann, "me")
        for label in labels:
            await self.club.tap(self.club.ann, me, label)
        return me

    async def ask_for_dms(self):
        """And wait until the rest after the first one is over."""
        await self.choose("By DM")
        await self.rest()

    async def rest(self):
        await self.club.env.advance_time(DM_COOLDOWN_SECONDS + 1)

    def dms(self):
        return self.club.public(self.dm_channel)

    def dm_requests(self, method=None):
        there = f"/channels/{self.dm_channel.id}/"
        return [each for each in self.club.env.http_requests if there in each.path and method in (None, each.method)]

    def pinged(self, channel, place=None):
        return any(self.club.ann.id in simulator.pinged(ping) for ping in (place or self.club).pings(channel))

    async def game(self, place=None, pace="daily", position=None):
        """A game of Little Big Fish in a new channel, in which it is Bob's turn. Returns the channel."""
        place = place or self.club
        channel = place.guild.create_text_channel(f"table-{len(place.guild.channels)}")
        await self.club.env.settle()
        await place.slash(place.ann, "lbf start", channel, pace=pace)
        await place.tap(place.bob, place.table(channel), "Accept")
        await self.seat(place.bob, channel)
        await place.arrange(position or lbf("Sd1"), channel)
        return channel

    async def seat(self, first, channel):
        """Put this person in the first seat, and take back the ping of the start."""
        async with self.club.bot.matches.changing((await self.club.match(channel)).id) as match:
            match.seats = tuple(sorted(match.seats, key=lambda seat: seat.user_id != first.id))
            match.withdraw_ping()

    async def bob_plays(self, channel, place=None):
        place = place or self.club
        await place.slash(place.bob, "lbf move", channel, move="d1 f1 d1")

    async def ann_plays(self, channel):
        await self.club.slash(self.club.ann, "lbf move", channel, move="f6 d6 f6")

    async def waiting_game(self, place=None, **options):
        """One in which it has just become Ann's turn."""
        channel = await self.game(place, **options)
        await self.club.env.advance_time(1)  # So that no two have the same deadline.
        await self.bob_plays(channel, place)
        return channel

    async def next_game(self):
        """From `/games` in her conversation with the bot."""
        ann = self.club.ann.user
        listing = await self.club.slash(ann, "games")
        await self.club.tap(ann, listing, "Next game")
        return listing

    async def tap_a_move(self, panel, who=None):
        who = who or self.club.ann.user
        if not buttons(panel, "play"):
            await self.club.tap(who, panel, custom_id=buttons(panel, "look")[0]["custom_id"])
        plain = [each for each in buttons(panel, "play") if "·" not in each["label"]] or buttons(panel, "play")
        await self.club.tap(who, panel, custom_id=plain[0]["custom_id"])

    async def play_turn(self, panel, channel, who=None):
        while (await self.club.match(channel)).is_turn_of(self.club.ann.id):
            assert shown_match(panel) == (await self.club.match(channel)).id
            await self.tap_a_move(panel, who)


def shown_match(panel):
    return buttons(panel, "more")[0]["custom_id"].split(":")[1]
