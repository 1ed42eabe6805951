"""Nobody wins or loses in an event without playing, or by another's power over it."""

import pytest

from bot.features.events import standings
from tests import simulator
from tests.club import text
from tests.features.events.evening import DAY, HOUR, MINUTE
from tests.features.events.test_league import play_turn


async def changes(club, thread):
    return {seat.name: seat.rating_change for seat in (await club.match(thread)).seats}


@pytest.mark.slow
async def test_an_organiser_who_cancels_is_named_resigns_their_own_game_and_gets_no_medal(club, evening):
    club.people.insert(0, club.mod)
    await evening.start("league", count=3)
    await evening.resign(club.ann, club.mod, turns=2)
    own, _ = await evening.game_of(club.mod, club.bob)
    others, _ = await evening.game_of(club.ann, club.bob)
    for thread in (own, others):
        await club.skip_turns(2, thread)
    question = await evening.tap(club.mod, "Cancel event")
    assert "you resign any of your own" in text(question)
    await club.tap(club.mod, question, "Yes, cancel it")
    await evening.wait()
    assert "**Mod** cancelled it" in evening.says
    assert "🥇" not in evening.says
    assert (await changes(club, own))["Mod"] < 0
    assert not (await club.match(others)).finished
    await club.erase(club.mod)
    await evening.wait()
    assert "Mod" not in evening.says


async def last_minutes(club, evening, minutes):
    """A league of three days in which one game is still on, so many minutes before its end. Returns its thread."""
    await evening.start("league", count=3, days=3)
    await evening.resign(club.cy, club.ann, turns=0)
    await evening.resign(club.cy, club.bob, turns=0)
    thread, _ = await evening.game_of(club.ann, club.bob)
    await club.skip_turns(2, thread)
    for _ in range(3):
        await evening.wait(20 * HOUR)
        await play_turn(club, thread)
    await club.advance_to((await evening.stored()).ends_at - minutes * MINUTE)
    return thread


async def test_a_game_that_the_end_of_the_season_decides_scores_and_is_not_rated(club, evening):
    thread = await last_minutes(club, evening, 1)
    await evening.wait(2 * MINUTE)
    assert "an unfinished game is not rated" in text(club.table(thread))
    assert await club.bot.db.read("SELECT * FROM ratings") == []
    assert sorted((await evening.points()).values()) == [0, 2, 4]


@pytest.mark.slow
@pytest.mark.parametrize("minutes", [1, 5, 9])
async def test_a_short_outage_at_the_end_of_a_league_is_given_back(club, evening, minutes):
    thread = await last_minutes(club, evening, minutes)
    ends_at = (await evening.stored()).ends_at

    async def stay_down():
        simulator.sleep_through(club.env, minutes * MINUTE + 1)

    await club.restart(stay_down)
    await evening.wait()
    assert (await club.match(thread)).playing
    assert (await evening.stored()).ends_at == pytest.approx(ends_at + minutes * MINUTE, abs=5)


async def test_leaving_a_league_is_rated_as_resigning_is(club, evening):
    await evening.start("league", count=3)
    thread, _ = await evening.game_of(club.ann, club.bob)
    await club.skip_turns(2, thread)
    await club.tap(club.bob, await evening.tap(club.bob, "Leave"), "Yes, leave")
    await evening.wait()
    assert await changes(club, thread) == {"Ann": 105, "Bob": -105}


@pytest.mark.slow
async def test_a_league_in_which_nobody_moves_has_no_points_medals_or_next_season(club, evening):
    await evening.start("league", count=3, repeat=True)
    await evening.wait(DAY + HOUR)
    assert set((await evening.points()).values()) == {0}
    assert "nobody played and scored" in evening.says
    assert len(evening.messages()) == 1


async def test_those_who_withdraw_from_a_league_get_no_medal(club, evening):
    await evening.start("league", count=3)
    await evening.settle_in()
    for who in (club.ann, club.bob):
        await club.tap(who, await evening.tap(who, "Leave"), "Yes, leave")
    await evening.wait()
    assert evening.says.splitlines()[-1] == "🥇 Cy · **4** points"
    assert "🥈" not in evening.says


@pytest.mark.slow
async def test_a_no_show_ranks_below_someone_who_played_and_no_points_win_no_medal(club, evening):
    await evening.start(count=4, minutes=5)
    played, _ = await evening.matches()
    loser = next(who for who in club.people if who.id == played.seats[0].user_id)
    await evening.resign(loser, turns=2)
    await evening.tap(loser, "Leave")
    await evening.wait(10 * MINUTE)
    [lines] = standings.by_group(await evening.stored()).values()
    assert [(line.rank, line.place) for line in lines] == [(1, 1), (2, None), (3, None), (3, None)]
    assert lines[1].entrant.person.name == loser.name
    assert "🥇" in evening.says
    assert "🥈" not in evening.says


@pytest.mark.slow
async def test_resigning_at_once_pauses_you_and_scores_once_against_each_opponent(club, evening):
    await evening.start()
    for _ in range(3):
        await evening.settle_in()
        thread = await evening.resign(club.bob, turns=0)
        await evening.wait(MINUTE)
        assert await evening.pairs() == set()
        assert "you are paused" in text(club.pings(thread)[-1])
        await evening.tap(club.bob, "Join")
        await evening.wait()
    assert await evening.points() == {"Ann": 2, "Bob": 0}
    await evening.resign(club.bob, turns=2)
    assert await evening.points() == {"Ann": 4, "Bob": 0}


async def test_a_draw_agreed_at_once_pauses_both(club, evening):
    await evening.start()
    thread, (first, second) = await evening.game_of(club.ann)
    await club.tap(first, await club.tap(first, club.table(thread), "More"), "Offer a draw")
    await club.tap(second, club.table(thread), "Accept")
    await evening.wait(MINUTE)
    assert (await evening.stored()).active == []


async def test_a_barred_members_league_games_go_on(club, evening):
    await evening.start("league", count=3)
    await club.bar(club.bob)
    await evening.wait(HOUR)
    assert len(await evening.matches()) == 3
    thread, _ = await evening.game_of(club.ann, club.bob)
    assert (await club.play_turns(2, thread)).playing


@pytest.mark.slow
async def test_the_end_of_a_season_decides_no_game_while_discord_does_not_answer(club, evening, monkeypatch):
    thread = await last_minutes(club, evening, 0.5)

    async def refuse(route, body, send):
        raise simulator.error(503)

    with monkeypatch.context() as patch:
        simulator.intercept(patch, refuse)
        await evening.wait(30 * MINUTE)
        assert (await club.match(thread)).playing
    await evening.wait(MINUTE)
    assert (await club.match(thread)).playing
