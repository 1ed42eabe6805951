"""Simple players to measure against. They share no code with the computer players."""

from collections.abc import Sequence
from random import Random

from rules_engine import Event, State, go_monster, little_big_fish
from rules_engine.bits import contains
from rules_engine.go_monster.moves import decode

WON = 1000


def at_random(state: State, history: Sequence[Event], rng: Random) -> str:
    return rng.choice(state.moves())


def material(state: State, history: Sequence[Event], rng: Random) -> str:
    """Little Big Fish: the best material at the end of its own turn, averaged over the bag."""
    assert isinstance(state, little_big_fish.State)
    moves = state.moves()
    rng.shuffle(moves)
    return max(moves, key=lambda move: _at_turn_end(state.play(move), state.turn))


def _at_turn_end(state: little_big_fish.State, seat: int) -> float:
    if state.outcome:
        return WON * (state.scores[seat] - state.scores[1 - seat])
    if state.turn != seat or state.steps == 2:
        return _material(state, seat) - _material(state, 1 - seat)
    if chances := state.chances():
        return sum(count * _at_turn_end(state.play(token), seat) for token, count in chances) / len(state.bag)
    return max(_at_turn_end(state.play(move), seat) for move in state.moves())


def _material(state: little_big_fish.State, seat: int) -> int:
    """1, 2 or 3 for each fish by its size, and 2 for each fish eaten."""
    fish = state.school(seat)
    sizes = fish.bit_count() + (fish & state.medium).bit_count() + 2 * (fish & state.large).bit_count()
    return sizes + 2 * len(state.eaten[seat])


def smasher(state: State, history: Sequence[Event], rng: Random) -> str:
    """Go Monster!: smashes when it can, and asks at random."""
    assert isinstance(state, go_monster.State)
    moves = state.moves()
    if state.wait == "pair":
        moves = [move for move in moves if contains(state.buildings, decode(move).stop)] or moves
    return rng.choice(moves)
