"""Reading people's records and the leaderboards, ready to be shown."""

from typing import NamedTuple

from bot.matches.results.ratings import shown_rating
from bot.runtime.time import DAY
from bot.store import records
from bot.store.database import Database, Row
from bot.store.records import PROVISIONAL_GAMES

PAGE_SIZE = 10
HIDDEN_AFTER_SECONDS = 90 * DAY
"""Someone who has played no rated game for this long is left off the leaderboard, until their next one."""


class Rating(NamedTuple):
    """A rating as it is shown, and the number of games behind it."""

    number: int
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Tally(NamedTuple):
    """Someone's results against one kind of opponent."""

    wins: int
    losses: int
    draws: int


class Record(NamedTuple):
    """One person's record in one game. `tallies` may have `people`, `rival`, each computer level, and aided wins."""

    rating: Rating | None
    tallies: dict[str, Tally]
    practice: Rating | None = None
    """Their practice rating, which only they may see."""


class Leaders(NamedTuple):
    """One page of a leaderboard."""

    page: int
    rows: list[tuple[int, str, Rating]]
    """The rank, name and rating of each person."""
    more: bool
    user_ids: tuple[int, ...] = ()


def _rating(row: Row) -> Rating:
    return Rating(shown_rating(row["mu"]), row["games"])


async def records_of(db: Database, guild_id: int, user_id: int, rival_id: int) -> dict[str, Record]:
    """Return the person's record in each game that has counted for them on this server."""
    found = {row["game"]: Record(_rating(row), {}) for row in await records.ratings_of(db, guild_id, user_id)}
    for game, against, wins, losses, draws in await records.tallies_of(db, guild_id, user_id, rival_id):
        record = found.setdefault(game, Record(None, {}))
        record.tallies[against] = Tally(wins, losses, draws)
    return found


async def leaders(db: Database, guild_id: int, game: str, page: int, now: float) -> Leaders:
    """Return a page of a leaderboard. Provisional ratings come last, and equal ratings share a rank.

    A page past the end gives the last one, since the list may have shrunk after a button was drawn.
    """
    # A tie may have begun on an earlier page, so the ranks are counted from the top.
    found = await records.leaders(db, guild_id, game, (page + 1) * PAGE_SIZE + 1, since=now - HIDDEN_AFTER_SECONDS)
    page = min(page, max(0, len(found) - 1) // PAGE_SIZE)
    first = page * PAGE_SIZE
    rows: list[tuple[int, str, Rating]] = []
    for position, row in enumerate(found[: first + PAGE_SIZE], 1):
        rating = _rating(row)
        rank = position
        if rows:
            rank_above, _, above = rows[-1]
            if above.number == rating.number and above.provisional == rating.provisional:
                rank = rank_above
        rows.append((rank, row["name"], rating))
    user_ids = tuple(row["user_id"] for row in found[first : first + PAGE_SIZE])
    return Leaders(page, rows[first:], len(found) > first + PAGE_SIZE, user_ids)
