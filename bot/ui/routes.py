"""A button's `custom_id`: format version, match, revision, action and argument.

Buttons stay on Discord for ever, so an action's name and the form of its argument never change.
"""

import re
from typing import NamedTuple

from bot.matches.errors import Refusal

NO_MATCH = "-"
_PATTERN = re.compile(r"1:([a-z0-9]{1,20}|-):([0-9]{1,9}):([a-z_]{1,20}):([ -~]{0,70})")


class Route(NamedTuple):
    action: str
    match_id: str = NO_MATCH
    revision: int = 0
    argument: str = ""

    def __str__(self) -> str:
        return f"1:{self.match_id}:{self.revision}:{self.action}:{self.argument}"

    def fields(self, count: int) -> list[str]:
        """The argument, as `count` values that were joined by commas."""
        values = self.argument.split(",")
        if len(values) != count:
            raise Refusal("unknown_button")
        return values


def decode(custom_id: str) -> Route:
    """Raises Refusal for any text that is not a route."""
    found = _PATTERN.fullmatch(custom_id)
    if not found:
        raise Refusal("unknown_button")
    return Route(found[3], found[1], int(found[2]), found[4])


def number(text: str) -> int:
    """A number out of a route's argument."""
    if not re.fullmatch("[0-9]{1,20}", text):
        raise Refusal("unknown_button")
    return int(text)


def page(text: str) -> int:
    return min(number(text), 1_000_000)
