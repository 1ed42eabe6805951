"""What is left of an erased person: no name on any message, and sanctions that lead to nothing else."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.matches.model.values import Posted
from tests import simulator
from tests.club import text
from tests.features.events.evening import DAY, HOUR
from tests.features.training.test_daily_post import posts, turn_on
from tests.features.training.test_puzzle import solve


def naming(club, name, channel=None):
    return [text(message) for message in club.public(channel) if name in text(message)]


async def test_a_block_and_a_bar_stay_but_do_not_keep_the_persons_number(club):
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)
    await club.block(club.ann, club.bob)
    await club.bar(club.bob)
    numbers = {row[0] for row in await club.bot.db.read("SELECT id FROM players WHERE name = 'Bob'")}
    await club.erase(club.bob)
    subjects = [row[0] for row in await club.bot.db.read("SELECT subject FROM blocks UNION SELECT subject FROM bars")]
    assert len(subjects) == 2
    assert numbers.isdisjoint(subjects)
    assert "barred" in text(await club.slash(club.bob, "lbf start"))
    me = await club.slash(club.ann, "me")
    await club.tap(club.ann, me, "Unblock Former player")
    assert await club.bot.db.read("SELECT * FROM blocks") == []


async def test_erasing_does_not_lift_a_removal_from_a_lobby(club):
    table = await club.slash(club.ann, "monster start")
    await club.tap(club.bob, table, "Join")
    await club.tap(club.ann, table, "Remove Bob")
    await club.erase(club.bob)
    await club.tap(club.bob, table, "Join")
    assert "no seat for you" in text(club.private(club.bob)[-1])


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_erasing_does_not_lift_the_pause_after_a_decline(club, who):
    await club.tap(club.bob, await club.slash(club.ann, "lbf start", opponent=club.bob), "Decline")
    await club.erase(getattr(club, who))
    table = await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert club.pings() == []
    await club.tap(club.ann, table, "Cancel")
    await club.env.advance_time(HOUR + 1)
    await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert len(club.pings()) == 1


@pytest.mark.sweep
@pytest.mark.usefixtures("both_speeds")
async def test_a_leaderboard_and_a_game_that_others_shared_lose_the_name(club):
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)
    await club.tap(club.cy, club.table(), "Share")
    await club.tap(club.cy, await club.slash(club.cy, "leaderboard"), "Share")
    assert len(naming(club, "Ann")) == 3
    await club.env.advance_time(DAY)
    await club.restart()
    await club.erase(club.ann)
    assert naming(club, "Ann") == []
    assert len(naming(club, "Bob")) == 3
    await club.erase(club.bob)
    assert naming(club, "Bob") == []


async def test_a_shared_message_loses_the_name_after_an_outage_and_a_restart(club, monkeypatch):
    await club.fish()
    await club.slash(club.mod, "end")
    assert naming(club, "Mod")

    async def refuse(route, body, send):
        raise simulator.error(503)

    with monkeypatch.context() as patch:
        simulator.intercept(patch, refuse)
        await club.erase(club.mod)
    assert naming(club, "Mod")
    await club.restart()
    assert naming(club, "Mod") == []


@pytest.mark.parametrize("is_announced", [False, True])
async def test_a_puzzle_result_of_an_earlier_day_loses_the_name(club, is_announced):
    if is_announced:
        await turn_on(club)
    panel = await solve(club, club.ann, "monster")
    await club.tap(club.ann, panel, "Share")
    for _ in range(2):
        await club.bob.send(club.channel, "So that the post is kept")
        await club.env.advance_time(DAY)
    assert len(naming(club, "Ann")) == 1 + is_announced
    await club.erase(club.ann)
    assert naming(club, "Ann") == []
    assert len(posts(club)) == 3 * is_announced


@pytest.mark.slow
async def test_every_table_loses_the_name_however_old(club):
    for _ in range(52):
        await club.tap(club.ann, await club.slash(club.ann, "lbf start"), "Cancel")
        await club.env.advance_time(10)
    assert len(naming(club, "Ann")) == 52
    await club.erase(club.ann)
    await club.env.advance_time(60)
    assert naming(club, "Ann") == []


async def test_a_thread_is_never_renamed_to_a_persons_name(club):
    panel = await club.slash(club.mod, "play")
    for who in club.people[:3]:
        await club.find(who, panel, "Go Monster!")
    await club.env.advance_time(61)
    await club.erase(club.ann)
    names = [
        request.json["name"]
        for request in club.env.http_requests
        if request.method == "PATCH" and "name" in (request.json or {})
    ]
    assert names == ["Go Monster!"]


@pytest.mark.parametrize("pace", ["live", "daily"])
async def test_the_opponent_is_pinged_when_an_erasure_ends_their_game(club, pace):
    await club.fish(pace=pace)
    await club.erase(club.ann)
    [ping] = club.pings()
    assert simulator.pinged(ping) == {club.bob.id}
    assert "is over" in text(ping)


async def test_the_export_writes_discords_ids_as_text(club):
    thread = await club.pair()
    export = await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    assert json.loads(club.file(export))["thread_names"][0]["thread_id"] == str(thread.id)


async def test_erased_tables_are_deleted_one_at_a_time(club, monkeypatch):
    await club.fish()
    match = await club.bot.matches.in_channel(club.channel.id)
    steps = []

    async def delete(transport, message_id):
        steps.append("begun")
        await asyncio.sleep(0)
        steps.append("done")

    monkeypatch.setattr("bot.gateway.transport.Transport.delete", delete)
    for table_id in (1, 2, 3):
        club.bot.delivery.table_sync.remove(replace(match, posted=Posted(table_id)))
    await club.env.advance_time(1)
    assert steps == ["begun", "done"] * 3
