"""The calendar, and what is cheap to check of every puzzle."""

import doctest
import pickle
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest

import rules_engine
from rules_engine import puzzles
from rules_engine.go_monster import cards
from rules_engine.puzzles import Verdict
from scripts.mine_puzzles import fish, monster
from scripts.mine_puzzles.__main__ import main

GAMES = ("lbf", "monster")
CYCLE = 371


def run_of(game, days, first=date(2026, 1, 1)):
    return [puzzles.daily(game, first + timedelta(day)) for day in range(days)]


def years(game):
    """366 consecutive days from each day of the cycle."""
    run = run_of(game, CYCLE + 366)
    return [run[first : first + 366] for first in range(CYCLE)]


@pytest.mark.parametrize("game", GAMES)
def test_no_puzzle_comes_twice_in_366_days(game):
    for year in years(game):
        assert len({puzzle.position for puzzle in year}) == 366


def test_at_least_half_of_any_year_of_fish_puzzles_are_wins_in_two():
    for year in years("lbf"):
        assert [puzzle.count for puzzle in year].count(2) >= 183


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("first", [date.min, date(1969, 12, 25), date(2028, 2, 25), date.max - timedelta(13)])
def test_any_date_has_a_puzzle_of_its_weekdays_difficulty(game, first):
    for day in [first + timedelta(days) for days in range(14)]:
        puzzle = puzzles.daily(game, day)
        assert puzzle.game == game
        assert puzzle.difficulty == day.isoweekday()


@pytest.mark.parametrize(("game", "miner"), [("lbf", fish), ("monster", monster)])
def test_no_puzzle_is_harder_than_one_later_in_the_week(game, miner):
    weekdays = {difficulty: [] for difficulty in range(1, 8)}
    for puzzle in run_of(game, 70):  # Ten weeks.
        hardness = miner.hardness(rules_engine.parse(puzzle.position), puzzle.count)
        weekdays[puzzle.difficulty].append((puzzle.count, hardness))
    for earlier, later in pairwise(weekdays.values()):
        assert max(earlier) <= min(later)
        assert min(earlier) < max(later)


def test_every_fish_puzzle_starts_oranges_turn_in_a_close_game():
    for puzzle in run_of("lbf", CYCLE):
        state = rules_engine.parse(puzzle.position)
        assert str(state) == puzzle.position
        assert " turn=orange steps=2 wait=step " in puzzle.position
        assert puzzle.count == fish.WEEK[puzzle.difficulty - 1]
        assert fish.lead(state, 0) <= fish.MAX_LEAD
        assert not any(state.play(move).outcome for move in state.moves())
        wins_in_one = puzzles.judge(puzzle._replace(count=1), []) == Verdict.OPEN
        assert wins_in_one == (puzzle.count == 1)


def test_every_monster_puzzle_is_a_hand_of_pairs_that_the_game_outlasts():
    for puzzle in run_of("monster", CYCLE):
        state = rules_engine.parse(puzzle.position)
        pairs = len(cards.values_in(state.hands[0]))
        assert str(state) == puzzle.position
        assert puzzle.position.endswith(" turn=0 wait=pair")
        assert state.seats == 2
        assert cards.paired(state.hands[0]) == state.hands[0]
        assert state.hands[0].bit_count() == 2 * pairs
        assert puzzle.count == pairs - 1
        assert state.buildings.bit_count() > pairs
        assert state.pile != 0


@pytest.mark.parametrize(
    ("game", "day", "message"),
    [
        ("chess", date(2026, 1, 1), "game: 'chess' is not lbf or monster"),
        (["lbf"], date(2026, 1, 1), "game: .* is not lbf or monster"),
        ("lbf", "2026-01-01", "day: must be a datetime.date, not str"),
        ("monster", None, "day: must be a datetime.date, not NoneType"),
        ("lbf", datetime(2026, 1, 1, tzinfo=UTC), "day: must be a date without a time"),
    ],
)
def test_a_bad_game_or_day_is_named(game, day, message):
    with pytest.raises(ValueError, match=message):
        puzzles.daily(game, day)


def test_what_a_worker_is_sent_and_sends_back_can_be_pickled():
    puzzle = puzzles.daily("lbf", date(2026, 1, 1))
    for value in (puzzle, Verdict.OPEN, puzzles.judge, puzzles.reply, puzzles.solution):
        assert pickle.loads(pickle.dumps(value)) == value


def test_no_data_is_read_until_a_puzzle_is_asked_for():
    program = """
import datetime, sys
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith(".txt") and print(args[0]))
from rules_engine import puzzles
for day in (1, 2):
    puzzles.daily("monster", datetime.date(2026, 1, day))
"""
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, text=True, check=True)
    assert [Path(line).name for line in result.stdout.splitlines()] == ["monster.txt"]


def test_the_command_mines_a_week_that_can_be_solved(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(monster, "WEEK", (2,) * 7)  # The quickest kind to find.
    main(["monster", "--weeks", "1", "--seed", "5", "--folder", str(tmp_path)])
    lines = (tmp_path / "monster.txt").read_text().splitlines()
    assert len(set(lines)) == 7
    assert "7  count 2: kept" in capsys.readouterr().out
    for line in lines:
        count, position = line.split(maxsplit=1)
        puzzle = puzzles.Puzzle("monster", position, int(count), 1)
        assert puzzles.judge(puzzle, puzzles.solution(puzzle)) == Verdict.SOLVED


@pytest.mark.parametrize(("game", "miner"), [("lbf", fish), ("monster", monster)])
def test_the_miner_would_keep_the_puzzles_that_ship(game, miner):
    for puzzle in run_of(game, 4, first=date(2026, 1, 5)):
        find = miner.examine(rules_engine.parse(puzzle.position), puzzle.count)
        assert find.position == puzzle.position


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lbf", "--weeks", "0"], "at least 1"),
        (["lbf", "--weeks", "2"], "the package needs at least 53 weeks"),
        (["lbf", "--folder", "no/such/folder"], "is not a folder"),
    ],
)
def test_the_command_refuses_before_it_mines(arguments, message, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert message in capsys.readouterr().err


def test_the_example_in_the_docs_runs():
    page = Path(__file__).parents[2] / "docs" / "puzzles.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0
