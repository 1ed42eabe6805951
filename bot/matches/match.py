"""A match and its seats. A Match is read afresh for each action, changed, and saved or thrown away."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.matches.errors import Refusal
from bot.matches.progress import Progress
from rules_engine import GAMES, Game
from rules_engine.bits import mask_of, members


class Person(NamedTuple):
    user_id: int
    name: str


class Seat(NamedTuple):
    user_id: int | None = None
    """None for a computer, and for a person who has had their data erased."""
    name: str = ""
    computer: str | None = None
    """The level that plays this seat, from the start or since its owner left."""
    invited: bool = False
    """Kept for a person who has not yet said yes."""
    departure: int = 0
    """1 for the first seat to be left, 2 for the second; 0 if its owner is still there."""
    moved: bool = False
    offered: int = -1
    """The revision at which this seat last made an offer."""
    wants_rematch: bool = False
    place: int | None = None
    rating: int | None = None
    rating_change: int | None = None

    @property
    def began_as_person(self) -> bool:
        return self.computer is None or self.departure > 0

    @property
    def is_person(self) -> bool:
        return self.computer is None and not self.departure


@dataclass(slots=True)
class Match:
    """The fields are the columns of the same names, which the schema describes."""

    id: str
    game: str
    guild_id: int
    channel_id: int
    locale: str
    pace: str
    option: bool
    created_at: float
    active_at: float
    seats: tuple[Seat, ...]
    """In a lobby, the opener's comes first."""
    status: str = "open"
    ending: str | None = None
    ended_at: float | None = None
    rematch_id: str | None = None
    start: str | None = None
    progress: Progress | None = None
    revision: int = 0
    version: int = 0
    deadline: float | None = None
    reminders: int = 0
    overdue: bool = False
    think_at: float | None = None
    offer: str | None = None
    offer_seat: int = 0
    note: str | None = None
    """The latest thing to have happened that was not a move, done by `note_seat`."""
    note_seat: int = 0
    notice: str | None = None
    """What the seats in the bit set `notice_for` are to be pinged about. `notice_no` counts the notices."""
    notice_for: int = 0
    notice_no: int = 0
    message_id: int | None = None
    shown: int = -1
    ping_id: int | None = None
    ping_no: int = 0

    entries: list[tuple[int, int, str, str]] = field(default_factory=list)
    """The log rows of the action in hand: revision, seat, kind and entry."""
    turn_passed: bool = False
    """Whether the action in hand gave the turn to another seat, or ended the match."""

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def live(self) -> bool:
        return self.ended_at is None

    @property
    def playing(self) -> bool:
        return self.status == "playing"

    @property
    def under_way(self) -> Progress:
        if self.progress is None:
            raise Refusal("not_started")
        return self.progress

    @property
    def turn(self) -> int:
        return self.under_way.state.turn

    @property
    def people(self) -> list[int]:
        """The seats that a person is playing."""
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    @property
    def solo(self) -> bool:
        return len(self.people) == 1

    @property
    def outlives_a_leaver(self) -> bool:
        """Whether the game goes on if one more person leaves: it needs a person, and two seats not left."""
        return len(self.people) > 1 and sum(not seat.departure for seat in self.seats) > 2

    @property
    def called(self) -> list[Seat]:
        """The seats that the notice is for."""
        return [self.seats[number] for number in members(self.notice_for)] if self.notice else []

    def seat_of(self, user_id: int) -> int | None:
        """The seat that this person plays. Someone who has left is a spectator."""
        for number, seat in enumerate(self.seats):
            if seat.user_id == user_id and not seat.departure:
                return number
        return None

    def require_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("not_seated")
        return seat

    def require_playing(self) -> None:
        if not self.playing:
            raise Refusal("not_started" if self.live else "over")

    def change_seat(self, number: int, **changes: Any) -> None:
        self.seats = (*self.seats[:number], self.seats[number]._replace(**changes), *self.seats[number + 1 :])

    def log(self, seat: int, kind: str, entry: str) -> None:
        self.revision += 1
        self.entries.append((self.revision, seat, kind, entry))

    def call(self, notice: str, seats: list[int]) -> None:
        """Ping these seats, in place of any earlier ping."""
        self.notice, self.notice_for = (notice if seats else None), mask_of(seats)
        self.notice_no += bool(seats)
