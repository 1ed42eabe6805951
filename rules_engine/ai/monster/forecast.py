"""A guess at the pairs to come. Who plays which cards hardly depends on the city, so the city is left out."""

from collections.abc import Iterator, Sequence
from random import Random

from rules_engine.bits import members
from rules_engine.go_monster.cards import OF_VALUE, handed_over, paired

Pair = tuple[int, int, int]
"""A seat, and the two cards that it plays."""
RECALL = 0.5
"""How often another player is expected to remember an ask and make use of it."""


def forecast(dealt: Sequence[int], known: Sequence[int], pile: Sequence[int], seat: int, rng: Random) -> Iterator[Pair]:
    """Play on from `seat`'s turn with the hands `dealt`, drawing `pile` in order. `known` is as `Beliefs.shown`."""
    hands, shown, turn = list(dealt), list(known), seat
    for drawn in pile:
        while True:
            if cards := members(paired(hands[turn]))[:2]:
                hands[turn] ^= 1 << cards[0] | 1 << cards[1]
                shown[turn] &= ~OF_VALUE[cards[0] >> 2]
                yield turn, cards[0], cards[1]
                continue
            value = -1
            if not hands[turn]:
                break
            value, target = _ask(hands[turn], shown, turn, 1.0 if turn == seat else RECALL, rng)
            shown[turn] |= OF_VALUE[value]
            card = handed_over(hands[target], value)
            if card is None:
                break
            hands[target] ^= 1 << card
            hands[turn] |= 1 << card
            shown[target] &= ~OF_VALUE[value]
        hands[turn] |= 1 << drawn
        if drawn >> 2 != value:
            turn = (turn + 1) % len(hands)


def _ask(hand: int, shown: Sequence[int], turn: int, recall: float, rng: Random) -> tuple[int, int]:
    """A value that someone has shown, if the player has one and remembers; otherwise any."""
    others = [seat for seat in range(len(shown)) if seat != turn]
    for seat in others:
        if (sure := hand & shown[seat]) and rng.random() < recall:
            return (sure.bit_length() - 1) >> 2, seat
    return rng.choice(members(hand)) >> 2, rng.choice(others)
