"""Games between people who are not there together: a pace that nobody chose, newcomers, and the only ask."""

from collections import defaultdict
from random import Random

import pytest

from rules_engine import GAMES, lessons, roll
from tests import simulator, solitary
from tests.club import buttons, labels, text
from tests.diagrams import monster
from tests.features.training.test_lessons import a_try

MINUTE = 60
HOUR = 3600


@pytest.mark.parametrize(
    ("chosen", "minutes", "pace"), [({}, 14, "live"), ({}, 16, "daily"), ({"pace": "live"}, 300, "live")]
)
async def test_a_challenge_with_no_pace_is_live_only_if_it_starts_soon(club, chosen, minutes, pace):
    await club.slash(club.ann, "lbf start", opponent=club.bob, **chosen)
    assert ("within 15 minutes, or else daily" in text(club.table())) == (not chosen)
    await club.env.advance_time(minutes * MINUTE)
    await club.restart()
    await club.tap(club.bob, club.table(), "Accept")
    assert (await club.match()).clock.pace == pace


@pytest.mark.parametrize(("until_joined", "until_started", "pace"), [(5 * HOUR, 60, "live"), (60, 5 * HOUR, "daily")])
async def test_a_lobby_is_live_only_if_everyone_has_tapped_lately(club, until_joined, until_started, pace):
    await club.slash(club.ann, "monster start")
    await club.env.advance_time(until_joined)
    await club.tap(club.bob, club.table(), "Join")
    await club.env.advance_time(until_started)
    await club.tap(club.ann, club.table(), "Start")
    assert (await club.match()).clock.pace == pace


async def test_nobody_can_be_claimed_before_their_first_move_unless_live_was_chosen(club):
    await club.slash(club.ann, "lbf start")
    await club.tap(club.bob, club.table(), "Accept")
    await club.tap_something()
    await club.env.advance_time(HOUR)
    match = await club.match()
    assert (match.clock.pace, match.claimable) == ("daily", False)
    assert [simulator.pinged(ping) for ping in club.pings()] == [{match.seats[match.turn].user_id}]


async def test_once_both_have_moved_it_stays_live(club):
    await club.slash(club.ann, "lbf start")
    await club.tap(club.bob, club.table(), "Accept")
    await club.play_turns(1)
    await club.env.advance_time(11 * MINUTE)
    assert "Claim" in labels(club.table())


@pytest.mark.parametrize("pace", ["Live", "Fast"])
async def test_a_newcomer_gets_learn_and_five_minutes(club, pace):
    thread = await club.pair(pace=pace)
    assert "Learn" in labels(club.pings(thread)[-1])
    await club.restart()
    await club.env.advance_time(5 * MINUTE - 2)
    assert (await club.match(thread)).playing
    await club.env.advance_time(5)
    assert "made no first move" in text(club.table(thread))


async def test_someone_who_knows_only_the_other_game_is_a_newcomer(club):
    await club.fish()
    await club.skip_turns(2)
    await club.resign(club.ann)
    for game, expected in (("lbf", []), ("monster", ["Learn"])):
        await club.slash(club.ann, f"{game} start", opponent=club.bob)
        assert labels(club.pings()[-1]) == expected
        await club.tap(club.ann, club.table(), "Cancel" if game == "lbf" else "Leave")


@pytest.mark.parametrize("game", lessons.LESSONS)
async def test_the_last_lesson_leads_back_to_the_game_that_waits(club, game):
    await club.slash(club.ann, f"{game} start", opponent=club.bob)
    last = len(lessons.LESSONS[game]) - 1
    panel = await club.forge(club.bob, club.pings()[-1], f"1:-:0:learn:{game},{last}")
    for move in a_try(lessons.LESSONS[game][last], passing=True):
        await solitary.play(club, club.bob, panel, move)
    [link] = buttons(panel)[:1]
    assert (link["label"], link["url"].rpartition("/")[2]) == ("Go to my game", str(club.table().id))


async def test_the_only_ask_is_made_without_a_tap_and_the_table_says_so(club):
    first, second = await club.monsters(2, monster("2r,8g,Km/3o"), pace="daily")
    while (match := await club.match()).turn == 0 and not match.note:
        await club.tap_something()
    assert "ask:3:0" in (await club.bot.matches.full_history(match)).moves
    assert f"I made it for {second.name}" in text(club.table())
    assert match.turn == 1 or [simulator.pinged(ping) for ping in club.pings()] == [{first.id}]


@pytest.mark.parametrize("seats", [2, 3])
def test_whether_an_ask_is_made_unbidden_follows_from_what_everyone_sees(seats):
    rng = Random(seats)
    by_what_is_public = defaultdict(set)
    for _ in range(60):
        state = GAMES["monster"].set_up(rng, seats, False)
        while not state.outcome:
            seen = state.view(None)
            by_what_is_public[seen.wait, seen.hand_sizes[seen.turn]].add(state.forced() is not None)
            if seen.wait == "act" and state.wait == "ask":
                assert (state.forced() is not None) == (len(state.moves()) == 1)
            state = state.play(roll(state.chances(), rng) if state.chances() else rng.choice(state.moves()))
    assert all(len(answers) == 1 for answers in by_what_is_public.values())
    assert by_what_is_public["act", 1] == {seats == 2}
