"""Layout for a narrow screen: a board's squares as lines of text in each style, its legend, and rows of buttons."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.screen import ROW, Button, in_rows
from bot.ui.sprites.variants import FILES

_BREAK = "\u200b"
"""Keeps neighbouring letter emoji from fusing into a flag."""
_TILE_GAP = "\u2002"
_CORNER = "▫️"

# Widths in pixels, as the demo draws buttons and text on a 360 px screen.
_ROW_WIDTH = 272
_GAP = 8
_PADDING = 24
_ICON = 28
_LETTER = 8
_WIDTHS = (
    {" ": 4, "·": 4, "•": 5} | dict.fromkeys("fijlrt", 5) | dict.fromkeys("←↑→↓↻↺", 14) | dict.fromkeys("⚠⭐💥🎲", 18)
)
_LINE_WIDTH = 276
_LINE_LETTER = 9
_LINE_EMOJI = 20
_LINE_WIDTHS = {" ": 4, "\u00a0": 4, "·": 4, "*": 0, "\\": 0, "•": 7, "\u2060": 0}
_SMALL_PRINT = 0.9
"""The width of its letters, as a share of that of ordinary ones. Its emoji are no smaller."""
_EMOJI = re.compile(r"<:\w+:\d+>|\d\ufe0f\u20e3|[\u2600-\u2bff\U0001f300-\U0001faff]\ufe0f?")
_MOST_COMPONENTS = 30
"""Of a message's 40, what its text, an offer and its last row leave for a choice's buttons and their rows."""


def keycap(number: int) -> str:
    """A number from 0 to 10, as an emoji."""
    return "🔟" if number == 10 else f"{number}\ufe0f\u20e3"


def of_sprites(names: Sequence[Sequence[str]], options: RenderOptions) -> str:
    emoji = options.emoji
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


def from_to(origin: str, target: str, options: RenderOptions) -> str:
    if options.style == BoardStyle.TEXT:
        return options.words("board.from_to", origin=origin, target=target)
    return f"{origin}→{target}"


def key_line(entries: Sequence[tuple[str, str]]) -> str:
    """A legend in small print, from signs and their meanings. It is broken into lines only between entries."""
    parts = [f"{sign} {meaning}".replace(" ", "\u00a0") for sign, meaning in entries]
    return "\n".join(f"-# {line}" for line in filled_lines(parts, " · ", _SMALL_PRINT))


def _fits_a_line(text: str, scale: float = 1) -> bool:
    letters, emoji = _EMOJI.subn("", text)
    width = sum(_LINE_WIDTHS.get(character, _LINE_LETTER) for character in letters)
    return scale * width + emoji * _LINE_EMOJI <= _LINE_WIDTH


def one_line(*wordings: str) -> str:
    """The first wording that fits one line of a phone, or else the last."""
    return next(each for each in wordings if each == wordings[-1] or _fits_a_line(each))


def filled_lines(parts: Sequence[str], between: str, scale: float = 1) -> list[str]:
    """Lines that each fit a phone and split no part. A client would break a line beside any emoji, even within one."""
    filled: list[str] = []
    for part in parts:
        if filled and _fits_a_line(filled[-1] + between + part, scale):
            filled[-1] += between + part
        else:
            filled.append(part)
    return filled


@lru_cache(maxsize=1024)
def _width(label: str, has_icon: bool) -> int:
    return _PADDING + sum(_WIDTHS.get(character, _LETTER) for character in label) + (_ICON if has_icon else 0)


def _filled_rows(buttons: Sequence[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    room = 0
    for button in buttons:
        width = _width(button.label, bool(button.emoji))
        if width > room or len(rows[-1]) == ROW:
            rows.append([])
            room = _ROW_WIDTH
        rows[-1].append(button)
        room -= width + _GAP
    return rows


def packed(*groups: Sequence[Button]) -> list[list[Button]]:
    """Rows that each fill one line of a phone, since a row that wraps wastes most of its second line.

    Each group begins a new row. Where that would take too many components, the rows are as long as Discord allows.
    """
    rows = [row for group in groups for row in _filled_rows(group)]
    if len(rows) + sum(len(group) for group in groups) > _MOST_COMPONENTS:
        return [row for group in groups for row in in_rows(group)]
    return rows
