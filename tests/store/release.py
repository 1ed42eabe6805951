"""Write the released database for the current schema, by playing, and the facts that it must go on giving.

`python -m tests.store.release [FILE]`
"""

import asyncio
import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from bot.features.training.tries import PUZZLE
from bot.matches import private
from bot.matches.results import standings
from bot.store import matches as store
from bot.store.backup import backup
from bot.store.migrations import MIGRATIONS
from bot.ui.routes import Action, Route
from rules_engine import puzzles
from tests import simulator
from tests.club import Club, quick_settings, simulation
from tests.schemas import walk

RELEASED = Path(__file__).with_name("released")


def versions():
    """Of the schema, in the files that have been released."""
    return sorted(int(path.stem) for path in RELEASED.glob("*.db") if path.stem.isdigit())


@cache
def _scratch():
    return tempfile.TemporaryDirectory()


@cache
def current():
    """What this release would write. It is made once, in a process of its own, and must not be changed."""
    target = Path(_scratch().name, "current.db")
    subprocess.run([sys.executable, "-m", "tests.store.release", target], cwd=RELEASED.parents[2], check=True)
    return target


def standing(match):
    return [match.status, match.progress and str(match.progress.state)]


async def rows_kept(db):
    """How many rows each table has, of those that starting the bot leaves as they are."""
    tables = "puzzles extra_puzzles puzzle_solvers exercises blocks own_settings events event_entrants seeks ratings"
    tables += " absences event_removals puzzle_sharers"
    return {table: (await db.read(f"SELECT count(*) FROM {table}"))[0][0] for table in tables.split()}


async def play(club):
    await club.fish()
    await club.play_out()
    await club.monsters(3, scatter=True)
    await club.play_out()
    await club.fish(pace="slow", last_fish_loses=True)
    while not (await club.match()).progress.undoable():
        await club.tap_something()
    await club.tap((await club.seated())[(await club.match()).turn], club.table(), "Undo")
    await club.offer(club.ann, "Offer a draw")
    four, alone, lobby = (club.guild.create_text_channel(name) for name in ("four", "alone", "lobby"))
    await club.monsters(4, channel=four)
    await club.slash(club.cy, "lbf start", alone, computer="easy")
    await club.slash(club.dee, "monster start", lobby, opponent=club.eve, computer="hard")
    for _ in range(9):
        await club.tap_something(four)
        await club.tap_something(alone)
    friends = club.away(simulator.Away.FRIENDS)
    await friends.fish()
    await friends.play_turns(1)
    await club.slash(club.dee, "practice", game="lbf", computer="easy")
    await club.slash(club.cy, "learn", game="lbf")
    await club.tap(club.mod, await club.slash(club.mod, "settings", lobby), "Announce it here")
    solved = await solve_puzzle(club, club.eve)
    await club.tap(club.eve, solved, "Share")
    await club.tap(club.eve, solved, "Another")
    await club.slash(club.bob, "puzzle", game="lbf")
    await join_in(club, club.guild.create_text_channel("club"))
    await keep_going(club, club.guild.create_text_channel("later"))
    await club.bot.delivery.styles.change(club.guild.id, lambda old: old._replace(style="unicode", language="pt-BR"))


async def keep_going(club, channel):
    """What a small server has: an absence, an event on the calendar, and boards of one's own."""
    me = await club.slash(club.bob, "me")
    for label in ("Away", "3"):
        await club.tap(club.bob, me, label)
    arena = await club.slash(club.mod, "event arena", channel, game="monster", at="friday 20:00", zone="Europe/Berlin")
    await club.tap(club.dee, arena, "Join")
    await club.mod.select(await club.tap(club.mod, arena, "Remove"), [club.dee])
    await club.slash(club.ann, "practice", game="monster", computer="nobody")
    await club.slash(club.eve, "practice", game="monster", computer="easy")
    await play_to_the_end(club, await private.latest(club.bot.matches, club.eve.id, ["practice"]), club.eve)


async def play_to_the_end(club, match, who):
    while (match := await club.bot.matches.get(match.id)).live:
        if match.is_turn_of(who.id):
            await club.bot.matches.play(match.id, who.id, [club.rng.choice(match.state.moves())], match.revision)
        await club.env.settle()


async def join_in(club, channel):
    """What a club has besides its games."""
    await club.find(club.dee, await club.slash(club.mod, "play", channel), "Go Monster!", "Daily")
    await club.block(club.eve, club.cy)
    await club.tap(club.cy, await club.slash(club.cy, "me"), "Text")
    league = await club.slash(club.mod, "event league", channel, game="lbf")
    for person in (club.ann, club.bob):
        await club.tap(person, league, "Join")


async def solve_puzzle(club, who):
    matches = club.bot.matches
    panel = await club.slash(who, "puzzle", game="monster")
    match = await private.latest(matches, who.id, [PUZZLE])
    for move in puzzles.solution(puzzles.daily("monster", club.env.now().date())):
        match = await matches.get(match.id)
        if match.playing and move in match.state.moves():  # The bot has played any forced move by itself.
            await club.forge(who, panel, str(Route(Action.PLAY, match.id, match.revision, move)))
    assert await matches.db.read("SELECT 1 FROM puzzles WHERE result = 'solved'")
    return panel


async def main(target):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        simulator.prepare(monkeypatch, {})
        settings = quick_settings(Path(folder, "club.db"))
        async with simulation(settings) as env:
            club = Club(env, settings)
            matches = env.bot.matches
            await play(club)
            found = [await matches.get(match_id) for match_id in await store.every_id(matches.db)]
            sent = [
                request.json.get("data", request.json) for request in env.http_requests if type(request.json) is dict
            ]
            ids = [part["custom_id"] for body in sent for part in walk(body.get("components", ())) if part["type"] == 2]
            leaders = await standings.leaders(matches.db, club.guild.id, "lbf", 0, now=0)
            facts = {
                "server": club.guild.id,
                "matches": {match.id: standing(match) for match in found},
                "leaders": [[name, rating.number] for _, name, rating in leaders.rows],
                "settings": env.bot.delivery.styles.chosen(club.guild.id),
                "rows": await rows_kept(matches.db),
                "buttons": sorted({custom_id.split(":")[3]: custom_id for custom_id in ids}.values()),
            }
        backup(settings.database, target)
    target.with_suffix(".json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else RELEASED / f"{len(MIGRATIONS)}.db"))
