"""The bot asks for what Discord does not guard, for nothing more, and only once it has acknowledged."""

import pytest

from bot.runtime.time import DAY
from tests import simulator
from tests.club import labels, text


async def let_through(club, who, name):
    """Discord delivers this person's command, which it would hide from them by default."""
    [command] = [each for each in await club.bot.tree.fetch_commands() if each.name == name]
    club.guild.set_command_permissions(command.id, {who: True})


@pytest.mark.parametrize("server", [False, True], ids=["own install", "both installs"])
async def test_end_through_a_members_own_install_needs_the_permission(club, monkeypatch, server):
    await club.fish()
    await let_through(club, club.eve, "end")
    for who in (club.eve, club.mod):
        simulator.authorise(monkeypatch, who, server=server, user=True)
    assert "Manage Messages" in text(await club.slash(club.eve, "end"))
    assert (await club.match()).playing
    await club.slash(club.mod, "end")
    assert (await club.match()).ending == "stopped"


async def test_whoever_an_admin_has_given_end_can_use_it(club, monkeypatch):
    await club.fish()
    await let_through(club, club.eve, "end")
    simulator.authorise(monkeypatch, club.eve, server=True)
    await club.slash(club.eve, "end")
    assert (await club.match()).ending == "stopped"


async def test_use_external_apps_is_not_asked_for_where_the_server_has_installed_the_app(club, monkeypatch):
    there = club.away(simulator.Away.SERVER)
    await simulator.deny(club.env, there.channel, there.bob, use_external_apps=False)
    assert "Use External Apps" in text(await there.slash(there.bob, "lbf start"))
    simulator.authorise(monkeypatch, there.bob, server=True)
    assert "Accept" in labels(await there.slash(there.bob, "lbf start"))


async def test_share_needs_no_attach_files(club):
    await club.fish()
    await club.play_turns(1)
    await club.resign(club.bob)
    for who in (None, club.ann):
        await simulator.deny(club.env, club.channel, who, attach_files=False)
    await club.tap(club.ann, club.table(), "Share")
    assert club.public()[-1].attachments


@pytest.mark.parametrize("button", ["Little Big Fish", "Challenge again", "Accept"])
async def test_a_member_is_looked_up_only_after_the_tap_is_acknowledged(club, button):
    if button == "Little Big Fish":
        message = (await club.ann.context_menu(club.channel, "Challenge", club.bob)).response
    else:
        message = await club.slash(club.bob, "lbf start", opponent=club.ann)
    if button == "Challenge again":
        await club.env.advance_time(DAY + 1)
    before = len(club.env.http_requests)
    await club.tap(club.ann, message, button)
    first, second, *_ = club.env.http_requests[before:]
    assert first.path.endswith("/callback")
    assert second.path.endswith(f"/members/{club.bob.id}")
    assert (await club.match()).posted.table_id == club.table().id


@pytest.mark.parametrize("code", [200000, 200001, 240000])
async def test_a_name_that_automod_refuses_gives_way_and_the_sprites_stay(club, monkeypatch, caplog, code):
    simulator.automod(monkeypatch, "Ann", code)
    await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert "Player №1 challenges you" in club.pings()[0].content
    await club.tap(club.bob, club.table(), "Accept")
    assert "Player №2" in text(club.table())
    assert "<:" in text(club.table())
    assert "refused a table" not in caplog.text
    await club.slash(club.ann, "monster start")
    assert [thread.name for thread in club.channel.threads] == ["Go Monster!"]


async def test_what_is_shared_goes_without_a_name_that_automod_refuses(club, monkeypatch):
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)
    table = club.table()
    board = await club.slash(club.ann, "leaderboard")
    simulator.automod(monkeypatch, "Ann", 200000)
    await club.tap(club.ann, table, "Share")
    assert "Player" in text(club.public()[-1])
    await club.tap(club.ann, board, "Share")
    assert "`1` Player" in text(club.public()[-1])
