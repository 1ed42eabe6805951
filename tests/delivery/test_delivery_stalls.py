"""A full disk, a wrong clock or a busy table makes the bot neither spin nor stall."""

from dataclasses import replace
from datetime import timedelta

import discord
import pytest

from bot.matches.jobs import computers
from bot.matches.model.clock import PACES
from bot.matches.model.kinds import Pace
from bot.runtime.time import HOUR, MINUTE
from tests.club import labels, quick_settings, text
from tests.delivery.seeing import EDIT, broken_database, failing, is_current, more_channels
from tests.diagrams import lbf

PAUSE = 20
"""Longer than the simulator waits for a timer of its own accord."""


@pytest.fixture
def bot_settings(tmp_path):
    return replace(quick_settings(tmp_path / "club.db"), computer_pause=PAUSE)


@pytest.fixture
def saves(club, monkeypatch):
    """The id of each match that the bot has tried to save."""
    tried = []
    save = club.bot.matches.save

    async def counted(match, *others):
        tried.append(match.id)
        await save(match, *others)

    monkeypatch.setattr(club.bot.matches, "save", counted)
    return tried


@pytest.fixture
def set_back(monkeypatch):
    def by(seconds):
        true_time = discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: true_time() - timedelta(seconds=seconds))

    return by


async def give_the_computer_its_turn(club, who, channel):
    await club.slash(who, "lbf start", channel, computer="easy")
    if (await club.match(channel)).clock.think_at is None:
        await club.tap_something(channel)
    assert (await club.match(channel)).clock.think_at is not None


@pytest.mark.sweep
@pytest.mark.parametrize("how", ["full", "read-only"])
async def test_clocks_back_off_together_and_all_ring_once_there_is_room(club, saves, caplog, monkeypatch, how):
    monkeypatch.setitem(PACES, Pace.LIVE, PACES[Pace.LIVE]._replace(lobby=MINUTE))
    channels = await more_channels(club, 12)
    for channel in channels:
        await club.slash(club.member("Someone"), "lbf start", channel, opponent=club.bob, pace="live")
    saves.clear()
    async with broken_database(club, how):
        await club.env.advance_time(HOUR)
    assert 0 < len(saves) < 65, "one try a minute for all of them"
    assert caplog.text.count("Running the clocks must wait for the database") == 1
    saves.clear()
    await club.env.advance_time(5 * MINUTE)
    assert len(set(saves)) == len(channels)


async def test_computers_back_off_and_all_move_once_there_is_room(club, saves, caplog, monkeypatch):
    monkeypatch.setattr(computers, "MAX_THINKING_MATCHES", 2)
    channels = await more_channels(club, len(club.people))
    for who, channel in zip(club.people, channels, strict=True):
        await give_the_computer_its_turn(club, who, channel)
    saves.clear()
    async with broken_database(club, "full"):
        await club.env.advance_time(5 * MINUTE)
    assert 0 < len(saves) <= 7 * len(channels)
    assert caplog.text.count("The computer of match") == len(channels)
    await club.env.advance_time(5 * MINUTE)
    for channel in channels:
        assert (await club.match(channel)).clock.think_at is None
        assert await is_current(club, channel)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("seconds", [30, HOUR])
async def test_a_clock_set_back_does_not_hold_up_a_computer(club, set_back, seconds, restart):
    await give_the_computer_its_turn(club, club.ann, club.channel)
    set_back(seconds)
    if restart:
        await club.restart()
    await club.env.advance_time(PAUSE + 2)
    assert (await club.match()).clock.think_at is None


@pytest.mark.parametrize("restart", [False, True])
async def test_a_clock_set_back_does_not_make_a_turn_last_an_hour(club, set_back, restart):
    await club.fish(lbf("Sd1"))
    set_back(HOUR)
    if restart:
        await club.restart()
    await club.env.advance_time(9 * MINUTE)
    assert "Claim" not in labels(club.table())
    await club.env.advance_time(3 * MINUTE)
    assert "Claim" in labels(club.table())


async def test_a_clock_set_back_does_not_delay_a_table_that_is_to_be_tried_again(club, set_back):
    first, _ = await club.fish(lbf("Sd1"), pace="slow")
    await club.env.advance_time(15 * MINUTE)
    with failing(club, EDIT, 503):
        await club.slash(first, "lbf move", move="d1 f1")
    set_back(HOUR)
    await club.env.advance_time(15)
    assert await is_current(club)


async def test_a_clock_set_back_does_not_let_a_panel_freeze_silently(club, set_back):
    _, second = await club.monsters(pace="slow")
    panel = await club.slash(second, "hand")
    await club.env.advance_time(5 * MINUTE)
    set_back(HOUR)
    await club.env.advance_time(9 * MINUTE)
    assert "stopped following" in text(panel)


async def test_a_table_that_keeps_changing_does_not_hold_up_the_others(club, monkeypatch):
    channels = await more_channels(club, 2)
    for channel in channels:
        await club.fish(channel=channel)
    busy, other = [(await club.match(channel)).id for channel in channels]
    delivery = club.bot.delivery
    send_table = delivery.styles.send_table
    drawn = []

    async def send_and_change(match, send):
        drawn.append(match.id)
        if match.id == busy and drawn.count(busy) < 4:
            delivery.tables.queue_redraw(busy)
        return await send_table(match, send)

    monkeypatch.setattr(delivery.styles, "send_table", send_and_change)
    monkeypatch.setattr(delivery.tables.backlog.syncing, "_at_once", 1)
    delivery.tables.queue_redraw(busy)
    delivery.tables.queue_redraw(other)
    await club.env.advance_time(1)
    assert drawn == [busy, other, busy, busy, busy]
