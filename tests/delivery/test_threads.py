"""Threads are opened in their own time, named for their players, and archived."""

import pytest

from tests import simulator
from tests.club import labels, text
from tests.delivery.seeing import failing
from tests.diagrams import lbf

MINUTE = 60
OPEN_THREAD = "POST", "/channels/*/threads"
TOO_MANY_THREADS = 160006


async def seek_both(club, pace="Fast"):
    panel = await club.slash(club.mod, "play")
    return [await club.find(who, panel, pace=pace) for who in (club.cy, club.dee)]


def seconds_left(club, match):
    return match.clock.deadline - club.bot.matches.clock()


@pytest.mark.parametrize("restart", [False, True])
async def test_a_slow_thread_costs_no_time_and_the_pair_are_told(club, restart):
    with failing(club, OPEN_THREAD, 503):
        replies = await seek_both(club)
        assert all("Opening your thread" in text(reply) for reply in replies)
        await club.env.advance_time(400)
        assert all("No clock is running" in text(reply) for reply in replies)
        [ping] = club.pings()
        assert "slow to open" in text(ping)
        assert simulator.pinged(ping) == {club.cy.id, club.dee.id}
        assert "waits for its thread" in text(await club.slash(club.cy, "games"))
    if restart:
        await club.restart()
    while not club.channel.threads:
        await club.env.advance_time(10)
    await club.env.settle()
    [thread] = club.channel.threads
    assert seconds_left(club, await club.match(thread)) == pytest.approx(295, abs=5)
    assert club.pings() == []
    assert [simulator.pinged(ping) for ping in club.pings(thread)] == [{club.cy.id, club.dee.id}]


async def test_whoever_tires_of_waiting_can_leave_and_no_thread_is_made(club):
    with failing(club, OPEN_THREAD, 503):
        cys, dees = await seek_both(club)
        await club.tap(club.cy, cys, "Leave")
        await club.tap(club.cy, cys, "Yes, resign")
    assert "This game is off" in text(dees)
    await club.env.advance_time(10 * MINUTE)
    assert club.channel.threads == []
    assert len(club.tables()) == 1, "the panel"


@pytest.mark.parametrize("how", ["permission", "limit"])
async def test_where_threads_are_refused_the_channel_is_used_when_it_is_free(club, how):
    await club.fish()
    if how == "permission":
        await simulator.deny(club.env, club.channel, create_public_threads=False)
    else:
        club.env.inject_error(*OPEN_THREAD, status=400, code=TOO_MANY_THREADS, times=None)
    replies = await seek_both(club)
    assert all("waits for" in text(reply) for reply in replies)
    assert "waits for this channel to be free" in text(club.pings()[-1])
    await club.env.advance_time(8 * MINUTE)
    await club.resign(club.ann)
    match = await club.match()
    assert set(match.user_ids) == {club.cy.id, club.dee.id}
    assert seconds_left(club, match) == pytest.approx(300, abs=1)
    assert ["is in this channel" in text(ping) for ping in club.pings()] == [True]
    assert all(f"Your game is in {club.channel.mention}" in text(reply) for reply in replies)


@pytest.mark.parametrize("pace", ["Fast", "Live"])
@pytest.mark.parametrize("while_down", [False, True])
async def test_a_game_whose_thread_is_deleted_goes_on_in_another(club, pace, while_down):
    thread = await club.pair(pace=pace)
    for _ in range(3):
        await club.tap_something(thread)
    await club.env.advance_time(30)
    before = await club.match(thread)
    left = seconds_left(club, before)

    async def delete():
        simulator.remove(club.env, thread)

    await (club.restart(delete) if while_down else delete())
    await club.env.settle()
    [new_thread] = club.channel.threads
    after = await club.match(new_thread)
    assert (after.id, after.state) == (before.id, before.state)
    assert seconds_left(club, after) == pytest.approx(left, abs=1)
    assert ["was deleted" in text(ping) for ping in club.pings(new_thread)] == [True]
    await club.tap_something(new_thread)


async def test_a_game_whose_threads_channel_is_deleted_is_closed(club):
    match = await club.match(await club.pair())
    simulator.remove(club.env, club.channel)
    await club.env.settle()
    assert (await club.bot.matches.get(match.id)).ending == "gone"


async def test_settings_can_send_challenges_to_threads(club):
    settings = await club.slash(club.mod, "settings")
    for label in ("Threads", "Always"):
        await club.tap(club.mod, settings, label)
    await club.restart()
    reply = await club.slash(club.ann, "lbf start")
    [thread] = club.channel.threads
    assert reply.ephemeral
    assert thread.mention in text(reply)
    assert club.tables() == []
    await club.tap(club.bob, club.table(thread), "Accept")
    assert thread.name == "Ann · Little Big Fish"
    await simulator.deny(club.env, club.channel, create_public_threads=False)
    assert "Accept" in labels(await club.slash(club.cy, "lbf start", opponent=club.dee))


@pytest.mark.parametrize("restart", [False, True])
async def test_a_thread_is_archived_ten_minutes_after_its_last_game(club, restart):
    thread = await club.pair(pace="Daily")
    await club.resign(club.ann, thread)
    await club.env.advance_time(9 * MINUTE)
    for who in (club.ann, club.bob):
        await club.tap(who, club.table(thread), "Rematch")
    await club.env.advance_time(20 * MINUTE)
    await club.resign(club.ann, thread)
    if restart:
        await club.restart()
    await club.env.advance_time(10 * MINUTE - 5)
    assert not simulator.is_archived(club.env, thread)
    await club.env.advance_time(10)
    assert simulator.is_archived(club.env, thread)


async def test_a_thread_whose_id_was_lost_in_a_kill_is_archived_though_no_game_waits_and_discord_fails(club):
    await club.bot.get_channel(club.channel.id).create_thread(name="Ann v Bob", type=simulator.PUBLIC_THREAD)
    [thread] = club.channel.threads
    with failing(club, ("PATCH", f"/channels/{thread.id}"), 503):
        await club.restart()
        await club.env.advance_time(MINUTE)
        assert not simulator.is_archived(club.env, thread)
    await club.env.advance_time(5 * MINUTE)
    assert simulator.is_archived(club.env, thread)
    assert "Ann" not in thread.name


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (404, 10003)], ids=["archived", "deleted"])
async def test_a_spare_thread_that_is_past_using_gives_way_to_a_new_one(club, monkeypatch, status, code):
    await club.bot.get_channel(club.channel.id).create_thread(name="Ann v Bob", type=simulator.PUBLIC_THREAD)
    [spare] = club.channel.threads

    async def refuse_the_spare(route, body, send):
        if route.channel_id == spare.id:
            raise simulator.error(status, code)
        return await send()

    simulator.intercept(monkeypatch, refuse_the_spare)
    await seek_both(club)
    _, thread = club.channel.threads
    assert (await club.match(thread)).playing


async def test_a_thread_that_was_not_opened_for_a_game_is_left_alone(club):
    await club.bot.get_channel(club.channel.id).create_thread(name="Ours", type=simulator.PUBLIC_THREAD)
    [thread] = club.channel.threads
    await club.env.settle()
    await club.fish(lbf("Sd1"), thread)
    await club.resign(club.ann, thread)
    await club.erase(club.ann)
    await club.env.advance_time(20 * MINUTE)
    assert (thread.name, simulator.is_archived(club.env, thread)) == ("Ours", False)


@pytest.mark.parametrize("archived", [False, True])
async def test_erasure_takes_the_name_off_a_thread(club, archived):
    thread = await club.pair()
    await club.resign(club.ann, thread)
    await club.env.advance_time(11 * MINUTE * archived)
    with failing(club, ("PATCH", f"/channels/{thread.id}"), 503):
        await club.erase(club.ann)
    await club.restart()
    assert thread.name == "Little Big Fish"
    assert simulator.is_archived(club.env, thread) == archived


async def test_erasure_reaches_the_name_of_someone_who_left_the_lobby(club):
    thread = await club.pair("Go Monster!")
    await club.tap(club.bob, club.table(thread), "Leave")
    await club.erase(club.bob)
    assert thread.name == "Go Monster!"


async def test_erasure_reaches_a_leavers_name_on_a_second_thread(club):
    first = await club.pair("Go Monster!", people=club.people[:4])
    await club.resign(club.dee, first)
    simulator.remove(club.env, first)
    await club.env.settle()
    await club.erase(club.dee)
    assert [thread.name for thread in club.channel.threads] == ["Go Monster!"]


async def test_the_longest_names_fit_a_thread(club):
    people = [club.member("😀" * 4 + letter * 28) for letter in "abcd"]
    thread = await club.pair("Go Monster!", people=people)
    assert thread.name.endswith(" · Go Monster!")
    assert len(thread.name.encode("utf-16-le")) <= 200
