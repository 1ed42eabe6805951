"""The one cleaning step for all that people type, before any game or command reads it."""

import re
import unicodedata
from collections.abc import Iterable

from bot.matches.limits import require_short

_SIGNS_AS_WORDS = str.maketrans(
    {"🔟": " 10 "}
    | dict.fromkeys("↻⟳↷🔃", " cw ")
    | dict.fromkeys("↺⟲↶🔄", " ccw ")
    | {chr(ord("🇦") + index): letter for index, letter in enumerate("abcdefghijklmnopqrstuvwxyz")}
)
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>")


def clean(text: str) -> str:
    """Return `fold(text)` for what someone has typed. Raises Refusal if it is too long."""
    require_short(text)
    return fold(text)


def fold(text: str) -> str:
    """Reduce text to lower-case words and numbers, with one space between.

    Accents, invisible characters and a keycap's frame are dropped. Quotes, punctuation, arrows and emoji become spaces.
    """
    text = _CUSTOM_EMOJI.sub(" ", text).translate(_SIGNS_AS_WORDS)
    kept = []
    for char in unicodedata.normalize("NFKD", text).casefold():
        category = unicodedata.category(char)
        if category[0] in "LN" and category != "Lm":  # One kind of apostrophe counts as a letter.
            kept.append(char)
        elif category[0] != "M" and category != "Cf":
            kept.append(" ")
    return " ".join("".join(kept).split())


def spellings(entry: str) -> set[str]:
    """Return the ways to type something, folded, from the catalogue's entry that lists them with commas between."""
    return {fold(spelling) for spelling in entry.split(",")} - {""}


def any_of(phrases: Iterable[str]) -> str:
    """Return a pattern that matches the longest of these folded phrases."""
    return f"(?:{'|'.join(sorted(phrases, key=len, reverse=True))})"
