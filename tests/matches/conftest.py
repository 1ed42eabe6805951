from random import Random

import pytest

from bot.matches.service import Matches
from bot.store.database import Database


@pytest.fixture
async def matches(tmp_path):
    db = Database(tmp_path / "matches.db")
    await db.open()
    yield Matches(db, lambda: 1000.0, Random(1))
    await db.close()
