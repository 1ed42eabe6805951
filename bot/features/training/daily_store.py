"""The queries for the servers that want the day's puzzles announced, and for who solved them there."""

from typing import NamedTuple

from bot.features.training.tries import DayResults, PuzzleRecord, Solver, Streak, Try
from bot.matches.model.values import Person
from bot.store import expiring_messages, people
from bot.store.database import Database, Transaction
from bot.store.matches import NO_SERVER


class Announcement(NamedTuple):
    """The message that announces one day's puzzles on a server."""

    channel_id: int
    message_id: int
    drawn: int
    """A checksum of what it shows."""


async def daily_post(db: Database, guild_id: int) -> tuple[int | None, str | None]:
    """Return the channel of the server's daily post, and why the bot turned the post off, if it did."""
    found = await db.read("SELECT channel_id, stopped_by FROM daily_posts WHERE guild_id = ?", (guild_id,))
    return (found[0]["channel_id"], found[0]["stopped_by"]) if found else (None, None)


async def set_daily_channel(db: Database, guild_id: int, channel_id: int | None) -> None:
    """Set or clear the channel. The last day posted is kept, so that turning it off and on does not post twice."""
    await db.write(
        """INSERT INTO daily_posts (guild_id, channel_id, day) VALUES (?, ?, 0)
           ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, stopped_by = NULL""",
        (guild_id, channel_id),
    )


async def stop_daily_post(db: Database, guild_id: int, channel_id: int, reason: str) -> None:
    """Turn the daily post off, unless another channel has been chosen meanwhile."""
    sql = "UPDATE daily_posts SET channel_id = NULL, stopped_by = ? WHERE guild_id = ? AND channel_id = ?"
    await db.write(sql, (reason, guild_id, channel_id))


async def daily_posts_due(db: Database, day: int, guild_id: int | None = None) -> dict[int, int]:
    """Return the channel of each server that lacks this day's announcement, or of just the one."""
    sql = "SELECT guild_id, channel_id FROM daily_posts WHERE channel_id < 1e19 AND day < :day"
    found = await db.read(f"{sql} AND guild_id = :guild" if guild_id else sql, {"day": day, "guild": guild_id})
    return {row[0]: row[1] for row in found}


async def note_daily_post(
    db: Database, guild_id: int, day: int, channel_id: int, replaces: int | None, message_id: int | None, drawn: int
) -> None:
    """Record that the day has been announced, and forget the solvers of the days before yesterday.

    `replaces` is an earlier announcement in that channel, to be deleted.
    """
    async with db.transaction() as transaction:
        if replaces and message_id:
            await expiring_messages.add(transaction, guild_id, channel_id, replaces)
        await transaction.write(
            "UPDATE daily_posts SET day = ?, posted_in = ?, message_id = ?, drawn = ? WHERE guild_id = ?",
            (day, channel_id, message_id, drawn, guild_id),
        )
        await transaction.write("DELETE FROM puzzle_solvers WHERE guild_id = ? AND day < ?", (guild_id, day - 1))


async def announcement(db: Database, guild_id: int, day: int) -> Announcement | None:
    sql = """SELECT posted_in, message_id, drawn FROM daily_posts
             WHERE guild_id = ? AND day = ? AND posted_in < 1e19 AND message_id < 1e19"""
    return next((Announcement(*row) for row in await db.read(sql, (guild_id, day))), None)


async def latest_announcements(db: Database) -> dict[int, Announcement]:
    """Return each server's latest announcement, whichever day's it is."""
    sql = "SELECT guild_id, posted_in, message_id, drawn FROM daily_posts WHERE posted_in < 1e19 AND message_id < 1e19"
    return {guild_id: Announcement(*posted) for guild_id, *posted in await db.read(sql)}


async def set_announcement(db: Database, guild_id: int, day: int, message_id: int | None, drawn: int) -> None:
    sql = "UPDATE daily_posts SET message_id = ?, drawn = ? WHERE guild_id = ? AND day = ?"
    await db.write(sql, (message_id, drawn, guild_id, day))


async def announcing_servers(db: Database, day: int) -> list[int]:
    return [row[0] for row in await db.read("SELECT guild_id FROM daily_posts WHERE day = ? AND message_id", (day,))]


async def note_solver(
    transaction: Transaction, guild_id: int, person: Person, tried: Try, shared: tuple[float, int] | None = None
) -> None:
    """Count a solver on this server, if it announces the puzzles and they solved that day's without giving up.

    `shared` is when they shared their result, and their streak then.
    """
    values = {"guild": guild_id, "user": person.user_id, "game": tried.game, "day": tried.task}
    counts = f"""SELECT 1 FROM daily_posts, puzzles WHERE guild_id = :guild AND channel_id AND daily_posts.day <= :day
                 AND player = {people.OWN_PLAYER_ID} AND puzzles.day = :day AND game = :game AND result = 'solved'"""
    if not await transaction.read(counts, values):
        return
    await people.remember(transaction, guild_id, [person])
    await transaction.write(
        """UPDATE daily_posts SET streak = iif(solved_day = :day - 1, streak + 1, 1), solved_day = :day
           WHERE guild_id = :guild AND solved_day < :day""",
        values,
    )
    shared_at, streak = shared or (None, 0)
    await transaction.write(
        """INSERT INTO puzzle_solvers (player, guild_id, day, game, shared_at, streak)
           SELECT id, :guild, :day, :game, :shared_at, :streak FROM players WHERE user_id = :user AND guild_id = :guild
           ON CONFLICT DO UPDATE SET shared_at = excluded.shared_at, streak = excluded.streak
           WHERE excluded.shared_at""",
        values | {"shared_at": shared_at, "streak": streak},
    )


async def solvers(db: Database, guild_id: int, day: int) -> list[Solver]:
    """Return the day's solvers on a server. Those who have shared are in the order in which they did."""
    sql = f"""SELECT solvers.game, iif(shared_at, here.name, NULL),
                  CAST(wrong_tries AS INTEGER), hinted = 1, result, CAST(streak AS INTEGER)
              FROM puzzle_solvers AS solvers JOIN players AS here ON here.id = solvers.player
              JOIN players AS own ON own.user_id = here.user_id AND own.guild_id = {NO_SERVER}
              JOIN puzzles ON puzzles.player = own.id AND puzzles.day = solvers.day AND puzzles.game = solvers.game
              WHERE solvers.guild_id = ? AND solvers.day = ? ORDER BY shared_at"""
    return [Solver(game, name, PuzzleRecord(*record)) for game, name, *record in await db.read(sql, (guild_id, day))]


async def sharers(db: Database, guild_id: int, day: int) -> list[int]:
    """Return the ids of the users whom the day's announcement names: that day's sharers, and the day before's."""
    sql = """SELECT user_id FROM puzzle_solvers JOIN players ON players.id = player
             WHERE puzzle_solvers.guild_id = ?1 AND day IN (?2, ?2 - 1) AND shared_at"""
    return [row[0] for row in await db.read(sql, (guild_id, day))]


async def results(db: Database, guild_id: int, day: int) -> DayResults:
    sql = "SELECT CAST(streak AS INTEGER) FROM daily_posts WHERE guild_id = ?1 AND solved_day IN (?2, ?2 - 1)"
    streak = next((row[0] for row in await db.read(sql, (guild_id, day))), 0)
    sql = """SELECT CAST(name AS TEXT) FROM puzzle_solvers JOIN players ON players.id = player
             WHERE puzzle_solvers.guild_id = ? AND day = ? AND shared_at GROUP BY player ORDER BY min(shared_at)"""
    yesterdays = [row[0] for row in await db.read(sql, (guild_id, day - 1))]
    return DayResults(await solvers(db, guild_id, day), yesterdays, streak)


async def note_sharer(db: Database, guild_id: int, person: Person) -> None:
    async with db.transaction() as transaction:
        await people.remember(transaction, guild_id, [person])
        sql = f"INSERT OR IGNORE INTO puzzle_sharers VALUES ({people.PLAYER_ID}, ?)"
        await transaction.write(sql, (guild_id, person.user_id, guild_id))


async def longest_streaks(db: Database, guild_id: int, today: int, limit: int) -> list[Streak]:
    """Return the longest unbroken streaks of the members who have shared a result on this server.

    Among one person's solved days in order, the day less its position is the same for all the days of one streak.
    """
    sql = f"""WITH solved AS (
                  SELECT DISTINCT here.user_id, CAST(here.name AS TEXT) AS name, day FROM puzzle_sharers AS sharers
                  CROSS JOIN players AS here ON here.id = sharers.player AND NOT here.absent
                  CROSS JOIN players AS own ON own.user_id = here.user_id AND own.guild_id = {NO_SERVER}
                  CROSS JOIN puzzles ON puzzles.player = own.id AND result = 'solved' WHERE sharers.guild_id = :guild
              ), runs AS (SELECT *, day - row_number() OVER (PARTITION BY user_id ORDER BY day) AS run FROM solved)
              SELECT user_id, name, count(*) AS days FROM runs GROUP BY user_id, run HAVING max(day) >= :today - 1
              ORDER BY days DESC, name LIMIT :limit"""
    return [Streak(*row) for row in await db.read(sql, {"guild": guild_id, "today": today, "limit": limit})]


async def withdraw(db: Database, user_id: int, guild_id: int | None) -> set[int]:
    """Take the person off one server's announcement and streaks, or off all. Return the announcements' servers."""
    theirs = "player IN (SELECT id FROM players WHERE user_id = :user) AND guild_id = coalesce(:guild, guild_id)"
    values = {"user": user_id, "guild": guild_id}
    await db.write(f"DELETE FROM puzzle_sharers WHERE {theirs}", values)
    return {row[0] for row in await db.write(f"DELETE FROM puzzle_solvers WHERE {theirs} RETURNING guild_id", values)}
