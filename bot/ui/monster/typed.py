"""Card values as people type them, in any of the bot's languages."""

import re
from contextlib import suppress

from bot.locales import LANGUAGES
from bot.matches.errors import Refusal
from bot.ui import typed
from bot.ui.look import Look
from bot.ui.monster.board import value_name
from rules_engine.go_monster import View, cards

_NEGATIVE = re.compile(r"\s*[-−]\d")
_STEPS = re.compile(r"\(\d+\s[^\W\d]+\)")
"""As in a button's "8 gorilla (3 steps)"."""


def _spellings_of(value: int) -> set[str]:
    number = value + 1
    singular = {str(number), *typed.spellings(f"monster.spellings.{number}")}
    singular |= {typed.clean(words(f"monster.value.{number}")) for words in LANGUAGES.values()}
    plural = {spelling + ending for spelling in singular for ending in ("s", "es")}
    as_cards = {(cards.VALUES[value] + suit).lower() for suit in cards.SUITS}
    return singular | plural | as_cards


_FILLERS = typed.spellings("monster.spellings.filler") | typed.wordings("monster.smash")
_SPELLINGS = {spelling: value for value in range(len(cards.VALUES)) for spelling in _spellings_of(value)}
_ALSO_ARTICLES = typed.spellings("monster.spellings.articles")
"""Words such as "a" and "un", which name the ace only when no other value follows."""


def read(text: str) -> int:
    """The value that `text` names. Raises Refusal."""
    words = [word for word in typed.clean(_STEPS.sub(" ", text)).split() if word not in _FILLERS]
    if len(words) > 1:
        words = [word for word in words if word not in _ALSO_ARTICLES] or words[-1:]
    values = {_SPELLINGS.get(word) for word in words}
    value = values.pop() if len(values) == 1 else None
    if value is None or _NEGATIVE.match(text):
        raise Refusal("unreadable_value")
    return value


def suggest(text: str, view: View, look: Look) -> list[tuple[str, str]]:
    """Labels and values: those in the viewer's own hand that `text` names, or could be the start of."""
    meant = set()
    with suppress(Refusal):
        so_far = typed.clean(text)
        meant = {value for spelling, value in _SPELLINGS.items() if spelling.startswith(so_far)}
        meant.add(read(text))
    return [(value_name(value, look), cards.VALUES[value]) for value in cards.values_in(view.hand) if value in meant]
