"""A board's squares as lines of text with coordinates, in each style."""

from collections.abc import Sequence

from bot.ui.look import Look
from bot.ui.sprites.looks import FILES

_BREAK = "\u200b"
"""Keeps neighbouring letter emoji from fusing into a flag."""
_TILE_GAP = "\u2002"


def of_sprites(names: Sequence[Sequence[str]], look: Look) -> str:
    emoji = look.emoji
    return "\n".join(["".join([emoji[name] for name in line]) for line in names])


def of_unicode(rows: Sequence[Sequence[str]], tile: int = 0) -> str:
    """With `tile`, a gap parts the board after that many files and rows."""
    letters = [chr(ord("🇦") + file) + _BREAK for file in range(len(rows))]
    numbered = [[f"{len(rows) - y}\ufe0f\u20e3", *row] for y, row in enumerate(rows)]
    return "\n".join(_parted([*numbered, ["▫️", *letters]], tile, "", _TILE_GAP, ""))


def of_text(rows: Sequence[Sequence[str]], tile: int = 0) -> str:
    width = len(rows[0][0])
    numbered = [[str(len(rows) - y), *row] for y, row in enumerate(rows)]
    letters = [" ", *(letter.ljust(width) for letter in FILES[: len(rows)])]
    drawn = _parted([*numbered, letters], tile, " ", " | ", "  " + "-" * ((width + 1) * len(rows) + 1))
    return "\n".join(["```", *(line.rstrip() for line in drawn), "```"])


def _parted(rows: Sequence[Sequence[str]], tile: int, between: str, gap: str, rule: str) -> list[str]:
    if not tile:
        return [between.join(row) for row in rows]
    drawn = [between.join(row[: tile + 1]) + gap + between.join(row[tile + 1 :]) for row in rows]
    return [*drawn[:tile], rule, *drawn[tile:]]
