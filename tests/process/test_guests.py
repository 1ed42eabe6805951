"""Games in places where the bot can only answer, with time that the tests move on."""

import pytest

from bot.delivery.plan import GUEST_WATCHING_SECONDS
from bot.runtime.time import DAY, HOUR, MINUTE
from tests.loopback import Guest, Process, clock, until
from tests.process.room import Room, awaits_a_person, buttons, revision, stored

NO_TOKEN_LEFT = 16 * MINUTE


@pytest.fixture
def kind():
    return Guest.FRIENDS


@pytest.fixture
def room(discord, kind):
    room = Room(discord)
    room.channel = discord.add_guest_channel(kind, room.ann)
    return room


@pytest.fixture
async def bot(discord, room, tmp_path):
    """It may log no error, use no token of its own there, and none that has expired."""
    discord.add_sprites()
    async with Process(discord, tmp_path, target=clock.TARGET, COMPUTER_WORKERS="1") as bot:
        await bot.online()
        yield bot
    assert "ERROR" not in bot.output
    assert not discord.trespasses
    assert not discord.rejected


def pings(room):
    return [message for message in room.channel.messages.values() if message.content.startswith("<@")]


def pings_for_a_turn(room, user):
    return [ping for ping in pings(room) if ping.content.startswith(f"<@{user.id}>, it's your turn")]


def tables(room):
    return [message for message in room.channel.messages.values() if buttons(message, "more")]


async def at_rest(discord, bot):
    """Wait until the bot has made no request for half a second."""
    before = None
    while before != (before := discord.interaction_requests.total()):
        await bot.run_for(0.5)


async def play_a_turn(room, table):
    """Returns who is to move next."""
    mover = room.mover(table)
    while room.mover(table) == mover:
        await room.move(table)
    return room.mover(table)


async def restart(discord, bot):
    await bot.stop()
    discord.gateway.forget_sessions()
    bot.start()
    await bot.online()


@pytest.mark.slow
@pytest.mark.parametrize("kind", Guest)
async def test_a_game_survives_hours_of_silence_and_a_restart(discord, room, bot):
    table = await room.duel()
    assert stored(bot, "SELECT place_kind, pace FROM matches") == [("guest", "slow")]
    await play_a_turn(room, table)
    await at_rest(discord, bot)
    await bot.skip(5 * HOUR)
    await play_a_turn(room, table)
    await at_rest(discord, bot)
    await restart(discord, bot)
    await bot.skip(5 * HOUR)
    awaited = await play_a_turn(room, table)
    await until(lambda: pings_for_a_turn(room, awaited))
    assert tables(room) == [table]
    assert stored(bot, "SELECT status, revision FROM matches") == [("playing", revision(table))]


@pytest.mark.slow
async def test_the_turns_ping_waits_while_its_player_may_be_watching(discord, room, bot):
    table = await room.duel()
    await play_a_turn(room, table)
    awaited = await play_a_turn(room, table)
    await at_rest(discord, bot)
    assert not pings_for_a_turn(room, awaited)
    await bot.skip(GUEST_WATCHING_SECONDS)
    [ping] = await until(lambda: pings_for_a_turn(room, awaited))
    last_move = next(reversed(discord.interactions.values()))
    assert ping in last_move.follow_ups
    assert ping.content.endswith(f"/@me/{room.channel.id}/{table.id}")
    await room.move(table)
    await until(lambda: ping.deleted)


@pytest.mark.slow
async def test_a_player_who_taps_meanwhile_is_not_pinged(discord, room, bot):
    table = await room.duel()
    await play_a_turn(room, table)
    awaited = await play_a_turn(room, table)
    await discord.click(awaited, table, buttons(table, "more")[0]).reply()
    await at_rest(discord, bot)
    await bot.skip(GUEST_WATCHING_SECONDS)
    await at_rest(discord, bot)
    assert not pings_for_a_turn(room, awaited)


async def test_a_computer_moves_through_the_tables_token(discord, room, bot):
    table = await discord.command(room.ann, room.channel, "lbf start", computer="easy").reply()
    await until(lambda: awaits_a_person(table))
    await at_rest(discord, bot)
    await bot.skip(NO_TOKEN_LEFT)
    await room.move(table)
    after_the_move = revision(table)
    await until(lambda: awaits_a_person(table))
    for _ in range(3):
        await room.move(table)
        await until(lambda: awaits_a_person(table))
    assert revision(table) > after_the_move + 3
    assert tables(room) == [table]


@pytest.mark.slow
async def test_after_a_restart_the_next_tap_shows_what_the_computer_did(discord, room, bot):
    async with room.computer_in_mid_thought(bot) as (table, _):
        await restart(discord, bot)
    await until(lambda: stored(bot, "SELECT 1 FROM matches WHERE think_at IS NULL"))
    assert not awaits_a_person(table)
    await discord.click(room.ann, table, buttons(table, "more")[0]).reply()
    assert awaits_a_person(table)


@pytest.mark.slow
async def test_time_is_judged_at_the_next_tap_and_claim_is_under_more(discord, room, bot):
    table = await room.duel()
    waiting = room.ann if room.mover(table) == room.bob else room.bob
    await at_rest(discord, bot)
    await bot.skip(3 * DAY)
    await until(lambda: stored(bot, "SELECT 1 FROM matches WHERE overdue"))
    await at_rest(discord, bot)
    assert not buttons(table, "claim")
    tap = discord.click(waiting, table, buttons(table, "more")[0])
    [menu] = await until(lambda: [each for each in tap.follow_ups if each.viewer])
    assert buttons(table, "claim")
    assert "Claim" in [part.get("label") for part in menu.parts]


@pytest.mark.slow
async def test_my_hand_draws_the_table_again_and_the_hand_stays_private(discord, room, bot):
    table = await discord.command(room.ann, room.channel, "monster start").reply()
    await discord.click(room.bob, table, buttons(table, "join")[0]).reply()
    await discord.click(room.ann, table, buttons(table, "start")[0]).reply()
    await at_rest(discord, bot)
    await bot.skip(NO_TOKEN_LEFT)
    mover = room.mover(table)
    tap = discord.click(mover, table, buttons(table, "hand")[0])
    assert await tap.reply() is table
    [panel] = await until(lambda: [each for each in tap.follow_ups if awaits_a_person(each)])
    assert panel.viewer == mover
    before = revision(table)
    while revision(panel) == before:
        await discord.click(mover, panel, (buttons(panel, "play") or buttons(panel, "look"))[0]).reply()
    await until(lambda: revision(table) == revision(panel))
    assert not awaits_a_person(table)
    assert tables(room) == [table]


async def move_by_command(discord, room, table):
    typed = buttons(table, "play")[0].split(":", 4)[4]
    return await discord.command(room.mover(table), room.channel, "lbf move", move=typed).reply()


@pytest.mark.slow
async def test_a_tap_on_a_table_that_was_left_behind_clears_it_away(discord, room, bot):
    old = await room.duel()
    await at_rest(discord, bot)
    await bot.skip(NO_TOKEN_LEFT)
    await move_by_command(discord, room, old)
    [new] = await until(lambda: [table for table in tables(room) if table is not old])
    assert revision(new) == 1
    await until(lambda: stored(bot, "SELECT message_id FROM matches") == [(new.id,)])
    await at_rest(discord, bot)
    await discord.click(room.ann, old, buttons(old, "more")[0]).reply()
    await until(lambda: old.deleted)
    assert tables(room) == [new]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Guest.SERVER])
async def test_a_reply_that_is_forced_to_be_private_is_never_taken_for_the_table(discord, room, bot):
    table = await room.duel()
    await at_rest(discord, bot)
    room.channel.without_external_apps = {room.ann, room.bob}
    copy = await discord.command(room.ann, room.channel, "board").reply()
    assert copy.viewer == room.ann
    await play_a_turn(room, table)
    await bot.skip(GUEST_WATCHING_SECONDS)

    def private_pings():
        follow_ups = [message for each in discord.interactions.values() for message in each.follow_ups]
        return [message for message in follow_ups if message.viewer and message.content.startswith("<@")]

    await until(lambda: private_pings() and private_pings()[0].deleted)
    await at_rest(discord, bot)
    assert len(private_pings()) == 1
    assert stored(bot, "SELECT message_id FROM matches") == [(table.id,)]
    assert not table.deleted
