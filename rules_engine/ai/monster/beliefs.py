"""What a seat can work out about the other hands from the asks, answers and draws that it has seen."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rules_engine.game import Event
from rules_engine.go_monster import View
from rules_engine.go_monster.cards import DECK, NAMES, OF_VALUE, make_lister, value_of
from rules_engine.go_monster.events import Asked, Drew, Paired

_listed = make_lister(range(len(NAMES)))


class Hand:
    """A hand as the table sees it: for each card in it, the set of cards that it could be."""

    def __init__(self, size: int) -> None:
        self.shown: set[int] = set()
        """The values that it has asked for, and still holds."""
        self.singles: list[int] = []
        """The other cards that it held at its last ask. Nobody asks while holding a pair."""
        self.recent = [DECK] * size
        """The cards that have come since, which may make pairs."""

    def asks_for(self, value: int) -> None:
        """Note an ask: the hand holds `value`, and no pair."""
        self.singles = self.singles + self.recent
        self.recent = []
        if value not in self.shown:
            _take(self.singles, OF_VALUE[value])
            self.shown.add(value)
        shown = sum(OF_VALUE[each] for each in self.shown)
        self.singles = [could_be & ~shown for could_be in self.singles]

    def lacks(self, value: int) -> None:
        """Note that the hand was asked for `value` and had none."""
        self.singles = [could_be & ~OF_VALUE[value] for could_be in self.singles]
        self.recent = [could_be & ~OF_VALUE[value] for could_be in self.recent]

    def loses(self, value: int) -> None:
        """Note that a card of `value` left the hand."""
        if value in self.shown:
            self.shown.remove(value)
        elif _take(self.singles, OF_VALUE[value]):
            self.singles = [could_be & ~OF_VALUE[value] for could_be in self.singles]
        else:
            _take(self.recent, OF_VALUE[value])


def _take(cards: list[int], wanted: int) -> bool:
    """Remove the card that is likeliest to be `wanted`, and say whether there was one.

    Of the cards that could be, that is the one with the fewest options.
    """
    candidates = [could_be for could_be in cards if could_be & wanted]
    if candidates:
        cards.remove(min(candidates, key=int.bit_count))
    return bool(candidates)


def _sizes_before(view: View, history: Sequence[Event]) -> list[int]:
    """The size of each hand when `history` began."""
    sizes = list(view.hand_sizes)
    for event in history:
        if isinstance(event, Asked) and event.card is not None:
            sizes[event.seat] -= 1
            sizes[event.target] += 1
        elif isinstance(event, Drew):
            sizes[event.seat] -= 1
        elif isinstance(event, Paired):
            sizes[event.seat] += 2
    return sizes


def track_hands(view: View, history: Sequence[Event]) -> list[Hand]:
    """Every hand after `history`, which ends at `view` but may begin anywhere."""
    hands = [Hand(size) for size in _sizes_before(view, history)]
    for event in history:
        hand = hands[event.seat]
        if isinstance(event, Asked):
            hand.asks_for(event.value)
            if event.card is None:
                hands[event.target].lacks(event.value)
            else:
                hands[event.target].loses(event.value)
                hand.recent.append(OF_VALUE[event.value])
        elif isinstance(event, Drew):
            asked = 0 if event.asked is None else OF_VALUE[event.asked]
            hand.recent.append(asked if event.lucky else DECK ^ asked)
        elif isinstance(event, Paired):
            hand.loses(value_of(event.card))
            hand.loses(value_of(event.partner))
    return hands


class _HiddenCard(NamedTuple):
    """One card in another seat's hand."""

    seat: int
    could_be: int
    """The set of cards that it could be."""
    single: bool
    """Whether it was held at that seat's last ask, and so makes no pair with another such card."""


class Beliefs:
    """What the seat of `view` believes about the other hands, given the events that it remembers."""

    def __init__(self, view: View, history: Sequence[Event]) -> None:
        self.view = view
        self.unseen = DECK ^ view.hand ^ sum(view.played)
        """The cards that are in the pile or in another hand."""
        hands = track_hands(view, history)
        self.shown = [sum(OF_VALUE[value] for value in hand.shown) for hand in hands]
        """For each seat, all four cards of each value that the table knows it to hold."""
        self._hidden: list[_HiddenCard] = []
        for seat, hand in enumerate(hands):
            if seat != view.seat:
                self._hidden += self._hidden_cards(seat, hand)
        self._hidden.sort(key=lambda card: card.could_be.bit_count())

    def _hidden_cards(self, seat: int, hand: Hand) -> list[_HiddenCard]:
        singles = [OF_VALUE[value] for value in sorted(hand.shown)] + hand.singles
        recent = hand.recent
        size = self.view.hand_sizes[seat]
        if len(singles) + len(recent) != size:  # The history is not that of this view, so nothing is known.
            singles = []
            recent = [DECK] * size

        def hidden(could_be: int, single: bool) -> _HiddenCard:
            options = could_be & self.unseen
            return _HiddenCard(seat, options or self.unseen, single)

        return [hidden(card, single=True) for card in singles] + [hidden(card, single=False) for card in recent]

    def chance(self, seat: int, value: int) -> float:
        """How likely `seat` is to hold a card of `value`."""
        cards = self.unseen & OF_VALUE[value]
        if self.shown[seat] & cards:
            return 1.0
        known_holders = [other for other, shown in enumerate(self.shown) if shown & cards and other != self.view.seat]
        spare = cards.bit_count() - len(known_holders)
        # At most one single has the value, so their chances add up. Recent cards are taken to be independent.
        among_singles = 0.0
        not_among_recent = 1.0
        for holder, could_be, single in self._hidden:
            if holder == seat and could_be & cards:
                if single:
                    among_singles += spare / could_be.bit_count()
                else:
                    not_among_recent *= 1 - spare / could_be.bit_count()
        not_among_singles = max(0.01, 1 - among_singles)  # Only an ask makes it certain.
        return 1 - not_among_singles * not_among_recent

    def deal(self, rng: Random) -> list[int]:
        """A hand for each seat that fits what is known. The cards with the fewest options are dealt first."""
        hands = [hand or 0 for hand in self.view.hands]
        would_pair = [0] * len(hands)  # For each seat, the cards of the same value as one of its singles.
        undealt = self.unseen
        for seat, could_be, single in self._hidden:
            options = could_be & undealt
            if single:
                options &= ~would_pair[seat]
            card = rng.choice(_listed(options or undealt))
            hands[seat] |= 1 << card
            undealt ^= 1 << card
            if single:
                would_pair[seat] |= OF_VALUE[value_of(card)]
        return hands
