"""A seek's public line, the pace Any, and what Find says of those who wait."""

import json

import pytest

from bot.demo.simulator import link_opening_lines
from tests import simulator
from tests.club import buttons, labels, text, words
from tests.delivery.seeing import DELETE, failing, more_channels
from tests.features.finding.test_seeking import DAY, FISH, HOUR, MINUTE, MONSTER, names_in, tell_me


@pytest.fixture
async def panel(club):
    return await club.slash(club.mod, "play")


def lines(club, channel=None):
    return [each for each in club.tables(channel) if " want" in text(each)]


async def latest_game(club):
    return await club.match(club.channel.threads[-1])


@pytest.mark.usefixtures("both_speeds")
async def test_a_seek_has_a_quiet_line_whose_play_is_answered_hours_later(club, panel):
    await club.find(club.ann, panel, pace="Any")
    await club.env.advance_time(1)
    [line] = lines(club)
    assert text(line).startswith("**Ann** wants a game of Little Big Fish")
    assert simulator.is_silent(line)
    assert not simulator.pinged(line)
    await club.fish()  # It holds no channel.
    await club.resign(club.ann)
    await club.restart()
    await club.env.advance_time(5 * HOUR)
    await club.tap(club.cy, line, "Play")
    await club.env.advance_time(3)
    assert await names_in(club, club.channel.threads[-1]) == {"Ann", "Cy"}
    assert (await latest_game(club)).clock.pace == "daily"
    assert lines(club) == []


async def test_a_person_has_one_line_for_all_their_seeks(club, panel):
    [other] = await more_channels(club, 1)
    await club.find(club.ann, panel, pace="Daily")
    await club.find(club.ann, panel, pace="Fast")
    looking = await club.find(club.ann, await club.slash(club.mod, "play", other), MONSTER, "Any")
    [line] = lines(club, other)
    assert lines(club) == []
    assert sorted(labels(line)) == ["Play", "Play: Daily", "Play: Fast"]
    await club.tap(club.ann, looking, "Stop looking")
    await club.env.advance_time(5)
    assert MONSTER not in text(line)


async def test_its_owner_can_stop_from_it(club, panel):
    await club.find(club.ann, panel, pace="Any")
    await club.tap(club.ann, await club.tap(club.ann, lines(club)[0], "Play"), "Stop looking")
    assert lines(club) == await club.seekers() == []


async def test_a_lapsed_line_offers_find_again_for_a_day(club, panel):
    await club.find(club.ann, panel, pace="Any")
    await club.env.advance_time(3 * DAY - MINUTE)
    [line] = lines(club)
    assert labels(line) == ["Play"]
    await club.restart(lambda: sleep(club, 2 * MINUTE))
    assert "lapsed" in text(line)
    await club.tap(club.ann, line, "Find again")
    assert [labels(each) for each in lines(club)] == [["Play"]]
    await club.env.advance_time(4 * DAY - MINUTE)
    assert [labels(each) for each in lines(club)] == [["Find again"]]
    await club.env.advance_time(2 * MINUTE)
    assert lines(club) == []


async def sleep(club, seconds):
    simulator.sleep_through(club.env, seconds)


async def test_find_names_those_who_wait_for_either_game_at_any_pace(club, panel):
    await club.find(club.ann, panel, MONSTER, "Fast")
    await club.slash(club.bob, "lbf start", pace="slow")
    question = await club.tap(club.cy, panel, f"Find a {FISH} game")
    assert words(question).splitlines()[:2] == [f"**Bob** waits: {FISH} · slow", f"**Ann** waits: {MONSTER} · fast"]
    await club.tap(club.cy, question, custom_id=buttons(question, "take_seek")[0]["custom_id"])
    assert await names_in(club, club.channel.threads[-1]) == {"Ann", "Cy"}
    await club.tap(
        club.dee,
        await club.tap(club.dee, panel, f"Find a {FISH} game"),
        custom_id=buttons(club.table(), "join")[0]["custom_id"],
    )
    assert await names_in(club, club.channel) == {"Bob", "Dee"}


@pytest.mark.parametrize(
    ("first", "minutes", "second", "pace"),
    [
        ("Any", 14, "Any", "live"),
        ("Any", 16, "Any", "daily"),
        ("Any", 60, "Live", "live"),
        ("Live", 1, "Any", "live"),
        ("Any", 1, "Daily", "daily"),
        ("Daily", 1, "Any", "daily"),
        ("Any", 1, "Fast", None),
        ("Fast", 1, "Any", None),
    ],
)
async def test_any_fits_every_seek_but_a_fast_one(club, panel, first, minutes, second, pace):
    await club.find(club.ann, panel, pace=first)
    await club.env.advance_time(minutes * MINUTE)
    await club.find(club.bob, panel, pace=second)
    assert [(await club.match(thread)).clock.pace for thread in club.channel.threads] == ([pace] if pace else [])


async def test_someone_in_a_live_game_is_found_only_a_daily_one(club, panel):
    await club.find(club.ann, panel, pace="Any")
    await club.fish()
    await club.find(club.cy, panel, pace="Live")
    assert club.channel.threads == []
    await club.tap(club.dee, lines(club)[0], "Play")
    assert await names_in(club, club.channel.threads[-1]) == {"Ann", "Dee"}
    assert (await latest_game(club)).clock.pace == "daily"


async def test_a_live_game_that_nobody_asked_to_be_live_turns_daily_for_someone_who_has_gone(club):
    thread = await club.pair(pace="Any")
    assert "goes at one day a turn" in text(club.table(thread))
    await club.env.advance_time(HOUR)
    match = await club.match(thread)
    assert (match.playing, match.clock.pace) == (True, "daily")
    assert "is not here" in text(club.table(thread))


async def test_missing_a_live_seekers_game_does_not_cost_a_seek_for_any_pace(club, panel):
    await club.find(club.ann, panel, pace="Any")
    await club.env.advance_time(HOUR)
    await club.find(club.bob, panel, pace="Live")
    [thread] = club.channel.threads
    if (await club.seated(thread))[0] == club.bob:
        await club.tap_something(thread)
    await club.env.advance_time(6 * MINUTE)
    assert "Ann made no first move" in text(club.table(thread))
    assert await club.seekers() == [("Ann", "lbf", "daily")]
    assert len(lines(club)) == 1


async def test_play_is_refused_across_a_block_and_to_a_barred_member(club, panel):
    await club.find(club.ann, panel, pace="Any")
    await club.block(club.ann, club.bob)
    await club.bar(club.cy)
    [line] = lines(club)
    assert "no seat for you" in text(await club.tap(club.bob, line, "Play"))
    assert "barred" in text(await club.tap(club.cy, line, "Play"))
    assert await club.seekers() == [("Ann", "lbf", "any")]


async def test_play_takes_that_persons_seek_and_not_an_older_one(club, panel):
    await club.block(club.ann, club.bob)
    for who in (club.ann, club.bob):
        await club.find(who, panel, pace="Any")
    await club.tap(club.cy, lines(club)[1], "Play")
    assert await names_in(club, club.channel.threads[-1]) == {"Bob", "Cy"}


async def test_a_seek_of_a_hidden_channel_is_named_nowhere_else(club, panel):
    [hidden] = await more_channels(club, 1)
    await simulator.deny(club.env, hidden, club.bob, view_channel=False)
    await club.find(club.ann, await club.slash(club.mod, "play", hidden), pace="Daily")
    assert "Ann" not in text(await club.tap(club.bob, panel, f"Find a {FISH} game"))
    await club.find(club.ann, panel, MONSTER, "Any")
    await club.env.advance_time(3 * DAY - 1)
    [line] = lines(club)
    assert FISH not in text(line)


@pytest.mark.parametrize("has_lapsed", [False, True])
@pytest.mark.parametrize("how", ["erase", "bar"])
async def test_the_line_goes_with_its_owner_even_through_an_outage_and_a_restart(club, panel, how, has_lapsed):
    await club.find(club.ann, panel)
    await club.env.advance_time(HOUR if has_lapsed else 1)
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    assert len(json.loads(club.file(club.private(club.ann)[-1]))["seek_lines"]) == 1
    with failing(club, DELETE, 503):
        await getattr(club, how)(club.ann)
    assert len(lines(club)) == 1
    await club.restart()
    assert lines(club) == []


async def test_a_line_that_no_row_knows_goes_when_it_is_tapped(club, panel):
    await club.find(club.ann, panel)
    for table in ("seeks", "seek_lines"):
        await club.bot.db.write(f"DELETE FROM {table}")
    assert "no longer waiting" in text(await club.tap(club.bob, lines(club)[0], "Play"))
    await club.env.advance_time(5)
    assert lines(club) == []


@pytest.mark.parametrize("end", ["taken", "lapsed", "challenge accepted", "challenge cancelled"])
async def test_an_alert_goes_when_its_wait_ends(club, panel, end):
    await tell_me(club, panel, club.cy)
    await (club.slash(club.ann, "lbf start") if "challenge" in end else club.find(club.ann, panel))
    await club.restart()
    [alert] = club.pings()
    if end == "taken":
        await club.tap(club.cy, alert, "Play")
    elif end == "lapsed":
        await club.env.advance_time(16 * MINUTE)
    else:
        await club.tap(
            *((club.bob, club.table(), "Accept") if "accepted" in end else (club.ann, club.table(), "Cancel"))
        )
    assert alert.id not in [each.id for each in club.pings()]


async def test_find_does_not_start_somebodys_own_lobby(club, panel):
    await club.slash(club.ann, "monster start")
    for who in (club.bob, club.cy, club.dee):
        await club.find(who, panel, MONSTER, "Any")
    await club.env.advance_time(10 * MINUTE)
    match = await club.match()
    assert (len(match.seats), match.playing) == (4, False)
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.ann.id}]


async def test_four_who_tap_half_a_minute_apart_get_one_game(club, panel):
    for who in club.people[:4]:
        await club.find(who, panel, MONSTER, "Any")
        await club.env.advance_time(30)
    [thread] = club.channel.threads
    assert len(await names_in(club, thread)) == 4


async def test_a_found_lobby_waits_three_minutes_at_most(club):
    thread = await club.pair(MONSTER)
    for _ in range(3):
        await club.env.advance_time(55)
        await club.tap(club.cy, club.table(thread), "Join")
        await club.tap(club.cy, club.table(thread), "Leave")
    await club.env.advance_time(16)
    assert (await club.match(thread)).playing


async def test_a_threads_opening_line_goes_an_hour_after_its_game_begins(club, panel):
    def opening_lines():
        return [each.content for each in club.announcements()]

    link_opening_lines(club.env)
    await club.fish(pace="slow")
    await club.slash(club.cy, "lbf start")
    await club.pair(MONSTER, "Daily", [club.dee, club.eve])
    await club.env.advance_time(HOUR - MINUTE)
    assert len(opening_lines()) == 2
    await club.restart()
    await club.env.advance_time(5 * MINUTE)
    assert opening_lines() == ["Cy · Little Big Fish"], "its challenge is still open"
    await club.tap(club.dee, club.table(club.channel.threads[0]), "Accept")
    await club.env.advance_time(HOUR + 1)
    assert opening_lines() == []
