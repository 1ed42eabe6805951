"""The fast pace: five minutes each, and ten seconds for each turn."""

import re

import pytest

from benchmarks.phone import games
from bot.locales import LANGUAGES
from bot.ui.options import STYLES, RenderOptions
from tests import simulator
from tests.club import buttons, labels, text
from tests.delivery.seeing import EVERYTHING, failing
from tests.diagrams import lbf


async def times(club, channel=None):
    """Each seat's seconds, with whatever the bot owes the player on turn."""
    await club.bot.delivery.fast_clocks.save_pauses(is_last=True)
    clock = (await club.match(channel)).clock
    now = clock.paused_at or club.bot.matches.clock()
    return [clock.deadline - now if seat == clock.runner else bank for seat, bank in enumerate(clock.banks)]


@pytest.fixture
async def people(club):
    return await club.fish(lbf("Sd1"), pace="fast")


async def test_a_turn_costs_its_time_and_gains_ten_seconds(club, people):
    await club.env.advance_time(40)
    await club.slash(people[0], "lbf move", move="d1 f1 d1")
    await club.env.advance_time(15)
    assert await times(club) == pytest.approx([270, 285], abs=0.5)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", ["fish", "monsters"])
async def test_each_players_line_has_their_time_and_it_runs_without_edits(club, style, game):
    await club.style(style)
    first, second = await getattr(club, game)(pace="fast")
    shown = text(club.table()).splitlines()
    deadline = (await club.match()).clock.deadline
    assert first.name in shown[shown.index(f"⏳ Time runs out <t:{deadline:.0f}:R>") - 1]
    assert [second.name in line for line in shown if "5:00" in line] == [True]
    requests = len(club.env.http_requests)
    await club.env.advance_time(50)
    assert len(club.env.http_requests) == requests


async def test_whoever_runs_out_loses_with_no_claim(club, people):
    await club.to_and_fro(people, 2)
    await club.env.advance_time(319)
    assert "Claim" not in labels(club.table())
    assert (await club.match()).playing
    await club.env.advance_time(2)
    assert f"{people[0].name} ran out of time" in text(club.table())
    assert [seat.rating_change > 0 for seat in (await club.match()).seats] == [False, True]
    await club.env.advance_time(5)  # The simulator would wait for the probe's timer, with the new clock running.
    for who in people:
        await club.tap(who, club.table(), "Rematch")
    assert await times(club) == pytest.approx([300, 300], abs=0.5)


async def test_in_go_monster_running_out_is_leaving(club):
    await club.monsters(3, pace="fast")
    await club.env.advance_time(301)
    match = await club.match()
    assert match.playing
    assert match.seats[0].has_stand_in
    assert (await times(club))[1:] == pytest.approx([299, 300], abs=1.1)


async def test_alone_against_the_computer_the_clock_still_runs(club):
    await club.slash(club.ann, "lbf start", computer="easy", pace="fast")
    await club.env.advance_time(301)
    assert "Ann ran out of time" in text(club.table())


async def test_undo_and_a_takeback_give_nothing_back(club, people):
    await club.env.advance_time(20)
    await club.slash(people[0], "lbf move", move="d1 f1")
    await club.tap(people[0], club.table(), "Undo")
    assert await times(club) == pytest.approx([280, 300], abs=0.5)
    await club.slash(people[0], "lbf move", move="d1 f1 d1")
    await club.offer(people[0], "Take back my turn")
    await club.env.advance_time(30)
    await club.tap(people[1], club.table(), "Accept")
    await club.env.advance_time(10)
    assert await times(club) == pytest.approx([280, 270], abs=0.5)


async def test_slow_replies_leave_each_clock_within_a_second_a_turn(club, monkeypatch):
    await club.fish(pace="fast")
    simulator.delay_replies(club.env, monkeypatch, 0.4)
    thought = [0, 0]
    turns = [0, 0]
    while min(turns) < 5:
        seat = (await club.match()).turn
        await club.env.advance_time(3)
        await club.tap_something()
        thought[seat] += 3
        turns[seat] += (await club.match()).turn != seat
    for seat, left in enumerate(await times(club)):
        assert left == pytest.approx(300 + 10 * turns[seat] - thought[seat], abs=turns[seat])


@pytest.mark.parametrize("tap", ["a move", "a selection"])
async def test_an_outage_costs_nothing_and_the_countdown_is_put_right(club, people, tap):
    await club.env.advance_time(20)
    [button, *_] = buttons(club.table(), "play" if tap == "a move" else "look")
    with failing(club, EVERYTHING, 503):
        await people[0].click(club.table(), custom_id=button["custom_id"])
        await club.env.advance_time(1000)
        assert await times(club) == pytest.approx([280, 300], abs=0.5)
    await club.tap(people[0], club.table(), custom_id=buttons(club.table(), "look")[0]["custom_id"])
    [shown] = re.findall(r"<t:(\d+):R>", text(club.table()))
    assert int(shown) - club.bot.matches.clock() == pytest.approx(280, abs=1)
    await club.env.advance_time(281)
    assert (await club.match()).ending == "timed_out"


async def test_a_failed_reply_in_a_panel_stops_the_clock_only_until_the_table_gets_through(club):
    first, _ = await club.monsters(pace="fast")
    panel = await club.slash(first, "hand")
    with failing(club, EVERYTHING, 503):
        await simulator.forge(club.env, first, panel, f"1:{(await club.match()).id}:0:hand:")
        await club.env.advance_time(400)
    assert (await club.match()).playing
    await club.env.advance_time(400)
    assert (await club.match()).ending == "timed_out"


async def test_a_restart_costs_nothing(club, people):
    await club.env.advance_time(100)

    async def stay_down():
        simulator.sleep_through(club.env, 1000)

    await club.restart(stay_down)
    await club.env.advance_time(20)
    assert await times(club) == pytest.approx([180, 300], abs=1)


async def test_time_off_the_gateway_costs_nothing(club, people):
    await club.bot.on_shard_disconnect(0)
    await club.env.advance_time(1000)
    await club.bot.on_shard_resumed(0)
    await club.env.advance_time(20)
    assert await times(club) == pytest.approx([280, 300], abs=1)


async def test_a_game_that_nobody_can_see_closes_after_a_week(club, people):
    await club.bot.on_shard_disconnect(0)
    await club.env.advance_time(8 * 24 * 3600)
    assert (await club.match()).ending == "idle"


async def test_it_is_not_offered_where_the_bot_can_only_answer(club):
    there = club.away(simulator.Away.GROUP)
    assert "Choose another pace" in text(await there.slash(there.ann, "lbf start", pace="fast"))


@pytest.mark.parametrize(("label", "size"), [("b3 and grow", 1), ("b3, don't grow", 0)])
@pytest.mark.parametrize("typed", [False, True])
async def test_a_step_onto_plankton_is_one_tap_or_those_words(club, label, size, typed):
    first, _ = await club.fish(lbf("Sa4", "Sf6"))
    await (club.slash(first, "lbf move", move=label) if typed else club.tap(first, club.table(), label))
    state = (await club.match()).state
    assert (state.wait, state.steps) == ("step", 1)
    assert f"{'SM'[size]}b3" in str(state)


async def test_a_turn_begins_with_the_fish_that_its_player_moved_last(club):
    people = await club.fish(lbf("Sa1,Sd1"))
    assert buttons(club.table(), "play") == []
    await club.to_and_fro(people, 1)
    assert {button["custom_id"].split(":")[4][:2] for button in buttons(club.table(), "play")} == {"d1"}


@pytest.mark.slow
def test_a_turn_of_little_big_fish_takes_under_four_taps():
    assert games.taps_a_turn(games.KINDS[0], 20, RenderOptions(LANGUAGES["en"])) < 4
