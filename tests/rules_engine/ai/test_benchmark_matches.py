"""The parts of the benchmarks that need no other engine."""

from functools import partial
from math import inf

import pytest

from benchmarks.match import interval, play_deal
from benchmarks.simple import at_random, material, smasher
from rules_engine import ai


def computer(state, history, rng, level):
    return ai.choose(state.view(state.turn), level, rng, history, steps=5 if level == "hard" else inf)


def test_a_deal_is_replayed_with_the_seats_swapped():
    def first_move(state, history, rng):
        return state.moves()[0]

    one, other = play_deal("monster", 2, first_move, first_move, "deal")
    assert one.score + other.score == 1
    assert len(one.thinking[0]) == len(other.thinking[1])


def test_the_interval_is_wilsons_and_widens_when_the_games_of_a_deal_go_together():
    assert interval([[1, 0]] * 50) == pytest.approx((0.5, 0.404, 0.596), abs=0.001)
    assert interval([[1, 1], [0, 0]] * 25) == pytest.approx((0.5, 0.366, 0.634), abs=0.001)
    assert interval([[1, 1]] * 50) == pytest.approx((1, 0.963, 1), abs=0.001)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "stronger", "weaker", "deals"),
    [
        ("lbf", partial(computer, level="easy"), at_random, 5),
        ("lbf", partial(computer, level="normal"), partial(computer, level="easy"), 2),
        ("lbf", partial(computer, level="casual"), partial(computer, level="easy"), 5),
        ("lbf", material, at_random, 2),
        ("monster", partial(computer, level="easy"), at_random, 10),
        ("monster", partial(computer, level="hard"), smasher, 15),
    ],
)
def test_the_stronger_player_wins_most_games(game, stronger, weaker, deals):
    scores = [result.score for deal in range(deals) for result in play_deal(game, 2, stronger, weaker, str(deal))]
    assert sum(scores) / len(scores) > 0.6
