"""Rate the computer's levels from their games against each other: `python -m benchmarks.levels`."""

import argparse
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations
from math import log10
from multiprocessing import Pool
from random import Random
from statistics import fmean, quantiles
from sys import stderr

from benchmarks.match import play_deal
from benchmarks.players import computer
from rules_engine import GAMES
from rules_engine.ai import MAX_SECONDS, Level

EASY_RATING = 600
DEALS = {"lbf": 100, "monster": 1000}
"""For each pair of levels. A deal is two games, with the seats swapped."""
HARD_DEALS = {"lbf": {Level.STRONG: 30, Level.NORMAL: 10}, "monster": {Level.STRONG: 300, Level.NORMAL: 200}}
"""`hard` takes far longer than the others, so it plays fewer games, against its two neighbours."""
SECONDS = {"lbf": MAX_SECONDS, "monster": 0.05}
RESAMPLES = 200

Scores = Mapping[tuple[Level, Level], Sequence[float]]
"""For each pair of levels, the first one's mean score in each deal."""


def fit(scores: Scores) -> dict[Level, float]:
    """The Elo ratings under which these results are likeliest, by Zermelo's iteration."""
    strength = dict.fromkeys(Level, 1.0)
    totals = {pair: (sum(deals), len(deals)) for pair, deals in scores.items()}
    for _ in range(2000):
        for level in Level:
            own = {pair: total for pair, total in totals.items() if level in pair}
            won = sum(score if pair[0] == level else count - score for pair, (score, count) in own.items())
            strength[level] = won / sum(count / (strength[a] + strength[b]) for (a, b), (_, count) in own.items())
    return {level: EASY_RATING + 400 * log10(strength[level] / strength[Level.EASY]) for level in Level}


def _score(game: str, pair: tuple[Level, Level], deal: int) -> float:
    first, second = (partial(computer, level=level, seconds=SECONDS[game]) for level in pair)
    return fmean(result.score for result in play_deal(game, 2, first, second, f"levels/{pair[0]}/{pair[1]}/{deal}"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.levels", description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), help="this one alone")
    options = parser.parse_args()
    print("| Game | Games |", " | ".join(Level), "|")
    print("| --- " * (2 + len(Level)) + "|")
    with Pool() as pool:
        for game in [options.game] if options.game else GAMES:
            scores = {}
            for pair in combinations(Level, 2):
                if deals := HARD_DEALS[game].get(pair[0]) if Level.HARD in pair else DEALS[game]:
                    scores[pair] = pool.map(partial(_score, game, pair), range(deals), chunksize=1)
                    print(f"{game}: {pair[0]} scores {fmean(scores[pair]):.1%} against {pair[1]}", file=stderr)
            rng = Random(0)
            refits = [
                fit({pair: rng.choices(deals, k=len(deals)) for pair, deals in scores.items()})
                for _ in range(RESAMPLES)
            ]
            cells = []
            for level, rating in fit(scores).items():
                low, *_, high = quantiles([refit[level] for refit in refits], n=40)
                cells.append(f"{rating:.0f} ({low:.0f}–{high:.0f})")
            print(f"| {game} | {2 * sum(map(len, scores.values())):,} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
