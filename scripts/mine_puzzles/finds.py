"""What the two games' miners share: a proved puzzle, its likeness to others, and the sorting of them into weeks."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from rules_engine import State
from rules_engine.puzzles import Puzzle, Theme
from rules_engine.puzzles.puzzle import DIFFICULTIES

HASTE = 20
"""How many times likelier a hasty player is to choose a move that eats or smashes than one that does not."""


class Find(NamedTuple):
    """A proved puzzle, and the number of the game that it came from."""

    puzzle: Puzzle
    source: int

    def __str__(self) -> str:
        """Its line in a file."""
        puzzle = self.puzzle
        return f"{puzzle.count} {puzzle.difficulty} {puzzle.theme} {self.source} {puzzle.position}"


class Rejected(Exception):
    """The position is not a puzzle, or is a dull one. The message names the kind."""


def common_theme(themes: Iterable[Theme], ideas_of_each_solution: Iterable[set[Theme]]) -> Theme:
    """The first of `themes` that no solution can do without. Raises Rejected."""
    needed = set.intersection(*ideas_of_each_solution)
    for theme in themes:
        if theme in needed:
            return theme
    raise Rejected("it needs no idea")


def hasty_tries(start: State, solutions: Iterable[Sequence[str]]) -> float:
    """How many tries a hasty player needs, on average, to hit on one of `solutions`. It plays move by move."""
    chance = 0.0
    for solution in solutions:
        chance_of_this = 1.0
        state = start
        for move in solution:
            if state.turn == start.turn:
                weights = {each: HASTE if _is_a_grab(state, each) else 1 for each in state.moves()}
                chance_of_this *= weights[move] / sum(weights.values())
            state = state.play(move)
        chance += chance_of_this
    return 1 / chance


def _is_a_grab(state: State, move: str) -> bool:
    """Whether `move` eats a fish or smashes a building."""
    return any(event.kind in ("ate", "smashed") for event in state.events(move))


def outline(rows: Sequence[Sequence[int]], piece_on: Callable[[int], str]) -> str:
    """A board as text, which is the same however the board is turned or mirrored."""
    grid = [[piece_on(square) for square in row] for row in rows]
    views = []
    for _ in range(4):
        grid = [list(column) for column in zip(*reversed(grid), strict=True)]
        views += [grid, grid[::-1]]
    return min("".join(piece for row in view for piece in row) for view in views)


def arrange(finds: Mapping[int, Sequence[Find]], weeks: int) -> tuple[list[Find], list[Find]]:
    """A find for each day of `weeks` from a Monday, and then the others, easiest first. `finds` is by difficulty.

    Each day gets the theme that has come up least so far, of those that its weekday has left.
    """
    unused = {difficulty: list(finds[difficulty]) for difficulty in DIFFICULTIES}
    used = Counter[str]()
    days = []
    for _ in range(weeks):
        for difficulty in DIFFICULTIES:
            find = min(unused[difficulty], key=lambda find: used[find.puzzle.theme])
            unused[difficulty].remove(find)
            used[find.puzzle.theme] += 1
            days.append(find)
    return days, [find for difficulty in DIFFICULTIES for find in _mixed(unused[difficulty])]


def _mixed(finds: list[Find]) -> list[Find]:
    """Or the rare themes, which the days have taken from the front, would all come last."""
    return Random(0).sample(finds, len(finds))
