"""The feature's rows: each try, the results of puzzles, and the servers that want the daily post."""

from bot.store.database import Database, Row, Transaction
from bot.store.people import OWN_PLAYER_ID

_EXERCISE = "SELECT task, grade FROM exercises JOIN matches ON id = match_id WHERE task BETWEEN 0 AND 1e6"


async def add_exercise(task: int, transaction: Transaction, match_id: str) -> None:
    sql = "INSERT INTO exercises SELECT match_id, player, ?, NULL FROM seats WHERE match_id = ? AND player"
    await transaction.execute(sql, (task, match_id))


async def exercise(db: Database, match_id: str) -> Row | None:
    return next(iter(await db.read(f"{_EXERCISE} AND id = ?", (match_id,))), None)


async def last_ended_lesson(db: Database, user_id: int, game: str) -> Row | None:
    sql = f"""{_EXERCISE} AND player = {OWN_PLAYER_ID} AND purpose = 'lesson' AND game = :game AND ended_at
              ORDER BY ended_at DESC LIMIT 1"""
    return next(iter(await db.read(sql, {"user": user_id, "game": game})), None)


async def set_grade(transaction: Transaction, match_id: str, grade: str) -> None:
    await transaction.execute("UPDATE exercises SET grade = ? WHERE match_id = ?", (grade, match_id))


async def puzzle_result(db: Database, user_id: int, game: str, day: int) -> Row | None:
    sql = f"""SELECT CAST(wrong_tries AS INTEGER) AS wrong_tries, result FROM puzzles
              WHERE player = {OWN_PLAYER_ID} AND game = :game AND day = :day"""
    return next(iter(await db.read(sql, {"user": user_id, "game": game, "day": day})), None)


async def note_puzzle(transaction: Transaction, match_id: str, result: str | None) -> None:
    """Count a try: a wrong one if it has no `result`. Nothing counts once the day's puzzle has one."""
    await transaction.execute(
        """INSERT INTO puzzles (player, game, day, wrong_tries, result)
           SELECT player, game, task, :result IS NULL, :result FROM exercises JOIN matches ON id = match_id
           WHERE id = :id AND purpose = 'puzzle'
           ON CONFLICT DO UPDATE SET wrong_tries = wrong_tries + excluded.wrong_tries, result = excluded.result
           WHERE result IS NULL""",
        {"id": match_id, "result": result},
    )


async def streak(db: Database, user_id: int, day: int) -> int:
    """On how many days in a row the person has solved a puzzle, up to `day` or the day before."""
    sql = f"SELECT day FROM puzzles WHERE player = {OWN_PLAYER_ID} AND result = 'solved'"
    solved = {row["day"] for row in await db.read(sql, {"user": user_id})}
    last = day if day in solved else day - 1
    days = 0
    while last - days in solved:
        days += 1
    return days


async def count_solved(db: Database, user_id: int) -> int:
    sql = f"SELECT count(*) FROM puzzles WHERE player = {OWN_PLAYER_ID} AND result IN ('solved', 'solved_late')"
    return int((await db.read(sql, {"user": user_id}))[0][0])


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
