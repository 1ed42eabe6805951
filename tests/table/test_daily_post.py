"""The announcement of the day's puzzles."""

import pytest

from tests import simulator
from tests.club import labels, text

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
    assert "Give up" in labels(await club.tap(club.ann, post, "Go Monster! puzzle"))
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
        await club.env.advance_time(DAY)
    assert len({text(post) for post in posts(club)}) == 4
    assert "ready" not in text(posts(club)[-1])


@pytest.mark.parametrize("status", [400, 429, 503])
async def test_a_passing_error_only_delays_it(club, caplog, status):
    club.env.inject_error("POST", "/channels/*/messages", status=status, times=3)
    await turn_on(club)
    await club.env.advance_time(3600)
    assert (len(posts(club)), attempts(club)) == (1, 4)
    assert caplog.text.count("were not announced") == 1


async def test_one_that_discord_took_in_spite_of_a_503_is_not_posted_again(club, monkeypatch):
    async def take_and_fail(route, body, send):
        await send()
        raise simulator.error(503)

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
