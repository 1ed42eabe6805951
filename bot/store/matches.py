"""Matches, their seats and their logs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from bot.store.batches import Write
from bot.store.database import Database, Row, Transaction
from bot.store.errors import DamagedPage

NO_SERVER = 0
"""The `guild_id` of whatever happens away from a server."""

FIXED_COLUMNS = (
    *("id", "game", "guild_id", "locale", "option", "created_at", "place_kind", "purpose"),
    *("organised", "table_number"),
)
RARE_COLUMNS = ("status", "ending", "ended_at", "rematch_id", "start", "channel_id", "thread_wait", "found")
"""These are written only when they change: SQLite rewrites the index entries of every column that an UPDATE names."""
FREQUENT_COLUMNS = (
    *("position", "recent", "revision", "version", "turn_began", "active_at", "deadline", "reminders", "overdue"),
    *("extended", "wake_at", "think_at", "offer", "offer_seat", "note", "note_seat", "notice", "notice_for"),
    *("notice_no", "pace", "offer_votes", "aided", "banks", "runner", "paused_at", "cutoff", "used", "closes_at"),
)
GROUPS = {
    "place": ("guild_id", "channel_id", "locale", "place_kind", "thread_wait"),
    "clock": (
        *("pace", "active_at", "deadline", "reminders", "overdue", "extended", "think_at"),
        *("banks", "runner", "paused_at", "cutoff", "used"),
    ),
    "proposal": ("offer", "offer_seat", "offer_votes"),
    "ping": ("notice", "notice_for", "notice_no"),
    "posted": ("message_id", "shown", "ping_id", "ping_no", "ping_table_id"),
    "terms": ("organised", "table_number", "closes_at"),
}
"""For each value object in a Match, its columns in the order of its fields. Any other column is a field by itself."""
SEAT_COLUMNS = (
    *("computer", "invited", "departure", "moved", "offered", "wants_rematch", "place", "rating", "rating_change"),
    *("turns", "wish_ends", "present", "live_until", "is_new", "away_until", "provisional"),
)


def _for_json(column: str) -> str:
    """Return SQL for a column that turns a BLOB into text, so that a damaged row fails only its own match."""
    return f"CASE typeof({column}) WHEN 'blob' THEN 'damaged' ELSE {column} END"


def _update(columns: Sequence[str]) -> str:
    return f"UPDATE matches SET {', '.join(f'{column} = :{column}' for column in columns)} WHERE id = :id"


_TIPS = """(SELECT coalesce(group_concat(tip, ' '), '') FROM players AS anywhere JOIN tips ON tips.player = anywhere.id
           WHERE anywhere.user_id = players.user_id)"""
_SELECT = f"""
    SELECT *, (
        SELECT json_group_array(json_array(
            {_for_json("seat")}, {_for_json("user_id")}, coalesce(CAST(name AS TEXT), ''),
            {", ".join(map(_for_json, SEAT_COLUMNS))}, {_TIPS}
        ))
        FROM seats LEFT JOIN players ON players.id = player WHERE match_id = matches.id
    ) AS seats FROM matches
"""
_ALL = FIXED_COLUMNS + RARE_COLUMNS + FREQUENT_COLUMNS
_INSERT = f"INSERT INTO matches ({', '.join(_ALL)}) VALUES ({', '.join(':' + column for column in _ALL)})"
_INSERT_LOG = "INSERT INTO log VALUES (?, ?, ?, ?, ?)"
_UPDATE_FREQUENT = _update(FREQUENT_COLUMNS)
_UPDATE_ALL = _update(RARE_COLUMNS + FREQUENT_COLUMNS)
_LIVE_SEATS = "FROM players JOIN seats ON player = players.id AND live = 1 WHERE user_id = ?"
_COUNT = f"""SELECT count(*) {_LIVE_SEATS} AND NOT invited
    AND NOT EXISTS (SELECT 1 FROM matches WHERE matches.id = match_id AND (place_kind = 'private' OR organised))"""
HOLDS_CHANNEL = "channel_id = ? AND ended_at IS NULL AND place_kind != 'private' AND thread_wait IS NULL"
"""The condition for a channel's live match. SQLite uses their index only for a query that has all of it."""
_ENDED_AWAY = f"""SELECT match_id FROM players JOIN seats ON player = players.id JOIN matches ON matches.id = match_id
                  WHERE user_id = ? AND players.guild_id = {NO_SERVER} AND live = 0"""


async def by_id(db: Database, match_id: str) -> Row | None:
    return next(iter(await db.read(f"{_SELECT} WHERE id = ?", (match_id,))), None)


async def in_channel(db: Database, channel_id: int) -> Row | None:
    return next(iter(await db.read(f"{_SELECT} WHERE {HOLDS_CHANNEL}", (channel_id,))), None)


async def holding(db: Database | Transaction, channel_id: int) -> Row | None:
    """Return the `id` and `message_id` of the channel's live match. This works even if its seats cannot be read."""
    return next(iter(await db.read(f"SELECT id, message_id FROM matches WHERE {HOLDS_CHANNEL}", (channel_id,))), None)


async def of_person(db: Database | Transaction, user_id: int) -> list[Row]:
    """Return the live matches in which this person has, or is offered, a seat."""
    return await db.read(f"{_SELECT} WHERE id IN (SELECT match_id {_LIVE_SEATS}) ORDER BY created_at", (user_id,))


async def count_of_person(db: Database | Transaction, user_id: int) -> int:
    """Count the live matches in which this person has a seat, except private and organised ones."""
    return int((await db.read(_COUNT, (user_id,)))[0][0])


async def in_quick_games(
    db: Database | Transaction, user_ids: Sequence[int], but_for: str = "", only_fast: bool = False
) -> dict[int, str]:
    """Return, by user id, the quick game that each of these people is busy with, if any, on any server.

    That is a game with a fast clock, a live one with other people that has not stalled, or a lobby that is about to
    start by itself. `but_for` is a match to leave out.
    """
    found = await db.read(
        f"""SELECT user_id, match_id FROM players CROSS JOIN seats ON player = players.id AND live = 1
            CROSS JOIN matches ON matches.id = match_id
            WHERE user_id IN ({", ".join("?" * len(user_ids))}) AND match_id != ?
            AND (status = 'playing' AND NOT overdue OR status = 'open' AND cutoff IS NOT NULL)
            AND (pace = 'fast' OR pace = 'live' AND NOT ? AND EXISTS (
                SELECT 1 FROM seats AS other
                WHERE other.match_id = matches.id AND other.live = 1 AND other.player != seats.player))""",
        (*user_ids, but_for, only_fast),
    )
    return {row[0]: row[1] for row in found}


async def finished(db: Database, guild_id: int, channel_id: int, limit: int) -> list[Row]:
    """Return the latest finished matches of a server or, away from servers, of one channel."""
    column, where = ("channel_id", channel_id) if guild_id == NO_SERVER else ("guild_id", guild_id)
    sql = f"{_SELECT} WHERE status = 'finished' AND {column} = ? ORDER BY ended_at DESC LIMIT ?"
    return await db.read(sql, (where, limit))


async def finished_by(db: Database, user_id: int, guild_id: int, limit: int) -> list[Row]:
    """Return the latest whole games that this person has finished on one server, or on NO_SERVER, in no order."""
    latest = """SELECT match_id FROM seats WHERE player = (SELECT id FROM players WHERE user_id = ? AND guild_id = ?)
                AND finished_at IS NOT NULL ORDER BY finished_at DESC LIMIT ?"""
    return await db.read(f"{_SELECT} WHERE id IN ({latest})", (user_id, guild_id, limit))


async def live(db: Database, guild_id: int | None = None) -> list[Row]:
    """Return the id and the place of each live match: on one server or, with None, anywhere."""
    sql = """SELECT id, guild_id, channel_id, place_kind FROM matches INDEXED BY live_matches WHERE ended_at IS NULL
             AND typeof(guild_id) = 'integer' AND place_kind IN ('channel', 'guest', 'private')"""
    if guild_id is None:
        return await db.read(sql)
    return await db.read(f"{sql} AND guild_id = ?", (guild_id,))


async def on_server(db: Database, guild_id: int, status: str) -> list[Row]:
    """Return the open or the playing matches in the channels of a server that has the bot, oldest first."""
    sql = f"""{_SELECT} INDEXED BY live_matches
              WHERE guild_id = ? AND ended_at IS NULL AND place_kind = 'channel' AND status = ? ORDER BY created_at"""
    return await db.read(sql, (guild_id, status))


async def channels_and_tables_in_use(db: Database, guild_id: int) -> list[Row]:
    """Return the `channel_id` and `table_number` of each live match on a server."""
    sql = "SELECT channel_id, table_number FROM matches INDEXED BY live_matches WHERE guild_id = ? AND ended_at IS NULL"
    return await db.read(sql, (guild_id,))


async def fast_games(db: Database) -> list[Row]:
    sql = f"{_SELECT} INDEXED BY live_matches WHERE ended_at IS NULL AND status = 'playing' AND pace = 'fast'"
    return await db.read_if_intact(sql)


async def every_id(db: Database) -> list[str]:
    return [row[0] for row in await db.read("SELECT id FROM matches")]


async def log(db: Database | Transaction, match_id: str, revision: int) -> list[Row]:
    sql = "SELECT revision, seat, kind, entry FROM log WHERE match_id = ? AND revision <= ? ORDER BY revision"
    return await db.read(sql, (match_id, revision))


async def wake_future_dated(db: Database, now: float, margin: float) -> None:
    """Make each match due now whose last activity is in the future, as after the system clock is set back."""
    ahead = "ended_at IS NULL AND active_at BETWEEN :now + :margin AND 1e18"
    values = {"now": now, "margin": margin}
    if await db.read_if_intact(f"SELECT 1 FROM matches WHERE {ahead} LIMIT 1", values):
        with suppress(DamagedPage):
            await db.write(f"UPDATE matches SET wake_at = :now WHERE {ahead}", values)


async def clocks(db: Database, limit: int) -> list[Row]:
    """Return the `id` and `wake_at` of the matches that are due soonest. `< 1e18` leaves out what is no number."""
    return await db.read("SELECT id, wake_at FROM matches WHERE wake_at < 1e18 ORDER BY wake_at LIMIT ?", (limit,))


async def thinking(db: Database) -> list[str]:
    """Return the ids of the matches in which a computer is to move, longest waiting first."""
    return [row[0] for row in await db.read("SELECT id FROM matches WHERE think_at < 1e18 ORDER BY think_at")]


async def insert(
    transaction: Transaction, match: Mapping[str, Any], entries: Sequence[tuple[int, int, str, str]]
) -> bool:
    """Insert a match and its log. Return False, with nothing written, if the channel that it needs is taken."""
    if not match["thread_wait"] and await holding(transaction, match["channel_id"]):
        return False
    await transaction.write(_INSERT, match)
    if entries:
        await transaction.write_many(_INSERT_LOG, [(match["id"], *entry) for entry in entries])
    return True


def change(match: Mapping[str, Any], entries: Sequence[tuple[int, int, str, str]], rare: bool) -> Write:
    """Return the statements that save a match and its new log rows. With `rare`, they include RARE_COLUMNS."""
    write: dict[str, Sequence[Any]] = {_UPDATE_ALL if rare else _UPDATE_FREQUENT: [match]}
    if entries:
        write[_INSERT_LOG] = [(match["id"], *entry) for entry in entries]
    return write


async def set_unrated(transaction: Transaction, match_id: str, reason: str) -> None:
    await transaction.write("UPDATE matches SET unrated = ? WHERE id = ?", (reason, match_id))


async def set_seats(transaction: Transaction, match_id: str, guild_id: int, seats: Sequence[Mapping[str, Any]]) -> None:
    """Replace a match's seats. Their people must be in `players` already.

    Each seat has SEAT_COLUMNS, `seat`, `user_id`, `live` and, optionally, `finished_at`.
    """
    await transaction.write("DELETE FROM seats WHERE match_id = ?", (match_id,))
    await transaction.write_many(
        f"""INSERT INTO seats (match_id, seat, player, live, finished_at, {", ".join(SEAT_COLUMNS)}) VALUES (
            :match_id, :seat, (SELECT id FROM players WHERE user_id = :user_id AND guild_id = :guild_id), :live,
            :finished_at, {", ".join(":" + column for column in SEAT_COLUMNS)})""",
        [{"finished_at": None, **seat, "match_id": match_id, "guild_id": guild_id} for seat in seats],
    )


async def note_viewed(db: Database, user_id: int, match_id: str) -> None:
    """Mark this private match as the one that the person has seen last."""
    highest = f"SELECT max(viewed) FROM matches WHERE id IN (SELECT match_id {_LIVE_SEATS})"
    await db.write(f"UPDATE matches SET viewed = 1 + coalesce(({highest}), 0) WHERE id = ?", (user_id, match_id))


async def delete_ended_private(db: Database, user_id: int, game: str, purpose: str, keep: int) -> None:
    """Delete a person's ended private matches of this game and purpose, except the latest `keep`."""
    sql = f"{_ENDED_AWAY} AND game = ? AND purpose = ? ORDER BY matches.rowid DESC LIMIT -1 OFFSET ?"
    if ended := await db.read(sql, (user_id, game, purpose, keep)):
        await db.write_many("DELETE FROM matches WHERE id = ?", [tuple(row) for row in ended])


async def abandon(db: Database, match_id: str, now: float) -> None:
    """Close a match that cannot be read, leaving the rest of its row for whoever wants to repair it."""
    await db.write(
        """UPDATE matches SET status = 'closed', ending = 'stopped', ended_at = ?, wake_at = NULL, think_at = NULL,
        shown = version, ping_no = notice_no, ping_id = NULL WHERE id = ? AND ended_at IS NULL""",
        (now, match_id),
    )
    with suppress(DamagedPage):  # The channel is free even if the seats are what is damaged.
        await db.write("UPDATE seats SET live = 0 WHERE match_id = ?", (match_id,))
