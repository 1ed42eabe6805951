"""Computer players. They are given what one seat knows, never the whole state."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random
from time import monotonic

from rules_engine import go_monster, little_big_fish
from rules_engine.ai import fish, monster
from rules_engine.ai.budget import Budget
from rules_engine.game import Event, View

__all__ = ["LEVELS", "choose"]

LEVELS = ("easy", "normal", "hard")
LONGEST = 0.9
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
    """A legal move for the seat whose `view` this is.

    `history` is the events that led to `view`, as that seat saw them; it may begin anywhere, or be empty. `seconds`
    shortens the thinking, as measured by `clock`. `steps` fixes the amount of search instead: without `seconds`, the
    move then depends on nothing but the arguments.
    """
    if level not in LEVELS:
        raise ValueError(f"level: {level!r} is not one of {', '.join(LEVELS)}")
    if not isinstance(view, little_big_fish.State | go_monster.View):
        raise ValueError(f"view: must be what state.view(seat) returns, not a {type(view).__name__}")
    if view.outcome:
        raise ValueError("view: the game is over")
    if view.wait in ("surprise", "draw"):
        raise ValueError("view: chance is to act, not a player")
    if view.wait == "act":
        raise ValueError(f"view: it is another seat's turn (seat {view.turn})")
    moves = view.moves()
    if len(moves) == 1:
        return moves[0]
    limit = min(seconds, LONGEST) if seconds is not None else LONGEST if steps is None else inf
    budget = Budget(limit, inf if steps is None else steps, clock)
    if isinstance(view, go_monster.View):
        return monster.choose(view, level, rng, history, budget)
    return fish.choose(view, level, rng, budget)
