"""Puzzle results and streaks, the levels that each person has beaten, and the servers that want the daily post."""

from bot.store.database import Database, Row
from bot.store.matches import NO_SERVER

_PLAYER = f"(SELECT id FROM players WHERE user_id = :user AND guild_id = {NO_SERVER})"


async def puzzle_result(db: Database, user_id: int, game: str, day: int) -> Row | None:
    sql = f"""SELECT CAST(wrong_tries AS INTEGER) AS wrong_tries, result FROM puzzles
              WHERE player = {_PLAYER} AND game = :game AND day = :day"""
    return next(iter(await db.read(sql, {"user": user_id, "game": game, "day": day})), None)


async def note_puzzle(db: Database, user_id: int, game: str, day: int, result: str | None) -> None:
    """Count a try: a wrong one if it has no `result`. Nothing counts once the day's puzzle has one."""
    await db.write(
        f"""INSERT INTO puzzles (player, game, day, wrong_tries, result)
            SELECT id, :game, :day, :result IS NULL, :result FROM players WHERE id = {_PLAYER}
            ON CONFLICT DO UPDATE SET wrong_tries = wrong_tries + excluded.wrong_tries, result = excluded.result
            WHERE result IS NULL""",
        {"user": user_id, "game": game, "day": day, "result": result},
    )


async def streak(db: Database, user_id: int, day: int) -> int:
    """On how many days in a row the person has solved a puzzle, up to `day` or the day before."""
    sql = f"SELECT day FROM puzzles WHERE player = {_PLAYER} AND result = 'solved'"
    solved = {row["day"] for row in await db.read(sql, {"user": user_id})}
    last = day if day in solved else day - 1
    days = 0
    while last - days in solved:
        days += 1
    return days


async def beaten(db: Database, user_id: int, game: str) -> list[str]:
    """Whatever the person has won against, anywhere. The computer's levels are among them."""
    sql = """SELECT DISTINCT against FROM players JOIN tallies ON player = players.id
             WHERE user_id = ? AND against >= 'a' AND game = ? AND wins > 0"""
    return [row["against"] for row in await db.read(sql, (user_id, game))]


async def daily_post(db: Database, guild_id: int) -> tuple[int | None, str | None]:
    """The channel of the server's daily post. With none, also why the bot turned it off, if it did."""
    found = await db.read("SELECT channel_id, stopped_by FROM daily_posts WHERE guild_id = ?", (guild_id,))
    return (found[0]["channel_id"], found[0]["stopped_by"]) if found else (None, None)


async def set_daily_channel(db: Database, guild_id: int, channel_id: int | None) -> None:
    """The last day of a post is kept, so that turning it off and on again does not post twice."""
    await db.write(
        """INSERT INTO daily_posts (guild_id, channel_id, day) VALUES (?, ?, 0)
           ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, stopped_by = NULL""",
        (guild_id, channel_id),
    )


async def stop_daily_post(db: Database, guild_id: int, channel_id: int, reason: str) -> None:
    """Unless another channel has been chosen meanwhile."""
    sql = "UPDATE daily_posts SET channel_id = NULL, stopped_by = ? WHERE guild_id = ? AND channel_id = ?"
    await db.write(sql, (reason, guild_id, channel_id))


async def daily_posts_due(db: Database, day: int) -> list[Row]:
    return await db.read("SELECT guild_id, channel_id FROM daily_posts WHERE channel_id < 1e19 AND day < ?", (day,))


async def set_last_daily_post(db: Database, guild_id: int, day: int) -> None:
    await db.write("UPDATE daily_posts SET day = ? WHERE guild_id = ?", (day, guild_id))
