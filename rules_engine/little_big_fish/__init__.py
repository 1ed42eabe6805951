"""Little Big Fish, by Igor Polouchine and David Perez."""

from rules_engine.game import Game
from rules_engine.little_big_fish.state import State, parse, set_up

__all__ = ["GAME", "State", "parse", "set_up"]


def _is_setting_up(state: object) -> bool:
    return isinstance(state, State) and state.wait == "start"


def _resembles(state: State, view: State) -> bool:
    """Allow for two fish that have moved, or one tile that is turned. Sizes, sides and counts are ignored."""
    other_tiles = sum(ours != theirs for ours, theirs in zip(state.sea.layout, view.sea.layout, strict=True))
    other_squares = ((state.orange | state.pink) ^ (view.orange | view.pink)).bit_count()
    return 3 * other_tiles + other_squares <= 4


GAME = Game(
    "lbf", range(2, 3), secret=False, parse=parse, set_up=set_up, is_setting_up=_is_setting_up, resembles=_resembles
)
