"""A season."""

import pytest

from bot.matches import limits
from tests import simulator
from tests.club import labels, text, words
from tests.delivery.seeing import failing
from tests.features.events.evening import DAY, HOUR, MINUTE


async def play_turn(club, thread):
    turn = (await club.match(thread)).turn
    while (await club.match(thread)).turn == turn:
        await club.tap_something(thread)


@pytest.mark.sweep
@pytest.mark.usefixtures("both_speeds")
async def test_all_play_all_at_once_with_one_ping_each_and_it_ends_with_its_last_game(club, evening):
    await evening.start("league", count=3, repeat=True)
    assert sorted(thread.name for thread in club.channel.threads) == [
        f"{names} · Little Big Fish" for names in ("Ann v Bob", "Ann v Cy", "Bob v Cy")
    ]
    assert sorted(match.seats[0].name for match in await evening.matches()) == ["Ann", "Bob", "Cy"]
    assert evening.pinged_in() == [{club.ann.id, club.bob.id, club.cy.id}]
    assert [ping for thread in club.channel.threads for ping in club.pings(thread)] == []
    listed = text(await evening.tap(club.cy, "Tables", club.pings()[0])).splitlines()[1:]
    assert ["Cy" in line for line in listed] == [True, True, False]
    assert sum("your turn" in line for line in listed) == 1
    assert "groups are fixed" in text(await club.forge(club.dee, evening.message, f"1:-:0:event_join:{evening.id},"))

    await evening.resign(club.bob, club.ann, turns=2)
    await evening.resign(club.cy, club.ann)
    thread, (first, second) = await evening.game_of(club.bob, club.cy)
    await club.tap(first, await club.tap(first, club.table(thread), "More"), "Offer a draw")
    await club.tap(second, club.table(thread), "Accept")
    await evening.wait(20)
    assert evening.says.splitlines()[-2:] == ["🥇 Ann · **4** points", "🥈 Bob and Cy · **1** point"]
    assert "Starts <t:" in text(evening.messages()[1])


async def test_groups_go_by_rating(club, evening):
    club.people += [club.member(name) for name in ("Fay", "Gus")]
    await club.fish()
    await club.skip_turns(2)
    await club.resign(club.ann)
    await evening.start("league", count=7)
    groups = {entrant.person.name: entrant.group for entrant in (await evening.stored()).entrants}
    assert groups == {"Bob": 1, "Cy": 1, "Dee": 1, "Eve": 1, "Fay": 2, "Gus": 2, "Ann": 2}
    assert len(club.channel.threads) == 6 + 3
    assert sorted(map(len, evening.pinged_in())) == [3, 4]
    assert "**Group 2** · page 2 of 2" in text(await evening.tap(club.ann, "Standings"))


async def test_no_clock_runs_until_the_groups_last_table_is_there_and_other_games_go_first(club, evening, monkeypatch):
    monkeypatch.setattr(limits, "THREADS", limits.THREADS._replace(most=3))
    monkeypatch.setattr(limits, "THREADS_KEPT_FREE", 1)
    await evening.start("league", count=3)
    await club.restart()
    await evening.wait(MINUTE)
    assert len(club.channel.threads) == 2
    assert "1 waits for a thread" in evening.says
    for who in club.people[:3]:
        assert "your turn · waits" not in text(await evening.tap(who, "Tables"))
    assert club.pings() == []
    assert [match.clock.deadline for match in await evening.matches()] == [None] * 3
    assert "Dee v Eve" in (await club.pair(people=[club.dee, club.eve])).name
    await evening.wait(6 * MINUTE)
    assert len(club.pings()) == 1
    now = club.env.now().timestamp()
    assert all(now + DAY - 2.5 * MINUTE < match.clock.deadline < now + DAY for match in await evening.matches())


async def test_its_games_are_not_among_the_twenty_five(club, evening, monkeypatch):
    monkeypatch.setattr(limits, "MATCHES_PER_PERSON", 1)
    await evening.start("league", count=4)
    assert len(await evening.matches()) == 6
    assert "Accept" in labels(await club.slash(club.ann, "lbf start"))


async def test_a_missed_deadline_loses_with_no_claim(club, evening):
    await evening.start("league", count=3)
    thread, (first, second) = await evening.game_of(club.ann, club.bob)
    await evening.wait(DAY - HOUR)
    assert evening.pinged_in(thread) == [{first.id}]
    await play_turn(club, thread)
    assert evening.pinged_in(thread) == [{second.id}]
    await evening.wait(2 * HOUR)
    assert len(await evening.matches()) == 1
    await evening.wait(DAY)
    assert f"{second.name} ran out of time" in words(club.table(thread))
    assert {name for name, points in (await evening.points()).items() if points} == {first.name}


async def test_leaving_asks_first_and_then_resigns_what_is_unfinished(club, evening):
    await evening.start("league", count=3)
    thread, _ = await evening.game_of(club.ann, club.bob)
    await club.skip_turns(2, thread)
    question = await evening.tap(club.ann, "Leave")
    assert len(await evening.matches()) == 3
    await club.tap(club.ann, question, "Yes, leave")
    assert await evening.points() == {"Ann": 0, "Bob": 2, "Cy": 0}, "Cy scores once they have come"
    assert "Ann is out of the event, and forfeits." in words(club.table(thread))
    replay = await club.tap(club.bob, club.table(thread), "Replay")
    await club.tap(club.bob, replay, "Last")
    assert b"Ann forfeits" in club.file(await club.tap(club.bob, replay, "Download"))


async def test_a_game_left_before_its_thread_opens_gets_no_table_and_its_winner_is_told(club, evening):
    with failing(club, ("POST", "/channels/*/threads"), 503):
        await evening.start("league", count=3)
        await club.tap(club.ann, await evening.tap(club.ann, "Leave"), "Yes, leave")
    await evening.wait(10 * MINUTE)
    assert [thread.name for thread in club.channel.threads] == ["Bob v Cy · Little Big Fish"]
    assert len(club.tables()) == 1, "the event's message"
    results = [simulator.pinged(ping) for ping in club.pings() if "game is over" in text(ping)]
    assert sorted(results, key=min) == [{club.bob.id}, {club.cy.id}]


@pytest.mark.slow
async def test_at_the_end_whoever_has_used_more_time_loses_and_the_table_says_so_first(club, evening):
    await evening.start("league", count=3, days=4)
    await evening.resign(club.cy, club.ann)
    await evening.resign(club.cy, club.bob)
    thread, (first, second) = await evening.game_of(club.ann)
    for hours in (2, 20):
        await evening.wait(hours * HOUR)
        assert "season ends" not in text(club.table(thread))
        await play_turn(club, thread)
    await evening.wait(3 * HOUR)
    assert f"{first.name} 2 h 00 · {second.name} 20 h 00" in words(club.table(thread))
    for hours in (17, 15, 15, 15):
        await evening.wait(hours * HOUR)
        await play_turn(club, thread)
    await evening.wait(9 * HOUR + MINUTE)
    assert (await club.match(thread)).clock.runner == 0, "the loser need not be the one on turn"
    assert f"{second.name} had used more time" in words(club.table(thread))
    assert f"🥇 {first.name} · **4** points" in evening.says


@pytest.mark.slow
@pytest.mark.parametrize("hours", [23.9, 30])
async def test_an_outage_forfeits_nobody_and_is_not_time_used(club, evening, hours):
    await evening.start("league", count=3)
    ends_at = (await evening.stored()).ends_at

    async def outage():
        simulator.sleep_through(club.env, hours * HOUR)

    await club.restart(outage)
    await evening.wait(20 * HOUR)
    matches = await evening.matches()
    assert len(matches) == 3
    assert matches[0].clock.used_until(club.env.now().timestamp())[0] == pytest.approx(20 * HOUR, abs=MINUTE)
    assert (await evening.stored()).ends_at == pytest.approx(ends_at + hours * HOUR, abs=MINUTE)


@pytest.mark.slow
async def test_a_deadline_just_after_a_short_restart_is_put_off(club, evening):
    await evening.start("league", count=3)
    await evening.wait(DAY - MINUTE)
    await club.restart()
    await evening.wait(10 * MINUTE)
    assert len(await evening.matches()) == 3
    await evening.wait(10 * MINUTE)
    assert await evening.matches() == []


@pytest.mark.slow
async def test_nobody_loses_while_the_bot_may_not_ping_them(club, evening):
    await evening.start("league", count=3)
    await simulator.deny(club.env, club.channel, send_messages_in_threads=False)
    await evening.wait(2 * DAY)
    assert "I need **Send Messages in Threads**" in evening.says
    assert len(await evening.matches()) == 3


@pytest.mark.slow
async def test_someone_who_leaves_the_server_forfeits_the_rest_after_one_missed_deadline(club, evening):
    await evening.start("league", count=3)
    await evening.wait(12 * HOUR)
    for match in await evening.matches():
        if match.seats[0].name != "Ann":
            await play_turn(club, evening.thread_of(match))
    club.guild.remove_member(club.ann)
    await evening.wait(13 * HOUR)
    assert await evening.pairs() == {frozenset(["Bob", "Cy"])}
    assert "0–0–2 · left" in text(await evening.tap(club.bob, "Standings"))


async def test_when_everyone_leaves_it_ends_and_says_so(club, evening):
    await evening.start("league", count=3)
    await evening.settle_in()
    for who in (club.ann, club.bob):
        await club.tap(who, await evening.tap(who, "Leave"), "Yes, leave")
    await evening.wait()
    assert "its players left" in evening.says
    assert await evening.points() == {"Ann": 0, "Bob": 2, "Cy": 4}
