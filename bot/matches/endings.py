"""How a match ends: finished, with places, or closed, without."""

from bot.matches.match import Match


def close(match: Match, ending: str, now: float) -> None:
    match.status, match.ending, match.ended_at = "closed", ending, now
    match.deadline = match.think_at = match.offer = match.notice = None
    match.overdue = False


def finish(match: Match, ending: str, now: float) -> None:
    """`ending` is played, agreed, or how the last leaver left. Leavers rank below the rest, the first of them last."""
    close(match, ending, now)
    match.status, match.turn_passed = "finished", True
    scores = match.under_way.state.scores
    ranks = [
        (False, seat.departure) if seat.departure else (True, 0 if ending == "agreed" else scores[number])
        for number, seat in enumerate(match.seats)
    ]
    for number, rank in enumerate(ranks):
        match.change_seat(number, place=1 + sum(other > rank for other in ranks))
    if match.pace == "slow" and sum(seat.began_as_person for seat in match.seats) > 1:
        match.call("result", match.people)
