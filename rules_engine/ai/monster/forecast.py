"""A guess at the pairs to come. Who plays which cards hardly depends on the city, so the city is left out."""

from collections.abc import Iterator, Sequence
from random import Random

from rules_engine.bits import members
from rules_engine.go_monster.cards import OF_VALUE, handed_over, paired, value_of
from rules_engine.go_monster.position import NO_VALUE

Pair = tuple[int, int, int]
"""A seat, and the two cards that it plays."""
RECALL = 0.5
"""How often another player is expected to remember an ask and make use of it."""


def forecast(dealt: Sequence[int], known: Sequence[int], pile: Sequence[int], seat: int, rng: Random) -> Iterator[Pair]:
    """Play on from `seat`'s turn with the hands `dealt`, drawing `pile` in order. `known` is as `Beliefs.shown`."""
    hands = list(dealt)
    shown = list(known)
    turn = seat
    for drawn in pile:
        # The player pairs and asks until they have to draw.
        while True:
            if in_pairs := paired(hands[turn]):
                card, partner = members(in_pairs)[:2]
                hands[turn] ^= (1 << card) | (1 << partner)
                shown[turn] &= ~OF_VALUE[value_of(card)]
                yield turn, card, partner
                continue
            if not hands[turn]:
                asked = NO_VALUE
                break
            recall = 1.0 if turn == seat else RECALL
            asked, target = _ask(hands[turn], shown, turn, recall, rng)
            shown[turn] |= OF_VALUE[asked]
            given = handed_over(hands[target], asked)
            if given is None:
                break
            hands[target] ^= 1 << given
            hands[turn] |= 1 << given
            shown[target] &= ~OF_VALUE[asked]
        hands[turn] |= 1 << drawn
        if value_of(drawn) != asked:
            turn = (turn + 1) % len(hands)


def _ask(hand: int, shown: Sequence[int], turn: int, recall: float, rng: Random) -> tuple[int, int]:
    """The value and seat to ask: a value that the seat has shown, if the player has one and remembers; else any."""
    others = [seat for seat in range(len(shown)) if seat != turn]
    for seat in others:
        sure_cards = hand & shown[seat]
        if sure_cards and rng.random() < recall:
            highest = sure_cards.bit_length() - 1
            return value_of(highest), seat
    card = rng.choice(members(hand))
    return value_of(card), rng.choice(others)
