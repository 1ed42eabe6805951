"""Go Monster!: legal games that lead to a hand of three pairs.

A player plays every pair at once, so only a hand that was just dealt holds three. A puzzle is therefore the second
player's first turn, after a lucky first turn has brought the monsters into the city. The deal, the draws and the
scattered buildings are all chance, so they can be chosen.
"""

from functools import reduce
from itertools import permutations
from random import Random
from typing import NamedTuple

from rules_engine.bits import contains, mask_of, members
from rules_engine.go_monster import State, cards, city, set_up
from rules_engine.go_monster.moves import DRAWS, decode

PAIRS = 3
LUCK = 0.95
"""How often the first player draws the value that it has just been refused."""
_CENTRE = city.SQUARES["e5"]


class Opening(NamedTuple):
    """A set-up for two, and the first player's turn."""

    start: State
    moves: list[str]
    spare_cards: int
    """Those that the second player could hold without changing that turn."""

    def position(self) -> State:
        """Where the moves lead, with the seats' numbers exchanged so that the solver is seat 0. Raises IllegalMove."""
        state = reduce(State.play, self.moves, self.start)
        return state._replace(hands=state.hands[::-1], played=state.played[::-1], smashed=state.smashed[::-1], turn=0)

    def with_hand(self, hand: int) -> "Opening":
        """With these cards for the second player."""
        first_hand = self.start.hands[0]
        return self._replace(start=self.start._replace(hands=(first_hand, hand), pile=cards.DECK ^ first_hand ^ hand))


def lucky_opening(rng: Random, with_obstacle: bool) -> Opening:
    """`with_obstacle` asks for one that leaves a monster between another and a building."""
    while True:
        opening = Opening(set_up(rng, scatter=True), [], 0).with_hand(0)
        state = opening.start
        asked = 0
        while state.turn == 0:
            opening.moves.append(_first_players_move(state, rng))
            state = state.play(opening.moves[-1])
            if state.wait == "draw" and state.hands[0]:
                asked |= cards.OF_VALUE[state.asked]
        if state.smashed[0] > PAIRS and (not with_obstacle or _behind_a_neighbour(state.monsters) & state.buildings):
            spare_cards = state.pile & ~asked
            return opening._replace(spare_cards=spare_cards).with_hand(_filled(0, spare_cards, rng))


def _behind_a_neighbour(monsters: tuple[int, ...]) -> int:
    """The squares from which a monster is kept by another that stands next to it."""
    in_line = [2 * other - one for one, other in permutations(monsters, 2) if contains(city.around(1 << one), other)]
    return mask_of(square for square in in_line if square in city.NAMES)


def varied(opening: Opening, rng: Random) -> Opening:
    """With one value of the second player's hand dealt again, or one building moved. It may no longer be legal."""
    start = opening.start
    if rng.random() < 0.5:
        dropped = cards.OF_VALUE[rng.choice(cards.values_in(start.hands[1]))]
        return opening.with_hand(_filled(cards.paired(start.hands[1]) & ~dropped, opening.spare_cards, rng))
    visited = mask_of(decode(move).stop for move in opening.moves if move.startswith("pair"))
    site = rng.choice(members(start.buildings & ~visited & ~_behind_a_neighbour(opening.position().monsters)))
    empty_site = rng.choice(members(city.CITY & ~start.buildings & ~visited & ~mask_of(city.LAIRS)))
    return opening._replace(start=start._replace(buildings=start.buildings ^ (1 << site) ^ (1 << empty_site)))


def _filled(pairs: int, spare_cards: int, rng: Random) -> int:
    """A hand of seven: `pairs`, more pairs up to three values, and any other card."""
    hand = pairs
    held = cards.values_in(pairs)
    values = [value for value in cards.values_in(cards.paired(spare_cards)) if value not in held]
    for value in rng.sample(values, PAIRS - len(held)):
        hand |= mask_of(rng.sample(members(spare_cards & cards.OF_VALUE[value]), 2))
    if hand.bit_count() == 2 * PAIRS:
        hand |= 1 << rng.choice(members(spare_cards & ~hand))
    return hand


def _first_players_move(state: State, rng: Random) -> str:
    """It draws luckily, thins the city out, and brings the monsters together."""
    if state.wait == "draw":
        lucky = state.pile & cards.OF_VALUE[state.asked] if state.hands[0] and rng.random() < LUCK else 0
        return DRAWS[rng.choice(members(lucky or state.pile))]
    if state.wait == "ask":
        return rng.choice(state.moves())

    def appeal(move: str) -> float:
        pair = decode(move)
        nearer = _from_the_centre(state.monsters[cards.suit_of(pair.card)]) - _from_the_centre(pair.stop)
        return nearer + 3 * contains(state.buildings, pair.stop) + 2 * rng.random()

    return max(state.moves(), key=appeal)


def _from_the_centre(square: int) -> int:
    file, row = divmod(square, 10)
    centre_file, centre_row = divmod(_CENTRE, 10)
    return abs(file - centre_file) + abs(row - centre_row)
