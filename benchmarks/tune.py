"""Tune the Little Big Fish evaluation by self-play: `python -m benchmarks.tune`.

Each generation plays games with the current weights, then fits new ones so that each position's evaluation predicts
what followed it (TD(λ)). The result replaces `rules_engine/ai/fish/weights.py`. The weights that are there are given,
and this does not reproduce them.
"""

import argparse
from functools import partial
from math import inf
from multiprocessing import Pool
from pathlib import Path
from random import Random
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from rules_engine import little_big_fish, roll
from rules_engine.ai.budget import Budget
from rules_engine.ai.fish import weights as tuned
from rules_engine.ai.fish.evaluation import CONTACT, FEATURES, Evaluation, Weights
from rules_engine.ai.fish.school import TRAITS
from rules_engine.ai.fish.search import Search

Sample = tuple[tuple[float, ...], float]
"""A position's features, and the value that they should predict."""

MATERIAL = {"small": 0.2, "medium": 0.4, "large": 0.6, "prey": 0.1}
"""Where tuning starts from with `--afresh`."""
LAMBDA = 0.9
EXPLORATION = 0.12
"""The share of moves that are made at random."""
RIDGE = 3.0
BATCH = 10
"""How many games a worker process plays at a time."""


class Decision(NamedTuple):
    """A position of self-play in which a player was to act."""

    position: little_big_fish.State
    value: float
    """What the search made of it, for the side to act."""
    explored: bool
    """Whether the move was made at random."""


def self_play(weights: Weights, last_step: Weights, turns: int, steps: float, seed: str) -> list[Sample]:
    """The samples of BATCH games, a quarter of them with "last fish loses"."""
    rng = Random(seed)
    evaluate = Evaluation(weights, last_step)
    samples: list[Sample] = []
    for _ in range(BATCH):
        state = little_big_fish.set_up(rng, last_fish_loses=rng.random() < 0.25)
        decisions = []
        while not state.outcome:
            if chances := state.chances():
                state = state.play(roll(chances, rng))
                continue
            search = Search(state, evaluate, Budget(inf, steps, monotonic))
            move = search.best_line(rng, turns)[0]
            explores = state.wait == "start" or rng.random() < EXPLORATION
            decisions.append(Decision(state, search.value, explores))
            state = state.play(rng.choice(state.moves()) if explores else move)
        target = float(state.scores[0] - state.scores[1])  # For orange.
        for position, value, explored in reversed(decisions):
            sign = -1 if position.turn else 1
            # What followed a random move says nothing of the position before it.
            target = sign * value if explored else LAMBDA * target + (1 - LAMBDA) * sign * value
            if position.wait == "step":
                samples.append((_columns(evaluate, position), sign * target))
    return samples


def _columns(evaluate: Evaluation, state: little_big_fish.State) -> tuple[float, ...]:
    """For each side: its traits, its contact if two steps are left, and its contact if one is."""
    features = evaluate.features(state)
    absent = (0.0,) * len(CONTACT)
    columns: tuple[float, ...] = ()
    for side in (features[: len(FEATURES)], features[len(FEATURES) :]):
        traits = side[: len(TRAITS)]
        contact = side[len(TRAITS) :]
        columns += traits + (absent + contact if state.steps == 1 else contact + absent)
    return columns


def fit(samples: list[Sample]) -> tuple[Weights, Weights]:
    """The weights, and those of the last step.

    It is logistic regression by Newton's method, with a little ridge to hold rare features in check.
    """
    features = np.array([each for each, _ in samples], dtype=float)
    targets = np.array([target for _, target in samples])
    ridge = RIDGE * np.eye(features.shape[1])
    found: NDArray[np.float64] = np.zeros(features.shape[1])
    for _ in range(10):
        values = np.tanh(features @ found)
        curvature = (features.T * (1 - values**2)) @ features + ridge
        found += np.linalg.solve(curvature, features.T @ (targets - values) - ridge @ found)
    moving, waiting = found.round(3).reshape(2, -1).tolist()
    pairs = list(zip(moving, waiting, strict=True))
    weights = dict(zip(FEATURES, pairs[: len(FEATURES)], strict=True))
    last_step = dict(zip(CONTACT, pairs[len(FEATURES) :], strict=True))
    return weights, last_step


def save(weights: Weights, last_step: Weights) -> None:
    text = '"""The weights of the evaluation, as `python -m benchmarks.tune` fitted them."""\n'
    for title, table in (("WEIGHTS", weights), ("LAST_STEP_WEIGHTS", last_step)):
        rows = "".join(f'    "{name}": {pair},\n' for name, pair in table.items())
        text += f"\n{title} = {{\n{rows}}}\n"
    Path(tuned.__file__).write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tune", description=__doc__)
    parser.add_argument("--generations", type=int, default=3)
    parser.add_argument("--games", type=int, default=1000, help="games in a generation")
    parser.add_argument("--turns", type=int, default=2, help="the most turns that the players search")
    parser.add_argument("--steps", type=int, default=100, help="the most positions that they search for a move")
    parser.add_argument("--afresh", action="store_true", help="start from a count of material, not from the weights")
    parser.add_argument("--seed", default="tune")
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()
    weights: Weights = tuned.WEIGHTS
    last_step: Weights = tuned.LAST_STEP_WEIGHTS
    if args.afresh:
        weights = last_step = {name: (worth, -worth) for name, worth in MATERIAL.items()}
    batches = max(1, args.games // BATCH)
    previous: list[Sample] = []
    with Pool(args.processes) as pool, tqdm(total=args.generations * batches * BATCH, unit="game") as bar:
        for generation in range(args.generations):
            seeds = [f"{args.seed}/{generation}/{batch}" for batch in range(batches)]
            samples: list[Sample] = []
            for batch in pool.imap(partial(self_play, weights, last_step, args.turns, args.steps), seeds):
                samples += batch
                bar.update(BATCH)
            weights, last_step = fit(previous + samples)
            previous = samples
            save(weights, last_step)


if __name__ == "__main__":
    main()
