"""`judge`, `reply` and `solution`, on positions that are small enough to follow."""

from datetime import date, timedelta
from functools import reduce

import pytest

import rules_engine
from rules_engine import IllegalMove, puzzles
from rules_engine.puzzles import Puzzle, Theme, Verdict


def fish_puzzle(count, orange, pink, eaten, bag="BBFFGGWW"):
    """A puzzle on this sea, in which nobody has plankton left.

    6  . ? . . # .
    5  + # B + G #
    4  . # . . ? .
    3  . R . . # .
    2  # + # + Y ?
    1  . ? . . # .
       a b c d e f
    """
    position = (
        f"lbf tiles=B0,G0,R0,Y0 orange={orange} pink={pink} turn=orange steps=2 wait=step"
        f" eaten={eaten} plankton=-,- bag={bag} quiet=0 floor=0"
    )
    return Puzzle("lbf", position, count, 1)


def after(puzzle, moves):
    return reduce(lambda state, move: state.play(move), moves, rules_engine.parse(puzzle.position))


# c3 eats d4 by way of c4 or d3. The small fish on a1 could eat c1 only if the token on b1 made it grow.
TWO_WAYS = fish_puzzle(1, orange="Sa1,Mc3", pink="Mc1,Sd4", eaten="SSSS,-")

# 8  . . X . . . X .     The 3 of rex could smash g8. But the 3 of mech takes the mech to b4, from where the queen
# 7  . X . . . . . .     smashes b7, and then the 8 smashes c8.
# 6  . . . . g . . .
# 5  . . . . . . r .
# 1  . m . . . o . .
MARCH = Puzzle(
    "monster",
    "monster hands=3r,3m,8o,8m,Qg,Qm/Ar played=-/- smashed=0/0 monsters=g5,e6,f1,b1 buildings=b7,c8,e9,g8"
    " turn=0 wait=pair",
    2,
    1,
)
MARCH_LINE = ["pair:3m,3r:b4", "pair:Qm,Qg:b7", "pair:8m,8o:c8"]


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        ([], Verdict.OPEN),
        (["c3-c4"], Verdict.OPEN),
        (["c3-c4", "c4-d4"], Verdict.SOLVED),
        (["c3-d3", "d3-d4"], Verdict.SOLVED),
        (["c3-b3"], Verdict.FAILED),
        (["c3-c4", "c4-c5"], Verdict.FAILED),
    ],
)
def test_every_right_answer_is_accepted_and_a_wrong_one_fails_at_its_first_wrong_move(moves, verdict):
    assert puzzles.judge(TWO_WAYS, moves) == verdict


def test_a_gamble_has_failed_from_the_risk_on_even_if_it_wins():
    gamble = ["a1-b1", "token:grow", "b1-c1"]
    assert after(TWO_WAYS, gamble).outcome.winners == (0,)
    for played in (1, 2, 3):
        assert puzzles.judge(TWO_WAYS, gamble[:played]) == Verdict.FAILED


def test_a_token_is_no_gamble_when_every_token_in_the_bag_wins():
    puzzle = fish_puzzle(1, orange="Sa1,Mc3", pink="Mc1,Sd4", eaten="SSSS,-", bag="GG")
    assert puzzles.judge(puzzle, ["a1-b1"]) == Verdict.OPEN
    assert puzzles.judge(puzzle, ["a1-b1", "token:grow", "b1-c1"]) == Verdict.SOLVED


def test_a_win_that_comes_a_turn_late_has_failed():
    moves = ["c3-c4", "c4-c3", "c1-d1", "d1-c1", "c3-c4", "c4-d4"]
    assert after(TWO_WAYS, moves).outcome.winners == (0,)
    assert puzzles.judge(TWO_WAYS, moves) == Verdict.FAILED


def test_the_reply_to_a_wrong_try_wins_if_it_can():
    puzzle = fish_puzzle(1, orange="Sa1,Mc3,Sd2", pink="Mc1,Sd4", eaten="SSSS,SSSS")
    moves = ["c3-c4", "c4-c3"]
    moves += puzzles.reply(puzzle, moves)
    assert after(puzzle, moves).outcome.winners == (1,)


def test_there_is_no_reply_unless_the_opponent_is_to_move():
    assert puzzles.reply(TWO_WAYS, []) == []
    assert puzzles.reply(TWO_WAYS, ["c3-c4"]) == []
    assert puzzles.reply(TWO_WAYS, ["a1-b1"]) == []
    assert puzzles.reply(TWO_WAYS, ["c3-c4", "c4-d4"]) == []
    assert puzzles.reply(MARCH, ["pair:3r,3m:g8"]) == []


def plain_turns(state):
    """A list of moves for each position in which this turn can end without a token."""
    turns = {}
    for move in [] if state.chances() else state.moves():
        child = state.play(move)
        rest = {child: []} if child.outcome or child.turn != state.turn else plain_turns(child)
        turns |= {end: [move, *moves] for end, moves in rest.items()}
    return turns


def stubbornness(state):
    """How many moves the quickest win takes, and then how few wins are as quick."""
    lengths = [len(moves) for moves in winning_turns(state)]
    return min(lengths, default=99), -(len(lengths) if 1 not in lengths else lengths.count(1))


def winning_turns(state):
    """Without a token."""
    for move in [] if state.chances() else state.moves():
        child = state.play(move)
        if child.outcome and child.outcome.winners == (state.turn,):
            yield [move]
        elif not child.outcome and child.turn == state.turn:
            yield from ([move, *rest] for rest in winning_turns(child))


WEEK = [date(2026, 3, 2) + timedelta(day) for day in range(7)]


@pytest.mark.sweep
@pytest.mark.parametrize("day", WEEK[3:5], ids=str)
def test_wrong_first_turns_are_beaten_and_the_right_one_meets_the_most_stubborn_defence(day):
    puzzle = puzzles.daily("lbf", day)
    turns = plain_turns(rules_engine.parse(puzzle.position))
    line = puzzles.solution(puzzle)
    first_turn = next(line[:length] for length in range(len(line)) if after(puzzle, line[:length]).turn == 1)
    right = after(puzzle, first_turn)
    defended = after(puzzle, first_turn + puzzles.reply(puzzle, first_turn))
    assert stubbornness(defended) == max(stubbornness(end) for end in plain_turns(right) if not end.outcome)

    wrong_turns = [moves for moves in list(turns.values())[::7] if puzzles.judge(puzzle, moves) == Verdict.FAILED]
    assert len(wrong_turns) >= len(turns) // 7 - 2 > 0
    for moves in wrong_turns:
        answered = after(puzzle, moves + puzzles.reply(puzzle, moves))
        if answered.outcome:
            assert answered.outcome.winners != (0,)
        else:
            assert answered.turn == 0
            assert puzzles.judge(Puzzle("lbf", str(answered), 1, 1), []) == Verdict.FAILED


@pytest.mark.parametrize("game", ["lbf", "monster"])
@pytest.mark.parametrize("day", WEEK, ids=str)
def test_a_solution_is_open_until_its_last_move_and_draws_no_token(game, day):
    puzzle = puzzles.daily(game, day)
    line = puzzles.solution(puzzle)
    assert puzzles.judge(puzzle, line[:-1]) == Verdict.OPEN
    assert puzzles.judge(puzzle, line) == Verdict.SOLVED
    assert "token:" not in "".join(line)


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        (MARCH_LINE[:1], Verdict.OPEN),
        (MARCH_LINE, Verdict.SOLVED),
        ([*MARCH_LINE, "draw:2r"], Verdict.SOLVED),
        (["pair:3r,3m:g8"], Verdict.FAILED),
        (["pair:3r,3m:g8", "pair:Qm,Qg:b4", "pair:8m,8o:b6", "draw:2r"], Verdict.FAILED),
    ],
)
def test_a_monster_puzzle_is_solved_by_its_count_and_failed_by_a_grab(moves, verdict):
    assert puzzles.judge(MARCH, moves) == verdict


def test_a_monster_puzzle_is_solved_at_once_even_with_pairs_left():
    assert puzzles.judge(MARCH._replace(count=1), ["pair:3r,3m:g8"]) == Verdict.SOLVED


@pytest.mark.parametrize(("puzzle", "moves"), [(TWO_WAYS, ["c3-b3", "a1-f6"]), (MARCH, ["pair:3r,3m:a1"])])
def test_an_illegal_move_is_refused_rather_than_judged(puzzle, moves):
    with pytest.raises(IllegalMove):
        puzzles.judge(puzzle, moves)


@pytest.mark.parametrize(
    ("puzzle", "moves", "message"),
    [
        (TWO_WAYS.position, [], "puzzle: must be a Puzzle"),
        (TWO_WAYS._replace(game="chess"), [], "game: 'chess' is not lbf or monster"),
        (TWO_WAYS._replace(game="monster"), [], "game: the position must begin with 'monster'"),
        (TWO_WAYS._replace(count=0), [], "count: must be at least 1"),
        (TWO_WAYS._replace(count=3), [], "count: .* at most 2 turns"),
        (TWO_WAYS, "c3-c4", "moves: must be a list"),
    ],
)
def test_bad_arguments_are_named(puzzle, moves, message):
    with pytest.raises(ValueError, match=message):
        puzzles.judge(puzzle, moves)


def test_a_goal_that_cannot_be_forced_has_no_solution():
    with pytest.raises(ValueError, match="count: 3 cannot be forced"):
        puzzles.solution(MARCH._replace(count=3))


@pytest.mark.slow
def test_a_hint_is_for_the_turn_under_way_even_after_a_wrong_step():
    puzzle = puzzles.daily("lbf", WEEK[3])
    line = puzzles.solution(puzzle)
    wrong = next(move for move in after(puzzle, []).moves() if puzzles.judge(puzzle, [move]) == Verdict.FAILED)
    assert puzzles.hint(puzzle, []) == puzzles.hint(puzzle, [wrong]) == line[0]
    answered = max(length for length in range(len(line)) if after(puzzle, line[:length]).turn == 1) + 1
    assert puzzles.hint(puzzle, line[:answered]) == line[answered]
    assert puzzles.hint(MARCH, ["pair:3r,3m:g8"]) == MARCH_LINE[0]


@pytest.mark.sweep(every=7)
@pytest.mark.parametrize("game", ["lbf", "monster"])
@pytest.mark.parametrize("day", WEEK)
def test_a_hint_is_a_right_move_wherever_the_solver_has_one(game, day):
    puzzle = puzzles.daily(game, day)
    line = puzzles.solution(puzzle)
    for played in range(len(line)):
        state = after(puzzle, line[:played])
        if state.turn == after(puzzle, []).turn and not state.chances():
            assert puzzles.judge(puzzle, [*line[:played], puzzles.hint(puzzle, line[:played])]) != Verdict.FAILED


# The gorilla can smash the last building with an 8 or a queen. Seat 1 holds both, but has shown only the 8.
LAST_BUILDING = Puzzle(
    "monster",
    "monster hands=8g,Qg,Km/8r,Qr played=-/- smashed=0/0 monsters=a9,i9,i1,a1 buildings=i8 turn=0 wait=ask",
    1,
    0,
    Theme.MISSED_WIN,
    memory=("1:8",),
)


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        (["ask:8:1"], Verdict.OPEN),
        (["ask:8:1", "pair:8g,8r:i8"], Verdict.SOLVED),
        (["ask:Q:1", "pair:Qg,Qr:i8"], Verdict.FAILED),
        (["ask:K:1", "draw:Kg"], Verdict.FAILED),
    ],
)
def test_a_missed_win_in_go_monster_may_ask_only_for_what_was_shown(moves, verdict):
    assert puzzles.judge(LAST_BUILDING, moves) == verdict
    assert puzzles.solution(LAST_BUILDING) == ["ask:8:1", "pair:8g,8r:i8"]
