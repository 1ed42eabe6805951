"""How a review's time is shared among its decisions."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import TypeVar

from rules_engine.ai.budget import Budget

T = TypeVar("T")


class OutOfBudget(Exception):
    """A search of a decision could not be finished. What earlier searches found is still valid."""


def spend(budget: Budget) -> None:
    """Count one step of work, or raise OutOfBudget."""
    if not budget.spend():
        raise OutOfBudget


class Allowance:
    """The time for a whole review, and the number of steps for each search of a decision."""

    def __init__(self, seconds: float, steps: float, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._deadline = clock() + seconds
        self._steps = steps

    def look_at_each(self, decisions: Iterable[T], look: Callable[[T, Budget], None], share: float = 1.0) -> None:
        """Call `look` on the decisions in order, for at most `share` of the time that is left.

        No one decision gets more than half of that time, so a hard one cannot shut out the rest.
        """
        started = self._clock()
        seconds = (self._deadline - started) * share
        for decision in decisions:
            seconds_left = started + seconds - self._clock()
            if seconds_left <= 0:
                return
            with suppress(OutOfBudget):
                look(decision, Budget(min(seconds_left, seconds / 2), self._steps, self._clock))


def spread(decisions: Iterable[T]) -> list[T]:
    """The decisions in a fixed shuffled order, so that a pass which is cut short has still covered the game evenly."""
    shuffled = list(decisions)
    Random(0).shuffle(shuffled)
    return shuffled
