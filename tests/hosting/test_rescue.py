import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.config import Settings, SetupError
from bot.hosting.commands.check import check
from bot.hosting.commands.rescue import report, rescue
from bot.hosting.safeguards.lock import lock_database
from bot.matches.service import Matches
from bot.store import migrations
from bot.store.database import Database
from tests.hosting import damage
from tests.hosting.damage import execute, query, released_copy, upgrade, zero_roots
from tests.store import release

LATER_MIGRATION = """
    ALTER TABLE matches ADD COLUMN motto TEXT NOT NULL DEFAULT 'none';
    ALTER TABLE seats ADD COLUMN luck INTEGER NOT NULL DEFAULT 7;
    CREATE TABLE badges (player INTEGER NOT NULL, badge TEXT NOT NULL, PRIMARY KEY (player, badge)) WITHOUT ROWID;
    INSERT INTO badges SELECT id, 'founder' FROM players;
    CREATE INDEX by_start ON matches (created_at, id) WHERE ended_at IS NULL;
"""
SEATS = """SELECT match_id, seat, user_id, live, computer IS NULL, departure, place
           FROM seats LEFT JOIN players ON players.id = player"""
CURRENT = pytest.param("current", marks=pytest.mark.slow)


@pytest.fixture
def source(tmp_path):
    return released_copy(tmp_path / "source.db")


@pytest.fixture
def target(tmp_path):
    return tmp_path / "rescued.db"


@pytest.fixture(params=[*release.versions(), CURRENT, "upgraded", "later schema", "small pages"])
async def whole(request, tmp_path, monkeypatch):
    """A database with no damage. With small pages, its trees are deep and many of its rows overflow."""
    kind = request.param
    path = released_copy(tmp_path / "whole.db", kind if kind in (*release.versions(), "current") else 1)
    execute(path, "INSERT INTO litter (match_id, message_id) SELECT id, 1456074443980800999 FROM matches")
    if kind == "small pages":
        execute(path, "PRAGMA page_size = 512; VACUUM")
    if kind == "later schema":
        later = (*migrations.MIGRATIONS, LATER_MIGRATION)
        monkeypatch.setattr("bot.store.migrations.MIGRATIONS", later)
        monkeypatch.setattr("bot.store.database.MIGRATIONS", later)
    if kind in ("upgraded", "later schema"):
        await upgrade(path)
    return path


def positions(path):
    return {match_id: rest for match_id, *rest in query(path, "SELECT id, status, position, revision FROM matches")}


def other_rows(path):
    """The rows of each table that holds neither matches nor players."""
    names = {name for (name,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    rows = {name: query(path, f"SELECT * FROM {name}") for name in names - {"matches", "seats", "log", "players"}}
    return rows | {"sqlite_sequence": sorted(rows["sqlite_sequence"])}  # Its order is that of each table's first row.


def may_be_lost(path, match_id, page):
    """Whether the page holds a part of the match's row or, if it is a lobby, one of its seats."""
    if damage.holds_row(page, match_id):
        return True
    [(text,)] = query(path, "SELECT start || position || recent FROM matches WHERE id = ?", (match_id,))
    if text is None:
        return match_id.encode() in page
    is_overflow = page[0] == 0
    stretches = [page[start : start + 40] for start in range(4, len(page) - 40)]
    return is_overflow and any(stretch in text.encode() for stretch in stretches)


async def play_a_move_in_each(path):
    db = Database(path)
    await db.open()
    matches = Matches(db, lambda: 2e9, Random(1))
    for (match_id,) in await db.read("SELECT id FROM matches WHERE status = 'playing'"):
        match = await matches.get(match_id)
        move = match.progress.state.moves()[0]
        if user_id := match.seats[match.turn].user_id:
            await matches.play(match_id, user_id, [move], match.revision)
        else:
            await matches.play_for_computer(match_id, move, match.revision)
        assert (await matches.get(match_id)).revision > match.revision
    await db.close()


@pytest.mark.slow
async def test_with_any_page_zeroed_every_match_that_is_left_is_saved_and_plays_on(whole, tmp_path, capsys):
    pages = damage.pages_of(whole)
    matches = positions(whole)
    seats = query(whole, SEATS)
    others = other_rows(await upgrade(damage.write_zeroed(tmp_path / "upgraded.db", pages)))
    for number, page in pages.items():
        source = damage.write_zeroed(tmp_path / f"damaged-{number}.db", pages, number)
        before = source.read_bytes()
        target = tmp_path / f"rescued-{number}.db"

        rescued = await rescue(source, target)

        saved = positions(target)
        lost = matches.keys() - saved.keys()
        assert source.read_bytes() == before
        assert [match_id for match_id in lost if not may_be_lost(whole, match_id, page)] == [], number
        assert saved == {match_id: matches[match_id] for match_id in saved}, number
        assert set(query(target, SEATS)) == {seat for seat in seats if seat[0] in saved}, number
        assert rescued.saved == len(saved)
        assert rescued.losses.matches == lost, number
        if not lost and not rescued.losses.seats:  # A migration may fill other tables from these.
            saved_others = other_rows(target)
            for table in others.keys() - rescued.losses.tables:
                assert saved_others[table] == others[table], (number, table)
        await play_a_move_in_each(target)
        await check(Settings(database=target), None)
        assert "Database: ok" in capsys.readouterr().out, number


@pytest.mark.sweep(every=3)
async def test_a_whole_database_is_copied_row_for_row(whole, target):
    rescued = await rescue(whole, target)
    await upgrade(whole)
    with closing(sqlite3.connect(whole)) as original, closing(sqlite3.connect(target)) as copy:
        assert sorted(copy.iterdump()) == sorted(original.iterdump())
    assert "Nothing was found to be lost" in report(rescued, whole, target)


async def test_the_report_names_the_rows_that_went_with_a_lost_event(tmp_path, target):
    source = released_copy(tmp_path / "source.db", 8)
    zero_roots(source, "events")

    rescued = await rescue(source, target)

    assert "missing: events, event_entrants, event_organisers." in report(rescued, source, target)


async def test_commits_in_the_wal_are_saved_and_a_torn_one_is_not(source, target, tmp_path):
    crashed = tmp_path / "crashed.db"
    wal = tmp_path / "crashed.db-wal"
    with closing(sqlite3.connect(source, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("UPDATE players SET name = 'Committed'")
        connection.execute("UPDATE players SET name = 'Torn'")
        shutil.copy(source, crashed)
        torn = source.with_name("source.db-wal").read_bytes()[:-100] + bytes(100)
    wal.write_bytes(torn)
    crashed.write_bytes(bytes(8192) + crashed.read_bytes()[8192:])  # The header, and the old page of players.

    await rescue(crashed, target)

    assert query(target, "SELECT DISTINCT name FROM players") == [("Committed",)]
    assert positions(target) == positions(source)
    assert wal.read_bytes() == torn


async def test_deleted_rows_do_not_come_back(source, target):
    damage.add_finished_matches(source, 40)
    execute(source, "PRAGMA secure_delete = OFF; DELETE FROM matches WHERE id LIKE 'old%'")
    matches = positions(source)
    zero_roots(source, "matches")
    await rescue(source, target)
    assert positions(target) == matches


async def test_players_are_rebuilt_from_their_index(source, target):
    people = query(source, "SELECT id, user_id, guild_id FROM players ORDER BY id")
    zero_roots(source, "players")
    rescued = await rescue(source, target)
    assert query(target, "SELECT id, user_id, guild_id FROM players ORDER BY id") == people
    assert "without their name, until they next play: 5." in report(rescued, source, target)


async def test_ratings_are_rebuilt_from_the_leaderboards_index(source, target):
    sql = "SELECT player, game, guild_id, mu, games FROM ratings ORDER BY player, game"
    ratings = query(source, sql)
    zero_roots(source, "ratings")
    await rescue(source, target)
    assert query(target, sql) == ratings


@pytest.mark.slow
@pytest.mark.parametrize("kept", [0, 8, 2048], ids=["all of it", "after its header", "its second half"])
async def test_a_page_of_noise_is_survived_too(source, tmp_path, capsys, kept):
    pages = damage.pages_of(source)
    for number, page in pages.items():
        noisy = page[:kept] + Random(number).randbytes(len(page) - kept)
        damaged = damage.write_zeroed(tmp_path / f"noisy-{number}.db", pages | {number: noisy})
        target = tmp_path / f"rescued-{number}.db"
        rescued = await rescue(damaged, target)
        await check(Settings(database=target), None)
        assert "Database: ok" in capsys.readouterr().out, number
        if not any(match_id.encode() in page for match_id in positions(source)):
            assert rescued.saved == 6, number


async def test_a_file_cut_short_gives_what_is_left(source, target):
    source.write_bytes(source.read_bytes()[:-3000])
    rescued = await rescue(source, target)
    assert rescued.saved == 3
    assert len(rescued.losses.matches) == 3


async def test_a_match_whose_players_are_lost_for_good_is_closed(source, target):
    numbers_given_out = query(source, "SELECT * FROM sqlite_sequence")
    zero_roots(source, "players", "sqlite_autoindex_players_1")
    rescued = await rescue(source, target)
    assert rescued.saved == 6
    assert len(rescued.losses.closed) == 4
    assert query(target, "SELECT count(*) FROM matches WHERE ended_at IS NULL") == [(0,)]
    assert query(target, "SELECT count(*) FROM seats WHERE player OR live") == [(0,)]
    assert query(target, "SELECT * FROM sqlite_sequence") == numbers_given_out


async def test_no_record_of_a_lost_player_is_left_for_a_newcomer(source, target):
    await upgrade(source)
    execute(
        source,
        """INSERT INTO tips VALUES (1, 'wreck'); INSERT INTO declines VALUES (1, 2, 0);
           INSERT INTO puzzles (player, game, day, wrong_tries) VALUES (1, 'lbf', 1, 0)""",
    )
    zero_roots(source, "players", "sqlite_autoindex_players_1", "sqlite_sequence")
    await rescue(source, target)
    for table in ("tips", "declines", "puzzles", "ratings", "tallies"):
        assert query(target, f"SELECT * FROM {table}") == [], table


async def test_an_undo_works_in_a_match_that_lost_its_log(source, target):
    execute(source, "DELETE FROM log")
    await rescue(source, target)
    db = Database(target)
    await db.open()
    matches = Matches(db, lambda: 2e9, Random(1))
    match = await matches.get("nmtwvrahfv")
    while not match.progress.undoable():
        turn_began = match.progress.state
        moves = [matches.rng.choice(turn_began.moves())]
        match, _ = await matches.play(match.id, match.seats[match.turn].user_id, moves, match.revision)
    expected = match.progress.turns[-1][0].before
    match = await matches.undo(match.id, match.seats[match.turn].user_id, match.revision)
    await db.close()
    assert match.progress.state == expected


async def test_it_refuses_to_run_beside_the_bot(source, target):
    with lock_database(source), pytest.raises(SetupError, match="stop it first"):
        await rescue(source, target)
    assert not target.exists()


def test_the_command_says_what_was_saved_and_lost(run):
    source = released_copy("games.db")
    pages = damage.pages_of(source)
    [number] = [number for number, page in pages.items() if damage.holds_row(page, "e52hsqx3ca")]
    damage.write_zeroed(source, pages, number)
    status, said = run("rescue", "new.db")
    assert status == 0
    assert said.splitlines() == [
        "Matches saved in new.db: 3.",
        "Matches lost: 3 (e52hsqx3ca, nmtwvrahfv, zt28umx287).",
        "Damaged tables, from which rows may be missing: matches.",
        "games.db is unchanged. To play on, move games.db* aside, and put new.db in its place.",
    ]
    assert sorted(path.name for path in Path().iterdir()) == ["games.db", "new.db"]


@pytest.mark.parametrize(
    ("prepare", "file", "remedy"),
    [
        (lambda: None, "new.db", "no database at games.db"),
        (lambda: Path("games.db").touch(), "new.db", "Nothing in games.db"),
        (lambda: Path("games.db").write_bytes(Random(1).randbytes(50_000)), "new.db", "Nothing in games.db"),
        (lambda: execute("games.db", "CREATE TABLE recipes (x)"), "new.db", "Nothing in games.db"),
        (lambda: execute(released_copy("games.db"), "PRAGMA user_version = 99"), "new.db", "upgrade the bot"),
        (lambda: released_copy("games.db"), "games.db", "exists already"),
        (lambda: released_copy("games.db"), "nowhere/new.db", "a folder you can write to"),
    ],
)
def test_what_cannot_be_rescued_gets_one_sentence_and_no_file(run, prepare, file, remedy):
    prepare()
    status, said = run("rescue", file)
    [sentence] = said.splitlines()
    assert status == 2
    assert remedy in sentence
    assert list(Path().glob("new*")) == []
