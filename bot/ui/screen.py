"""A message as plain data: blocks of text and rows of buttons, within Discord's limits."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.matches.match import Match
from bot.ui.routes import Route

MOST_COMPONENTS = 40
MOST_TEXT = 4000
ROW = 5

Style = Literal["primary", "secondary", "success", "danger"]


class Button(NamedTuple):
    label: str
    route: Route
    style: Style = "secondary"
    emoji: str | None = None
    disabled: bool = False


Screen = list[str | list[Button]]


def button(
    match: Match, label: str, action: str, argument: object = "", style: Style = "secondary", emoji: str | None = None
) -> Button:
    return Button(label, Route(action, match.id, match.revision, str(argument)), style, emoji)


def in_rows(buttons: Sequence[Button], width: int = ROW) -> list[list[Button]]:
    """As few rows as `width` allows, of even lengths."""
    count = -(-len(buttons) // width)
    ends = [-(-len(buttons) * row // count) for row in range(count + 1)] if buttons else []
    return [list(buttons[ends[row] : ends[row + 1]]) for row in range(count)]


def lines(*parts: str | None) -> str:
    return "\n".join([part for part in parts if part])


def countdown(match: Match) -> str:
    """The deadline, which each reader's client shows as the time left."""
    return f"<t:{match.deadline or 0:.0f}:R>"


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def compose(texts: Sequence[str], rows: Sequence[list[Button]] = ()) -> Screen:
    """Text above buttons. Where components are short, the texts share one."""
    texts, rows = [text for text in texts if text], [row for row in rows if row]
    if len(texts) + sum(1 + len(row) for row in rows) > MOST_COMPONENTS:
        texts = ["\n".join(texts)]
    return [*texts, *rows]
