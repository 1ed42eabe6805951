"""Games between two players: each deal is played twice, with the seats swapped."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, pvariance
from time import process_time
from typing import NamedTuple

from rules_engine import GAMES, Event, State, go_monster, roll
from rules_engine.go_monster.moves import DRAWS

Player = Callable[[State, Sequence[Event], Random], str]
"""A move, from the state and the history of the seat to act. Only the all-seeing players look beyond their view."""

Z = 1.96
"""The half-width of a 95% interval, in standard errors."""


class Result(NamedTuple):
    """One game, for the first of the two players."""

    score: float
    """1 for a win, and an equal part of 1 for a shared one."""
    shared: bool
    """Whether the game was a tie."""
    thinking: tuple[list[float], list[float]]
    """Each player's processor time for every decision that had more than one option."""


def play_deal(game: str, seats: int, player: Player, opponent: Player, seed: str) -> list[Result]:
    """One game with `player` in each seat, and `opponent` in all the others."""
    return [_play(game, seats, seat, (player, opponent), seed) for seat in range(seats)]


def _play(game: str, seats: int, seat: int, players: tuple[Player, Player], seed: str) -> Result:
    chance = Random(seed)
    rng = Random(f"{seed}/{seat}")
    state = GAMES[game].set_up(chance, seats, False)
    pile = chance.sample(DRAWS, len(DRAWS))
    histories: list[list[Event]] = [[] for _ in range(seats)]
    thinking: tuple[list[float], list[float]] = [], []
    while not (outcome := state.outcome):
        moves = state.moves()
        if chances := state.chances():
            # The same pile, in the same order, for every game of the deal.
            move = min(moves, key=pile.index) if isinstance(state, go_monster.State) else roll(chances, chance)
        elif len(moves) == 1:
            move = moves[0]
        else:
            side = 0 if state.turn == seat else 1
            started = process_time()
            move = players[side](state, histories[state.turn], rng)
            thinking[side].append(process_time() - started)
        if GAMES[game].secret:
            for event in state.events(move):
                for viewer, history in enumerate(histories):
                    history.append(event.seen_by(viewer))
        state = state.play(move)
    score = 1 / len(outcome.winners) if seat in outcome.winners else 0.0
    return Result(score, shared=len(outcome.winners) > 1, thinking=thinking)


def interval(deals: Sequence[Sequence[float]]) -> tuple[float, float, float]:
    """The mean score and its 95% Wilson interval.

    The games of one deal are not independent. Where the spread between deals shows that they tell less than as many
    separate games would, the interval is widened to match. It is never narrowed.
    """
    means = [fmean(scores) for scores in deals]
    mean = fmean(means)
    games = float(sum(len(scores) for scores in deals))
    if spread := pvariance(means):
        games = min(games, len(deals) * mean * (1 - mean) / spread)
    centre = mean + Z**2 / (2 * games)
    half = Z * sqrt(mean * (1 - mean) / games + (Z / (2 * games)) ** 2)
    scale = 1 + Z**2 / games
    return mean, (centre - half) / scale, (centre + half) / scale
