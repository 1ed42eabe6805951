"""Go Monster!: what a player could have said for certain about two choices."""

from collections.abc import Sequence

from rules_engine.ai.reviewing.results import Reason
from rules_engine.bits import mask_of, members
from rules_engine.game import Event
from rules_engine.go_monster import View, city
from rules_engine.go_monster.cards import DECK, FOOTPRINTS, OF_VALUE, suit_of
from rules_engine.go_monster.events import Asked, Drew
from rules_engine.go_monster.moves import Move


def explain_pairs(after_played: View, after_better: View) -> Reason:
    """The weightiest reason that is true of the views after two ways to play the same pairs."""
    if after_played.wait == "pair":  # The game stopped before all of them were played.
        return Reason.BETTER_CHANCES
    extra_smashes = after_played.buildings.bit_count() - after_better.buildings.bit_count()
    if extra_smashes > 0:
        return Reason.MISSED_SMASH
    if extra_smashes == 0 and not after_played.outcome and _threats(after_played) > _threats(after_better):
        return Reason.LEFT_SMASH
    return Reason.BETTER_CHANCES


def explain_ask(view: View, history: Sequence[Event], played: Move, better: Move) -> Reason:
    """The weightiest reason that is true of two asks, when the better one is not for a value that was shown."""
    if _was_denied(played, history) and not _was_denied(better, history):
        return Reason.VALUE_DENIED
    better_card = view.hand & OF_VALUE[better.value]
    played_cards = OF_VALUE[played.value] & ~sum(view.played)
    if _smashing(view, better_card) and not _smashing(view, played_cards):
        return Reason.ASK_TO_SMASH
    return Reason.BETTER_CHANCES


def _was_denied(ask: Move, history: Sequence[Event]) -> bool:
    """Whether the seat asked has said that it lacks the value, and has drawn no card since."""
    for event in reversed(history):
        if isinstance(event, Drew) and event.seat == ask.seat:
            return False
        if isinstance(event, Asked) and event.card is None and event.target == ask.seat and event.value == ask.value:
            return True
    return False


def _threats(view: View) -> int:
    """How many of the cards that the viewer cannot see could smash a building."""
    return _smashing(view, DECK ^ view.hand ^ sum(view.played)).bit_count()


def _smashing(view: View, cards: int) -> int:
    """Those of `cards` whose monster could reach a building."""
    return mask_of(
        card
        for card in members(cards)
        if city.stops(view.monsters, view.buildings, suit_of(card), FOOTPRINTS[card]) & view.buildings
    )
