"""People's names, kept as plain text whatever they hold."""

import re
import unicodedata
from functools import lru_cache

LONGEST = 32
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.\-@]")
_STEERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def label(name: str, most: int = LONGEST) -> str:
    """For a place that shows no markdown: one line, cut to length, and unable to reorder the text around it."""
    kept = "".join(
        " " if char.isspace() else char
        for char in name
        if char.isspace()
        or (unicodedata.category(char) not in ("Cc", "Cs") and unicodedata.bidirectional(char) not in _STEERING)
    ).strip()
    if len(kept) > most:
        kept = kept[: most - 1] + "…"
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in kept)
    return f"\u2068{kept}\u2069" if right_to_left else kept or "?"


@lru_cache(maxsize=1024)
def plain(name: str, most: int = LONGEST) -> str:
    """For markdown: no formatting, link, mention, timestamp or emoji code survives."""
    return _MARKUP.sub(lambda mark: "@\u200b" if mark[0] == "@" else "\\" + mark[0], label(name, most))
