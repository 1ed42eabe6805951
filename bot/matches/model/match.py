"""The Match class. A match is read afresh for each action, changed in memory, and then saved or thrown away."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.matches.model.clock import (
    FIRST_MOVE_SECONDS,
    FOUND_LOBBY_WAIT_SECONDS,
    NEWCOMERS_FIRST_MOVE_SECONDS,
    ORGANISED_FIRST_MOVE_SECONDS,
    Clock,
)
from bot.matches.model.facts import MatchFacts
from bot.matches.model.kinds import Ending, LogKind, Note, Notice, Offer, Pace, Status
from bot.matches.model.progress import Progress
from bot.matches.model.values import Ping, Place, Posted, Proposal, Seat, Terms, ThreadWait
from bot.runtime.refusal import Refusal
from bot.store.database import Transaction
from rules_engine import State
from rules_engine.ai import Level
from rules_engine.bits import mask_of

ExtraWrite = Callable[[Transaction, str], Awaitable[None]]
"""A function that writes a feature's rows, given the transaction that saves a match, and the match's id."""


class LogRow(NamedTuple):
    revision: int
    seat: int
    kind: LogKind
    entry: str
    """The move, the number of moves undone, or why the seat was left."""


class Change(NamedTuple):
    """What the current action has done to a match. It is not stored, but the save and the reply depend on it."""

    entries: list[LogRow]
    turn_passed: bool = False
    """Whether it gave the turn to another seat, or finished the match."""
    ended: bool = False
    needs_redraw: bool = True
    rematch: "Match | None" = None
    """The rematch that it began. The two are saved together."""
    extra_write: ExtraWrite | None = None
    began: bool = False
    old_place: Place | None = None
    """The place that the match had before, if it has changed."""
    moved_by: int | None = None
    """The id of the person whose move it was."""


@dataclass(slots=True, weakref_slot=True, kw_only=True)
class Match(MatchFacts):
    """A match with its secrets, and the methods that change it."""

    start: str | None = None
    """The position that the game began in."""
    progress: Progress | None = None
    change: Change = field(default_factory=lambda: Change([]))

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

    def is_turn_of(self, user_id: int) -> bool:
        return self.playing and self.turn == self.seat_of(user_id)

    @property
    def just_stopped_gathering(self) -> bool:
        """Whether the latest change began the game, or closed a challenge or lobby that never began."""
        return self.change.began or (self.change.ended and self.start is None)

    @property
    def awaits_computer(self) -> bool:
        return self.playing and self.seats[self.turn].computer is not None and not self.is_guided

    def change_seat(self, number: int, **changes: Any) -> None:
        self.seats = (*self.seats[:number], self.seats[number]._replace(**changes), *self.seats[number + 1 :])

    # The lobby

    def add_seat(self, seat: Seat) -> None:
        self.seats = (*self.seats, seat)

    def remove_seat(self, number: int) -> None:
        self.stop_pinging(number)
        pinged = self.pinged_seats
        self.seats = (*self.seats[:number], *self.seats[number + 1 :])
        self.ping = self.ping._replace(seats=mask_of(index for index, seat in enumerate(self.seats) if seat in pinged))

    def set_pace(self, pace: Pace) -> None:
        self.clock = self.clock._replace(pace=pace)

    def note_newcomer(self, number: int) -> None:
        """Record that a seat's owner is new to the game, which gives them longer for their first move."""
        self.change_seat(number, is_new=True)
        if self.playing and self.clock.cutoff is not None:
            self.clock = self.clock._replace(cutoff=self._cutoff(self.clock.active_at))

    def set_terms(self, terms: Terms) -> None:
        self.terms = terms

    def replace_opener(self, number: int) -> None:
        """Remove the opener, and make this seat's owner the opener."""
        others = [seat for index, seat in enumerate(self.seats) if index not in (0, number)]
        self.seats = (self.seats[number], *others)
        self.notify(Notice.OPENER, [0])

    def begin(self, seats: Sequence[Seat], state: State, memory: Iterable[str] = ()) -> None:
        """Start the game from `state`, with the seats in this order."""
        self.seats = tuple(seats)
        self.status = Status.PLAYING
        self.start = str(state)
        self.progress = Progress(state, memory=memory)
        self.change = self.change._replace(began=True)
        if self.clock.pace == Pace.FAST:
            self.clock = self.clock._replace(deadline=None, banks=(self.clock.times.turn,) * len(self.seats))
        elif self.terms.organised:
            self.clock = self.clock._replace(used=(0.0,) * len(self.seats))
        self.begin_turn()

    # Moves

    def play(self, move: str) -> None:
        """Play one move, of a player or of chance. Raise IllegalMove if the rules forbid it."""
        seat = self.turn
        self.require_progress().play(move)
        self._log(seat, LogKind.MOVE, move)
        if self.turn != seat:
            self._pass_turn()
            if self.clock.banks:
                self.clock = self.clock.with_gain(seat)

    def note_move_by(self, number: int, now: float) -> None:
        """Record that a person has moved, which clears the table's note and their ping."""
        self.note = None
        self.change = self.change._replace(moved_by=self.seats[number].user_id)
        others_have_moved = all(seat.moved for other, seat in enumerate(self.seats) if other != number)
        keeps_start_ping = self.terms.organised and self.ping.notice == Notice.START and not others_have_moved
        if not keeps_start_ping:
            self.stop_pinging(number)
        self._set_clock(self.clock.after_move(now))
        if not self.seats[number].moved:
            self.change_seat(number, moved=True)

    def rewind(self, seat: int, count: int, history: Progress) -> None:
        """Take back the last `count` moves of `history`, which is the game from its start."""
        turn = self.turn
        self.progress = Progress(history.anchor, history.moves[:-count])
        self._log(seat, LogKind.UNDO, str(count))
        if self.turn != turn:
            self.begin_turn()

    def seat_person_on_turn(self) -> None:
        """Move the match's one person to the seat that is to act."""
        seats = list(self.seats)
        seats.insert(self.turn, seats.pop(self.people[0]))
        self.seats = tuple(seats)

    def begin_turn(self) -> None:
        """Begin the turn afresh, and withdraw any earlier ping."""
        self.withdraw_ping()
        self._pass_turn()

    def leave(self, number: int, how: Ending, stand_in: Level | None) -> None:
        """Record that the seat's owner has left. If the game goes on, the computer level `stand_in` takes over."""
        departure = 1 + max(seat.departure for seat in self.seats)
        self.change_seat(number, departure=departure, computer=stand_in)
        self.require_progress().note_departure(number, how)
        self._log(number, LogKind.LEAVE, how)
        if how in (Ending.RESIGNED, Ending.TIMED_OUT):
            self.add_note(Note(how), number)
        self.drop_offer()
        self.stop_pinging(number)
        if self.solo:
            self.withdraw_ping()
        if number == self.turn:
            self._pass_turn()

    def _log(self, seat: int, kind: LogKind, entry: str) -> None:
        self.revision += 1
        self.change.entries.append(LogRow(self.revision, seat, kind, entry))

    def _pass_turn(self) -> None:
        self.change = self.change._replace(turn_passed=True)
        self.turn_began = self.revision

    # Offers, notes and pings

    def make_offer(self, number: int, offer: Offer) -> None:
        self.change_seat(number, offered=self.revision)
        self.proposal = Proposal(offer, number)
        self.notify(Notice(offer), [other for other in self.people if other != number])

    def agree_to_offer(self, number: int) -> None:
        self.proposal = self.proposal._replace(votes=self.proposal.votes | 1 << number)

    def drop_offer(self) -> None:
        if self.proposal.offer and self.ping.notice == Notice(self.proposal.offer):
            self.withdraw_ping()
        self.proposal = Proposal()

    def add_note(self, note: Note, seat: int) -> None:
        self.note = note
        self.note_seat = seat

    def notify(self, notice: Notice, seats: list[int]) -> None:
        """Ping these seats, in place of any earlier ping."""
        number = self.ping.number
        self.ping = Ping(notice, mask_of(seats), number + 1) if seats else Ping(number=number)

    def repeat_ping(self) -> None:
        self.ping = self.ping._replace(number=self.ping.number + 1)

    def withdraw_ping(self) -> None:
        self.ping = self.ping._replace(notice=None)

    def stop_pinging(self, number: int) -> None:
        """Withdraw the ping, if this seat is among those that it is for."""
        if self.ping.is_for(number):
            self.withdraw_ping()

    def leave_out_of_ping(self, number: int) -> None:
        others = self.ping.seats & ~(1 << number)
        self.ping = self.ping._replace(seats=others, notice=self.ping.notice if others else None)

    # Time

    def note_activity(self, now: float, think_at: float | None) -> None:
        """Record the time of a change. `think_at` is when the computer may begin, or None if a person is to act."""
        self.clock = self.clock._replace(active_at=now, think_at=think_at)

    def restart_clock(self, now: float) -> None:
        """Give whoever is awaited a whole turn's time or, in a fast game, what is in their bank."""
        if self.clock.banks:
            clock = self.clock.handed_to(self.turn, now, runs=not self.awaits_computer)
        else:
            deadline = now + (self.clock.times.turn if self.playing else self.clock.times.lobby)
            clock = self.clock.restarted(now, None if self.awaits_computer else deadline)
        if self.clock.used:  # A turn that begins again, after an outage, is not charged for.
            used = self.clock.used_until(now) if self.change.turn_passed else self.clock.used
            clock = clock._replace(used=used, runner=self.turn)
        self._set_clock(clock._replace(cutoff=self._cutoff(now)) if self.found or self.terms.organised else clock)
        if self.has_long_deadline and (away_until := self.seats[self.turn].away_until):
            self.clock = self.clock.put_off(max(0, away_until - now))
        self.remind(now)

    @property
    def has_long_deadline(self) -> bool:
        """Whether a daily or slow turn is being timed."""
        return self.playing and not self.clock.is_quick and self.clock.deadline is not None

    def _cutoff(self, now: float) -> float | None:
        if not self.playing:
            return now + FOUND_LOBBY_WAIT_SECONDS if len(self.seats) in self.rules.seats else None
        seat = self.seats[self.turn]
        when_found = NEWCOMERS_FIRST_MOVE_SECONDS if seat.is_new else FIRST_MOVE_SECONDS
        within = ORGANISED_FIRST_MOVE_SECONDS if self.terms.organised else when_found
        return now + within if self.clock.is_quick and seat.is_person and not seat.moved else None

    def hold_clock(self) -> None:
        """Stop the clock and withdraw the ping, until the clock is restarted or the first turn is played."""
        self.clock = self.clock._replace(deadline=None, reminders=0)
        self.withdraw_ping()

    def give_back(self, seconds: float, paused_at: float | None = None) -> None:
        """Add lost time to the clock. Pass the present time as `paused_at` if the clock is still paused."""
        self.clock = self.clock.shifted(seconds)._replace(paused_at=paused_at)

    def slow_down(self, now: float) -> None:
        self.set_pace(Pace.DAILY)
        self.restart_clock(now)

    def postpone(self, now: float) -> None:
        self._set_clock(self.clock.postponed(now))

    def mark_overdue(self) -> None:
        self.clock = self.clock._replace(overdue=True)
        if self.claimable:
            self.notify(Notice.CLAIM, [number for number in self.people if number != self.turn])

    def remind(self, now: float) -> None:
        """Send one ping for however many reminders are due. Someone who plays alone gets none."""
        if self.playing and not self.solo and (due := self.clock.reminders_due(now)):
            self.clock = self.clock._replace(reminders=self.clock.reminders + due)
            if self.terms.organised and self.clock.cutoff is not None:
                self.notify(Notice.LAST_CALL, [self.turn, *self.unheard_from])
            else:
                self.notify(Notice.TURN if self.clock.reminders == 1 else Notice.HURRY, [self.turn])

    def _set_clock(self, clock: Clock) -> None:
        self.clock = clock
        if self.ping.notice == Notice.CLAIM and not clock.overdue:
            self.withdraw_ping()

    # The place

    def wait_for_thread(self, parent_id: int, now: float) -> None:
        self._set_place(self.place._replace(channel_id=parent_id, thread_wait=ThreadWait.ASKED))
        self.clock = self.clock._replace(paused_at=now)

    def keep_waiting(self, why: ThreadWait) -> None:
        """Record why there is no thread yet, and ping the players.

        Whoever typed a challenge just now is told in its reply instead, and an event says so once for all its games.
        """
        self._set_place(self.place._replace(thread_wait=why))
        if (self.found or self.playing) and not self.solo and not self.terms.organised:
            self.notify(Notice.THREAD_SLOW if why == ThreadWait.SLOW else Notice.THREAD_REFUSED, self.people)

    def settle_in(self, channel_id: int, now: float) -> None:
        """End the wait for a thread. `channel_id` is the thread, or the channel itself if there can be none."""
        if channel_id == self.place.channel_id:
            notice = Notice.IN_CHANNEL
        elif not self.playing:
            notice = Notice.GATHERING
        else:
            notice = Notice.MOVED if any(seat.moved for seat in self.seats) else Notice.START
        self._set_place(self.place._replace(channel_id=channel_id, thread_wait=None))
        self.clock = self.clock.resumed(now)
        is_held = self.terms.organised and self.clock.deadline is None
        if (self.found or self.playing) and not is_held:
            self.notify(notice, self.people)

    def _set_place(self, place: Place) -> None:
        if place.channel_id != self.place.channel_id:
            self.posted = Posted(ping_number=self.posted.ping_number)
        self.change = self.change._replace(old_place=self.place)
        self.place = place

    # The end

    def close(self, ending: Ending, now: float) -> None:
        """End the match without a result."""
        self.status = Status.CLOSED
        self.ending = ending
        self.ended_at = now
        self.change = self.change._replace(ended=True)
        self.clock = self.clock._replace(deadline=None, overdue=False, think_at=None, paused_at=None, cutoff=None)
        self.proposal = Proposal()
        self.withdraw_ping()

    def call_off(self, now: float) -> None:
        """Close the match because the player on turn has not come, and ping the others."""
        self.note_seat = self.turn
        self.close(Ending.NO_SHOW, now)
        self.notify(Notice.NO_SHOW, [number for number in self.people if number != self.note_seat])

    def finish(self, ending: Ending, now: float, places: Iterable[int]) -> None:
        self.close(ending, now)
        self.status = Status.FINISHED
        self.change = self.change._replace(turn_passed=True)
        self.seats = tuple(seat._replace(place=place) for seat, place in zip(self.seats, places, strict=True))

    def record_turns(self, counts: Iterable[int]) -> None:
        self.seats = tuple(seat._replace(turns=turns) for seat, turns in zip(self.seats, counts, strict=True))

    def drop_rematch_request(self, number: int) -> None:
        self.change_seat(number, wants_rematch=False, wish_ends=None)

    def set_rematch(self, rematch: "Match") -> None:
        self.change = self.change._replace(rematch=rematch)
        self.rematch_id = rematch.id
        self.withdraw_ping()

    # Saving

    def skip_redraw(self) -> None:
        self.change = self.change._replace(needs_redraw=False)

    def save_with(self, write: ExtraWrite | None) -> None:
        """Have `write` run in the transaction that saves the match."""
        self.change = self.change._replace(extra_write=write)

    def before_its_end(self, gone: Collection[int] = ()) -> "Match":
        """Return a copy for drawing, as if still in play. Every leaver is back in their seat, but those in `gone`."""
        seats = [
            seat._replace(departure=0, computer=None) if seat.departure and number not in gone else seat
            for number, seat in enumerate(self.seats)
        ]
        return replace(self, status=Status.PLAYING, ending=None, ended_at=None, note=None, seats=tuple(seats))
