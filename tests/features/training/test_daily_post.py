"""The announcement of the day's puzzles."""

import pytest

from bot.features.training.daily_screens import MAX_RESULTS
from tests import simulator
from tests.club import labels, text
from tests.features.training.test_puzzle import fail, play_on, solve

DAY = 86400


def posts(club):
    return [message for message in club.public() if "🧩" in text(message)]


def attempts(club):
    path = f"/channels/{club.channel.id}/messages"
    return len([request for request in club.env.http_requests if (request.method, request.path) == ("POST", path)])


async def turn_on(club):
    settings = await club.slash(club.mod, "settings")
    await club.tap(club.mod, settings, "Announce it here")
    return settings


async def test_it_is_off_until_someone_turns_it_on_and_can_be_turned_off(club):
    await club.env.advance_time(2 * DAY)
    assert posts(club) == []
    settings = await turn_on(club)
    assert club.channel.mention in text(settings)
    [post] = posts(club)
    assert "Give up" in labels(await club.tap(club.ann, post, "Go Monster!"))
    await club.tap(club.mod, settings, "Stop announcing it")
    await club.env.advance_time(2 * DAY)
    assert len(posts(club)) == 1


async def test_it_comes_once_a_day_across_restarts_in_the_servers_language(club):
    settings = await turn_on(club)
    await club.tap(club.mod, settings, "Stop announcing it")
    await club.tap(club.mod, settings, "Announce it here")
    await club.style("sprites", "fr")
    for days in (1, 2, 3):
        await club.restart()
        assert len(posts(club)) == days
        await club.bob.send(club.channel, "So that the post is kept")
        await club.env.advance_time(DAY)
    assert len({text(post) for post in posts(club)}) == 4
    assert "Énigmes" in text(posts(club)[-1])


@pytest.mark.parametrize("status", [400, 429, 503])
async def test_a_passing_error_only_delays_it(club, caplog, status):
    club.env.inject_error("POST", "/channels/*/messages", status=status, times=3)
    await turn_on(club)
    await club.env.advance_time(3600)
    assert (len(posts(club)), attempts(club)) == (1, 4)
    assert caplog.text.count("puzzles on server") == 1


async def test_one_that_discord_took_in_spite_of_a_503_is_not_posted_again(club, monkeypatch):
    async def take_and_fail(route, body, send):
        answer = await send()
        if route.method == "POST":
            raise simulator.error(503)
        return answer

    simulator.intercept(monkeypatch, take_and_fail)
    await turn_on(club)
    await club.env.advance_time(3600)
    assert len(posts(club)) == 1


@pytest.mark.parametrize(("trouble", "why"), [("deleted", "channel was deleted"), ("closed", "may no longer post")])
async def test_it_stops_when_the_channel_is_gone_or_closed(club, trouble, why):
    await turn_on(club)
    if trouble == "deleted":
        simulator.remove(club.env, club.channel)
    else:
        await simulator.deny(club.env, club.channel, send_messages=False)
    for _ in range(3):
        await club.env.advance_time(DAY)
    assert attempts(club) <= 2
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.env.settle()
    settings = await club.slash(club.mod, "settings", elsewhere)
    assert "It is not announced" in text(settings)
    assert why in text(settings)
    await club.tap(club.mod, settings, "Announce it here")
    assert why not in text(settings)


async def share(club, who, panel):
    await club.tap(who, panel, "Share")
    await club.env.advance_time(11)


@pytest.mark.slow
async def test_it_counts_who_solved_it_here_and_names_only_those_who_share(club, both_speeds):
    await turn_on(club)
    [post] = posts(club)
    await fail(club, club.ann, "monster")
    panel = await solve(club, club.ann, "monster")
    await solve(club, club.ann, "monster")
    await solve(club, club.bob, "monster")
    friends = club.away(simulator.Away.FRIENDS)
    await solve(friends, friends.cy, "monster")
    await club.restart()
    await club.env.advance_time(11)
    assert "**Go Monster!** · 2 solvers here" in text(post)
    assert "Ann" not in text(post)
    for _ in range(2):
        await share(club, club.ann, panel)
    assert text(post).count("- Ann, in 2 tries · 🔥\u00a01") == 1
    assert "Bob" not in text(post)
    assert f"/{post.id}" in text(club.private(club.ann)[-1])
    assert len(posts(club)) == 1


@pytest.mark.sweep
@pytest.mark.parametrize("how", ["erased", "barred"])
async def test_a_name_comes_off_it(club, how):
    await turn_on(club)
    await share(club, club.ann, await solve(club, club.ann, "monster"))
    assert "Ann" in text(posts(club)[0])
    await (club.erase(club.ann) if how == "erased" else club.bar(club.ann))
    await club.env.advance_time(11)
    assert "Ann" not in text(posts(club)[0])
    assert await club.bot.db.read("SELECT * FROM puzzle_solvers") == []


async def test_a_result_after_giving_up_is_not_counted(club):
    await turn_on(club)
    panel = await club.slash(club.ann, "puzzle", game="monster")
    await club.tap(club.ann, panel, "Give up")
    await club.tap(club.ann, panel, "Play it through")
    await play_on(club, club.ann, panel, "monster", ("solved", "open"))
    await share(club, club.ann, panel)
    announcement, shared = posts(club)
    assert "solved" not in text(announcement)
    assert "after seeing its solution" in text(shared)


@pytest.mark.sweep
@pytest.mark.parametrize("trouble", ["deleted", "yesterday's"])
async def test_without_an_announcement_for_it_a_result_is_posted(club, trouble):
    await turn_on(club)
    panel = await solve(club, club.ann, "monster")
    await club.env.advance_time(11)
    if trouble == "deleted":
        await club.bot.get_partial_messageable(club.channel.id).get_partial_message(posts(club)[0].id).delete()
    else:
        await club.env.advance_time(DAY)
    await share(club, club.ann, panel)
    assert "**Ann** solved" in text(posts(club)[-1])


@pytest.mark.slow
async def test_a_crowd_costs_few_edits_and_the_latest_results_are_shown(club, monkeypatch):
    monkeypatch.setattr("bot.delivery.live_messages.PAUSE_SECONDS", 10)  # The simulator waits out a shorter one.
    await turn_on(club)
    crowd = [club.member(f"Solver {number}") for number in range(MAX_RESULTS + 2)]
    for who in crowd:
        await club.tap(who, await solve(club, who, "monster"), "Share")
        await club.env.advance_time(1)
    await club.env.advance_time(11)
    [post] = posts(club)
    assert "and 2 earlier results" in text(post)
    assert crowd[-1].name in text(post)
    assert len([each for each in club.env.http_requests if each.method == "PATCH" and str(post.id) in each.path]) <= 4
