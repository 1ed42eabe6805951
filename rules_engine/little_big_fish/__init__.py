"""Little Big Fish, by Igor Polouchine and David Perez."""

from rules_engine.game import Game
from rules_engine.little_big_fish.state import State, parse, set_up

__all__ = ["GAME", "State", "parse", "set_up"]


def _is_setting_up(state: object) -> bool:
    return isinstance(state, State) and state.wait == "start"


GAME = Game("lbf", seats=range(2, 3), secret=False, parse=parse, set_up=set_up, is_setting_up=_is_setting_up)
