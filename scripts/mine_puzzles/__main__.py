"""Mine the daily puzzles, and write them into the package: `python -m scripts.mine_puzzles`."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import Generic, NamedTuple

from rules_engine.puzzles.collection import WEEKS

from . import fish, monster
from .finds import Find, Rejected, S, arrange

DATA = Path(__file__).parents[2] / "rules_engine" / "puzzles" / "data"


class Miner(NamedTuple, Generic[S]):
    """How to find the puzzles of one game."""

    week: Sequence[int]
    """The goal of each weekday's puzzles, from Monday."""
    candidates: Callable[[Random, set[int]], Iterator[tuple[S, int]]]
    """Plays a game, and gives its positions that might have one of the goals."""
    examine: Callable[[S, int], Find]
    """Proves a candidate, or raises Rejected."""


def mine(miner: Miner[S], weeks: int, seed: int) -> list[Find]:
    """A puzzle for each day of `weeks`, each from a game of its own. It prints its progress, and what it threw out."""
    finds: dict[int, list[Find]] = {goal: [] for goal in miner.week}
    positions = set()
    tally = Counter[tuple[int, str]]()
    for games in count():
        goals = {goal for goal in finds if len(finds[goal]) < weeks * miner.week.count(goal)}
        if not goals:
            break
        for state, goal in miner.candidates(Random(f"{seed}:{games}"), goals):
            try:
                if str(state) in positions:
                    raise Rejected("already found")
                find = miner.examine(state, goal)
            except Rejected as rejection:
                tally[goal, str(rejection)] += 1
                continue
            tally[goal, "kept"] += 1
            finds[goal].append(find)
            positions.add(find.position)
            if len(positions) % 25 == 0:
                print(f"{len(positions)} of {weeks * len(miner.week)}, after {games + 1} games", flush=True)
            break  # The rest of this game would give near-duplicates.
    print(f"{games} games played")
    for (goal, kind), number in sorted(tally.items()):
        print(f"{number:8}  count {goal}: {kind}")
    return arrange(finds, weeks)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.mine_puzzles", description="Mine and prove daily puzzles.")
    parser.add_argument("game", choices=("lbf", "monster"))
    parser.add_argument("--seed", type=int, default=0, help="another seed finds other puzzles")
    parser.add_argument("--weeks", type=int, default=WEEKS, help="how many weeks to fill (default: %(default)s)")
    parser.add_argument("--folder", type=Path, default=DATA, help="where to write GAME.txt (default: the package)")
    options = parser.parse_args(arguments)
    if options.weeks < 1:
        parser.error(f"--weeks must be at least 1, not {options.weeks}")
    if not options.folder.is_dir():
        parser.error(f"--folder: {options.folder} is not a folder; create it first")
    if options.weeks < WEEKS and options.folder.resolve() == DATA.resolve():
        parser.error(f"the package needs at least {WEEKS} weeks; give --folder to write fewer somewhere else")

    if options.game == "lbf":
        days = mine(Miner(fish.WEEK, fish.candidates, fish.examine), options.weeks, options.seed)
    else:
        days = mine(Miner(monster.WEEK, monster.candidates, monster.examine), options.weeks, options.seed)
    file = options.folder / f"{options.game}.txt"
    file.write_text("".join(f"{find.goal} {find.position}\n" for find in days), encoding="ascii")
    print(f"Wrote {len(days)} puzzles to {file}")


if __name__ == "__main__":
    main()
