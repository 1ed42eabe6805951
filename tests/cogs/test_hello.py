"""The panel with which the bot says hello, its Challenge button, and the reply to a mention."""

import pytest

from bot.demo.simulator import add_the_bot
from tests import simulator
from tests.club import labels, text
from tests.delivery.seeing import POST, failing, more_channels
from tests.features.training.test_daily_post import posts

MINUTE = 60


async def add(club):
    add_the_bot(club.env, club.channel)
    await club.env.settle()


@pytest.mark.usefixtures("both_speeds")
async def test_it_posts_one_quiet_panel_and_no_other_after_a_restart(club):
    await add(club)
    await club.env.advance_time(5)
    await club.restart()
    await club.env.advance_time(10 * MINUTE)
    await add(club)  # Discord announces the server again.
    await club.env.advance_time(5)
    [panel] = club.public()
    assert simulator.is_silent(panel)
    assert "Post puzzles here" in labels(panel)
    assert "</" not in text(panel)
    assert "Post puzzles here" not in labels(await club.slash(club.ann, "play"))


async def test_it_posts_nowhere_if_it_may_not_use_the_system_channel(club):
    [other] = await more_channels(club, 1)
    assert club.public() == [], "a server with no system channel"
    await simulator.deny(club.env, club.channel, send_messages=False)
    await add(club)
    assert club.public() == club.public(other) == []


async def test_a_server_that_has_long_had_the_bot_gets_none(club):
    await club.env.advance_time(2 * 3600)
    await add(club)
    assert club.public() == []


async def test_an_outage_only_delays_it(club):
    with failing(club, POST, 503):
        await add(club)
    await club.env.advance_time(MINUTE)
    assert len(club.public()) == 1


async def test_only_a_manager_can_have_the_puzzles_posted(club):
    await add(club)
    [panel] = club.public()
    assert "Manage Server" in text(await club.tap(club.ann, panel, "Post puzzles here"))
    assert posts(club) == []
    assert "Stop announcing it" in labels(await club.tap(club.mod, panel, "Post puzzles here"))
    assert len(posts(club)) == 1
    assert "Board games" in text(panel)


@pytest.mark.parametrize(("style", "sign"), [("sprites", "** <:"), ("unicode", "🐠🐡🦈🦀"), ("text", "Fish**\n")])
async def test_the_panel_shows_some_pieces(club, style, sign):
    await club.style(style)
    assert sign in text(await club.slash(club.ann, "play"))


@pytest.mark.parametrize("place", [None, simulator.Away.GROUP])
async def test_challenge_asks_whom_and_at_what(club, place):
    club = club.away(place) if place else club
    question = await club.tap(club.ann, await club.slash(club.ann, "play"), "Challenge")
    for wrong in (club.ann, simulator.the_bot(club.env, club.guild)):
        assert "Choose another person" in text((await club.ann.select(question, [wrong])).response)
    await club.ann.select(question, [club.bob])
    await club.tap(club.ann, question, "Little Big Fish")
    assert "Bob, **Ann** challenges you" in text(club.table())


async def test_challenge_respects_a_block(club):
    await club.block(club.bob, club.ann)
    question = await club.tap(club.ann, await club.slash(club.ann, "play"), "Challenge")
    await club.ann.select(question, [club.bob])
    await club.tap(club.ann, question, "Go Monster!")
    assert "can't set up a game" in text(club.private(club.ann)[-1])


async def test_a_mention_gets_a_reply_once_in_ten_minutes_which_then_goes(club):
    ids = {command.name: command.id for command in await club.bot.tree.fetch_commands()}
    hello = f"hi {club.bot.user.mention}"
    await club.ann.send(club.channel, "no mention")
    assert club.public() == []
    await club.ann.send(club.channel, hello)
    [reply] = club.public()
    assert f"</play:{ids['play']}>" in text(reply)
    assert simulator.is_silent(reply)
    await club.restart()
    await club.env.advance_time(9 * MINUTE)
    await club.bob.send(club.channel, hello)
    assert [each.id for each in club.public()] == [reply.id]
    await club.env.advance_time(MINUTE + 1)
    assert club.public() == []
    await club.bob.send(club.channel, hello)
    assert len(club.public()) == 1


async def test_one_person_cannot_have_every_channel_answered(club):
    channels = await more_channels(club, 5)
    for channel in channels:
        await club.ann.send(channel, club.bot.user.mention)
    assert [len(club.public(channel)) for channel in channels] == [1, 1, 1, 0, 0]


async def test_its_presence_is_the_command(club):
    assert club.bot.activity.name == "/play"
