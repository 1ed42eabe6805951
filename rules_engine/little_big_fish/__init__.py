"""Little Big Fish, by Igor Polouchine and David Perez."""

from rules_engine.game import Game
from rules_engine.little_big_fish.state import State, parse, set_up

__all__ = ["GAME", "State", "parse", "set_up"]

GAME = Game("lbf", seats=range(2, 3), secret=False, parse=parse, set_up=set_up)
