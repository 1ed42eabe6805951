"""The queries for each person's settings, absences and mailbox, and for their history in the core's tables."""

from typing import NamedTuple

from bot.matches.model.values import Person
from bot.store import people
from bot.store.database import Database, Row, Transaction
from bot.store.matches import NO_SERVER
from bot.store.people import OWN_PLAYER_ID


class Mailbox(NamedTuple):
    """The state of the bot's DMs to one person. The migration that creates `mailboxes` explains the fields."""

    channel_id: int
    locale: str
    message_id: int | None
    sent_at: float | None
    told: str
    drawn: int
    replaced_id: int | None
    telling: str | None


async def all_settings(db: Database) -> list[Row]:
    return await db.read_if_intact("SELECT user_id, style, pings FROM own_settings CROSS JOIN players ON id = player")


async def choose(db: Database, person: Person, setting: str, value: str | None) -> None:
    """Store one of the person's settings. `setting` is "style" or "pings"."""
    async with db.transaction() as transaction:
        await people.remember(transaction, NO_SERVER, [person])
        await transaction.write(
            f"""INSERT INTO own_settings (player, {setting}) VALUES ({OWN_PLAYER_ID}, :value)
                ON CONFLICT DO UPDATE SET {setting} = excluded.{setting}""",
            {"user": person.user_id, "value": value},
        )


async def note_refusal(db: Database, user_id: int) -> None:
    sql = f"UPDATE own_settings SET pings = 'refused' WHERE player = {OWN_PLAYER_ID} AND pings = 'dm'"
    await db.write(sql, {"user": user_id})


async def forget(db: Database, user_id: int) -> None:
    await db.write(f"DELETE FROM own_settings WHERE player = {OWN_PLAYER_ID}", {"user": user_id})


async def latest_absences(db: Database, since: float) -> list[Row]:
    """Return the id of each user who has been away since that time, and when their latest absence ends."""
    sql = """SELECT user_id, max(ends_at) FROM absences CROSS JOIN players ON id = player
             WHERE ends_at BETWEEN ? AND 1e11 GROUP BY player"""
    return await db.read_if_intact(sql, (since,))


async def absence_lengths(db: Database, user_id: int, since: float) -> list[float]:
    """Return the seconds of each of the person's absences that began after that time."""
    sql = f"SELECT ends_at - began_at FROM absences WHERE player = {OWN_PLAYER_ID} AND began_at > :since"
    return [row[0] for row in await db.read(sql, {"user": user_id, "since": since})]


async def add_absence(db: Database, person: Person, began_at: float, ends_at: float, forget_before: float) -> None:
    values = {"user": person.user_id, "began": began_at, "ends": ends_at, "old": forget_before}
    async with db.transaction() as transaction:
        await people.remember(transaction, NO_SERVER, [person])
        await transaction.write(f"DELETE FROM absences WHERE player = {OWN_PLAYER_ID} AND began_at <= :old", values)
        await transaction.write(f"INSERT OR REPLACE INTO absences VALUES ({OWN_PLAYER_ID}, :began, :ends)", values)


async def end_absence(db: Database, user_id: int, now: float) -> None:
    sql = f"UPDATE absences SET ends_at = :now WHERE player = {OWN_PLAYER_ID} AND ends_at > :now"
    await db.write(sql, {"user": user_id, "now": now})


async def mailbox(db: Database | Transaction, user_id: int) -> Mailbox | None:
    """Return the person's mailbox, or None if it is missing or damaged. Text and BLOBs compare above every number."""
    found = await db.read(
        f"""SELECT {", ".join(Mailbox._fields)} FROM mailboxes WHERE player = {OWN_PLAYER_ID}
            AND max(channel_id, coalesce(message_id, 0), coalesce(replaced_id, 0), coalesce(sent_at, 0)) < 1e19
            AND 'blob' NOT IN (typeof(told), typeof(telling))""",
        {"user": user_id},
    )
    return Mailbox(*found[0]) if found else None


async def open_mailbox(db: Database, person: Person, channel_id: int, locale: str) -> None:
    async with db.transaction() as transaction:
        await people.remember(transaction, NO_SERVER, [person])
        sql = f"""INSERT OR REPLACE INTO mailboxes (player, channel_id, locale)
                  VALUES ({OWN_PLAYER_ID}, :channel, :locale)"""
        await transaction.write(sql, {"user": person.user_id, "channel": channel_id, "locale": locale})


async def drop_mailbox(db: Database, user_id: int) -> None:
    await db.write(f"DELETE FROM mailboxes WHERE player = {OWN_PLAYER_ID}", {"user": user_id})


async def update_mailbox(db: Database | Transaction, user_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = :{column}" for column in columns)
    sql = f"UPDATE mailboxes SET {assignments} WHERE player = {OWN_PLAYER_ID}"
    await db.write(sql, {"user": user_id, **columns})


async def servers_of(db: Database, user_id: int) -> list[int]:
    """Return the ids of the servers on which a game has counted for the person."""
    sql = f"""SELECT guild_id FROM players WHERE user_id = ? AND guild_id != {NO_SERVER}
              AND EXISTS (SELECT 1 FROM tallies WHERE player = players.id) ORDER BY id"""
    return [row[0] for row in await db.read(sql, (user_id,))]
