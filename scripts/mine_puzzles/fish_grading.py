"""Little Big Fish: the ideas in a solution, and how hard it is to find. Orange is the solver."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from math import exp, fsum, log

from rules_engine.ai.fish.evaluation import Evaluation
from rules_engine.ai.fish.school import TRAITS
from rules_engine.ai.fish.weights import WEIGHTS
from rules_engine.bits import members
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.events import Ate, Born, Swam
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.position import SMALL
from rules_engine.puzzles import Theme
from rules_engine.puzzles.fish import is_escape
from rules_engine.puzzles.fish_search import whole_turns

from .finds import hasty_tries

THEMES = (Theme.BLOCK, Theme.BIRTH, Theme.GROWTH, Theme.CROSSING)
"""Of several ideas in one puzzle, the first is its theme."""
LEAST_HARDNESS = (8.1, 9.3, 10.3, 11.4, 13.0)
"""For each day from Wednesday. They part the wins in two that are found into six even shares."""
_JUDGES = ((Evaluation({name: WEIGHTS[name] for name in TRAITS}), 10), (Evaluation(WEIGHTS), 4))
"""Two ways to size up a position, each with how strongly its player prefers what looks better."""


@dataclass(eq=False)
class _Fish:
    """One of orange's, as it is followed through a solution."""

    first_size: int
    is_newborn: bool = False
    has_crossed: bool = False


def after(state: State, moves: Sequence[str]) -> State:
    return reduce(State.play, moves, state)


def ideas(start: State, solution: Sequence[str]) -> set[Theme]:
    """The ideas in one solution."""
    school = {square: _Fish(start.size(square)) for square in members(start.orange)}
    found = set()
    at_rest = None
    state = start
    for move in solution:
        for event in state.events(move) if state.turn == 0 else []:
            if isinstance(event, Born):
                school[event.square] = _Fish(SMALL, is_newborn=True)
            elif isinstance(event, Swam):
                fish = school[event.target] = school.pop(event.origin)
                fish.has_crossed |= event.via_wreck
            elif isinstance(event, Ate) and fish.is_newborn:
                found.add(Theme.BIRTH)
            elif isinstance(event, Ate) and event.size > fish.first_size:
                found.add(Theme.GROWTH)
        state = state.play(move)
        if state.turn == 1 and at_rest is None:
            at_rest = state
            placed = {square: school[square] for square in members(state.orange & ~start.orange)}
    winner = fish
    if winner.has_crossed:
        found.add(Theme.CROSSING)
    if at_rest and any(_blocks(at_rest, square) for square in placed if placed[square] is not winner):
        found.add(Theme.BLOCK)
    return found


def _blocks(state: State, square: int) -> bool:
    """Whether pink, who is to move, could escape if the orange fish on `square` were gone, but only by going there."""
    others = ~(1 << square)
    without = state._replace(orange=state.orange & others, medium=state.medium & others, large=state.large & others)
    can_escape = False
    for end, moves in whole_turns(without, with_tokens=False).items():
        if is_escape(end, 1):
            if not any(MOVES[move].wait == "step" and MOVES[move].target == square for move in moves):
                return False
            can_escape = True
    return can_escape


def difficulty(start: State, count: int, solutions: Sequence[Sequence[str]]) -> int:
    """A win in one is Monday's. A win in two is of a later day, the harder it is."""
    return 1 if count == 1 else 2 + bisect(LEAST_HARDNESS, hardness(start, solutions))


def hardness(start: State, solutions: Sequence[Sequence[str]]) -> float:
    """Three imagined players each need some number of tries to solve a win in two. This adds up their logarithms.

    One is hasty. The others choose a first turn by how it looks: by the fish alone, or by the threats as well.
    """
    right_ends = {_after_the_first_turn(start, solution) for solution in solutions}
    ends = [end for end in whole_turns(start, with_tokens=False) if not end.outcome]
    total = log(hasty_tries(start, solutions))
    for evaluation, sureness in _JUDGES:
        appeal = {end: exp(-sureness * evaluation.lead(end)) for end in ends}
        total += log(fsum(appeal.values()) / fsum(appeal[end] for end in right_ends))
    return total


def _after_the_first_turn(start: State, solution: Sequence[str]) -> State:
    return next(state for state in accumulate(solution, State.play, initial=start) if state.turn == 1)
