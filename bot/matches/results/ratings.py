"""Recording a finished match: its ratings, by the Plackett-Luce model, and its wins, losses and draws."""

from openskill.models import PlackettLuce

from bot.matches.model.kinds import Ending, Unrated
from bot.matches.model.match import Match
from bot.matches.results import counting, farming
from bot.store import matches as store, records
from bot.store.database import Row, Transaction
from bot.store.records import NewRating, Result

AGAINST_PEOPLE = "people"
_MODEL = PlackettLuce()
STARTING_MU = _MODEL.mu
_POINTS_PER_MU = 40


def shown_rating(mu: float) -> int:
    """Return the rating that players see. Everyone starts at 1000, and a win never lowers it."""
    return round(1000 + _POINTS_PER_MU * (mu - _MODEL.mu))


def aided(level: str) -> str:
    """Return the key that a win against this level is tallied under, if it came with a hint or a takeback."""
    return f"{level}_aided"


def rated_seats(match: Match) -> list[int]:
    """Return the seats to rate: those that count, if they are two or more, on a server, and no computer began it."""
    counted = counting.counted_seats(match)
    only_people = all(seat.began_as_person for seat in match.seats)
    return counted if only_people and len(counted) > 1 and match.place.in_server_channel else []


def is_rated(match: Match) -> bool:
    return bool(rated_seats(match)) and not match.unrated


async def record(transaction: Transaction, match: Match) -> None:
    """Write the records of a match that has just finished, and note each rating on its seat."""
    places = {number: match.seats[number].place or 0 for number in counting.counted_seats(match)}
    players: dict[int, Row] = {}
    for number in places:
        user_id = match.seats[number].user_id
        if user_id and (row := await records.seated(transaction, match.place.guild_id, match.game, user_id)):
            players[number] = row
    await records.tally(transaction, _results(match, players, places))
    if not is_rated(match):
        return
    if match.ending == Ending.USED_MORE_TIME:  # Its loser may have been ahead, and met every deadline.
        reason: Unrated | None = Unrated.SEASON_ENDED
    else:
        reason = await farming.why_unrated(transaction, match, [row["player"] for row in players.values()])
    if reason:
        match.unrated = reason
        await store.set_unrated(transaction, match.id, reason)
    else:
        await records.rate(transaction, await _rate(transaction, match, players, places), match.ended_at or 0)


async def _rate(
    transaction: Transaction, match: Match, players: dict[int, Row], places: dict[int, int]
) -> list[NewRating]:
    """Return the new ratings. Someone new or erased plays at the starting rating, and a leaver gains nothing."""
    before = {}
    for number in places:
        row = players.get(number)
        before[number] = _MODEL.rating(row["mu"], row["sigma"]) if row and row["games"] else _MODEL.rating()
    shown_before = {number: shown_rating(rating.mu) for number, rating in before.items()}
    teams = _MODEL.rate([[rating] for rating in before.values()], ranks=[float(place) for place in places.values()])
    after = {number: team[0] for number, team in zip(places, teams, strict=True)}
    ratings = []
    for number, row in players.items():
        rivals = [each for each in players.values() if each is not row]
        share, most_gain = await farming.damping(transaction, match, row, rivals)
        most_gain = 0 if match.seats[number].departure else most_gain
        mu = before[number].mu + min(share * (after[number].mu - before[number].mu), most_gain / _POINTS_PER_MU)
        shown = shown_rating(mu)
        provisional = (row["games"] or 0) + 1 < records.PROVISIONAL_GAMES
        match.change_seat(number, rating=shown, rating_change=shown - shown_before[number], provisional=provisional)
        ratings.append(NewRating(row["player"], match.game, match.place.guild_id, mu, after[number].sigma))
    return ratings


def _results(match: Match, players: dict[int, Row], places: dict[int, int]) -> list[Result]:
    """Return the results to tally: against people or each computer level, and against each rival.

    First place is a win, shared or not, unless everyone shares it. Between two people, the better place wins.
    """
    levels = sorted({str(seat.computer) for seat in match.seats if not seat.began_as_person})
    drawn = set(places.values()) == {1}
    results = []
    for number, row in players.items():
        mine = places[number]
        won = mine == 1 and not drawn
        for against in levels or [AGAINST_PEOPLE]:
            against = aided(against) if won and match.aided else against
            results.append(Result(row["player"], against, match.game, won, lost=mine > 1, drawn=drawn))
        for other, rival in players.items():
            theirs = places[other]
            outlasted = mine < theirs and match.seats[number].departure  # Leaving later is no win.
            if other != number and not outlasted:
                against = str(rival["player"])
                results.append(Result(row["player"], against, match.game, mine < theirs, mine > theirs, mine == theirs))
    return results
