"""The checks can fail: here a fast game is played with the wrong clicks, lost too soon, or scored wrongly."""

import time
from random import Random

import pytest

from bot.matches import lobby, stalled, turns
from bot.matches.kinds import Ending, Pace
from bot.matches.match import Person
from bot.matches.place import Place
from bot.matches.terms import Terms
from bot.ui.routes import Route
from tests.chaos import events
from tests.chaos.audit import audit
from tests.chaos.witness import EVERYONE, Witness
from tests.loopback import User
from tests.loopback.world import World


class Game:
    """It has just been found, and a witness has seen nothing of it yet."""

    def __init__(self):
        world = World()
        world.add_sprites()
        self.witness = Witness(world.emoji.values())
        self.moment = turns.Moment(time.time(), Random(1), 0)
        self.match = lobby.create(Place(1, 2), Person(1, "Ann"), lobby.Request("lbf", pace=Pace.FAST), self.moment)
        self.match.found = True
        lobby.join(self.match, Person(2, "Bob"), self.moment)

    def play(self, played, clicked=None):
        seat = self.match.seats[self.match.turn]
        route = Route("play", self.match.id, self.match.revision, clicked or played)
        self.witness.clicked(User(seat.user_id, seat.name), route)
        self.match.turn_passed = False  # As when it is read afresh for each action.
        turns.play(self.match, played.split(), self.moment)

    def reach_plankton(self):
        """Play until a step leads to the question of growing, and return that step."""
        while True:
            state = self.match.state
            for move in state.moves():
                if state.play(move).wait == "plankton" and not state.play(move).forced():
                    return move
            self.play(self.moment.rng.choice(state.moves()))

    def show(self, seconds_ago=0):
        sight = self.witness.sights[self.match.id][self.match.revision, EVERYONE]
        sight.shown_at -= seconds_ago
        return sight

    def problems(self):
        return {kind for kind, _ in audit(self.match, self.match.entries, self.witness)}


@pytest.mark.parametrize(
    ("clicked", "problems"),
    [
        ("{} grow", set()),
        ("{} skip", {"played twice or from a stale button"}),
        ("{}", {"played twice or from a stale button"}),
    ],
)
def test_a_step_and_its_answer_need_a_click_on_both(clicked, problems):
    game = Game()
    step = game.reach_plankton()
    game.play(f"{step} grow", clicked.format(step))
    assert game.problems() == problems


@pytest.mark.parametrize(("offered", "problems"), [("{} grow", set()), ("{} grow grow", {"shown but not saved"})])
def test_all_that_a_button_plays_must_be_legal(offered, problems):
    game = Game()
    step = game.reach_plankton()
    game.show().moves.add(offered.format(step))
    assert game.problems() == problems


@pytest.mark.parametrize(("seconds", "problems"), [(120, set()), (110, {"out of time too soon"})])
def test_a_no_show_must_have_had_two_minutes(seconds, problems):
    game = Game()
    game.show(seconds)
    stalled.end_for_no_show(game.match, game.moment)
    assert game.problems() == problems


@pytest.mark.parametrize(("seconds", "problems"), [(300, set()), (290, {"out of time too soon"})])
def test_whoever_loses_on_time_must_have_had_five_minutes(seconds, problems):
    game = Game()
    game.reach_plankton()
    game.show(seconds)
    turns.leave(game.match, game.match.turn, Ending.TIMED_OUT, game.moment)
    assert game.problems() == problems


@pytest.mark.parametrize("is_second_there", [True, False])
@pytest.mark.parametrize(("seconds", "problems"), [(90, set()), (80, {"out of time too soon"})])
def test_a_no_show_in_an_arena_must_have_had_ninety_seconds(seconds, problems, is_second_there):
    game = Game()
    game.match.set_terms(Terms(organised=True))
    game.match.restart_clock(game.moment.now)
    game.match.change_seat(1, present=is_second_there)
    game.show(seconds)
    stalled.end_for_no_show(game.match, game.moment)
    assert game.match.finished == is_second_there
    assert game.problems() == problems


@pytest.mark.parametrize(
    ("lines", "is_right"),
    [
        (["`1` {winner} · **2** points", "`2` {loser} · **0** points"], True),
        (["`1` {winner} · **4** points", "`2` {loser} · **0** points"], False),
        (["`1` {loser} · **2** points", "`2` {winner} · **0** points"], False),
        (["`1` {winner} · **2** points"], False),
    ],
)
def test_standings_must_be_those_of_the_games(lines, is_right):
    game = Game()
    loser, winner = game.match.seats
    turns.leave(game.match, 0, Ending.RESIGNED, game.moment)
    world = World()
    shown = world.post(world.add_channel(), {"content": "\n".join(lines).format(winner=winner.name, loser=loser.name)})
    assert (not list(events.of_standings(shown, [game.match], is_over=False))) == is_right


def test_an_event_must_not_seat_a_pair_twice():
    one, another = Game().match, Game().match
    assert not [*events.of_an_arena([one]), *events.of_a_league([one])]
    assert list(events.of_an_arena([one, another]))
    assert list(events.of_a_league([one, another]))
