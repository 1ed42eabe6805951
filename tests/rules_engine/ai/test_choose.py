"""What `ai.choose` promises for every game and level."""

import pickle
from itertools import count
from random import Random

import pytest

from rules_engine import GAMES, ai, history, roll
from tests.diagrams import lbf, monster

TABLES = [("lbf", 2), ("monster", 2), ("monster", 3), ("monster", 4)]


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("option", [False, True])
@pytest.mark.parametrize(("game", "seats"), TABLES)
@pytest.mark.parametrize("limit", [{"steps": 4}, {"seconds": 0}])
def test_a_whole_game_is_played_legally(game, seats, option, level, limit):
    rng = Random(1)
    state = GAMES[game].set_up(rng, seats, option)
    events = []
    while not state.outcome:
        if chances := state.chances():
            move = roll(chances, rng)
        else:
            seen = [event.seen_by(state.turn) for event in events[rng.randrange(len(events) + 1) :]]
            move = ai.choose(state.view(state.turn), level, rng, seen, **limit)
            assert move in state.moves()
        events += state.events(move)
        state = state.play(move)


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("start", [lbf("Sa1,Sc1", "Sd6,Sf6"), monster("2r,2g,8g/3o,9r", wait="pair")])
def test_a_fixed_amount_of_search_gives_the_same_move_after_pickling(start, level):
    moves = start.moves()[:1]
    arguments = start.play(moves[0]).view(0), level, Random(3), history(start, moves, 0)
    copied = pickle.loads(pickle.dumps(arguments))
    assert ai.choose(*arguments, steps=50) == ai.choose(*copied, steps=50)


@pytest.mark.parametrize("state", [lbf("Sa1,Sc1", "Sd6,Sf6"), monster("2r,2g,8g/3o,9r", wait="pair")])
@pytest.mark.parametrize(("seconds", "most"), [(0.1, 0.12), (None, 1), (60, 1)])
def test_hard_stops_at_its_deadline_and_never_takes_more_than_a_second(state, seconds, most):
    ticks = count(0, 0.005)
    ai.choose(state.view(0), "hard", Random(0), seconds=seconds, clock=ticks.__next__)
    assert 0.8 * most < next(ticks) <= most


def test_the_levels_are_listed_weakest_first():
    assert ai.LEVELS == ("easy", "casual", "normal", "strong", "hard")


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("state", [lbf("Sa1,Sc1", "Sd6,Sf6"), monster("2r,2g,8g/3o,9r", wait="pair")])
def test_every_level_stops_at_its_deadline(state, level):
    ticks = count(0, 0.005)
    ai.choose(state.view(0), level, Random(0), seconds=0.02, clock=ticks.__next__)
    assert next(ticks) < 0.04


@pytest.mark.parametrize("level", ai.LEVELS[:-1])
@pytest.mark.parametrize("state", [lbf("Sa1,Sc1", "Sd6,Sf6"), monster("2r,2g,8g/3o,9r", wait="pair")])
def test_a_level_below_hard_finishes_thinking_though_the_clock_stands_still(state, level):
    readings = iter([0.0] * 500)
    assert ai.choose(state.view(0), level, Random(0), clock=readings.__next__) in state.moves()


def test_a_forced_move_does_not_even_start_the_clock():
    assert ai.choose(monster("2r/3o").view(0), "hard", Random(0), clock=pytest.fail) == "ask:2:1"


@pytest.mark.parametrize(
    ("view", "level", "cause"),
    [
        (lbf(), "expert", "'expert' is not one of easy, casual, normal, strong, hard"),
        (lbf(pink="-", wait="over"), "easy", "over"),
        (monster(buildings="-", wait="over").view(0), "hard", "over"),
        (lbf("Sb1", steps=1, wait="surprise@b1"), "hard", "chance"),
        (monster(wait="draw:8").view(0), "normal", "chance"),
        (monster().view(1), "hard", "another seat"),
        (monster().view(None), "hard", "another seat"),
        (monster(), "hard", r"state\.view\(seat\)"),
    ],
)
def test_a_refusal_names_its_cause(view, level, cause):
    with pytest.raises(ValueError, match=cause):
        ai.choose(view, level, Random(0))
