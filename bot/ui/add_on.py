"""What a feature may add to the core's screens."""

from typing import NamedTuple

from bot.locales import Words
from bot.matches.scene import PublicMatch
from bot.ui.screen import Button


class HelpPage(NamedTuple):
    """The parts of `/help`."""

    title: str
    commands: list[str]
    """Line by line."""
    rows: dict[str, list[Button]]
    """By game."""


class AddOn:
    """A feature overrides what it needs, and puts one of these in `Looks.add_ons`."""

    def ways_to_play_alone(self, ways: dict[str, Button], words: Words) -> dict[str, Button]:
        """The first row of the `/play` panel. Each button is under the name of the command that does the same."""
        return ways

    def help_page(self, page: HelpPage, words: Words) -> HelpPage:
        return page

    def ending_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """They follow Replay, on a finished table."""
        return self.record_buttons(match, words)

    def record_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """Those that follow Replay wherever a finished game is listed."""
        return []

    def no_show_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """On the table and in the ping of a game to which someone did not come."""
        return []

    def more_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """A row under More."""
        return []

    def games_buttons(self, words: Words) -> list[Button]:
        """A row under `/games`."""
        return []
