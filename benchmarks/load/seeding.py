"""A large database, made of copies of matches that were really played through `bot.matches`."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

from bot.matches.clock import DAY
from bot.matches.lobby import Place, Request
from bot.matches.match import Person
from bot.matches.service import Matches
from bot.store.database import Database

SERVERS = 100
"""At every size, so that each server's records grow with the database."""
FIRST_GUILD, FIRST_CHANNEL, FIRST_TABLE, FIRST_USER = (n * 10**17 for n in (2, 3, 4, 5))
PATTERNS = 200


async def _play_patterns(path: Path, rng: Random) -> None:
    """Matches for two, half of each game; half played to the end, and half stopped within their first 40 moves."""
    db = Database(path)
    await db.open()
    await db.write("PRAGMA synchronous = OFF")
    matches = Matches(db, time.time, rng)
    for number in range(PATTERNS):
        game, ann, bob = ("lbf", "monster")[number % 2], Person(2 * number + 1, "a"), Person(2 * number + 2, "b")
        match = await matches.join((await matches.open(Place(1, number), ann, Request(game))).id, bob)
        match = match if match.playing else await matches.start(match.id, ann.user_id)
        for _ in range(rng.randrange(4, 40) if number % 4 < 2 else 9999):
            if match.playing:
                move, mover = rng.choice(match.under_way.state.moves()), match.seats[match.turn].user_id or 0
                match, _ = await matches.play(match.id, mover, [move], None)
    await db.close()


async def seed(path: Path, live: int, finished: int) -> None:
    """Match `n` of the live ones is in channel FIRST_CHANNEL + n, and is Little Big Fish if `n` is even."""
    rng, patterns = Random(0), path.with_name("patterns.db")
    if not patterns.exists():
        await _play_patterns(patterns, rng)
    db = Database(path)
    await db.open()
    await db.close()
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("ATTACH ? AS patterns", (str(patterns),))
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        kinds: dict[tuple[str, bool], list[str]] = {}
        for match_id, game, status in copy.execute("SELECT id, game, status FROM patterns.matches"):
            kinds.setdefault((game, status == "playing"), []).append(match_id)
        plan = [
            (f"{rng.getrandbits(48):012x}", rng.choice(kinds[("lbf", "monster")[n % 2], n < live]), n % live)
            for n in range(live + finished)
        ]
        copy.execute("CREATE TEMP TABLE plan (new, old, n)")
        copy.executemany("INSERT INTO plan VALUES (?, ?, ?)", sorted(plan))
        _fill(copy, live)
        copy.commit()


def _fill(copy: sqlite3.Connection, live: int) -> None:
    def clone(table: str, key: str, **changed: str) -> None:
        columns = [row[1] for row in copy.execute(f"PRAGMA main.table_info({table})")]
        values = ", ".join({key: "new", **changed}.get(column, column) for column in columns)
        copy.execute(f"INSERT INTO main.{table} SELECT {values} FROM plan CROSS JOIN patterns.{table} ON {key} = old")

    players = [(p + 1, FIRST_USER + p, FIRST_GUILD + p // 2 % SERVERS, f"Player {p}") for p in range(2 * live)]
    copy.executemany("INSERT INTO main.players VALUES (?, ?, ?, ?)", players)
    places = {"guild_id": f"{FIRST_GUILD} + n % {SERVERS}", "channel_id": f"{FIRST_CHANNEL} + n"}
    told = {"message_id": f"{FIRST_TABLE} + n", "shown": "version", "notice": "NULL", "ping_no": "notice_no"}
    clone("matches", "id", **places, **told, deadline=f"deadline + {DAY}", wake_at=f"wake_at + {DAY}")
    clone("seats", "match_id", player="2 * n + seat + 1")
    clone("log", "match_id")
    copy.executescript(
        """CREATE TEMP TABLE games AS SELECT 'lbf' AS game UNION SELECT 'monster';
        INSERT INTO main.ratings SELECT id, game, guild_id, 15 + abs(random() % 2000) / 100.0, 5, 5
            FROM main.players, games;
        INSERT INTO main.tallies SELECT id, 'people', game, 3, 2, 0 FROM main.players, games;
        INSERT INTO main.tallies SELECT id, id + 1 - 2 * (id % 2 = 0), game, 3, 2, 0 FROM main.players, games;"""
    )
