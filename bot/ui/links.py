"""The host's own links, which Discord's terms require the app to show."""

from typing import NamedTuple

from bot.ui.look import Look


class Links(NamedTuple):
    """Either may be empty, if the host has not set it."""

    privacy_policy: str = ""
    contact: str = ""

    def line(self, look: Look) -> str:
        """In small print, or nothing."""
        shown = [f"[{look.words(f'links.{name}')}](<{url}>)" for name, url in self._asdict().items() if url]
        return f"-# {' · '.join(shown)}" if shown else ""
