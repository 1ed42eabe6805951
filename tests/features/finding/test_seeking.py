"""Find, across the server."""

import json

import pytest

from tests import simulator
from tests.club import labels, text, words
from tests.delivery.seeing import POST, failing, more_channels

MINUTE = 60
HOUR = 3600
DAY = 24 * HOUR
FISH = "Little Big Fish"
MONSTER = "Go Monster!"


@pytest.fixture
async def panel(club):
    return await club.slash(club.mod, "play")


async def names_in(club, channel):
    return {seat.name for seat in (await club.match(channel)).seats}


@pytest.mark.usefixtures("both_speeds")
async def test_two_meet_in_a_thread_whatever_goes_on_in_the_channel(club, panel):
    await club.fish(pace="slow")
    first = await club.find(club.cy, panel)
    assert first.ephemeral
    assert labels(first) == ["Stop looking", "Practise"]
    assert club.channel.threads == []

    question = await club.tap(club.dee, panel, f"Find a {FISH} game")
    assert labels(question) == ["Play", "Any", "Fast", "Live", "Daily"]
    assert words(question).startswith("**Cy** waits: Little Big Fish · live")
    await club.tap(club.dee, question, "Live")
    [thread] = club.channel.threads
    assert thread.name == "Cy v Dee · Little Big Fish"
    assert thread.mention in text(first)
    assert thread.mention in text(question), "the third tap is on this link"
    assert (await club.match(thread)).playing
    assert [simulator.pinged(ping) for ping in club.pings(thread)] == [{club.cy.id, club.dee.id}]
    assert await club.seekers() == []


async def test_a_find_button_of_an_earlier_release_asks_for_a_pace(club, panel):
    assert labels(await club.forge(club.ann, panel, "1:-:0:find:monster")) == ["Any", "Fast", "Live", "Daily"]


async def test_where_the_bot_is_a_guest_find_opens_a_challenge(club):
    there = club.away(simulator.Away.GROUP)
    panel = await there.slash(there.ann, "play")
    assert "Tables" not in labels(panel)
    assert "**Ann** is looking" in text(await there.tap(there.ann, panel, f"Find a {FISH} game"))


async def test_only_the_same_game_and_pace_fit_and_the_longest_wait_goes_first(club, panel):
    await club.block(club.ann, club.bob)
    await club.find(club.eve, panel, MONSTER)
    await club.find(club.dee, panel, pace="Daily")
    for who in (club.ann, club.bob, club.ann, club.cy):
        await club.env.advance_time(20)
        await club.find(who, panel)
    assert await names_in(club, *club.channel.threads) == {"Ann", "Cy"}
    assert [name for name, _, _ in await club.seekers()] == ["Eve", "Dee", "Bob"]


async def test_it_is_played_where_the_first_seeker_tapped_unless_settings_say_otherwise(club, panel):
    elsewhere, games = await more_channels(club, 2)
    other_panel = await club.slash(club.ann, "play", elsewhere)
    await club.find(club.ann, other_panel)
    await club.find(club.bob, panel)
    assert len(elsewhere.threads) == 1
    settings = await club.slash(club.mod, "settings", games)
    for label in ("Threads", "Use this channel"):
        await club.tap(club.mod, settings, label)
    await club.restart()
    await club.find(club.cy, other_panel)
    await club.find(club.dee, panel)
    assert await names_in(club, *games.threads) == {"Cy", "Dee"}
    await simulator.deny(club.env, games, club.eve, view_channel=False)
    question = await club.tap(club.eve, panel, f"Find a {FISH} game")
    assert "you can't see" in text(await club.tap(club.eve, question, "Live"))


async def test_nobody_is_seated_where_they_cannot_see(club, panel):
    [hidden] = await more_channels(club, 1)
    await simulator.deny(club.env, hidden, club.bob, view_channel=False)
    await club.slash(club.dee, "lbf start", hidden, pace="daily")
    await club.find(club.ann, await club.slash(club.ann, "play", hidden))
    for pace in ("Live", "Daily"):
        assert "Stop looking" in labels(await club.find(club.bob, panel, pace=pace))
    await club.find(club.cy, panel)
    assert await names_in(club, *hidden.threads) == {"Ann", "Cy"}
    assert "Ann" not in text(await club.tap(club.bob, panel, "Tables"))
    assert f"/{hidden.threads[0].id}/" in text(await club.tap(club.eve, panel, "Tables"))


async def test_a_seeker_who_has_left_the_server_is_passed_over(club, panel):
    await club.find(club.ann, panel, pace="Daily")
    club.guild.remove_member(club.ann)
    await club.env.advance_time(HOUR)
    await club.find(club.bob, panel, pace="Daily")
    assert await club.seekers() == [("Bob", "lbf", "daily")]


async def test_an_open_challenge_elsewhere_is_a_seeker_but_one_for_a_friend_is_not(club, panel):
    for_friend, for_anyone = await more_channels(club, 2)
    await club.slash(club.cy, "lbf start", for_friend, opponent=club.dee)
    await club.slash(club.ann, "lbf start", for_anyone)
    reply = await club.find(club.bob, panel)
    assert for_anyone.mention in text(reply)
    assert await names_in(club, for_anyone) == {"Ann", "Bob"}
    assert [simulator.pinged(ping) for ping in club.pings(for_anyone)] == [{club.ann.id, club.bob.id}]


async def test_a_start_command_that_names_nobody_offers_a_seeker_first(club, panel):
    await club.find(club.ann, panel, pace="Fast")
    assert not (await club.slash(club.cy, "lbf start", *await more_channels(club, 1), pace="daily")).ephemeral
    offer = await club.slash(club.dee, "lbf start")
    assert "**Ann** is waiting" in text(offer)
    await club.tap(club.dee, offer, "Start my own")
    assert "**Dee** is looking" in text(club.table())
    await club.tap(club.bob, await club.slash(club.bob, "lbf start"), "Play")
    assert await names_in(club, *club.channel.threads) == {"Ann", "Bob"}


async def test_a_monster_pair_gets_a_lobby_that_starts_a_minute_after_its_last_arrival(club, panel):
    thread = await club.pair(MONSTER)
    assert "It starts <t:" in text(club.table(thread))
    await club.env.advance_time(40)
    assert thread.mention in text(await club.find(club.cy, panel, MONSTER))
    assert simulator.pinged(club.pings(thread)[-1]) == {club.cy.id}
    await club.restart()
    await club.env.advance_time(59)
    assert not (await club.match(thread)).playing
    await club.env.advance_time(2)
    assert (await club.match(thread)).playing
    assert simulator.pinged(club.pings(thread)[-1]) == {club.ann.id, club.bob.id, club.cy.id}
    assert [each.name for each in club.channel.threads] == ["Ann v Bob · Go Monster!"]


async def test_a_third_seeker_does_not_cost_the_pair_their_ping(club, panel):
    with failing(club, POST, 503):
        thread = await club.pair(MONSTER)
    await club.find(club.cy, panel, MONSTER)
    assert [simulator.pinged(ping) for ping in club.pings(thread)] == [{club.ann.id, club.bob.id, club.cy.id}]


async def test_a_full_lobby_starts_at_once_and_one_that_is_left_goes_on_waiting(club, panel):
    thread = await club.pair(MONSTER)
    await club.tap(club.bob, club.table(thread), "Leave")
    await club.env.advance_time(2 * MINUTE)
    for who in (club.cy, club.dee, club.eve):
        assert not (await club.match(thread)).playing
        await club.find(who, panel, MONSTER)
    assert (await club.match(thread)).playing
    assert await names_in(club, thread) == {"Ann", "Cy", "Dee", "Eve"}


@pytest.mark.parametrize(("pace", "lasts"), [("Fast", 15 * MINUTE), ("Live", 15 * MINUTE), ("Daily", 3 * DAY)])
async def test_a_seek_lapses(club, panel, pace, lasts):
    reply = await club.find(club.ann, panel, pace=pace)
    await club.env.advance_time(lasts - 20)
    assert await club.seekers()
    await club.env.advance_time(20)
    assert await club.seekers() == []
    assert ("has lapsed" in text(reply)) == (pace != "Daily")


async def test_a_seek_outlasts_a_restart_and_practice_and_can_be_stopped(club, panel):
    reply = await club.find(club.ann, panel)
    practice = await club.tap(club.ann, reply, "Practise")
    assert practice.id != reply.id
    assert "More" in labels(practice)
    await club.restart()
    assert await club.seekers() == [("Ann", "lbf", "live")]
    await club.tap(club.ann, reply, "Stop looking")
    assert "no longer looking" in text(reply)
    assert await club.seekers() == []


async def test_starting_a_quick_game_ends_your_other_quick_seeks(club, panel):
    replies = [await club.find(club.ann, panel, MONSTER, pace) for pace in ("Fast", "Live", "Daily")]
    await club.fish()
    assert await club.seekers() == [("Ann", "monster", "daily")]
    assert ["stopped looking" in text(reply) for reply in replies] == [True, True, False]
    await club.find(club.ann, panel, pace="Fast")
    assert f"a game going in {club.channel.mention}" in text(club.private(club.ann)[-1])
    assert len(await club.seekers()) == 1


async def test_daily_games_may_be_many_but_a_double_tap_is_one(club, panel):
    await club.pair(pace="Daily")
    await club.find(club.bob, panel, pace="Daily")
    assert await club.seekers() == []
    await club.env.advance_time(MINUTE)
    await club.pair(pace="Daily")
    assert len(club.channel.threads) == 2


@pytest.mark.parametrize("pace", ["Fast", "Live"])
async def test_a_no_show_calls_it_off_and_whoever_came_goes_to_the_front(club, panel, pace):
    await club.fish()
    await club.skip_turns(2)
    await club.resign(club.ann)
    await club.bot.db.write("DELETE FROM ratings")
    thread = await club.pair(pace=pace)
    came, absent = await club.seated(thread)
    await club.env.advance_time(110)
    await club.tap_something(thread)
    await club.env.advance_time(110)
    assert (await club.match(thread)).playing
    await club.env.advance_time(11)
    assert f"{absent.name} made no first move" in text(club.table(thread))
    assert await club.bot.db.read("SELECT * FROM ratings") == []
    [ping] = club.pings(thread)
    assert simulator.pinged(ping) == {came.id}

    await club.block(came, club.cy)
    await club.find(club.cy, panel, pace=pace)
    await club.env.advance_time(5)
    await club.tap(came, ping, "Find another")
    await club.find(club.dee, panel, pace=pace)
    assert await names_in(club, club.channel.threads[-1]) == {came.name, "Dee"}


async def test_only_a_first_move_of_a_found_quick_game_is_hurried(club):
    live = await club.pair()
    for _ in range(2):
        await club.tap_something(live)
    daily = await club.pair(pace="Daily")
    await club.fish()
    await club.env.advance_time(5 * MINUTE)
    assert [(await club.match(place)).playing for place in (live, daily, club.channel)] == [True] * 3


async def test_a_no_show_among_three_leaves_the_others_their_game(club):
    thread = await club.pair(MONSTER, people=club.people[:3])
    await club.env.advance_time(6 * MINUTE + 1)
    match = await club.match(thread)
    assert match.playing
    assert [seat.has_stand_in for seat in match.seats].count(True) == 1


async def test_the_panel_counts_and_gives_results_at_most_every_ten_seconds(club, panel):
    def edits():
        return len([r for r in club.env.http_requests if r.method == "PATCH" and r.path.endswith(f"/{panel.id}")])

    assert "0 waiting · 0 playing" in words(panel)
    await club.find(club.ann, panel)
    assert f"**1 waiting** for {FISH}" in words(panel)
    await club.find(club.bob, panel)
    await club.find(club.cy, panel, MONSTER)
    assert edits() == 1
    await club.env.advance_time(10)
    assert f"**1 waiting** for {MONSTER}\n2 playing" in words(panel)
    assert edits() == 2
    await club.resign(club.ann, *club.channel.threads)
    for _ in range(3):
        await club.env.advance_time(10)
        assert f"Bob beat Ann · {FISH}" in text(panel)
        await club.slash(club.dee, "lbf start", computer="easy")
        await club.resign(club.dee)
    await club.env.advance_time(10)
    assert text(panel).count("Computer beat Dee") == 3
    assert "Bob" not in text(panel)
    await club.erase(club.dee)
    await club.env.advance_time(10)
    assert "Dee" not in text(panel)


async def test_a_name_that_automod_refuses_does_not_stop_the_panel(club, panel, monkeypatch):
    await club.fish()
    simulator.automod(monkeypatch, "Ann", 200000)
    await club.resign(club.bob)
    await club.env.advance_time(10)
    assert "beat Player" in text(panel)


async def test_tables_is_paged(club, panel):
    assert "No game" in text(await club.tap(club.ann, panel, "Tables"))
    for channel in await more_channels(club, 7):
        await club.fish(channel=channel)
    listing = await club.tap(club.cy, panel, "Tables")
    assert text(listing).count("discord.com/channels") == 6
    await club.tap(club.cy, listing, "Next")
    assert text(listing).count("discord.com/channels") == 1


async def alerts_after_a_seek(club, panel, seeker):
    before = {ping.id for ping in club.pings()}
    looking = await club.find(seeker, panel)
    told = {user_id for ping in club.pings() if ping.id not in before for user_id in simulator.pinged(ping)}
    await club.tap(seeker, looking, "Stop looking")
    return told


async def tell_me(club, panel, who):
    await club.tap(who, await club.tap(who, panel, "Tell me"), FISH)


async def test_tell_me_pings_once_an_hour_and_three_times_a_day(club, panel):
    await tell_me(club, panel, club.ann)
    told = []
    for minutes in (0, 59, 2, 61, 61, 21 * 60):
        await club.env.advance_time(minutes * MINUTE)
        await club.restart()
        told.append(bool(await alerts_after_a_seek(club, panel, club.bob)))
    assert told == [True, False, True, True, False, True]
    await club.env.advance_time(DAY)
    looking = await club.find(club.bob, panel)
    await club.tap(club.ann, club.pings()[-1], "Stop telling me")
    await club.tap(club.bob, looking, "Stop looking")
    await club.env.advance_time(DAY)
    assert not await alerts_after_a_seek(club, panel, club.bob)


async def test_tell_me_spares_whoever_plays_blocks_or_seeks_and_leads_to_the_game(club, panel):
    for who in club.people:
        await tell_me(club, panel, who)
    await club.fish(channel=(await more_channels(club, 1))[0])
    await club.block(club.cy, club.eve)
    await club.find(club.eve, panel)
    [ping] = club.pings()
    assert simulator.pinged(ping) == {club.dee.id}
    await club.tap(club.dee, ping, "Play")
    assert await names_in(club, *club.channel.threads) == {"Dee", "Eve"}


async def test_seeks_and_alerts_are_listed_exported_and_erased(club, panel):
    await tell_me(club, panel, club.ann)
    await alerts_after_a_seek(club, panel, club.bob)
    await club.find(club.ann, panel, MONSTER)
    assert labels(await club.slash(club.ann, "me"), "stop_alert") == [f"Stop: {FISH} · Club"]
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    exported = json.loads(club.file(club.private(club.ann)[-1]))
    assert [len(exported[table]) for table in ("seeks", "alerts", "alert_pings")] == [1, 1, 1]
    await club.erase(club.ann)
    for table in ("seeks", "alerts", "alert_pings"):
        assert await club.bot.db.read(f"SELECT * FROM {table}") == []


async def test_someone_who_may_write_nowhere_there_cannot_seek(club, panel):
    await simulator.deny(club.env, club.channel, club.ann, send_messages=False, send_messages_in_threads=False)
    await club.find(club.ann, panel)
    assert "You need" in text(club.private(club.ann)[-1])
    assert await club.seekers() == []


async def test_seeking_has_a_limit(club, panel):
    for _ in range(10):
        await club.find(club.ann, panel)
    question = await club.tap(club.ann, panel, f"Find a {FISH} game")
    assert "several times" in text(await club.tap(club.ann, question, "Live"))


async def test_it_speaks_french(club, panel, locales):
    await club.style("text", "fr")
    await club.find(club.ann, panel, pace="Fast")
    locales[club.bob.id] = "fr"
    question = await club.forge(club.bob, panel, "1:-:0:find:lbf")
    await club.tap(club.bob, question, "Rapide")
    assert "Ta partie est dans" in text(question)
    assert [thread.name for thread in club.channel.threads] == ["Ann contre Bob · Little Big Fish"]
