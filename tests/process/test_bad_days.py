"""Nobody pays for Discord's bad days: an outage, a global limit, a hidden channel, or a crash during a post."""

import asyncio
import signal
from contextlib import suppress

import pytest

from bot.matches.jobs.timekeeper import OUTAGE_GRACE_SECONDS
from bot.runtime.time import DAY, MINUTE
from bot.store.threads import ARCHIVE_AFTER_SECONDS
from tests.hosting.damage import execute
from tests.loopback import Fault, clock, until
from tests.process.portal import command
from tests.process.room import Room, awaits_a_person, buttons, restart, stored, table_in

pytestmark = pytest.mark.slow

SEND = "POST channels/*/messages"
OUTAGE = 6 * MINUTE
RECOVERY = 70
"""Seconds: the bot tries again within a minute."""
ENDINGS = "SELECT ending FROM matches WHERE ended_at"
ENTRANTS = "SELECT state FROM event_entrants"


@pytest.fixture
def target():
    return clock.TARGET


async def comes_true(condition, seconds=10):
    with suppress(TimeoutError):
        return await until(condition, seconds)
    return False


async def press(discord, user, message, action):
    return await discord.click(user, message, buttons(message, action)[0]).result()


async def play_turn(room, table, players=()):
    """`players` are those who may be on turn, if they are not Ann and Bob."""

    def mover():
        return next(each for each in players or (room.ann, room.bob) if f"➜ **{each.name}**" in table.text)

    player = mover()
    while not table.deleted and mover() == player:
        await press(room.discord, player, table, "play" if buttons(table, "play") else "look")


async def start_event(room, kind, entrants, games):
    """Returns its tables, once their clocks run."""
    discord = room.discord
    event = await discord.command(entrants[0], room.channel, f"event {kind}", game="lbf").result()
    for entrant in entrants:
        await press(discord, entrant, event, "event_join")
    await press(discord, entrants[0], event, "event_start")
    await until(lambda: len(list(filter(table_in, discord.threads))) == games)
    return list(map(table_in, discord.threads))


async def sit_out_an_outage(discord, bot):
    await asyncio.sleep(1)  # So that no request is under way, whose failure would tell the bot.
    discord.api_is_down = True
    await bot.skip_in_steps(OUTAGE)
    discord.api_is_down = False


def banks(bot):
    [(written,)] = stored(bot, "SELECT banks FROM matches")
    return [float(each) for each in written.split()]


async def test_an_outage_loses_no_rated_fast_game(discord, room, bot):
    table = await room.duel(pace="fast")
    for _ in range(6):
        await play_turn(room, table)
    before = banks(bot)
    thought = 80
    await bot.skip_in_steps(thought)

    await sit_out_an_outage(discord, bot)
    await bot.skip_in_steps(RECOVERY)

    assert stored(bot, ENDINGS) == []
    await play_turn(room, table_in(room.channel))
    charged = sum(before) + 10 - sum(banks(bot))
    assert charged >= MINUTE - 5  # Discord took the turn's ping after a minute.
    assert charged <= thought + RECOVERY + 30


async def test_an_outage_forfeits_nobody_in_an_arena(discord, room, bot):
    [table] = await start_event(room, "arena", [room.ann, room.bob], games=1)
    await bot.skip_in_steps(10)

    await sit_out_an_outage(discord, bot)
    await bot.skip_in_steps(RECOVERY)

    assert stored(bot, ENDINGS) == []
    assert stored(bot, ENTRANTS) == [("in",), ("in",)]
    assert stored(bot, "SELECT outcome FROM events") == [(None,)]
    await room.move(table_in(table.channel))


async def test_requests_go_on_after_a_member_fetch_was_given_up_on(discord, room, bot):
    table = await discord.command(room.ann, room.channel, "lbf start", opponent=room.bob).reply()
    await until(lambda: len(room.channel.posts) == 2 and not discord.in_flight)  # Its ping.
    discord.limits.refuse_all_for(8)
    joining = discord.click(room.bob, table, buttons(table, "join")[0])
    await until(lambda: discord.limits.refused["imposed"])
    assert discord.bot_requests["GET guilds/*/members/*"] == 1
    await joining.result()
    assert awaits_a_person(table)
    await bot.skip(8)

    discord.command(discord.add_user("Cleo"), room.channel, "lbf start", computer="easy")
    assert await comes_true(lambda: any(map(table_in, discord.threads)))


@pytest.fixture
def lounge(discord, room):
    """A second channel. Ask for it before `bot`, which must know it."""
    return discord.add_channel(room.channel.guild_id)


@pytest.mark.parametrize("is_remote", [False, True], ids=["in that channel", "in another"])
async def test_find_says_that_it_is_the_bot_that_cannot_see(discord, room, lounge, bot, is_remote):
    settings = await discord.command(room.bob, room.channel, "settings").reply()
    await press(discord, room.bob, await press(discord, room.bob, settings, "thread_settings"), "games_channel")
    question = await room.ask(room.ann, await room.panel(lounge if is_remote else room.channel), "lbf")
    discord.set_hidden(room.channel, True)

    answer = await discord.click(room.ann, question, room.pace_button(question, "fast")).result()

    assert "I need **View Channel**" in answer.text


async def test_a_league_in_a_hidden_channel_keeps_its_players_and_goes_on(discord, room, bot):
    """A missed deadline makes the bot ask whether that game's players can still see the channel."""
    players = [room.ann, room.bob, discord.add_user("Cleo")]
    late, *others = await start_event(room, "league", players, games=3)
    await bot.skip_in_steps(20, step=5)
    await until(lambda: not stored(bot, "SELECT 1 FROM matches WHERE deadline IS NULL"))
    await bot.stop()
    soon = bot.now + OUTAGE_GRACE_SECONDS + 2 * MINUTE
    execute(
        bot.database,
        f"UPDATE matches SET deadline = {soon}, wake_at = {soon}, reminders = 2 WHERE channel_id = {late.channel.id}",
    )
    await restart(discord, bot)
    await bot.skip_in_steps(OUTAGE_GRACE_SECONDS + MINUTE, step=8)

    discord.set_hidden(room.channel, True)
    await bot.skip_in_steps(12 * MINUTE, step=8)

    assert stored(bot, ENTRANTS) == [("in",)] * 3
    assert stored(bot, "SELECT outcome FROM events") == [(None,)]
    discord.set_hidden(room.channel, False)
    await bot.skip_in_steps(11 * MINUTE, step=30)
    for table in others:
        await play_turn(room, table_in(table.channel), players)
    assert stored(bot, "SELECT outcome, held_at FROM events") == [(None, None)]


async def test_lines_about_new_threads_bury_a_table(discord, room, bot):
    table = await room.duel()
    for number in range(5):
        await discord.command(discord.add_user(f"Guest {number}"), room.channel, "lbf start", computer="easy").reply()
    await until(lambda: len(list(filter(table_in, discord.threads))) == 5)

    await play_turn(room, table)

    assert await comes_true(lambda: table.deleted)
    assert table_in(room.channel).id > discord.threads[-1].id


async def test_a_thread_that_a_tap_reopens_is_archived_again(discord, room, bot):
    await room.find(room.ann)
    await room.find(room.bob)
    table = await until(lambda: discord.threads and table_in(discord.threads[0]))
    await play_turn(room, table)
    menu = await press(discord, room.ann, table, "more")
    await press(discord, room.ann, await press(discord, room.ann, menu, "resign"), "confirm_resign")
    await until(lambda: buttons(table, "replay"))
    await bot.skip_in_steps(ARCHIVE_AFTER_SECONDS + MINUTE, step=MINUTE)
    await until(lambda: table.channel.archived)

    await press(discord, room.ann, table, "replay")
    assert not table.channel.archived
    await bot.skip_in_steps(2 * ARCHIVE_AFTER_SECONDS, step=MINUTE)

    assert await comes_true(lambda: table.channel.archived)


@pytest.fixture
def rooms(discord, room):
    """Three servers. Ask for them before `bot`, which must know them."""
    return [room, Room(discord), Room(discord)]


@pytest.mark.parametrize("is_long_down", [False, True], ids=["started at once", "after Discord forgets nonces"])
@pytest.mark.parametrize(
    "fault", [Fault(status=503, after=60), Fault(after=60)], ids=["before it takes effect", "before the reply"]
)
async def test_a_kill_at_the_days_post_leaves_each_server_one(discord, rooms, bot, fault, is_long_down):
    for room in rooms:
        await press(discord, room.ann, await discord.command(room.ann, room.channel, "settings").reply(), "daily")
    noted = "SELECT message_id FROM daily_posts WHERE message_id ORDER BY guild_id"
    await until(lambda: len(stored(bot, noted)) == len(rooms))
    yesterdays = {message_id for (message_id,) in stored(bot, noted)}
    caught = []

    def new_posts():
        return [[post for post in room.channel.posts if post.id not in yesterdays] for room in rooms]

    def catch(request):
        if (request.route, request.ids[:1]) == (SEND, [rooms[1].channel.id]):
            caught.append(request)
            return fault
        return None

    discord.fault = catch
    await bot.skip(DAY - bot.now % DAY + 1)
    await until(lambda: caught)
    await bot.stop(signal.SIGKILL)
    discord.fault = lambda request: None
    if is_long_down:
        discord.rest.forget_nonces()
    await restart(discord, bot)
    await comes_true(lambda: all(new_posts()) and len(stored(bot, noted)) == 3, 6)
    await bot.skip_in_steps(RECOVERY)

    todays = new_posts()
    assert [len(posts) for posts in todays] == [1, 1, 1]
    assert stored(bot, noted) == [(post.id,) for [post] in todays]


async def test_erasure_deletes_the_line_that_started_a_thread_and_renames_it_to_no_name(discord, room, bot):
    for user in (room.ann, room.bob):
        await room.find(user)
    await until(lambda: stored(bot, "SELECT 1 FROM threads WHERE opening_line_id"))
    [thread] = discord.threads
    assert "Ann" in thread.name
    privacy = await discord.command(room.ann, room.channel, "privacy").reply()
    await press(discord, room.ann, await press(discord, room.ann, privacy, "erase"), "confirm_erase")
    await until(lambda: thread.name == "Little Big Fish")
    await until(
        lambda: not any("Ann" in each.text for place in (room.channel, thread) for each in place.messages.values())
    )


async def test_a_table_in_an_archived_thread_loses_an_erased_name(discord, room, bot):
    for user in (room.ann, room.bob):
        await room.find(user)
    table = await until(lambda: discord.threads and table_in(discord.threads[0]))
    await press(discord, room.bob, await discord.command(room.bob, table.channel, "resign").reply(), "confirm_resign")
    await bot.skip_in_steps(1000, step=50)
    await until(lambda: table.channel.archived)
    privacy = await discord.command(room.ann, room.channel, "privacy").reply()
    await press(discord, room.ann, await press(discord, room.ann, privacy, "erase"), "confirm_erase")
    await until(lambda: "Ann" not in table.text)
    await bot.skip_in_steps(700, step=50)
    await until(lambda: table.channel.archived)


async def test_status_fails_while_requests_do_not_complete(discord, bot, tmp_path):
    async def status_becomes(expected):
        for _ in range(30):
            await bot.skip(31)
            status, said = await command(discord, tmp_path, "status")
            if status == expected:
                return said
        pytest.fail(said)

    await status_becomes(0)
    discord.limits.refuse_all_for(3000)
    assert "do not complete" in await status_becomes(1)
    await bot.skip(3000)
    await status_becomes(0)
