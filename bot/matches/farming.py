"""The limit on rated games among the same people, so that nobody can feed a rating with a second account."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from bot.matches import limits
from bot.matches.clock import DAY
from bot.matches.kinds import Ending, Unrated
from bot.matches.match import Match
from bot.store import records
from bot.store.database import Row, Transaction


async def why_unrated(transaction: Transaction, match: Match, players: Collection[int]) -> Unrated | None:
    """For a match that has just finished. `players` are the `players.id` of those whom it would rate."""
    if not players:
        return None
    games = defaultdict(list)
    since = (match.ended_at or 0) - DAY
    for seat in await records.seats_rated_since(transaction, match.place.guild_id, min(players), since):
        games[seat["id"]].append(seat)
    theirs = [seats for seats in games.values() if _is_among(seats, set(players))]
    if len(theirs) >= limits.RATED_GAMES_A_DAY:
        return Unrated.TOO_MANY
    given_up = _was_given_up_early(match.ending, [seat.turns for seat in match.seats if seat.departure])
    given_up_before = any(
        _was_given_up_early(seats[0]["ending"], [seat["turns"] for seat in seats if seat["departure"]])
        for seats in theirs
    )
    return Unrated.GIVEN_UP_AGAIN if given_up and given_up_before else None


def _is_among(seats: Sequence[Row], players: set[int]) -> bool:
    """Someone who has since erased their data may be any of the players."""
    rated = {seat["player"] for seat in seats if seat["rating"] is not None}
    someone_erased = any(seat["player"] is None for seat in seats)
    return rated <= players if someone_erased else rated == players


def _was_given_up_early(ending: str | None, leavers_turns: Sequence[int | None]) -> bool:
    """Whether it ended because people left, none of whom had played many turns. Release 1 did not count them."""
    few_turns = all(turns in range(limits.EARLY_TURNS + 1) for turns in leavers_turns)
    return ending in (Ending.RESIGNED, Ending.TIMED_OUT) and few_turns
