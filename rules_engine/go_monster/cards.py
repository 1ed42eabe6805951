"""The 52 cards, numbered in deck order: the four aces, then the four twos, and so on.

Code that runs for every move of a search spells out `value_of` as `card // 4` and `suit_of` as `card % 4`, to save the
call.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules_engine.bits import members

T = TypeVar("T")

VALUES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "rgom"
NAMES = tuple(value + suit for value in VALUES for suit in SUITS)
CARDS = {name: card for card, name in enumerate(NAMES)}
DECK = (1 << len(NAMES)) - 1
"""The set of all the cards."""
_ALL_SUITS = 0b1111
OF_VALUE = tuple(_ALL_SUITS << (4 * value) for value in range(len(VALUES)))
"""For each value, the set of its four cards."""
_FIRST_SUIT = DECK // _ALL_SUITS
"""The set of the first card of each value: 0b0001_0001_..."""


def value_of(card: int) -> int:
    """The card's value, as an index into VALUES."""
    return card // 4


def suit_of(card: int) -> int:
    """The card's suit, which is the monster that it moves, as an index into SUITS."""
    return card % 4


FOOTPRINTS = tuple(1 + (value_of(card) + suit_of(card)) % 3 for card in range(len(NAMES)))
"""For each card, how many steps it moves its monster."""


def paired(hand: int) -> int:
    """The cards of `hand` that share their value with another. It runs after every move, so it does without a loop."""
    # Shift each suit onto the first, so that all thirteen values are compared at once.
    rex = hand & _FIRST_SUIT
    gorilla = (hand >> 1) & _FIRST_SUIT
    octopus = (hand >> 2) & _FIRST_SUIT
    mech = (hand >> 3) & _FIRST_SUIT
    held_twice = (rex & gorilla) | (octopus & mech) | ((rex | gorilla) & (octopus | mech))
    return hand & (held_twice * _ALL_SUITS)  # The product spreads each value's bit over its four cards.


def values_in(hand: int) -> list[int]:
    """Each value that `hand` holds, lowest first."""
    return sorted({value_of(card) for card in members(hand)})


def handed_over(hand: int, value: int) -> int | None:
    """The card that `hand` gives up when asked for `value`: the one with the fewest footprints."""
    held = hand & OF_VALUE[value]
    return min(members(held), key=FOOTPRINTS.__getitem__) if held else None


def make_lister(items: Sequence[T]) -> Callable[[int], list[T]]:
    """A quick function for `[items[card] for card in members(cards)]`.

    The pile is long, and is listed at every draw. So a set is cut into its seven bytes, and each byte is looked up in a
    table that has the answer for those eight cards.
    """

    def table(first_card: int) -> list[list[T]]:
        return [[items[card] for card in members((byte << first_card) & DECK)] for byte in range(256)]

    t0, t1, t2, t3, t4, t5, t6 = [table(first_card) for first_card in range(0, len(NAMES), 8)]

    def listed(cards: int) -> list[T]:
        b0, b1, b2, b3, b4, b5, b6 = cards.to_bytes(7, "little")
        return [*t0[b0], *t1[b1], *t2[b2], *t3[b3], *t4[b4], *t5[b5], *t6[b6]]

    return listed
