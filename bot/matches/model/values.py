"""The small values that make up a match: its seats, its place, its messages, its offer and its terms."""

from enum import StrEnum
from typing import NamedTuple

from bot.matches.model.kinds import Notice, Offer
from bot.store.matches import NO_SERVER
from rules_engine.ai import Level
from rules_engine.bits import contains


class Person(NamedTuple):
    """A Discord user, with the name that they go by where they are playing."""

    user_id: int
    name: str


class Seat(NamedTuple):
    """One place at the table: who has it, and how they have fared."""

    user_id: int | None = None
    """The person's id, or None for a computer and for someone whose data has been erased."""
    name: str = ""
    computer: Level | None = None
    """The level that plays this seat, from the start or since its owner left."""
    invited: bool = False
    """Whether it is reserved for a person who has not yet accepted."""
    departure: int = 0
    """The order of leaving: 1 for the first seat to be left, 2 for the second, and 0 if its owner is still there."""
    moved: bool = False
    offered: int = -1
    """The revision at which this seat last made an offer."""
    wants_rematch: bool = False
    place: int | None = None
    """Its place in the result, where 1 is a winner. None until the match is finished."""
    rating: int | None = None
    rating_change: int | None = None
    turns: int | None = None
    """How many turns its owner played after the set-up. None until the match finishes, and in release 1's rows."""
    wish_ends: float | None = None
    """When its request for a rematch lapses."""
    present: bool = False
    """Whether its owner has said that they are at an organised game, in which they cannot move yet."""
    live_until: float | None = None
    """If its owner chose no pace, the time until which they are taken to be still there, and ready to play live."""
    is_new: bool = False
    """Whether its owner had never finished a game of this kind when they were seated."""
    away_until: float | None = None
    provisional: bool = False
    """Whether `rating` was still provisional."""
    tips: str | None = None
    """The tips that its owner has been shown, with spaces between. Like `name`, it is read with the match."""

    @property
    def began_as_person(self) -> bool:
        return self.computer is None or self.departure > 0

    @property
    def is_person(self) -> bool:
        """Whether a person is still playing this seat."""
        return self.computer is None and not self.departure

    @property
    def has_stand_in(self) -> bool:
        """Whether its owner left, and the computer played on."""
        return self.computer is not None and self.departure > 0


class PlaceKind(StrEnum):
    """How the bot can reach a match's players."""

    CHANNEL = "channel"
    """A server that has the bot, or the bot's own direct messages."""
    GUEST = "guest"
    """A conversation between people, or a server that lacks the bot. There it can only answer interactions."""
    PRIVATE = "private"
    """One person's ephemeral panel, wherever they are. Such a match has no table, and holds no channel."""


class ThreadWait(StrEnum):
    """The state of a request for a thread."""

    ASKED = "asked"
    SLOW = "slow"
    REFUSED = "refused"


class Place(NamedTuple):
    """A channel, with the language in which a match there begins."""

    guild_id: int
    """The server's id, or NO_SERVER in a direct message."""
    channel_id: int
    locale: str = "en"
    kind: PlaceKind = PlaceKind.CHANNEL
    thread_wait: ThreadWait | None = None
    """The state of its thread, while a match waits for one. Until then it has no table, channel or running clock."""

    @property
    def on_server(self) -> bool:
        return self.guild_id != NO_SERVER

    @property
    def bot_can_post(self) -> bool:
        """Whether the bot can use its own token here. Elsewhere it can only answer interactions."""
        return self.kind == PlaceKind.CHANNEL

    @property
    def is_bots_dm(self) -> bool:
        """Whether it is one person's direct messages with the bot, which nobody else sees."""
        return self.kind == PlaceKind.CHANNEL and not self.on_server

    @property
    def in_server_channel(self) -> bool:
        return self.kind == PlaceKind.CHANNEL and self.on_server


PRIVATE_PLACE = Place(NO_SERVER, channel_id=0, kind=PlaceKind.PRIVATE)


class Ping(NamedTuple):
    """Who is to be pinged, and why. With no `notice`, nobody is."""

    notice: Notice | None = None
    seats: int = 0
    """The seats to ping, as a bit set."""
    number: int = 0
    """A count of the notices so far, so that each is sent once."""

    def is_for(self, seat: int) -> bool:
        return self.notice is not None and contains(self.seats, seat)


class Posted(NamedTuple):
    """A match's messages, as Discord is known to have them. Only `delivery` changes this, and only in the database."""

    table_id: int | None = None
    version: int = -1
    """The version of the match that the table shows."""
    ping_id: int | None = None
    ping_number: int = 0
    """The number of the last notice that was dealt with."""
    ping_table_id: int | None = None
    """The table that the ping links to."""

    def lacks(self, ping: Ping) -> bool:
        """Return whether this ping has yet to be sent or skipped."""
        return ping.notice is not None and self.ping_number != ping.number

    @property
    def ping_links_to_old_table(self) -> bool:
        return self.table_id is not None and self.ping_table_id not in (None, self.table_id)


class Proposal(NamedTuple):
    """An offer, who made it, and who has agreed. With no `offer`, there is none."""

    offer: Offer | None = None
    seat: int = 0
    votes: int = 0
    """The bit set of the seats that have agreed so far."""

    def awaits(self, seat: int) -> bool:
        return seat != self.seat and not contains(self.votes, seat)

    def lapses_at_move_by(self, seat: int) -> bool:
        """Return whether this seat's move cancels the offer. A draw outlasts its maker's moves, and a pace any move."""
        return self.offer == Offer.TAKEBACK or (self.offer == Offer.DRAW and seat != self.seat)


class Terms(NamedTuple):
    """The special rules of an event's game. Any other match has the defaults."""

    organised: bool = False
    """Whether it is an event's. Then lateness loses by itself, there is no rematch, and no limit on matches applies."""
    table_number: int | None = None
    """The number that its thread is named for, in place of its players, so that other games can follow it there."""
    closes_at: float | None = None
    """When it will be lost by whoever has used more time. It is set once the table should announce that."""
