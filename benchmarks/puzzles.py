"""How often a greedy player and each computer level solve each weekday's puzzles: `python -m benchmarks.puzzles`."""

import argparse
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from multiprocessing import Pool
from random import Random
from statistics import fmean

import rules_engine
from rules_engine import State, ai, puzzles, roll
from rules_engine.ai import Level
from rules_engine.puzzles import Puzzle, Verdict
from rules_engine.puzzles.collection import DAYS_IN_A_WEEK, GAME_NAMES, WEEKS
from rules_engine.puzzles.puzzle import DIFFICULTIES

GREEDY = "greedy"
TRIES = {GREEDY: 400, Level.EASY: 200, Level.CASUAL: 20, Level.NORMAL: 20, Level.STRONG: 10, Level.HARD: 1}
"""How many tries each player gets at each puzzle. The slow ones hardly play differently from one try to the next."""
_MONDAY = date(2026, 1, 5)


def grab(state: State, rng: Random) -> str:
    """A move that eats a fish or smashes a building, if there is one, and otherwise any."""
    moves = state.moves()
    grabs = [move for move in moves if any(event.kind in ("ate", "smashed") for event in state.events(move))]
    return rng.choice(grabs or moves)


def solves(puzzle: Puzzle, player: str, rng: Random, judge: Callable[[tuple[str, ...]], Verdict]) -> bool:
    """One try, against the referee's own defence."""
    state = rules_engine.parse(puzzle.position)
    solver = state.turn
    moves: tuple[str, ...] = ()
    while judge(moves) == Verdict.OPEN:
        if state.turn != solver:
            line = _reply(puzzle, moves)
        elif chances := state.chances():
            line = [roll(chances, rng)]
        elif player == GREEDY:
            line = [grab(state, rng)]
        else:
            line = ai.plan(state.view(solver), player, rng)
        for move in line:
            state = state.play(move)
        moves += tuple(line)
    return judge(moves) == Verdict.SOLVED


@cache
def _reply(puzzle: Puzzle, moves: tuple[str, ...]) -> list[str]:
    return puzzles.reply(puzzle, moves)


def rates(puzzle: Puzzle) -> dict[str, float]:
    """The share of each player's tries that solve it."""
    judge = cache(lambda moves: puzzles.judge(puzzle, moves))
    rng = Random(puzzle.position)
    return {player: fmean(solves(puzzle, player, rng, judge) for _ in range(tries)) for player, tries in TRIES.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.puzzles", description=__doc__)
    parser.add_argument("--weeks", type=int, default=WEEKS, choices=range(1, WEEKS + 1), metavar=f"1..{WEEKS}")
    parser.add_argument("--game", choices=GAME_NAMES, help="this one alone")
    parser.add_argument("--extras", action="store_true", help="try the extras, each under the day of its difficulty")
    options = parser.parse_args()
    days = [_MONDAY + timedelta(day) for day in range(options.weeks * DAYS_IN_A_WEEK)]
    print("| Game | Player |", " | ".join(f"{day:%a}" for day in days[:DAYS_IN_A_WEEK]), "|")
    print("| --- " * (2 + DAYS_IN_A_WEEK) + "|")
    with Pool() as pool:
        for game in [options.game] if options.game else GAME_NAMES:
            chosen = list(puzzles.extras(game)) if options.extras else [puzzles.daily(game, day) for day in days]
            weekdays = [
                pool.map(rates, [puzzle for puzzle in chosen if puzzle.difficulty == difficulty], chunksize=1)
                for difficulty in DIFFICULTIES
            ]
            for player in TRIES:
                cells = [f"{100 * fmean(day[player] for day in weekday):.1f}" for weekday in weekdays]
                print(f"| {game} | {player} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
