from datetime import date, timedelta

import pytest

from rules_engine import parse, puzzles
from rules_engine.ai.reviewing.best_move import best_move
from tests.diagrams import lbf, monster


@pytest.mark.sweep(every=12)
@pytest.mark.parametrize("month", range(12))
@pytest.mark.parametrize("game", ["lbf", "monster"])
def test_it_solves_the_daily_puzzles_even_with_no_time_to_think(game, month):
    for day in range(month, 371, 36):
        puzzle = puzzles.daily(game, date(2027, 1, 1) + timedelta(day))
        start = parse(puzzle.position)
        best = best_move(start, [], 0)
        assert puzzles.judge(puzzle, best.line) != puzzles.Verdict.FAILED
        assert game == "monster" or best.chances[start.turn] == 1


def test_only_a_proved_win_is_certain():
    far_ahead = lbf("La1,Lc1,Md1,Mf1", "Sa6,Sf6", eaten="SS,-")
    assert 0.9 < best_move(far_ahead, [], 0.02).chances[0] < 1
    assert 0 < best_move(far_ahead._replace(turn=1), [], 0.02).chances[1] < 0.1


def test_a_draw_that_is_certain_is_an_even_chance():
    assert best_move(lbf(quiet=49), [], 0.02).chances[0] == pytest.approx(0.5, abs=0.02)


def test_it_remembers_an_ask_but_does_not_look_at_the_other_hand():
    answers = [best_move(monster(f"2r,8g,Km/{other}"), [], 1) for other in ("2o,5r", "5r,Ko")]
    assert answers[0].line[0] == answers[1].line[0]
    assert answers[0].chances == answers[1].chances
    start = monster("2r,8g/5r,Ko", turn=1)
    assert best_move(start, ["ask:K:0", "draw:9r", "ask:2:1", "draw:Km", "ask:5:0", "draw:Jr"], 1).line[0] == "ask:K:1"
