"""Layout for a narrow screen: a board's squares as lines of text in each style, its legend, and rows of buttons."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.screen import MAX_BUTTONS_PER_ROW, Button, in_rows
from bot.ui.sprites.variants import FILES

_NO_FLAG = "\u200b"
"""A zero-width space, which keeps neighbouring letter emoji from fusing into a flag."""
_TILE_GAP = "\u2002"
_CORNER = "▫️"

# Widths in pixels, as the demo draws buttons and text on a 360 px screen.
_ROW_PIXELS = 272
_BUTTON_GAP_PIXELS = 8
_BUTTON_PADDING_PIXELS = 24
_BUTTON_ICON_PIXELS = 28
_BUTTON_LETTER_PIXELS = 8
_BUTTON_PIXELS_BY_CHARACTER = (
    {" ": 4, "·": 4, "•": 5} | dict.fromkeys("fijlrt", 5) | dict.fromkeys("←↑→↓↻↺", 14) | dict.fromkeys("⚠⭐💥🎲", 18)
)
_LINE_PIXELS = 276
_LINE_LETTER_PIXELS = 9
_LINE_EMOJI_PIXELS = 20
_LINE_PIXELS_BY_CHARACTER = {" ": 4, "\u00a0": 4, "·": 4, "*": 0, "\\": 0, "•": 7, "\u2060": 0}
_SMALL_PRINT_SCALE = 0.9
"""The width of a letter in small print, as a share of the ordinary width. Emoji are no smaller there."""
_EMOJI = re.compile(r"<:\w+:\d+>|\d\ufe0f\u20e3|[\u2600-\u2bff\U0001f300-\U0001faff]\ufe0f?")
_MAX_CHOICE_COMPONENTS = 30
"""What is left of a message's 40 for a choice's buttons and rows, after its text, an offer and its last row."""


def keycap(number: int) -> str:
    """Return the emoji for a number from 0 to 10."""
    return "🔟" if number == 10 else f"{number}\ufe0f\u20e3"


def sprite_board(names: Sequence[Sequence[str]], options: RenderOptions) -> str:
    emoji = options.emoji
    names = names if options.coordinates else [line[1:] for line in names[:-1]]
    return "\n".join(["".join([emoji[name] for name in line]) for line in names])


def unicode_board(rows: Sequence[Sequence[str]], options: RenderOptions, tile: int = 0) -> str:
    """Draw a board of emoji. With `tile`, a board with coordinates has a gap after that many files and rows."""
    if not options.coordinates:
        return "\n".join(map("".join, rows))
    letters = [chr(ord("🇦") + file) + _NO_FLAG for file in range(len(rows))]
    numbered = [[keycap(len(rows) - y), *row] for y, row in enumerate(rows)]
    return "\n".join(_join_with_dividers([*numbered, [_CORNER, *letters]], tile, between="", gap=_TILE_GAP, rule=""))


def text_board(rows: Sequence[Sequence[str]], tile: int = 0) -> str:
    """Draw a board in a code block, with coordinates. With `tile`, rule a line after that many files and rows."""
    width = len(rows[0][0])
    numbered = [[str(len(rows) - y), *row] for y, row in enumerate(rows)]
    letters = [" ", *(letter.ljust(width) for letter in FILES[: len(rows)])]
    rule = "  " + "-" * ((width + 1) * len(rows) + 1)
    drawn = _join_with_dividers([*numbered, letters], tile, between=" ", gap=" | ", rule=rule)
    return "\n".join(["```", *(line.rstrip() for line in drawn), "```"])


def _join_with_dividers(rows: Sequence[Sequence[str]], tile: int, between: str, gap: str, rule: str) -> list[str]:
    if not tile:
        return [between.join(row) for row in rows]
    split = tile + 1  # Each row begins with its number.
    drawn = [between.join(row[:split]) + gap + between.join(row[split:]) for row in rows]
    return [*drawn[:tile], rule, *drawn[tile:]]


def from_to(origin: str, target: str, options: RenderOptions) -> str:
    if options.style == BoardStyle.TEXT:
        return options.words("board.from_to", origin=origin, target=target)
    return f"{origin}→{target}"


def legend_line(entries: Sequence[tuple[str, str]]) -> str:
    """Write a legend in small print, from signs and their meanings. Lines break only between entries."""
    parts = [f"{sign} {meaning}".replace(" ", "\u00a0") for sign, meaning in entries]
    return "\n".join(f"-# {line}" for line in wrap(parts, " · ", _SMALL_PRINT_SCALE))


def _fits_a_line(text: str, scale: float = 1) -> bool:
    letters, emoji = _EMOJI.subn("", text)
    width = sum(_LINE_PIXELS_BY_CHARACTER.get(character, _LINE_LETTER_PIXELS) for character in letters)
    return scale * width + emoji * _LINE_EMOJI_PIXELS <= _LINE_PIXELS


def first_that_fits(*wordings: str) -> str:
    """Return the first wording that fits one line of a phone, or else the last."""
    return next(each for each in wordings if each == wordings[-1] or _fits_a_line(each))


def wrap(parts: Sequence[str], between: str, scale: float = 1) -> list[str]:
    """Join parts into lines that fit a phone. A client would break a line beside any emoji, even within a part."""
    filled: list[str] = []
    for part in parts:
        if filled and _fits_a_line(filled[-1] + between + part, scale):
            filled[-1] += between + part
        else:
            filled.append(part)
    return filled


@lru_cache(maxsize=1024)
def _button_pixels(label: str, has_icon: bool) -> int:
    text = sum(_BUTTON_PIXELS_BY_CHARACTER.get(character, _BUTTON_LETTER_PIXELS) for character in label)
    return _BUTTON_PADDING_PIXELS + text + (_BUTTON_ICON_PIXELS if has_icon else 0)


def _filled_rows(buttons: Sequence[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    room = 0
    for button in buttons:
        width = _button_pixels(button.label, bool(button.emoji))
        if width > room or len(rows[-1]) == MAX_BUTTONS_PER_ROW:
            rows.append([])
            room = _ROW_PIXELS
        rows[-1].append(button)
        room -= width + _BUTTON_GAP_PIXELS
    return rows


def packed(*groups: Sequence[Button]) -> list[list[Button]]:
    """Arrange buttons in rows that each fill one line of a phone, since a row that wraps wastes most of a line.

    Each group begins a new row. Where that would take too many components, the rows are as long as Discord allows.
    """
    rows = [row for group in groups for row in _filled_rows(group)]
    if len(rows) + sum(len(group) for group in groups) > _MAX_CHOICE_COMPONENTS:
        return [row for group in groups for row in in_rows(group)]
    return rows
