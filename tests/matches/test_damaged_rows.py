"""Whatever one value of one row turns into, only its match or its row is lost."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from random import Random

import pytest

from bot.hosting.rescue import shapes
from bot.locales import LANGUAGES
from bot.matches import erasure
from bot.matches.actions.lobby import Request
from bot.matches.model.errors import Unreadable
from bot.matches.model.kinds import Ending
from bot.matches.model.scene import public, scene
from bot.matches.model.values import Person, Place
from bot.matches.results import counting, export, replays, standings
from bot.matches.service import Matches
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import DAY
from bot.store.database import Database
from bot.store.erasures import ErasureList
from bot.ui.menus import game_list, records
from bot.ui.options import RenderOptions
from bot.ui.table import table

ANN = Person(1, "Ann")
BOB = Person(2, "Bob")
CY = Person(3, "Cy")
SERVER = 7
DAMAGED_CHANNEL = 10
HEALTHY_CHANNEL = 20
NOW = 1000.0
OPTIONS = RenderOptions(LANGUAGES["en"])

VALUES = {"blob": b"\xff\x00", "text": "junk", "huge": 2**63 - 1, "infinite": float("inf"), "negative": -5}
_IN_THAT_CHANNEL = f"IN (SELECT id FROM matches WHERE channel_id = {DAMAGED_CHANNEL})"
ROWS = {
    "matches": f"channel_id = {DAMAGED_CHANNEL} AND (ended_at IS NULL) = :live",
    "seats": f"match_id {_IN_THAT_CHANNEL} AND player = 2 AND live = :live",
    "log": f"match_id {_IN_THAT_CHANNEL} AND revision = 3 + :live",
    "players": "id = 2 AND :live",
    "ratings": "player = 2 AND :live",
    "tallies": "player = 2 AND against = 'people' AND :live",
}
"""The rows to damage: Bob's, and those of his two matches with Ann."""
SCHEMA = shapes.schemas()[max(shapes.schemas())]
COLUMNS = [(name, column.name) for name in ROWS for column in SCHEMA[name].columns]
COLUMNS.remove(("players", "id"))  # It is the row's own number, in which SQLite allows nothing else.


@asynccontextmanager
async def opened(path):
    db = Database(path)
    await db.open()
    await db.write("PRAGMA synchronous = OFF")
    try:
        yield Matches(db, lambda: NOW, Random(1))
    finally:
        await db.close()


async def play_a_while(matches, channel, opponent):
    match = await matches.open(Place(SERVER, channel), ANN, Request("lbf", opponent))
    match = await matches.join(match.id, opponent)
    while min(counting.turns_played(match, await matches.full_history(match))) < 2:
        match, _ = await matches.play(match.id, match.seats[match.turn].user_id, match.state.moves()[:1], None)
    return match


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    """Ann has one finished match and one in progress with Bob, and the same with Cy."""
    path = tmp_path_factory.mktemp("rows") / "healthy.db"

    async def fill():
        async with opened(path) as matches:
            for channel, opponent in ((DAMAGED_CHANNEL, BOB), (HEALTHY_CHANNEL, CY)):
                finished = await play_a_while(matches, channel, opponent)
                await matches.resign(finished.id, opponent.user_id)
                await play_a_while(matches, channel, opponent)

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(fill())
    return path


def damage(path, name, column, value):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")
        for live in (True, False):
            sql = f"UPDATE OR IGNORE {name} SET {column} = :value WHERE {ROWS[name]}"
            db.execute(sql, {"value": value, "live": live})
        assert db.total_changes


async def check_lists(matches):
    found = await matches.of_person(ANN.user_id)
    listing = game_list.games([(public(match), False) for match in found], OPTIONS, 0, ANN.user_id)
    assert f"<#{HEALTHY_CHANNEL}>" in listing[1]
    leaders = await standings.leaders(matches.db, SERVER, "lbf", 0, NOW)
    board = records.leaderboard("lbf", leaders, OPTIONS)[0]
    assert "Ann" in board
    assert "Cy" in board
    for person in (BOB, ANN):
        by_game = await standings.records_of(matches.db, SERVER, person.user_id, 1)
        stats = records.stats(person.name, by_game, OPTIONS, True, [])
    assert "Against people: 2 wins" in stats[1]


async def check_replays(matches):
    replayed = []
    for listed in await matches.finished(SERVER, 0, 25):
        records.replay_choice(listed, OPTIONS)
        with suppress(Unreadable):
            match = await matches.get(listed.id)
            whole = await matches.full_history(match)
            last = len(replays.steps(whole))
            records.replay(scene(match, None, whole), last, last, OPTIONS, last)
            records.file_header(scene(match, None, whole), OPTIONS)
            replayed.append(match.place.channel_id)
    assert HEALTHY_CHANNEL in replayed


async def check_playing(matches):
    """A move in the damaged match is played or refused. One in the other is played."""
    played = []
    for channel in (DAMAGED_CHANNEL, HEALTHY_CHANNEL):
        with suppress(Refusal):
            match = await matches.in_channel(channel)
            table.draw(scene(match, None), OPTIONS)
            await matches.play(match.id, match.seats[match.turn].user_id, match.state.moves()[:1], None)
            played.append(channel)
    assert HEALTHY_CHANNEL in played


async def check_ending(matches):
    try:
        match = await matches.close((await matches.in_channel(DAMAGED_CHANNEL)).id, Ending.STOPPED)
        table.draw(scene(match, None), OPTIONS)
    except Unreadable as damaged:
        await matches.abandon(damaged.match_id)
    except Refusal as refusal:
        assert refusal.code == "no_match"
    assert (await matches.open(Place(SERVER, DAMAGED_CHANNEL), CY, Request("lbf"))).live


async def check_privacy(matches):
    scheduler = Scheduler(lambda: NOW)
    await scheduler.stop()
    for person in (BOB, ANN):
        exported = json.loads((await export.gather(matches.db, person.user_id)).as_json(), parse_constant=pytest.fail)
        erasures = ErasureList(matches.db.path.with_name("erasures.txt"))
        await erasure.erase(
            matches,
            scheduler,
            erasures,
            person.user_id,
            lambda match: table.draw(scene(match, None), OPTIONS),
            lambda _: None,
        )
        assert not await matches.db.read("SELECT 1 FROM players WHERE user_id = ?", (person.user_id,))
    assert [match for match in exported["matches"] if match["channel"] == str(HEALTHY_CHANNEL) and "moves" in match]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "column"), COLUMNS)
async def test_only_that_match_or_row_is_lost(healthy, tmp_path, name, column):
    for kind, value in VALUES.items():
        # Ending the match and erasing its players each get it as it was damaged.
        for checks in ([check_lists, check_replays, check_playing, check_ending], [check_privacy]):
            path = shutil.copy(healthy, tmp_path / f"{kind}-{len(checks)}.db")
            damage(path, name, column, value)
            async with opened(path) as matches:
                for check in checks:
                    await check(matches)


@pytest.mark.parametrize("value", [*VALUES.values(), 2.5], ids=[*VALUES, "fraction"])
async def test_a_damaged_rating_or_tally_begins_again_with_the_next_game(healthy, tmp_path, value):
    path = shutil.copy(healthy, tmp_path / "a.db")
    damage(path, "ratings", "games", value)
    damage(path, "tallies", "losses", value)
    async with opened(path) as matches:
        matches.clock = lambda: NOW + 2 * DAY  # A second quick loss on the same day would not be rated.
        await matches.resign((await matches.in_channel(DAMAGED_CHANNEL)).id, BOB.user_id)
        record = (await standings.records_of(matches.db, SERVER, BOB.user_id, BOB.user_id))["lbf"]
    assert record.rating.games == 1
    assert record.tallies["people"] == standings.Tally(wins=0, losses=1, draws=0)


async def test_a_damaged_tally_does_not_hide_the_rating(healthy, tmp_path):
    path = shutil.copy(healthy, tmp_path / "a.db")
    damage(path, "tallies", "wins", "junk")
    async with opened(path) as matches:
        record = (await standings.records_of(matches.db, SERVER, BOB.user_id, BOB.user_id))["lbf"]
    assert record.rating.number == 895


async def test_a_seat_wrongly_marked_as_live_does_not_prevent_erasing(healthy, tmp_path):
    path = shutil.copy(healthy, tmp_path / "a.db")
    damage(path, "seats", "live", 1)
    async with opened(path) as matches:
        await check_privacy(matches)
