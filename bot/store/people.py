"""A person's data: storing it, exporting it and erasing it.

Someone may have thousands of matches, so these are read and erased a few at a time, and no other query waits long.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence

from bot.store import sanctions, shared_messages, threads
from bot.store.database import Database, Row, Transaction
from bot.store.matches import NO_SERVER
from bot.store.personal import EXPORTED_AS, MATCH_COLUMNS, PERSONAL_TABLES, SERVER, THEIR_PLAYERS

BATCH = 10
PLAYER_ID = "(SELECT id FROM players WHERE guild_id = ? AND user_id = ?)"
"""The subquery for a person's `players.id`. It takes two values: the server and the user."""
OWN_PLAYER_ID = f"(SELECT id FROM players WHERE user_id = :user AND guild_id = {NO_SERVER})"
"""The subquery for a person's `players.id` on NO_SERVER, which keys their data for all servers. It takes `:user`."""
_SEATS = "FROM seats JOIN players ON players.id = player JOIN matches ON matches.id = match_id"
_STILL_SEATED = """live = 1 AND departure = 0
    AND EXISTS (SELECT 1 FROM matches WHERE matches.id = match_id AND ended_at IS NULL)"""
"""The condition for a seat in play. With `live` alone, a damaged seat could keep its owner from ever being erased."""


async def remember(db: Database | Transaction, guild_id: int, people: Sequence[tuple[int, str]]) -> None:
    """Store each user's id and name."""
    await db.write_many(
        """INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name WHERE name != excluded.name""",
        [(guild_id, user_id, name) for user_id, name in people],
    )


async def rename(db: Database, guild_id: int, user_id: int, name: str) -> None:
    """Store the person's current name, and that they are on the server. Usually nothing has changed or is written."""
    outdated = "user_id = :user AND guild_id = :guild AND (name != :name OR absent)"
    values = {"user": user_id, "guild": guild_id, "name": name}
    if await db.read(f"SELECT 1 FROM players WHERE {outdated}", values):
        await db.write(f"UPDATE players SET name = :name, absent = 0 WHERE {outdated}", values)


async def note_absence(db: Database, guild_id: int, user_id: int) -> None:
    await db.write("UPDATE players SET absent = 1 WHERE user_id = ? AND guild_id = ?", (user_id, guild_id))


async def note_decline(db: Database, guild_id: int, challenger_id: int, decliner_id: int, now: float) -> None:
    await db.write(
        """INSERT OR REPLACE INTO declines SELECT challenger.id, decliner.id, :now
           FROM players AS challenger, players AS decliner
           WHERE challenger.user_id = :challenger AND challenger.guild_id = :guild
           AND decliner.user_id = :decliner AND decliner.guild_id = :guild""",
        {"guild": guild_id, "challenger": challenger_id, "decliner": decliner_id, "now": now},
    )


async def declined_between(db: Database, challenger_id: int, decliner_id: int, since: float, now: float) -> bool:
    """Return whether the decliner has declined the challenger in that time, on any server."""
    sql = """SELECT 1 FROM declines WHERE declined_at > ? AND declined_at <= ?
             AND challenger IN (SELECT id FROM players WHERE user_id = ?)
             AND decliner IN (SELECT id FROM players WHERE user_id = ?)"""
    found = await db.read(sql, (since, now, challenger_id, decliner_id))
    return bool(found) or await sanctions.has_decline(db, challenger_id, decliner_id, since, now)


async def tips_seen_by(db: Database, user_id: int) -> set[str]:
    found = await db.read("SELECT tip FROM tips JOIN players ON players.id = player WHERE user_id = ?", (user_id,))
    return {str(row["tip"]) for row in found}


async def note_tips(db: Database, shown: Sequence[tuple[int, int, str]]) -> None:
    """Record the tips that were shown. Each entry is a user, the server that they were playing on, and the tip."""
    await db.write_many(
        "INSERT OR IGNORE INTO tips SELECT id, ?3 FROM players WHERE user_id = ?1 AND guild_id = ?2", shown
    )


async def records_about(db: Database, user_id: int) -> dict[str, list[Row]]:
    """Return a person's rows, by table, apart from their matches."""
    names = f"SELECT {SERVER}, name, absent AS found_to_have_left FROM players WHERE user_id = ?"
    found = {"names": await db.read(names, (user_id,))}
    for table, owner in await db.read(PERSONAL_TABLES):
        sql = f"SELECT {SERVER}, {table}.* FROM players JOIN {table} ON {owner} = players.id WHERE user_id = ?"
        found[EXPORTED_AS.get((table, owner), table)] = await db.read(sql, (user_id,))
    return found


async def matches_of(db: Database, user_id: int) -> AsyncIterator[list[Row]]:
    """Yield the person's seat in each of their matches, a batch at a time."""
    sql = f"""SELECT {MATCH_COLUMNS}, start, message_id {_SEATS}
              WHERE player = ? AND live = ? AND match_id > ? ORDER BY match_id LIMIT {BATCH}"""
    for player_id in await _player_ids(db, user_id):
        for live in (True, False):
            last_id = ""
            while batch := await db.read(sql, (player_id, live, last_id)):
                last_id = batch[-1]["id"]
                yield batch


async def logs_of(db: Database, match_ids: Sequence[str]) -> dict[str, list[tuple[str, str]]]:
    """Return the kind and entry of each log row, by match. SQLite joins each log into one text, which is quicker."""
    if not match_ids:
        return {}
    found = await db.read(
        f"""SELECT match_id, group_concat(kind || ' ' || entry, ' ') FROM (
                SELECT * FROM log WHERE match_id IN ({", ".join("?" * len(match_ids))}) ORDER BY match_id, revision
            ) GROUP BY match_id""",
        match_ids,
    )
    logs = {}
    for match_id, text in found:
        words = text.split()
        logs[match_id] = list(zip(words[::2], words[1::2], strict=False))
    return logs


async def numbered(db: Database, numbers: Sequence[int]) -> list[int]:
    """Return the user ids of the people who have one of these `players.id`s."""
    sql = "SELECT DISTINCT user_id FROM players WHERE id IN (SELECT value FROM json_each(?))"
    return [row[0] for row in await db.read_if_intact(sql, (str(list(numbers)),))]


async def erase(
    db: Database, user_id: int, now: float, just_left: Collection[str], record: Callable[[list[int]], Awaitable[None]]
) -> bool:
    """Remove a person's id, name and records. Return False, keeping the records, while they sit in a live match.

    Their tables are marked as out of date, and the pings withdrawn of all but the matches that they have `just_left`.
    `record` is given their `players.id`s, just before the erasure is saved.
    """
    user = {"user": user_id}
    seated = f"SELECT 1 FROM seats WHERE player IN {THEIR_PLAYERS} AND {_STILL_SEATED}"
    if not await _player_ids(db, user_id):
        return True
    if await db.read(seated, user):
        return False

    async for batch in matches_of(db, user_id):
        async with db.transaction() as transaction:
            await _unlink_matches(transaction, user_id, [row["id"] for row in batch], just_left)
        if len(batch) == BATCH:
            # Left alone, SQLite would checkpoint after 1,000 pages, and hold up every move meanwhile.
            await db.write("PRAGMA wal_checkpoint(PASSIVE)")

    async with db.transaction() as transaction:
        if await transaction.read(seated, user):
            return False
        remaining = await transaction.read(f"SELECT match_id FROM seats WHERE player IN {THEIR_PLAYERS}", user)
        await _unlink_matches(transaction, user_id, [row["match_id"] for row in remaining], just_left)
        numbers = await _player_ids(transaction, user_id)
        await _remove_records(transaction, user_id, now)
        await record(numbers)
    return True


async def _player_ids(db: Database | Transaction, user_id: int) -> list[int]:
    return [row[0] for row in await db.read("SELECT id FROM players WHERE user_id = ?", (user_id,))]


async def _unlink_matches(
    transaction: Transaction, user_id: int, match_ids: Sequence[str], just_left: Collection[str]
) -> None:
    """Cut the person's link with those of these matches that they no longer sit in."""
    values = [{"user": user_id, "match": match_id} for match_id in match_ids]
    await transaction.write_many(
        f"""UPDATE seats SET player = NULL, rating = NULL, rating_change = NULL, wants_rematch = 0, wish_ends = NULL,
                away_until = NULL
            WHERE match_id = :match AND player IN {THEIR_PLAYERS} AND NOT ({_STILL_SEATED})""",
        values,
    )
    await transaction.write_many(
        """UPDATE matches SET shown = -1, notice = iif(ended_at IS NULL OR ?, notice, NULL)
           WHERE id = ? AND message_id IS NOT NULL""",
        [(match_id in just_left, match_id) for match_id in match_ids],
    )
    # Away from a server, a channel's id is as good as a name. So such a match goes with the last of its people.
    await transaction.write_many(
        f"""DELETE FROM matches WHERE id = :match AND guild_id = {NO_SERVER}
           AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = :match AND player IS NOT NULL)""",
        values,
    )


async def _remove_records(transaction: Transaction, user_id: int, now: float) -> None:
    await threads.note_erasure(transaction, user_id)
    await shared_messages.note_erasure(transaction, user_id)
    await sanctions.keep(transaction, user_id, now)
    for table, owner in [*await transaction.read(PERSONAL_TABLES), ("players", "id")]:
        await transaction.write(f"DELETE FROM {table} WHERE {owner} IN {THEIR_PLAYERS}", {"user": user_id})
    await wipe_deleted_names(transaction)


async def wipe_deleted_names(transaction: Transaction) -> None:
    """Rewrite the tables that identify people. The write-ahead log still holds deleted names until it is emptied.

    secure_delete wipes a deleted row, but not the stale copies that splitting pages left in their free space.
    Emptying the table wipes every page.
    """
    for table in ("players", "blocks", "bars"):
        await transaction.write(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
        await transaction.write(f"DELETE FROM {table}")
        await transaction.write(f"INSERT INTO {table} SELECT * FROM kept")
        await transaction.write("DROP TABLE kept")


async def last_table(db: Database, user_id: int) -> tuple[int, str] | None:
    """Return the server and the locale of the latest match at a table that the person opened or joined."""
    found = await db.read(
        f"""SELECT matches.guild_id, CAST(locale AS TEXT) {_SEATS}
            WHERE user_id = ? AND place_kind != 'private' AND NOT invited ORDER BY created_at DESC LIMIT 1""",
        (user_id,),
    )
    return (found[0][0], found[0][1]) if found else None
