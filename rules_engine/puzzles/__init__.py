"""A puzzle a day for each game, more on request, and a referee for tries at it. See docs/puzzles.md.

Throughout, `moves` is everything played from the puzzle's position so far, by either side and by chance.
"""

from collections.abc import Sequence

from rules_engine.puzzles import fish, monster
from rules_engine.puzzles.collection import check_game, daily, extras
from rules_engine.puzzles.puzzle import Puzzle, Theme, Verdict

__all__ = ["Puzzle", "Theme", "Verdict", "daily", "extras", "hint", "judge", "reply", "solution"]


def judge(puzzle: Puzzle, moves: Sequence[str]) -> Verdict:
    """Return the verdict on a try after `moves`. Every right answer is accepted. Raises IllegalMove.

    A line that needs luck has FAILED from the move that takes the risk, even if the token then drawn is kind.
    """
    _check(puzzle, moves)
    if puzzle.game == "lbf":
        return fish.judge(puzzle, moves)
    return monster.judge(puzzle, moves)


def reply(puzzle: Puzzle, moves: Sequence[str]) -> list[str]:
    """Return the opponent's whole turn after `moves`, with its tokens chosen against the solver. Raises IllegalMove.

    It is the turn that beats a wrong try, or else the most stubborn defence. The list is empty when the opponent is not
    to move, and always in Go Monster!
    """
    _check(puzzle, moves)
    if puzzle.game == "lbf":
        return fish.reply(puzzle, moves)
    return []


def solution(puzzle: Puzzle) -> list[str]:
    """Return one right line from the puzzle's position to its goal, with the opponent's replies."""
    if judge(puzzle, []) == Verdict.FAILED:
        raise ValueError(f"count: {puzzle.count} cannot be forced from this position")
    if puzzle.game == "lbf":
        return fish.solution(puzzle)
    return monster.solution(puzzle)


def hint(puzzle: Puzzle, moves: Sequence[str]) -> str:
    """Return a right move in the position that `moves` lead to. Raises IllegalMove.

    If the solver has none there, as after a wrong move, it is one with which to begin their latest turn again.
    """
    is_open = judge(puzzle, moves) == Verdict.OPEN
    if puzzle.game == "lbf":
        return solution((is_open and fish.at_next_choice(puzzle, moves)) or fish.at_latest_turn(puzzle, moves))[0]
    return monster.next_move(puzzle, moves) if is_open else solution(puzzle)[0]


def _check(puzzle: Puzzle, moves: Sequence[str]) -> None:
    """Raise a ValueError for arguments that no search could make sense of."""
    if not isinstance(puzzle, Puzzle):
        raise ValueError(f"puzzle: must be a Puzzle, such as daily() returns, not {type(puzzle).__name__}")
    check_game(puzzle.game)
    if puzzle.count < 1:
        raise ValueError(f"count: must be at least 1, not {puzzle.count}")
    if isinstance(moves, str):
        raise ValueError("moves: must be a list of moves, not one string")
