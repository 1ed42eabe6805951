"""Random playouts through each engine's public interface, in plies a second of processor time."""

from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time

import chess

from rules_engine import GAMES


def _ours(game: str, rng: Random) -> int:
    """Play one random game, and return its number of plies."""
    state = GAMES[game].set_up(rng, 2, False)
    plies = 0
    while moves := state.moves():
        state = state.play(rng.choice(moves))
        plies += 1
    return plies


def _chess(rng: Random) -> int:
    """To mate, stalemate or 200 plies. Leaving out the checks for the other draws favours python-chess."""
    board = chess.Board()
    for ply in range(200):
        moves = list(board.legal_moves)
        if not moves:
            return ply
        board.push(rng.choice(moves))
    return 200


ENGINES: dict[str, Callable[[Random], int]] = {"chess": _chess, **{game: partial(_ours, game) for game in GAMES}}


def speeds(seconds: float, seed: str) -> dict[str, float]:
    """One round, in which each engine plays whole games for `seconds`. Setting up a game is part of its time."""
    found = {}
    for name, playout in ENGINES.items():
        rng = Random(seed)
        plies = 0
        started = process_time()
        while (spent := process_time() - started) < seconds:
            plies += playout(rng)
        found[name] = plies / spent
    return found
