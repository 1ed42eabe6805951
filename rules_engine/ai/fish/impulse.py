"""A beginner's Little Big Fish: it looks one step ahead, and never at what the other side could do."""

from random import Random

from rules_engine.bits import members
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.squares import distance

# The appeal of winning, of eating, of reaching plankton or a birth, and of nearing prey.
WIN = 100.0
MEAL = 10.0
GROWTH = 1.5
CLOSER = 0.4
WHIM = 2.0
"""Up to this much is added at random to each move's appeal: enough to overlook plankton, but never a meal."""


def impulse(state: State, rng: Random) -> str:
    """The move that looks best at first sight."""
    return max(state.moves(), key=lambda move: _appeal(state, move) + WHIM * rng.random())


def _appeal(state: State, move: str) -> float:
    seat = state.turn
    after = state.play(move)
    if after.outcome:
        return WIN * (after.scores[seat] - after.scores[1 - seat])
    parts = MOVES[move]
    if parts.wait == "plankton":
        return MEAL if parts.grows else 0.0
    if parts.wait == "fisherman":
        return MEAL * state.size(parts.square)
    if parts.wait != "step" or move == PASS:
        return 0.0
    if state.fish(parts.target):
        return MEAL * (1 + state.size(parts.target))
    appeal = 0.0
    if after.wait in ("plankton", "birth"):
        appeal += GROWTH
    size = state.size(parts.origin)
    prey = [square for square in members(state.school(1 - seat)) if state.size(square) <= size]
    if _distance_to_nearest(parts.target, prey) < _distance_to_nearest(parts.origin, prey):
        appeal += CLOSER
    return appeal


def _distance_to_nearest(square: int, others: list[int]) -> int:
    return min((distance(square, other) for other in others), default=0)
