"""OpenSpiel's Python MCTS and information-set MCTS, playing on our engine.

The bots only call methods, so the adapter is a plain Python object: deriving from `pyspiel.State` would send each
call through C++ and copy by pickling, and cost them most of their simulations.
"""

from collections.abc import Iterator, Sequence
from random import Random
from time import process_time
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from rules_engine import Event, State, go_monster, roll
from rules_engine.ai.monster.beliefs import Beliefs

EXPLORATION = 2**0.5
"""The constant of UCT, for returns of -1 to 1."""
UNTIL_THE_DEADLINE = 10**9
CHANCE = pyspiel.PlayerId.CHANCE
_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,  # Only the information-set search reads this.
)
_GAME = SimpleNamespace(get_type=lambda: _TYPE, max_utility=lambda: 1.0)


class Adapter:
    """A two-seat state with OpenSpiel's methods. An action is a move's text."""

    def __init__(self, state: State) -> None:
        self.state = state

    def get_game(self) -> SimpleNamespace:
        return _GAME

    def clone(self) -> "Adapter":
        return Adapter(self.state)

    def is_terminal(self) -> bool:
        return self.state.outcome is not None

    def is_chance_node(self) -> bool:
        return bool(self.state.chances())

    def current_player(self) -> Any:
        return CHANCE if self.is_chance_node() else self.state.turn

    def legal_actions(self, player: int | None = None) -> list[str]:
        return list(self.state.moves())

    def chance_outcomes(self) -> list[tuple[str, float]]:
        chances = self.state.chances()
        total = sum(weight for _, weight in chances)
        return [(move, weight / total) for move, weight in chances]

    def apply_action(self, action: str) -> None:
        self.state = self.state.play(str(action))

    def returns(self) -> list[float]:
        first, second = self.state.scores
        if first == second:
            return [0.0, 0.0]
        return [1.0, -1.0] if first > second else [-1.0, 1.0]

    def information_state_string(self) -> object:
        """The bot uses this only as a key, and a view is a cheaper one than any text."""
        return self.state.view(self.state.turn)


class Rollout(mcts.RandomRolloutEvaluator):  # type: ignore[misc]
    """One random playout, straight on the engine: OpenSpiel's own loop spends most of its time in NumPy's `choice`."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def evaluate(self, leaf: Adapter) -> list[float]:
        state = leaf.state
        rng = self._rng
        while moves := state.moves():
            chances = state.chances()
            state = state.play(roll(chances, rng) if chances else rng.choice(moves))
        return Adapter(state).returns()


class Timed:
    """Stands in for `range` in a bot's module, so that its loop over simulations ends at a deadline."""

    def __init__(self, seconds: float) -> None:
        self._deadline = process_time() + seconds

    def __call__(self, most: int) -> Iterator[int]:
        for simulation in range(most):
            if simulation > 1 and process_time() >= self._deadline:
                return
            yield simulation


def monte_carlo(state: State, history: Sequence[Event], rng: Random, seconds: float) -> str:
    """UCT with the solver for Little Big Fish; for Go Monster!, information-set UCT over deals that fit the history."""
    random_state = np.random.RandomState(rng.getrandbits(32))
    if isinstance(state, go_monster.State):
        module = ismcts
        beliefs = Beliefs(state.view(state.turn), history)
        bot = ismcts.ISMCTSBot(_GAME, Rollout(rng), EXPLORATION, UNTIL_THE_DEADLINE, random_state=random_state)
        bot.set_resampler(lambda *_: Adapter(_redealt(state, beliefs, rng)))
    else:
        module = mcts
        bot = mcts.MCTSBot(_GAME, EXPLORATION, UNTIL_THE_DEADLINE, Rollout(rng), random_state=random_state)
    with patch.object(module, "range", Timed(seconds), create=True):
        return str(bot.step(Adapter(state)))


def _redealt(state: go_monster.State, beliefs: Beliefs, rng: Random) -> go_monster.State:
    hands = beliefs.deal(rng)
    return state._replace(hands=tuple(hands), pile=beliefs.unseen & ~sum(hands))
