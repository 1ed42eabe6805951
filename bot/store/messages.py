"""What Discord has been told of each match: its table, its ping, and how far they are behind."""

from collections.abc import Mapping

from bot.store.database import Database, Row, rows


async def behind(db: Database) -> list[str]:
    """The matches whose table or ping may not be up to date. A full scan, for start-up."""
    where = """shown < version OR message_id IS NULL AND ended_at IS NULL
               OR ping_no < notice_no OR ping_id AND notice IS NULL"""
    return [row[0] for row in await db.read(f"SELECT id FROM matches WHERE {where} ORDER BY active_at DESC")]


async def mark_shown(db: Database, versions: Mapping[str, int]) -> None:
    async with db.transaction() as transaction:
        sql = "UPDATE matches SET shown = ? WHERE id = ?"
        await transaction.executemany(sql, [(version, match_id) for match_id, version in versions.items()])


async def set_table(db: Database, match_id: str, message_id: int) -> int | None:
    """Returns the table that this one replaces, which is litter from now on."""
    async with db.transaction() as transaction:
        before = await rows(transaction, "SELECT message_id FROM matches WHERE id = ?", (match_id,))
        previous: int | None = before[0][0] if before else None
        await transaction.execute("UPDATE matches SET message_id = ?, shown = -1 WHERE id = ?", (message_id, match_id))
        if previous not in (None, message_id):
            await transaction.execute("INSERT OR IGNORE INTO litter VALUES (?, ?)", (match_id, previous))
    return previous


async def litter(db: Database) -> list[Row]:
    return await db.read("SELECT match_id, message_id FROM litter")


async def forget_litter(db: Database, match_id: str, message_id: int) -> None:
    await db.write("DELETE FROM litter WHERE match_id = ? AND message_id = ?", (match_id, message_id))


async def table_in(db: Database, channel_id: int) -> tuple[str, int | None] | None:
    """The channel's live match, and its table."""
    found = await db.read("SELECT id, message_id FROM matches WHERE channel_id = ? AND ended_at IS NULL", (channel_id,))
    return (found[0][0], found[0][1]) if found else None


async def lose_table(db: Database, match_id: str, message_id: int | None) -> None:
    sql = "UPDATE matches SET message_id = NULL, shown = -1 WHERE id = ? AND message_id = ?"
    await db.write(sql, (match_id, message_id))


async def set_ping(db: Database, match_id: str, message_id: int | None, number: int) -> None:
    await db.write("UPDATE matches SET ping_id = ?, ping_no = ? WHERE id = ?", (message_id, number, match_id))


async def give_up(db: Database, match_id: str) -> None:
    """There is nowhere left to show this match."""
    async with db.transaction() as transaction:
        sql = "UPDATE matches SET shown = version, ping_no = notice_no, ping_id = NULL WHERE id = ?"
        await transaction.execute(sql, (match_id,))
        await transaction.execute("DELETE FROM litter WHERE match_id = ?", (match_id,))
