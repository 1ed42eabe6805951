"""Anything that anyone does, in any order, leaves the stored matches whole."""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.hosting.commands.check import replays
from bot.matches.actions import offers
from bot.matches.actions.lobby import Request
from bot.matches.jobs.timekeeper import Timekeeper
from bot.matches.model import clock
from bot.matches.model.values import Person, Place
from bot.matches.results import ratings
from bot.matches.service import Matches
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import DAY
from bot.store.database import Database

PEOPLE = [Person(number, f"p{number}") for number in range(1, 5)]
people = st.sampled_from(PEOPLE)
requests = st.builds(
    Request,
    st.sampled_from(["lbf", "monster"]),
    st.none() | people,
    st.sampled_from([None, None, "easy"]),
    st.sampled_from(list(clock.PACES)),
    st.booleans(),
)
playing = precondition(lambda self: self.match.playing)


def always_online():
    answers = {"online_since": lambda *_: 0, "seconds_lost": lambda *_, since: 0, "confirms": lambda *_: True}
    return SimpleNamespace(when_back=[], when_heard=[], **answers)


class OneChannel(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.runner = asyncio.Runner()
        self.now = 0.0
        self.run = self.runner.run
        self.db = Database(Path(self.folder.name, "machine.db"))
        self.run(self.db.open())
        self.run(self.db.write("PRAGMA synchronous = OFF"))  # For speed: no power is cut here.
        self.matches = Matches(self.db, lambda: self.now, Random(0))
        scheduler = Scheduler(lambda: self.now)
        self.run(scheduler.stop())  # Time passes only in `wait`.
        self.timekeeper = Timekeeper(self.matches, scheduler, always_online(), lambda match: None, lambda match: False)
        self.match = None

    def teardown(self):
        self.run(self.db.close())
        self.runner.close()
        self.folder.cleanup()

    def stored(self):
        tables = ("matches", "seats", "log", "ratings", "tallies")
        return [list(map(tuple, self.run(self.db.read(f"SELECT * FROM {table}")))) for table in tables]

    def attempt(self, action):
        """True if it was done. A refusal must have changed nothing."""
        before = self.stored()
        earlier = self.match
        try:
            self.run(action)
        except Refusal:
            assert self.stored() == before
            return False
        self.match = self.run(self.matches.get(self.stored()[0][-1][0]))
        for running in self.matches.clock_pauses.running.values():
            running.start(self.now)  # As if its table were shown at once.
        if earlier and earlier.id == self.match.id:
            assert self.match.revision >= earlier.revision
            assert earlier.live or self.match.status == earlier.status
            assert earlier.live or self.match.revision == earlier.revision
        return True

    @initialize(
        game=st.sampled_from(["lbf", "monster"]), pace=st.sampled_from(list(clock.PACES)), seats=st.integers(1, 4)
    )
    def begin(self, game, pace, seats):
        assert self.attempt(self.matches.open(Place(1, 1), PEOPLE[0], Request(game, pace=pace)))
        for person in PEOPLE[1:seats]:
            self.join(person)
        self.attempt(self.matches.start(self.match.id, PEOPLE[0].user_id))

    @rule(who=people, request=requests)
    def open(self, who, request):
        busy = self.match.live
        assert not (self.attempt(self.matches.open(Place(1, 1), who, request)) and busy)

    @rule(who=people)
    def join(self, who):
        self.attempt(self.matches.join(self.match.id, who))

    @rule(who=people, action=st.sampled_from(["leave_lobby", "add_computer", "start", "resign", "withdraw_rematch"]))
    def act(self, who, action):
        self.attempt(getattr(self.matches, action)(self.match.id, who.user_id))

    @rule(who=people)
    def rematch(self, who):
        self.attempt(self.matches.rematch(self.match.id, who))

    @playing
    @rule(seed=st.integers(0, 99), count=st.sampled_from([1, 1, 2, 5, 40]))
    def move(self, seed, count):
        rng = Random(seed)
        for _ in range(count):
            if (match := self.match).playing:
                seat = match.seats[match.turn]
                move = rng.choice(match.state.moves())
                if seat.computer:
                    assert self.attempt(self.matches.play_for_computer(match.id, move, match.revision))
                else:
                    assert self.attempt(self.matches.play(match.id, seat.user_id, [move], match.revision))

    @playing
    @rule(who=people, behind=st.integers(0, 1))
    def move_out_of_turn_or_late(self, who, behind):
        match = self.match
        done = self.attempt(
            self.matches.play(match.id, who.user_id, match.progress.state.moves()[:1], match.revision - behind)
        )
        assert done == (match.seat_of(who.user_id) == match.turn and not behind)

    @playing
    @rule(who=people, kind=st.sampled_from(["draw", "takeback", "undo"]), agree=st.none() | st.booleans())
    def negotiate(self, who, kind, agree):
        match = self.match
        chance = self.chance_moves()
        if kind == "undo":
            self.attempt(self.matches.undo(match.id, who.user_id, match.revision))
        elif (
            self.attempt(self.matches.offer(match.id, who.user_id, kind, match.revision)) and self.match.proposal.offer
        ):
            other = match.seats[1 - self.match.proposal.seat].user_id
            assert agree is None or self.attempt(
                self.matches.answer(match.id, other, offers.standing(self.match), agree)
            )
        assert self.chance_moves()[: len(chance)] == chance, "nothing goes back past a drawn token or card"

    def chance_moves(self):
        return [
            move for move in self.run(self.matches.full_history(self.match)).moves if move.startswith(("token", "draw"))
        ]

    @playing
    @rule(who=people)
    def claim(self, who):
        match = self.match
        allowed = match.clock.overdue and match.seat_of(who.user_id) not in (None, match.turn)
        assert self.attempt(self.matches.claim(match.id, who.user_id, match.revision)) == allowed

    @rule(seconds=st.sampled_from([61, 601, 3 * DAY, 7 * DAY]))
    def wait(self, seconds):
        until = self.now + seconds
        before = self.match
        while (wake := self.match.wake_time) is not None and wake <= until:
            self.now = wake
            self.attempt(self.timekeeper.check_those_due())
        self.now = until
        idle = before.playing and until >= before.clock.active_at + clock.IDLE_LIMIT_SECONDS
        if before.clock.banks and before.clock.deadline is not None and until >= before.clock.deadline:
            assert self.match.seats[before.turn].departure, "an empty bank loses by itself"
            return
        for number, (seat, earlier) in enumerate(zip(self.match.seats, before.seats, strict=True)):
            may_lose = idle and number == before.turn
            assert seat.departure == earlier.departure or may_lose, "only a week's silence loses by itself"
            assert seat.place == earlier.place or idle
            assert not seat.wants_rematch or self.match.rematch_id or seat.wish_ends > until

    @invariant()
    def the_match_is_whole_and_something_will_move_it_on(self):
        match = self.match
        assert self.run(replays(self.matches, match.id))
        will_be_looked_at = match.clock.think_at is not None or match.wake_time is not None
        wished_for = any(seat.wants_rematch for seat in match.seats) and not match.rematch_id
        assert will_be_looked_at == (match.live or wished_for)
        if match.playing:
            assert match.people
            assert not match.progress.state.chances()
            assert (match.clock.think_at is not None) == bool(match.seats[match.turn].computer)
            assert match.clock.overdue == (match.clock.deadline is not None and match.clock.deadline <= self.now)
        if match.status == "finished":
            assert min(seat.place for seat in match.seats) == 1
            assert all(seat.place > 1 for seat in match.seats if seat.departure)
            rated = [number for number, seat in enumerate(match.seats) if seat.rating is not None]
            assert rated == ([] if match.unrated else ratings.rated_seats(match))
            assert all(match.seats[number].turns >= 2 for number in rated)

    @invariant()
    def each_rated_seat_is_counted_once(self):
        sql = "SELECT (SELECT total(games) FROM ratings), (SELECT count(rating) FROM seats)"
        [(games, seats)] = self.run(self.db.read(sql))
        assert games == seats


TestOneChannel = pytest.mark.slow(OneChannel.TestCase)
TestOneChannel.settings = settings(max_examples=60, stateful_step_count=30)
