"""Pings by DM, and only at the deadline."""

from itertools import pairwise

import pytest

from bot.features.personal.dm_notifier import EDIT_DELAY_SECONDS
from bot.features.personal.dm_sender import DM_COOLDOWN_SECONDS
from tests import simulator
from tests.club import labels, text
from tests.diagrams import monster
from tests.features.personal.regular import DAY, HOUR


@pytest.fixture
def trouble(ann, monkeypatch):
    """Whatever is put in it is raised for each request to Ann's DMs. `tried` counts those."""
    trouble = {"error": None, "after_sending": False, "tried": 0}

    async def handle(route, body, send):
        if trouble["error"] is None or route.channel_id != ann.dm_channel.id:
            return await send()
        trouble["tried"] += 1
        if trouble["after_sending"]:
            await send()
        raise simulator.error(*trouble["error"])

    simulator.intercept(monkeypatch, handle)
    return trouble


async def test_nobody_gets_one_who_did_not_ask(club, ann):
    await ann.choose("Text", "Deadline only", "Here")
    channel = await ann.waiting_game()
    assert ann.pinged(channel)
    await club.env.advance_time(2 * DAY)
    assert [each for each in club.env.http_requests if "@me/channels" in each.path] == []


@pytest.mark.sweep
async def test_one_dm_lists_all_that_waits_and_replaces_the_one_before(club, ann, both_speeds):
    channels = [await ann.game() for _ in range(3)]
    await ann.choose("By DM")
    [first] = ann.dms()
    assert "No game waits" in text(first)
    for channel in channels:
        await ann.bob_plays(channel)
    assert len(ann.dm_requests("POST")) == 1
    assert "3 games wait" in text(first)
    await ann.rest()
    [second] = ann.dms()
    assert second.id != first.id
    assert all(f"/{channel.id}/{club.table(channel).id}" in second.content for channel in channels)
    assert "**Stop DMs** or use `/me`" in second.content
    assert labels(second) == ["Next game", "Stop DMs"]
    assert not any(map(ann.pinged, channels))
    await club.restart()
    await club.env.advance_time(HOUR)
    assert len(ann.dm_requests("POST")) == 2


@pytest.mark.slow
async def test_at_most_one_in_ten_minutes_whatever_happens(club, ann):
    channel = await ann.game()
    sent_at = []
    for minute in range(45):
        if minute % 4 == 0:
            await ann.choose("Here", "By DM")
        await ann.bob_plays(channel) if minute % 2 == 0 else await ann.ann_plays(channel)
        if minute % 15 == 0:
            await club.restart()
        sent_at += [minute] * (len(ann.dm_requests("POST")) - len(sent_at))
        await club.env.advance_time(60)
    assert len(sent_at) >= 4
    assert min(later - earlier for earlier, later in pairwise(sent_at)) >= DM_COOLDOWN_SECONDS / 60


async def test_none_is_sent_for_a_turn_already_played(club, ann):
    await ann.choose("By DM")
    channel = await ann.waiting_game()
    await ann.ann_plays(channel)
    await club.env.advance_time(EDIT_DELAY_SECONDS)
    assert "No game waits" in text(ann.dms()[0])
    await club.env.advance_time(HOUR)
    assert len(ann.dm_requests("POST")) == 1


async def test_the_deadline_is_warned_of_even_where_the_bot_can_only_answer(club, ann):
    await ann.ask_for_dms()
    there = club.away(simulator.Away.FRIENDS)
    channel = await ann.waiting_game(there, pace="slow")
    assert len(ann.dm_requests("POST")) == 2
    await club.restart()
    await club.env.advance_time(2 * DAY + 12 * HOUR + 5)
    assert len(ann.dm_requests("POST")) == 3
    assert f"/@me/{channel.id}/" in ann.dms()[0].content
    assert not ann.pinged(channel, there)


async def test_a_challenge_an_offer_and_a_claim_come_by_dm_and_a_result_at_the_table(club, ann):
    await ann.ask_for_dms()
    await club.slash(club.bob, "lbf start", opponent=club.ann, pace="daily")
    assert "challenge for you" in text(ann.dms()[0])
    await club.tap(club.ann, club.table(), "Decline")
    channel = await ann.game()
    await ann.rest()
    await club.tap(club.bob, await club.tap(club.bob, club.table(channel), "More"), "Offer a draw")
    assert "offer for you" in text(ann.dms()[0])
    await club.env.advance_time(DAY)
    assert "yours to claim" in text(ann.dms()[0])
    assert len(ann.dm_requests("POST")) == 4
    assert not ann.pinged(club.channel)
    assert not ann.pinged(channel)
    await club.resign(club.bob, channel)
    assert ann.pinged(channel)


async def test_a_live_game_pings_at_the_table_when_a_dm_would_be_late(club, ann):
    await ann.ask_for_dms()
    channel = await ann.waiting_game(pace="live")
    await club.env.advance_time(61)
    assert "1 game waits" in text(ann.dms()[0])
    assert not ann.pinged(channel)
    await ann.ann_plays(channel)
    await ann.bob_plays(channel)
    await club.env.advance_time(61)
    assert len(ann.dm_requests("POST")) == 2
    assert ann.pinged(channel)


async def test_a_found_game_still_calls_its_players_to_its_thread(club, ann):
    await ann.ask_for_dms()
    thread = await club.pair(pace="Daily")
    assert simulator.pinged(club.pings(thread)[0]) == {club.ann.id, club.bob.id}


async def test_the_others_of_a_notice_are_still_pinged(club, ann):
    await club.monsters(3, pace="daily")
    await ann.seat(club.bob, club.channel)
    await club.arrange(monster("2r/3o/4g"))
    await ann.ask_for_dms()
    await club.env.advance_time(DAY)
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.cy.id}]
    assert "yours to claim" in text(ann.dms()[0])


async def test_a_dm_is_the_same_whatever_the_cards(club, ann):
    await ann.ask_for_dms()
    await club.monsters(pace="daily")
    await ann.seat(club.ann, club.channel)
    shown = set()
    for hands in ("2r,8g/3o,8r", "5r,Qo,Km/Ar"):
        await club.arrange(monster(hands))
        await club.env.advance_time(EDIT_DELAY_SECONDS)
        shown.add(ann.dms()[0].content)
    [content] = shown
    assert "your turn" in content


@pytest.mark.slow
async def test_a_long_list_fits_and_says_how_many_more(club, ann, locales):
    simulator.rename(club.env, club.bob, "*" * 32)
    for _ in range(14):
        await ann.waiting_game()
        await club.env.advance_time(10)
    locales[club.ann.id] = "fr"
    await club.tap(club.ann, await club.slash(club.ann, "me"), "Par MP")
    content = ann.dms()[0].content
    assert "14 parties" in content
    assert f"et {14 - content.count('https://')} autres" in content


async def test_stop_dms_brings_the_pings_back(club, ann):
    await ann.ask_for_dms()
    reply = await club.tap(club.ann.user, ann.dms()[0], "Stop DMs")
    assert reply.ephemeral
    assert "**My pings:** Here" in text(reply)
    assert ann.pinged(await ann.waiting_game())
    assert len(ann.dm_requests()) == 1


@pytest.mark.parametrize(("error", "why"), [((403, 50007), "Privacy Settings"), ((503,), "in a few minutes")])
async def test_it_stays_off_if_the_first_dm_fails(club, ann, trouble, error, why):
    trouble["error"] = error
    await ann.choose("By DM")
    assert why in text(club.private(club.ann)[-1])
    assert ann.pinged(await ann.waiting_game())
    assert trouble["tried"] == 1
    trouble["error"] = None
    assert "**My pings:** By DM" in text(await ann.choose("By DM"))
    assert len(ann.dms()) == 1


async def test_trying_again_and_again_is_limited(club, ann, trouble):
    trouble["error"] = (403, 50007)
    await ann.choose(*["By DM"] * 8)
    assert trouble["tried"] == 5


@pytest.mark.sweep
@pytest.mark.parametrize("error", [(403, 50007), (400, 50007), (403, 50278), (404, 10003)], ids=str)
@pytest.mark.parametrize("rested", [False, True])
async def test_closed_dms_cost_one_request_and_no_ping(club, ann, trouble, error, rested):
    channel = await ann.game()
    await (ann.ask_for_dms() if rested else ann.choose("By DM"))
    trouble["error"] = error
    for _ in range(3):
        await ann.bob_plays(channel)
        assert ann.pinged(channel)
        await club.restart()
        await ann.rest()
        await ann.ann_plays(channel)
    assert trouble["tried"] == 1
    assert "Discord refused my DM" in text(await club.slash(club.ann, "me"))
    trouble["error"] = None
    await ann.choose("By DM")
    assert len(ann.dm_requests("POST")) == 2


@pytest.mark.sweep
@pytest.mark.parametrize("got_through", [False, True])
async def test_an_outage_neither_loses_nor_doubles_a_dm_nor_changes_a_clock(club, ann, trouble, got_through):
    channel = await ann.game()
    await ann.ask_for_dms()
    trouble.update(error=(503,), after_sending=got_through)
    await ann.bob_plays(channel)
    deadline = (await club.match(channel)).clock.deadline
    await club.env.advance_time(HOUR)
    trouble["error"] = None
    await club.env.advance_time(HOUR)
    assert len(ann.dm_requests("POST")) == 2
    [dm] = ann.dms()
    assert "1 game waits" in text(dm)
    assert (await club.match(channel)).clock.deadline == deadline
    trouble["error"] = (503,)
    await club.advance_to(deadline + 1)
    assert (await club.match(channel)).clock.overdue


async def test_deadline_only_skips_the_turn_and_keeps_the_warning(club, ann):
    await ann.choose("Deadline only")
    channel = await ann.waiting_game()
    await club.env.advance_time(20 * HOUR - 5)
    assert club.pings(channel) == []
    await club.env.advance_time(10)
    assert ann.pinged(channel)
    assert "runs out" in text(club.pings(channel)[0])


async def test_deadline_only_in_a_live_game_pings_two_minutes_before_the_end(club, ann):
    await ann.choose("Deadline only")
    channel = await ann.waiting_game(pace="live")
    await club.env.advance_time(300)
    await club.restart()
    await club.env.advance_time(175)
    assert club.pings(channel) == []
    await club.env.advance_time(10)
    assert ann.pinged(channel)
    await club.env.advance_time(120)
    assert (await club.match(channel)).clock.overdue


async def test_deadline_only_keeps_the_one_ping_that_a_guest_can_give(club, ann):
    await ann.choose("Deadline only")
    there = club.away(simulator.Away.FRIENDS)
    channel = await ann.game(there)
    await club.env.advance_time(120)
    await ann.bob_plays(channel, there)
    assert ann.pinged(channel, there)
