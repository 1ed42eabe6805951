"""Corrects a review for what the engine cannot know from the moves: who left, and how the match ended."""

from collections.abc import Sequence

from bot.matches.model.progress import Departure, Progress
from rules_engine.ai.reviewing import Analysis, Mistake, Reason
from rules_engine.ai.reviewing.results import Chances, Cost


def adjust_for_departures(analysis: Analysis, history: Progress, winners: Sequence[int]) -> Analysis:
    """Return the analysis with no chance for leavers, no mistakes by their stand-ins, and the `winners` at its end."""
    departures = history.departures
    under_way = analysis.chances[:-1] if history.state.outcome else analysis.chances
    chances = [(played, _without_leavers(shares, gone_by(departures, played - 1))) for played, shares in under_way]
    final = tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(history.state.seats))
    chances.append((len(history.moves), final))
    mistakes = [mistake for mistake in analysis.mistakes if _is_real_mistake(mistake, departures, winners)]
    costs = [cost for cost in analysis.costs if not _is_by_stand_in(cost, departures)]
    return Analysis(chances, mistakes, costs)


def gone_by(departures: Sequence[Departure], played: int) -> set[int]:
    """Return the seats whose players had left once `played` moves had been made."""
    return {departure.seat for departure in departures if departure.after <= played}


def _without_leavers(shares: Chances, gone: set[int]) -> Chances:
    """Share the chances among those who stay. If only the leavers had a chance, the others get even ones."""
    kept = [0.0 if seat in gone else share + 1e-9 for seat, share in enumerate(shares)]
    return tuple(share / sum(kept) for share in kept) if gone else shares


def _is_real_mistake(mistake: Mistake, departures: Sequence[Departure], winners: Sequence[int]) -> bool:
    """Return False if a stand-in made the mistake, or if it is blamed for losing a game that its player won."""
    has_won_anyway = mistake.reason == Reason.ENDED_BEHIND and mistake.seat in winners
    return not has_won_anyway and not _is_by_stand_in(mistake, departures)


def _is_by_stand_in(decision: Mistake | Cost, departures: Sequence[Departure]) -> bool:
    return decision.seat in gone_by(departures, decision.index + len(decision.played) - 1)
