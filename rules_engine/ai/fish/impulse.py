"""A beginner's Little Big Fish: it looks one step ahead, and never at what the other side could do."""

from random import Random

from rules_engine.bits import members
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.squares import offset

WIN, MEAL, GROWTH, CLOSER = 100.0, 10.0, 1.5, 0.4
WHIM = 2.0
"""Up to this much is added at random to each move's appeal: enough to overlook plankton, but never a meal."""


def impulse(state: State, rng: Random) -> str:
    return max(state.moves(), key=lambda move: _appeal(state, move) + WHIM * rng.random())


def _appeal(state: State, move: str) -> float:
    after, seat = state.play(move), state.turn
    if after.outcome:
        return WIN * (after.scores[seat] - after.scores[1 - seat])
    wait, first, second = MOVES[move]
    if wait == "plankton":
        return MEAL * first
    if wait == "fisherman":
        return MEAL * state.size(first)
    if wait != "step" or move == "pass":
        return 0.0
    if state.fish(second):
        return MEAL * (1 + state.size(second))
    prey = [square for square in members(state.school(1 - seat)) if state.size(square) <= state.size(first)]
    return GROWTH * (after.wait in ("plankton", "birth")) + CLOSER * (_distance(second, prey) < _distance(first, prey))


def _distance(square: int, others: list[int]) -> int:
    return min((sum(map(abs, offset(square, other))) for other in others), default=0)
