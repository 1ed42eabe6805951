"""Go Monster!: each seat's chance of winning, as a spectator or the player to act can judge it."""

from collections.abc import Mapping
from math import exp, sqrt

from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.reviewing import weights
from rules_engine.ai.reviewing.results import Chances, final_chances
from rules_engine.bits import mask_of
from rules_engine.go_monster import View, city
from rules_engine.go_monster.cards import DECK, FOOTPRINTS, OF_VALUE, suit_of

CARDS_PER_BUILDING = 3
"""Roughly how many cards are drawn for each building that falls, late in a game."""
_STEPS = (1, 2, 3)


def _within(square: int, steps: int) -> int:
    reached = 1 << square
    for _ in range(steps):
        reached |= city.around(reached) & city.CITY
    return reached


_WITHIN = {square: [_within(square, steps) for steps in _STEPS] for square in city.NAMES}
"""For each square, the squares within one, two and three steps of it in an empty city."""
_CARDS = [
    [
        mask_of(card for card, footprints in enumerate(FOOTPRINTS) if suit_of(card) == monster and footprints == steps)
        for steps in _STEPS
    ]
    for monster in range(len(city.LAIRS))
]
"""For each monster, its cards with one, two and three footprints."""


def shown_by_others(beliefs: Beliefs) -> int:
    """All four cards of each value that a player knows another to hold."""
    shown = 0
    for seat, cards in enumerate(beliefs.shown):
        if seat != beliefs.view.seat:
            shown |= cards
    return shown


def chances(view: View, shown: int = 0) -> Chances:
    """The chances in a spectator's view, or in that of a player who is about to ask or to draw.

    `shown` is that player's `shown_by_others`.
    """
    if view.outcome:
        return final_chances(view.outcome, len(view.hands))
    fitted = weights.MONSTER_SPECTATOR if view.seat is None else weights.MONSTER_PLAYER
    strengths = [sum([fitted[name] * value for name, value in each.items()]) for each in features(view, shown)]
    odds = [exp(strength - max(strengths)) for strength in strengths]
    return tuple([each / sum(odds) for each in odds])


def features(view: View, shown: int = 0) -> list[Mapping[str, float]]:
    """For each seat, the numbers that its strength is a weighted sum of. Those left out are 0."""
    cards_to_come = min(view.pile_size, CARDS_PER_BUILDING * view.buildings.bit_count())
    urgency = 1 / sqrt(1 + cards_to_come / len(view.hands))  # A point matters more as each seat's cards run out.
    unseen = DECK ^ view.hand ^ sum(view.played)
    in_range = _cards_in_range(view)
    share_in_range = (unseen & in_range).bit_count() / max(1, unseen.bit_count())

    found = [
        {
            "score": score * urgency,
            "late_score": score * urgency**2,
            "cards": cards * urgency,
            "late_cards": cards * urgency**2,
        }
        for score, cards in zip(view.scores, view.hand_sizes, strict=True)
    ]
    mover = found[view.turn]
    follower = found[(view.turn + 1) % len(found)]
    follower["next"] = urgency
    follower["next_in_range"] = share_in_range * urgency
    sure_pairs = (view.hand & shown).bit_count()
    if view.wait == "draw":
        lucky_cards = (unseen & OF_VALUE[view.asked]).bit_count() if view.asked >= 0 else 0
        mover["drawing"] = urgency
        mover["lucky_draw"] = lucky_cards / unseen.bit_count() * urgency
        mover["sure_pairs_later"] = sure_pairs * urgency
    else:
        mover["acting"] = urgency
        mover["acting_in_range"] = share_in_range * urgency
        mover["sure_pairs"] = sure_pairs * urgency
    if view.hand:
        mover["hand_in_range"] = (view.hand & in_range).bit_count() / view.hand.bit_count() * urgency
    return list(found)


def _cards_in_range(view: View) -> int:
    """The cards with enough footprints to take their monster to a building, were no other monster in the way."""
    cards = 0
    for monster, square in enumerate(view.monsters):
        for squares, of_monster in zip(_WITHIN[square], _CARDS[monster], strict=True):
            if squares & view.buildings:
                cards |= of_monster
    return cards
