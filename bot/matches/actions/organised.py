"""The endings that only an event's game has. Such a game is always for two."""

from bot.matches.actions import turns
from bot.matches.model.kinds import Ending, Notice
from bot.matches.model.match import Match
from bot.matches.results import counting


def end_for_no_show(match: Match, now: float) -> None:
    """End a game whose player on turn made no first move. The other wins if they have shown that they are there."""
    late = match.turn
    if set(match.unheard_from) - {late}:
        match.close(Ending.DESERTED, now)
        match.notify(Notice.FORFEITED, match.people)
    else:
        turns.forfeit(match, late, Ending.FORFEITED, now)


def flag_early_leavers(match: Match) -> bool:
    """Treat as a no-show whoever ended an arena's game before it counted. Return whether anyone did."""
    if not match.terms.organised or not match.clock.is_quick or counting.counted_seats(match):
        return False
    if match.ending == Ending.PLAYED:
        return False
    leavers = [number for number, seat in enumerate(match.seats) if seat.departure]
    match.notify(Notice.FORFEITED, leavers or match.people)
    return True


def end_by_time_used(match: Match, now: float) -> None:
    """End a game as a loss for whoever has used more time. If neither has, its clock never ran: it has no result."""
    first, second = match.clock.used_until(now)
    if first == second:
        match.close(Ending.STOPPED, now)
    else:
        turns.forfeit(match, 0 if first > second else 1, Ending.USED_MORE_TIME, now)
