"""A refusal as the sentence that its caller reads."""

from bot.matches.model.errors import BadMove
from bot.matches.model.scene import Player
from bot.runtime.refusal import Refusal
from bot.ui.games import FACES
from bot.ui.options import Look


def sentence(refusal: Refusal, look: Look) -> str:
    if isinstance(refusal, BadMove):
        reason = FACES[refusal.game].explain(refusal.reason, look)
        return look.words("refusal.second_move", reason=reason) if refusal.later else reason
    return look.words(f"refusal.{refusal.code}", **{name: _fact(value, look) for name, value in refusal.facts.items()})


def _fact(value: object, look: Look) -> object:
    """A player is named, and a list holds keys of the catalogue."""
    if isinstance(value, Player):
        return look.name(value.match, value.seat)
    if isinstance(value, list):
        return look.listed([look.words(key) for key in value])
    return value
