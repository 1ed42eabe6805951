"""Matches, their seats and their logs."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.store.batches import Write
from bot.store.database import Database, Row, Transaction, rows

FIXED = ("id", "game", "guild_id", "channel_id", "locale", "pace", "option", "created_at")
RARE = ("status", "ending", "ended_at", "rematch_id", "start")
"""Written only when they change, since SQLite rewrites the index entries of every column that an UPDATE names."""
FREQUENT = (
    *("position", "recent", "revision", "version", "active_at", "deadline", "reminders", "overdue", "wake_at"),
    *("think_at", "offer", "offer_seat", "note", "note_seat", "notice", "notice_for", "notice_no"),
)
SEAT = ("computer", "invited", "departure", "moved", "offered", "wants_rematch", "place", "rating", "rating_change")

_SELECT = f"""
    SELECT *, (
        SELECT json_group_array(json_array(seat, user_id, coalesce(name, ''), {", ".join(SEAT)}))
        FROM seats LEFT JOIN players ON players.id = player WHERE match_id = matches.id
    ) AS seats FROM matches
"""
_ALL = FIXED + RARE + FREQUENT
_INSERT = f"INSERT INTO matches ({', '.join(_ALL)}) VALUES ({', '.join(':' + column for column in _ALL)})"
_UPDATE_SOME, _UPDATE_ALL = (
    f"UPDATE matches SET {', '.join(f'{column} = :{column}' for column in columns)} WHERE id = :id"
    for columns in (FREQUENT, RARE + FREQUENT)
)
_LIVE_SEATS = "FROM players JOIN seats ON player = players.id AND live WHERE user_id = ?"


async def by_id(db: Database, match_id: str) -> Row | None:
    return next(iter(await db.read(f"{_SELECT} WHERE id = ?", (match_id,))), None)


async def in_channel(db: Database, channel_id: int) -> Row | None:
    return next(iter(await db.read(f"{_SELECT} WHERE channel_id = ? AND ended_at IS NULL", (channel_id,))), None)


async def of_person(db: Database, user_id: int) -> list[Row]:
    """The live matches in which this person has, or is offered, a seat."""
    return await db.read(f"{_SELECT} WHERE id IN (SELECT match_id {_LIVE_SEATS}) ORDER BY created_at", (user_id,))


async def count_of_person(db: Database, user_id: int) -> int:
    return int((await db.read(f"SELECT count(*) {_LIVE_SEATS} AND NOT invited", (user_id,)))[0][0])


async def finished(db: Database, guild_id: int, channel_id: int, limit: int) -> list[Row]:
    """The latest finished matches of a server or, when `guild_id` is 0, of one conversation."""
    where = "status = 'finished' AND guild_id = :guild AND (:guild OR channel_id = :channel)"
    values = {"guild": guild_id, "channel": channel_id, "limit": limit}
    return await db.read(f"{_SELECT} WHERE {where} ORDER BY ended_at DESC LIMIT :limit", values)


async def live(db: Database) -> list[Row]:
    return await db.read("SELECT id, guild_id, channel_id FROM matches WHERE ended_at IS NULL")


async def every_id(db: Database) -> list[str]:
    return [row[0] for row in await db.read("SELECT id FROM matches")]


async def log(db: Database, match_id: str, revision: int) -> list[Row]:
    sql = "SELECT revision, seat, kind, entry FROM log WHERE match_id = ? AND revision <= ? ORDER BY revision"
    return await db.read(sql, (match_id, revision))


async def clocks(db: Database, limit: int) -> list[Row]:
    """The matches whose clocks need attention soonest, each with that time. Only a number is below 1e18."""
    return await db.read("SELECT id, wake_at FROM matches WHERE wake_at < 1e18 ORDER BY wake_at LIMIT ?", (limit,))


async def thinking(db: Database, limit: int) -> list[Row]:
    """The matches in which a computer is to move, longest waiting first, each with the time it may begin."""
    sql = "SELECT id, think_at FROM matches WHERE think_at < 1e18 ORDER BY think_at LIMIT ?"
    return await db.read(sql, (limit,))


async def insert(transaction: Transaction, match: Mapping[str, Any]) -> bool:
    """False, with nothing written, if the channel has a live match."""
    busy = "SELECT 1 FROM matches WHERE channel_id = :channel_id AND ended_at IS NULL"
    if await rows(transaction, busy, match):
        return False
    await transaction.execute(_INSERT, match)
    return True


def change(match: Mapping[str, Any], entries: Sequence[tuple[int, int, str, str]], rare: bool) -> Write:
    """The write of a match's row, and of its new log rows."""
    write: dict[str, Sequence[Any]] = {_UPDATE_ALL if rare else _UPDATE_SOME: [match]}
    if entries:
        write["INSERT INTO log VALUES (?, ?, ?, ?, ?)"] = [(match["id"], *entry) for entry in entries]
    return write


async def set_seats(transaction: Transaction, match_id: str, guild_id: int, seats: Sequence[Mapping[str, Any]]) -> None:
    """Each seat has the columns of SEAT, and `seat`, `user_id` and `live`. The people must be known already."""
    await transaction.execute("DELETE FROM seats WHERE match_id = ?", (match_id,))
    await transaction.executemany(
        f"""INSERT INTO seats (match_id, seat, player, live, {", ".join(SEAT)}) VALUES (
            :match_id, :seat, (SELECT id FROM players WHERE user_id = :user_id AND guild_id = :guild_id), :live,
            {", ".join(":" + column for column in SEAT)})""",
        [{**seat, "match_id": match_id, "guild_id": guild_id} for seat in seats],
    )


async def abandon(db: Database, match_id: str, now: float) -> None:
    """Close a match that cannot be read, leaving the rest of its row for whoever wants to mend it."""
    async with db.transaction() as transaction:
        await transaction.execute(
            """UPDATE matches SET status = 'closed', ending = 'stopped', ended_at = ?, wake_at = NULL, think_at = NULL,
            shown = version, ping_no = notice_no, ping_id = NULL WHERE id = ?""",
            (now, match_id),
        )
        await transaction.execute("UPDATE seats SET live = 0 WHERE match_id = ?", (match_id,))
