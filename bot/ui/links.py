"""Links to tables and messages, and the host's own links, which Discord's terms require the app to show."""

from typing import NamedTuple

from bot.matches.model.scene import PublicMatch
from bot.matches.model.values import Place
from bot.ui.options import RenderOptions


class Links(NamedTuple):
    """The host's own links. Either is empty if the host has not set it."""

    privacy_policy: str = ""
    contact: str = ""

    def line(self, options: RenderOptions) -> str:
        """Return the links as a line of small print, or "" if there are none."""
        shown = [f"[{options.words(f'links.{name}')}](<{url}>)" for name, url in self._asdict().items() if url]
        return f"-# {' · '.join(shown)}" if shown else ""


def link(match: PublicMatch) -> str:
    """Return a link to the match's table or, while it has none, to its channel."""
    if not match.posted.table_id:
        return f"<#{match.place.channel_id}>"
    return link_to_message(match.place, match.posted.table_id)


def link_to_message(place: Place, message_id: int) -> str:
    server = place.guild_id if place.on_server else "@me"
    return f"https://discord.com/channels/{server}/{place.channel_id}/{message_id}"
