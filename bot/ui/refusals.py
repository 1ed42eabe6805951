"""A refusal as the sentence that its caller reads."""

from bot.matches.model.errors import BadMove
from bot.matches.model.scene import Player
from bot.runtime.refusal import Refusal
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions


def sentence(refusal: Refusal, options: RenderOptions) -> str:
    if isinstance(refusal, BadMove):
        reason = GAME_UIS[refusal.game].explain(refusal.reason, options)
        return options.words("refusal.second_move", reason=reason) if refusal.later else reason
    facts = {name: _fact(value, options) for name, value in refusal.facts.items()}
    return options.words(f"refusal.{refusal.code}", **facts)


def _fact(value: object, options: RenderOptions) -> object:
    """A player is named, and a list holds keys of the catalogue."""
    if isinstance(value, Player):
        return options.name(value.match, value.seat)
    if isinstance(value, list):
        return options.listed([options.words(key) for key in value])
    return value
