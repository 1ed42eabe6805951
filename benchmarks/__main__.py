"""Measure the engine's speed and the computer players' strength, and print the results as Markdown."""

import argparse
import platform
from functools import partial
from multiprocessing import Pool

from tqdm import tqdm

from benchmarks import report
from benchmarks.match import play_deal
from benchmarks.playouts import speeds
from benchmarks.suite import MATCHES, player

ROUNDS = 40
ROUND_SECONDS = 0.25


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", help='parts of names to run, such as speed, monster or "hard v mcts"')
    parser.add_argument("--scale", type=float, default=1.0, help="multiply the number of games by this")
    parser.add_argument("--seconds", type=float, help="the limit on a decision, in place of each match's own")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()

    def wanted(name: str) -> bool:
        return not args.only or any(part in name for part in args.only)

    rounds = ROUNDS if wanted("speed") else 0
    matches = {match: max(1, round(match.games * args.scale / match.seats)) for match in MATCHES if wanted(match.name)}
    if not rounds and not matches:
        parser.error(f"nothing has such a name; there are: speed, {', '.join(match.name for match in MATCHES)}")
    if args.processes < 1:
        parser.error("--processes must be 1 or more")

    print(f"Python {platform.python_version()} on {platform.machine()}, seed {args.seed!r}")
    # The bar counts each part alike, since a game may take a millisecond or several seconds.
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    parts = len(matches) + 1 if rounds else len(matches)
    total = parts + 1e-6  # The fractions of a part may add up to a little more than 1.
    with Pool(args.processes) as pool, tqdm(total=total, bar_format=layout) as bar:
        if rounds:
            bar.set_description_str("speed")
            timings = []
            for index in range(rounds):
                timings.append(speeds(ROUND_SECONDS, f"{args.seed}/{index}"))
                bar.update(1 / rounds)
            bar.write("\n".join(["", report.SPEED_HEADER, *report.speed_rows(timings)]))
        if matches:
            bar.write("\n" + report.MATCH_HEADER)
        for match, count in matches.items():
            if args.seconds is not None:
                match = match._replace(seconds=args.seconds)
            bar.set_description_str(match.name)
            players = player(match.player, match.seconds), player(match.opponent, match.seconds)
            seeds = [f"{args.seed}/{match.name}/{index}" for index in range(count)]
            deals = []
            for deal in pool.imap_unordered(partial(play_deal, match.game, match.seats, *players), seeds):
                deals.append(deal)
                bar.update(1 / count)
            bar.write(report.match_row(match, deals))


if __name__ == "__main__":
    main()
