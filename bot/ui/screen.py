"""A message as plain data: blocks of text and rows of buttons, within Discord's limits."""

import math
import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from bot.matches.model.scene import PublicMatch
from bot.ui.routes import NO_MATCH, Route, pack

MAX_COMPONENTS = 40
MAX_TEXT = 4000
MAX_BUTTONS_PER_ROW = 5

Item = TypeVar("Item")
Style = Literal["primary", "secondary", "success", "danger"]
"""A button's colour: blue, grey, green or red."""


class Button(NamedTuple):
    label: str
    route: Route
    style: Style = "secondary"
    emoji: str | None = None
    disabled: bool = False
    picks_member: bool = False
    """Whether it is a list of the server's members to choose one from. That needs a row to itself."""
    url: str | None = None
    """Where it leads, if it is a link. Discord opens that by itself, so the route is not sent."""


Screen = list[str | list[Button]]
"""A whole message, from the top: each part is a block of markdown or a row of buttons."""


def button(
    match: PublicMatch | None,
    label: str,
    action: str,
    argument: object = "",
    style: Style = "secondary",
    emoji: str | None = None,
) -> Button:
    """Make a button that acts on `match`, at its present revision. With None, it belongs to no match."""
    match_id, revision = (match.id, match.revision) if match else (NO_MATCH, 0)
    return Button(label, Route(action, match_id, revision, pack(argument)), style, emoji)


def choice(label: str, action: str, argument: object, chosen: bool) -> Button:
    """Make a button for one value of a setting, with a tick if it is chosen."""
    if chosen:
        return button(None, label, action, argument, "primary", "✅")
    return button(None, label, action, argument)


def in_rows(items: Sequence[Item], width: int = MAX_BUTTONS_PER_ROW) -> list[list[Item]]:
    """Split items into as few rows as `width` allows, of even lengths."""
    rows = []
    left = list(items)
    for rows_to_go in range(math.ceil(len(items) / width), 0, -1):
        count = math.ceil(len(left) / rows_to_go)
        rows.append(left[:count])
        left = left[count:]
    return rows


def as_remote(screen: Screen) -> Screen:
    """Return the screen with each button of a match marked as being away from its table."""

    def marked(each: Button) -> Button:
        return each if each.route.match_id == NO_MATCH else each._replace(route=each.route._replace(remote=True))

    return [block if isinstance(block, str) else list(map(marked, block)) for block in screen]


def lines(*parts: str | None) -> str:
    """Join the parts that are not empty, one to a line."""
    return "\n".join([part for part in parts if part])


def time_left(until: float) -> str:
    """Return a timestamp that each reader's client shows as "in 9 minutes", and keeps up to date."""
    return f"<t:{until:.0f}:R>"


def date(time: float) -> str:
    """Return a timestamp that each reader's client shows as a date and a time, in their own zone."""
    return f"<t:{time:.0f}:f>"


def countdown(match: PublicMatch) -> str:
    return time_left(match.clock.due or 0)


def length(text: str) -> int:
    """Return the length in UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def characters(screen: Sequence[object]) -> int:
    """Return the length of all the screen's text."""
    return sum(length(block) for block in screen if isinstance(block, str))


def checksum(screen: Screen) -> int:
    """Return a number to store, by which to tell later whether a message still shows what it should."""
    return zlib.crc32(repr(screen).encode())


def compose(texts: Sequence[str], rows: Sequence[list[Button]] = ()) -> Screen:
    """Put text above buttons, leaving out what is empty. If there would be too many components, join the texts."""
    texts = [text for text in texts if text]
    rows = [row for row in rows if row]
    components = len(texts) + len(rows) + sum(len(row) for row in rows)
    if components > MAX_COMPONENTS:
        texts = ["\n".join(texts)]
    return [*texts, *rows]
