"""The match that a move has just saved is drawn without a query. It must never stand in for a newer row."""

import asyncio
import sys

import pytest

from bot.matches.model.errors import Stale
from bot.runtime.refusal import Refusal
from bot.store import people, servers
from tests.diagrams import lbf

MOVE_IN_ANOTHER_PROCESS = """
import asyncio, random, sys, time
from pathlib import Path
from bot.matches.service import Matches
from bot.store.database import Database

async def main(path, match_id, user_id):
    async with Database(Path(path)) as db:
        await Matches(db, time.time, random.Random()).play(match_id, int(user_id), ["f1-d1"], None)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
async def held(club):
    """A match that has just been saved, and that its handler still holds, as it does while Discord is slow."""
    players = await club.fish(lbf("Sd1"))
    await club.to_and_fro(players, 2)
    match, _ = await club.bot.matches.play((await club.match()).id, players[0].id, ["d1-f1"], None)
    assert await club.bot.matches.get_to_draw(match.id) is match
    return match


async def test_it_does_not_outlive_an_erasure(club, held):
    await club.erase(club.bob)
    drawn = await club.bot.matches.get_to_draw(held.id)
    assert {(seat.user_id, seat.name) for seat in drawn.seats} == {(club.ann.id, "Ann"), (None, "")}


async def test_it_does_not_outlive_a_change_of_name(club, held):
    await people.rename(club.bot.db, club.guild.id, club.bob.id, "Robert")
    assert {seat.name for seat in (await club.bot.matches.get_to_draw(held.id)).seats} == {"Ann", "Robert"}


async def test_it_does_not_outlive_the_deletion_of_its_server(club, held):
    await servers.delete(club.bot.db, club.guild.id, now=held.created_at + 1)
    with pytest.raises(Refusal, match="unknown_match"):
        await club.bot.matches.get_to_draw(held.id)


async def test_a_later_move_takes_its_place(club, held):
    later, _ = await club.bot.matches.play(held.id, held.seats[0].user_id, ["f1-d1"], None)
    assert await club.bot.matches.get_to_draw(held.id) is later


async def test_it_is_not_saved_over_a_move_that_another_process_has_made(club, held):
    mover = held.seats[0].user_id
    arguments = (MOVE_IN_ANOTHER_PROCESS, club.bot.db.path, held.id, str(mover))
    assert await (await asyncio.create_subprocess_exec(sys.executable, "-c", *arguments)).wait() == 0
    with pytest.raises(Stale):
        await club.bot.matches.play(held.id, mover, ["f1-f2"], held.revision)
    await club.bot.matches.note_aid(held.id)
    stored = await club.match()
    assert stored.revision == held.revision + 1
    assert (await club.bot.matches.full_history(stored)).moves[-2:] == ["d1-f1", "f1-d1"]
