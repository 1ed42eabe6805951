"""The computer plays a game that `rules_engine.ai` has never heard of."""

import pickle
import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from rules_engine import Outcome, ai


class Nim(NamedTuple):
    """Take one, two or three stones. Whoever takes the last one wins."""

    stones: int
    turn: int = 0
    seats = 2

    @property
    def outcome(self):
        return None if self.stones else Outcome((1 - self.turn,), "last_stone")

    @property
    def scores(self):
        return (0, 0) if self.stones else (self.turn, 1 - self.turn)

    def moves(self):
        return [str(taken) for taken in (1, 2, 3) if taken <= self.stones]

    def chances(self):
        return []

    def forced(self):
        return None

    def play(self, move):
        return self._replace(stones=self.stones - int(move), turn=1 - self.turn)

    def events(self, move, after=None):
        return []

    def view(self, seat):
        return self


class Gamble(Nim):
    """Choose a coin, which is then tossed. The `good` one wins nine times in ten, and the `bad` one once."""

    def moves(self):
        return [move for move, _ in self.chances()] or ["bad", "good"]

    def chances(self):
        return {1: [("win", 1), ("lose", 9)], 2: [("win", 9), ("lose", 1)]}.get(self.stones, [])

    def play(self, move):
        return {"bad": Gamble(1), "good": Gamble(2), "win": Gamble(0, turn=1), "lose": Gamble(0, turn=0)}[move]


class Endless(Nim):
    """No move takes a stone."""

    def play(self, move):
        return self


class Blindfold(NamedTuple):
    """A view that cannot be played on."""

    options: tuple[str, ...]
    turn: int = 0
    outcome: Outcome | None = None

    def moves(self):
        return self.options


class SecretNim(Nim):
    """A whole state, of which a seat may see only a part."""

    def view(self, seat):
        return Blindfold(tuple(self.moves()))


class Greedy(Nim):
    """A view with its own player, which always takes three."""

    def choose_move(self, level, rng, history, budget):
        return "3"


def winning_choices(level):
    """In how many of 30 tries `level` finds the only winning move from six stones."""
    return [ai.choose(Nim(6), level, Random(seed), steps=300) for seed in range(30)].count("2")


def test_higher_levels_find_the_winning_move_more_often():
    assert winning_choices("easy") < winning_choices("normal")
    assert winning_choices("normal") <= winning_choices("hard")
    assert winning_choices("hard") >= 27


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("limit", [{"steps": 4}, {"seconds": 0}])
def test_a_whole_game_is_played_legally(level, limit):
    state = Nim(15)
    while not state.outcome:
        (move,) = ai.plan(state, level, Random(0), **limit)
        assert move in state.moves()
        state = state.play(move)


@pytest.mark.parametrize("seed", range(5))
def test_chance_is_rolled_by_its_weights(seed):
    assert ai.choose(Gamble(3), "normal", Random(seed), steps=100) == "good"


def test_a_game_without_an_end_keeps_to_the_deadline():
    ticks = count(0, 0.005)
    ai.choose(Endless(5), "hard", Random(0), seconds=0.1, clock=ticks.__next__)
    assert next(ticks) < 0.15


def test_a_game_without_an_end_keeps_to_its_steps():
    assert ai.choose(Endless(5), "hard", Random(0), steps=3) in Endless(5).moves()


def test_a_view_that_cannot_be_played_on_gets_a_random_move():
    view = SecretNim(5).view(0)
    assert {ai.choose(view, "hard", Random(seed)) for seed in range(20)} == {"1", "2", "3"}


def test_a_view_may_bring_its_own_player():
    assert ai.choose(Greedy(6), "hard", Random(0)) == "3"


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        (Nim(0), "over"),
        (Gamble(1), "chance"),
        (Blindfold(()), "another seat"),
        (SecretNim(5), r"state\.view\(seat\)"),
        (Greedy(2), "Greedy.choose_move returned '3'"),
    ],
)
def test_a_refusal_names_its_cause(view, cause):
    with pytest.raises(ValueError, match=cause):
        ai.choose(view, "hard", Random(0))


def test_a_pickled_view_is_played_in_a_process_that_imports_only_the_players():
    program = (
        "import pickle, random, sys; from rules_engine import ai;"
        "print(ai.choose(pickle.load(sys.stdin.buffer), 'hard', random.Random(0), steps=60))"
    )
    root = Path(__file__).parents[3]
    answer = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(Nim(3)), cwd=root)
    assert answer.strip() == b"3"
