"""Each match's messages on Discord, its table and its ping, and whether they are up to date."""

from collections.abc import Mapping

from bot.store.database import Database, Row, Transaction


async def behind(db: Database) -> list[str]:
    """Return the ids of the matches whose table or ping may be outdated: live ones first, by latest activity."""
    live = await db.read_if_intact(
        """SELECT id FROM matches INDEXED BY live_matches WHERE ended_at IS NULL AND place_kind = 'channel' AND (
               shown < version OR message_id IS NULL OR ping_id AND ping_table_id != message_id
               OR notice IS NOT NULL AND ping_no < notice_no OR ping_id AND notice IS NULL
           ) ORDER BY active_at DESC"""
    )
    ended = await db.read_if_intact(
        """SELECT id FROM matches INDEXED BY ended_but_behind WHERE ended_at IS NOT NULL AND place_kind = 'channel'
           AND (shown < version OR notice IS NOT NULL AND ping_no < notice_no OR ping_id AND notice IS NULL)"""
    )
    return [row["id"] for row in live + ended]


async def mark_shown(db: Database, versions: Mapping[str, int]) -> None:
    sql = "UPDATE matches SET shown = ? WHERE id = ?"
    await db.write_many(sql, [(version, match_id) for match_id, version in versions.items()])


async def outdate_live_tables(db: Database) -> None:
    """Mark the table of each live match as outdated, so that it is drawn again."""
    await db.write("UPDATE matches SET shown = -1 WHERE ended_at IS NULL")


async def outdate_pings(db: Database, guild_id: int) -> list[str]:
    """Mark the pings of a server's live matches as outdated, so that each is edited. Return the matches' ids."""
    sql = "UPDATE matches SET ping_table_id = 0 WHERE guild_id = ? AND ended_at IS NULL AND ping_id RETURNING id"
    return [row[0] for row in await db.write(sql, (guild_id,))]


async def set_table(db: Database, match_id: str, message_id: int) -> int | None:
    """Record a match's new table. Return the id of the one that it replaces, which now waits to be deleted."""
    async with db.transaction() as transaction:
        before = await transaction.read("SELECT message_id FROM matches WHERE id = ?", (match_id,))
        previous: int | None = before[0][0] if before else None
        await transaction.write("UPDATE matches SET message_id = ?, shown = -1 WHERE id = ?", (message_id, match_id))
        if previous not in (None, message_id):
            await transaction.write("INSERT OR IGNORE INTO litter VALUES (?, ?)", (match_id, previous))
    return previous


async def old_messages(db: Database) -> list[Row]:
    """Return the tables and pings that a newer one has replaced, and that are not yet deleted."""
    return await db.read_if_intact("SELECT match_id, message_id FROM litter")


async def forget_old_message(db: Database, match_id: str, message_id: int) -> None:
    await db.write("DELETE FROM litter WHERE match_id = ? AND message_id = ?", (match_id, message_id))


async def lose_table(db: Database, match_id: str, message_id: int | None) -> None:
    sql = "UPDATE matches SET message_id = NULL, shown = -1 WHERE id = ? AND message_id = ?"
    await db.write(sql, (match_id, message_id))


async def forget_all(transaction: Transaction, match_id: str) -> None:
    """Forget all the messages of a match that has moved to another channel."""
    sql = "UPDATE matches SET message_id = NULL, shown = -1, ping_id = NULL, ping_table_id = NULL WHERE id = ?"
    await transaction.write(sql, (match_id,))
    await transaction.write("DELETE FROM litter WHERE match_id = ?", (match_id,))


async def set_ping(db: Database, match_id: str, message_id: int | None, number: int, table_id: int | None) -> None:
    """Record a match's ping, with the `number` of its notice and the table that it links to.

    An earlier ping that a new one replaces is listed with the old tables, to be deleted.
    """
    async with db.transaction() as transaction:
        await transaction.write(
            "INSERT OR IGNORE INTO litter SELECT id, ping_id FROM matches WHERE id = ? AND ping_id != ?",
            (match_id, message_id),
        )
        sql = "UPDATE matches SET ping_id = ?, ping_no = ?, ping_table_id = ? WHERE id = ?"
        await transaction.write(sql, (message_id, number, table_id, match_id))


async def give_up(db: Database, match_id: str) -> None:
    """Mark a match's messages as up to date, because there is nowhere left to show it."""
    async with db.transaction() as transaction:
        sql = "UPDATE matches SET shown = version, ping_no = notice_no, ping_id = NULL WHERE id = ?"
        await transaction.write(sql, (match_id,))
        await transaction.write("DELETE FROM litter WHERE match_id = ?", (match_id,))
