"""What is stored about a person: learning it, handing it over, and erasing it."""

from collections.abc import Sequence

from bot.store.database import Database, Row, Transaction, rows

_THEIRS = "(SELECT id FROM players WHERE user_id = :user)"


async def remember(transaction: Transaction, guild_id: int, people: Sequence[tuple[int, str]]) -> None:
    await transaction.executemany(
        """INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name WHERE name != excluded.name""",
        [(guild_id, *person) for person in people],
    )


async def about(db: Database, user_id: int) -> dict[str, list[Row]]:
    """A person's rows, table by table. No position or move is among them."""
    mine = "players JOIN {} ON player = players.id"
    server = "CAST(players.guild_id AS TEXT) AS server"
    queries = {
        "names": f"SELECT {server}, name FROM players",
        "ratings": f"SELECT {server}, game, mu, sigma, games FROM {mine.format('ratings')}",
        "results": f"SELECT {server}, game, against, wins, losses, draws FROM {mine.format('tallies')}",
        "matches": f"""SELECT matches.id, {server}, CAST(channel_id AS TEXT) AS channel, game, status, created_at,
            ended_at, seat, place, rating, rating_change FROM {mine.format("seats")}
            JOIN matches ON matches.id = match_id""",
    }
    return {name: await db.read(f"{sql} WHERE user_id = ?", (user_id,)) for name, sql in queries.items()}


async def erase(db: Database, user_id: int) -> bool:
    """Remove a person's id, name and records. False, with nothing done, while they have a seat in a live match."""
    user = {"user": user_id}
    async with db.transaction() as transaction:
        if await rows(transaction, f"SELECT 1 FROM seats WHERE player IN {_THEIRS} AND live", user):
            return False
        for sql in (
            # A direct message's channel is as good as a name, and nobody else played there.
            f"DELETE FROM matches WHERE id IN (SELECT match_id FROM seats WHERE player IN {_THEIRS}) AND guild_id = 0",
            f"UPDATE seats SET player = NULL, rating = NULL, rating_change = NULL WHERE player IN {_THEIRS}",
            f"DELETE FROM ratings WHERE player IN {_THEIRS}",
            f"DELETE FROM tallies WHERE player IN {_THEIRS}",
            # secure_delete wipes a deleted row, but not the stale copies that splitting pages left in their
            # free space. Emptying the table wipes every page.
            "CREATE TEMP TABLE others AS SELECT * FROM players WHERE user_id != :user",
            "DELETE FROM players",
            "INSERT INTO players SELECT * FROM others",
            "DROP TABLE others",
        ):
            await transaction.execute(sql, user)
    return True
