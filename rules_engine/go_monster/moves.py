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
    """The text of a pair."""
    return f"pair:{cards.NAMES[card]},{cards.NAMES[partner]}:{city.NAMES[stop]}"


def ask(value: int, seat: int) -> str:
    """The text of an ask."""
    return f"ask:{cards.VALUES[value]}:{seat}"


DRAWS = tuple(f"draw:{name}" for name in cards.NAMES)
_DRAW_MOVES = {text: Move("draw", card) for card, text in enumerate(DRAWS)}
# Any one digit reads as a seat, so that asking a seat that is not there is refused for that reason.
_ASK_MOVES = {ask(value, seat): Move("ask", value, seat) for value in range(len(cards.VALUES)) for seat in range(10)}
_DECODED = _DRAW_MOVES | _ASK_MOVES


def _asks_by_card(seats: int, turn: int) -> list[list[str]]:
    """For each card, the asks that it allows the seat `turn` to make."""
    others = [seat for seat in range(seats) if seat != turn]
    return [[ask(cards.value_of(card), seat) for seat in others] for card in range(len(cards.NAMES))]


_ASKS = {(seats, turn): _asks_by_card(seats, turn) for seats in SEATS for turn in range(seats)}
_draws = cards.make_lister(DRAWS)
_weighted_draws = cards.make_lister([(move, 1) for move in DRAWS])


def decode(text: str) -> Move:
    """The move that `text` spells, legal or not. Its `wait` is empty if it spells none."""
    if move := _DECODED.get(text):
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
    """Every way to play a pair of `hand`: each card, with each partner, to each stop."""
    found = []
    for card in members(cards.paired(hand)):
        stops = members(city.stops(monsters, buildings, card % 4, cards.FOOTPRINTS[card]))
        same_value = hand & cards.OF_VALUE[card // 4]
        for partner in members(same_value ^ (1 << card)):
            both = f"pair:{cards.NAMES[card]},{cards.NAMES[partner]}:"
            found += [both + city.NAMES[stop] for stop in stops]
    return found


def asks(hand: int, seats: int, turn: int) -> list[str]:
    """The asks of a hand that holds no pair."""
    by_card = _ASKS[seats, turn]
    found = []
    while hand:  # This is `members`, spelled out because every ask of a playout comes through here.
        lowest = hand & -hand
        hand ^= lowest
        found += by_card[lowest.bit_length() - 1]
    return found


def moves(position: Position) -> list[str]:
    """Return the legal moves."""
    hands, _, pile, _, monsters, buildings, turn, wait, _ = position
    if wait == "ask":
        return asks(hands[turn], len(hands), turn)
    if wait == "draw":
        return _draws(pile)
    return pairs(hands[turn], monsters, buildings) if wait == "pair" else []


def chances(position: Position) -> Sequence[tuple[str, int]]:
    """Return each card that can be drawn now, with a weight of 1."""
    return _weighted_draws(position.pile) if position.wait == "draw" else []
