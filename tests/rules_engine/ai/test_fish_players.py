"""How the computer plays Little Big Fish. The sea is `tests.diagrams.PLAIN`."""

from math import tanh
from random import Random

import pytest

from rules_engine import ai, roll
from rules_engine.ai.budget import Budget
from rules_engine.ai.fish.evaluation import CONTACT, FEATURES, Evaluation
from rules_engine.ai.fish.search import Search
from rules_engine.ai.fish.weights import LAST_STEP_WEIGHTS, WEIGHTS
from tests.diagrams import lbf

SEEDS = range(4)


def turn(state, level, seed):
    """The position after the computer's turn."""
    rng = Random(seed)
    seat = state.turn
    while state.turn == seat and not state.outcome:
        chances = state.chances()
        state = state.play(roll(chances, rng) if chances else ai.choose(state, level, rng, steps=400))
    return state


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("seed", SEEDS)
def test_every_level_eats_a_fish_that_is_next_to_it(level, seed):
    assert turn(lbf("Sa1,Mc4", "Sd4,Sf1", plankton="-,-", bag="FF"), level, seed).eaten == ("S", "")


@pytest.mark.parametrize("level", ai.LEVELS[1:])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_win_is_found_by_growing_first(level, seed):
    assert turn(lbf("Sa1,Sc6", "Mc4,Sf1", eaten="SSSS,-"), level, seed).outcome.winners == (0,)


def test_easy_looks_only_one_step_ahead():
    state = lbf("Sa1,Md4", "Sc3,Sf6", eaten="SSSS,-")
    assert not all(turn(state, "easy", seed).outcome for seed in range(20))
    assert all(turn(state, "normal", seed).outcome for seed in SEEDS)


def saves_its_fifth_fish(level, seed):
    after = turn(lbf("Sc4,Mf1", "Ld4,Sf6", eaten="-,SSSS", bag="BB"), level, seed)
    firsts = [after.play(move) for move in after.moves()]
    seconds = [first.play(move) for first in firsts if first.wait == "step" for move in first.moves()]
    return not any(state.outcome for state in firsts + seconds)


@pytest.mark.parametrize("level", ["normal", "strong", "hard"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_higher_levels_do_not_leave_their_fifth_fish_to_be_eaten(level, seed):
    assert saves_its_fifth_fish(level, seed)


def test_casual_overlooks_danger():
    assert not all(saves_its_fifth_fish("casual", seed) for seed in SEEDS)


@pytest.mark.parametrize(("bag", "gambles"), [("GG", True), ("FGG", True), ("FFG", False), ("FF", False)])
def test_a_surprise_is_worth_the_mean_over_the_bag(bag, gambles):
    def size_is_all(state):
        return -0.9 if state.medium & state.orange else 0.0

    state = lbf("Sa1", "Sf6", steps=1, bag=bag, plankton="-,-")
    assert (Search(state, size_is_all, Budget.unlimited()).best_line(Random(0), 1)[0] == "a1-b1") == gambles


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slightly_worse_game_is_preferred_to_the_quiet_draw(seed):
    state = lbf("Sa1,Sc4", "Sd4,Sf1", steps=1, quiet=49)
    assert Search(state, lambda _: 0.1, Budget.unlimited()).best_line(Random(seed), 1)[0] == "c4-d4"


@pytest.mark.parametrize(("steps", "table"), [(2, WEIGHTS), (1, WEIGHTS | LAST_STEP_WEIGHTS)])
@pytest.mark.parametrize(("orange", "pink"), [("Sa1,Mc4,Ld1", "Sd4,Mf6"), ("Sa1", "Mf6")])
def test_the_evaluation_is_the_weighted_sum_that_tuning_fits(orange, pink, steps, table):
    evaluate = Evaluation(WEIGHTS, LAST_STEP_WEIGHTS)
    state = lbf(orange, pink, turn="pink", steps=steps, eaten="S,SM", plankton="BG,Y")
    weights = [table[name][side] for side in (0, 1) for name in FEATURES]
    total = sum(weight * value for weight, value in zip(weights, evaluate.features(state), strict=True))
    assert evaluate(state) == pytest.approx(tanh(total))


def test_every_feature_has_its_weights():
    assert tuple(WEIGHTS) == FEATURES
    assert tuple(LAST_STEP_WEIGHTS) == CONTACT


@pytest.mark.parametrize(("pink", "is_open"), [("Sd2", True), ("Sd2,Md3", True), ("Sd2,Ld3", False)])
def test_prey_behind_a_bigger_fish_is_not_open(pink, is_open):
    found = Evaluation(WEIGHTS).features(lbf("Md4", pink, plankton="-,-"))
    assert found[FEATURES.index("prey")]
    assert found[FEATURES.index("open_prey")] == is_open
