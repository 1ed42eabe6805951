"""A board's squares as lines of text with coordinates, in each style."""

from collections.abc import Sequence

from bot.ui.look import Look
from bot.ui.sprites.looks import FILES

_BREAK = "\u200b"
"""Keeps neighbouring letter emoji from fusing into a flag."""
_TILE_GAP = "\u2002"
_CORNER = "▫️"


def keycap(number: int) -> str:
    """A number from 0 to 10, as an emoji."""
    return "🔟" if number == 10 else f"{number}\ufe0f\u20e3"


def of_sprites(names: Sequence[Sequence[str]], look: Look) -> str:
    emoji = look.emoji
    return "\n".join(["".join([emoji[name] for name in line]) for line in names])


def of_unicode(rows: Sequence[Sequence[str]], tile: int = 0) -> str:
    """With `tile`, a gap parts the board after that many files and rows."""
    letters = [chr(ord("🇦") + file) + _BREAK for file in range(len(rows))]
    numbered = [[keycap(len(rows) - y), *row] for y, row in enumerate(rows)]
    return "\n".join(_parted([*numbered, [_CORNER, *letters]], tile, between="", gap=_TILE_GAP, rule=""))


def of_text(rows: Sequence[Sequence[str]], tile: int = 0) -> str:
    """In a code block. With `tile`, lines part the board after that many files and rows."""
    width = len(rows[0][0])
    numbered = [[str(len(rows) - y), *row] for y, row in enumerate(rows)]
    letters = [" ", *(letter.ljust(width) for letter in FILES[: len(rows)])]
    rule = "  " + "-" * ((width + 1) * len(rows) + 1)
    drawn = _parted([*numbered, letters], tile, between=" ", gap=" | ", rule=rule)
    return "\n".join(["```", *(line.rstrip() for line in drawn), "```"])


def _parted(rows: Sequence[Sequence[str]], tile: int, between: str, gap: str, rule: str) -> list[str]:
    if not tile:
        return [between.join(row) for row in rows]
    split = tile + 1  # Each row begins with its number.
    drawn = [between.join(row[:split]) + gap + between.join(row[split:]) for row in rows]
    return [*drawn[:tile], rule, *drawn[tile:]]


def key_line(entries: Sequence[tuple[str, str]]) -> str:
    """A legend in small print, from signs and their meanings. A phone may break it only between entries."""
    if not entries:
        return ""
    return "-# " + " · ".join(f"{sign} {meaning}".replace(" ", "\u00a0") for sign, meaning in entries)
