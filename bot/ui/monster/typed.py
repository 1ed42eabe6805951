"""Card values as people type them, in any of the bot's languages."""

import unicodedata

from bot.locales import LANGUAGES
from bot.matches.errors import Refusal
from bot.matches.limits import require_short
from bot.ui.look import Look
from bot.ui.monster.board import value_name
from rules_engine.go_monster import View, cards


def _folded(text: str) -> str:
    """Without case, accents, a keycap's frame, or the spaces and punctuation around it."""
    decomposed = unicodedata.normalize("NFKD", text.replace("🔟", "10")).casefold()
    bare = "".join(char for char in decomposed if not unicodedata.category(char).startswith(("M", "Cf")))
    return " ".join(bare.strip("\"'`“”«».,!? ").split())


_SPELLINGS = {
    _folded(spelling): value
    for words in LANGUAGES.values()
    for value in range(13)
    for spelling in (
        *(f"{value + 1}", f"{value + 1}s", words(f"monster.value.{value + 1}"), words(f"monster.wanted.{value + 1}")),
        *words(f"monster.spellings.{value + 1}").split(),
    )
}


def read(text: str) -> int:
    """The value that `text` names. Raises Refusal."""
    require_short(text)
    value = _SPELLINGS.get(_folded(text))
    if value is None:
        raise Refusal("unreadable_value")
    return value


def suggest(text: str, view: View, look: Look) -> list[tuple[str, str]]:
    """Labels and values: those in the viewer's own hand that `text` could be the start of."""
    typed = _folded(text)
    meant = {value for spelling, value in _SPELLINGS.items() if spelling.startswith(typed)}
    return [(value_name(value, look), cards.VALUES[value]) for value in cards.values_in(view.hand) if value in meant]
