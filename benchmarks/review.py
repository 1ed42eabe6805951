"""Measure the review: `python -m benchmarks.review`. With `--fit GAME`, fit that game's weights again instead.

Both play games between a mix of the computer's levels. Their seeds differ, so no measured game was fitted on.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time
from typing import Any, NamedTuple

from rules_engine import GAMES, Event, State, ai, go_monster, little_big_fish, roll
from rules_engine.ai.fish.evaluation import FEATURES
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.reviewing import fish_chances, monster_chances, weights
from rules_engine.ai.reviewing.results import Chances, final_chances

STEPS = {"lbf": 200, "monster": 6}
"""The search that a computer gets for a move. It is little, so that thousands of games can be played."""
SLIPS = (0.0, 0.0, 0.05, 0.15)
"""A player makes one of these shares of their moves at random, as people slip."""
FITTED_GAMES = {"lbf": 1000, "monster": 2000}
MEASURED_GAMES = {"lbf": 400, "monster": 1000}
LAMBDA = 0.8
RIDGE = 1.0
TOLERANCE = 0.10
"""How far a tenth's mean chance may be from how often it won."""


class Record(NamedTuple):
    """A whole game."""

    start: State
    moves: list[str]

    def states(self) -> list[State]:
        """The position before each move, and then the last one."""
        return list(accumulate(self.moves, lambda state, move: state.play(move), initial=self.start))

    def result(self) -> Chances:
        """Each seat's share of the win."""
        outcome = self.states()[-1].outcome
        assert outcome is not None
        return final_chances(outcome, self.start.seats)


def play(game: str, seed: str) -> Record:
    """One game. In half of them all the players have one level, and in a third the game's option is on."""
    rng = Random(seed)
    seats = rng.choice([2, *GAMES[game].seats])
    start = GAMES[game].set_up(rng, seats, rng.random() < 1 / 3)
    levels = [rng.choice(ai.LEVELS)] * seats if rng.random() < 0.5 else rng.choices(ai.LEVELS, k=seats)
    slips = rng.choices(SLIPS, k=seats)
    histories: list[list[Event]] = [[] for _ in range(seats)]
    moves = []
    state = start
    while not state.outcome:
        seat = state.turn
        if chances := state.chances():
            line = [roll(chances, rng)]
        elif rng.random() < slips[seat]:
            line = [rng.choice(state.moves())]
        else:
            line = ai.plan(state.view(seat), levels[seat], rng, histories[seat], steps=STEPS[game])
        for move in line:
            if GAMES[game].secret:
                _tell(histories, state.events(move))
            moves.append(move)
            state = state.play(move)
    return Record(start, moves)


def _tell(histories: Sequence[list[Event]], events: Sequence[Event]) -> None:
    for seat, history in enumerate(histories):
        history.extend(event.seen_by(seat) for event in events)


# Fitting

Sample = Sequence[Mapping[str, float]]
"""One position: each seat's features."""
Series = tuple[list[Sample], Chances]
"""The positions of one game in order, and its result."""


def fish_series(record: Record) -> Iterator[Series]:
    """The start of each turn. The side to move has all the features, and the other side none."""
    names = [f"{side} {name}" for side in ("moving", "waiting") for name in FEATURES]
    samples: list[Sample] = []
    for state in record.states():
        assert isinstance(state, little_big_fish.State)
        if state.wait == "step" and state.steps == 2:
            features = dict(zip(names, fish_chances.evaluation.features(state), strict=True))
            samples.append([{}, features] if state.turn else [features, {}])
    yield samples, record.result()


def spectator_series(record: Record) -> Iterator[Series]:
    """The start of each turn of Go Monster!, as a spectator sees it."""
    samples: list[Sample] = []
    turn = None
    for state in record.states():
        assert isinstance(state, go_monster.State)
        if state.turn != turn:
            samples.append(monster_chances.features(state.view(None)))
        turn = state.turn
    yield samples, record.result()


def player_series(record: Record) -> Iterator[Series]:
    """For each seat of Go Monster!, its own view before each of its asks and draws."""
    seats = range(record.start.seats)
    histories: list[list[Event]] = [[] for _ in seats]
    samples: list[list[Sample]] = [[] for _ in seats]
    for state, move in zip(record.states(), record.moves, strict=False):
        assert isinstance(state, go_monster.State)
        if state.wait != "pair":
            view = state.view(state.turn)
            shown = monster_chances.shown_by_others(Beliefs(view, histories[state.turn]))
            samples[state.turn].append(monster_chances.features(view, shown))
        _tell(histories, state.events(move))
    result = record.result()
    for of_seat in samples:
        yield of_seat, result


def fit(games: Iterable[Series]) -> dict[str, float]:
    """Weights for which the softmax of the seats' weighted sums predicts the result.

    One result says little about one position, so each is fitted to the predictions that follow it too (TD(λ)). Then
    all the weights are scaled together to fit the results alone.
    """
    import numpy as np  # Only fitting needs the `bench` extra.

    all_series = list(games)
    samples = [sample for series, _ in all_series for sample in series]
    names = list(dict.fromkeys(name for sample in samples for seat in sample for name in seat))
    most_seats = max(len(sample) for sample in samples)
    features = np.zeros((len(samples), most_seats, len(names)))
    is_seated = np.zeros((len(samples), most_seats), dtype=bool)
    for row, sample in enumerate(samples):
        features[row, : len(sample)] = [[seat.get(name, 0.0) for name in names] for seat in sample]
        is_seated[row, : len(sample)] = True
    padding = (0.0,) * most_seats
    results = np.array([(result + padding)[:most_seats] for series, result in all_series for _ in series])
    last_rows = {end - 1 for end in accumulate(len(series) for series, _ in all_series)}

    def predict(inputs: Any, found: Any) -> Any:
        odds = np.where(is_seated, np.exp(inputs @ found), 0.0)
        return odds / odds.sum(axis=1, keepdims=True)

    def regress(inputs: Any, targets: Any) -> Any:
        """Newton's method, with a little ridge to hold rare features in check."""
        size = inputs.shape[2]
        ridge = RIDGE * np.eye(size)
        found = np.zeros(size)
        for _ in range(8):
            predicted = predict(inputs, found)
            centred = (inputs - np.einsum("ns,nsf->nf", predicted, inputs)[:, None]).reshape(-1, size)
            curvature = (centred.T * predicted.ravel()) @ centred + ridge
            found += np.linalg.solve(curvature, centred.T @ (targets - predicted).ravel() - ridge @ found)
        return found

    found = regress(features, results)
    for _ in range(3):
        predicted = predict(features, found)
        targets = results.copy()
        for row in reversed(range(len(samples))):
            if row not in last_rows:
                targets[row] = LAMBDA * targets[row + 1] + (1 - LAMBDA) * predicted[row + 1]
        found = regress(features, targets)
    (scale,) = regress((features @ found)[:, :, None], results)
    return dict(zip(names, (found * scale).tolist(), strict=True))


Tables = dict[str, Mapping[str, object]]
"""Weights, by the name that they have in their file."""


def fit_fish(records: Sequence[Record]) -> Tables:
    found = fit(series for record in records for series in fish_series(record))
    # An evaluation is the tanh of its sum, which needs half the weights of a softmax.
    halved = {name: round(weight / 2, 3) for name, weight in found.items()}
    return {"FISH": {name: (halved[f"moving {name}"], halved[f"waiting {name}"]) for name in FEATURES}}


def fit_monster(records: Sequence[Record]) -> Tables:
    tables: Tables = {}
    for title, series_of in (("MONSTER_SPECTATOR", spectator_series), ("MONSTER_PLAYER", player_series)):
        found = fit(series for record in records for series in series_of(record))
        tables[title] = {name: round(weight, 3) for name, weight in sorted(found.items())}
    return tables


FITTERS = {"lbf": fit_fish, "monster": fit_monster}


def save_weights(fitted: Tables) -> None:
    """Rewrite the file with these tables, and keep its others. Its docstring calls FISH given until that is fitted."""
    tables = {title: table for title, table in vars(weights).items() if title.isupper()} | fitted
    all_fitted = "The weights of the review's chances, as `python -m benchmarks.review --fit` fitted them."
    text = f'"""{all_fitted if "FISH" in fitted else weights.__doc__}"""\n'
    for title, table in tables.items():
        rows = "".join(f'    "{name}": {value},\n' for name, value in table.items())
        text += f"\n{title} = {{\n{rows}}}\n"
    Path(weights.__file__).write_text(text, encoding="utf-8")


# Measuring


class Tenth(NamedTuple):
    """The chances that fell within one tenth of the range from 0 to 1."""

    size: int
    said: float
    """Their mean."""
    won: float
    """How often their seats won."""


def calibration(records: Iterable[Record]) -> dict[int, Tenth]:
    """Every seat's chance at every point of the games but the last, where the result is known, by tenth."""
    found = defaultdict[int, list[tuple[float, float]]](list)
    for record in records:
        result = record.result()
        for _, chances in ai.analyse(record.start, record.moves, seconds=0).chances[:-1]:
            for said, won in zip(chances, result, strict=True):
                found[min(9, int(said * 10))].append((said, won))
    return {
        tenth: Tenth(len(pairs), fmean(said for said, _ in pairs), fmean(won for _, won in pairs))
        for tenth, pairs in sorted(found.items())
    }


def report_calibration(title: str, records: Sequence[Record]) -> bool:
    """Print the table, and say whether every tenth is within the tolerance."""
    tenths = calibration(records)
    print(f"\n{title}: {len(records)} games\n\n| Tenth | Chances | Said | Won |\n| --- | --- | --- | --- |")
    for number, tenth in tenths.items():
        print(f"| {10 * number}–{10 * number + 10}% | {tenth.size:,} | {tenth.said:.1%} | {tenth.won:.1%} |")
    widest = max(abs(tenth.said - tenth.won) for tenth in tenths.values())
    print(f"\nWidest gap: {100 * widest:.1f} points")
    return widest <= TOLERANCE


def report_reviews(records: Sequence[Record]) -> None:
    """Review the games in full, by processor time, and print the times and the reasons."""
    times = []
    reasons = Counter[str]()
    for record in records:
        started = process_time()
        mistakes = ai.review(record.start, record.moves, clock=process_time)
        times.append(process_time() - started)
        reasons.update(mistake.reason.value for mistake in mistakes)
    print(f"{len(records)} reviews, the longest of {max(len(record.moves) for record in records)} moves: ", end="")
    print(f"median {median(times):.2f} s, slowest {max(times):.2f} s; {dict(reasons.most_common())}")


def measure(game: str, records: Sequence[Record], reviews: int) -> bool:
    """Print all the figures of one game, and say whether its chances are within the tolerance."""
    verdicts = [report_calibration(game, records)]
    if len(GAMES[game].seats) > 1:
        for seats in GAMES[game].seats:
            if of_size := [record for record in records if record.start.seats == seats]:
                verdicts.append(report_calibration(f"{game}, {seats} seats", of_size))
    longest = max(records, key=lambda record: len(record.moves))
    report_reviews([longest, *records[:reviews]])
    return all(verdicts)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    parser.add_argument("--fit", choices=FITTERS, help="rewrite this game's weights; needs the bench extra")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument("--reviews", type=int, default=4, help="how many games to review in full, besides the longest")
    parser.add_argument("--seed", default="review")
    args = parser.parse_args()

    def games(game: str, purpose: str, counts: Mapping[str, int]) -> list[Record]:
        count = max(1, round(counts[game] * args.scale))
        return [play(game, f"{args.seed}/{purpose}/{number}") for number in range(count)]

    if args.fit:
        save_weights(FITTERS[args.fit](games(args.fit, "fit", FITTED_GAMES)))
        return
    verdicts = [measure(game, games(game, "measure", MEASURED_GAMES), args.reviews) for game in MEASURED_GAMES]
    if not all(verdicts):
        raise SystemExit(f"A tenth is more than {100 * TOLERANCE:.0f} points out. Play more games, or run --fit GAME.")


if __name__ == "__main__":
    main()
