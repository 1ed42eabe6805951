"""A game or an event is shown to its players, and to those who can see where it was."""

import discord
import pytest

from tests import simulator
from tests.club import buttons, text
from tests.features.events.evening import Evening


@pytest.fixture
async def staff(club):
    """A channel that Cy cannot see."""
    channel = club.guild.create_text_channel("staff")
    await club.env.settle()
    await simulator.deny(club.env, channel, club.cy, view_channel=False)
    return channel


@pytest.fixture
async def secret_game(club, staff):
    await club.fish(channel=staff)
    await club.play_turns(2, staff)
    await club.resign(club.bob, staff)
    await club.env.advance_time(11)
    return await club.match(staff)


async def test_a_panel_tells_only_of_what_its_readers_can_see(club, staff, secret_game):
    assert "beat" not in text(await club.slash(club.ann, "play"))
    assert "Ann beat Bob" in text(await club.slash(club.ann, "play", staff))


async def test_a_panel_drops_a_result_when_its_channel_is_hidden_later(club):
    other = club.guild.create_text_channel("other")
    await club.fish(channel=other)
    await club.resign(club.bob, other)
    panel = await club.slash(club.ann, "play")
    assert "Ann beat Bob" in text(panel)
    await simulator.deny(club.env, other, club.cy, view_channel=False)
    await club.env.advance_time(11)
    assert "beat" not in text(panel)


async def test_replays_and_last_games_are_for_those_who_can_see_it_and_totals_for_all(club, secret_game):
    assert "nothing to replay" in text(await club.slash(club.cy, "replay"))
    assert "can't see it" in text(await club.slash(club.cy, "replay", match=secret_game.id))
    assert await club.cy.autocomplete(club.channel, "replay", "match", "") == []
    stats = await club.slash(club.cy, "stats", player=club.ann)
    assert "1 win" in text(stats)
    assert "No finished game" in text(await club.tap(club.cy, stats, "Last games"))
    assert buttons(await club.slash(club.dee, "replay"), "step")


async def test_a_player_who_has_lost_sight_of_the_channel_keeps_their_game(club, staff, secret_game):
    await simulator.deny(club.env, staff, club.ann, view_channel=False)
    assert buttons(await club.slash(club.ann, "replay"), "step")


@pytest.mark.parametrize("action", ["history", "more", "zoom", "my_board", "review", "download", "share_game", "play"])
async def test_no_button_id_from_another_message_shows_it(club, secret_game, action):
    panel = await club.slash(club.mod, "play")
    assert "can't see it" in text(await club.forge(club.cy, panel, f"1:{secret_game.id}:0:{action}:"))


async def test_only_its_players_may_share_it_with_others(club, secret_game):
    replay = await club.slash(club.dee, "replay")
    assert "only its players" in text(await club.forge(club.dee, replay, f"1:{secret_game.id}:0:share_game:"))


async def test_an_event_there_is_not_named_in_stats_or_by_its_buttons(club):
    lobby = club.guild.create_text_channel("lobby")
    await simulator.deny(club.env, club.channel, club.cy, view_channel=False)
    evening = Evening(club)
    await evening.start(name="Staff night", minutes=5)
    await evening.resign(club.bob, turns=2)
    await club.tap(club.bob, evening.message, "Leave")
    await evening.wait(400)
    assert "Staff night" in text(await club.slash(club.dee, "stats", lobby, player=club.ann))
    stats = await club.slash(club.cy, "stats", lobby, player=club.ann)
    assert "Staff night" not in text(stats)
    assert "no record" in text(await club.forge(club.cy, stats, f"1:-:0:event_standings:{evening.id},"))


async def test_where_all_channels_are_behind_one_role_their_panels_share_results(club):
    role = club.guild.create_role("Members", permissions=discord.Permissions.none())
    other = club.guild.create_text_channel("other")
    await club.fish(channel=other)
    await club.resign(club.bob, other)
    for channel in (club.channel, other):
        await simulator.deny(club.env, channel, role, view_channel=False)
    assert "Ann beat Bob" in text(await club.slash(club.ann, "play"))


async def test_an_event_whose_channel_is_deleted_is_not_named_in_another(club):
    lobby = club.guild.create_text_channel("lobby")
    await club.env.settle()
    await club.tap(
        club.mod, await club.tap(club.mod, await club.slash(club.mod, "settings", lobby), "Threads"), "Use this channel"
    )
    await Evening(club).open(people=[club.ann], name="Staff night")
    simulator.remove(club.env, club.channel)
    await club.env.advance_time(11)
    [ping] = club.pings(lobby)
    assert "Staff night" not in text(ping)
