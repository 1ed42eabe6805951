"""Ratings and tallies, kept up as matches end so that reading them never grows with the archive."""

from collections.abc import Sequence

from bot.store.database import Database, Row, Transaction, rows

_PLAYER = "(SELECT id FROM players WHERE guild_id = :guild AND user_id = :user)"


async def seated(transaction: Transaction, guild_id: int, game: str, user_id: int) -> Row | None:
    """A person's `player` number, with their `mu`, `sigma` and `games` if they are rated."""
    sql = """SELECT id AS player, mu, sigma, games FROM players LEFT JOIN ratings ON player = id AND game = ?
             WHERE players.guild_id = ? AND user_id = ?"""
    return next(iter(await rows(transaction, sql, (game, guild_id, user_id))), None)


async def rate(transaction: Transaction, ratings: Sequence[tuple[int, str, int, float, float]]) -> None:
    """Each rating is a player, game, server, mu and sigma, after one more game."""
    await transaction.executemany(
        """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (player, game)
           DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1""",
        ratings,
    )


async def tally(transaction: Transaction, results: Sequence[tuple[int, str, str, bool, bool, bool]]) -> None:
    """Each result is a player, whom it was against, the game, and whether it was a win, a loss or a draw."""
    await transaction.executemany(
        """INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, against, game) DO UPDATE
           SET wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws""",
        results,
    )


async def ratings_of(db: Database, guild_id: int, user_id: int) -> list[Row]:
    sql = f"SELECT game, mu, games FROM ratings WHERE player = {_PLAYER}"
    return await db.read(sql, {"guild": guild_id, "user": user_id})


async def tallies_of(db: Database, guild_id: int, user_id: int, rival_id: int) -> list[Row]:
    """A person's tallies against people and each computer level, and against `rival_id`, named `rival`."""
    return await db.read(
        f"""SELECT game, against, wins, losses, draws FROM tallies WHERE player = {_PLAYER} AND against >= 'a'
            UNION ALL SELECT game, 'rival', wins, losses, draws FROM tallies WHERE player = {_PLAYER}
            AND against = (SELECT CAST(id AS TEXT) FROM players WHERE guild_id = :guild AND user_id = :rival)""",
        {"guild": guild_id, "user": user_id, "rival": rival_id},
    )


async def leaders(db: Database, guild_id: int, game: str, skip: int, limit: int) -> list[Row]:
    return await db.read(
        """SELECT name, mu, games FROM ratings JOIN players ON id = player
           WHERE ratings.guild_id = ? AND game = ? ORDER BY mu DESC, player LIMIT ? OFFSET ?""",
        (guild_id, game, limit, skip),
    )
