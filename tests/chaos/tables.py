"""Whether what stands in a channel, or in a private panel, is the stored match."""

from bot.features.events.screens import EventButtons
from bot.features.finding.screens import FindAnother
from bot.locales import words_for
from bot.matches.model.match import Match
from bot.matches.model.scene import public, scene
from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.routes import NO_MATCH, Route
from bot.ui.table import lobby, table
from tests.chaos.witness import routes_of
from tests.loopback import Discord, Message
from tests.ui.samples import FEATURES

OPTIONS = RenderOptions(words_for("en"), BoardStyle.UNICODE, {}, features=[*FEATURES, FindAnother(), EventButtons()])
_CHOICES = ("play", "look")


def table_of(discord: Discord, match: Match) -> Message | None:
    channel = discord.channels.get(match.place.channel_id)
    return channel.messages.get(match.posted.table_id or 0) if channel else None


def ended_without_a_table(match: Match) -> bool:
    """Whether it ended while it waited for its thread, as when someone leaves a league at its start."""
    return not match.live and match.place.thread_wait is not None


def shows(message: Message | None, match: Match) -> bool:
    """By its buttons, which carry the revision, offers and the ending."""
    if not message:
        return ended_without_a_table(match) and not match.posted.lacks(match.ping)
    seat = match.seat_of(message.viewer.id) if message.viewer else None
    screen = table.draw(scene(match, seat), OPTIONS) if match.progress else lobby.draw(public(match), OPTIONS)
    due = [each.route for row in screen if isinstance(row, list) for each in row if not each.disabled]
    return _unchanged_by_a_selection(routes_of(message)) == _unchanged_by_a_selection(due)


def _unchanged_by_a_selection(routes: list[Route]) -> set[Route]:
    """A tap on a fish changes which moves are offered, and one on a whirlpool's turn also what Zoom draws."""
    kept = [route for route in routes if route.action not in _CHOICES and route.match_id != NO_MATCH]
    return {route._replace(argument="") if route.action == "zoom" else route for route in kept}


def spares(discord: Discord, matches: list[Match]) -> list[Message]:
    """Tables that Discord took but the bot never heard of, or could not delete."""
    known = {match.posted.table_id for match in matches}
    everything = [message for channel in discord.channels.values() for message in channel.messages.values()]
    tables = [each for each in everything if any(route.action in ("more", "join") for route in routes_of(each))]
    return [each for each in tables if each.id not in known]
