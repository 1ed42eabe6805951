"""A line of moves in a few words, for a review."""

from collections.abc import Sequence

from bot.matches.scene import Scene
from bot.ui.lbf.board import state_of
from bot.ui.lbf.controls import label
from bot.ui.look import Look
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.squares import NAMES


def describe(scene: Scene, look: Look, moves: Sequence[str]) -> str:
    """As in "a3→b3, grow, b3→c3"."""
    state = state_of(scene)
    told = []
    for move in moves:
        meaning = MOVES[move]
        if move == PASS:
            told.append(look.words("lbf.short.passed"))
        elif meaning.wait == "step":
            told.append(f"{NAMES[meaning.origin]}→{NAMES[meaning.target]}")
        elif meaning.wait == "birth":
            told.append(look.words("lbf.short.born", square=NAMES[meaning.square]))
        else:
            told.append(label(state, move, look).lower())
        state = state.play(move)
    return ", ".join(told)
