"""The three levels of Little Big Fish."""

from math import tanh
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.ai.fish.evaluation import Evaluation
from rules_engine.ai.fish.impulse import impulse
from rules_engine.ai.fish.search import Search
from rules_engine.ai.fish.weights import WEIGHTS
from rules_engine.little_big_fish import State

MAX_TURNS = 12
"""The deepest that `hard` searches."""
MISJUDGEMENT = 0.12
"""The standard deviation of `normal`'s error in judging its lead. A first catch is worth about 0.3."""

_evaluate = Evaluation(WEIGHTS)


def choose(state: State, level: str, rng: Random, budget: Budget) -> str:
    return plan(state, level, rng, budget)[0]


def plan(state: State, level: str, rng: Random, budget: Budget) -> list[str]:
    """The move that `level` chooses, then the rest of the turn as far as it has thought it out."""
    if level == "easy":
        return [impulse(state, rng)]
    if level == "hard":
        return Search(state, _evaluate, budget).best_line(rng, MAX_TURNS)

    def misjudge(position: State) -> float:
        return tanh(_evaluate.lead(position) + rng.gauss(0, MISJUDGEMENT))

    return Search(state, misjudge, budget).best_line(rng, max_turns=1)
