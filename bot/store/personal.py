"""The list of what is stored about a person. Export and erasure both follow it, and every table must be on it."""

from typing import NamedTuple

_JULIAN_DAY_ZERO = 1721424.5
"""What SQLite calls the day before Python's first."""
SERVER = "CAST(players.guild_id AS TEXT) AS server"


class Records(NamedTuple):
    """Rows that are one person's: they are exported under `name`, and deleted when that person is erased."""

    name: str
    table: str
    owner: str
    """The column that holds their `players.id`."""
    columns: str
    """What is exported, in SQL."""


RECORDS = (
    Records("ratings", "ratings", "player", f"{SERVER}, game, mu, sigma, games, played_at"),
    Records("results", "tallies", "player", f"{SERVER}, game, against, wins, losses, draws"),
    Records("puzzles", "puzzles", "player", f"game, date(day + {_JULIAN_DAY_ZERO}) AS day, wrong_tries, result"),
    Records("tips_seen", "tips", "player", f"{SERVER}, tip"),
    Records("challenges_declined", "declines", "decliner", f"{SERVER}, declined_at"),
    Records("challenges_refused", "declines", "challenger", f"{SERVER}, declined_at"),
    Records("names", "players", "id", f"{SERVER}, name, absent AS found_to_have_left"),  # Last: it leads to the rest.
)

SHARED_TABLES = ("matches", "seats", "log")
"""These are the opponents' too. They are exported, and erasure cuts the person's link with them."""
MATCH_COLUMNS = f"""matches.id, {SERVER}, CAST(channel_id AS TEXT) AS channel, place_kind, game, option,
    locale AS language, pace, purpose, task, grade, status, ending, aided, unrated, created_at, ended_at,
    seat, departure, place, turns, rating, rating_change"""
"""What is exported of each match and of the person's seat in it. The rest is the position, the clock and delivery."""

IMPERSONAL_TABLES = ("servers", "daily_posts", "play_panels", "litter", "facts", "sqlite_sequence")
