"""`ai.plan` gives the rest of the turn as the search saw it. The sea is `tests.diagrams.PLAIN`."""

from random import Random

import pytest

from rules_engine import GAMES, ai, roll
from rules_engine.ai.budget import Budget
from rules_engine.ai.fish.evaluation import Evaluation
from rules_engine.ai.fish.search import Search
from rules_engine.ai.fish.weights import LAST_STEP_WEIGHTS, WEIGHTS
from rules_engine.little_big_fish.moves import MOVES
from tests.diagrams import lbf, monster


def decisions(seed, most):
    """The first positions of a random game in which a player is to act."""
    rng = Random(seed)
    state = GAMES["lbf"].set_up(rng, 2, False)
    for _ in range(most):
        if state.outcome:
            return
        if state.chances():
            state = state.play(roll(state.chances(), rng))
        else:
            yield state
            state = state.play(rng.choice(state.moves()))


def play_line(state, line):
    seat = state.turn
    for move in line:
        assert state.turn == seat
        assert not state.chances()
        state = state.play(move)
    return state


@pytest.mark.sweep(every=5)
@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("steps", [0, 5, 150])
def test_a_plan_is_legal_and_begins_with_the_chosen_move(level, steps):
    for state in decisions(seed=1, most=40):
        line = ai.plan(state, level, Random(2), steps=steps)
        play_line(state, line)
        assert line[0] == ai.choose(state, level, Random(2), steps=steps)


class RecordingSearch(Search):
    """A search that remembers the deepest value that it found for each first move."""

    def __init__(self, root, steps):
        super().__init__(root, Evaluation(WEIGHTS, LAST_STEP_WEIGHTS), Budget(1, steps, lambda: 0))
        self.values = {}

    def _after(self, state, move, depth, alpha, beta):
        value = super()._after(state, move, depth, alpha, beta)
        if state is self._root and value > alpha and depth == self._depth:
            self.values[move] = (depth, value)
        return value


@pytest.mark.sweep
@pytest.mark.parametrize(("max_turns", "steps"), [(1, 10_000), (12, 600)])
def test_the_line_ends_in_the_position_that_gave_the_move_its_value(max_turns, steps):
    compared = 0
    for state in decisions(seed=3, most=30):
        search = RecordingSearch(state, steps)
        line = search.best_line(Random(0), max_turns)
        depth, value = search.values[line[0]]
        end = play_line(state, line)
        assert end.turn != state.turn or end.chances() or end.outcome
        if len(line) > 1 and not end.chances():
            search._budget = Budget.unlimited()
            later_steps = [move for move in line[1:] if MOVES[move].wait == "step"]
            assert search._follow(state, end, depth - len(later_steps), -2, 2) == pytest.approx(value)
            assert search.value == value
            compared += 1
    assert compared >= 5


@pytest.mark.parametrize("level", ai.LEVELS[1:])
def test_a_plan_grows_and_then_eats(level):
    state = lbf("Sa1,Sc6", "Mc4,Sf1", eaten="SSSS,-")
    assert ai.plan(state, level, Random(0), steps=400) == ["c6-c5", "grow", "c5-c4"]


def test_the_rest_is_worked_out_after_the_only_legal_move():
    state = lbf("Ma3", "La4,Sc3", eaten="SSSS,-", plankton="-,-")
    assert state.moves() == ["a3-b3"]
    assert ai.plan(state, "hard", Random(0), steps=400) == ["a3-b3", "b3-c3"]


@pytest.mark.parametrize("steps", [0, 400])
def test_a_plan_includes_a_forced_move(steps):
    state = lbf("Ma4", "La3,La6", steps=1)
    assert ai.plan(state, "hard", Random(0), steps=steps) == ["a4-a5", "birth:a4"]


def test_a_plan_stops_at_the_bag():
    state = lbf("Ma1", "Sf6")
    assert ai.plan(state, "hard", Random(0), steps=400) == ["a1-b1"]


@pytest.mark.parametrize(("view", "level"), [(lbf("Sc4"), "easy"), (monster().view(0), "hard")])
def test_a_player_that_does_not_search_the_turn_plans_one_move(view, level):
    assert ai.plan(view, level, Random(0), steps=50) == [ai.choose(view, level, Random(0), steps=50)]


@pytest.mark.parametrize(
    ("view", "cause"), [(lbf(pink="-", wait="over"), "over"), (monster(), r"state\.view\(seat\)"), ("lbf", "not a str")]
)
def test_a_plan_is_refused_like_a_choice(view, cause):
    with pytest.raises(ValueError, match=cause):
        ai.plan(view, "hard", Random(0))
