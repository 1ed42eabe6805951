"""Whom to ask, and for what."""

from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.bits import members
from rules_engine.go_monster import View, city
from rules_engine.go_monster.cards import FOOTPRINTS, OF_VALUE, suit_of
from rules_engine.go_monster.moves import decode

SMASH = 1.5
"""What a smash adds to a pair, which is worth 1."""


def chance_of_a_pair(move: str, beliefs: Beliefs) -> float:
    """How likely an ask is to bring a pair: from the seat asked or, failing that, from a lucky draw."""
    ask = decode(move)
    given = beliefs.chance(ask.seat, ask.value)
    lucky = (beliefs.unseen & OF_VALUE[ask.value]).bit_count() / beliefs.unseen.bit_count()
    return given + (1 - given) * lucky


def worth(move: str, beliefs: Beliefs) -> float:
    """The chance of a pair, and more for a pair that would smash a building as the city now stands."""
    view = beliefs.view
    cards = OF_VALUE[decode(move).value]
    (held,) = members(view.hand & cards)
    partners = members(beliefs.unseen & cards)
    smashing = [partner for partner in partners if _smashes(view, held) or _smashes(view, partner)]
    return chance_of_a_pair(move, beliefs) * (1 + SMASH * len(smashing) / max(1, len(partners)))


def _smashes(view: View, card: int) -> bool:
    """Whether the monster of `card` could reach a building with it."""
    stops = city.stops(view.monsters, view.buildings, suit_of(card), FOOTPRINTS[card])
    return bool(stops & view.buildings)
