"""How good a position is for the side that is about to start its turn: a weighted sum of features."""

from collections.abc import Mapping
from functools import lru_cache
from math import tanh
from operator import mul

from rules_engine.ai.fish.reach import BOARD, LAYER
from rules_engine.ai.fish.school import TRAITS, School, school
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.sea import Sea

THREATS = (
    *("snap", "prey", "free_prey", "two_prey", "medium_prey", "large_prey", "big_snap", "deadly_prey", "late_prey"),
    *("stalked", "safe_small_room", "safe_big_room", "outsizes", "hook", "lucky_growth"),
)
FEATURES = TRAITS + THREATS

Weights = Mapping[str, tuple[float, float]]
"""For each feature, what it adds to the mover's score when the mover has it, and when the waiting side has it."""


def threats(own: School, enemy: School, bag: str) -> tuple[float, ...]:
    """What `own` could do to `enemy`: a number for each name in THREATS."""
    prey, snap = own.bite & enemy.bodies, own.snap & enemy.bodies
    room = own.roam & ~enemy.bite
    count = prey.bit_count()
    return (
        snap > 0,
        prey > 0,
        own.bite & enemy.edible & ~enemy.bite > 0,  # Nothing could bite back.
        count > 1,
        prey >> LAYER & BOARD > 0,
        prey >> 2 * LAYER > 0,
        snap > BOARD,
        count > 0 and enemy.lives == 1,
        count > 0 and enemy.lives == 2,
        (own.stalk & enemy.bodies).bit_count(),
        (room & BOARD).bit_count(),
        (room >> LAYER).bit_count(),
        own.biggest > enemy.biggest,
        bag.count("F") / len(bag) if own.hooks & enemy.big else 0,
        bag.count("G") / len(bag) if own.surprises else 0,
    )


class Evaluation:
    def __init__(self, weights: Weights) -> None:
        self._traits = [[weights[name][side] for name in TRAITS] for side in (0, 1)]
        self._threats = [weights[name][side] for side in (0, 1) for name in THREATS]
        # One side stands still while the other tries its moves, so most schools have been seen before.
        self._weighed = lru_cache(maxsize=1 << 14)(self._weigh)

    def __call__(self, state: State) -> float:
        """From -1, lost, to 1, won."""
        return tanh(self.lead(state))

    def lead(self, state: State) -> float:
        (mover, moving, _), (waiter, _, waiting) = self._sides(state)
        contact = threats(mover, waiter, state.bag) + threats(waiter, mover, state.bag)
        return moving + waiting + sum(map(mul, self._threats, contact))

    def features(self, state: State) -> tuple[float, ...]:
        """The mover's FEATURES, then the waiting side's."""
        (mover, _, _), (waiter, _, _) = self._sides(state)
        return *mover.traits, *threats(mover, waiter, state.bag), *waiter.traits, *threats(waiter, mover, state.bag)

    def _sides(self, state: State) -> tuple[tuple[School, float, float], tuple[School, float, float]]:
        sea, orange, pink, medium, large, turn, _, _, _, eaten, plankton, _, _, floor = state
        first = self._weighed(sea, orange, orange & medium, orange & large, plankton[0], eaten[1], floor)
        second = self._weighed(sea, pink, pink & medium, pink & large, plankton[1], eaten[0], floor)
        return (second, first) if turn else (first, second)

    def _weigh(
        self, sea: Sea, fish: int, medium: int, large: int, tokens: str, lost: str, floor: int
    ) -> tuple[School, float, float]:
        side = school(sea, fish, medium, large, tokens, lost, floor)
        moving, waiting = self._traits
        return side, sum(map(mul, moving, side.traits)), sum(map(mul, waiting, side.traits))
