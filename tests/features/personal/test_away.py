"""Away and I'm back."""

import json

import pytest

from tests import simulator
from tests.club import labels, text
from tests.diagrams import lbf
from tests.features.events.evening import Evening
from tests.features.finding.test_seeking import tell_me

HOUR = 3600
DAY = 24 * HOUR


async def go_away(club, who, days):
    me = await club.slash(who, "me")
    await club.tap(who, me, "Away")
    await club.tap(who, me, str(days))
    return me


async def time_left(club, channel=None):
    return pytest.approx((await club.match(channel)).clock.deadline - club.env.now().timestamp(), abs=10)


def pinged(club):
    return [simulator.pinged(ping) for ping in club.pings()]


@pytest.mark.usefixtures("both_speeds")
async def test_the_deadline_stands_still_with_no_ping_until_the_return(club):
    first, second = await club.fish(lbf("Sd1"), pace="daily")
    await club.env.advance_time(10 * HOUR)
    me = await go_away(club, first, 14)
    await club.env.advance_time(2)
    assert "I'm back" in labels(me)
    assert f"{first.name} is away until <t:" in text(club.table())
    await club.restart()
    await club.env.advance_time(14 * DAY - HOUR)
    assert {first.id} not in pinged(club)
    await club.env.advance_time(HOUR + 5)
    assert await time_left(club) == 14 * HOUR - 5
    assert pinged(club) == [{first.id}]
    assert "away" not in text(club.table())
    await club.env.advance_time(DAY)
    assert "Claim" in labels(club.table())
    assert pinged(club) == [{second.id}]


async def test_a_turn_that_comes_meanwhile_waits_whole_and_im_back_starts_it(club):
    first, second = await club.fish(lbf("Sd1"), pace="daily")
    await go_away(club, second, 7)
    await club.env.advance_time(HOUR)
    await club.slash(first, "lbf move", move="d1 f1 d1")
    assert await time_left(club) == 8 * DAY - HOUR
    assert pinged(club) == []
    await club.env.advance_time(2 * DAY)
    await club.tap(second, await club.slash(second, "me"), "I'm back")
    assert await time_left(club) == DAY
    assert pinged(club) == [{second.id}]


async def test_a_move_ends_it_but_practice_does_not(club):
    first, _ = await club.fish(lbf("Sd1"), pace="slow")
    await go_away(club, first, 5)
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.env.settle()
    panel = await club.slash(first, "learn", elsewhere, game="lbf")
    await club.tap(first, panel, labels(panel, "play")[0])
    assert "I'm back" in labels(await club.slash(first, "me"))
    await club.slash(first, "lbf move", move="d1 f1")
    assert await time_left(club) == 3 * DAY
    assert {first.id} not in pinged(club)
    await club.restart()
    assert "Away" in labels(await club.slash(first, "me"))


async def test_it_does_not_rescue_a_deadline_that_has_passed(club):
    first, second = await club.fish(lbf("Sd1"), pace="daily")
    await club.env.advance_time(DAY + 5)
    await go_away(club, first, 3)
    await club.tap(second, club.table(), "Claim")
    assert (await club.match()).ending == "timed_out"
    assert pinged(club) == [{second.id}]


@pytest.mark.parametrize("pace", ["live", "fast"])
async def test_it_does_not_touch_a_quick_game(club, pace):
    first, _ = await club.fish(pace=pace)
    before = (await club.match()).clock.deadline
    await go_away(club, first, 3)
    await club.env.advance_time(70)
    assert (await club.match()).clock.deadline == pytest.approx(before, abs=1)
    assert "away" not in text(club.table())
    assert pinged(club) == [{first.id}]


async def test_a_challenger_is_told_and_neither_challenge_nor_alert_pings(club):
    panel = await club.slash(club.mod, "play")
    await tell_me(club, panel, club.bob)
    await go_away(club, club.bob, 2)
    await club.find(club.cy, panel)
    await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert "Bob is away until <t:" in text(club.table())
    assert pinged(club) == club.private(club.ann) == []


async def test_a_year_has_28_days_and_those_not_begun_are_given_back(club):
    await go_away(club, club.ann, 14)
    await club.env.advance_time(14 * DAY + 1)
    me = await go_away(club, club.ann, 14)
    await club.env.advance_time(10 * DAY + HOUR)
    await club.tap(club.ann, me, "I'm back")
    await club.tap(club.ann, me, "Away")
    assert labels(me, "away") == ["1", "2", "3"]
    await club.forge(club.ann, me, "1:-:0:away:4")
    await club.tap(club.ann, me, "3")
    await club.env.advance_time(3 * DAY + 1)
    assert "28 days" in text(await club.tap(club.ann, await club.slash(club.ann, "me"), "Away"))
    simulator.sleep_through(club.env, 340 * DAY)
    assert "I'm back" in labels(await go_away(club, club.ann, 14))


async def test_it_neither_moves_a_leagues_end_nor_wins_on_time_used(club):
    evening = Evening(club)
    await evening.start("league", 3, days=3)
    ends_at = (await evening.stored()).ends_at
    thread, (first, second) = await evening.game_of(club.ann, club.bob)
    await club.env.advance_time(HOUR)
    await club.tap_something(thread)
    await go_away(club, second, 14)
    await club.advance_to(ends_at + 60)
    match = await club.match(thread)
    assert (match.ending, [seat.place for seat in match.seats]) == ("used_more_time", [1, 2])
    assert first.id == match.seats[0].user_id


async def test_it_is_exported_and_erased(club):
    await club.fish(pace="daily")
    await go_away(club, club.ann, 3)
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    assert len(json.loads(club.file(club.private(club.ann)[-1]))["absences"]) == 1
    await club.erase(club.ann)
    assert await club.bot.db.read("SELECT 1 FROM absences UNION SELECT 1 FROM seats WHERE away_until") == []
    assert "Away" in labels(await club.slash(club.ann, "me"))


async def test_coming_back_takes_the_absence_off_a_late_players_extension_too(club):
    first, _ = await club.fish(lbf("Sd1"), pace="daily")
    await club.env.advance_time(DAY + 5)
    await club.slash(first, "lbf move", move="d1 f1")
    await club.tap(first, await go_away(club, first, 14), "I'm back")
    assert await time_left(club) == HOUR
