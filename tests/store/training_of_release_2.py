"""How `released/2-training.db` was written. It runs only in a checkout of release 2, as a module of its `tests.store`.

`python -m tests.store.training_of_release_2 FILE`
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

import pytest

from bot.store.backup import backup
from rules_engine import puzzles
from tests import simulator, solitary
from tests.club import Club, buttons, quick_settings, simulation
from tests.features.training import test_puzzle
from tests.features.training.test_puzzle import DAY, fail, solve
from tests.features.training.test_reviewing import pass_up_the_win


def today(club, game):
    return puzzles.daily(game, club.env.now().date())


async def play(club):
    """Returns each open panel, with its person."""
    await club.style("unicode")
    for _ in range(2):
        await solve(club, club.ann, "monster")
        await club.env.advance_time(DAY)
    panels = {}
    for game in ("lbf", "monster"):
        panel = await club.slash(club.ann, "puzzle", game=game)
        await solitary.play(club, club.ann, panel, puzzles.solution(today(club, game))[0])
        panels[f"{game} puzzle"] = (club.ann, panel)
    panels["failed puzzle"] = (club.bob, await fail(club, club.bob, "monster"))
    panels["solved puzzle"] = (club.cy, await solve(club, club.cy, "lbf"))
    given_up = await club.slash(club.dee, "puzzle", game="lbf")
    await club.tap(club.dee, given_up, "Give up")
    panels["solution"] = (club.dee, given_up)
    panels["practice"] = (club.eve, await club.slash(club.eve, "practice", game="monster", computer="easy"))
    player = await pass_up_the_win(club)
    for name in ("turning point", "try"):
        await club.tap(player, club.table(), "Review")
        panels[name] = (player, club.private(player)[-1])
    await club.tap(player, panels["try"][1], "Try it")
    return panels


async def main(target):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        simulator.prepare(monkeypatch, {})
        monkeypatch.setattr(test_puzzle, "today", today)
        settings = quick_settings(Path(folder, "club.db"))
        async with simulation(settings) as env:
            panels = await play(Club(env, settings))
            facts = {
                "written_at": env.now().timestamp(),
                "panels": {
                    name: {"person": who.name, "buttons": [button["custom_id"] for button in buttons(panel)]}
                    for name, (who, panel) in panels.items()
                },
            }
        backup(settings.database, target)
    target.with_suffix(".json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
