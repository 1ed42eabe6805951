"""A posted `/play` panel follows the server's settings, and offers its commands."""

import asyncio

import pytest

from tests import simulator
from tests.club import labels
from tests.delivery.seeing import EDIT, failing


async def choose(club, label):
    await club.tap(club.mod, await club.slash(club.mod, "settings"), label)


@pytest.mark.usefixtures("both_speeds")
async def test_it_follows_the_language_even_after_a_restart(club):
    panel = await club.slash(club.ann, "play")
    await club.restart()
    await choose(club, "Français")
    assert "Apprendre" in labels(panel)
    await choose(club, "Server's language")
    assert "Learn" in labels(panel)


@pytest.mark.parametrize("restart", [False, True])
async def test_it_catches_up_after_an_outage(club, restart):
    panel = await club.slash(club.ann, "play")
    with failing(club, EDIT, 503):
        await choose(club, "Français")
    await (club.restart() if restart else club.env.advance_time(90))
    assert "Apprendre" in labels(panel)


async def test_one_that_an_earlier_release_posted_follows_from_its_next_tap(club):
    panel = await club.slash(club.ann, "play")
    await club.bot.db.write("DELETE FROM play_panels")
    await club.restart()
    await choose(club, "Français")
    await club.tap(club.bob, panel, "Puzzle")
    assert "Apprendre" in labels(panel)


async def test_a_pinned_one_is_kept_however_many_follow_and_a_deleted_one_is_forgotten(club):
    pinned = await club.slash(club.ann, "play")
    club.env.backend.set_pinned(club.channel.id, pinned.id, True)
    for _ in range(22):
        latest = await club.slash(club.member("Someone"), "play")
    simulator.delete(club.env, club.channel, latest)
    await choose(club, "Français")
    assert "Apprendre" in labels(pinned)
    assert len(await club.bot.db.read("SELECT * FROM play_panels")) == 19


async def test_two_moderators_changes_at_once_both_hold(club, monkeypatch):
    taps = []

    async def held_back(interaction, route):
        await interaction.response.defer()
        taps.append(choose_now(interaction, route))
        if len(taps) == 2:
            await asyncio.gather(*taps)

    choose_now = club.bot.router.buttons["style"]
    for action in ("style", "language"):
        monkeypatch.setitem(club.bot.router.buttons, action, held_back)
    await choose(club, "Français")
    await choose(club, "Text")
    await club.restart()
    assert club.bot.delivery.styles.chosen(club.guild.id)[:2] == ("fr", "text")
