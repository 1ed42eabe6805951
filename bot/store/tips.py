"""The tips that each person has been shown."""

from collections.abc import Sequence

from bot.store.database import Database


async def seen_by(db: Database, user_id: int) -> set[str]:
    found = await db.read("SELECT tip FROM tips JOIN players ON players.id = player WHERE user_id = ?", (user_id,))
    return {str(row["tip"]) for row in found}


async def note(db: Database, shown: Sequence[tuple[int, int, str]]) -> None:
    """Each is a user, the server that they were playing on, and the tip."""
    async with db.transaction() as transaction:
        await transaction.executemany(
            "INSERT OR IGNORE INTO tips SELECT id, ?3 FROM players WHERE user_id = ?1 AND guild_id = ?2", shown
        )
