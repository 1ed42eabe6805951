import re

import pytest

from bot.runtime.time import DAY, HOUR, MINUTE
from tests import simulator
from tests.club import labels, text
from tests.diagrams import lbf

pytestmark = pytest.mark.usefixtures("both_speeds")


def seconds_left(club):
    """By the table, to the nearest five, since replies may have taken some."""
    [deadline] = re.findall(r"<t:(\d+):R>", text(club.table()))
    return 5 * round((int(deadline) - club.env.now().timestamp()) / 5)


async def test_a_live_turn_is_pinged_after_a_minute_and_the_ping_goes_with_the_move(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.slash(first, "lbf move", move="d1 f1 d1")
    await club.advance_to((await club.match()).clock.active_at + MINUTE - 1)
    assert not any("your turn" in text(ping) for ping in club.pings())
    await club.env.advance_time(2)
    [ping] = club.pings()
    assert simulator.pinged(ping) == {second.id}
    assert str(club.table().id) in ping.content
    await club.env.advance_time(5 * MINUTE)
    assert [each.id for each in club.pings()] == [ping.id]
    await club.slash(second, "lbf move", move="f6 d6")
    assert not club.pings()


async def test_a_player_who_is_making_moves_is_not_pinged(club):
    first, _ = await club.fish(lbf("Sd1"))
    await club.env.advance_time(MINUTE - 15)
    await club.slash(first, "lbf move", move="d1 f1")
    await club.advance_to((await club.match()).clock.active_at + MINUTE - 1)
    assert not any("your turn" in text(ping) for ping in club.pings())
    await club.env.advance_time(2)
    [ping] = club.pings()
    assert simulator.pinged(ping) == {first.id}
    assert "your turn" in ping.content


async def test_only_a_change_of_turn_resets_the_deadline(club):
    first, _ = await club.fish(lbf("Sd1"))
    deadline = f"<t:{(await club.match()).clock.deadline:.0f}:R>"
    await club.env.advance_time(30)
    await club.slash(first, "lbf move", move="d1 f1")
    await club.tap(first, club.table(), "Undo")
    assert deadline in text(club.table())
    await club.slash(first, "lbf move", move="d1 f1 d1")
    assert seconds_left(club) == 10 * MINUTE


async def test_a_slow_match_pings_at_the_turn_before_the_end_and_with_the_result(club):
    people = await club.monsters(pace="slow")
    while (await club.match()).turn == 0:
        await club.tap_something()
    [ping] = club.pings()
    assert simulator.pinged(ping) == {people[1].id}
    panel = await club.tap(people[1], ping, "My hand")
    assert panel.ephemeral
    assert labels(panel, "play", "look")
    await club.env.advance_time(3 * DAY - 12 * HOUR + 1)
    [ping] = club.pings()
    assert "runs out" in ping.content
    await club.resign(people[1])
    [ping] = club.pings()
    assert simulator.pinged(ping) == {people[0].id}
    assert "is over" in ping.content


async def test_a_late_player_may_still_move_or_be_claimed(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.env.advance_time(10 * MINUTE - 1)
    assert "Claim" not in labels(club.table())
    await club.env.advance_time(2)
    assert "your own time" in text(await club.tap(first, club.table(), "Claim"))
    assert "not playing" in text(await club.tap(club.eve, club.table(), "Claim"))
    await club.slash(first, "lbf move", move="d1 f1 d1")
    assert "Claim" not in labels(club.table())
    await club.env.advance_time(10 * MINUTE + 1)
    await club.tap(first, club.table(), "Claim")
    assert f"{first.name} wins\n{second.name} ran out of time" in text(club.table())


async def test_a_late_player_who_plays_on_is_late_no_more_but_only_once_a_turn(club):
    first, _ = await club.fish(lbf("Sd1"))
    await club.env.advance_time(10 * MINUTE + 1)
    assert "Time ran out" in text(club.table())
    await club.slash(first, "lbf move", move="d1 f1")
    assert "Time ran out" not in text(club.table())
    assert "Claim" not in labels(club.table())
    await club.env.advance_time(2 * MINUTE + 1)
    await club.tap(first, club.table(), "Undo")
    await club.slash(first, "lbf move", move="d1 f1")
    assert "Claim" in labels(club.table())


async def test_a_lone_player_is_never_pinged_or_claimed_but_can_be_replaced(club):
    await club.slash(club.ann, "lbf start", computer="easy")
    await club.env.advance_time(HOUR)
    assert club.pings() == []
    assert "Claim" not in labels(club.table())
    assert "<t:" not in text(club.table())
    old = club.table()
    offer = await club.slash(club.bob, "monster start")
    assert labels(offer, "thread", "replace") == ["Open a new thread", "Replace it"]
    await club.tap(club.bob, offer, "Replace it")
    assert "made way" in text(old)
    assert "**Bob** is gathering" in text(club.table())


async def test_a_match_that_has_resumed_is_not_replaced(club):
    first, _ = await club.fish(lbf("Sd1"))
    await club.env.advance_time(11 * MINUTE)
    offer = await club.slash(club.cy, "lbf start")
    await club.slash(first, "lbf move", move="d1 f1 d1")
    await club.tap(club.cy, offer, "Replace it")
    assert "can't be replaced" in text(club.private(club.cy)[-1])
    assert (await club.match()).playing


@pytest.mark.sweep
async def test_an_idle_match_that_is_too_short_to_count_closes_after_seven_days(club):
    await club.fish()
    await club.play_turns(1)
    await club.env.advance_time(7 * DAY - MINUTE)
    assert (await club.match()).playing
    await club.env.advance_time(2 * MINUTE)
    assert "7 days without a move" in text(club.table())
    assert club.pings() == []
    assert await club.bot.db.read("SELECT * FROM ratings") == []


@pytest.mark.sweep
@pytest.mark.parametrize("outage", ["down", "cut off", "asleep"])
async def test_a_deadline_missed_in_an_outage_starts_again_in_full(club, outage):
    await club.fish()
    await club.env.advance_time(9 * MINUTE)
    if outage == "down":
        await club.restart(lambda: club.env.advance_time(MINUTE + 5))
    elif outage == "cut off":
        await club.bot.on_shard_disconnect(0)
        await club.env.advance_time(MINUTE)
        await club.bot.on_shard_resumed(0)
    else:
        simulator.sleep_through(club.env, HOUR)
    await club.env.settle()
    assert seconds_left(club) == 10 * MINUTE
    assert "Claim" not in labels(club.table())


@pytest.mark.sweep
@pytest.mark.parametrize(("down_for", "then_left"), [(1, 9), (9, 9)])
async def test_a_deadline_survives_a_restart_and_leaves_at_least_the_time_that_was_lost(club, down_for, then_left):
    await club.fish()
    await club.restart(lambda: club.env.advance_time(down_for * MINUTE))
    await club.env.advance_time(then_left * MINUTE - 2)
    assert "Claim" not in labels(club.table())
    await club.env.advance_time(3)
    assert "Claim" in labels(club.table())
