"""Each file in `released/` was written by a release, and is never rewritten. Every later one must play on from it.

`python -m tests.store.release` writes the file for a new schema version.
"""

import json
import shutil
from pathlib import Path

import pytest

from bot.hosting.check import replays
from bot.matches import standings
from bot.store import matches as store
from bot.store.migrations import MIGRATIONS
from bot.ui import routes
from tests.club import quick_settings

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
def version(request):
    return request.param


@pytest.fixture
def bot_settings(tmp_path, version):
    return quick_settings(shutil.copy(RELEASED / f"{version}.db", tmp_path))


@pytest.fixture
def keep_matches(monkeypatch):
    """The servers in the file do not exist in this simulation, and the bot would close their matches."""

    async def nothing_gone(*_):
        return False

    monkeypatch.setattr("bot.cogs.watching.Watching._is_gone", nothing_gone)
    monkeypatch.setattr("bot.display.backlog.Backlog.remind", lambda self, match_id, seconds=0: self.of(match_id))


async def test_it_opens_whole_and_plays_on(keep_matches, env, version):
    matches, facts = env.bot.matches, json.loads((RELEASED / f"{version}.json").read_text())
    found = {match_id: await matches.get(match_id) for match_id in await store.every_id(matches.db)}
    assert {i: [m.status, m.progress and str(m.progress.state)] for i, m in found.items()} == facts["matches"]
    leaders = await standings.leaders(matches.db, facts["server"], "lbf", 0)
    assert [[name, rating.number] for _, name, rating in leaders.rows] == facts["leaders"]
    assert list(env.bot.stage.looks.chosen(facts["server"])) == facts["settings"]
    assert {routes.decode(custom_id).action for custom_id in facts["buttons"]} <= env.bot.router.buttons.keys()
    matches.listeners.clear()  # Nothing is shown, and the test plays for the computers.
    for match in found.values():
        while match.playing:
            move = matches.rng.choice(match.progress.state.moves())
            if user_id := match.seats[match.turn].user_id:
                match, _ = await matches.play(match.id, user_id, [move], match.revision)
            else:
                match = await matches.play_for_computer(match.id, move, match.revision)
        assert await replays(matches, match.id)
