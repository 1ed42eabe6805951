"""A computer player for a game that has none in this package."""

from collections.abc import Sequence
from random import Random
from typing import Protocol, runtime_checkable

from rules_engine.ai.budget import Budget
from rules_engine.game import Event, State, View, roll

PLAYOUTS = {"easy": 1, "casual": 5, "normal": 20, "strong": 100, "hard": 1000}
"""How many random games each level plays after each legal move, if the budget allows."""
LONGEST_PLAYOUT = 500
"""A random game that has not ended after this many moves counts as a tie."""


@runtime_checkable
class ViewWithPlayer(Protocol):
    """A view that brings its game's own computer player."""

    def choose_move(self, level: str, rng: Random, history: Sequence[Event], budget: Budget) -> str:
        """Return one of the view's legal moves. It should stop thinking once `budget.spend()` is false."""


def choose(view: View, level: str, rng: Random, history: Sequence[Event], budget: Budget) -> str:
    """The view's own player if it has one, else random playouts if the view is a whole state, else a random move."""
    if isinstance(view, ViewWithPlayer):
        move = view.choose_move(level, rng, history, budget)
        if move not in view.moves():
            raise ValueError(f"view: {type(view).__name__}.choose_move returned {move!r}, which is not a legal move")
        return move
    if isinstance(view, State):
        return _best_by_playouts(view, PLAYOUTS[level], rng, budget)
    return rng.choice(view.moves())


def _best_by_playouts(state: State, rounds: int, rng: Random, budget: Budget) -> str:
    """Flat Monte Carlo: the move after which the seat to act wins the most random games."""
    moves = list(state.moves())
    rng.shuffle(moves)  # Whatever is equally good is equally likely.
    results: dict[str, list[float]] = {}
    for move in moves * rounds:
        if not budget.spend():
            break
        end = _play_out(state.play(move), rng, budget)
        results.setdefault(move, []).append(_share_of_win(end, state.turn))
    return max(results, key=lambda move: sum(results[move]) / len(results[move]), default=moves[0])


def _play_out(state: State, rng: Random, budget: Budget) -> State:
    """Play at random until the game ends, has gone on too long, or the time is up."""
    for _ in range(LONGEST_PLAYOUT):
        if state.outcome or budget.is_out_of_time():
            break
        chances = state.chances()
        move = roll(chances, rng) if chances else rng.choice(state.moves())
        state = state.play(move)
    return state


def _share_of_win(state: State, seat: int) -> float:
    """1 for a win, 0 for a loss, and an equal share for a tie or an unfinished game."""
    outcome = state.outcome
    if outcome is None:
        return 1 / state.seats
    return 1 / len(outcome.winners) if seat in outcome.winners else 0.0
