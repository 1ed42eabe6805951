"""Results as Markdown tables."""

from collections.abc import Mapping, Sequence
from statistics import fmean, stdev

from benchmarks.match import Result, Z, interval
from benchmarks.suite import SPEED_TARGETS, Match

SPEED_HEADER = "| Engine | Plies a second | Times python-chess | 95% interval | Target |\n" + "| --- " * 5 + "|"
MATCH_HEADER = "| Match | Games | Score | 95% interval | Ties | Limit, ms | Used, ms | Target |\n" + "| --- " * 8 + "|"


def speed_rows(rounds: Sequence[Mapping[str, float]]) -> list[str]:
    rows = [f"| python-chess | {fmean(each['chess'] for each in rounds):,.0f} | | | |"]
    for game, target in SPEED_TARGETS.items():
        ratios = [each[game] / each["chess"] for each in rounds]
        mean, half = fmean(ratios), Z * stdev(ratios) / len(ratios) ** 0.5
        rows.append(
            f"| {game} | {fmean(each[game] for each in rounds):,.0f} | {mean:.2f} | {mean - half:.2f}–{mean + half:.2f}"
            f" | {target}: {_verdict(mean, mean - half, mean + half, target)} |"
        )
    return rows


def match_row(match: Match, deals: Sequence[Sequence[Result]]) -> str:
    games = [game for deal in deals for game in deal]
    mean, low, high = interval([[game.score for game in deal] for deal in deals])
    used = [1000 * fmean([time for game in games for time in game.thinking[side]]) for side in (0, 1)]
    target = f"{match.target:.0%}: {_verdict(mean, low, high, match.target)}" if match.target else ""
    return (
        f"| {match.name} | {len(games)} | {mean:.1%} | {100 * low:.1f}–{100 * high:.1f}"
        f" | {sum(game.shared for game in games)} | {1000 * match.seconds:.0f} | {used[0]:.1f} v {used[1]:.1f}"
        f" | {target} |"
    )


def _verdict(mean: float, low: float, high: float, target: float) -> str:
    return ("met" if mean >= target else "missed") + (", within the interval" if low < target <= high else "")
