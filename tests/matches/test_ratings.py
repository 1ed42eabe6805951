"""Ratings and records are earned: not by leaving, by a second account, by help, or by someone who has gone."""

import pytest

from bot.runtime.time import DAY, HOUR, MINUTE
from tests import simulator, solitary
from tests.club import labels, text, words
from tests.diagrams import lbf


async def give_up_after(club, turns, loser=None):
    """Ann and Bob play so many turns each, and Bob resigns. Returns whether that changed a rating."""
    await club.env.advance_time(MINUTE)
    await club.skip_to_and_fro(await club.fish(lbf("Sd1")), turns)
    await club.resign(loser or club.bob)
    rated = any(seat.rating for seat in (await club.match()).seats)
    assert ("does not count for ratings" in text(club.table())) == (not rated)
    return rated


async def leaders(club):
    return text(await club.slash(club.eve, "leaderboard", game="lbf"))


async def test_a_leaver_gains_no_rating_and_no_win_by_outlasting_another(club):
    await club.monsters(3)
    await club.skip_turns(2)
    await club.resign(club.ann)
    await club.resign(club.bob)
    changes = {seat.name: seat.rating_change for seat in (await club.match()).seats}
    assert changes["Ann"] < changes["Bob"] == 0 < changes["Cy"]
    assert "1 win" not in text(await club.slash(club.ann, "stats", player=club.bob))


@pytest.mark.slow
async def test_twenty_games_given_up_at_once_leave_the_winner_under_1200(club):
    assert [await give_up_after(club, 2) for _ in range(20)] == [True] + [False] * 19
    assert "Rating: **1105**" in text(await club.slash(club.ann, "stats"))


@pytest.mark.slow
async def test_five_games_a_day_change_the_same_peoples_ratings(club):
    assert await give_up_after(club, 5)
    assert not await give_up_after(club, 5, loser=club.ann)
    assert [await give_up_after(club, 6) for _ in range(5)] == [True, True, True, True, False]
    await club.restart()
    assert "five rated games" in text(club.table())
    club.bob, old_bob = club.cy, club.bob
    assert await give_up_after(club, 2)
    club.bob = old_bob
    await club.env.advance_time(DAY)
    assert await give_up_after(club, 2)


async def test_erasing_the_losing_account_does_not_lift_the_limit(club):
    assert await give_up_after(club, 2)
    question = await club.tap(club.bob, await club.slash(club.bob, "privacy"), "Erase")
    await club.tap(club.bob, question, "Yes, erase everything")
    assert not await give_up_after(club, 2)


async def test_someone_who_has_left_is_off_the_leaderboard_until_they_act_again(club):
    await give_up_after(club, 2)
    assert "Ann" in await leaders(club)
    club.guild.remove_member(club.ann)
    await club.env.advance_time(HOUR + 1)
    assert "Ann" not in await leaders(club)
    await club.restart()
    ann = club.guild.add_member(club.ann.user)
    assert "`1` Bob" in await leaders(club)
    await club.slash(ann, "games")
    assert "`1` Ann" in await leaders(club)


async def test_the_leaderboard_looks_each_person_up_only_now_and_then(club):
    await give_up_after(club, 2)
    await club.env.advance_time(HOUR + 1)
    before = len(club.env.http_requests)
    for _ in range(3):
        await leaders(club)
    assert [request.method for request in club.env.http_requests[before:]] == ["POST", "GET", "GET", "POST", "POST"]


@pytest.mark.sweep
@pytest.mark.usefixtures("both_speeds")
@pytest.mark.parametrize("tap", ["Accept", "Start", "Rematch"])
async def test_no_game_begins_with_someone_who_has_left(club, tap):
    await give_up_after(club, 2)
    if tap == "Accept":
        await club.slash(club.ann, "lbf start", opponent=club.bob)
    elif tap == "Start":
        await club.slash(club.bob, "monster start")
        await club.tap(club.ann, club.table(), "Join")
    else:
        await club.tap(club.ann, club.table(), "Rematch")
    club.guild.remove_member(club.ann)
    await club.tap(club.bob, club.table(), tap)
    assert not (await club.match()).playing
    assert "has left the server" in text(club.private(club.bob)[-1])
    assert tap != "Accept" or "Ann has left the server" in text(club.table())
    assert "Ann" not in await leaders(club)


async def test_a_game_begins_when_discord_cannot_say_who_is_there(club):
    await club.slash(club.ann, "lbf start")
    club.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await club.tap(club.bob, club.table(), "Accept")
    assert (await club.match()).playing


async def test_one_person_pings_another_three_times_an_hour_with_challenges_that_come_to_nothing(club):
    pings = 0
    for _ in range(11):
        table = await club.slash(club.ann, "lbf start", opponent=club.bob)
        pings += sum(simulator.pinged(ping) == {club.bob.id} for ping in club.pings())
        await club.tap(club.ann, table, "Cancel")
        await club.env.advance_time(5 * MINUTE)
    assert pings == 3


@pytest.mark.slow
@pytest.mark.parametrize("aid", ["Hint", "Take back my turn", None])
async def test_an_aided_win_is_shown_as_aided_and_beats_no_level(club, aid):
    panel = await club.slash(club.ann, "practice", game="lbf", computer="easy")
    if aid == "Hint":
        await club.tap(club.ann, panel, aid)
    elif aid:
        await solitary.play(club, club.ann, panel, (await solitary.live_match(club, club.ann)).state.moves()[0])
        match = await solitary.live_match(club, club.ann)
        await club.bot.matches.offer(match.id, club.ann.id, "takeback", match.revision)
    await club.restart()
    await solitary.beat_the_computer(club, club.ann, panel)
    assert "Ann wins" in text(panel)
    stats = words(await club.slash(club.ann, "stats"))
    assert ("An aided win" in text(panel), "1 aided win" in stats) == (bool(aid), bool(aid))
    assert ("Play casual" in labels(panel), "Highest level beaten" in stats) == (not aid, not aid)
