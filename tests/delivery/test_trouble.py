"""Discord's errors, a failing database, and tables that get lost."""

import pytest

from bot.hosting.commands.check import replays
from bot.runtime.time import HOUR, MINUTE
from tests import simulator
from tests.club import buttons, labels, text
from tests.delivery.seeing import EDIT, POST, broken_database, failing, revision
from tests.diagrams import lbf


@pytest.fixture
async def first(club):
    """The player to move, in a game whose table the bot can only edit with its own token."""
    first, _ = await club.fish(lbf("Sd1"), pace="slow")
    await club.env.advance_time(16 * MINUTE)
    return first


def to_f1(club):
    [custom_id] = [each["custom_id"] for each in buttons(club.table(), "play") if each["custom_id"].endswith("f1")]
    return custom_id


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060), (500, 0)])
async def test_a_move_whose_reply_is_lost_stands_and_is_painted(club, first, status, code):
    await club.tap(first, club.table(), "d1")
    club.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await first.click(club.table(), custom_id=to_f1(club))
    assert revision(club.table()) == 1


@pytest.mark.parametrize("code", [50027, 10015])
async def test_a_dead_token_is_forgotten(club, code):
    _, second = await club.monsters()
    await club.slash(second, "hand")
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=code, times=None)
    before = len(club.env.http_requests)
    while (await club.match()).turn == 0:
        await club.tap_something()
    assert f"**{second.name}** to play" in text(club.table())
    since = club.env.http_requests[before:]
    tokens = [request.path for request in since if request.method == "PATCH" and "webhooks" in request.path]
    assert tokens
    assert len(tokens) == len(set(tokens))


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083)])
async def test_a_table_that_cannot_be_edited_is_posted_again(club, first, status, code):
    old = club.table()
    club.env.inject_error(*EDIT, status=status, code=code)
    await club.slash(first, "lbf move", move="d1 f1")
    [table] = club.tables()
    assert table.id != old.id
    assert revision(table) == 1


@pytest.mark.parametrize(("status", "code"), [(429, 0), (503, 0), (403, 50001), (403, 50013), (400, 160005)])
async def test_a_failed_edit_is_tried_again_later_and_ever_more_slowly(club, first, status, code):
    club.env.inject_error(*EDIT, status=status, code=code, times=6)
    await club.slash(first, "lbf move", move="d1 f1")
    assert any("Your game is saved" in text(message) for message in club.private(first)) == bool(code)
    before = len(club.env.http_requests)
    await club.env.advance_time(2 * MINUTE)
    assert 0 < len([each for each in club.env.http_requests[before:] if each.method != "GET"]) <= 3
    await club.env.advance_time(2 * HOUR)
    assert revision(club.table()) == 1


async def test_a_permission_taken_away_is_named_once_to_the_next_player_who_acts(club, first):
    await simulator.deny(club.env, club.channel, send_messages=False)
    await club.tap(first, club.table(), "d1")
    await club.tap(first, club.table(), custom_id=to_f1(club))
    assert ["lost **Send Messages**" in text(message) for message in club.private(first)] == [True]
    assert revision(club.table()) == 1


async def test_a_deleted_table_comes_back(club, first):
    before = text(club.table())
    await club.mod.delete(club.table())
    assert [text(table) for table in club.tables()] == [before]


async def test_a_buried_table_follows_the_chat_when_the_turn_passes(club, first):
    old = club.table()
    for _ in range(5):
        await club.eve.send(club.channel, "blub")
    await club.slash(first, "lbf move", move="d1 f1")
    assert club.table().id == old.id
    await club.slash(first, "lbf move", move="f1 d1")
    [table] = club.tables()
    assert table.id > max(message.id for message in club.channel.history() if message.content == "blub")
    assert str(table.id) in text(club.pings()[0])


async def test_board_brings_the_one_table_down(club, first):
    table = await club.slash(club.eve, "board")
    assert [each.id for each in club.tables()] == [table.id]
    await club.slash(first, "lbf move", move="d1 f1")
    assert revision(table) == 1


async def test_an_old_table_that_could_not_be_deleted_goes_after_a_restart(club, first):
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    table = await club.slash(club.eve, "board")
    assert len(club.tables()) == 2
    await club.restart()
    assert [each.id for each in club.tables()] == [table.id]
    assert await club.bot.db.read("SELECT * FROM litter") == []


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize("gone", ["channel", "thread", "parent", "server"])
async def test_a_match_closes_when_its_place_is_gone(club, gone, down):
    channel = club.channel
    elsewhere = club.guild.create_text_channel("other")
    if gone in ("thread", "parent"):
        await club.bot.get_channel(channel.id).create_thread(name="t", type=simulator.PUBLIC_THREAD)
        [channel] = channel.threads
    await club.env.settle()
    await club.fish(channel=channel)
    await club.fish(channel=elsewhere)

    async def remove():
        simulator.remove(club.env, {"server": club.guild, "parent": club.channel}.get(gone, channel))

    await (club.restart(remove) if down else remove())
    await club.env.settle()
    assert (await club.match(channel)).ending == "gone"
    assert (await club.match(elsewhere)).playing == (gone != "server")


async def test_an_archived_thread_is_not_a_deleted_one(club):
    thread = await club.bot.get_channel(club.channel.id).create_thread(name="t", type=simulator.PUBLIC_THREAD)
    await club.fish(channel=club.channel.threads[0])
    await thread.edit(archived=True)
    await club.restart()
    assert (await club.match(thread)).playing


async def test_a_channel_found_missing_by_an_edit_closes_its_match(club, first):
    club.env.inject_error(*EDIT, status=404, code=10003)
    await club.slash(first, "lbf move", move="d1 f1")
    assert (await club.match()).ending == "gone"


@pytest.mark.parametrize("how", ["locked", "full", "read-only"])
async def test_a_failing_database_refuses_the_move_whole_and_play_goes_on_once_mended(club, first, how):
    stored = await club.dump()
    shown = text(club.table())
    async with broken_database(club, how):
        reply = await club.slash(first, "lbf move", move="d1 f1 d1")
        assert reply.ephemeral
        assert "can't save right now" in text(reply)
        assert await club.dump() == stored
        assert text(club.table()) == shown
    await club.slash(first, "lbf move", move="d1 f1 d1")
    assert revision(club.table()) == 2
    assert await replays(club.bot.matches, (await club.match()).id)


async def test_clocks_wait_for_a_locked_database(club):
    await club.fish()
    async with broken_database(club, "read-only"):
        await club.env.advance_time(MINUTE + 15)
    await club.env.advance_time(20)
    assert ["your turn" in text(ping) for ping in club.pings()] == [True]


@pytest.mark.parametrize(
    "damage",
    [
        "position = 'junk'",
        "recent = '[1, 2]'",
        "game = 'chess'",
        "deadline = 'soon', wake_at = 'x'",
        "recent = CAST(x'ff' AS TEXT)",
    ],
)
async def test_a_damaged_match_harms_no_other_and_can_be_ended(club, damage):
    other = club.guild.create_text_channel("other")
    await club.env.settle()
    await club.fish()
    await club.fish(channel=other)
    await club.bot.db.write(f"UPDATE matches SET {damage} WHERE channel_id = ?", (club.channel.id,))
    await club.restart()
    assert "damaged" in text(await club.slash(club.ann, "board"))
    await club.env.advance_time(11 * MINUTE)
    assert "Claim" in labels(club.table(other))
    assert text(await club.slash(club.ann, "games")).count("discord.com") == 1
    assert "stopped" in text(await club.slash(club.mod, "end"))
    assert "Accept" in labels(await club.slash(club.ann, "lbf start"))


async def test_a_game_that_ends_before_it_has_a_table_gets_one_even_after_a_restart(club):
    await club.fish()
    await club.play_turns(2)
    with failing(club, POST, 503):
        simulator.delete(club.env, club.channel, club.table())
        await club.env.settle()
        await club.resign(club.bob)
        assert club.tables() == []
        await club.restart()
    await club.env.advance_time(MINUTE)
    assert "Ann wins" in text(club.table())
