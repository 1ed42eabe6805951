"""What a finished match is worth: ratings, by Plackett-Luce, and tallies of results."""

from openskill.models import PlackettLuce

from bot.matches.match import Match
from bot.store import records
from bot.store.database import Row, Transaction

PROVISIONAL_GAMES = 5
_MODEL = PlackettLuce()


def friendly(mu: float) -> int:
    """The number that players see. Everyone starts at 1000, and a win never lowers it."""
    return round(1000 + 40 * (mu - _MODEL.mu))


def is_rated(match: Match) -> bool:
    return match.status == "finished" and all(seat.began_as_person and seat.moved for seat in match.seats)


async def record(transaction: Transaction, match: Match) -> None:
    """Write the records of a match that has just finished, and note each rating on its seat."""
    players: dict[int, Row] = {}
    for number, seat in enumerate(match.seats):
        if seat.user_id and (row := await records.seated(transaction, match.guild_id, match.game, seat.user_id)):
            players[number] = row
    places = [seat.place or 0 for seat in match.seats]
    await records.tally(transaction, _results(match, players, places))
    if is_rated(match):
        known = [players.get(number) for number in range(len(places))]
        before = [_MODEL.rating(row["mu"], row["sigma"]) if row and row["games"] else _MODEL.rating() for row in known]
        shown = [friendly(rating.mu) for rating in before]
        after = [team[0] for team in _MODEL.rate([[rating] for rating in before], ranks=list(map(float, places)))]
        for number in players:
            rating = friendly(after[number].mu)
            match.change_seat(number, rating=rating, rating_change=rating - shown[number])
        await records.rate(
            transaction,
            [(row["player"], match.game, match.guild_id, after[n].mu, after[n].sigma) for n, row in players.items()],
        )


def _results(match: Match, players: dict[int, Row], places: list[int]) -> list[tuple[int, str, str, bool, bool, bool]]:
    """First place is a win, shared or not, unless everyone shares it. Between two people, the better place wins."""
    levels = sorted({seat.computer or "" for seat in match.seats if not seat.began_as_person})
    drawn = max(places) == 1
    results = []
    for number, row in players.items():
        mine = places[number]
        for against in levels or ["people"]:
            results.append((row["player"], against, match.game, mine == 1 and not drawn, mine > 1, drawn))
        for other, rival in players.items():
            if other != number:
                theirs = places[other]
                outcome = mine < theirs, mine > theirs, mine == theirs
                results.append((row["player"], str(rival["player"]), match.game, *outcome))
    return results
