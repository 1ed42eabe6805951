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
MISJUDGEMENT = 0.12
"""The standard deviation of `normal`'s error in judging its lead. A first catch is worth about 0.3."""

_evaluate = Evaluation(WEIGHTS)


def choose(state: State, level: str, rng: Random, budget: Budget) -> str:
    if level == "easy":
        return impulse(state, rng)
    if level == "hard":
        return Search(state, _evaluate, budget).best(rng, MAX_TURNS)

    def roughly(position: State) -> float:
        return tanh(_evaluate.lead(position) + rng.gauss(0, MISJUDGEMENT))

    return Search(state, roughly, budget).best(rng, 1)
