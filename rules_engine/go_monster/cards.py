"""The 52 cards, numbered in deck order: a card's value is `card // 4`, and its suit, the monster, is `card % 4`."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules_engine.bits import members

T = TypeVar("T")

VALUES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "rgom"
NAMES = tuple(value + suit for value in VALUES for suit in SUITS)
CARDS = {name: card for card, name in enumerate(NAMES)}
DECK = (1 << 52) - 1
FOOTPRINTS = tuple(1 + (card // 4 + card % 4) % 3 for card in range(52))
OF_VALUE = tuple(0b1111 << 4 * value for value in range(13))

_FIRST_SUIT = DECK // 0b1111


def value_of(card: int) -> int:
    """The card's value, as an index into VALUES."""
    return card // 4


def suit_of(card: int) -> int:
    """The card's suit, which is the monster that it moves, as an index into SUITS."""
    return card % 4


def paired(hand: int) -> int:
    """The cards of `hand` that share their value with another."""
    a, b, c, d = hand & _FIRST_SUIT, hand >> 1 & _FIRST_SUIT, hand >> 2 & _FIRST_SUIT, hand >> 3 & _FIRST_SUIT
    return hand & (a & b | c & d | (a | b) & (c | d)) * 0b1111


def values_in(hand: int) -> list[int]:
    return list(dict.fromkeys([card >> 2 for card in members(hand)]))


def handed_over(hand: int, value: int) -> int | None:
    """The card that `hand` gives up when asked for `value`."""
    held = hand & OF_VALUE[value]
    return min(members(held), key=FOOTPRINTS.__getitem__) if held else None


def lister(items: Sequence[T]) -> Callable[[int], list[T]]:
    """A function from a set of cards to each card's item. It looks up eight cards at a time, as a pile is long."""
    tables = [
        [[items[card] for card in members(byte << shift & DECK)] for byte in range(256)] for shift in range(0, 52, 8)
    ]
    t0, t1, t2, t3, t4, t5, t6 = tables

    def listed(cards: int) -> list[T]:
        b0, b1, b2, b3, b4, b5, b6 = cards.to_bytes(7, "little")
        return [*t0[b0], *t1[b1], *t2[b2], *t3[b3], *t4[b4], *t5[b5], *t6[b6]]

    return listed
