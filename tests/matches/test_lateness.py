"""A late player cannot wriggle out of it, and whoever must then act is told."""

import pytest

from bot.runtime.time import DAY, HOUR, MINUTE
from tests import simulator
from tests.club import labels, text, words
from tests.delivery.seeing import POST, failing
from tests.diagrams import lbf

pytestmark = pytest.mark.usefixtures("both_speeds")


async def overdue_game(club, turns=2, wait=11 * MINUTE, **options):
    """Returns the late player, then the other."""
    people = await club.fish(lbf("Sd1"), **options)
    await club.to_and_fro(people, turns)
    await club.env.advance_time(wait)
    return people


async def replace(club, who):
    """Returns what the offer said, and the match that was replaced."""
    match = await club.match()
    offer = await club.slash(who, "lbf start")
    said = text(offer)
    await club.tap(who, offer, "Replace it")
    assert (await club.match()).id != match.id
    return said, await club.bot.matches.get(match.id)


def places(match):
    return {seat.user_id: seat.place for seat in match.seats}


def pinged(club, about):
    return [simulator.pinged(ping) for ping in club.pings() if about in ping.content]


@pytest.mark.sweep
@pytest.mark.parametrize("last_act", ["Undo", "Offer a draw"])
@pytest.mark.parametrize("seconds_left", [0.1, 0.4])
async def test_a_reply_on_its_way_at_the_deadline_gives_no_time_back(club, last_act, seconds_left):
    first, _ = await club.fish(lbf("Sd1"))
    await club.slash(first, "lbf move", move="d1 f1")
    message = club.table() if last_act == "Undo" else await club.tap(first, club.table(), "More")
    deadline = (await club.match()).clock.deadline
    await club.advance_to(deadline - 30)
    await club.env.advance_time(30 - seconds_left)
    await club.tap(first, message, last_act)
    await club.env.advance_time(1)
    assert (await club.match()).clock.deadline == deadline
    assert "Claim" in labels(club.table())


async def test_a_table_that_hangs_on_its_way_does_give_time_back(club, monkeypatch):
    first, _ = await club.fish(lbf("Sd1"))
    monkeypatch.setattr(club.bot.delivery.table_sync, "_carry_out", simulator.hang)
    match, _ = await club.bot.matches.play((await club.match()).id, first.id, ["d1-f1", "f1-d1"], None)
    await club.env.advance_time(11 * MINUTE)
    assert (await club.match()).clock.deadline > match.clock.deadline + 9 * MINUTE


@pytest.mark.sweep
@pytest.mark.parametrize("replacer", ["late", "other"])
async def test_for_one_of_its_players_replacing_a_match_is_resigning_it(club, replacer):
    late, other = await overdue_game(club)
    leaver, stayer = (late, other) if replacer == "late" else (other, late)
    said, match = await replace(club, leaver)
    assert "resigning" in said
    assert ("you may claim" in said) == (replacer == "other")
    assert places(match) == {leaver.id: 2, stayer.id: 1}
    assert sorted(seat.rating_change for seat in match.seats) == [-105, 105]
    assert pinged(club, "is over") == [{stayer.id}]


@pytest.mark.sweep
async def test_when_anyone_else_replaces_a_game_that_counts_the_late_player_loses_it(club):
    late, other = await overdue_game(club)
    said, match = await replace(club, club.eve)
    assert "late player would lose" in said
    assert (match.ending, places(match)) == ("timed_out", {late.id: 2, other.id: 1})
    assert pinged(club, "is over") == [{other.id}]


async def test_a_game_too_short_to_count_is_just_closed(club):
    await overdue_game(club, turns=1)
    said, match = await replace(club, club.eve)
    assert "would not count" in said
    assert match.ending == "replaced"


@pytest.mark.sweep
async def test_a_game_for_three_that_is_replaced_ends_with_the_late_player_last(club):
    people = await club.monsters(3)
    late = people[(await club.skip_turns(2)).turn]
    await club.env.advance_time(11 * MINUTE)
    _, match = await replace(club, club.eve)
    assert places(match)[late.id] == 3


async def test_a_yes_to_replacing_a_challenge_does_not_resign_the_game_that_it_became(club):
    await club.slash(club.ann, "lbf start")
    offer = await club.slash(club.ann, "monster start")
    await club.tap(club.bob, club.table(), "Accept")
    await club.skip_turns(2)
    await club.env.advance_time(11 * MINUTE)
    await club.tap(club.ann, offer, "Replace it")
    assert (await club.match()).playing


async def test_where_the_bot_is_a_guest_the_late_player_cannot_end_the_match(club):
    there = club.away(simulator.Away.FRIENDS)
    late, other = await overdue_game(there, pace="live")
    assert "can also `/resign`" in text(await there.slash(late, "end"))
    assert (await there.match()).playing
    assert "ending it is resigning it" in text(await there.slash(other, "end"))
    assert (await there.match()).playing


@pytest.mark.sweep
async def test_one_ping_says_that_claim_has_opened_and_it_goes_if_the_player_comes_back(club):
    late, other = await overdue_game(club, pace="daily", wait=DAY + 1)
    assert pinged(club, "Claim") == [{other.id}]
    assert "**yours to claim**" in text(await club.slash(other, "games"))
    [ping] = club.pings()
    await club.restart()
    await club.env.advance_time(DAY)
    assert [each.id for each in club.pings()] == [ping.id]
    await club.slash(late, "lbf move", move="d1 f1")
    assert pinged(club, "Claim") == []


async def test_a_claim_ping_that_fails_gives_the_late_player_no_time(club):
    await overdue_game(club, wait=9 * MINUTE)
    with failing(club, POST, 503):
        await club.env.advance_time(5 * MINUTE)
    await club.env.advance_time(MINUTE)
    assert "Claim" in labels(club.table())
    assert len(pinged(club, "Claim")) == 1


@pytest.mark.sweep
async def test_a_game_that_counts_and_is_never_claimed_is_lost_by_the_late_player(club):
    late, other = await overdue_game(club, pace="daily", wait=7 * DAY + MINUTE)
    assert places(await club.match()) == {late.id: 2, other.id: 1}
    assert pinged(club, "is over") == [{other.id}]


async def test_someone_who_plays_alone_loses_nothing_by_staying_away(club):
    await club.alone("lbf start", lbf("Sd1"))
    await club.skip_turns(2)
    await club.env.advance_time(7 * DAY + MINUTE)
    assert (await club.match()).ending == "idle"


async def test_a_new_opener_is_pinged_and_has_the_lobbys_whole_time(club):
    await club.slash(club.ann, "monster start")
    for person in (club.bob, club.cy):
        await club.tap(person, club.table(), "Join")
    await club.env.advance_time(DAY - HOUR)
    await club.tap(club.ann, club.table(), "Leave")
    assert pinged(club, "now yours") == [{club.bob.id}]
    assert "**yours to start**" in text(await club.slash(club.bob, "games"))
    await club.env.advance_time(2 * HOUR)
    assert (await club.match()).live


async def test_games_lists_an_offer_that_awaits_an_answer(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.offer(first, "Offer a draw")
    assert "**offer for you**" in text(await club.slash(second, "games"))


async def test_an_accepted_takeback_begins_a_turn(club):
    first, second = await overdue_game(club, turns=1, pace="daily", wait=DAY + 1)
    await club.offer(first, "Take back my turn")
    await club.tap(second, club.table(), "Accept")
    match = await club.match()
    assert match.turn == 0
    assert match.clock.deadline == pytest.approx(club.env.now().timestamp() + DAY, abs=5)
    assert "Time ran out" not in words(club.table())
    assert pinged(club, "your turn") == [{first.id}]
