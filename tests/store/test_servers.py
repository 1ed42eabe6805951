"""Finding and deleting all that is stored about a server."""

import asyncio

import pytest

from bot.store import servers
from bot.store.backup import backup
from bot.store.database import Database
from bot.store.erasures import ErasureList
from tests.hosting.damage import add_finished_matches, execute, query, released_copy, upgrade

OLD = 1456074443980800165
NOW = 2e9
NO_ONES = {"facts", "sqlite_sequence", "kept_sanctions"}
EXTRAS = f"""
    INSERT INTO litter SELECT id, 1 FROM matches;
    INSERT INTO declines VALUES (1, 2, 0);
    INSERT INTO exercises (match_id, player, task) VALUES ('nmtwvrahfv', 1, 0);
    INSERT INTO extra_puzzles VALUES (1, 'lbf', 1, 0, 0, NULL);
    INSERT INTO puzzle_solvers VALUES (1, {OLD}, 1, 'lbf', NULL, 0);
    INSERT INTO puzzles (player, game, day, wrong_tries) VALUES (1, 'lbf', 1, 0);
    INSERT INTO play_panels VALUES (1, {OLD}, 1, 'en', 0, 0, 0);
    INSERT INTO daily_posts (guild_id, channel_id, day) VALUES ({OLD}, 1, 1);
    INSERT INTO tips VALUES (1, 'wreck');
    INSERT INTO threads VALUES (1, {OLD}, 1, 'b8qsq49wyq', 0, NULL, 0, NULL, NULL);
    INSERT INTO thread_names VALUES (1, 1);
    INSERT INTO blocks VALUES (1, 'digest', 2);
    INSERT INTO bars VALUES ({OLD}, 'digest', 2);
    INSERT INTO lobby_removals VALUES ('nmtwvrahfv', 1);
    INSERT INTO seeks VALUES (1, 1, {OLD}, 1, 'en', 'lbf', 'daily', 0, 0);
    INSERT INTO alerts VALUES (1, 'lbf', {OLD});
    INSERT INTO alert_pings VALUES (1, 0);
    INSERT INTO events (id, guild_id, channel_id, locale, kind, game, name, repeats, planned_at, lasts, starts_at)
        VALUES (1, {OLD}, 1, 'en', 'arena', 'lbf', '', 0, 0, 0, 0);
    INSERT INTO event_organisers VALUES (1, 1);
    INSERT INTO event_cancellers VALUES (1, 1);
    INSERT INTO shared_messages VALUES (1, 1, {OLD}, 1, 'en', 'channel', '');
    INSERT INTO event_entrants (event_id, player, state, changed_at) VALUES (1, 1, 'in', 0);
    INSERT INTO event_games VALUES ('nmtwvrahfv', 1, 0, 1, 2);
    INSERT INTO event_removals VALUES (1, 1);
    INSERT INTO absences VALUES (1, 0, 0);
    INSERT INTO expiring_messages VALUES (1, {OLD}, 1, '', 0);
    INSERT INTO seek_lines (player, guild_id, channel_id, locale) VALUES (1, {OLD}, 1, 'en');
    INSERT INTO puzzle_sharers VALUES (1, {OLD});
    INSERT INTO own_settings (player) VALUES (1);
    INSERT INTO mailboxes (player, channel_id, locale) VALUES (1, 1, 'en');
"""
NEIGHBOUR = """
    INSERT INTO players (id, user_id, guild_id, name) SELECT 100, user_id, 7, name FROM players WHERE id = 1;
    INSERT INTO tips VALUES (100, 'wreck');
    INSERT INTO tallies VALUES (100, 'easy', 'lbf', 1, 0, 0);
    UPDATE matches SET guild_id = 7, place_kind = 'guest' WHERE id = 'b8qsq49wyq';
    UPDATE seats SET player = 100 WHERE match_id = 'b8qsq49wyq' AND player;
"""


@pytest.fixture
async def db(tmp_path):
    """One server has a row in every table. On another, one of its people has played as a guest."""
    path = await upgrade(released_copy(tmp_path / "a.db"))
    execute(path, EXTRAS + NEIGHBOUR)
    db = Database(path)
    await db.open()
    yield db
    await db.close()


def sizes(path):
    names = {name for (name,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    return {name: len(query(path, f"SELECT * FROM {name}")) for name in names - NO_ONES}


async def test_a_server_of_guests_is_told_from_one_that_had_the_bot(db):
    assert await servers.stored(db, NOW) == [
        servers.Server(7, matches=1, players=1, had_the_bot=False, in_use=False),
        servers.Server(OLD, matches=5, players=5, had_the_bot=True, in_use=False),
    ]


async def test_every_row_of_the_server_goes_and_no_other(db):
    assert all(sizes(db.path).values()), "A new table needs a row in EXTRAS"
    await servers.delete(db, OLD, NOW)
    left = {name: size for name, size in sizes(db.path).items() if size}
    assert left == {"matches": 1, "seats": 2, "log": 18, "litter": 1, "players": 1, "tips": 1, "tallies": 1}
    assert [server.guild_id for server in await servers.stored(db, NOW)] == [7]


async def test_a_later_table_is_found_from_the_schema(db):
    execute(db.path, "CREATE TABLE badges (player INTEGER, badge TEXT); INSERT INTO badges VALUES (1, 'a'), (100, 'b')")
    await servers.delete(db, OLD, NOW)
    assert query(db.path, "SELECT * FROM badges") == [(100, "b")]


@pytest.mark.parametrize("change", [f"created_at = {NOW + 1}", f"place_kind = 'guest', active_at = {NOW - 60}"])
async def test_nothing_goes_from_under_a_game(db, change):
    execute(db.path, f"UPDATE matches SET {change} WHERE id = 'nmtwvrahfv'")
    before = sizes(db.path)
    with pytest.raises(servers.InUse):
        await servers.delete(db, OLD, NOW)
    assert sizes(db.path) == before


async def test_it_lets_other_writes_in_between_batches(db):
    add_finished_matches(db.path, 10 * servers.BATCH)
    counts = set()
    deleting = asyncio.create_task(servers.delete(db, OLD, NOW))
    while not deleting.done():
        async with db.transaction() as transaction:
            counts.add((await transaction.read("SELECT count(*) FROM matches"))[0][0])
    await deleting
    assert len(counts) > 5
    assert min(counts) == 1


async def test_a_deletion_that_is_cut_short_is_still_listed(db):
    execute(db.path, "DELETE FROM servers; DELETE FROM ratings; DELETE FROM daily_posts")
    deleting = asyncio.create_task(servers.delete(db, OLD, NOW))
    while len(query(db.path, "SELECT id FROM matches")) > 1:  # noqa: ASYNC110 (there is no event to wait for)
        await asyncio.sleep(0)
    deleting.cancel()
    await asyncio.wait([deleting])
    assert (await servers.stored(db, NOW))[-1].had_the_bot


async def test_a_listed_server_is_deleted_once_and_again_from_a_restored_backup(db, tmp_path):
    erasures = ErasureList(tmp_path / "erasures.txt")
    backup(db.path, tmp_path / "copy.db")
    erasures.add("server", [OLD], NOW)
    await servers.delete_listed(db, erasures)
    await db.write("INSERT INTO servers (guild_id, style) VALUES (?, 'text')", (OLD,))  # It has added the bot again.
    await servers.delete_listed(db, erasures)
    assert (await servers.stored(db, NOW))[-1][:3] == (OLD, 0, 0)
    async with Database(tmp_path / "copy.db") as restored:
        await servers.delete_listed(restored, erasures)
        assert [server.guild_id for server in await servers.stored(restored, NOW)] == [7]
