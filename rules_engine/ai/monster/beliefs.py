"""What a seat can work out about the other hands from the asks, answers and draws that it has seen."""

from collections.abc import Sequence
from random import Random

from rules_engine.game import Event
from rules_engine.go_monster import View
from rules_engine.go_monster.cards import DECK, OF_VALUE, lister
from rules_engine.go_monster.events import Asked, Drew, Paired

_listed = lister(range(52))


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
        self.singles, self.recent = self.singles + self.recent, []
        if value not in self.shown:
            _take(self.singles, OF_VALUE[value])
            self.shown.add(value)
        shown = sum(OF_VALUE[each] for each in self.shown)
        self.singles = [could_be & ~shown for could_be in self.singles]

    def lacks(self, value: int) -> None:
        self.singles = [could_be & ~OF_VALUE[value] for could_be in self.singles]
        self.recent = [could_be & ~OF_VALUE[value] for could_be in self.recent]

    def loses(self, value: int) -> None:
        if value in self.shown:
            self.shown.remove(value)
        elif _take(self.singles, OF_VALUE[value]):
            self.singles = [could_be & ~OF_VALUE[value] for could_be in self.singles]
        else:
            _take(self.recent, OF_VALUE[value])


def _take(cards: list[int], wanted: int) -> bool:
    """Remove the card that is likeliest to be `wanted`: of those that could be, the one with the fewest options."""
    candidates = [could_be for could_be in cards if could_be & wanted]
    if candidates:
        cards.remove(min(candidates, key=int.bit_count))
    return bool(candidates)


def follow(view: View, history: Sequence[Event]) -> list[Hand]:
    """Every hand after `history`, which ends at `view` but may begin anywhere."""
    sizes = list(view.hand_sizes)
    for event in history:
        if isinstance(event, Asked) and event.card is not None:
            sizes[event.seat] -= 1
            sizes[event.target] += 1
        elif isinstance(event, Drew | Paired):
            sizes[event.seat] += 2 if isinstance(event, Paired) else -1
    hands = [Hand(size) for size in sizes]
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
            hand.loses(event.card >> 2)
            hand.loses(event.partner >> 2)
    return hands


class Beliefs:
    def __init__(self, view: View, history: Sequence[Event]) -> None:
        self.view = view
        self.unseen = DECK ^ view.hand ^ sum(view.played)
        hands = follow(view, history)
        self.shown = [sum(OF_VALUE[value] for value in hand.shown) for hand in hands]
        """For each seat, all four cards of each value that the table knows it to hold."""
        hidden: list[tuple[int, int, bool]] = []
        for seat, hand in enumerate(hands):
            if seat != view.seat:
                singles = [OF_VALUE[value] for value in sorted(hand.shown)] + hand.singles
                cards = [(each, True) for each in singles] + [(each, False) for each in hand.recent]
                if len(cards) != view.hand_sizes[seat]:  # The history is not that of this view.
                    cards = [(DECK, False)] * view.hand_sizes[seat]
                hidden += [(seat, could_be & self.unseen or self.unseen, single) for could_be, single in cards]
        self._hidden = sorted(hidden, key=lambda card: card[1].bit_count())

    def chance(self, seat: int, value: int) -> float:
        """How likely `seat` is to hold a card of `value`."""
        cards = self.unseen & OF_VALUE[value]
        copies = cards.bit_count()
        if self.shown[seat] & cards:
            return 1.0
        spare = copies - sum(1 for other, shown in enumerate(self.shown) if shown & cards and other != self.view.seat)
        among_singles, not_among_recent = 0.0, 1.0
        for holder, could_be, single in self._hidden:
            if holder == seat and could_be & cards:
                if single:
                    among_singles += spare / could_be.bit_count()
                else:
                    not_among_recent *= 1 - spare / could_be.bit_count()
        return 1 - max(0.01, 1 - among_singles) * not_among_recent

    def deal(self, rng: Random) -> list[int]:
        """A hand for each seat that fits what is known. The cards with the fewest options are dealt first."""
        hands, barred, left = [hand or 0 for hand in self.view.hands], [0] * len(self.shown), self.unseen
        for seat, could_be, single in self._hidden:
            free = left & ~barred[seat] if single else left
            card = rng.choice(_listed(could_be & free or left))
            hands[seat] |= 1 << card
            left ^= 1 << card
            if single:
                barred[seat] |= OF_VALUE[card >> 2]
        return hands
