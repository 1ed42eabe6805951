"""The calendar, and what is cheap to check of every puzzle."""

import gc
import pickle
import tracemalloc
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from functools import cache

import pytest

import rules_engine
from rules_engine import puzzles
from rules_engine.go_monster import cards
from rules_engine.puzzles import Verdict
from scripts.mine_puzzles import fish
from scripts.mine_puzzles.__main__ import DATA, MINERS

GAMES = ("lbf", "monster")
CYCLE = 371


def run_of(game, days, first=date(2026, 1, 1)):
    return [puzzles.daily(game, first + timedelta(day)) for day in range(days)]


@cache
def every(game):
    return [*run_of(game, CYCLE), *puzzles.extras(game)]


@cache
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


@pytest.mark.parametrize("game", GAMES)
def test_there_are_a_thousand_more_of_every_difficulty(game):
    difficulties = Counter(puzzle.difficulty for puzzle in puzzles.extras(game))
    assert difficulties.total() >= 1000
    assert min(difficulties[difficulty] for difficulty in range(1, 8)) >= 40


@pytest.mark.parametrize("game", GAMES)
def test_no_two_are_the_same_up_to_symmetry(game):
    outlines = {MINERS[game].outline(rules_engine.parse(puzzle.position)) for puzzle in every(game)}
    assert len(outlines) == len(every(game))


def test_an_outline_is_the_same_when_the_city_is_turned_or_mirrored_and_its_monsters_change_places():
    def outline(monsters, buildings):
        position = (
            f"monster hands=Ar/2r played=-/- smashed=0/0 monsters={monsters} buildings={buildings} turn=0 wait=ask"
        )
        return MINERS["monster"].outline(rules_engine.parse(position))

    first = outline("a1,b3,e5,i9", "a2,c7")
    assert outline("i1,h3,e5,a9", "g7,i2") == first
    assert outline("e5,a9,c8,i1", "b9,g7") == first
    assert outline("a1,b3,e5,i9", "a2,c8") != first


@pytest.mark.parametrize("game", GAMES)
def test_any_year_has_all_four_themes_and_none_on_more_than_two_days_in_five(game):
    for year in years(game):
        themes = Counter(puzzle.theme for puzzle in year)
        assert len(themes) == 4
        assert max(themes.values()) <= 0.4 * 365


def test_every_fish_puzzle_starts_oranges_turn_in_a_close_game():
    for puzzle in every("lbf"):
        state = rules_engine.parse(puzzle.position)
        assert str(state) == puzzle.position
        assert " turn=orange steps=2 wait=step " in puzzle.position
        assert puzzle.count == (1 if puzzle.difficulty == 1 else 2)
        assert fish.lead(state, 0) <= fish.MAX_LEAD
        assert not any(state.play(move).outcome for move in state.moves())
        wins_in_one = puzzles.judge(puzzle._replace(count=1), []) == Verdict.OPEN
        assert wins_in_one == (puzzle.count == 1)


def test_every_monster_puzzle_is_a_dealt_hand_of_three_pairs_after_the_other_seats_first_turn():
    for puzzle in every("monster"):
        state = rules_engine.parse(puzzle.position)
        assert str(state) == puzzle.position
        assert puzzle.position.endswith(" turn=0 wait=pair")
        assert state.seats == 2
        assert (state.hands[0].bit_count(), state.played[0], state.smashed[0]) == (7, 0, 0)
        assert cards.paired(state.hands[0]).bit_count() >= 6
        assert puzzle.count in (2, 3)
        assert state.buildings.bit_count() + state.smashed[1] == 16
        assert 2 * state.smashed[1] <= state.played[1].bit_count() <= 14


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


def test_the_puzzles_take_under_a_megabyte_even_before_the_wheel_compresses_them():
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 1_000_000


def test_no_puzzle_is_kept_in_memory():
    tracemalloc.start()
    try:
        for game in GAMES:
            assert len(run_of(game, 30)) + len(list(puzzles.extras(game))) > 1000
        gc.collect()
        kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/puzzles/*")])
    finally:
        tracemalloc.stop()
    assert sum(each.size for each in kept.statistics("filename")) < 5000
