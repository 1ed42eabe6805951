"""Large databases, made of copies of matches that were really played through `bot.matches`.

Every row is a copy of one that the bot wrote, with some columns changed by name. So a column that a later migration
adds is filled as the bot fills it.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.matches.actions.lobby import Request
from bot.matches.model.values import Person, Place
from bot.matches.service import Matches
from bot.runtime.time import DAY, HOUR
from bot.store.database import Database

SERVERS = 100
"""At every size, so that each server's records grow with the database."""
PATTERNS = 200
"""How many matches are really played."""
GAMES = ("lbf", "monster")

# Ids. Live match number n is in channel FIRST_CHANNEL + n, between users FIRST_USER + 2n and FIRST_USER + 2n + 1.
FIRST_GUILD = 2 * 10**17
FIRST_CHANNEL = 3 * 10**17
FIRST_TABLE = 4 * 10**17
FIRST_USER = 5 * 10**17
DIRECT_MESSAGES = 0
"""In place of a server's id."""


class Copy(NamedTuple):
    """One match to put in the database."""

    game: str
    guild_id: int
    channel_id: int
    table_id: int
    first_user: int
    second_user: int | None
    """None for a computer."""
    ended_ago: float | None = None
    """Seconds. None for a match in progress."""
    overdue: bool = False
    """Whether its deadline passed an hour ago."""


def numbered(number: int) -> Copy:
    """Live match `number`. Even numbers are Little Big Fish, and odd ones Go Monster!"""
    return Copy(
        game=GAMES[number % 2],
        guild_id=FIRST_GUILD + number % SERVERS,
        channel_id=FIRST_CHANNEL + number,
        table_id=FIRST_TABLE + number,
        first_user=FIRST_USER + 2 * number,
        second_user=FIRST_USER + 2 * number + 1,
    )


def ordinary(live: int, finished: int) -> Iterator[Copy]:
    """Matches in progress, and matches that the same people finished in the same channels over the last week."""
    for number in range(live):
        yield numbered(number)
    for number in range(finished):
        yield numbered(number % live)._replace(ended_ago=7 * DAY * number / finished)


async def seed(path: Path, copies: Iterable[Copy]) -> None:
    """Write a new database that holds these matches."""
    patterns = path.with_name("patterns.db")
    if not patterns.exists():
        await _play_patterns(patterns)
    empty = Database(path)
    await empty.open()
    await empty.close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("ATTACH ? AS patterns", (str(patterns),))
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        _write_plan(db, copies)
        _copy_people(db)
        _copy_matches(db)
        db.commit()
        db.executescript("PRAGMA main.journal_mode = WAL")  # Or the bot would take it for a restored backup.


async def _play_patterns(path: Path) -> None:
    """Matches for two, half of each game; half played to the end, and half stopped within their first 40 moves."""
    rng = Random(0)
    db = Database(path)
    await db.open()
    await db.write("PRAGMA synchronous = OFF")
    matches = Matches(db, time.time, rng)
    for number in range(PATTERNS):
        ann = Person(2 * number + 1, "a")
        bob = Person(2 * number + 2, "b")
        match = await matches.open(Place(1, number + 1), ann, Request(GAMES[number % 2]))
        match = await matches.join(match.id, bob)
        if not match.playing:
            match = await matches.start(match.id, ann.user_id)
        moves_left = rng.randrange(4, 40) if number < PATTERNS // 2 else float("inf")
        while match.playing and moves_left > 0:
            move = rng.choice(match.state.moves())
            match, _ = await matches.play(match.id, match.seats[match.turn].user_id or 0, [move], None)
            moves_left -= 1
    await db.close()


def _write_plan(db: sqlite3.Connection, copies: Iterable[Copy]) -> None:
    """Fill the temporary table `plan`: each copy, with its new id and the id of a pattern to take it from."""
    rng = Random(0)
    patterns: dict[tuple[str, bool], list[str]] = {}
    for match_id, game, status in db.execute("SELECT id, game, status FROM patterns.matches"):
        patterns.setdefault((game, status == "playing"), []).append(match_id)
    rows = []
    for copy in copies:
        pattern = rng.choice(patterns[copy.game, copy.ended_ago is None])
        rows.append((f"{rng.getrandbits(48):012x}", pattern, *copy))
    columns = ("id", "pattern", *Copy._fields)
    db.execute(f"CREATE TEMP TABLE plan ({', '.join(columns)})")
    db.executemany(f"INSERT INTO plan VALUES ({', '.join('?' for _ in columns)})", sorted(rows))


def _insert(db: sqlite3.Connection, table: str, source: str, **changed: str) -> None:
    """Copy the rows that `source` calls `old` into `table`, with an SQL expression for each column that changes."""
    columns = [row[1] for row in db.execute(f"PRAGMA main.table_info({table})")]
    if unknown := changed.keys() - set(columns):
        raise RuntimeError(f"The table {table} has no column {', '.join(unknown)}: bring the seeding up to date.")
    values = [changed.get(column, f"old.{column}") for column in columns]
    db.execute(f"INSERT INTO main.{table} ({', '.join(columns)}) SELECT {', '.join(values)} FROM {source}")


def _copy_people(db: sqlite3.Connection) -> None:
    """A player for each person in each place. On a server they have a rating and a record in each game."""
    people = """(SELECT first_user AS user_id, guild_id FROM plan
        UNION SELECT second_user, guild_id FROM plan WHERE second_user IS NOT NULL) AS person"""
    _insert(
        db,
        "players",
        f"{people}, (SELECT * FROM patterns.players LIMIT 1) AS old",
        id="NULL",
        user_id="person.user_id",
        guild_id="person.guild_id",
        name="'Player ' || (person.user_id % 1000000)",
    )
    on_a_server = f"(SELECT * FROM main.players WHERE guild_id != {DIRECT_MESSAGES}) AS person"
    _insert(
        db,
        "ratings",
        f"{on_a_server}, (SELECT * FROM patterns.ratings GROUP BY game) AS old",
        player="person.id",
        guild_id="person.guild_id",
        mu="15 + abs(random() % 2000) / 100.0",
        sigma="5",
        games="5",
    )
    rival = "CASE person.id % 2 WHEN 0 THEN person.id - 1 ELSE person.id + 1 END"
    for against in ("'people'", rival):
        source = f"{on_a_server}, (SELECT * FROM patterns.tallies GROUP BY game) AS old"
        _insert(db, "tallies", source, player="person.id", against=against, wins="3", losses="2", draws="0")


def _copy_matches(db: sqlite3.Connection) -> None:
    """Discord is taken to show each match as it stands. A clock that is not overdue has a day to run."""
    now = time.time()
    _insert(
        db,
        "matches",
        "plan CROSS JOIN patterns.matches AS old ON old.id = plan.pattern",
        id="plan.id",
        guild_id="plan.guild_id",
        channel_id="plan.channel_id",
        message_id="plan.table_id",
        shown="old.version",
        notice="NULL",
        ping_no="old.notice_no",
        created_at=f"{now - 2 * HOUR} - ifnull(plan.ended_ago, 0)",
        ended_at=f"{now} - plan.ended_ago",
        active_at=f"iif(plan.overdue, {now - 2 * HOUR}, {now} - ifnull(plan.ended_ago, 0))",
        deadline=f"iif(plan.overdue, {now - HOUR}, old.deadline + {DAY})",
        wake_at=f"iif(plan.overdue, {now - HOUR}, old.wake_at + {DAY})",
    )
    _insert(
        db,
        "seats",
        """plan CROSS JOIN patterns.seats AS old ON old.match_id = plan.pattern
        LEFT JOIN main.players AS person ON person.guild_id = plan.guild_id
            AND person.user_id = iif(old.seat = 0, plan.first_user, plan.second_user)""",
        match_id="plan.id",
        player="person.id",
        computer="iif(person.id IS NULL, 'easy', NULL)",
        finished_at=f"{now} - plan.ended_ago",
        rating="iif(plan.second_user IS NULL, NULL, old.rating)",
        rating_change="iif(plan.second_user IS NULL, NULL, old.rating_change)",
    )
    _insert(db, "log", "plan CROSS JOIN patterns.log AS old ON old.match_id = plan.pattern", match_id="plan.id")
