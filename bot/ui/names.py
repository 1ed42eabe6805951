"""People's names, kept as plain text whatever they hold."""

import re
import unicodedata

LONGEST = 32
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.\-@]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
"""Control characters, halves of pairs, and the marks that change the direction of what follows."""


def label(name: str, most: int = LONGEST) -> str:
    """For a place that shows no markdown: one line, cut to length, and unable to reorder the text around it."""
    kept = _UNPRINTABLE.sub("", re.sub(r"\s", " ", name)).strip()
    if len(kept) > most:
        kept = kept[: most - 1] + "…"
    right_to_left = not kept.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in kept)
    return f"\u2068{kept}\u2069" if right_to_left else kept or "?"


def plain(name: str, most: int = LONGEST) -> str:
    """For markdown: no formatting, link, mention, timestamp or emoji code survives."""
    return _MARKUP.sub(lambda mark: "@\u200b" if mark[0] == "@" else "\\" + mark[0], label(name, most))
