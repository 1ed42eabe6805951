"""The puzzles, proved again by plain solvers that know only the rules, and share no code with `puzzles`."""

from datetime import date, timedelta
from functools import cache, reduce
from itertools import groupby
from random import Random

import pytest

import rules_engine
from rules_engine import little_big_fish, puzzles
from rules_engine.puzzles import Puzzle, Verdict

MONDAY = date(2026, 1, 5)


def sample(game, weeks):
    """A seeded choice of `weeks` puzzles for each weekday, and as many of each difficulty from the extras."""
    rng = Random(game)
    days = [7 * week + weekday for weekday in range(7) for week in rng.sample(range(53), weeks)]
    chosen = [puzzles.daily(game, MONDAY + timedelta(day)) for day in days]
    for _, alike in groupby(puzzles.extras(game), key=lambda puzzle: puzzle.difficulty):
        chosen += rng.sample(list(alike), weeks)
    return chosen


def name(puzzle):
    return f"day{puzzle.difficulty}-{puzzle.theme}"


@cache
def wins(state, seat, turns):
    """Whether `seat` is sure to win within `turns` of its own, counting one that is under way."""
    if state.outcome:
        return state.outcome.winners == (seat,)
    if turns == 0:
        return False
    results = (wins_after(state, move, seat, turns) for move in state.moves())
    return any(results) if state.turn == seat and not state.chances() else all(results)


def wins_after(state, move, seat, turns):
    after = state.play(move)
    ended_turn = state.turn == seat and after.turn != seat
    return wins(after, seat, turns - 1 if ended_turn else turns)


@pytest.fixture(autouse=True)
def forget():
    yield
    wins.cache_clear()
    can_smash.cache_clear()


def turns_of(state, moves=()):
    """Every way to finish this turn, through every token, as the moves and the position that they reach."""
    for move in state.moves():
        after = state.play(move)
        if after.outcome or after.turn != state.turn:
            yield [*moves, move], after
        else:
            yield from turns_of(after, (*moves, move))


def right_ends(state, turns):
    """The positions in which orange can end this turn without ever giving up a sure win."""
    if state.outcome or state.turn != 0:
        return {state}
    right_moves = [move for move in state.moves() if wins_after(state, move, 0, turns)]
    return {end for move in right_moves for end in right_ends(state.play(move), turns)}


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", sample("lbf", 1)[::2], ids=name)
def test_a_fish_puzzle_is_won_in_its_count_and_no_fewer(puzzle):
    start = rules_engine.parse(puzzle.position)
    assert wins(start, 0, puzzle.count)
    assert not wins(start, 0, puzzle.count - 1)
    if puzzle.count == 2:
        assert len(right_ends(start, 2)) <= 2


SIGNS = {"birth": "born", "growth": "grew", "crossing": "wreck"}
"""For each theme, a kind of event that it cannot do without."""


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("puzzle", [puzzle for puzzle in sample("lbf", 2) if puzzle.theme in SIGNS], ids=name)
def test_against_the_defence_every_way_to_win_takes_two_steps_and_plays_the_theme(puzzle):
    start = rules_engine.parse(puzzle.position)
    so_far = []
    if puzzle.count == 2:
        line = puzzles.solution(puzzle)
        so_far = next(line[:length] for length in range(len(line)) if after(start, line[:length]).turn == 1)
        so_far += puzzles.reply(puzzle, so_far)
    endings = [moves for moves, end in turns_of(after(start, so_far)) if wins(end, 0, 0) and "token:" not in str(moves)]
    assert endings
    for moves in endings:
        assert len(moves) > 1
        events = rules_engine.history(start, so_far + moves, seat=0)
        assert SIGNS[puzzle.theme] in [event.kind for event in events if event.seat == 0]


def after(state, moves):
    return reduce(type(state).play, moves, state)


@pytest.mark.parametrize("puzzle", [puzzle for puzzle in sample("lbf", 1) if puzzle.count == 1], ids=name)
def test_a_win_in_one_is_found_by_few_turns_and_each_is_accepted(puzzle):
    start = rules_engine.parse(puzzle.position)
    plain_turns = [(moves, end) for moves, end in turns_of(start) if "token:" not in "".join(moves)]
    for moves, end in plain_turns:
        assert puzzles.judge(puzzle, moves) == (Verdict.SOLVED if wins(end, 0, 0) else Verdict.FAILED)
    ends = {end for _, end in plain_turns}
    assert 0 < 20 * len([end for end in ends if wins(end, 0, 0)]) <= len(ends)


@pytest.mark.slow
def test_the_referees_shortcuts_miss_no_win_in_one_whatever_is_in_the_bag():
    rng = Random(1)
    answers = []
    while len(answers) < 400:
        state = little_big_fish.set_up(rng, last_fish_loses=rng.random() < 0.5)
        while not state.outcome and state.quiet < 10:
            if state.wait == "step" and state.steps == 2:
                bag = rng.choice(["F", "FF", "BF", "W", "WW", "FWW", "G", "GG", "BB", "BG", state.bag])
                eaten = rng.choice([("SSS", "SSS"), ("SSMM", "SSMM"), state.eaten])
                answers += compare(state._replace(bag=bag, eaten=eaten))
            state = state.play(rng.choice(state.moves()))
    assert 20 < answers.count(True) < 380


def compare(state):
    """Check the referee's verdict on a win in one. Returns the answer in a list, or nothing for an impossible state."""
    try:
        rules_engine.parse(str(state))
    except ValueError:
        return []
    expected = wins(state, state.turn, 1)
    assert puzzles.judge(Puzzle("lbf", str(state), 1, 1), []) == (Verdict.OPEN if expected else Verdict.FAILED), state
    return [expected]


@cache
def can_smash(state, count):
    """Whether seat 0 can end its pairs with `count` buildings. Two cards smash one at most."""
    if state.smashed[0] + state.hands[0].bit_count() // 2 < count:
        return False
    if state.wait != "pair":
        return state.smashed[0] >= count
    return any(can_smash(state.play(move), count) for move in state.moves())


def smashers(state, count):
    """For each way to smash `count` buildings, the suits of the monsters that do."""
    if state.smashed[0] == count:
        yield set()
    elif state.wait == "pair" and can_smash(state, count):
        for move in state.moves():
            then = state.play(move)
            suit = {move.split(",")[0][-1]} if then.smashed != state.smashed else set()
            yield from (suit | rest for rest in smashers(then, count))


@pytest.mark.parametrize("puzzle", sample("monster", 3), ids=name)
def test_a_monster_puzzles_count_is_the_most_and_no_single_monster_reaches_it(puzzle):
    start = rules_engine.parse(puzzle.position)
    assert can_smash(start, puzzle.count)
    assert not can_smash(start, puzzle.count + 1)
    assert min(map(len, smashers(start, puzzle.count))) > 1


@pytest.mark.parametrize("puzzle", sample("monster", 1)[::3], ids=name)
def test_every_opening_of_a_monster_puzzle_is_judged_rightly(puzzle):
    start = rules_engine.parse(puzzle.position)
    openings = [[first, second] for first in start.moves() for second in start.play(first).moves()]
    for moves in openings:
        state = after(start, moves)
        expected = Verdict.OPEN if can_smash(state, puzzle.count) else Verdict.FAILED
        if state.smashed[0] == puzzle.count:
            expected = Verdict.SOLVED
        assert puzzles.judge(puzzle, moves) == expected
