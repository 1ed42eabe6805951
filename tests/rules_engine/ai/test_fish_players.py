"""How the computer plays Little Big Fish. The sea is `tests.diagrams.PLAIN`."""

from math import tanh
from random import Random

import pytest

from rules_engine import ai
from rules_engine.ai.budget import Budget
from rules_engine.ai.fish.evaluation import FEATURES, Evaluation
from rules_engine.ai.fish.search import Search
from rules_engine.ai.fish.weights import WEIGHTS
from tests.diagrams import lbf

SEEDS = range(4)


def turn(state, level, seed):
    """The position after the computer's turn, or as far as the bag."""
    rng, seat = Random(seed), state.turn
    while state.turn == seat and not state.outcome and not state.chances():
        state = state.play(ai.choose(state, level, rng, steps=400))
    return state


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("seed", SEEDS)
def test_every_level_eats_a_fish_that_is_next_to_it(level, seed):
    assert turn(lbf("Sa1,Mc4", "Sd4,Sf1", plankton="-,-"), level, seed).eaten == ("S", "")


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_win_is_found_by_growing_first(level, seed):
    assert turn(lbf("Sa1,Sc6", "Mc4,Sf1", eaten="SSSS,-"), level, seed).outcome.winners == (0,)


def test_easy_looks_only_one_step_ahead():
    state = lbf("Sa1,Md4", "Sc3,Sf6", eaten="SSSS,-")
    assert not all(turn(state, "easy", seed).outcome for seed in range(20))
    assert all(turn(state, "normal", seed).outcome for seed in SEEDS)


@pytest.mark.parametrize("seed", SEEDS)
def test_hard_does_not_leave_its_fifth_fish_to_be_eaten(seed):
    after = turn(lbf("Sc4,Mf1", "Ld4,Sf6", eaten="-,SSSS"), "hard", seed)
    for first in map(after.play, after.moves()):
        assert not first.outcome
        assert not any(first.play(second).outcome for second in first.moves() if first.wait == "step")


@pytest.mark.parametrize(("bag", "gambles"), [("GG", True), ("FGG", True), ("FFG", False), ("FF", False)])
def test_a_surprise_is_worth_the_mean_over_the_bag(bag, gambles):
    def size_is_all(state):
        return -0.9 if state.medium & state.orange else 0.0

    state = lbf("Sa1", "Sf6", steps=1, bag=bag, plankton="-,-")
    assert (Search(state, size_is_all, Budget.unlimited()).best(Random(0), 1) == "a1-b1") == gambles


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slightly_worse_game_is_preferred_to_the_quiet_draw(seed):
    state = lbf("Sa1,Sc4", "Sd4,Sf1", steps=1, quiet=49)
    assert Search(state, lambda _: 0.1, Budget.unlimited()).best(Random(seed), 1) == "c4-d4"


def test_the_evaluation_is_the_weighted_sum_that_tuning_fits():
    assert tuple(WEIGHTS) == FEATURES
    evaluate = Evaluation(WEIGHTS)
    state = lbf("Sa1,Mc4,Ld1", "Sd4,Mf6", turn="pink", eaten="S,SM", plankton="BG,Y")
    weights = [WEIGHTS[name][side] for side in (0, 1) for name in FEATURES]
    total = sum(weight * value for weight, value in zip(weights, evaluate.features(state), strict=True))
    assert evaluate(state) == pytest.approx(tanh(total))
