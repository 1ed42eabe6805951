"""The public part of a match. `Match` adds the secrets to this, and `PublicMatch` adds nothing."""

from dataclasses import dataclass

from bot.matches.model.clock import SLOW_THREAD_SECONDS, Clock
from bot.matches.model.kinds import BoardPurpose, Ending, Note, Pace, Purpose, Status, Unrated
from bot.matches.model.values import Ping, Place, PlaceKind, Posted, Proposal, Seat, Terms, ThreadWait
from bot.runtime.refusal import Refusal
from rules_engine import GAMES, Game

_BOARD_PURPOSES = frozenset(BoardPurpose)


@dataclass(slots=True, kw_only=True)
class MatchFacts:
    """One game at one table, from its challenge to its result, without its position and its moves."""

    id: str
    game: str
    option: bool
    """Whether the game's one optional rule is on."""
    created_at: float
    place: Place
    seats: tuple[Seat, ...]
    """The seats in turn order. In a lobby, the opener's comes first."""
    clock: Clock
    proposal: Proposal = Proposal()
    ping: Ping = Ping()
    posted: Posted = Posted()
    terms: Terms = Terms()
    purpose: str | None = None
    """What a private match is for: a Purpose, or a name that a feature chooses. Other matches have None."""
    status: Status = Status.OPEN
    ending: Ending | None = None
    ended_at: float | None = None
    rematch_id: str | None = None
    revision: int = 0
    """The number of rows in the log."""
    turn_began: int = 0
    """The revision at which the turn under way began."""
    version: int = 0
    """A counter that goes up with every change that the table shows."""
    note: Note | None = None
    note_seat: int = 0
    aided: bool = False
    """Whether someone who played alone against computers had a hint or a takeback."""
    unrated: Unrated | None = None
    found: bool = False
    """Whether the bot brought its people together. Then its lobby starts by itself, and a no-show calls it off."""

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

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
        return self.place.kind == PlaceKind.PRIVATE

    @property
    def is_guided(self) -> bool:
        """Whether a feature runs it, in place of the computers, the hints and the usual ending."""
        return self.purpose not in (None, Purpose.PRACTICE, Purpose.RETRY)

    @property
    def is_explored(self) -> bool:
        """Whether its one person sees every hand, and moves for every side and for chance. It never finishes."""
        return self.purpose in _BOARD_PURPOSES

    @property
    def can_count(self) -> bool:
        """Whether it is a whole game, rather than one from a set position."""
        return self.purpose in (None, Purpose.PRACTICE)

    @property
    def people(self) -> list[int]:
        """The seats that a person is playing."""
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    @property
    def user_ids(self) -> list[int]:
        """The ids of the people who are playing, or who have a seat reserved."""
        return [seat.user_id for seat in self.seats if seat.user_id and seat.is_person]

    @property
    def original_user_ids(self) -> list[int]:
        """The ids of the people who began in a seat, even if they have left it, unless they have been erased."""
        return [seat.user_id for seat in self.seats if seat.user_id]

    @property
    def solo(self) -> bool:
        return len(self.people) == 1

    @property
    def is_untimed(self) -> bool:
        """Whether one person plays it against computers, with no fast clock. Then their deadline means nothing."""
        return self.playing and self.solo and not self.clock.banks

    @property
    def has_open_pace(self) -> bool:
        """Whether none of its people chose the pace, and it is not yet daily."""
        nobody_chose = all(seat.live_until is not None for seat in self.seats if seat.is_person and not seat.invited)
        return nobody_chose and self.clock.pace in (Pace.ANY, Pace.LIVE)

    @property
    def claimable(self) -> bool:
        """Whether someone is late, and another person is being kept waiting."""
        return bool(self.clock.overdue) and not self.solo

    @property
    def unheard_from(self) -> list[int]:
        """The seats whose owners have not shown up, while an organised game waits for a first move."""
        if not self.terms.organised or self.clock.cutoff is None:
            return []
        return [number for number, seat in enumerate(self.seats) if not seat.moved and not seat.present]

    @property
    def outlives_a_leaver(self) -> bool:
        """Whether the game goes on if one more person leaves: it needs a person, and two seats not left."""
        remaining = [seat for seat in self.seats if not seat.departure]
        return len(self.people) > 1 and len(remaining) > 2

    @property
    def awaited_votes(self) -> list[int]:
        """The seats that have still to agree to the offer."""
        return list(filter(self.proposal.awaits, self.people))

    @property
    def pinged_seats(self) -> list[Seat]:
        return [seat for number, seat in enumerate(self.seats) if self.ping.is_for(number)]

    @property
    def expiry(self) -> float | None:
        return self.clock.expiry if self.live else None

    @property
    def wake_time(self) -> float | None:
        """When the timekeeper must next check the match."""
        if self.finished and not self.rematch_id:
            return min((seat.wish_ends for seat in self.seats if seat.wish_ends), default=None)
        returns = [seat.away_until for seat in self.seats]
        return min(filter(None, [self._clocks_wake_time, *returns]), default=None)

    @property
    def _clocks_wake_time(self) -> float | None:
        end = self.expiry
        if self.clock.paused_at is not None:
            return self.clock.paused_at + SLOW_THREAD_SECONDS if self.place.thread_wait == ThreadWait.ASKED else end
        if end is None or self.clock.overdue or not self.playing or self.solo:
            return end
        return min([end, *self.clock.reminder_times])

    def seat_of(self, user_id: int) -> int | None:
        """Return the seat that this person plays, or None for a spectator or someone who has left."""
        for number, seat in enumerate(self.seats):
            if seat.user_id == user_id and not seat.departure:
                return number
        return None

    def original_seat_of(self, user_id: int) -> int | None:
        """Return the seat that this person began in, even if they have left it."""
        return next((number for number, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def require_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("not_seated")
        return seat

    def require_playing(self) -> None:
        if not self.playing:
            raise Refusal("not_started" if self.live else "over")
