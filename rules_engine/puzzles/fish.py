"""The referee of a Little Big Fish puzzle, who also plays the opponent."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from rules_engine.bits import members
from rules_engine.little_big_fish import State, parse
from rules_engine.puzzles.fish_search import Prover, has_won, whole_turns, winning_turns, wins_this_turn
from rules_engine.puzzles.puzzle import Puzzle, Verdict

MAX_TURNS = 2
"""The highest count that can be searched while someone waits."""
CATCH_WORTH = 2
"""What having eaten a fish is worth, where a small fish on the board is worth 1."""
_NEEDS_A_TOKEN = 99
"""The length given to a win that cannot do without the bag: more than any other's."""


def judge(puzzle: Puzzle, moves: Sequence[str]) -> Verdict:
    states = _replay(puzzle, moves)
    solver = states[0].turn
    prover = Prover(solver)
    turns = puzzle.count
    for before, after in pairwise(states):
        # Luck and the opponent's slips can turn a lost cause into a win, so the cause is tested before each of them.
        is_solvers_choice = before.turn == solver and before.wait != "surprise"
        if not is_solvers_choice and not prover.wins(before, turns):
            return Verdict.FAILED
        turns = prover.turns_left(before, after, turns)
    if not prover.wins(states[-1], turns):
        return Verdict.FAILED
    return Verdict.SOLVED if states[-1].outcome else Verdict.OPEN


def reply(puzzle: Puzzle, moves: Sequence[str]) -> list[str]:
    states = _replay(puzzle, moves)
    state = states[-1]
    if state.outcome or state.turn == states[0].turn:
        return []
    return defence(state)


def solution(puzzle: Puzzle) -> list[str]:
    state = _replay(puzzle, [])[0]
    prover = Prover(state.turn)
    line = []
    for turns in range(puzzle.count, 0, -1):
        moves = _plainest_right_turn(prover, state, turns)
        state = _positions(state, moves)[-1]
        if not state.outcome:
            answer = defence(state)
            state = _positions(state, answer)[-1]
            moves = moves + answer
        line += moves
        if state.outcome:
            break
    return line


def _plainest_right_turn(prover: Prover, state: State, turns: int) -> list[str]:
    """Pick a right turn: one that wins at once if there is one, and one that draws a token only if all do."""
    if wins := winning_turns(state):
        return min(wins, key=len)
    plain_turns = whole_turns(state, with_tokens=False).items()
    right_turns = chain(
        (turn for turn in plain_turns if prover.wins(turn[0], turns - 1)), prover.right_turns(state, turns)
    )
    _, moves = next(right_turns)
    return moves


def at_next_choice(puzzle: Puzzle, moves: Sequence[str]) -> Puzzle | None:
    """What is left of the puzzle after `moves`. None if the opponent or chance is to move."""
    states = _replay(puzzle, moves)
    solver = states[0].turn
    if states[-1].turn != solver or states[-1].chances():
        return None
    turns_used = sum(before.turn == solver != after.turn for before, after in pairwise(states))
    return puzzle._replace(position=str(states[-1]), count=puzzle.count - turns_used)


def at_latest_turn(puzzle: Puzzle, moves: Sequence[str]) -> Puzzle:
    """What was left of the puzzle when the solver last began a turn from which it could still be solved."""
    states = _replay(puzzle, moves)
    solver = states[0].turn
    for before, after in pairwise(states):
        if before.turn != solver and after.turn == solver and Prover(solver).wins(after, puzzle.count - 1):
            return puzzle._replace(position=str(after), count=puzzle.count - 1)
    return puzzle


def defence(state: State) -> list[str]:
    """The best turn for the side to act, against an enemy who means to win on its next one.

    In order: a turn that wins, one that escapes, and the most stubborn of those that lose. It draws a token only if it
    has to, or if nothing else escapes.
    """
    seat = state.turn
    turns = whole_turns(state, with_tokens=False)
    wins = [end for end in turns if has_won(end, seat)]
    if wins:
        return turns[wins[0]]
    escapes = [end for end in turns if is_escape(end, seat)]
    if escapes:
        return turns[max(escapes, key=lambda end: _lasting_lead(end, seat))]

    all_turns = whole_turns(state, with_tokens=True)
    lucky_escapes = [end for end in all_turns if is_escape(end, seat)]
    if lucky_escapes:
        return all_turns[max(lucky_escapes, key=lambda end: (has_won(end, seat), lead(end, seat)))]

    turns = turns or all_turns
    return turns[max(turns, key=lambda end: _stubbornness(end, seat))]


def is_escape(end: State, seat: int) -> bool:
    """Whether `seat`, having ended its turn in `end`, has not lost and is not sure to lose on the next turn."""
    if end.outcome:
        return not has_won(end, 1 - seat)
    return not wins_this_turn(end)


def lead(state: State, seat: int) -> int:
    """How far `seat` is ahead in fish. A small, medium and large one count 1, 2 and 3, and a catch CATCH_WORTH."""
    return _worth(state, seat) - _worth(state, 1 - seat)


def draws_token(moves: Sequence[str]) -> bool:
    return any(move.startswith("token:") for move in moves)


def _worth(state: State, seat: int) -> int:
    on_board = sum(state.size(square) + 1 for square in members(state.school(seat)))
    return on_board + CATCH_WORTH * len(state.eaten[seat])


def _lasting_lead(end: State, seat: int) -> int:
    """The lead that `seat` keeps if the enemy, who is to move in `end`, takes all that it can."""
    answers = whole_turns(end, with_tokens=False)
    return min((lead(answer, seat) for answer in answers), default=lead(end, seat))


def _stubbornness(end: State, seat: int) -> tuple[bool, int, int, int]:
    """Ranks turns that all lose: stay in the game, make the win take longest, leave the fewest wins, take the most."""
    wins = winning_turns(end) if end.outcome is None else []
    shortest = min(map(len, wins), default=_NEEDS_A_TOKEN)
    return end.outcome is None, shortest, -len(wins), lead(end, seat)


def _replay(puzzle: Puzzle, moves: Sequence[str]) -> list[State]:
    if puzzle.count > MAX_TURNS:
        raise ValueError(f"count: a Little Big Fish puzzle is a win in at most {MAX_TURNS} turns, not {puzzle.count}")
    return _positions(parse(puzzle.position), moves)


def _positions(start: State, moves: Sequence[str]) -> list[State]:
    """`start`, and the position after each of `moves`. Raises IllegalMove."""
    return list(accumulate(moves, State.play, initial=start))
