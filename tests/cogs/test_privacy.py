"""A damaged row, an export and an erasure, as the people concerned meet them."""

import asyncio
import io
import json
import re
import zipfile
from datetime import datetime
from unittest.mock import AsyncMock

import pytest

from bot.matches.actions.lobby import Request
from bot.matches.model.values import Person, Place
from bot.matches.results import export
from bot.store import people
from tests.club import text
from tests.diagrams import lbf


async def rated_game(club):
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)


async def erase(club, who):
    page = await club.tap(who, await club.slash(who, "privacy"), "Erase")
    await club.tap(who, page, "Yes, erase everything")
    return page


async def exported(club, who):
    await club.tap(who, await club.slash(who, "privacy"), "Export")
    return club.file(club.private(who)[-1])


async def many_finished(club, count, place):
    """Ann's games against the computer, without their tables."""
    matches = club.bot.matches
    first = await matches.open(place, Person(club.ann.id, "Ann"), Request("lbf", computer="easy"))
    await matches.resign(first.id, club.ann.id)
    await club.env.advance_time(60)
    async with club.bot.db.transaction() as transaction:
        for table, key in (("matches", "id"), ("seats", "match_id"), ("log", "match_id")):
            await transaction.write(f"CREATE TEMP TABLE copy AS SELECT * FROM {table} WHERE {key} = ?", (first.id,))
            for number in range(1, count):
                await transaction.write(f"UPDATE copy SET {key} = ?", (f"copy{number}",))
                await transaction.write(f"INSERT INTO {table} SELECT * FROM copy")
            await transaction.write("DROP TABLE copy")


# Damaged rows. tests/matches/test_damaged_rows.py tries every column.


@pytest.mark.parametrize("lost", ["revision > 3", "revision = 2", "revision < 3"])
async def test_undo_does_not_trust_a_log_with_rows_missing(club, lost):
    first, second = await club.fish(lbf("Sd1"))
    await club.slash(first, "lbf move", move="d1 f1 d1")
    await club.slash(second, "lbf move", move="f6 d6 f6")
    await club.slash(first, "lbf move", move="d1 f1")
    await club.bot.db.write(f"DELETE FROM log WHERE {lost}")
    before = (await club.match()).state
    assert "damaged" in text(await club.tap(first, club.table(), "Undo"))
    assert (await club.match()).state == before
    await club.slash(first, "lbf move", move="f1 d1")
    assert (await club.match()).turn == 1


@pytest.mark.parametrize(
    "damage",
    [
        "seats SET departure = x'ff' WHERE match_id = ?",
        "matches SET recent = 'junk' WHERE id = ?",
        "matches SET version = 9223372036854775807 WHERE id = ?",
    ],
)
@pytest.mark.parametrize("way_out", ["end", "erase"])
async def test_a_damaged_match_blocks_no_command_and_its_channel_can_be_freed(club, damage, way_out):
    other = club.guild.create_text_channel("other")
    await club.fish(channel=other)
    await club.fish()
    await club.bot.db.write(f"UPDATE {damage}", ((await club.match()).id,))
    assert "damaged" in text(await club.slash(club.ann, "board"))
    assert str(other.id) in text(await club.slash(club.ann, "games"))
    assert len(json.loads(await exported(club, club.ann))["matches"]) == 2
    if way_out == "end":
        assert "the channel is free" in text(await club.slash(club.mod, "end"))
    else:
        assert "erased from my database" in text(await erase(club, club.ann))
    assert not (await club.slash(club.bob, "lbf start")).ephemeral


async def test_a_rating_that_is_no_number_leaves_the_rest_of_the_leaderboard(club):
    await rated_game(club)
    await club.bot.db.write("UPDATE ratings SET mu = 'junk' WHERE mu > 25")
    assert "`1` Bob" in text(await club.slash(club.eve, "leaderboard"))
    assert "1 win" in text(await club.slash(club.ann, "stats"))


# One person's requests


async def test_erasing_many_matches_lets_other_writes_in_between(club):
    await many_finished(club, 10 * people.BATCH, Place(0, club.ann.user.dm_channel.id))
    erasing = asyncio.ensure_future(people.erase(club.bot.db, club.ann.id, 0, (), AsyncMock()))
    left = set()
    while not erasing.done():
        async with club.bot.db.transaction() as transaction:
            [(count,)] = await transaction.read("SELECT count(*) FROM matches")
            left.add(count)
    assert await erasing
    assert len(left) >= 10
    assert await club.bot.db.read("SELECT * FROM matches") == []


async def test_a_person_has_one_export_or_erasure_at_a_time(club):
    page = await club.slash(club.ann, "privacy")
    with club.bot.matches.limiter.one_at_a_time("data", club.ann.id):
        assert "still working" in text(await club.tap(club.ann, page, "Export"))
        assert json.loads(await exported(club, club.bob))["matches"] == []
        question = await club.tap(club.ann, page, "Erase")
        assert "still working" in text(await club.tap(club.ann, question, "Yes, erase everything"))
    assert json.loads(await exported(club, club.ann))["matches"] == []


@pytest.mark.slow
async def test_a_person_has_one_hint_at_a_time(club):
    await club.alone("lbf start", lbf("Sd1"))
    with club.bot.matches.limiter.one_at_a_time("hint", club.ann.id):
        assert "still working" in text(await club.tap(club.ann, club.table(), "Hint"))
    await club.tap(club.ann, club.table(), "Hint")
    assert "⭐" in text(club.table())


# Queries

WHOLE_BY_DESIGN = ("kept", "DELETE FROM players", "FROM servers", "FROM litter", "FROM daily_posts", "sqlite_")
WHOLE_BY_DESIGN += ("UPDATE blocks", "UPDATE bars", "DELETE FROM blocks", "DELETE FROM bars", "json_each")
"""The rewrites that end an erasure, and the small tables and lists that are read whole."""
PARTIAL_INDEXES = ("live_matches", "one_live_match", "ended_but_behind", "clocks", "thinking", "threads_to_rename")
"""These hold no finished match that is up to date, so they do not grow with the archive."""


async def use_everything(club):
    await club.tap(club.cy, await club.slash(club.ann, "lbf start", opponent=club.cy), "Decline")
    await rated_game(club)
    await club.monsters(3)
    await club.slash(club.ann.user, "lbf start", computer="easy")
    await club.resign(club.ann.user)
    for command in ("games", "stats", "leaderboard", "replay", "board"):
        await club.slash(club.ann, command)
    await club.ann.autocomplete(club.channel, "replay", "match", "fish")
    await club.ann.user.autocomplete("replay", "match", "fish")
    for command in ("practice", "learn", "puzzle"):
        await club.slash(club.ann, command, game="monster")
    club.env.backend.delete_message(club.channel.id, club.table().id)
    await club.env.advance_time(700)
    await club.dee.context_menu(club.channel, "Block", club.bob)
    panel = await club.slash(club.dee, "play")
    await club.tap(club.bob, await club.tap(club.bob, panel, "Tell me"), "Little Big Fish")
    for who in (club.eve, club.dee):
        await club.find(who, panel, pace="Fast")
    await club.tap(club.dee, panel, "Tables")
    await club.tap(club.ann, await club.slash(club.ann, "me"), "By DM")
    await club.tap(club.ann.user, await club.slash(club.ann.user, "games"), "Next game")
    for label in ("Rating graph", "Last games"):
        await club.tap(club.ann, await club.slash(club.ann, "stats"), label)
    await club.slash(club.ann.user, "stats")
    await club.env.advance_time(800)
    await exported(club, club.ann)
    await erase(club, club.ann)
    await club.slash(club.mod, "end")


async def test_every_query_has_an_index(club):
    db = club.bot.db
    statements = []
    for connection in db._connections:
        await connection.set_trace_callback(statements.append)
    await use_everything(club)
    queries = [sql for sql in statements if sql.split()[0] in ("SELECT", "UPDATE", "DELETE", "INSERT")]
    shapes = {re.sub(r"'[^']*'|[\d.]+|NULL", "?", sql): sql for sql in queries}
    shapes = {shape: sql for shape, sql in shapes.items() if "ORDER BY rowid" not in sql}  # The club's own.
    assert len(shapes) > 40
    for sql in shapes.values():
        if "channel_id = " in sql and "ended_at IS NULL" in sql:
            assert "place_kind != 'private'" in sql, "Without it, every live match is read"
    for sql in shapes.values():
        if any(part in sql for part in WHOLE_BY_DESIGN):
            continue
        for step in [row["detail"] for row in await db.read(f"EXPLAIN QUERY PLAN {sql}")]:
            reads_it_all = re.match(r"SCAN (?!CONSTANT|\(|last_games)|SEARCH \w+$|.*AUTOMATIC", step)
            assert not reads_it_all or step.endswith(PARTIAL_INDEXES), f"{step}: {sql}"
            assert "guild_id = 0 ORDER" not in sql, "That would read everybody's direct messages"


# Exports


async def test_an_export_has_dates_and_none_of_the_databases_own_numbers(club):
    await rated_game(club)
    data = json.loads(await exported(club, club.ann))
    assert datetime.fromisoformat(data["matches"][0]["ended_at"]).date() == club.env.now().date()
    assert datetime.fromisoformat(data["ratings"][0]["played_at"]).date() == club.env.now().date()
    assert {result["against"] for result in data["results"]} == {"people", "one of your opponents"}
    assert "player" not in data["ratings"][0]


@pytest.mark.parametrize(("most_bytes", "several"), [(20_000, False), (1200, True)])
async def test_a_large_export_is_zipped_or_split_to_fit_and_nothing_is_lost(club, monkeypatch, most_bytes, several):
    await many_finished(club, 300, Place(0, club.ann.user.dm_channel.id))
    monkeypatch.setattr("discord.Interaction.filesize_limit", property(lambda _: most_bytes, lambda *_: None))
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    files = [club.file(message) for message in club.private(club.ann) if message.attachments]
    assert (len(files) > 1) == several
    assert max(map(len, files)) <= most_bytes
    parts = [json.loads(zipfile.ZipFile(io.BytesIO(file)).read(f"{export.FILE_NAME}.json")) for file in files]
    assert len({match["id"] for part in parts for match in part["matches"]}) == 300


# Erasing


async def test_erasing_repaints_the_tables_and_says_what_stays(club):
    for _ in range(2):
        await club.fish()
        await club.resign(club.bob)
        await club.env.advance_time(7200)
    await rated_game(club)
    await club.env.advance_time(7200)
    page = await erase(club, club.ann)
    await club.env.advance_time(60)
    assert len(club.tables()) == 3
    for table in map(text, club.tables()):
        assert "Former player wins" in table
        assert "Ann" not in table
        assert "1105" not in table
    assert "every message of mine" in text(page)


async def test_erasing_repaints_a_challenge_that_was_declined(club):
    table = await club.slash(club.ann, "lbf start", opponent=club.bob)
    await club.tap(club.bob, table, "Decline")
    await erase(club, club.bob)
    await club.env.advance_time(60)
    assert "Former player declined" in text(table)
