"""Two things at once have exactly one winner, whichever comes first."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.hosting.commands.check import replays
from bot.matches.actions.lobby import Request
from bot.matches.model.progress import Progress
from bot.matches.model.values import Person, Place
from bot.runtime.refusal import Refusal
from bot.store import database, matches as store
from bot.store.errors import StoreError
from tests.diagrams import lbf

pytestmark = pytest.mark.unabridged

PEOPLE = [Person(number, f"p{number}") for number in range(1, 6)]
HERE = Place(1, 1)


@pytest.fixture(params=[1, -1], ids=["in order", "reversed"])
def race(request):
    async def run(*actions):
        results = await asyncio.gather(*actions[:: request.param], return_exceptions=True)
        assert not [each for each in results if isinstance(each, Exception) and not isinstance(each, Refusal)]
        assert sum(not isinstance(each, Refusal) for each in results) == 1

    return run


async def playing(matches, position=None, overdue=False):
    match = await matches.join((await matches.open(HERE, PEOPLE[0], Request("lbf"))).id, PEOPLE[1])
    async with matches.changing(match.id) as match:
        match.clock = match.clock._replace(overdue=overdue)
        match.progress = Progress(position) if position else match.progress
    return match, [seat.user_id for seat in match.seats]


async def test_a_double_click_plays_once(matches, race):
    match, (first, _) = await playing(matches)
    await race(*(matches.play(match.id, first, ["start:a1,c1,d1"], 0) for _ in range(2)))
    assert (await matches.get(match.id)).revision == 1
    assert await replays(matches, match.id)


async def test_two_legal_steps_from_one_board_play_one(matches, race):
    match, (first, _) = await playing(matches, lbf("Sd1,Sd4"))
    await race(matches.play(match.id, first, ["d1-c1"], 0), matches.play(match.id, first, ["d4-c4"], 0))


async def test_two_starts_in_a_channel(matches, race):
    await race(matches.open(HERE, PEOPLE[0], Request("lbf")), matches.open(HERE, PEOPLE[1], Request("monster")))


@pytest.mark.parametrize(("game", "seats"), [("lbf", 2), ("monster", 4)])
async def test_two_people_take_the_last_seat(matches, race, game, seats):
    match = await matches.open(HERE, PEOPLE[0], Request(game))
    for person in PEOPLE[1 : seats - 1]:
        await matches.join(match.id, person)
    await race(matches.join(match.id, PEOPLE[3]), matches.join(match.id, PEOPLE[4]))
    assert len((await matches.get(match.id)).seats) == seats


async def test_a_move_against_a_claim(matches, race):
    match, (first, second) = await playing(matches, lbf("Sd1"), overdue=True)
    await race(matches.play(match.id, first, ["d1-c1"], 0), matches.claim(match.id, second, 0))


async def test_a_winning_move_against_a_resignation_is_counted_once(matches, race):
    match, (first, second) = await playing(matches, lbf("Sc4", "Sd4"))
    await matches.db.write("UPDATE matches SET start = ?", (str(match.state),))
    for _ in range(2):
        await matches.play(match.id, first, ["c4-c3", "c3-c4"], None)
        await matches.play(match.id, second, ["d4-d3", "d3-d4"], None)
    await race(matches.play(match.id, first, ["c4-d4"], 8), matches.resign(match.id, first))
    [(wins, losses)] = await matches.db.read("SELECT sum(wins), sum(losses) FROM tallies WHERE against = 'people'")
    assert wins == 1
    assert losses == 1


async def fill_up(matches, person, count):
    """Seat `person` in `count` matches, each opened by someone else."""
    for number in range(100, 100 + count):
        match = await matches.open(Place(1, number), Person(number, "p"), Request("lbf"))
        await matches.join(match.id, person)


@pytest.mark.parametrize("other_way_in", ["challenge", "lobby", "start"])
async def test_two_ways_into_a_twenty_fifth_match(matches, race, other_way_in):
    busy = PEOPLE[0]
    await fill_up(matches, busy, 24)
    challenge = await matches.open(HERE, PEOPLE[1], Request("lbf", busy))
    if other_way_in == "start":
        other = matches.open(Place(1, 2), busy, Request("lbf"))
    else:
        request = Request("lbf", busy) if other_way_in == "challenge" else Request("monster")
        other = matches.join((await matches.open(Place(1, 2), PEOPLE[2], request)).id, busy)
    await race(matches.join(challenge.id, busy), other)
    assert await store.count_of_person(matches.db, busy.user_id) == 25


async def test_a_wish_for_a_rematch_does_not_seat_someone_in_a_twenty_sixth_match(matches):
    match, _ = await playing(matches)
    await matches.resign(match.id, PEOPLE[0].user_id)
    await matches.rematch(match.id, PEOPLE[0])
    await fill_up(matches, PEOPLE[0], 25)
    with pytest.raises(Refusal, match="no_room_for"):
        await matches.rematch(match.id, PEOPLE[1])
    assert await store.count_of_person(matches.db, PEOPLE[0].user_id) == 25


async def test_a_computers_answer_to_an_old_position_is_dropped(matches):
    match, (first, _) = await playing(matches, lbf("Sd1,Sd4"))
    await matches.play(match.id, first, ["d1-c1"], 0)
    with pytest.raises(Refusal, match="stale"):
        await matches.play_for_computer(match.id, "d4-c4", 0)


async def test_a_queue_behind_a_locked_database_is_refused_not_left_waiting(matches, monkeypatch):
    monkeypatch.setattr(database, "WRITE_WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(matches.db.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        opens = [matches.open(Place(1, n), Person(n, "p"), Request("lbf")) for n in range(1, 40)]
        results = await asyncio.gather(*opens, return_exceptions=True)
    assert {type(result) for result in results} == {StoreError}
    assert sum("waiting" in str(result) for result in results) > 30
    assert (await matches.open(HERE, PEOPLE[0], Request("lbf"))).live


async def test_a_cancelled_write_leaves_no_transaction_open(matches):
    async def interrupted():
        async with matches.db.transaction() as transaction:
            await transaction.write("INSERT INTO facts VALUES ('half', 'written')")
            asyncio.current_task().cancel()
            await asyncio.sleep(0)

    await asyncio.gather(interrupted(), return_exceptions=True)
    await matches.open(HERE, PEOPLE[0], Request("lbf"))
    assert await matches.db.read("SELECT * FROM facts") == []


async def test_moves_at_once_share_a_commit_and_a_damaged_log_fails_only_its_own(matches):
    found = [await matches.open(Place(1, n), Person(n, "p"), Request("lbf", computer="easy")) for n in range(1, 21)]
    await matches.db.write("INSERT INTO log VALUES (?, 2, 0, 'move', 'in the way')", (found[0].id,))
    for match in found:
        await matches.play_for_computer(match.id, "start:a1,c1,d1", 0)
        async with matches.changing(match.id) as moved:
            moved.seats = tuple(seat._replace(moved=True) for seat in moved.seats)
    statements = []
    await matches.db._connections[0].set_trace_callback(statements.append)

    async def everyone(some):
        plays = [matches.play_for_computer(match.id, "start:a6,c6,d6", 1) for match in some]
        return [type(result).__name__ for result in await asyncio.gather(*plays, return_exceptions=True)]

    assert await everyone(found[10:]) == ["Match"] * 10
    assert statements.count("COMMIT") < 10
    assert await everyone(found[9::-1]) == ["Match"] * 9 + ["IntegrityError"]
    assert [(await matches.get(match.id)).revision for match in found] == [1] + [2] * 19
