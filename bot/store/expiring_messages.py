"""The public messages that are to be deleted: each at its time, or sooner if its subject ends."""

from bot.store.database import Database, Row, Transaction


async def add(
    db: Database | Transaction, guild_id: int, channel_id: int, message_id: int, subject: str = "", delete_at: float = 0
) -> None:
    """List a message for deletion, by default at once. A `subject` is a kind, a colon and an id."""
    sql = "INSERT OR REPLACE INTO expiring_messages VALUES (?, ?, ?, ?, ?)"
    await db.write(sql, (message_id, guild_id, channel_id, subject, delete_at))


async def end_subject(db: Database | Transaction, subject: str) -> None:
    """Make the messages about this subject due for deletion."""
    await db.write("UPDATE expiring_messages SET delete_at = 0 WHERE subject = ?", (subject,))


async def has_subject(db: Database, subject: str, now: float) -> bool:
    return bool(await db.read("SELECT 1 FROM expiring_messages WHERE subject = ? AND delete_at > ?", (subject, now)))


async def next_due(db: Database) -> Row | None:
    """Return the row that is due soonest, leaving out any that is damaged."""
    sql = """SELECT * FROM expiring_messages WHERE delete_at < 1e18 AND typeof(guild_id) = 'integer'
             AND typeof(channel_id) = 'integer' ORDER BY delete_at LIMIT 1"""
    return next(iter(await db.read(sql)), None)


async def forget(db: Database, message_id: int) -> None:
    await db.write("DELETE FROM expiring_messages WHERE message_id = ?", (message_id,))
