"""A games night, from its command to its podium."""

import pytest

from tests import simulator
from tests.club import labels, text, words
from tests.delivery.seeing import EVERYTHING, failing
from tests.features.events.evening import DAY, MINUTE


def pair(*names):
    return frozenset(names)


@pytest.mark.sweep
@pytest.mark.usefixtures("both_speeds")
async def test_one_command_runs_the_evening_and_the_podium_agrees_with_stats(club, evening):
    await evening.open(people=[club.ann, club.bob], minutes=10, name="Friday")
    for_organisers = ["Start now", "Move", "Remove", "Cancel event"]
    assert labels(evening.message) == ["Join", "Leave", "Standings", "Tables", *for_organisers]
    assert "**2 in:** Ann and Bob" in evening.says
    await evening.wait(9 * MINUTE)
    assert club.channel.threads == []
    await evening.wait(MINUTE + 5)
    [thread] = club.channel.threads
    assert thread.name == "Table 1"
    assert evening.pinged_in(thread) == [{club.ann.id, club.bob.id}]
    starters = []
    for loser in (club.bob, club.bob, club.ann):
        starters.append((await club.seated(thread))[0])
        await evening.resign(loser, turns=2)
        assert "Rematch" not in labels(club.table(thread))
        assert "rating" in words(club.table(thread))
        await evening.wait()
    assert starters[0] != starters[1]
    assert [each.id for each in club.channel.threads] == [thread.id]
    for who in (club.ann, club.bob):
        await evening.tap(who, "Leave")
    await club.slash(club.mod, "end", thread)
    await evening.wait(7 * MINUTE)
    assert evening.says.splitlines()[-2:] == ["🥇 Ann · **4** points", "🥈 Bob · **2** points"]
    assert "2 wins, 1 loss, 0 draws" in text(await club.slash(club.ann, "stats"))
    assert "`1` **Ann** · **4** · 2–0–1" in text(await evening.tap(club.ann, "Standings"))
    assert labels(evening.message) == ["Standings"]
    assert len(evening.messages()) == 1


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_no_game_starts_in_the_last_three_minutes_and_the_last_is_played_out(club, evening, game):
    await evening.start(game=game, minutes=5)
    await evening.settle_in()
    await evening.wait(2 * MINUTE)
    assert "last games" in evening.says
    assert "Join" not in labels(evening.message)
    assert "too late" in text(await club.forge(club.cy, evening.message, f"1:-:0:event_join:{evening.id},"))
    [thread] = club.channel.threads
    await evening.wait(2 * MINUTE + 55)
    assert (await evening.stored()).ends_at < club.env.now().timestamp()
    assert (await club.match(thread)).playing
    await evening.wait(MINUTE)
    assert (await club.match(thread)).ending == "timed_out"
    assert sorted((await evening.points()).values()) == [0, 2]
    assert "It is over." in evening.says
    assert evening.pinged_in() == [{club.ann.id, club.bob.id, club.mod.id}]


@pytest.mark.slow
async def test_whoever_sat_out_plays_next_and_a_late_comer_is_paired(club, evening):
    await evening.start(count=3)
    [first_pair] = await evening.pairs()
    [waiting] = [who for who in club.people[:3] if who.name not in first_pair]
    await evening.resign(next(who for who in club.people if who.name in first_pair))
    await evening.wait()
    [second_pair] = await evening.pairs()
    assert waiting.name in second_pair
    await evening.tap(club.dee, "Join")
    await evening.wait()
    assert set().union(*await evening.pairs()) == {"Ann", "Bob", "Cy", "Dee"}
    assert sorted(thread.name for thread in club.channel.threads) == ["Table 1", "Table 2"]


@pytest.mark.slow
async def test_two_who_have_just_met_wait_for_the_other_game_but_not_for_ever(club, evening):
    await evening.start(count=4)
    await evening.settle_in()
    before = await evening.pairs()
    await evening.resign(club.ann)
    await evening.wait(100)
    assert len(await evening.pairs()) == 1
    await evening.wait(35)
    assert await evening.pairs() == before
    for match in await evening.matches():
        await evening.resign(next(who for who in club.people if who.id == match.user_ids[0]))
    await evening.wait()
    after = await evening.pairs()
    assert len(after) == 2
    assert after.isdisjoint(before)
    assert len(club.channel.threads) == 2


async def test_someone_leaves_and_comes_back_with_their_points(club, evening):
    await evening.start()
    thread = await evening.resign(club.bob)
    assert "keep your points" in text(await evening.tap(club.ann, "Leave", club.table(thread)))
    await evening.wait(MINUTE)
    assert await evening.pairs() == set()
    assert "**2** · 1–0–0 · left" in text(await evening.tap(club.bob, "Standings", club.table(thread)))
    await evening.tap(club.ann, "Join")
    await evening.wait()
    assert await evening.pairs() == {pair("Ann", "Bob")}
    assert await evening.points() == {"Ann": 2, "Bob": 0}


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "sign"), [("lbf", "I'm here"), ("monster", "I'm here"), ("monster", "My hand")])
async def test_a_no_show_forfeits_to_whoever_came_and_is_paused_until_they_tap_join(club, evening, game, sign):
    await evening.start(game=game)
    thread, (first, second) = await evening.game_of(club.ann)
    assert "your turn" in text(await club.tap(first, club.table(thread), "I'm here"))
    await club.tap(second, club.table(thread), sign)
    assert "I'm here" not in labels(club.table(thread))
    await evening.wait(70)
    assert evening.pinged_in(thread) == [{first.id}]
    assert (await club.match(thread)).playing
    await evening.wait(25)
    assert f"{first.name} made no first move, and forfeits" in words(club.table(thread))
    assert await evening.points() == {first.name: 0, second.name: 2}
    assert await club.bot.db.read("SELECT * FROM ratings") == []
    assert await evening.pairs() == set()
    [ping] = club.pings(thread)
    assert simulator.pinged(ping) == {first.id}
    await evening.tap(first, "Join", ping)
    await evening.wait()
    assert len(await evening.pairs()) == 1


async def test_the_second_player_has_ninety_seconds_too_and_keeps_their_ping(club, evening):
    await evening.start()
    thread, (first, second) = await evening.game_of(club.ann)
    await club.tap(second, club.pings(thread)[0], "I'm here")
    while (await club.match(thread)).turn == 0:
        await club.tap_something(thread)
    assert evening.pinged_in(thread) == [{first.id, second.id}]
    await evening.wait(85)
    assert (await club.match(thread)).playing
    await evening.wait(10)
    assert await evening.points() == {first.name: 2, second.name: 0}


async def test_if_neither_comes_neither_scores_and_both_are_paused(club, evening):
    await evening.start()
    [thread] = club.channel.threads
    await evening.wait(MINUTE)
    assert "are you at" in text(*club.pings(thread))
    await evening.wait(MINUTE)
    assert "Neither player came" in text(club.table(thread))
    assert await evening.points() == {"Ann": 0, "Bob": 0}
    assert "Nobody is in" in evening.says
    await evening.wait(5 * MINUTE)
    assert "called off: nobody played and scored" in evening.says


async def test_a_block_or_twenty_five_games_keep_nobody_out_but_another_fast_game_does(club, evening, monkeypatch):
    await club.block(club.ann, club.bob)
    monkeypatch.setattr("bot.matches.limits.MATCHES_PER_PERSON", 1)
    [elsewhere] = [club.guild.create_text_channel("other")]
    await club.slash(club.ann, "lbf start", elsewhere, computer="easy", pace="fast")
    await evening.start()
    assert await evening.pairs() == set()
    await club.resign(club.ann, elsewhere)
    await club.slash(club.ann, "lbf start", elsewhere, pace="daily")
    await evening.wait()
    assert await evening.pairs() == {pair("Ann", "Bob")}


@pytest.mark.slow
async def test_a_weekly_one_keeps_its_time_and_its_tables_even_if_one_is_called_off(club, evening):
    await evening.start(minutes=5, weekly=True, name="Friday")
    planned_at = (await evening.stored()).plan.planned_at
    await evening.resign(club.ann)
    await evening.tap(club.ann, "Leave")
    await evening.wait(3 * MINUTE)
    ended, following = evening.messages()
    assert "🥇 Bob" in text(ended)
    assert "Friday" in text(following)
    assert f"<t:{planned_at + 7 * DAY:.0f}:R>" in text(following)
    for who in (club.cy, club.dee):
        await evening.tap(who, "Join", following)
    await club.advance_to(planned_at + 7 * DAY + 5)
    [thread] = club.channel.threads
    assert set(await club.seated(thread)) == {club.cy, club.dee}
    await evening.wait(5 * MINUTE)
    assert "called off" in text(following)
    assert f"<t:{planned_at + 14 * DAY:.0f}:R>" in text(evening.messages()[2])


async def test_a_restart_forfeits_nobody_and_gives_back_the_minutes(club, evening):
    await evening.start(minutes=10)
    before = await evening.stored()

    async def twenty_minutes():
        simulator.sleep_through(club.env, 20 * MINUTE)

    await club.restart(twenty_minutes)
    await evening.wait()
    after = await evening.stored()
    assert after.ends_at - before.ends_at == pytest.approx(20 * MINUTE, abs=6)
    assert [game.match_id for game in after.live_games] == [game.match_id for game in before.games]
    assert f"<t:{after.ends_at:.0f}:R>" in evening.says


@pytest.mark.slow
async def test_so_does_an_outage_in_which_only_requests_fail(club, evening):
    await evening.open(people=club.people[:2], minutes=10)
    await evening.tap(club.mod, "Start now")
    await evening.resign(club.ann)
    before = await evening.stored()
    with failing(club, EVERYTHING, 503):
        await evening.wait(8 * MINUTE)
    await evening.wait(MINUTE)
    after = await evening.stored()
    assert after.ends_at - before.ends_at == pytest.approx(8 * MINUTE, abs=20)
    assert [game.live for game in after.games] == [False, True]


async def test_a_start_that_the_bot_missed_gets_a_new_countdown(club, evening):
    await evening.open(people=club.people[:2])

    async def an_hour():
        simulator.sleep_through(club.env, 60 * MINUTE)

    await club.restart(an_hour)
    await evening.wait(9 * MINUTE)
    assert "Starts <t:" in evening.says
    await evening.wait(MINUTE + 5)
    assert len(await evening.pairs()) == 1


async def test_two_arenas_in_one_channel_share_its_tables_and_seat_nobody_twice(club, evening):
    first = await evening.open(people=club.people[:2], starts_in=1)
    second = await evening.open(starts_in=1)
    for who in club.people[:4]:
        await evening.tap(who, "Join", second)
    await evening.wait(MINUTE + 20)
    seated = [who.name for thread in club.channel.threads for who in await club.seated(thread)]
    assert sorted(seated) == ["Ann", "Bob", "Cy", "Dee"]
    assert sorted(thread.name for thread in club.channel.threads) == ["Table 1", "Table 2"]
    assert "Ends" in text(first)
