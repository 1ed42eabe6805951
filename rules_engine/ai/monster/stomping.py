"""Which pair to play, and where to send its monster: the move that wins the most buildings over many futures."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.monster.forecast import Pair, forecast
from rules_engine.bits import contains, members
from rules_engine.go_monster import View, city
from rules_engine.go_monster.cards import FOOTPRINTS, OF_VALUE, suit_of, value_of
from rules_engine.go_monster.moves import Move, decode
from rules_engine.go_monster.position import BUILDING_POINTS

HORIZON = 6
"""How many pairs a future lasts."""
FADE = 0.85
"""What a building is worth, against one smashed a pair earlier."""
ENOUGH = 2000
"""The number of futures after which the choice has settled."""
DECISIVE = 100.0
"""What winning the game is worth, in buildings."""
_PAIR_POINTS = 4
"""What a pair adds to a score: two more cards played, and two fewer in hand."""


def best_pair(moves: Sequence[str], beliefs: Beliefs, rng: Random, budget: Budget) -> str:
    """The best of `moves`, which are pairs. Each is tried in the same futures, so that their luck cancels out."""
    view = beliefs.view
    options = [decode(move) for move in moves]
    total_gains = [0.0] * len(options)
    futures = 0
    while futures < ENOUGH and view.pile_size and budget.spend():
        futures += 1
        for index, gain in enumerate(_gains_in_one_future(options, beliefs, rng)):
            total_gains[index] += gain
    worths = [
        _worth_now(view, option) + total_gain / max(1, futures)
        for option, total_gain in zip(options, total_gains, strict=True)
    ]
    return moves[worths.index(max(worths))]


def _gains_in_one_future(options: Sequence[Move], beliefs: Beliefs, rng: Random) -> list[float]:
    """Guess the hidden hands and the pile once, and see what each of `options` leads to."""
    view = beliefs.view
    seat = view.turn
    hands = beliefs.deal(rng)
    pile = members(beliefs.unseen & ~sum(hands))
    rng.shuffle(pile)
    tie_break = rng.getrandbits(16)
    pairs_to_come: dict[int, list[Pair]] = {}  # By the hand that is kept, which many options share.
    gains = []
    for option in options:
        kept = view.hand ^ (1 << option.card) ^ (1 << option.partner)
        if kept not in pairs_to_come:
            hands[seat] = kept
            shown = list(beliefs.shown)
            shown[seat] &= ~OF_VALUE[value_of(option.card)]
            pairs_to_come[kept] = list(islice(forecast(hands, shown, pile, seat, rng), HORIZON))
        gains.append(_buildings_gained(view, option, pairs_to_come[kept], tie_break))
    return gains


def _worth_now(view: View, move: Move) -> float:
    """Score a move's smash: 1 for a building. The last one ends the game, which is all that matters about it."""
    if not contains(view.buildings, move.stop):
        return 0
    if view.buildings.bit_count() > 1:
        return 1
    other_scores = list(view.scores)
    own_score = other_scores.pop(view.turn) + BUILDING_POINTS + _PAIR_POINTS
    if own_score == max(other_scores):
        return 1
    return DECISIVE if own_score > max(other_scores) else -DECISIVE


def _buildings_gained(view: View, move: Move, pairs: Sequence[Pair], tie_break: int) -> float:
    """The buildings that the seat to act gains on the others after `move`, if everyone smashes when they can.

    `tie_break` is a random number that picks among equally good stops.
    """
    monsters = list(view.monsters)
    monsters[suit_of(move.card)] = move.stop
    buildings = view.buildings & ~(1 << move.stop)
    rivals = len(view.hands) - 1
    gained = 0.0
    weight = 1.0
    for seat, first_card, second_card in pairs:
        if not buildings:
            break
        weight *= FADE
        # The first card that can smash is used. If neither can, the second card's monster moves.
        for card in (first_card, second_card):
            monster = card % 4
            smashes, stops = _stops(monsters[monster], buildings, FOOTPRINTS[card])
            if smashes:
                stops = smashes
                gained += weight if seat == view.turn else -weight / rivals
                break
        stop = stops[tie_break % len(stops)]
        monsters[monster] = stop
        buildings &= ~(1 << stop)
    return gained


@lru_cache(maxsize=1 << 14)
def _stops(square: int, buildings: int, footprints: int) -> tuple[list[int], list[int]]:
    """Where a monster can smash, and where it can stop. Other monsters are ignored, so that answers are reused."""
    stops = city.stops((square,), buildings, 0, footprints)
    return members(stops & buildings), members(stops)
