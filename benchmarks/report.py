"""Results as Markdown tables."""

from collections.abc import Mapping, Sequence
from statistics import fmean, stdev

from benchmarks.match import Result, Z, interval
from benchmarks.suite import Match
from rules_engine import GAMES


def _row(*cells: object) -> str:
    return "| " + " | ".join(str(cell) for cell in cells) + " |"


def _header(*titles: str) -> str:
    return _row(*titles) + "\n" + _row(*["---" for _ in titles])


SPEED_HEADER = _header("Engine", "Plies a second", "Times python-chess", "95% interval")
MATCH_HEADER = _header("Match", "Games", "Score", "95% interval", "Ties", "Limit, ms", "Used, ms")


def speed_rows(rounds: Sequence[Mapping[str, float]]) -> list[str]:
    """A row for each engine, from its plies a second in each round."""
    chess_speed = fmean(speeds["chess"] for speeds in rounds)
    rows = [_row("python-chess", f"{chess_speed:,.0f}", "", "")]
    for game in GAMES:
        speed = fmean(speeds[game] for speeds in rounds)
        ratios = [speeds[game] / speeds["chess"] for speeds in rounds]
        ratio = fmean(ratios)
        margin = Z * stdev(ratios) / len(ratios) ** 0.5
        rows.append(_row(game, f"{speed:,.0f}", f"{ratio:.2f}", f"{ratio - margin:.2f}–{ratio + margin:.2f}"))
    return rows


def match_row(match: Match, deals: Sequence[Sequence[Result]]) -> str:
    games = [game for deal in deals for game in deal]
    mean, low, high = interval([[game.score for game in deal] for deal in deals])
    ties = [game for game in games if game.shared]
    used = [1000 * fmean([time for game in games for time in game.thinking[side]]) for side in (0, 1)]
    return _row(
        match.name,
        len(games),
        f"{mean:.1%}",
        f"{100 * low:.1f}–{100 * high:.1f}",
        len(ties),
        f"{1000 * match.seconds:.0f}",
        f"{used[0]:.1f} v {used[1]:.1f}",
    )
