"""The private rating of practice: an Elo rating against the computer's levels, whose own ratings are fixed."""

from bot.matches.model.kinds import Purpose
from bot.matches.model.match import Match
from bot.matches.results import counting
from bot.matches.results.standings import Rating
from bot.store import records
from bot.store.database import Database, Transaction
from bot.store.matches import NO_SERVER
from rules_engine.ai import Level

LEVEL_RATINGS = {
    "lbf": dict(zip(Level, (600, 890, 1150, 1420, 1690), strict=True)),
    "monster": dict(zip(Level, (600, 740, 830, 900, 980), strict=True)),
}
"""`python -m benchmarks.levels` measures these. A game that has none has no practice rating."""
FIRST_STAKE = 360
LEAST_STAKE = 30
"""The nth game is played for a stake of FIRST_STAKE / n, until that has fallen to this."""


async def rating_of(db: Database | Transaction, user_id: int, game: str) -> Rating | None:
    """Return the person's practice rating. Its games are counted only until the stake has settled."""
    ratings = await records.last_ratings(db, NO_SERVER, user_id, game, FIRST_STAKE // LEAST_STAKE)
    return Rating(ratings[-1], len(ratings) - 1) if ratings else None


async def rate(transaction: Transaction, match: Match) -> None:
    """Note the new rating on the person's seat, if this was an unaided practice game. It is kept nowhere else."""
    if match.purpose != Purpose.PRACTICE or match.aided or match.game not in LEVEL_RATINGS:
        return
    number, computer = sorted(range(len(match.seats)), key=lambda each: not match.seats[each].began_as_person)
    own, other = match.seats[number], match.seats[computer]
    if own.user_id and other.computer and counting.counted_seats(match):
        opponent = LEVEL_RATINGS[match.game][other.computer]
        before, games = await rating_of(transaction, own.user_id, match.game) or (opponent, 0)
        score = 0.5 if own.place == other.place else float(own.place == 1)
        expected = 1 / (1 + 10 ** ((opponent - before) / 400))
        change = round(max(LEAST_STAKE, FIRST_STAKE / (games + 1)) * (score - expected))
        provisional = Rating(before + change, games + 1).provisional
        match.change_seat(number, rating=before + change, rating_change=change, provisional=provisional)


async def proposed_level(db: Database, user_id: int, game: str) -> Level:
    """Return the level nearest to the person's rating or, if they have none, the one above the best they beat."""
    if found := await rating_of(db, user_id, game):
        return nearest_level(game, found.number)
    beaten = await records.beaten(db, user_id, game)
    return level_after(next((level for level in reversed(Level) if level in beaten), None)) or Level.HARD


def nearest_level(game: str, rating: int) -> Level:
    return min(Level, key=lambda level: abs(LEVEL_RATINGS[game][level] - rating))


def level_after(level: Level | None) -> Level | None:
    """Return the next level up: the first after None, and None after the last."""
    levels: list[Level | None] = [None, *Level, None]
    return levels[levels.index(level) + 1]
