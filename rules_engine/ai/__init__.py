"""Computer players. They are given what one seat knows, never the whole state."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random
from time import monotonic

from rules_engine import go_monster, little_big_fish
from rules_engine.ai import any_game, fish, monster
from rules_engine.ai.budget import Budget
from rules_engine.ai.levels import Level
from rules_engine.ai.reviewing import analyse, review
from rules_engine.game import Event, State, View

__all__ = ["LEVELS", "Level", "analyse", "choose", "plan", "review"]

LEVELS = tuple(level.value for level in Level)
MAX_SECONDS = 0.9
"""The most that any level thinks, in seconds. It leaves room to answer within one."""


def choose(
    view: View,
    level: str,
    rng: Random,
    history: Sequence[Event] = (),
    seconds: float | None = None,
    *,
    steps: int | None = None,
    clock: Callable[[], float] = monotonic,
) -> str:
    """Return a legal move for the seat whose `view` this is. The view may be of any game: see `any_game`.

    `history` is the events that led to `view`, as that seat saw them; it may begin anywhere, or be empty. `seconds`
    shortens the thinking, as measured by `clock`. `steps` fixes the amount of search instead: without `seconds`, the
    move then depends on nothing but the arguments.
    """
    _check(view, level)
    moves = view.moves()
    if len(moves) == 1:
        return moves[0]
    budget = _budget(seconds, steps, clock)
    if isinstance(view, little_big_fish.State):
        return fish.choose(view, level, rng, budget)
    if isinstance(view, go_monster.View):
        return monster.choose(view, level, rng, history, budget)
    return any_game.choose(view, level, rng, history, budget)


def plan(
    view: View,
    level: str,
    rng: Random,
    history: Sequence[Event] = (),
    seconds: float | None = None,
    *,
    steps: int | None = None,
    clock: Callable[[], float] = monotonic,
) -> list[str]:
    """Return the move that `choose` would make, then those that the search means to follow it with in the same turn.

    Forced moves are included, so the list can be played in order through `state.play`. It stops at chance, at the end
    of the turn or the game, or where the search ran out of time. Only Little Big Fish above `easy` searches a whole
    turn: for other games and for `easy`, the list holds one move.
    """
    if not isinstance(view, little_big_fish.State):
        return [choose(view, level, rng, history, seconds, steps=steps, clock=clock)]
    _check(view, level)
    return fish.plan(view, level, rng, _budget(seconds, steps, clock))


def _check(view: View, level: str) -> None:
    """Raise a ValueError unless `level` exists and the seat whose view this is has a move to make."""
    if level not in LEVELS:
        raise ValueError(f"level: {level!r} is not one of {', '.join(LEVELS)}")
    if not _is_a_view(view):
        raise ValueError(f"view: must be what state.view(seat) returns, not a {type(view).__name__}")
    if view.outcome:
        raise ValueError("view: the game is over")
    if _awaits_chance(view):
        raise ValueError("view: chance is to act, not a player")
    if not view.moves():
        raise ValueError(f"view: it is another seat's turn (seat {view.turn})")


def _is_a_view(candidate: object) -> bool:
    """Return whether it is a view. A whole state counts only in a game without secrets, where it is its own view."""
    if isinstance(candidate, State):
        return type(candidate.view(candidate.turn)) is type(candidate)
    return isinstance(candidate, View)


def _awaits_chance(view: View) -> bool:
    if isinstance(view, go_monster.View):
        return view.wait == "draw"
    return isinstance(view, State) and bool(view.chances())


def _budget(seconds: float | None, steps: int | None, clock: Callable[[], float]) -> Budget:
    if seconds is not None:
        time_limit = min(seconds, MAX_SECONDS)
    elif steps is not None:
        time_limit = inf
    else:
        time_limit = MAX_SECONDS
    return Budget(time_limit, inf if steps is None else steps, clock)
