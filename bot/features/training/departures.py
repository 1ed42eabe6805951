"""A review as the table saw the game. The engine knows only the moves, and not who left or how the match ended."""

from collections.abc import Sequence

from bot.matches.model.progress import Departure, Progress
from rules_engine.ai.reviewing import Analysis, Mistake, Reason
from rules_engine.ai.reviewing.results import Chances


def allowing_for(analysis: Analysis, history: Progress, winners: Sequence[int]) -> Analysis:
    """Whoever has left has no chance, the graph ends with the `winners`, and a stand-in's moves are not reviewed."""
    departures = history.departures
    under_way = analysis.chances[:-1] if history.state.outcome else analysis.chances
    chances = [(played, _among_those_left(shares, gone_by(departures, played - 1))) for played, shares in under_way]
    final = tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(history.state.seats))
    chances.append((len(history.moves), final))
    return Analysis(chances, [mistake for mistake in analysis.mistakes if _stands(mistake, departures, winners)])


def gone_by(departures: Sequence[Departure], played: int) -> set[int]:
    """The seats that had been left before the next move, once so many were played."""
    return {departure.seat for departure in departures if departure.after <= played}


def _among_those_left(shares: Chances, gone: set[int]) -> Chances:
    """If only those who have gone had a chance, the others get even ones."""
    kept = [0.0 if seat in gone else share + 1e-9 for seat, share in enumerate(shares)]
    return tuple(share / sum(kept) for share in kept) if gone else shares


def _stands(mistake: Mistake, departures: Sequence[Departure], winners: Sequence[int]) -> bool:
    """Not if the computer made it for a leaver, nor if it is said to have lost a game that the table gave them."""
    last_move = mistake.index + len(mistake.played) - 1
    if mistake.seat in gone_by(departures, last_move):
        return False
    return not (mistake.reason == Reason.ENDED_BEHIND and mistake.seat in winners)
