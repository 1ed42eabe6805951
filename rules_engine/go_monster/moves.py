"""How moves are written, and which are legal."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.bits import members
from rules_engine.go_monster import cards, city
from rules_engine.go_monster.position import SEATS, Position


class Move(NamedTuple):
    """A move, taken apart. `wait` is the kind of decision that it answers.

    `first` and `second` store its numbers. Read them through the properties, each of which has a meaning only for the
    kind of move that it names.
    """

    wait: str
    first: int = -1
    second: int = -1
    stop: int = -1
    """The square on which a pair's monster stops."""

    @property
    def card(self) -> int:
        """The card that is drawn, or the card of a pair whose monster moves."""
        return self.first

    @property
    def partner(self) -> int:
        """The other card of a pair."""
        return self.second

    @property
    def value(self) -> int:
        """The value that is asked for."""
        return self.first

    @property
    def seat(self) -> int:
        """The seat that is asked."""
        return self.second


def pair(card: int, partner: int, stop: int) -> str:
    return f"pair:{cards.NAMES[card]},{cards.NAMES[partner]}:{city.NAMES[stop]}"


def ask(value: int, seat: int) -> str:
    return f"ask:{cards.VALUES[value]}:{seat}"


DRAWS = tuple(f"draw:{name}" for name in cards.NAMES)
_FIXED = {text: Move("draw", card) for card, text in enumerate(DRAWS)} | {
    ask(value, seat): Move("ask", value, seat) for value in range(13) for seat in range(10)
}
_ASKS = {
    (seats, turn): [[ask(card // 4, seat) for seat in range(seats) if seat != turn] for card in range(52)]
    for seats in SEATS
    for turn in range(seats)
}
_draws = cards.lister(DRAWS)
_weighted_draws = cards.lister([(move, 1) for move in DRAWS])


def decode(text: str) -> Move:
    """The move that `text` spells, legal or not. Its `wait` is empty if it spells none."""
    if move := _FIXED.get(text):
        return move
    try:
        kind, both, stop = str(text).split(":")
        card, partner = both.split(",")
        if kind == "pair":
            return Move("pair", cards.CARDS[card], cards.CARDS[partner], city.SQUARES[stop])
    except (KeyError, ValueError):
        pass
    return Move("")


def pairs(hand: int, monsters: tuple[int, ...], buildings: int) -> list[str]:
    found = []
    for card in members(cards.paired(hand)):
        stops = members(city.stops(monsters, buildings, card & 3, cards.FOOTPRINTS[card]))
        for partner in members(hand & cards.OF_VALUE[card >> 2] ^ 1 << card):
            both = f"pair:{cards.NAMES[card]},{cards.NAMES[partner]}:"
            found += [both + city.NAMES[stop] for stop in stops]
    return found


def asks(hand: int, seats: int, turn: int) -> list[str]:
    """The asks of a hand that holds no pair."""
    by_card, found = _ASKS[seats, turn], []
    while hand:
        lowest = hand & -hand
        hand ^= lowest
        found += by_card[lowest.bit_length() - 1]
    return found


def moves(position: Position) -> list[str]:
    hands, _, pile, _, monsters, buildings, turn, wait, _ = position
    if wait == "ask":
        return asks(hands[turn], len(hands), turn)
    if wait == "draw":
        return _draws(pile)
    return pairs(hands[turn], monsters, buildings) if wait == "pair" else []


def chances(position: Position) -> Sequence[tuple[str, int]]:
    return _weighted_draws(position.pile) if position.wait == "draw" else []
