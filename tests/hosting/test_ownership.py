"""What a program that calls `create_bot` gets. `tests/process` covers the command."""

import pytest

from bot.hosting.safeguards.ownership import WrongApplication
from tests.club import quick_settings, simulation
from tests.hosting.damage import execute, query, released_copy

LIVE = "SELECT id FROM matches WHERE ended_at IS NULL"


async def test_a_database_that_names_another_application_is_refused_and_not_upgraded(tmp_path, locales):
    path = released_copy(tmp_path / "a.db")
    execute(path, "INSERT INTO facts VALUES ('application', '123')")
    before = path.read_bytes()
    with pytest.raises(WrongApplication, match="belongs to application 123"):
        async with simulation(quick_settings(path)):
            pass
    assert path.read_bytes() == before


async def test_so_is_one_that_only_seems_anothers(tmp_path, locales):
    path = released_copy(tmp_path / "a.db")
    live = query(path, LIVE)
    with pytest.raises(WrongApplication, match="seems to belong"):
        async with simulation(quick_settings(path), sprites=False):
            pass
    assert query(path, LIVE) == live
