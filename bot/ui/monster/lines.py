"""A line of moves in a few words, for a review."""

from collections.abc import Sequence

from bot.matches.scene import Scene
from bot.ui.look import SHORT_NAME, Look
from bot.ui.monster.board import card_name, wanted
from rules_engine.go_monster.city import NAMES
from rules_engine.go_monster.moves import decode


def describe(scene: Scene, look: Look, moves: Sequence[str]) -> str:
    """It says what was chosen, and never what an ask would have brought."""
    told = []
    for move in map(decode, moves):
        if move.wait == "pair":
            told.append(f"{card_name(move.card, look)}→{NAMES[move.stop]}")
        else:
            name = look.name(scene.match, move.seat, SHORT_NAME)
            told.append(look.words("monster.ask_in_short", name=name, wanted=wanted(move.value, look)))
    return ", ".join(told)
