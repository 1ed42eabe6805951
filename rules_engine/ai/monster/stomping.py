"""Which pair to play, and where to send its monster: the move that wins the most buildings over many futures."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.monster.forecast import Pair, forecast
from rules_engine.bits import members
from rules_engine.go_monster import View, city
from rules_engine.go_monster.cards import FOOTPRINTS, OF_VALUE
from rules_engine.go_monster.moves import Move, decode
from rules_engine.go_monster.position import BUILDING_POINTS

HORIZON = 6
"""How many pairs a future lasts."""
FADE = 0.85
"""What a building is worth, against one smashed a pair earlier."""
ENOUGH = 2000
"""The number of futures after which the choice has settled."""
DECISIVE = 100.0


def best_pair(moves: Sequence[str], beliefs: Beliefs, rng: Random, budget: Budget) -> str:
    """Every move is tried in the same futures, so that their luck cancels out."""
    view, seat = beliefs.view, beliefs.view.turn
    options = [decode(move) for move in moves]
    now = [_worth_now(view, option) for option in options]
    later, futures = [0.0] * len(options), 0
    while futures < ENOUGH and view.pile_size and budget.spend():
        futures += 1
        hands = beliefs.deal(rng)
        pile = members(beliefs.unseen & ~sum(hands))
        rng.shuffle(pile)
        whim, pairs_after = rng.getrandbits(16), dict[int, list[Pair]]()
        for index, option in enumerate(options):
            hands[seat] = kept = view.hand ^ 1 << option.first ^ 1 << option.second
            if kept not in pairs_after:
                shown = list(beliefs.shown)
                shown[seat] &= ~OF_VALUE[option.first >> 2]
                pairs_after[kept] = list(islice(forecast(hands, shown, pile, seat, rng), HORIZON))
            later[index] += _rampage(view, option, pairs_after[kept], whim)
    return moves[max(range(len(moves)), key=lambda index: now[index] + later[index] / max(1, futures))]


def _worth_now(view: View, move: Move) -> float:
    """1 for a building. The last one ends the game, which is all that matters about it."""
    if view.buildings != 1 << move.stop:
        return view.buildings >> move.stop & 1
    scores = list(view.scores)
    own = scores.pop(view.turn) + BUILDING_POINTS + 4  # Two more cards played, and two fewer in hand.
    return DECISIVE if own > max(scores) else 1 if own == max(scores) else -DECISIVE


def _rampage(view: View, move: Move, pairs: Sequence[Pair], whim: int) -> float:
    """The buildings that the seat to act gains on the others after `move`, if everyone smashes when they can."""
    monsters, buildings = list(view.monsters), view.buildings & ~(1 << move.stop)
    monsters[move.first & 3] = move.stop
    gained, weight, rivals = 0.0, 1.0, len(view.hands) - 1
    for seat, *cards in pairs:
        if not buildings:
            break
        weight *= FADE
        for card in cards:
            smashes, stops = _stops(monsters[card & 3], buildings, FOOTPRINTS[card])
            if smashes:
                stops = smashes
                gained += weight if seat == view.turn else -weight / rivals
                break
        monsters[card & 3] = stop = stops[whim % len(stops)]
        buildings &= ~(1 << stop)
    return gained


@lru_cache(maxsize=1 << 14)
def _stops(square: int, buildings: int, footprints: int) -> tuple[list[int], list[int]]:
    """Where a monster can smash, and where it can stop. The others are left out, so that answers can be reused."""
    stops = city.stops((square,), buildings, 0, footprints)
    return members(stops & buildings), members(stops)
