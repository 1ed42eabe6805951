"""A match. It is read afresh for each action, changed through its methods, and then saved or thrown away."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.matches.errors import Refusal
from bot.matches.kinds import Ending, Grade, LogKind, Note, Notice, Offer, Pace, Purpose, Status, Unrated
from bot.matches.place import Place, PlaceKind
from bot.matches.progress import Progress
from bot.matches.seat import Person, Seat
from rules_engine import GAMES, Game, State
from rules_engine.ai import Level
from rules_engine.bits import mask_of, members

__all__ = ["LogRow", "Match", "Person", "Player", "Seat"]


class LogRow(NamedTuple):
    """One row of a match's log."""

    revision: int
    seat: int
    kind: LogKind
    entry: str
    """The move; or the number of moves undone; or why the seat was left."""


@dataclass(slots=True)
class Match:
    """One game at one table, from its challenge to its result. Most fields are the columns of the same names."""

    id: str
    game: str
    guild_id: int
    channel_id: int
    locale: str
    pace: Pace
    option: bool
    """Whether the game's one optional rule is on."""
    created_at: float
    active_at: float
    """When the clock was last started, or a move last made."""
    seats: tuple[Seat, ...]
    """In a lobby, the opener's comes first."""
    status: Status = Status.OPEN
    ending: Ending | None = None
    ended_at: float | None = None
    rematch_id: str | None = None
    start: str | None = None
    """The position that the game began in."""
    progress: Progress | None = None
    revision: int = 0
    """The number of rows in the log."""
    version: int = 0
    """Goes up with every change that the table shows."""
    deadline: float | None = None
    reminders: int = 0
    """How many times the player has been pinged in this turn."""
    overdue: bool = False
    think_at: float | None = None
    """When the computer whose turn it is may begin."""
    offer: Offer | None = None
    offer_seat: int = 0
    note: Note | None = None
    note_seat: int = 0
    notice: Notice | None = None
    """What the seats in the bit set `notice_for` are to be pinged about."""
    notice_for: int = 0
    notice_no: int = 0
    """Counts the notices, so that each is sent once."""
    message_id: int | None = None
    """The table's message."""
    shown: int = -1
    """The version that the table is known to show."""
    ping_id: int | None = None
    ping_no: int = 0
    """The number of the last notice that was sent."""
    entries: list[LogRow] = field(default_factory=list)
    """Not stored: the log rows of the action in hand."""
    turn_passed: bool = False
    """Not stored: whether the action in hand gave the turn to another seat, or ended the match."""
    place_kind: PlaceKind = PlaceKind.CHANNEL
    turn_began: int = 0
    """The revision at which the turn under way began."""
    extended: bool = False
    """Whether this turn has had its one extension."""
    ping_table_id: int | None = None
    """The table that the ping links to."""
    offer_votes: int = 0
    """The bit set of the seats that have agreed to the offer so far."""
    purpose: Purpose | None = None
    """Only a private match has one."""
    task: int = 0
    """A lesson's number from 0, or a puzzle's day as `date.toordinal` counts it."""
    grade: Grade | None = None
    sequel: "Match | None" = None
    """Not stored: the rematch that the action in hand began. The two are saved together."""
    table_unchanged: bool = False
    """Not stored: whether the action in hand changed nothing that the table shows."""
    just_ended: bool = False
    """Not stored: whether the action in hand ended the match."""
    aided: bool = False
    """Whether someone who played alone against computers had a hint or a takeback."""
    unrated: Unrated | None = None

    # Questions

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, self.locale, self.place_kind)

    @property
    def live(self) -> bool:
        """Whether it is open or being played."""
        return self.ended_at is None

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def is_private(self) -> bool:
        return self.place_kind == PlaceKind.PRIVATE

    @property
    def is_exercise(self) -> bool:
        """Whether it is a lesson or a puzzle."""
        return self.purpose in (Purpose.LESSON, Purpose.PUZZLE)

    @property
    def can_count(self) -> bool:
        """Whether it is a whole game, rather than one from a set position."""
        return self.purpose in (None, Purpose.PRACTICE)

    @property
    def awaited_votes(self) -> list[int]:
        """The seats that have still to agree to the offer."""
        return [
            number for number in self.people if number not in members(self.offer_votes) and number != self.offer_seat
        ]

    def require_progress(self) -> Progress:
        if self.progress is None:
            raise Refusal("not_started")
        return self.progress

    @property
    def state(self) -> State:
        """The whole position, secrets included."""
        return self.require_progress().state

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def people(self) -> list[int]:
        """The seats that a person is playing."""
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    @property
    def solo(self) -> bool:
        return len(self.people) == 1

    @property
    def opponents(self) -> list[int]:
        """The people whose turn it is not."""
        return [number for number in self.people if number != self.turn]

    @property
    def claimable(self) -> bool:
        """Whether someone is late, and another person is being kept waiting."""
        return bool(self.overdue) and not self.solo

    @property
    def outlives_a_leaver(self) -> bool:
        """Whether the game goes on if one more person leaves: it needs a person, and two seats not left."""
        remaining = [seat for seat in self.seats if not seat.departure]
        return len(self.people) > 1 and len(remaining) > 2

    @property
    def pinged_seats(self) -> list[Seat]:
        """The seats that the notice is for."""
        if self.notice is None:
            return []
        return [self.seats[number] for number in members(self.notice_for)]

    def seat_of(self, user_id: int) -> int | None:
        """The seat that this person plays. Someone who has left is a spectator."""
        for number, seat in enumerate(self.seats):
            if seat.user_id == user_id and not seat.departure:
                return number
        return None

    def original_seat_of(self, user_id: int) -> int | None:
        """The seat that this person began in, even if they have left it."""
        return next((number for number, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def require_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("not_seated")
        return seat

    def require_playing(self) -> None:
        if not self.playing:
            raise Refusal("not_started" if self.live else "over")

    # The lobby

    def add_seat(self, seat: Seat) -> None:
        self.seats = (*self.seats, seat)

    def remove_seat(self, number: int) -> None:
        self.stop_pinging(number)
        pinged = self.pinged_seats
        self.seats = (*self.seats[:number], *self.seats[number + 1 :])
        self.notice_for = mask_of(index for index, seat in enumerate(self.seats) if seat in pinged)

    def take_kept_seat(self, number: int, name: str) -> None:
        self.stop_pinging(number)
        self._put(number, self.seats[number]._replace(invited=False, name=name))

    def pass_to(self, number: int) -> None:
        """The opener leaves, and this seat's owner becomes the opener."""
        others = [seat for index, seat in enumerate(self.seats) if index not in (0, number)]
        self.seats = (self.seats[number], *others)
        self.ping(Notice.OPENER, [0])

    def set_level(self, number: int, level: Level) -> None:
        self._put(number, self.seats[number]._replace(computer=level))

    def begin(self, seats: Sequence[Seat], state: State, memory: Iterable[str] = ()) -> None:
        """Start the game from `state`, with the seats in this order."""
        self.seats = tuple(seats)
        self.status = Status.PLAYING
        self.start = str(state)
        self.progress = Progress(state, memory=memory)
        self.begin_turn()

    # Moves

    def play(self, move: str) -> None:
        """Play one move, of a player or of chance. Raises IllegalMove."""
        seat = self.turn
        self.require_progress().play(move)
        self.log(seat, LogKind.MOVE, move)
        if self.turn != seat:
            self._pass_turn()

    def note_move_by(self, number: int) -> None:
        """A person who moves has seen the table's note, and needs no ping."""
        self.note = None
        self.stop_pinging(number)
        if not self.seats[number].moved:
            self._put(number, self.seats[number]._replace(moved=True))

    def rewind(self, seat: int, count: int, whole: Progress) -> None:
        """Take back the last `count` moves of `whole`, which is the game from its start."""
        turn = self.turn
        self.progress = Progress(whole.anchor, whole.moves[:-count])
        self.log(seat, LogKind.UNDO, str(count))
        if self.turn != turn:
            self.begin_turn()

    def begin_turn(self) -> None:
        """The turn under way begins afresh, and no earlier ping applies."""
        self.notice = None
        self._pass_turn()

    def note_aid(self) -> None:
        self.aided = True

    def leave(self, number: int, how: Ending, stand_in: Level | None) -> None:
        """The seat's owner leaves. If the game goes on, `stand_in` takes over."""
        departure = 1 + max(seat.departure for seat in self.seats)
        self._put(number, self.seats[number]._replace(departure=departure, computer=stand_in))
        self.require_progress().note_departure(number, how)
        self.log(number, LogKind.LEAVE, how)
        self.add_note(Note(how), number)
        self.drop_offer()
        self.stop_pinging(number)
        if self.solo:
            self.notice = None
        if number == self.turn:
            self._pass_turn()

    def log(self, seat: int, kind: LogKind, entry: str) -> None:
        self.revision += 1
        self.entries.append(LogRow(self.revision, seat, kind, entry))

    def _pass_turn(self) -> None:
        self.turn_passed = True
        self.turn_began = self.revision

    # Offers, notes and pings

    def make_offer(self, number: int, offer: Offer) -> None:
        self._put(number, self.seats[number]._replace(offered=self.revision))
        self.offer = offer
        self.offer_seat = number
        self.offer_votes = 0
        self.ping(Notice(offer), [other for other in self.people if other != number])

    def agree_to_offer(self, number: int) -> None:
        self.offer_votes |= 1 << number

    def slow_down(self) -> None:
        self.pace = Pace.DAILY

    def drop_offer(self) -> None:
        if self.offer and self.notice == Notice(self.offer):
            self.notice = None
        self.offer = None

    def add_note(self, note: Note, seat: int) -> None:
        self.note = note
        self.note_seat = seat

    def ping(self, notice: Notice, seats: list[int]) -> None:
        """Ping these seats, in place of any earlier ping."""
        self.notice_for = mask_of(seats)
        self.notice = notice if seats else None
        if seats:
            self.notice_no += 1

    def stop_pinging(self, number: int) -> None:
        """Withdraw the ping, if this seat is among those that it is for."""
        if number in members(self.notice_for):
            self.notice = None

    # Time

    def note_activity(self, now: float, think_at: float | None) -> None:
        """`think_at` is when the computer may begin, or None if a person is to act."""
        self.active_at = now
        self.think_at = think_at

    def start_clock(self, now: float, deadline: float | None) -> None:
        self.active_at = now
        self.deadline = deadline
        self._end_lateness()
        self.extended = False
        self.reminders = 0

    def postpone(self, deadline: float) -> None:
        """Move the deadline through no doing of the player's."""
        self.deadline = deadline
        self._end_lateness()

    def extend(self, deadline: float) -> None:
        """Give a late player who has come back a little longer."""
        self.postpone(deadline)
        self.extended = True

    def run_out_of_time(self) -> None:
        self.overdue = True
        if self.claimable:
            self.ping(Notice.CLAIM, self.opponents)

    def _end_lateness(self) -> None:
        self.overdue = False
        if self.notice == Notice.CLAIM:
            self.notice = None

    def remind(self, count: int) -> None:
        """Send one ping for `count` reminders that are due."""
        self.reminders += count
        self.ping(Notice.TURN if self.reminders == 1 else Notice.HURRY, [self.turn])

    # The end

    def close(self, ending: Ending, now: float) -> None:
        """End without a result."""
        self.status = Status.CLOSED
        self.ending = ending
        self.ended_at = now
        self.just_ended = True
        self.deadline = None
        self.overdue = False
        self.think_at = None
        self.offer = None
        self.notice = None

    def finish(self, ending: Ending, now: float, places: Iterable[int]) -> None:
        self.close(ending, now)
        self.status = Status.FINISHED
        self.turn_passed = True
        self.seats = tuple(seat._replace(place=place) for seat, place in zip(self.seats, places, strict=True))

    def give_grade(self, grade: Grade, now: float) -> None:
        self.grade = grade
        if self.live:
            self.close(Ending.GRADED, now)

    def record_turns(self, counts: Iterable[int]) -> None:
        self.seats = tuple(seat._replace(turns=turns) for seat, turns in zip(self.seats, counts, strict=True))

    def record_rating(self, number: int, rating: int, change: int) -> None:
        self._put(number, self.seats[number]._replace(rating=rating, rating_change=change))

    def leave_unrated(self, reason: Unrated) -> None:
        self.unrated = reason

    def wish_for_rematch(self, number: int, until: float) -> None:
        self._put(number, self.seats[number]._replace(wants_rematch=True, wish_ends=until))

    def drop_wish(self, number: int) -> None:
        self._put(number, self.seats[number]._replace(wants_rematch=False, wish_ends=None))

    def follow_with(self, rematch: "Match") -> None:
        self.sequel = rematch
        self.rematch_id = rematch.id
        self.notice = None

    # Saving

    def keep_table(self) -> None:
        """Say that the action in hand gives no reason to draw the table again."""
        self.table_unchanged = True

    def raise_version(self) -> None:
        """Only `MatchStore.changing` calls this, once for each action."""
        if not self.table_unchanged:
            self.version += 1

    # Copies, for drawing

    def without_secrets(self) -> "Match":
        """A copy that holds no position and no move."""
        return replace(self, progress=None, start=None, entries=[], sequel=None)

    def before_its_end(self) -> "Match":
        """A copy that is still being played, with everyone in their seat."""
        seats = [seat._replace(departure=0, computer=None) if seat.departure else seat for seat in self.seats]
        return replace(self, status=Status.PLAYING, ending=None, ended_at=None, note=None, seats=tuple(seats))

    def _put(self, number: int, seat: Seat) -> None:
        self.seats = (*self.seats[:number], seat, *self.seats[number + 1 :])

    # Kept for programs written against release 1

    def change_seat(self, number: int, **changes: Any) -> None:
        self._put(number, self.seats[number]._replace(**changes))

    call = ping
    called = pinged_seats
    under_way = property(require_progress)


class Player(NamedTuple):
    """A seat of a match, to be named in a refusal as the table names it."""

    match: Match
    seat: int
