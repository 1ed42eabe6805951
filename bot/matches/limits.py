"""The core's limits on how much one person may do, and how often. They are set well above real use."""

from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal

MAX_TYPED_LENGTH = 100
MATCHES_PER_PERSON = 25
STARTS_PER_MINUTE = 10
NO_PING_AFTER_DECLINE_SECONDS = 3600

RATED_GAMES_A_DAY = 5
"""The most among the same people in any 24 hours. Only one of them may have been given up within EARLY_TURNS."""
EARLY_TURNS = 5
MAX_GAIN_FROM_GIVING_UP = 240
"""Whoever is this many rating points up on an opponent gains no more from games that the opponent gives up."""


STARTS = Limit("too_fast", STARTS_PER_MINUTE, 60)
UNANSWERED_PINGS = Limit("not_pinged", 3, 3600)
"""How often one person's challenges may ping another, who has accepted none of them."""
BOARD_BY_PLAYER = Limit("table_is_near", 6, 60)
BOARD_BY_SPECTATORS = Limit("table_is_near", 1, 60)
"""One limit that all of a match's spectators share."""
OPENING_BUTTON = Limit("used", 1, 15)
"""A limit for each message, so that a double tap opens only one match."""
CANNOT_POST_WARNINGS = Limit("too_often", 1, 600)
PRIVATE_STARTS = Limit("too_fast", 30, 60)
JOIN_PINGS = Limit("too_often", 1, 3600)
"""How often one person's joining pings one lobby's opener."""
PLAY_PANELS = Limit("too_often", 2, 60)
MENTIONS_IN_CHANNEL = Limit("too_often", 1, 600)
MENTIONS_BY_PERSON = Limit("too_often", 3, 600)
"""How often the bot answers one person's mentions of it, in all channels together."""
GUEST_NOTES = Limit("too_often", 1, 86400)
"""How often someone is told that the bot is not a member of the server."""
SHARES = Limit("too_often", 5, 600)
ERASURES = Limit("too_often", 3, 600)
SETTINGS_CHANGES = Limit("too_often", 20, 60)
CLOCK_STOPS = Limit("too_often", 40, 60)
"""How often a player's fast clock stops for the reply to a tap that only selects."""
THREADS = Limit("too_often", 45, 300)
"""How many threads the bot opens on one server. Users report that Discord allows 50."""
THREADS_KEPT_FREE = 15
"""How many of those a league leaves for games that someone is waiting to play."""
MAX_BLOCKS_PER_PERSON = 100
MAX_BARS_PER_SERVER = 500


def require_short(text: str, most: int = MAX_TYPED_LENGTH) -> None:
    if len(text) > most:
        raise Refusal("too_long", most=most)
