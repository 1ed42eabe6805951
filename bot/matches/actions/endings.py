"""How a match ends: finished, with places, or closed, without."""

from bot.matches.model.kinds import Ending, Notice
from bot.matches.model.match import Match


def finish(match: Match, ending: Ending, now: float) -> None:
    """`ending` is played, agreed, or how the last leaver left."""
    standings = [_standing(match, number, ending) for number in range(len(match.seats))]
    places = [1 + sum(other > standing for other in standings) for standing in standings]
    match.finish(ending, now, places)
    if not match.clock.is_quick:
        ping_result(match)


def ping_result(match: Match) -> None:
    """Tell those who stayed, unless the game was one person's against computers."""
    people = [seat for seat in match.seats if seat.began_as_person]
    if len(people) > 1:
        match.notify(Notice.RESULT, match.people)


def _standing(match: Match, number: int, ending: Ending) -> tuple[bool, int]:
    """Higher is better. Those who stayed rank above the leavers, of whom the first ranks last."""
    departure = match.seats[number].departure
    if departure:
        return False, departure
    return True, 0 if ending == Ending.AGREED else match.state.scores[number]
