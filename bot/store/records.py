"""Ratings and win counts, updated as matches end so that reading them stays quick however many matches there are."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database, Row, Transaction

PROVISIONAL_GAMES = 5
"""A rating is provisional below this many games. The `leaderboard` index sorts by the same number."""

_PLAYER = "(SELECT id FROM players WHERE guild_id = :guild AND user_id = :user)"
# Text and BLOBs compare above every number, so these also leave out a row that is damaged.
_VALID_RATING = "mu BETWEEN -1e6 AND 1e6 AND games BETWEEN 1 AND 1e9 AND typeof(games) = 'integer'"
_VALID_SIGMA = "sigma BETWEEN 1e-6 AND 1e6"
_VALID_TALLY = """wins BETWEEN 0 AND 1e9 AND losses BETWEEN 0 AND 1e9 AND draws BETWEEN 0 AND 1e9
    AND typeof(wins + losses + draws) = 'integer'"""


class NewRating(NamedTuple):
    """A player's rating after one more game."""

    player: int
    game: str
    guild_id: int
    mu: float
    sigma: float


class Result(NamedTuple):
    """How one game went for a player."""

    player: int
    against: str
    """The opponent: `people`, a computer's level, or a rival's `players.id`."""
    game: str
    won: bool
    lost: bool
    drawn: bool


async def seated(transaction: Transaction, guild_id: int, game: str, user_id: int) -> Row | None:
    """Return a person's `player` number, with their `mu`, `sigma` and `games` if they are rated."""
    sql = f"""SELECT id AS player, mu, sigma, games FROM players
              LEFT JOIN ratings ON player = id AND game = ? AND {_VALID_RATING} AND {_VALID_SIGMA}
              WHERE players.guild_id = ? AND user_id = ?"""
    return next(iter(await transaction.read(sql, (game, guild_id, user_id))), None)


async def has_played(transaction: Transaction, user_id: int, game: str) -> bool:
    """Return whether a game of this kind has counted for the person anywhere, even in practice."""
    sql = "SELECT 1 FROM players CROSS JOIN tallies ON player = id WHERE user_id = ? AND game = ? LIMIT 1"
    return bool(await transaction.read(sql, (user_id, game)))


async def seats_rated_since(transaction: Transaction, guild_id: int, player: int, since: float) -> list[Row]:
    """Return every seat of the matches that have changed this player's rating since then."""
    return await transaction.read(
        """SELECT id, ending, other.player, other.rating, other.departure, other.turns
           FROM matches INDEXED BY finished_matches
           CROSS JOIN seats AS own ON own.match_id = id AND +own.player = ? AND own.rating IS NOT NULL
           CROSS JOIN seats AS other ON other.match_id = id
           WHERE status = 'finished' AND guild_id = ? AND ended_at > ?""",
        (player, guild_id, since),
    )


async def meetings(transaction: Transaction, player: int, game: str) -> list[Row]:
    """Return each `rival` in the player's last 100 rated games, with the player's `score` from 0 to 1 and `gain`.

    A rival who has been erased is None.
    """
    return await transaction.read(
        """SELECT player AS rival, 0.5 + 0.5 * ((own_place < place) - (own_place > place)) AS score, gain FROM (
               SELECT match_id, seat AS own_seat, place AS own_place, rating_change + 0 AS gain
               FROM seats CROSS JOIN matches ON id = match_id
               WHERE player = ? AND finished_at IS NOT NULL AND rating_change IS NOT NULL AND game = ?
               ORDER BY finished_at DESC LIMIT 100
           ) AS last_games CROSS JOIN seats USING (match_id) WHERE seat != own_seat AND score IS NOT NULL""",
        (player, game),
    )


async def rate(transaction: Transaction, ratings: Sequence[NewRating], now: float) -> None:
    """Store new ratings, and count one more game for each. A damaged rating starts again from one game."""
    await transaction.write_many(
        f"""INSERT INTO ratings (player, game, guild_id, mu, sigma, games, played_at) VALUES (?, ?, ?, ?, ?, 1, ?)
            ON CONFLICT (player, game) DO UPDATE SET
                guild_id = excluded.guild_id, mu = excluded.mu, sigma = excluded.sigma, played_at = excluded.played_at,
                games = CASE WHEN {_VALID_RATING} AND {_VALID_SIGMA} THEN games + 1 ELSE 1 END""",
        [(*rating, now) for rating in ratings],
    )


async def tally(transaction: Transaction, results: Sequence[Result]) -> None:
    """Add results to the players' wins, losses and draws. A damaged tally starts again from zero."""
    await transaction.write_many(
        f"""INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, against, game) DO UPDATE SET
                wins = excluded.wins + CASE WHEN {_VALID_TALLY} THEN wins ELSE 0 END,
                losses = excluded.losses + CASE WHEN {_VALID_TALLY} THEN losses ELSE 0 END,
                draws = excluded.draws + CASE WHEN {_VALID_TALLY} THEN draws ELSE 0 END""",
        results,
    )


async def ratings_of(db: Database, guild_id: int, user_id: int) -> list[Row]:
    sql = f"SELECT game, mu, games FROM ratings WHERE player = {_PLAYER} AND {_VALID_RATING}"
    return await db.read(sql, {"guild": guild_id, "user": user_id})


async def last_ratings(db: Database | Transaction, guild_id: int, user_id: int, game: str, limit: int) -> list[int]:
    """Return the person's rating before the first of their last `limit` rated games, and after each.

    On NO_SERVER, that is their practice rating.
    """
    found = await db.read(
        f"""SELECT CAST(rating AS INTEGER), rating_change FROM seats CROSS JOIN matches ON id = match_id
            WHERE player = {_PLAYER} AND finished_at IS NOT NULL AND game = :game
            AND rating BETWEEN -1e6 AND 1e6 AND rating_change < 1e9
            ORDER BY finished_at DESC, matches.rowid DESC LIMIT :limit""",
        {"guild": guild_id, "user": user_id, "game": game, "limit": limit},
    )
    found.reverse()
    return [rating - change for rating, change in found[:1]] + [rating for rating, _ in found]


async def tallies_of(db: Database, guild_id: int, user_id: int, rival_id: int) -> list[Row]:
    """Return a person's tallies against people, each computer level, and `rival_id`, which is named `rival`."""
    return await db.read(
        f"""SELECT game, against, wins, losses, draws FROM tallies
            WHERE player = {_PLAYER} AND against >= 'a' AND {_VALID_TALLY}
            UNION ALL SELECT game, 'rival', wins, losses, draws FROM tallies
            WHERE player = {_PLAYER} AND {_VALID_TALLY}
            AND against = (SELECT CAST(id AS TEXT) FROM players WHERE guild_id = :guild AND user_id = :rival)""",
        {"guild": guild_id, "user": user_id, "rival": rival_id},
    )


async def beaten(db: Database, user_id: int, game: str) -> list[str]:
    """Return the kinds of opponent that the person has beaten on any server: `people`, and computer levels."""
    sql = """SELECT DISTINCT against FROM players JOIN tallies ON player = players.id
             WHERE user_id = ? AND against >= 'a' AND game = ? AND wins > 0"""
    return [row["against"] for row in await db.read(sql, (user_id, game))]


async def leaders(db: Database, guild_id: int, game: str, limit: int, since: float) -> list[Row]:
    """Return a server's leaderboard of those who have played since `since`, with provisional ratings last."""
    return await db.read(
        f"""SELECT CAST(name AS TEXT) AS name, mu, games, user_id
            FROM ratings JOIN players ON id = player AND NOT absent
            WHERE ratings.guild_id = ? AND game = ? AND played_at >= ? AND {_VALID_RATING}
            ORDER BY games < {PROVISIONAL_GAMES}, mu DESC, player LIMIT ?""",
        (guild_id, game, since, limit),
    )
