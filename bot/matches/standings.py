"""Records, as people are shown them."""

from typing import NamedTuple

from bot.matches.ratings import PROVISIONAL_GAMES, friendly
from bot.store import records
from bot.store.database import Database, Row

PAGE = 10


class Rating(NamedTuple):
    number: int
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Tally(NamedTuple):
    wins: int
    losses: int
    draws: int


class Record(NamedTuple):
    """One person's record in one game. `tallies` may have `people`, `rival`, and each computer level."""

    rating: Rating | None
    tallies: dict[str, Tally]


class Leaders(NamedTuple):
    page: int
    rows: list[tuple[int, str, Rating]]
    """Rank, name and rating."""
    more: bool


def _rating(row: Row) -> Rating:
    return Rating(friendly(row["mu"]), row["games"])


async def records_of(db: Database, guild_id: int, user_id: int, rival_id: int) -> dict[str, Record]:
    """By game, for the games that the person has finished on this server."""
    ratings = {row["game"]: _rating(row) for row in await records.ratings_of(db, guild_id, user_id)}
    found: dict[str, Record] = {}
    for game, against, *counts in await records.tallies_of(db, guild_id, user_id, rival_id):
        found.setdefault(game, Record(ratings.get(game), {})).tallies[against] = Tally(*counts)
    return found


async def leaders(db: Database, guild_id: int, game: str, page: int) -> Leaders:
    found = await records.leaders(db, guild_id, game, page * PAGE, PAGE + 1)
    rows = [(rank, row["name"], _rating(row)) for rank, row in enumerate(found[:PAGE], page * PAGE + 1)]
    return Leaders(page, rows, len(found) > PAGE)
