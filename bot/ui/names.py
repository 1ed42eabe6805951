"""Functions that make a person's name safe to show, as plain and visible text, whatever it holds."""

import re
import unicodedata
from functools import lru_cache

MAX_LENGTH = 32
MAX_EMOJI = 4
"""Discord's clients draw only so many emoji in one block of text, and a board needs most of them."""
MAX_ACCENTS_PER_LETTER = 3
"""More would run into the lines above and below."""
NO_NAME = "?"

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.\-@]")
_LETTERS_THAT_DRAW_NOTHING = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_RESERVED_AS_INVISIBLE = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
_JOINERS = "\u200c\u200d"
"""Characters that are invisible, but needed within some words and some emoji."""
_OTHER_EMOJI = re.compile("[\u20e3‼⁉ℹ↔◻◼◽◾⤴⤵〰〽\U0001f000-\U0001faff]")
"""Emoji that Unicode does not class as symbols, or that are newer than this Python."""


def _is_emoji(char: str) -> bool:
    return bool(_OTHER_EMOJI.match(char)) or (unicodedata.category(char) == "So" and not char.isascii())


def _is_visible(char: str) -> bool:
    return unicodedata.category(char)[0] in "LNPS"


def _cleaned(name: str) -> str:
    """Return the name on one line, without whatever is invisible, reorders the text around it, or piles up."""
    if name.isascii() and name.isprintable():
        return " ".join(name.split())
    kept: list[str] = []
    accents = 0
    emoji = 0
    for char in _RESERVED_AS_INVISIBLE.sub("", name):
        category = unicodedata.category(char)
        if char.isspace() or char in _LETTERS_THAT_DRAW_NOTHING:
            char = " "
        elif category in ("Cc", "Cf", "Cs") and char not in _JOINERS:
            continue
        emoji += 1 if _is_emoji(char) else 0
        if emoji > MAX_EMOJI:
            kept.append("…")
            break
        accents = 0 if _is_visible(char) or category == "Cn" else accents + 1
        if accents <= MAX_ACCENTS_PER_LETTER or char == " ":
            kept.append(char)
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


@lru_cache(maxsize=2048)
def label(name: str, most: int = MAX_LENGTH) -> str:
    """Return the name for a place that shows no markdown: cleaned, cut, and unable to reorder the text around it."""
    kept = _cleaned(name)
    if len(kept) > most:
        kept = kept[: most - 1] + "…"
    if not any(_is_visible(char) or unicodedata.category(char) == "Cn" for char in kept.removesuffix("…")):
        return NO_NAME
    right_to_left = not kept.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in kept)
    return f"\u2068{kept}\u2069" if right_to_left else kept


@lru_cache(maxsize=2048)
def plain(name: str, most: int = MAX_LENGTH) -> str:
    """Return the name escaped for markdown: no formatting, link, mention, timestamp or emoji code survives."""
    return _MARKUP.sub(lambda mark: "@\u200b" if mark[0] == "@" else "\\" + mark[0], label(name, most))


_LOOK_ALIKES = str.maketrans("аеорсухіѕјοια0|1lı", "aeopcyxisjoiaoiiii")
"""Cyrillic and Greek letters, and digits, to the Latin letters that they pass for."""
_CAPITAL_LOOK_ALIKES = str.maketrans("ВКМНТΒΕΖΗΚΜΝΡΤΥΧ", "BKMHTBEZHKMNPTYX")
"""The capitals that pass for Latin ones although their small letters do not."""


@lru_cache(maxsize=2048)
def appearance(name: str, most: int = MAX_LENGTH) -> str:
    """Return a key that is equal for any two names that a reader would confuse, once they are cleaned and cut."""
    shown = unicodedata.normalize("NFKC", label(name, most))
    folded = shown.translate(_CAPITAL_LOOK_ALIKES).casefold().translate(_LOOK_ALIKES)
    return "".join(filter(_is_visible, folded))
