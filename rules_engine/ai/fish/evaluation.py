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
    prey = own.bite & enemy.bodies
    prey_count = prey.bit_count()
    snap = own.snap & enemy.bodies
    safe_room = own.roam & ~enemy.bite
    return (
        snap > 0,  # snap: a fish can be eaten with one step.
        prey > 0,  # prey: a fish can be eaten within the turn.
        (own.bite & enemy.edible & ~enemy.bite) > 0,  # free_prey: and nothing could bite back.
        prey_count > 1,  # two_prey
        ((prey >> LAYER) & BOARD) > 0,  # medium_prey
        (prey >> (2 * LAYER)) > 0,  # large_prey
        snap > BOARD,  # big_snap: the fish one step away is medium or large.
        prey_count > 0 and enemy.lives == 1,  # deadly_prey: eating it wins.
        prey_count > 0 and enemy.lives == 2,  # late_prey
        (own.stalk & enemy.bodies).bit_count(),  # stalked: fish that can be eaten within two turns.
        (safe_room & BOARD).bit_count(),  # safe_small_room
        (safe_room >> LAYER).bit_count(),  # safe_big_room
        own.biggest > enemy.biggest,  # outsizes
        bag.count("F") / len(bag) if own.hooks & enemy.big else 0,  # hook: the chance to trade small for big.
        bag.count("G") / len(bag) if own.surprises else 0,  # lucky_growth
    )


_Weighed = tuple[School, float, float]
"""A school, what its traits are worth when it is to move, and what they are worth when it is waiting."""


class Evaluation:
    """A function from a position to its value for the side to move, made from a set of weights."""

    def __init__(self, weights: Weights) -> None:
        self._moving_traits = [weights[name][0] for name in TRAITS]
        self._waiting_traits = [weights[name][1] for name in TRAITS]
        self._threats = [weights[name][side] for side in (0, 1) for name in THREATS]
        # One side stands still while the other tries its moves, so most schools have been seen before.
        self._weighed = lru_cache(maxsize=1 << 14)(self._weigh)

    def __call__(self, state: State) -> float:
        """From -1, lost, to 1, won."""
        return tanh(self.lead(state))

    def lead(self, state: State) -> float:
        """The weighted sum of the features, before it is squeezed between -1 and 1."""
        (mover, mover_worth, _), (waiter, _, waiter_worth) = self._sides(state)
        both_threats = threats(mover, waiter, state.bag) + threats(waiter, mover, state.bag)
        return mover_worth + waiter_worth + sum(map(mul, self._threats, both_threats))

    def features(self, state: State) -> tuple[float, ...]:
        """The mover's FEATURES, then the waiting side's."""
        (mover, _, _), (waiter, _, _) = self._sides(state)
        mover_features = mover.traits + threats(mover, waiter, state.bag)
        waiter_features = waiter.traits + threats(waiter, mover, state.bag)
        return mover_features + waiter_features

    def _sides(self, state: State) -> tuple[_Weighed, _Weighed]:
        """The side to move, then the other."""
        sea, orange, pink, medium, large, turn, _, _, _, eaten, plankton, _, _, floor = state
        orange_side = self._weighed(sea, orange, orange & medium, orange & large, plankton[0], eaten[1], floor)
        pink_side = self._weighed(sea, pink, pink & medium, pink & large, plankton[1], eaten[0], floor)
        return (pink_side, orange_side) if turn else (orange_side, pink_side)

    def _weigh(self, sea: Sea, fish: int, medium: int, large: int, tokens: str, lost: str, floor: int) -> _Weighed:
        side = school(sea, fish, medium, large, tokens, lost, floor)
        moving = sum(map(mul, self._moving_traits, side.traits))
        waiting = sum(map(mul, self._waiting_traits, side.traits))
        return side, moving, waiting
