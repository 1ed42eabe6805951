"""The limits on rated games among the same people, so that nobody can feed a rating with a second account."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

from bot.matches import limits
from bot.matches.model.kinds import Ending, Unrated
from bot.matches.model.match import Match
from bot.runtime.time import DAY
from bot.store import records
from bot.store.database import Row, Transaction

_GIVEN_UP = (Ending.RESIGNED, Ending.TIMED_OUT, Ending.FORFEITED)


async def why_unrated(transaction: Transaction, match: Match, players: Collection[int]) -> Unrated | None:
    """Return why a match that has just finished is not rated, if it is not. `players` are `players.id` values."""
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
    """Return whether a past game was among these same players. Someone since erased may be any of them."""
    rated = {seat["player"] for seat in seats if seat["rating"] is not None}
    someone_erased = any(seat["player"] is None for seat in seats)
    return rated <= players if someone_erased else rated == players


def _was_given_up_early(ending: str | None, leavers_turns: Sequence[int | None]) -> bool:
    """Return whether a game ended because people left, each after few turns. Release 1's rows have None for turns."""
    few_turns = all(turns in range(limits.EARLY_TURNS + 1) for turns in leavers_turns)
    return ending in _GIVEN_UP and few_turns


async def damping(transaction: Transaction, match: Match, own: Row, rivals: Sequence[Row]) -> tuple[float, float]:
    """Return the share of the usual rating change that a person gets, and the most shown points that they may gain.

    Both shrink with repeated wins over one opponent. The rows come from `records.seated`.
    """
    past = await records.meetings(transaction, own["player"], match.game)
    shares = []
    gained = []
    for rival in rivals:
        is_new = (rival["games"] or 0) < records.PROVISIONAL_GAMES  # They may be someone who erased their data.
        games = [game for game in past if game["rival"] == rival["player"] or (is_new and not game["rival"])]
        shares.append(share_after([game["score"] for game in games]))
        gained.append(sum(game["gain"] for game in games))
    room = max(0, limits.MAX_GAIN_FROM_GIVING_UP - min(gained, default=0))
    return fmean(shares or [1]), room if match.ending in _GIVEN_UP else math.inf


def share_after(scores: Sequence[float]) -> float:
    """Return the share of the usual rating change for two people's next game, given one's past scores.

    It is 1 until the weaker has under a sixth of their points. It is the same for a win as for a loss, so it slows a
    rating down without biasing it.
    """
    weaker = min(sum(scores), len(scores) - sum(scores))
    return min(1, (1 + 6 * weaker) / max(1, len(scores))) ** 2
