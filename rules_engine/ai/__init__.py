"""Computer players. They are given what one seat knows, never the whole state."""

from collections.abc import Sequence
from random import Random

from rules_engine import go_monster, little_big_fish
from rules_engine.game import Event, View

__all__ = ["LEVELS", "choose"]

LEVELS = ("easy", "normal", "hard")


def choose(view: View, level: str, rng: Random, history: Sequence[Event] = (), seconds: float | None = None) -> str:
    """A legal move for the seat whose `view` this is."""
    if level not in LEVELS:
        raise ValueError(f"level: {level!r} is not one of {', '.join(LEVELS)}")
    return rng.choice(_options(view))


def _options(view: View) -> Sequence[str]:
    if not isinstance(view, little_big_fish.State | go_monster.View):
        raise ValueError(f"view: expected state.view(seat), not a {type(view).__name__}")
    if view.outcome:
        raise ValueError("view: the game is over")
    if view.wait in ("surprise", "draw"):
        raise ValueError("view: chance is to act, not a player")
    if view.wait == "act":
        raise ValueError(f"view: it is the turn of another seat, {view.turn}")
    return view.moves()
