"""All turns: each turn's cost, and each player's accuracy."""

import re

import pytest

from bot.features.training import all_turns
from rules_engine.ai.reviewing.results import Analysis, Cost
from tests import solitary
from tests.club import buttons, labels, text, words
from tests.features.training.test_reviewing import A_WIN_IN_ONE, analysis_of, pass_up_the_win, reviewed


def test_a_turn_costs_what_its_decisions_do_and_one_that_was_not_judged_is_left_out():
    losses = [(0, 0, 0.02), (0, 2, 0.08), (1, 3, None), (0, 5, 0.0), (1, 7, 0.9)]
    costs = [Cost(seat, index, loss, ("better",), ("played",)) for seat, index, loss in losses]
    turns = all_turns.turns_of(Analysis([(played, (0.5, 0.5)) for played in (0, 3, 5, 7, 9)], [], costs))
    assert [(turn.number, turn.loss, turn.costliest.index) for turn in turns] == [
        (1, pytest.approx(0.1), 2),
        (2, None, 3),
        (3, 0, 5),
        (4, 0.9, 7),
    ]
    assert [all_turns.accuracy(turns, seat) for seat in range(3)] == [75, 0, None]


async def test_a_turn_has_its_cost_and_the_better_move_and_leads_to_explore(club):
    player = await pass_up_the_win(club)
    page = await reviewed(club, player)
    await club.restart()
    await club.tap(player, page, "All turns")
    assert re.search(rf"`1` \*\*{player.name}\*\* −\d+% · a4→a3, a3→a4\n-# ⭐ Better: \*\*a4→c4, c4→d4", text(page))
    assert re.search(rf"Accuracy: {player.name} \*\*\d+%", words(page))
    await club.tap(player, page, "1")
    assert (await solitary.live_match(club, player)).state == A_WIN_IN_ONE


async def test_a_game_without_a_mistake_has_all_turns_too(club):
    await club.fish()
    await club.resign(club.ann)
    page = await reviewed(club, club.ann)
    await club.tap(club.ann, page, "All turns")
    assert "No move was played" in text(page)


async def test_the_pages_list_every_turn_but_those_of_a_stand_in(club):
    await club.monsters(3)
    await club.skip_turns(2)
    await club.resign(club.cy)
    await club.skip_turns(5)
    await club.resign(club.bob)
    page = await reviewed(club, club.ann)
    await club.tap(club.ann, page, "All turns")
    listed = re.findall(r"^`(\d+)` \*\*(\w+)", text(page), re.MULTILINE)
    while "Next" in labels(page):
        await club.tap(club.ann, page, "Next")
        listed += re.findall(r"^`(\d+)` \*\*(\w+)", text(page), re.MULTILINE)
        assert 1 <= len(buttons(page, "explore")) <= all_turns.TURNS_ON_A_PAGE
    turns = all_turns.turns_of(analysis_of(club, await club.match()))
    assert [int(number) for number, _ in listed] == [turn.number for turn in turns]
    names = [name for _, name in listed]
    assert names.count("Ann") >= 4
    assert names.count("Cy") in (2, 3)
