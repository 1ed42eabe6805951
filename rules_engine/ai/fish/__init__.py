"""The five levels of Little Big Fish."""

from functools import partial
from math import tanh
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.ai.fish.evaluation import Evaluation
from rules_engine.ai.fish.impulse import impulse
from rules_engine.ai.fish.school import TRAITS
from rules_engine.ai.fish.search import Search
from rules_engine.ai.fish.weights import LAST_STEP_WEIGHTS, WEIGHTS
from rules_engine.ai.levels import Level
from rules_engine.little_big_fish import State

MAX_TURNS = 12
"""The deepest that any level searches."""
STRONG_STEPS = 100
"""How many positions `strong` searches for a move, however fast the machine."""
MISJUDGEMENT = 0.12
"""The standard deviation of `normal`'s error in judging its lead. A first catch is worth about 0.3."""

evaluate = Evaluation(WEIGHTS, LAST_STEP_WEIGHTS)
_evaluate_without_threats = Evaluation({name: WEIGHTS[name] for name in TRAITS})


def choose(state: State, level: str, rng: Random, budget: Budget) -> str:
    return plan(state, level, rng, budget)[0]


def plan(state: State, level: str, rng: Random, budget: Budget) -> list[str]:
    """The move that `level` chooses, then the rest of the turn as far as it has thought it out."""
    if level == Level.EASY:
        return [impulse(state, rng)]
    if level == Level.CASUAL:
        return Search(state, _evaluate_without_threats, budget).best_line(rng, max_turns=1)
    if level == Level.NORMAL:
        return Search(state, partial(_misjudge, rng), budget).best_line(rng, max_turns=1)
    if level == Level.STRONG:
        budget.limit_to(STRONG_STEPS)
    return Search(state, evaluate, budget).best_line(rng, MAX_TURNS)


def _misjudge(rng: Random, state: State) -> float:
    return tanh(evaluate.lead(state) + rng.gauss(0, MISJUDGEMENT))
