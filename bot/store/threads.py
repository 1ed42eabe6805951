"""The matches that wait for a thread, and the threads that the bot has opened."""

from collections.abc import Collection

from bot.store.database import Database, Row, Transaction
from bot.store.matches import HOLDS_CHANNEL

ARCHIVE_AFTER_SECONDS = 600
"""How long after a game ends its thread is archived, unless another game has begun in it."""

_WAITING = "FROM matches INDEXED BY live_matches WHERE ended_at IS NULL AND thread_wait IS NOT NULL"


async def servers_with_a_queue(db: Database) -> list[int]:
    return [row[0] for row in await db.read_if_intact(f"SELECT DISTINCT guild_id {_WAITING}")]


async def queue(db: Database, guild_id: int) -> list[Row]:
    """Return the `id` and `can_wait` of the server's matches that wait for a thread, oldest first.

    Those that can wait come last. They are the games of a league, whose clocks have not started.
    """
    sql = f"""SELECT id, organised AND deadline IS NULL AS can_wait {_WAITING} AND guild_id = ?
              ORDER BY can_wait, created_at"""
    return await db.read(sql, (guild_id,))


async def count_opened(db: Database, guild_id: int, since: float, now: float) -> int:
    sql = "SELECT count(*) FROM threads WHERE guild_id = ? AND opened_at > ? AND opened_at <= ?"
    return int((await db.read(sql, (guild_id, since, now)))[0][0])


async def numbered_tables(db: Database, parent_id: int) -> dict[int, int]:
    """Return the id of the latest thread of each of the channel's numbered tables, by table number."""
    sql = """SELECT table_number, max(id) FROM threads WHERE parent_id = ? AND table_number BETWEEN 1 AND 1e6
             GROUP BY table_number"""
    return {row[0]: row[1] for row in await db.read(sql, (parent_id,))}


async def parent_of(db: Database, thread_id: int) -> int | None:
    """Return the id of a thread's channel, or None unless the bot opened the thread."""
    found = await db.read("SELECT parent_id FROM threads WHERE id = ?", (thread_id,))
    return found[0][0] if found else None


async def add(transaction: Transaction, thread_id: int, parent_id: int, match_id: str, now: float) -> None:
    await transaction.write(
        """INSERT INTO threads (id, parent_id, opened_at, misnamed, match_id, guild_id, table_number)
           SELECT ?, ?, ?, 0, id, guild_id, table_number FROM matches WHERE id = ?""",
        (thread_id, parent_id, now, match_id),
    )


async def expire_opening_line(db: Database, thread_id: int, match_id: str | None, delete_at: float) -> None:
    """List the thread's opening line for deletion, once the match that it was opened for takes no more players."""
    await db.write(
        """INSERT OR IGNORE INTO expiring_messages SELECT opening_line_id, threads.guild_id, parent_id, '', ?
           FROM threads JOIN matches ON matches.id = match_id AND status != 'open'
           WHERE threads.id = ? AND match_id = coalesce(?, match_id) AND typeof(opening_line_id) = 'integer'""",
        (delete_at, thread_id, match_id),
    )


async def set_opening_line(db: Database, thread_id: int, message_id: int) -> None:
    await db.write("UPDATE threads SET opening_line_id = ? WHERE id = ?", (message_id, thread_id))


async def known(db: Database, thread_ids: Collection[int]) -> set[int]:
    """Return those of these threads that were given to a match."""
    sql = "SELECT id FROM threads WHERE id IN (SELECT value FROM json_each(?))"
    return {row[0] for row in await db.read(sql, (str(list(thread_ids)),))}


async def set_named(transaction: Transaction, thread_id: int, user_ids: Collection[int]) -> None:
    """Record whom the thread's name mentions. It stays misnamed if one of them has been erased meanwhile."""
    await transaction.write("DELETE FROM thread_names WHERE thread_id = ?", (thread_id,))
    await transaction.write_many(
        """INSERT INTO thread_names SELECT threads.id, players.id FROM threads JOIN players USING (guild_id)
           WHERE threads.id = ? AND user_id = ?""",
        [(thread_id, user_id) for user_id in user_ids],
    )
    await transaction.write(
        "UPDATE threads SET misnamed = (SELECT count(*) FROM thread_names WHERE thread_id = ?1) < ?2 WHERE id = ?1",
        (thread_id, len(user_ids)),
    )


async def check_name(transaction: Transaction, match_id: str) -> None:
    """Mark the match's thread as misnamed if it names someone who has left the lobby."""
    await transaction.write(
        """UPDATE threads SET misnamed = 1 WHERE match_id = ?1 AND EXISTS (
               SELECT 1 FROM thread_names WHERE thread_id = threads.id
               AND player NOT IN (SELECT player FROM seats WHERE match_id = ?1 AND player IS NOT NULL))""",
        (match_id,),
    )


async def note_erasure(transaction: Transaction, user_id: int) -> None:
    await transaction.write(
        """UPDATE threads SET misnamed = 1
           WHERE id IN (SELECT thread_id FROM thread_names JOIN players ON players.id = player WHERE user_id = ?)""",
        (user_id,),
    )


async def misnamed(db: Database, guild_id: int) -> list[Row]:
    sql = "SELECT id, match_id, parent_id, opening_line_id FROM threads WHERE misnamed AND guild_id = ?"
    return await db.read(sql, (guild_id,))


async def servers_with_misnamed(db: Database) -> list[int]:
    return [row[0] for row in await db.read_if_intact("SELECT DISTINCT guild_id FROM threads WHERE misnamed")]


async def set_archive_time(transaction: Transaction, channel_id: int, at: float | None) -> None:
    """Set or clear the time to archive a thread. Nothing happens unless the bot opened it."""
    await transaction.write("UPDATE threads SET archive_at = ? WHERE id = ?", (at, channel_id))


async def archive_again(db: Database | Transaction, thread_id: int, at: float) -> None:
    """Set the time to archive a reopened thread, unless it has a live match or a time already."""
    await db.write(
        f"""UPDATE threads SET archive_at = ? WHERE id = ? AND archive_at IS NULL
            AND NOT EXISTS (SELECT 1 FROM matches WHERE {HOLDS_CHANNEL})""",
        (at, thread_id, thread_id),
    )


async def next_to_archive(db: Database) -> Row | None:
    """Return the `id` and `archive_at` of the thread that is due first. `< 1e18` leaves out what is no number."""
    found = await db.read("SELECT id, archive_at FROM threads WHERE archive_at < 1e18 ORDER BY archive_at LIMIT 1")
    return next(iter(found), None)


async def note_archived(db: Database, thread_id: int, due_at: float) -> None:
    await db.write("UPDATE threads SET archive_at = NULL WHERE id = ? AND archive_at = ?", (thread_id, due_at))


async def forget(db: Database, thread_id: int) -> None:
    await db.write("DELETE FROM threads WHERE id = ?", (thread_id,))
