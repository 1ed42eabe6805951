"""Measure Best move and the accuracy of All turns: `python -m benchmarks.best_move [puzzles] [chances] [accuracy]`."""

import sys
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import fmean

from benchmarks.review import Record, play
from bot.features.training import all_turns
from bot.runtime.pool import MAX_THINKING_SECONDS
from rules_engine import GAMES, State, ai, history, parse, puzzles, roll
from rules_engine.ai import Level
from rules_engine.ai.reviewing.best_move import best_move
from rules_engine.ai.reviewing.results import final_chances
from rules_engine.puzzles.collection import DAYS_IN_A_WEEK, WEEKS

POSITIONS = {"lbf": 400, "monster": 2000}
GAMES_FROM_EACH = 2
REVIEWED_GAMES = {"lbf": 12, "monster": 100}
HARD_STEPS = {"lbf": 3000, "monster": 50}


def solves(game: str, day: int) -> bool:
    """Whether following Best move, one move at a time, solves that day's puzzle against the referee's defence."""
    puzzle = puzzles.daily(game, date(2027, 1, 1) + timedelta(day))
    record = Record(parse(puzzle.position), [])
    while (verdict := puzzles.judge(puzzle, record.moves)) == puzzles.Verdict.OPEN:
        state = record.states()[-1]
        if state.turn != record.start.turn:
            record.moves.extend(puzzles.reply(puzzle, record.moves))
        elif state.chances():
            record.moves.append(roll(state.chances(), Random(day)))
        else:
            record.moves.append(best_move(record.start, record.moves, MAX_THINKING_SECONDS).line[0])
    return verdict == puzzles.Verdict.SOLVED


def play_on(game: str, record: Record, levels: Sequence[Level], rng: Random) -> Record:
    moves = list(record.moves)
    state: State = record.states()[-1]
    while not state.outcome:
        if state.chances():
            line = [roll(state.chances(), rng)]
        else:
            seen = history(record.start, moves, state.turn) if GAMES[game].secret else []
            line = ai.plan(state.view(state.turn), levels[state.turn], rng, seen, steps=HARD_STEPS[game])
        for move in line:
            moves.append(move)
            state = state.play(move)
    return Record(record.start, moves)


def said_and_won(game: str, seed: int) -> list[tuple[float, float, bool]]:
    """For one position: each seat's chance, its share of each game played on, and whether it was the favourite."""
    rng = Random(seed)
    whole = play(game, f"best move/{seed}")
    played = rng.choice([index for index, state in enumerate(whole.states()[:-1]) if not state.chances()])
    best = best_move(whole.start, whole.moves[:played], MAX_THINKING_SECONDS)
    begun = Record(whole.start, [*whole.moves[:played], best.line[0]])
    found = []
    for _ in range(GAMES_FROM_EACH):
        outcome = play_on(game, begun, [Level.STRONG] * whole.start.seats, rng).states()[-1].outcome
        assert outcome
        results = zip(best.chances, final_chances(outcome, whole.start.seats), strict=True)
        favourite = best.chances.index(max(best.chances))
        found += [(said, won, seat == favourite) for seat, (said, won) in enumerate(results)]
    return found


def accuracy(game: str, level: Level, seed: int) -> tuple[int, float]:
    """The accuracy of `level` in a game against `normal`, and the share of that game's turns that were not judged."""
    rng = Random(seed)
    seat = seed % 2
    levels = [level if each == seat else Level.NORMAL for each in range(2)]
    record = play_on(game, Record(GAMES[game].set_up(rng, 2, False), []), levels, rng)
    turns = all_turns.turns_of(ai.analyse(record.start, record.moves))
    return all_turns.accuracy(turns, seat) or 0, fmean(turn.loss is None for turn in turns)


def main() -> None:
    parts = sys.argv[1:] or ["puzzles", "chances", "accuracy"]
    with Pool() as pool:
        for game in GAMES if "puzzles" in parts else ():
            solved = pool.map(partial(solves, game), range(WEEKS * DAYS_IN_A_WEEK))
            print(f"{game}: solved {sum(solved)} of {len(solved)} daily puzzles", flush=True)
        for game in GAMES if "chances" in parts else ():
            rows = [row for found in pool.map(partial(said_and_won, game), range(POSITIONS[game]), 1) for row in found]
            groups = {
                f"{20 * n}–{20 * n + 20}%": [row for row in rows if min(4, int(5 * row[0])) == n] for n in range(5)
            }
            for name, group in (groups | {"The favourite": [row for row in rows if row[2]]}).items():
                said, won, _ = zip(*group, strict=True)
                print(f"| {game} | {name} | {len(said):,} | {fmean(said):.1%} | {fmean(won):.1%} |", flush=True)
        for game in GAMES if "accuracy" in parts else ():
            by_level = [pool.map(partial(accuracy, game, level), range(REVIEWED_GAMES[game]), 1) for level in Level]
            cells = [f"{fmean(score for score, _ in games):.0f}" for games in by_level]
            unjudged = fmean(share for games in by_level for _, share in games)
            print(f"| {game} |", " | ".join(cells), f"| {unjudged:.1%} |", flush=True)


if __name__ == "__main__":
    main()
