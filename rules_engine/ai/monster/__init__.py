"""The five levels of Go Monster!"""

from collections.abc import Sequence
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.ai.levels import Level
from rules_engine.ai.monster.asking import chance_of_a_pair, worth
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.monster.stomping import best_pair
from rules_engine.bits import contains
from rules_engine.game import Event
from rules_engine.go_monster import View
from rules_engine.go_monster.moves import decode

MEMORY = 3
"""How many of the latest events `normal` remembers, for each seat at the table."""
STRONG_MEMORY = 8
"""How many of the latest events `strong` remembers, for each seat at the table."""


def choose(view: View, level: str, rng: Random, history: Sequence[Event], budget: Budget) -> str:
    moves = view.moves()
    rng.shuffle(moves)  # Whatever is equally good is equally likely.
    if level == Level.HARD:
        return expert(moves, Beliefs(view, history), rng, budget)
    if view.wait == "pair":
        if level == Level.EASY:  # It picks a card first, and only then looks at the city.
            card = decode(moves[0]).card
            moves = [move for move in moves if decode(move).card == card]
        smashes = [move for move in moves if contains(view.buildings, decode(move).stop)]
        return smashes[0] if smashes else moves[0]
    if level == Level.EASY:
        return moves[0]
    if level == Level.CASUAL:  # It notices a sure pair in the last two events, but does not count cards.
        glimpse = Beliefs(view, history[-2:])
        return max(moves, key=lambda move: chance_of_a_pair(move, glimpse) == 1)
    memory = STRONG_MEMORY if level == Level.STRONG else MEMORY
    remembered = memory * len(view.hands)
    beliefs = Beliefs(view, history[-remembered:])
    return max(moves, key=lambda move: chance_of_a_pair(move, beliefs))


def expert(moves: Sequence[str], beliefs: Beliefs, rng: Random, budget: Budget) -> str:
    """What `hard` plays, given its beliefs."""
    if beliefs.view.wait == "pair":
        return best_pair(moves, beliefs, rng, budget)
    return max(moves, key=lambda move: worth(move, beliefs))
