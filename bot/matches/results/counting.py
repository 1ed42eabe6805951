"""Deciding whether enough of a game was played for it to count for ratings and `/stats`."""

from bot.matches.model.facts import MatchFacts
from bot.matches.model.kinds import Stakes
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.values import Seat

TURNS_TO_COUNT = 2


def turns_played(match: Match, history: Progress | None) -> list[int]:
    """Return how many turns each seat's owner has completed after the set-up.

    `history` is None if the log is damaged. Then whoever has moved is taken to have played enough.
    """
    if history is None:
        return [TURNS_TO_COUNT if seat.moved else 0 for seat in match.seats]
    left_after = {departure.seat: departure.after for departure in history.departures}
    completed = history.turns if history.state.outcome else history.turns[:-1]
    counts = [0] * len(match.seats)
    moves = 0
    for turn in filter(None, completed):
        moves += len(turn)
        first_position = turn[0].before
        by_owner = moves <= left_after.get(first_position.turn, moves)
        if by_owner and not match.rules.is_setting_up(first_position):
            counts[first_position.turn] += 1
    return counts


def played_enough(seat: Seat) -> bool:
    """Return whether a finished match's seat played enough to count. Release 1's rows have no turns, and all count."""
    return seat.turns is None or seat.turns >= TURNS_TO_COUNT


def counted_seats(match: MatchFacts) -> list[int]:
    """Return the seats for which a finished match counts, computers included: none, if it does not count at all.

    Someone who left early, while the others played on, is left out. Every other person must have played enough.
    """
    if not match.finished or not match.can_count:
        return []
    counted = []
    for number, seat in enumerate(match.seats):
        if not seat.began_as_person or played_enough(seat):
            counted.append(number)
        elif not seat.has_stand_in:
            return []
    return counted


def stakes(match: Match, seat: int, history: Progress | None) -> Stakes:
    """Return what it would mean for `seat` to resign now."""
    if not match.playing:
        return Stakes.LOBBY
    if not match.can_count:
        return Stakes.NO_STAKES
    if match.outlives_a_leaver:
        return Stakes.STAND_IN if turns_played(match, history)[seat] >= TURNS_TO_COUNT else Stakes.EARLY_STAND_IN
    return Stakes.LOSS if would_count(match, history) else Stakes.TOO_EARLY


def stakes_in_stopping(match: Match, seat: int, history: Progress | None) -> Stakes | None:
    """Return the loss that the seat's owner would escape if the game had no result, even if they have left it."""
    if match.playing and match.seats[seat].departure:
        return Stakes.STAND_IN if turns_played(match, history)[seat] >= TURNS_TO_COUNT else None
    at_stake = stakes(match, seat, history)
    return at_stake if at_stake in (Stakes.LOSS, Stakes.STAND_IN) else None


def did_not_count(match: MatchFacts, seat: int | None = None) -> bool:
    """Return whether a whole game was finished too soon to count: for this seat, or for anyone."""
    counted = counted_seats(match)
    return match.can_count and (not counted if seat is None else seat not in counted)


def would_count(match: Match, history: Progress | None) -> bool:
    """Return whether a game in progress would count if it ended now."""
    turns = turns_played(match, history)
    return match.can_count and all(turns[number] >= TURNS_TO_COUNT for number in match.people)
