"""The best move in one position, with each seat's chance of winning and the moves that are expected to follow."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple

from rules_engine import go_monster, history, little_big_fish
from rules_engine.ai import fish
from rules_engine.ai.budget import Budget
from rules_engine.ai.fish.search import Search as FishSearch
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.reviewing import fish_chances, monster_chances
from rules_engine.ai.reviewing.allowance import OutOfBudget
from rules_engine.ai.reviewing.fish_proofs import Prover
from rules_engine.ai.reviewing.fish_search import lines
from rules_engine.ai.reviewing.monster_search import Search as MonsterSearch
from rules_engine.ai.reviewing.results import Chances, Line
from rules_engine.game import Event, State

PROOF_STEPS = 40_000
"""The search for a sure win has twice the steps that the hardest daily puzzle needs, however busy the machine is."""
FIRST_DECISION_SHARE = 0.8
"""The share of the time that goes to the best move. The moves that follow it have the rest."""
ENOUGH_MOVES = 4
"""No further decision is added to a line of this many moves."""
SURE_ASK = 0.05
"""An ask that is sure to succeed keeps the turn, so it comes first unless another is better by this much."""
LEAST_DOUBT = 0.01
"""How far a chance stays from 0 and from 1, unless the win is proved."""


class BestMove(NamedTuple):
    """What the computer makes of a position."""

    line: Line
    """The best move, then what is expected to follow from every seat. It stops where something is drawn."""
    chances: Chances


def best_move(start: State, moves: Sequence[str], seconds: float) -> BestMove:
    """Find the best move after `moves`, where a player must be to act. Each seat decides by what it has seen."""
    state = start
    for move in moves:
        state = state.play(move)
    more, chances = _decide(state, history(start, moves, state.turn), seconds * FIRST_DECISION_SHARE)
    line: Line = ()
    while True:
        line += more
        for move in more:
            state = state.play(move)
        if len(line) >= ENOUGH_MOVES or state.outcome or state.chances():
            return BestMove(line, chances)
        seen = history(start, [*moves, *line], state.turn)
        more, _ = _decide(state, seen, seconds * (1 - FIRST_DECISION_SHARE) / 2)


def _decide(state: State, seen: Sequence[Event], seconds: float) -> BestMove:
    if isinstance(state, little_big_fish.State):
        return _sure_win(state) or _search_sea(state, seconds)
    assert isinstance(state, go_monster.State)
    return _search_city(state, seen)


def _sure_win(state: little_big_fish.State) -> BestMove | None:
    """Find moves that are sure to win within two turns. The computer's own search overlooks many of those."""
    prover = Prover(state.turn, Budget(inf, PROOF_STEPS, monotonic))
    with suppress(OutOfBudget):
        for turns in (1, 2):
            if prover.wins(state, turns):
                plainest_first = sorted(lines(state).items(), key=lambda end: (end[0].wait == "surprise", len(end[1])))
                line = next(line for end, line in plainest_first if prover.wins_after(state, end, turns))
                return BestMove(line, fish_chances.by_seat(state, 1.0))
    return None


def _search_sea(state: little_big_fish.State, seconds: float) -> BestMove:
    search = FishSearch(state, fish.evaluate, Budget(seconds, inf, monotonic))
    line = search.best_line(Random(0), fish.MAX_TURNS)
    chance = _in_doubt(fish_chances.chance_from_lead(state, search.value))
    return BestMove(tuple(line), fish_chances.by_seat(state, chance))


def _search_city(state: go_monster.State, seen: Sequence[Event]) -> BestMove:
    """Choose as a review would. The other seats share what the mover's chance leaves, as a spectator rates them."""
    search = MonsterSearch(Beliefs(state.view(state.turn), seen), Budget.unlimited())
    if state.wait == "pair":
        best = search.best_pairs(state)
    else:
        asks = map(search.ask, state.moves())
        best = max(asks, key=lambda ask: (ask.is_certain_win, ask.chance + SURE_ASK * search.is_sure(*ask.line)))
    chance = 1.0 if best.is_certain_win else _in_doubt(best.chance)
    rated = monster_chances.chances(state.view(None))
    others = sum(share for seat, share in enumerate(rated) if seat != state.turn)
    shares = [chance if seat == state.turn else (1 - chance) * share / others for seat, share in enumerate(rated)]
    return BestMove(best.line, tuple(shares))


def _in_doubt(chance: float) -> float:
    return min(max(chance, LEAST_DOUBT), 1 - LEAST_DOUBT)
