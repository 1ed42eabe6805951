"""Interactions that are all on the wire before the bot has answered any."""

import asyncio

import pytest

from tests.loopback import Fault, until
from tests.process.room import buttons, revision, spoil, stored


@pytest.fixture(params=[0, 0.3], ids=["instant", "delayed"], autouse=True)
def reply_delay(request, discord, bot):
    """Every race is also run with each of Discord's replies taking 300 ms."""
    discord.reply_delay = request.param


async def public_replies(interactions):
    return [reply for reply in await asyncio.gather(*(each.result() for each in interactions)) if not reply.viewer]


@pytest.mark.sweep
async def test_a_double_click_plays_once(room, bot):
    table = await room.duel()
    assert await public_replies([room.tap(table) for _ in range(5)]) == [table] * 5
    assert stored(bot, "SELECT count(*) FROM log") == [(1,)]
    assert revision(table) == 1


@pytest.mark.slow
async def test_of_two_starts_in_a_channel_one_goes_to_a_thread(discord, room, bot):
    starts = [
        discord.command(room.ann, room.channel, "lbf start"),
        discord.command(room.bob, room.channel, "monster start"),
    ]
    assert len(await public_replies(starts)) == 1
    thread = await until(lambda: next((each for each in discord.threads if each.messages), None))
    assert discord.threads == [thread]
    assert stored(bot, "SELECT channel_id FROM matches ORDER BY channel_id") == [(room.channel.id,), (thread.id,)]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats"), [("lbf", 2), ("monster", 4)])
async def test_the_last_seat_goes_to_one_person(discord, room, bot, game, seats):
    table = await discord.command(room.ann, room.channel, f"{game} start").reply()
    joins = [discord.click(discord.add_user(f"Guest {n}"), table, buttons(table, "join")[0]) for n in range(6)]
    assert len(await public_replies(joins)) == seats - 1
    assert stored(bot, "SELECT count(DISTINCT player), count(*) FROM seats") == [(seats, seats)]


@pytest.mark.slow
async def test_a_reply_that_lands_after_a_later_one_is_painted_over(discord, room, bot):
    table = await room.duel()
    first = buttons(table, "play")[0]
    drawn = []
    discord.watchers.append(lambda message: message is table and drawn.append(revision(table)))
    slow = room.tap(table)
    overtaken = asyncio.Event()
    waiting = spoil(discord, slow, Fault(held_until=overtaken))
    await until(lambda: not waiting)
    await discord.click(room.ann, table, first).reply()  # A stale button brings the current board.
    await room.move(table)
    overtaken.set()
    await slow.reply()
    await until(lambda: not discord.in_flight and revision(table) == 2, 10)
    assert drawn[-3:] == [2, 1, 2]


@pytest.mark.slow
@pytest.mark.parametrize("fault", [Fault(status=404), Fault(status=502, applied=True)], ids=["lost", "unconfirmed"])
async def test_a_move_whose_reply_fails_stands_and_is_shown(discord, room, bot, fault):
    table = await room.duel()
    edits = discord.interaction_requests.total()
    spoil(discord, room.tap(table), fault)
    await until(lambda: discord.interaction_requests.total() > edits + 1 and revision(table) == 1, 10)
    await room.move(table)
    assert stored(bot, "SELECT revision FROM matches") == [(2,)]
