"""Whether what stands in a channel is the stored match."""

from bot.locales import words_for
from bot.matches.match import Match
from bot.matches.scene import public, scene
from bot.ui import lobby, table
from bot.ui.look import Look
from bot.ui.routes import NO_MATCH
from tests.chaos.witness import routes_of
from tests.loopback import Discord

_LOOK = Look(words_for("en"), "unicode", {})


def is_current(discord: Discord, match: Match) -> bool:
    """By its buttons, which carry the revision, offers and the ending. Moves are left out: a tap changes those."""
    message = discord.channels[match.channel_id].messages.get(match.message_id or 0)
    if not message:
        return False
    screen = table.draw(scene(match, None), _LOOK) if match.progress else lobby.draw(public(match), _LOOK)
    due = [each.route for row in screen if isinstance(row, list) for each in row if not each.disabled]
    shown = {route for route in routes_of(message) if route.action != "play"}
    return shown == {route for route in due if route.action != "play" and route.match_id != NO_MATCH}


def may_lag(match: Match) -> bool:
    """In the middle of a person's turn of cards, the table is allowed a minute to follow their panel."""
    return match.playing and match.rules.secret and not match.think_at and match.under_way.decisions() > 1


def spares(discord: Discord, matches: list[Match]) -> int:
    """Tables that Discord took but the bot never heard of, or was killed before it could delete."""
    known = {match.message_id for match in matches}
    everything = (message for channel in discord.channels.values() for message in channel.messages.values())
    return sum(m.id not in known and any(r.action in ("more", "join") for r in routes_of(m)) for m in everything)
