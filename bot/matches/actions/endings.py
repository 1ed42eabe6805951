"""Finishing a match: ranking its seats, and pinging its players with the result."""

from bot.matches.model.kinds import Ending, Notice
from bot.matches.model.match import Match


def finish(match: Match, ending: Ending, now: float) -> None:
    """End a match with a result. `ending` is PLAYED, AGREED, or the way in which the last leaver left."""
    keys = [_ranking_key(match, number, ending) for number in range(len(match.seats))]
    places = [1 + sum(other > key for other in keys) for key in keys]
    match.finish(ending, now, places)
    if not match.clock.is_quick:
        ping_result(match)


def ping_result(match: Match) -> None:
    """Ping those who stayed to the end, unless the game was one person's against computers."""
    people = [seat for seat in match.seats if seat.began_as_person]
    if len(people) > 1:
        match.notify(Notice.RESULT, match.people)


def _ranking_key(match: Match, number: int, ending: Ending) -> tuple[bool, int]:
    """Return a key that is higher for a better place. Leavers rank below the rest, and the first to leave is last."""
    departure = match.seats[number].departure
    if departure:
        return False, departure
    return True, 0 if ending == Ending.AGREED else match.state.scores[number]
