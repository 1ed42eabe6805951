"""What a click and an idle worker cost, counted and not timed."""

import aiosqlite
import pytest

from bot.client import RATE_LIMITS_KEPT, create_bot
from bot.config import Settings
from bot.runtime.background_worker import IDLE_SECONDS
from tests.club import buttons
from tests.delivery.seeing import revision
from tests.diagrams import lbf


def count_trips(monkeypatch):
    """From now on, list the connection of each trip to a database's thread."""
    trips = []
    execute = aiosqlite.Connection._execute

    def counted(connection, function, *arguments):
        trips.append(connection)
        return execute(connection, function, *arguments)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", counted)
    return trips


async def test_a_move_on_the_table_is_one_read_and_one_write(club, monkeypatch):
    people = await club.fish(lbf("Sd1"))
    await club.to_and_fro(people, 1)
    match = await club.match()
    trips = count_trips(monkeypatch)
    await club.forge(people[0], club.table(), f"1:{match.id}:{match.revision}:play:d1-f1")
    assert trips == [club.bot.db._reader, club.bot.db._writer]
    assert buttons(club.table(), "undo")


async def test_so_is_a_move_in_a_panel_which_the_table_and_the_other_panel_follow(club, monkeypatch):
    people = await club.monsters()
    await club.play_turns(2)
    panels = [await club.slash(who, "hand") for who in people]
    match = await club.match()
    move = f"1:{match.id}:{match.revision}:play:{match.state.moves()[0]}"
    trips = count_trips(monkeypatch)
    await club.forge(people[match.turn], panels[match.turn], move)
    assert trips == [club.bot.db._reader, club.bot.db._writer]
    assert {revision(message) for message in (club.table(), *panels)} == {(await club.match()).revision}


@pytest.mark.unabridged
async def test_the_background_worker_ends_when_idle_and_comes_back_when_needed(club):
    first, _ = await club.fish()
    workers = club.bot.delivery.worker.pool.workers
    for _ in range(2):
        await club.tap(first, club.table(), "Zoom")
        await club.env.advance_time(IDLE_SECONDS - 10)
        assert len(workers) == 1
    [worker] = workers
    await club.env.advance_time(11)
    assert workers == set()
    assert await worker.wait() is not None
    await club.tap(first, club.table(), "Zoom")
    assert club.file(club.private(first)[-1]).startswith(b"\x89PNG")


async def test_the_rate_limits_of_only_the_latest_channels_are_kept(tmp_path):
    http = create_bot(Settings(tmp_path / "bot.db")).http
    limits = [http.get_ratelimit(f"edit:{channel_id}") for channel_id in range(RATE_LIMITS_KEPT + 1)]
    assert http.get_ratelimit("edit:1") is limits[1]
    assert http.get_ratelimit("edit:0") is not limits[0]
