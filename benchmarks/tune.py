"""Tune the Little Big Fish evaluation by self-play: `python -m benchmarks.tune`.

Each generation plays games with the current weights, then fits new ones so that each position's evaluation predicts
what followed it (TD(λ)). The result replaces `rules_engine/ai/fish/weights.py`.
"""

import argparse
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from rules_engine import little_big_fish, roll
from rules_engine.ai.budget import Budget
from rules_engine.ai.fish import weights as tuned
from rules_engine.ai.fish.evaluation import FEATURES, Evaluation, Weights
from rules_engine.ai.fish.search import Search

Sample = tuple[tuple[float, ...], float]
"""A position's features, and the value that they should predict."""

MATERIAL = {"small": 0.2, "medium": 0.4, "large": 0.6, "prey": 0.1}
"""Where tuning starts from with `--afresh`."""
LAMBDA = 0.75
EXPLORATION = 0.03
"""The share of moves that are made at random."""
RIDGE = 3.0
BATCH = 10
"""How many games a worker process plays at a time."""


def self_play(weights: Weights, turns: int, seed: str) -> list[Sample]:
    """The samples of BATCH games, a quarter of them with "last fish loses"."""
    rng = Random(seed)
    evaluate = Evaluation(weights)
    samples: list[Sample] = []
    for _ in range(BATCH):
        state = little_big_fish.set_up(rng, last_fish_loses=rng.random() < 0.25)
        starts = []  # The position at the start of each turn.
        while not state.outcome:
            if state.wait == "step" and state.steps == 2:
                starts.append(state)
            if chances := state.chances():
                move = roll(chances, rng)
            elif state.wait == "start" or rng.random() < EXPLORATION:
                move = rng.choice(state.moves())
            else:
                move = Search(state, evaluate, Budget.unlimited()).best(rng, turns)
            state = state.play(move)
        target = float(state.scores[state.turn] - state.scores[1 - state.turn])
        for start in reversed(starts):
            samples.append((evaluate.features(start), target))
            target = -(LAMBDA * target + (1 - LAMBDA) * evaluate(start))
    return samples


def fit(samples: list[Sample]) -> Weights:
    """Logistic regression by Newton's method, with a little ridge to hold rare features in check."""
    features = np.array([each for each, _ in samples], dtype=float)
    targets = np.array([target for _, target in samples])
    ridge = RIDGE * np.eye(features.shape[1])
    found: NDArray[np.float64] = np.zeros(features.shape[1])
    for _ in range(10):
        values = np.tanh(features @ found)
        curvature = (features.T * (1 - values**2)) @ features + ridge
        found += np.linalg.solve(curvature, features.T @ (targets - values) - ridge @ found)
    moving, waiting = found.round(3).reshape(2, -1).tolist()
    return dict(zip(FEATURES, zip(moving, waiting, strict=True), strict=True))


def save(weights: Weights) -> None:
    rows = "".join(f'    "{name}": {pair},\n' for name, pair in weights.items())
    header = '"""The weights of the evaluation. Written by `python -m benchmarks.tune`."""'
    Path(tuned.__file__).write_text(f"{header}\n\nWEIGHTS = {{\n{rows}}}\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tune", description=__doc__)
    parser.add_argument("--generations", type=int, default=3)
    parser.add_argument("--games", type=int, default=1000, help="games in a generation")
    parser.add_argument("--turns", type=int, default=1, help="how many turns the players search")
    parser.add_argument("--afresh", action="store_true", help="start from a count of material, not from the weights")
    parser.add_argument("--seed", default="tune")
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()
    known = {name: (worth, -worth) for name, worth in MATERIAL.items()} if args.afresh else tuned.WEIGHTS
    weights: Weights = {name: known.get(name, (0.0, 0.0)) for name in FEATURES}
    batches = max(1, args.games // BATCH)
    previous: list[Sample] = []
    with Pool(args.processes) as pool, tqdm(total=args.generations * batches * BATCH, unit="game") as bar:
        for generation in range(args.generations):
            seeds = [f"{args.seed}/{generation}/{batch}" for batch in range(batches)]
            samples: list[Sample] = []
            for batch in pool.imap(partial(self_play, weights, args.turns), seeds):
                samples += batch
                bar.update(BATCH)
            weights = fit(previous + samples)
            previous = samples
            save(weights)


if __name__ == "__main__":
    main()
