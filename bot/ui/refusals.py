"""The wording of a refusal for the person whose action was refused."""

from bot.matches.model.errors import BadMove
from bot.matches.model.scene import Player
from bot.runtime.refusal import Refusal
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions


def sentence(refusal: Refusal, options: RenderOptions) -> str:
    if isinstance(refusal, BadMove):
        reason = GAME_UIS[refusal.game].explain(refusal.reason, options)
        return options.words("refusal.second_move", reason=reason) if refusal.later else reason
    facts = {name: _fact_in_words(value, options) for name, value in refusal.facts.items()}
    return options.words(f"refusal.{refusal.code}", **facts)


def _fact_in_words(value: object, options: RenderOptions) -> object:
    """Word one of a refusal's facts. A player is named, and a list holds keys of the catalogue."""
    if isinstance(value, Player):
        return options.name(value.match, value.seat)
    if isinstance(value, list):
        return options.listed([options.words(key) for key in value])
    return value
