"""Go Monster!, by Joseph Propati."""

from rules_engine.game import Game
from rules_engine.go_monster.position import SEATS
from rules_engine.go_monster.state import State, parse, set_up
from rules_engine.go_monster.view import View

__all__ = ["GAME", "State", "View", "parse", "set_up"]


def _resembles(state: State, view: View) -> bool:
    """Compare the cities, and the viewer's hand with each of the state's. Every game begins with the same city."""
    moved = sum(ours != theirs for ours, theirs in zip(state.monsters, view.monsters, strict=True))
    in_the_city = moved + (state.buildings ^ view.buildings).bit_count()
    in_the_hand = min((hand ^ view.hand).bit_count() for hand in state.hands)
    return in_the_city + in_the_hand <= 2 or (in_the_city <= 1 and sum(view.smashed) >= 4)


GAME = Game("monster", seats=SEATS, secret=True, parse=parse, set_up=set_up, resembles=_resembles)
