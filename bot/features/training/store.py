"""The queries for each try, and for each person's record at each puzzle."""

from bot.features.training.tries import PUZZLE, PuzzleRecord, ReviewPage, Try
from bot.store.database import Database, Row, Transaction
from bot.store.people import OWN_PLAYER_ID

_SELECT_TRY = """SELECT game, purpose, task, start, grade, CAST(theme AS TEXT) AS theme, CAST(source AS TEXT) AS source,
        CAST(memory AS TEXT) AS memory, CAST(advice AS TEXT) AS advice, CAST(source_page AS INTEGER) AS source_page,
        CAST(count AS INTEGER) AS count, CAST(difficulty AS INTEGER) AS difficulty
    FROM exercises JOIN matches ON id = match_id
    WHERE task BETWEEN 0 AND iif(purpose IN ('lesson', 'puzzle'), 1e6, 1e10)"""
_SOLVED = "result IN ('solved', 'solved_late')"


async def add_try(tried: Try, transaction: Transaction, match_id: str) -> None:
    """Store a try. Unless its puzzle is a daily one, also record that the person has seen it."""
    source, page = tried.source or (None, 0)
    await transaction.write(
        """INSERT INTO exercises (match_id, player, task, count, difficulty, theme, memory, advice, source, source_page)
           SELECT match_id, player, ?, ?, ?, ?, ?, ?, ?, ? FROM seats WHERE match_id = ? AND player""",
        (
            *(tried.task, tried.puzzle_count, tried.difficulty, tried.theme),
            *(" ".join(tried.memory), " ".join(tried.advice), source, page, match_id),
        ),
    )
    if tried.puzzle_count and tried.purpose != PUZZLE:
        await note_puzzle(transaction, match_id, tried)


async def try_in(db: Database, match_id: str) -> Try | None:
    return next(map(_try, await db.read(f"{_SELECT_TRY} AND id = ?", (match_id,))), None)


async def last_ended_lesson(db: Database, user_id: int, game: str) -> Try | None:
    sql = f"""{_SELECT_TRY} AND player = {OWN_PLAYER_ID} AND purpose = 'lesson' AND game = :game AND ended_at
              ORDER BY ended_at DESC, matches.rowid DESC LIMIT 1"""
    return next(map(_try, await db.read(sql, {"user": user_id, "game": game})), None)


def _try(row: Row) -> Try:
    return Try(
        row["game"],
        row["purpose"],
        row["task"],
        row["start"],
        row["count"],
        row["difficulty"],
        row["theme"],
        memory=tuple(row["memory"].split()),
        advice=tuple(row["advice"].split()),
        source=ReviewPage(row["source"], row["source_page"]) if row["source"] else None,
        grade=row["grade"],
    )


async def set_grade(transaction: Transaction, match_id: str, grade: str) -> None:
    await transaction.write("UPDATE exercises SET grade = ? WHERE match_id = ?", (grade, match_id))


def _results_table(tried: Try) -> tuple[str, str]:
    """Return the table that has the results of such a puzzle, and its column that holds the task."""
    return ("puzzles", "day") if tried.purpose == PUZZLE else ("extra_puzzles", "checksum")


async def puzzle_record(db: Database, user_id: int, tried: Try) -> PuzzleRecord:
    """Return the person's record at a puzzle, without the streak."""
    table, task = _results_table(tried)
    sql = f"""SELECT CAST(wrong_tries AS INTEGER), hinted = 1, result FROM {table}
              WHERE player = {OWN_PLAYER_ID} AND game = :game AND {task} = :task"""
    found = await db.read(sql, {"user": user_id, "game": tried.game, "task": tried.task})
    return PuzzleRecord(*found[0]) if found else PuzzleRecord()


async def note_puzzle(
    db: Database | Transaction,
    match_id: str,
    tried: Try,
    result: str | None = None,
    wrong: bool = False,
    hinted: bool = False,
) -> None:
    """Add a result, a wrong try or a hint to the person's record. Nothing counts once that has a result."""
    table, task = _results_table(tried)
    await db.write(
        f"""INSERT INTO {table} (player, game, {task}, wrong_tries, hinted, result)
            SELECT player, ?, task, ?, ?, ? FROM exercises WHERE match_id = ?
            ON CONFLICT DO UPDATE SET wrong_tries = wrong_tries + excluded.wrong_tries,
                hinted = hinted OR excluded.hinted, result = excluded.result
            WHERE result IS NULL""",
        (tried.game, wrong, hinted, result, match_id),
    )


async def solved_days(db: Database, user_id: int) -> set[int]:
    """Return the days whose puzzle the person solved in time for the streak."""
    sql = f"SELECT day FROM puzzles WHERE player = {OWN_PLAYER_ID} AND result = 'solved'"
    return {row["day"] for row in await db.read(sql, {"user": user_id})}


async def streak(db: Database, user_id: int, day: int) -> int:
    """Count the days in a row on which the person has solved a puzzle, up to `day` or the day before."""
    solved = await solved_days(db, user_id)
    last = day if day in solved else day - 1
    days = 0
    while last - days in solved:
        days += 1
    return days


async def seen_extra_checksums(db: Database, user_id: int, game: str) -> set[int]:
    sql = f"SELECT checksum FROM extra_puzzles WHERE player = {OWN_PLAYER_ID} AND game = :game"
    return {row["checksum"] for row in await db.read(sql, {"user": user_id, "game": game})}


async def count_solved(db: Database, user_id: int) -> int:
    sql = f"""SELECT (SELECT count(*) FROM puzzles WHERE player = {OWN_PLAYER_ID} AND {_SOLVED})
                   + (SELECT count(*) FROM extra_puzzles WHERE player = {OWN_PLAYER_ID} AND {_SOLVED})"""
    return int((await db.read(sql, {"user": user_id}))[0][0])
