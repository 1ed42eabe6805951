"""How good a position is for the side that is about to take a step: a weighted sum of features."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import tanh
from operator import mul
from typing import NamedTuple

from rules_engine.ai.fish.contact import ATTACKS, OPEN_ATTACKS, PRESSURES, attacks, open_attacks, pressures
from rules_engine.ai.fish.school import TRAITS, School, school
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.sea import Sea

THREATS = ATTACKS + PRESSURES
CONTACT = THREATS + OPEN_ATTACKS
"""The features that depend on both sides' fish."""
FEATURES = TRAITS + CONTACT

Weights = Mapping[str, tuple[float, float]]
"""For each feature, what it adds to the mover's score when the mover has it, and when the waiting side has it.

A feature that is left out adds nothing.
"""
_MOVING = 0
_WAITING = 1


def threats(own: School, enemy: School, bag: str) -> tuple[float, ...]:
    """What `own` could do to `enemy` if no fish were in the way: a number for each name in THREATS."""
    return attacks(own, enemy) + pressures(own, enemy, bag)


def _listed(weights: Weights, names: Sequence[str], side: int) -> list[float]:
    return [weights[name][side] if name in weights else 0.0 for name in names]


class _ContactWeights:
    """What it is worth to the mover that one side, moving or waiting, threatens the other."""

    def __init__(self, weights: Weights, side: int) -> None:
        self._pressures = _listed(weights, PRESSURES, side)
        self._attacks = _listed(weights, ATTACKS + OPEN_ATTACKS, side)

    def worth(self, own: School, enemy: School, state: State) -> float:
        total: float = sum(map(mul, self._pressures, pressures(own, enemy, state.bag)))
        if own.bite & enemy.bodies:  # Without prey every attack is 0, and need not be worked out.
            total += sum(map(mul, self._attacks, attacks(own, enemy) + open_attacks(own, enemy, state.sea)))
        return total


class _Weighed(NamedTuple):
    """A school, and what its traits are worth to the mover when it is the side to move and when it is waiting."""

    school: School
    moving: float
    waiting: float


class Evaluation:
    """A function from a position to its value for the side to move, made from a set of weights.

    With one step left a threat means something else than with two. `last_step` has the weights of CONTACT for then.
    """

    def __init__(self, weights: Weights, last_step: Weights | None = None) -> None:
        self._moving_traits = _listed(weights, TRAITS, _MOVING)
        self._waiting_traits = _listed(weights, TRAITS, _WAITING)
        self._first_step = _ContactWeights(weights, _MOVING), _ContactWeights(weights, _WAITING)
        self._last_step = self._first_step
        if last_step is not None:
            self._last_step = _ContactWeights(last_step, _MOVING), _ContactWeights(last_step, _WAITING)
        # One side stands still while the other tries its moves, so most schools have been seen before.
        self._weighed = lru_cache(maxsize=1 << 14)(self._weigh)

    def __call__(self, state: State) -> float:
        """From -1, lost, to 1, won."""
        return tanh(self.lead(state))

    def lead(self, state: State) -> float:
        """The weighted sum of the features, before it is squeezed between -1 and 1."""
        (mover, mover_worth, _), (waiter, _, waiter_worth) = self._sides(state)
        moving, waiting = self._last_step if state.steps == 1 else self._first_step
        return mover_worth + waiter_worth + moving.worth(mover, waiter, state) + waiting.worth(waiter, mover, state)

    def features(self, state: State) -> tuple[float, ...]:
        """The mover's FEATURES, then the waiting side's."""
        (mover, _, _), (waiter, _, _) = self._sides(state)
        found: tuple[float, ...] = ()
        for own, enemy in ((mover, waiter), (waiter, mover)):
            found += own.traits + threats(own, enemy, state.bag) + open_attacks(own, enemy, state.sea)
        return found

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
        return _Weighed(side, moving, waiting)
