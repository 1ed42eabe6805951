"""The parsing of typed card values, in any of the bot's languages, and their autocomplete."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from bot.locales import LANGUAGES
from bot.matches.limits import require_short
from bot.matches.model.scene import PublicMatch
from bot.runtime.refusal import Refusal
from bot.ui import names, typed
from bot.ui.monster.board import value_name
from bot.ui.options import RenderOptions
from rules_engine.go_monster import View, cards

_NEGATIVE = re.compile(r"\s*[-−]\d")
_STEPS = re.compile(r"\(\d+\s[^\W\d]+\)")
"""The bracket in a button's "8 gorilla (3 steps)"."""
_LISTED_ACE = re.compile(r"\bA(?=\s+(?:\d|\w\b))|^\s*a(?=\s+[a-z]\b)")
"""The letter in "A 2" and "a k", which is no article."""
_LIST_SIGN = re.compile(r"[,;/&+]")


class Ask(NamedTuple):
    """What someone typed: a value, and the seats that they may mean, if they named anyone."""

    value: int
    seats: Sequence[int] = ()


def _spellings_of(value: int) -> set[str]:
    number = value + 1
    singular = {str(number), *typed.spellings(f"monster.spellings.{number}")}
    singular |= {typed.clean(words(f"monster.value.{number}")) for words in LANGUAGES.values()}
    plural = {spelling + ending for spelling in singular for ending in ("s", "es")}
    as_cards = {(cards.VALUES[value] + suit).lower() for suit in cards.SUITS}
    return singular | plural | as_cards


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(sorted(phrases, key=len, reverse=True))


_FILLERS = re.compile(
    rf"\b(?:{_any_of(typed.spellings('monster.spellings.filler') | typed.wordings('monster.smash'))})\b"
)
_SPELLINGS = {spelling: value for value in range(len(cards.VALUES)) for spelling in _spellings_of(value)}
_ALSO_ARTICLES = typed.spellings("monster.spellings.articles")
"""Words such as "a" and "un", which name the ace unless a value follows at once."""
_CONJUNCTIONS = typed.spellings("monster.spellings.conjunctions")
_BEFORE_A_NAME = _any_of(typed.spellings("monster.spellings.before_name"))


def read(text: str) -> int:
    """Return the value that `text` names. Raises Refusal."""
    return read_ask(text, {}).value


def read_ask(text: str, opponents: Mapping[str, Sequence[int]]) -> Ask:
    """Return the value that `text` names, and whom to ask. `opponents` is from `opponents_by_name`. Raises Refusal."""
    require_short(text)
    folded = typed.fold(_LIST_SIGN.sub(" and ", _LISTED_ACE.sub("ace", _STEPS.sub(" ", text))))
    readings: list[tuple[str, Sequence[int]]] = [(folded, ())]
    for name in sorted(opponents, key=len, reverse=True):
        for pattern in (name, f"(?:{_BEFORE_A_NAME}) {name}"):
            readings.append((re.sub(rf"\b{pattern}\b", " ", folded, count=1), opponents[name]))
    understood = [(values, seats) for rest, seats in readings if (values := _values_in(rest))]
    if not understood or _NEGATIVE.match(text):
        raise Refusal("unreadable_value")
    values, seats = min(understood, key=lambda reading: len(reading[0]))
    if len(values) > 1:
        raise Refusal("which_value", values=[f"monster.wanted.{value + 1}" for value in values])
    return Ask(values[0], seats)


def _values_in(folded: str) -> list[int]:
    """Return each value that is named, in order, or [] if any word is unknown."""
    words = _FILLERS.sub(" ", folded).split()
    named = [
        word
        for word, following in zip_longest(words, words[1:])
        if word not in _CONJUNCTIONS and not (word in _ALSO_ARTICLES and following in _SPELLINGS)
    ]
    return list(dict.fromkeys(_SPELLINGS[word] for word in named)) if set(named) <= _SPELLINGS.keys() else []


def opponents_by_name(match: PublicMatch, asker: int | None, bot_names: Sequence[str]) -> dict[str, list[int]]:
    """Return the seats that each name may mean: a whole name in any language, its first word, or a mention's id.

    The `bot_names` mean every computer.
    """
    found: dict[str, list[int]] = {}
    for number, seat in enumerate(match.seats):
        shown = [RenderOptions(words).name(match, number, write=names.label) for words in LANGUAGES.values()]
        called = [seat.name, *shown, *(bot_names if seat.computer else [str(seat.user_id)])]
        whole = {typed.fold(name) for name in called} - {""}
        for name in whole | {name.split()[0] for name in whole} if number != asker else ():
            found.setdefault(name, []).append(number)
    return found


def suggest(text: str, view: View, options: RenderOptions) -> list[tuple[str, str]]:
    """Return labels and values for the viewer's own cards that `text` names, or could be the start of."""
    meant = set()
    with suppress(Refusal):
        so_far = typed.clean(text)
        meant = {value for spelling, value in _SPELLINGS.items() if spelling.startswith(so_far)}
        meant.add(read(text))
    return [(value_name(value, options), cards.VALUES[value]) for value in cards.values_in(view.hand) if value in meant]
