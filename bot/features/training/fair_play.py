"""The check that keeps Explore from helping in a game that is under way, or with a puzzle that still counts."""

from datetime import timedelta

from bot.features.training.tries import PUZZLE, day_of
from bot.matches.service import Matches
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from rules_engine import GAMES, State, parse, puzzles

CHECKS = Limit("too_often", 60, 60)


async def require_not_in_play(matches: Matches, user_id: int, game: str, state: State) -> None:
    """Refuse a position like one of the day's puzzles, or like any that the person's unfinished games have had.

    A game against the computer alone becomes an aided one instead. Only what the person has seen is compared, or else
    a refusal would confirm a guess at another player's hand.
    """
    matches.limiter.spend(CHECKS, user_id)
    resembles = GAMES[game].resembles
    for days_ago in (0, 1):  # Yesterday's still counts for a streak.
        puzzle = parse(puzzles.daily(game, day_of(matches.clock()) - timedelta(days_ago)).position)
        if resembles(state, puzzle.view(puzzle.turn)):
            raise Refusal("position_of_puzzle")
    for match in await matches.of_person(user_id):
        if not match.playing or match.game != game or not (match.can_count or match.purpose == PUZZLE):
            continue
        if match.aided and match.solo:  # Nothing would come of a likeness, so its log need not be read.
            continue
        past = await matches.history_if_intact(match) or match.require_progress()
        seat = match.require_seat(user_id)
        if not any(resembles(state, each.view(seat)) for each in [past.anchor, *(ply.after for ply in past.plies)]):
            continue
        if not match.can_count or not match.solo:
            raise Refusal("position_in_play" if match.can_count else "position_of_puzzle")
        await matches.note_aid(match.id)
