"""Go Monster!, by Joseph Propati."""

from rules_engine.game import Game
from rules_engine.go_monster.position import SEATS
from rules_engine.go_monster.state import State, parse, set_up
from rules_engine.go_monster.view import View

__all__ = ["GAME", "State", "View", "parse", "set_up"]

GAME = Game("monster", seats=SEATS, secret=True, parse=parse, set_up=set_up)
