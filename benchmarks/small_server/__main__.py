"""Simulate a small server once for each seed, and print a table of the figures."""

import argparse
import asyncio
from statistics import fmean
from unittest.mock import patch

import simcord

from benchmarks.small_server.server import Figures, simulate

HEADER = (
    "| Seed | Wishes | Played out | At the first try | Lost on time unseen | Called off"
    " | Messages a day | On the worst day | Days with over three |\n" + "| --- " * 9 + "|"
)


def _row(name: object, runs: list[Figures]) -> str:
    wishes = sum(run.wishes for run in runs)
    played_out = sum(run.played_out for run in runs)
    messages = [count for run in runs for count in run.messages]
    cells = [
        *(name, wishes, f"{played_out} ({played_out / wishes:.0%})", sum(run.at_first_try for run in runs)),
        *(sum(run.lost_unseen for run in runs), sum(run.called_off for run in runs)),
        *(f"{fmean(messages):.1f}", max(messages), sum(count > 3 for count in messages)),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 2, 3, 4, 5])
    seeds = parser.parse_args().seeds
    print(HEADER)
    runs = []
    # simcord would wait a twentieth of a second after each tap, to see whether the bot is idle.
    with patch.dict(simcord.Env._settle_internal.__kwdefaults__ or {}, idle=0.001):
        for seed in seeds:
            runs.append(asyncio.run(simulate(seed)))
            print(_row(seed, runs[-1:]), flush=True)
    print(_row("All", runs))


main()
