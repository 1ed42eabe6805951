"""Go Monster!: hands of three pairs, with which no one monster can reach the count."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import log
from random import Random

from rules_engine import IllegalMove
from rules_engine.bits import contains
from rules_engine.go_monster import State, cards, city
from rules_engine.go_monster.moves import decode
from rules_engine.puzzles import Puzzle, Theme
from rules_engine.puzzles.monster import SmashProver

from . import finds
from .finds import Rejected, common_theme, hasty_tries
from .monster_grading import THEMES, difficulty, ideas
from .monster_openings import PAIRS, Opening, lucky_opening, varied

CHANGES = 200
"""How many changes are tried on each opening."""
MAX_SOLUTIONS = 12
"""The same moves in another order count as another."""
THEME_WEIGHT = 2
"""What having the theme aimed for is worth, against the logarithm of a hasty player's tries."""


def candidates(rng: Random) -> Iterator[State]:
    return (opening.position() for opening in openings(rng))


def openings(rng: Random) -> Iterator[Opening]:
    """One opening, as it is changed a little at a time into a harder puzzle, and towards a theme."""
    aim = rng.choice(THEMES)
    best = lucky_opening(rng, with_obstacle=aim == Theme.CLEARING)
    best_merit = 0.0
    for _ in range(CHANGES):
        changed = varied(best, rng)
        with suppress(IllegalMove):  # A building now stands in the first player's way.
            merit = _merit(changed.position(), aim)
            if merit > best_merit:
                yield changed
            if merit >= best_merit:
                best, best_merit = changed, merit


def _merit(state: State, aim: Theme) -> float:
    try:
        _, solutions = _solve(state)
    except Rejected:
        return 0
    on_theme = [moves for moves in solutions if aim in ideas(state, moves)]
    return log(hasty_tries(state, solutions)) + THEME_WEIGHT * len(on_theme) / len(solutions)


def outline(state: State) -> str:
    """The buildings and the monsters. Two positions that are the same up to symmetry have the same outline."""

    def piece_on(square: int) -> str:
        if square in state.monsters:
            return "m"
        return "X" if contains(state.buildings, square) else "."

    return finds.outline(city.ROWS, piece_on)


def examine(state: State) -> Puzzle:
    """The puzzle in `state`. Raises Rejected."""
    count, solutions = _solve(state)
    weekday = difficulty(hasty_tries(state, solutions))
    if not weekday:
        raise Rejected("haste finds it")
    theme = common_theme(THEMES, [ideas(state, moves) for moves in solutions])
    return Puzzle("monster", str(state), count, weekday, theme)


def _solve(state: State) -> tuple[int, list[list[str]]]:
    """The most buildings that the hand can smash, and every way to. Raises Rejected."""
    for count in (PAIRS, PAIRS - 1):
        solutions = []
        for moves in islice(_solutions(state, SmashProver(state, count)), MAX_SOLUTIONS + 1):
            if len(_smashers(state, moves)) == 1:
                raise Rejected("one monster can do it")
            solutions.append(moves)
        if len(solutions) > MAX_SOLUTIONS:
            raise Rejected("many solutions")
        if solutions:
            return count, solutions
    raise Rejected("one building at most")


def _solutions(state: State, prover: SmashProver) -> Iterator[list[str]]:
    if prover.is_reached(state):
        yield []
        return
    for move in prover.promising_moves(state):
        for rest in _solutions(state.play(move), prover):
            yield [move, *rest]


def _smashers(start: State, moves: list[str]) -> set[int]:
    """The monsters that smash a building."""
    pairs = map(decode, moves)
    return {cards.suit_of(pair.card) for pair in pairs if contains(start.buildings, pair.stop)}
