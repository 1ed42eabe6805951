"""Mine the puzzles, and write them into the package: `python -m scripts.mine_puzzles`."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from rules_engine import parse
from rules_engine.puzzles import Puzzle
from rules_engine.puzzles.collection import DAYS_IN_A_WEEK, WEEKS
from rules_engine.puzzles.puzzle import DIFFICULTIES

from . import fish, monster
from .finds import Find, Rejected, arrange

DATA = Path(__file__).parents[2] / "rules_engine" / "puzzles" / "data"
EXTRAS = 1000
LEAST_SHARE = 0.04
"""Each difficulty has at least this share of the extras."""


class Miner(NamedTuple):
    """How to find the puzzles of one game. Each function gives or takes that game's states."""

    candidates: Callable[[Random], Iterator[Any]]
    """Plays a game, and gives its positions that might be puzzles."""
    examine: Callable[[Any], Puzzle]
    """Proves and grades a candidate, or raises Rejected."""
    outline: Callable[[Any], str]
    """What two positions have in common if they are the same up to symmetry."""
    batch: int
    """How many games are worth sharing out among the processors at a time."""


MINERS = {
    "lbf": Miner(fish.candidates, fish.examine, fish.outline, batch=1000),
    "monster": Miner(monster.candidates, monster.examine, monster.outline, batch=20),
}


def puzzles_in(game: str, seed: int, number: int) -> list[Puzzle]:
    """All that one numbered game gives. It depends on nothing but the arguments."""
    miner = MINERS[game]
    found = []
    for state in miner.candidates(Random(f"{seed}:{number}")):
        with suppress(Rejected):
            found.append(miner.examine(state))
    return found


def _game_after_game(game: str, seed: int) -> Iterator[list[Puzzle]]:
    batch = MINERS[game].batch
    with Pool() as pool:
        for first in count(step=batch):
            yield from pool.map(partial(puzzles_in, game, seed), range(first, first + batch))


def collect(games: Iterable[list[Puzzle]], weeks: int, extras: int) -> dict[int, list[Find]]:
    """Enough puzzles, by difficulty. Those of one game are alike, so it gives only the one whose kind is rarest."""
    finds: dict[int, list[Find]] = {difficulty: [] for difficulty in DIFFICULTIES}
    outlines = set()
    kinds = Counter[tuple[int, str]]()
    for number, found in enumerate(games):
        if not found:
            continue
        puzzle = min(found, key=lambda puzzle: kinds[puzzle.difficulty, puzzle.theme])
        outline = MINERS[puzzle.game].outline(parse(puzzle.position))
        if outline in outlines:
            continue
        outlines.add(outline)
        kinds[puzzle.difficulty, puzzle.theme] += 1
        finds[puzzle.difficulty].append(Find(puzzle, number))
        if len(outlines) % 100 == 0:
            print(f"{len(outlines)} puzzles, after {number + 1} games", flush=True)
        has_each_day = min(map(len, finds.values())) >= weeks + LEAST_SHARE * extras
        if has_each_day and len(outlines) >= weeks * DAYS_IN_A_WEEK + extras:
            break
    return finds


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.mine_puzzles", description="Mine and prove the puzzles.")
    parser.add_argument("game", choices=MINERS)
    parser.add_argument("--seed", type=int, default=0, help="another seed finds other puzzles")
    parser.add_argument("--weeks", type=int, default=WEEKS, help="how many weeks to fill (default: %(default)s)")
    parser.add_argument("--extras", type=int, default=EXTRAS, help="how many more, at least (default: %(default)s)")
    parser.add_argument("--folder", type=Path, default=DATA, help="where to write the files (default: the package)")
    options = parser.parse_args(arguments)
    if options.weeks < 1 or options.extras < 0:
        parser.error("--weeks must be at least 1, and --extras at least 0")
    if not options.folder.is_dir():
        parser.error(f"--folder: {options.folder} is not a folder; create it first")
    if (options.weeks != WEEKS or options.extras < EXTRAS) and options.folder.resolve() == DATA.resolve():
        parser.error(f"the package needs {WEEKS} weeks and {EXTRAS} extras; give --folder to write others elsewhere")

    finds = collect(_game_after_game(options.game, options.seed), options.weeks, options.extras)
    days, extras = arrange(finds, options.weeks)
    for name, chosen in ((f"{options.game}.txt", days), (f"{options.game}-extra.txt", extras)):
        (options.folder / name).write_text("".join(f"{find}\n" for find in chosen), encoding="ascii")
        themes = Counter(str(find.puzzle.theme) for find in chosen)
        print(f"Wrote {len(chosen)} puzzles to {options.folder / name}: {dict(themes)}")


if __name__ == "__main__":
    main()
