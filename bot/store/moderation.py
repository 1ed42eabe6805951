"""Who has blocked whom, who is barred from a server's games, and who was removed from a lobby.

A block or a bar identifies its subject by a digest of their id, so erasing their data leaves no id and lifts nothing.
"""

from collections.abc import Sequence

from bot.store import people, sanctions
from bot.store.database import Database, Row, Transaction
from bot.store.matches import NO_SERVER
from bot.store.people import PLAYER_ID
from bot.store.sanctions import digest

_LISTED = "SELECT subject, CAST(name AS TEXT) AS name FROM {table} LEFT JOIN players ON players.id = subject"


async def block(db: Database, blocker: tuple[int, str], blocked: tuple[int, str], guild_id: int) -> int:
    """Store a block, which holds on every server, and return its `subject`. Each person is an id and a name."""
    async with db.transaction() as transaction:
        await people.remember(transaction, NO_SERVER, [blocker])
        await people.remember(transaction, guild_id, [blocked])
        [(subject,)] = await transaction.read(
            f"INSERT OR REPLACE INTO blocks VALUES ({PLAYER_ID}, ?, {PLAYER_ID}) RETURNING subject",
            (NO_SERVER, blocker[0], digest(blocked[0]), guild_id, blocked[0]),
        )
    return int(subject)


async def unblock(db: Database, blocker_id: int, subject: int) -> None:
    await db.write(f"DELETE FROM blocks WHERE player = {PLAYER_ID} AND subject = ?", (NO_SERVER, blocker_id, subject))


async def blocks_of(db: Database, blocker_id: int) -> list[Row]:
    """Return the `subject` and `name` of each person whom this one has blocked. An erased person has no name."""
    sql = f"{_LISTED.format(table='blocks')} WHERE player = {PLAYER_ID} ORDER BY name"
    return await db.read(sql, (NO_SERVER, blocker_id))


async def is_blocked(db: Database | Transaction, user_id: int, by: Sequence[int]) -> bool:
    """Return whether any of the people in `by` has blocked this user."""
    sql = f"""SELECT 1 FROM players JOIN blocks ON player = players.id
              WHERE digest = ? AND guild_id = {NO_SERVER} AND user_id IN ({", ".join("?" * len(by))})"""
    return bool(by and await db.read(sql, (digest(user_id), *by)))


async def bar(db: Database, guild_id: int, member: tuple[int, str]) -> None:
    async with db.transaction() as transaction:
        await people.remember(transaction, guild_id, [member])
        sql = f"INSERT OR REPLACE INTO bars VALUES (?, ?, {PLAYER_ID})"
        await transaction.write(sql, (guild_id, digest(member[0]), guild_id, member[0]))


async def lift_bar(db: Database, guild_id: int, subject: int) -> None:
    await db.write("DELETE FROM bars WHERE guild_id = ? AND subject = ?", (guild_id, subject))


async def bars_of(db: Database, guild_id: int) -> list[Row]:
    """Return the `subject` and `name` of each person who is barred on a server. An erased person has no name."""
    return await db.read(f"{_LISTED.format(table='bars')} WHERE bars.guild_id = ? ORDER BY name", (guild_id,))


async def is_barred(db: Database | Transaction, guild_id: int, user_id: int) -> bool:
    return bool(await db.read("SELECT 1 FROM bars WHERE guild_id = ? AND digest = ?", (guild_id, digest(user_id))))


async def note_removal(guild_id: int, user_id: int, transaction: Transaction, match_id: str) -> None:
    sql = f"INSERT OR IGNORE INTO lobby_removals VALUES (?, {PLAYER_ID})"
    await transaction.write(sql, (match_id, guild_id, user_id))


async def was_removed(db: Database, match_id: str, user_id: int) -> bool:
    sql = "SELECT 1 FROM lobby_removals JOIN players ON players.id = player WHERE match_id = ? AND user_id = ?"
    return bool(await db.read(sql, (match_id, user_id))) or await sanctions.has_removal(db, match_id, user_id)


async def records_about(db: Database, user_id: int) -> dict[str, list[Row]]:
    """Return, for an export, the names of those whom the person has blocked, and where they are barred.

    Who has blocked them is left out, since that is secret.
    """
    bars = await db.read("SELECT CAST(guild_id AS TEXT) AS server FROM bars WHERE digest = ?", (digest(user_id),))
    return {"blocks": await blocks_of(db, user_id), "barred_on": bars}
