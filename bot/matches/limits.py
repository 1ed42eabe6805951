"""How much one person may do, and how often. These are the core's limits, set well above real use."""

from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal

TYPED_LENGTH = 100
MATCHES_PER_PERSON = 25
STARTS_PER_MINUTE = 10
QUIET_AFTER_DECLINE = 3600
"""For this many seconds after someone declines, the same challenger's challenges do not ping them."""

RATED_GAMES_A_DAY = 5
"""Among the same people, in any 24 hours. Of these, only one may have been given up within EARLY_TURNS."""
EARLY_TURNS = 5
MOST_GAIN_FROM_GIVING_UP = 240
"""Whoever is this many rating points up on an opponent gains no more from games that the opponent gives up."""


STARTS = Limit("too_fast", STARTS_PER_MINUTE, 60)
UNANSWERED_PINGS = Limit("not_pinged", 3, 3600)
"""Challenges from one person that ping another, who has accepted none of them."""
BOARD_BY_PLAYER = Limit("table_is_near", 6, 60)
BOARD_BY_SPECTATORS = Limit("table_is_near", 1, 60)
"""For all of a match's spectators together."""
OPENING_BUTTON = Limit("used", 1, 15)
"""For each message, so that a double tap opens one match."""
WARNINGS = Limit("too_often", 1, 600)
"""How often a player is told that the bot cannot post in their match's channel."""
PRIVATE_STARTS = Limit("too_fast", 30, 60)
JOIN_PINGS = Limit("too_often", 1, 3600)
"""How often one person's joining pings one lobby's opener."""
PLAY_PANELS = Limit("too_often", 2, 60)
GUEST_NOTES = Limit("too_often", 1, 86400)
"""How often someone is told that the bot is not a member of the server."""
SHARES = Limit("too_often", 5, 600)
ERASURES = Limit("too_often", 3, 600)
SETTINGS_CHANGES = Limit("too_often", 20, 60)
CLOCK_STOPS = Limit("too_often", 40, 60)
"""How often a player's fast clock waits for the reply to a tap that only selects."""
THREADS = Limit("too_often", 45, 300)
"""For each server. Users report that Discord allows 50."""
THREADS_KEPT_FREE = 15
"""Of those, how many a league leaves for games that someone is waiting to play."""
MOST_BLOCKS = 100
MOST_BARS = 500
"""For each server."""


def require_short(text: str) -> None:
    if len(text) > TYPED_LENGTH:
        raise Refusal("too_long", most=TYPED_LENGTH)
