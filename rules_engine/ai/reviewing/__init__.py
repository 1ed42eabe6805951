"""The review of a finished game: how each side's chances went, and which decisions cost the most."""

from collections.abc import Callable, Iterable, Sequence
from math import inf, isnan
from time import monotonic
from typing import TypeVar

from rules_engine import go_monster, little_big_fish, parse
from rules_engine.ai.reviewing import fish_chances, fish_mistakes, monster_chances, monster_mistakes
from rules_engine.ai.reviewing.allowance import Allowance
from rules_engine.ai.reviewing.results import Analysis, Chances, Cost, Mistake, Reason
from rules_engine.game import IllegalMove, State

__all__ = ["Analysis", "Mistake", "Reason", "analyse", "review"]

S = TypeVar("S", bound=State)

MAX_SECONDS = 2.5
"""The longest that a review searches. It leaves room to draw and send it within five seconds."""


def review(
    start: State | str,
    moves: Iterable[str],
    seconds: float | None = None,
    *,
    steps: int | None = None,
    clock: Callable[[], float] = monotonic,
) -> list[Mistake]:
    """Return the mistakes of a game, worst first. The arguments are those of `analyse`."""
    return analyse(start, moves, seconds, steps=steps, clock=clock).mistakes


def analyse(
    start: State | str,
    moves: Iterable[str],
    seconds: float | None = None,
    *,
    steps: int | None = None,
    clock: Callable[[], float] = monotonic,
) -> Analysis:
    """Return the chances and the mistakes of the game that `moves` play from `start`, a state or its text.

    The moves include those of chance, and may stop anywhere. `seconds` shortens the search, as measured by `clock`.
    `steps` limits each search of a decision instead: without `seconds`, the result then depends on nothing but the
    arguments. Raises a ValueError for an illegal move, or for a game other than the two.
    """
    allowance = Allowance(_time_limit(seconds, steps), inf if steps is None else steps, clock)
    if isinstance(moves, str):
        raise ValueError("moves: must be a list of moves, not one string")
    log = list(moves)
    first = parse(start) if isinstance(start, str) else start
    if isinstance(first, little_big_fish.State):
        seas = _replay(first, log)
        chances = [(index, fish_chances.chances(seas[index])) for index in _turn_boundaries(seas)]
        return _analysis(chances, *fish_mistakes.find(seas, log, allowance))
    if isinstance(first, go_monster.State):
        cities = _replay(first, log)
        chances = [(index, monster_chances.chances(cities[index].view(None))) for index in _turn_boundaries(cities)]
        return _analysis(chances, *monster_mistakes.find(cities, log, allowance))
    raise ValueError(
        f"start: must be a state of Little Big Fish or Go Monster!, or its text, not a {type(first).__name__}"
    )


def _time_limit(seconds: float | None, steps: int | None) -> float:
    if seconds is None:
        return MAX_SECONDS if steps is None else inf
    if isnan(seconds):
        raise ValueError("seconds: must be a number, or None")
    return min(seconds, MAX_SECONDS)


def _replay(start: S, moves: Sequence[str]) -> list[S]:
    """The state before each move, and then the last state."""
    states = [start]
    for index, move in enumerate(moves):
        try:
            states.append(states[-1].play(move))
        except IllegalMove as refusal:
            raise ValueError(f"moves[{index}]: {move!r} is not legal there ({refusal})") from refusal
    return states


def _turn_boundaries(states: Sequence[State]) -> list[int]:
    """The indexes of the first state, of each one that begins a turn, and of the last."""
    new_turns = [index for index in range(1, len(states)) if states[index].turn != states[index - 1].turn]
    return sorted({0, *new_turns, len(states) - 1})


def _analysis(chances: list[tuple[int, Chances]], mistakes: list[Mistake], costs: list[Cost]) -> Analysis:
    """Sort the mistakes, worst first. Of two equal ones the later leads, as there was less time to make up for it."""
    return Analysis(chances, sorted(mistakes, key=lambda mistake: (mistake.loss, mistake.index), reverse=True), costs)
