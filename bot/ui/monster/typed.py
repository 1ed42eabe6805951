"""The parsing of typed card values, in any of the bot's languages, and their autocomplete."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from bot.locales import DEFAULT, ENGLISH, LANGUAGES, Words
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


class _Vocabulary(NamedTuple):
    """The words of one language, and of English, that an ask can have."""

    values: dict[str, int]
    fillers: re.Pattern[str]
    articles: set[str]
    """Words such as "a" and "un", which name the ace unless a value follows at once."""
    conjunctions: set[str]
    before_a_name: str


@cache
def _vocabulary(language: str) -> _Vocabulary:
    catalogues = [ENGLISH.excerpt("monster."), LANGUAGES[language].excerpt("monster.")]

    def spellings(*keys: str) -> set[str]:
        return {each for entries in catalogues for key in keys for each in typed.spellings(entries[f"monster.{key}"])}

    values: dict[str, int] = {}
    for value, letter in enumerate(cards.VALUES):
        singular = {str(value + 1), *spellings(f"spellings.{value + 1}", f"value.{value + 1}")}
        values |= {spelling + ending: value for spelling in singular for ending in ("", "s", "es")}
        values |= {(letter + suit).lower(): value for suit in cards.SUITS}
    return _Vocabulary(
        values,
        fillers=re.compile(rf"\b{typed.any_of(spellings('spellings.filler', 'smash'))}\b"),
        articles=spellings("spellings.articles"),
        conjunctions=spellings("spellings.conjunctions"),
        before_a_name=typed.any_of(spellings("spellings.before_name")),
    )


def read(text: str, language: str = DEFAULT) -> int:
    """Return the value that `text` names. Raises Refusal."""
    return read_ask(text, {}, language).value


def read_ask(text: str, opponents: Mapping[str, Sequence[int]], language: str = DEFAULT) -> Ask:
    """Return the value that `text` names, and whom to ask. Raises Refusal.

    `opponents` is from `opponents_by_name`. The player's `language` is tried before the others, since "dame" is a queen
    in German and "give me" in Spanish.
    """
    require_short(text)
    folded = typed.fold(_LIST_SIGN.sub(" and ", _LISTED_ACE.sub("ace", _STEPS.sub(" ", text))))
    by_language = (_readings(folded, opponents, _vocabulary(each)) for each in (language, *LANGUAGES))
    understood = next(filter(None, by_language), None)
    if not understood or _NEGATIVE.match(text):
        raise Refusal("unreadable_value")
    values, seats = min(understood, key=lambda reading: len(reading[0]))
    if len(values) > 1:
        raise Refusal("which_value", values=[f"monster.wanted.{value + 1}" for value in values])
    return Ask(values[0], seats)


def _readings(
    folded: str, opponents: Mapping[str, Sequence[int]], vocabulary: _Vocabulary
) -> list[tuple[list[int], Sequence[int]]]:
    """Return the values and seats of each way to understand the text: as it is, or with one name taken out."""
    readings: list[tuple[str, Sequence[int]]] = [(folded, ())]
    for name in sorted(opponents, key=len, reverse=True):
        for pattern in (name, f"{vocabulary.before_a_name} {name}"):
            readings.append((re.sub(rf"\b{pattern}\b", " ", folded, count=1), opponents[name]))
    return [(values, seats) for rest, seats in readings if (values := _values_in(rest, vocabulary))]


def _values_in(folded: str, vocabulary: _Vocabulary) -> list[int]:
    """Return each value that is named, in order, or [] if any word is unknown."""
    values = vocabulary.values
    words = vocabulary.fillers.sub(" ", folded).split()
    named = [
        word
        for word, following in zip_longest(words, words[1:])
        if word not in vocabulary.conjunctions and not (word in vocabulary.articles and following in values)
    ]
    return list(dict.fromkeys(values[word] for word in named)) if set(named) <= values.keys() else []


def opponents_by_name(
    match: PublicMatch, asker: int | None, bot_names: Sequence[str], languages: Sequence[Words]
) -> dict[str, list[int]]:
    """Return the seats that each name may mean: a whole name, its first word, or a mention's id.

    A computer is known by its name in English and in `languages`. The `bot_names` mean every computer.
    """
    found: dict[str, list[int]] = {}
    for number, seat in enumerate(match.seats):
        shown = [RenderOptions(words).name(match, number, write=names.label) for words in (ENGLISH, *languages)]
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
        known = _vocabulary(options.words.language).values
        meant = {value for spelling, value in known.items() if spelling.startswith(so_far)}
        meant.add(read(text, options.words.language))
    return [(value_name(value, options), cards.VALUES[value]) for value in cards.values_in(view.hand) if value in meant]
