"""The computer's levels as benchmark players, and one that cheats to show what is possible."""

from collections.abc import Sequence
from math import inf
from random import Random
from time import process_time

from rules_engine import Event, State, ai, go_monster
from rules_engine.ai.budget import Budget
from rules_engine.ai.monster import expert
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.go_monster.cards import OF_VALUE


def computer(state: State, history: Sequence[Event], rng: Random, level: str, seconds: float) -> str:
    """A computer level. It thinks by processor time, so that a busy machine does not weaken it."""
    return ai.choose(state.view(state.turn), level, rng, history, seconds, clock=process_time)


class Certainty(Beliefs):
    """Beliefs that are the truth, because they are read from the whole state."""

    def __init__(self, state: go_monster.State, history: Sequence[Event]) -> None:
        super().__init__(state.view(state.turn), history)
        self._hands = state.hands

    def chance(self, seat: int, value: int) -> float:
        return 1.0 if self._hands[seat] & OF_VALUE[value] else 0.0

    def deal(self, rng: Random) -> list[int]:
        return list(self._hands)


def all_seeing(state: State, history: Sequence[Event], rng: Random, seconds: float) -> str:
    """Go Monster!: `hard`, shown every hand but not the order of the pile."""
    assert isinstance(state, go_monster.State)
    moves = state.moves()
    rng.shuffle(moves)
    return expert(moves, Certainty(state, history), rng, Budget(seconds, inf, process_time))
