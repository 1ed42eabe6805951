"""Find, when everyone taps at once and when the bot is killed."""

import asyncio
import signal
from contextlib import closing, suppress
from random import Random

import pytest

from tests.chaos import pairing
from tests.chaos.ledger import Ledger
from tests.loopback import Fault, until
from tests.process.room import NEW_THREAD, buttons, restart, stored, table_in

PEOPLE = 30
SOUGHT = [(game, pace) for game in ("lbf", "monster") for pace in ("fast", "live", "daily")]


@pytest.fixture
def channels(discord, room):
    """Ask for it before `bot`, which must know them."""
    return [room.channel, *(discord.add_channel(room.channel.guild_id) for _ in range(2))]


async def assert_settles(discord, bot):
    with closing(Ledger(bot.database)) as ledger:
        with suppress(TimeoutError):
            await until(lambda: not discord.in_flight and not pairing.problems(discord, ledger))
        assert pairing.problems(discord, ledger) == []


@pytest.mark.slow
@pytest.mark.parametrize("delay", [0, 0.3], ids=["instant", "delayed"])
async def test_a_crowd_that_taps_at_once_is_paired_off(discord, room, channels, bot, delay):
    """Each person seeks two things, and taps half of them twice."""
    rng = Random(1)
    panels = [await room.panel(channel) for channel in channels]
    people = [discord.add_user(f"Guest {number}") for number in range(PEOPLE)]
    wishes = [(person, game, pace) for person in people for game, pace in rng.sample(SOUGHT, 2)]
    questions = [await room.ask(person, rng.choice(panels), game) for person, game, _ in wishes]
    taps = [
        (person, question, room.pace_button(question, pace))
        for (person, _, pace), question in zip(wishes, questions, strict=True)
    ]
    taps += rng.sample(taps, len(taps) // 2)
    rng.shuffle(taps)

    discord.reply_delay = delay
    await asyncio.gather(*[discord.click(*tap).reply() for tap in taps])
    await assert_settles(discord, bot)

    seats = stored(
        bot, "SELECT user_id, game, pace FROM seats, players, matches ON players.id = player AND matches.id = match_id"
    )
    seeks = stored(bot, "SELECT user_id, game, pace FROM seeks JOIN players ON players.id = player")
    granted = seats + seeks
    wished = {(person.id, game, pace) for person, game, pace in wishes}
    assert len(granted) == len(set(granted))
    assert set(granted) <= wished
    in_a_quick_game = {user_id for user_id, _, pace in seats if pace != "daily"}
    for user_id, _, pace in wished - set(granted):
        assert pace != "daily"
        assert user_id in in_a_quick_game
    assert len(discord.threads) == stored(bot, "SELECT count(*) FROM matches")[0][0]
    assert not discord.limits.refused


@pytest.mark.slow
async def test_a_seek_survives_a_kill(discord, room, bot):
    await room.find(room.ann)
    await bot.stop(signal.SIGKILL)
    await restart(discord, bot)
    assert not discord.threads
    await room.find(room.bob)
    await assert_one_game_in_one_thread(discord, room, bot)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "fault"),
    [
        (NEW_THREAD, Fault(status=500, after=60)),
        (NEW_THREAD, Fault(after=60)),
        ("POST channels/*/messages", Fault(status=500, after=60)),
    ],
    ids=["before the thread is made", "before Discord says that it is", "before the table"],
)
async def test_a_kill_between_pairing_and_posting_gives_one_game(discord, room, bot, route, fault):
    discord.fault = lambda request: fault if request.route == route else None
    await room.find(room.ann)
    await room.find(room.bob)
    await until(lambda: discord.bot_requests[route])
    await bot.stop(signal.SIGKILL)
    assert all(map(pairing.is_empty, discord.threads))
    discord.fault = lambda request: None
    await restart(discord, bot)
    await assert_one_game_in_one_thread(discord, room, bot)


@pytest.mark.slow
@pytest.mark.parametrize("applied", [False, True], ids=["lost", "unconfirmed"])
@pytest.mark.parametrize("status", [502, 503], ids=["repeated by discord.py", "raised"])
async def test_a_failed_request_for_a_thread_leaves_none_empty(discord, room, bot, status, applied):
    left = [Fault(status=status, applied=applied)]
    discord.fault = lambda request: left.pop() if left and request.route == NEW_THREAD else None
    await room.find(room.ann)
    await room.find(room.bob)
    await until(lambda: any(map(table_in, discord.threads)))
    await assert_settles(discord, bot)
    assert len([thread for thread in discord.threads if not thread.archived]) == 1


async def assert_one_game_in_one_thread(discord, room, bot):
    table = await until(lambda: discord.threads and table_in(discord.threads[-1]))
    [thread] = discord.threads
    await until(lambda: room.both_were_told("has started", thread))
    await room.move(table)
    assert thread.name == "Ann v Bob · Little Big Fish"
    assert [each for each in thread.messages.values() if buttons(each, "more")] == [table]
    assert stored(bot, "SELECT channel_id, revision FROM matches") == [(thread.id, 1)]
    assert stored(bot, "SELECT * FROM seeks") == []
