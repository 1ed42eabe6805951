"""Whom to ask, and for what."""

from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.bits import members
from rules_engine.go_monster import View, city
from rules_engine.go_monster.cards import FOOTPRINTS, OF_VALUE
from rules_engine.go_monster.moves import decode

SMASH = 1.5
"""What a smash adds to a pair, which is worth 1."""


def chance_of_a_pair(move: str, beliefs: Beliefs) -> float:
    """From the seat asked or, failing that, from a lucky draw."""
    _, value, target, _ = decode(move)
    given = beliefs.chance(target, value)
    lucky = (beliefs.unseen & OF_VALUE[value]).bit_count() / beliefs.unseen.bit_count()
    return given + (1 - given) * lucky


def worth(move: str, beliefs: Beliefs) -> float:
    """The chance of a pair, and more for a pair that would smash a building as the city now stands."""
    view, cards = beliefs.view, OF_VALUE[decode(move).first]
    (held,) = members(view.hand & cards)
    partners = members(beliefs.unseen & cards)
    smashing = sum(_smashes(view, held) or _smashes(view, partner) for partner in partners)
    return chance_of_a_pair(move, beliefs) * (1 + SMASH * smashing / max(1, len(partners)))


def _smashes(view: View, card: int) -> bool:
    return bool(city.stops(view.monsters, view.buildings, card & 3, FOOTPRINTS[card]) & view.buildings)
