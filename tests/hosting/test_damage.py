"""What the bot, `check` and `backup` do with a damaged page."""

import asyncio
from dataclasses import replace
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from bot.cogs.discord_events import DiscordEvents
from bot.hosting import logs
from bot.hosting.safeguards import inspection
from bot.matches.model.errors import Unreadable
from bot.store import settings
from bot.store.batches import Batches
from bot.store.database import Database
from bot.store.errors import DamagedPage, UnusableDatabase
from tests.club import quick_settings, simulation
from tests.hosting import damage
from tests.hosting.damage import query, released_copy, upgrade, zero_roots

REMEDY = "little-big-monster rescue"


@pytest.fixture
async def db(tmp_path):
    """Open, with its table of servers damaged."""
    path = await upgrade(released_copy(tmp_path / "a.db"))
    zero_roots(path, "servers")
    db = Database(path)
    await db.open()
    yield db
    await db.close()


async def test_reads_and_writes_raise_damaged_page_and_the_host_is_told_once(db, caplog):
    for _ in range(3):
        with pytest.raises(DamagedPage):
            await db.read("SELECT * FROM servers")
        with pytest.raises(DamagedPage):
            await settings.prefer(db, 1, settings.Preferences())
    [sentence] = caplog.messages
    assert REMEDY in sentence


async def test_a_write_to_a_damaged_page_fails_no_other_in_its_batch(db):
    batches = Batches(db)
    bad, good = await asyncio.gather(
        batches.write({"DELETE FROM servers WHERE guild_id = ?": [(1,)]}),
        batches.write({"INSERT INTO facts VALUES (?, ?)": [("sky", "blue")]}),
        return_exceptions=True,
    )
    assert isinstance(bad, DamagedPage)
    assert good is None
    assert await settings.fact(db, "sky") == "blue"


async def start_and_move(path, match_ids):
    """Start the bot, and play a move in each match that it can. Returns their ids."""
    moved = set()
    async with simulation(replace(quick_settings(path), new_application=True), sprites=False) as env:
        matches = env.bot.matches
        matches.listeners.clear()  # The servers in the file do not exist in this simulation.
        for match_id in match_ids:
            try:
                match = await matches.get(match_id)
                move = match.progress.state.moves()[0]
                await matches.play(match_id, match.seats[match.turn].user_id, [move], match.revision)
            except (DamagedPage, Unreadable):
                continue
            moved.add(match_id)
    return moved


@pytest.mark.slow
async def test_with_any_page_zeroed_it_runs_the_healthy_matches_or_gives_one_sentence(
    tmp_path, locales, monkeypatch, caplog
):
    monkeypatch.setattr("bot.ui.sprites.images", dict)  # Uploading them would be most of the time of each start.
    monkeypatch.setattr(
        DiscordEvents, "_close_orphaned_matches", AsyncMock()
    )  # It would close the matches, since their server is not here.
    whole = released_copy(tmp_path / "whole.db")
    query(whole, "PRAGMA journal_mode = WAL")  # Or it would be taken for a restored copy.
    damage.add_finished_matches(whole, 12)
    pages = damage.pages_of(await upgrade(whole))
    playing = {match_id for (match_id,) in query(whole, "SELECT id FROM matches WHERE status = 'playing'")}
    pages_of_old_matches = 0
    for number, page in pages.items():
        caplog.clear()
        path = damage.write_zeroed(tmp_path / f"{number}.db", pages, number)
        holds_only_old_matches = b"old00000" in page and b"finished" in page and b"playing" not in page
        try:
            moved = await start_and_move(path, playing)
        except UnusableDatabase as error:
            [sentence] = str(error).splitlines()
            assert REMEDY in sentence, number
            assert not holds_only_old_matches, number
            continue
        assert moved, number
        assert {match_id for match_id in playing if match_id.encode() not in page} <= moved, number
        shown = [record for record in caplog.records if logs.is_worth_showing(record)]
        assert [record for record in shown if record.exc_info] == [], number
        assert len([record for record in shown if REMEDY in record.getMessage()]) <= 1, number
        if holds_only_old_matches:
            pages_of_old_matches += 1
    assert pages_of_old_matches > 0


def test_with_any_page_zeroed_a_backup_is_sound_or_is_not_made(run, tmp_path):
    pages = damage.pages_of(released_copy("whole.db"))
    refused = 0
    for number in pages:
        damage.write_zeroed(Path("games.db"), pages, number)
        status, said = run("backup", f"copy-{number}.db")
        if status == 0:
            assert query(f"copy-{number}.db", "PRAGMA integrity_check") == [("ok",)]
            continue
        refused += 1
        [sentence] = said.splitlines()
        assert status == 2
        assert REMEDY in sentence
        assert list(tmp_path.glob(f"copy-{number}.*")) == []
        assert run("check")[1].count(REMEDY) == 1
    # SQLite cannot tell that the page on which the list of emoji ends has been zeroed.
    assert refused == len(pages) - 1


@pytest.mark.parametrize("upgraded", [False, True])
async def test_a_whole_database_of_either_schema_is_playable(tmp_path, upgraded):
    path = released_copy(tmp_path / "a.db")
    if upgraded:
        await upgrade(path)
    inspection.require_playable(path)
    zero_roots(path, "matches")
    with pytest.raises(UnusableDatabase, match=REMEDY):
        inspection.require_playable(path)
