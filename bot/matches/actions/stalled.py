"""Ending a match that has stalled. Nobody escapes a loss this way: a game that counts still gets its result."""

from bot.matches.actions import endings, organised, turns
from bot.matches.actions.lobby import OPENER
from bot.matches.actions.turns import ActionContext
from bot.matches.model.kinds import Ending, Replacing, Status
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.values import PlaceKind
from bot.matches.results import counting
from bot.runtime.refusal import Refusal
from bot.runtime.time import MINUTE

LOBBY_PROTECTED_SECONDS = 10 * MINUTE
"""For this long, only its opener may replace a challenge or a lobby."""


def may_end(match: Match, user_id: int) -> bool:
    """Return whether this player may end a stalled match where the bot is a guest, and there is no moderator to ask.

    Whoever keeps another person waiting may not, but can resign.
    """
    seat = match.seat_of(user_id)
    if match.place.kind != PlaceKind.GUEST or seat is None or (match.claimable and seat == match.turn):
        return False
    return bool(match.clock.overdue) or match.status == Status.OPEN


def replacing(match: Match, user_id: int | None, now: float, history: Progress | None) -> Replacing | None:
    """Return what it would mean for this person to end the match and take its channel, or None if they may not."""
    seat = match.seat_of(user_id) if user_id else None
    as_guest = match.place.kind == PlaceKind.GUEST
    if as_guest and seat is None:
        return None
    if match.status == Status.OPEN:
        if seat == OPENER:
            return Replacing.OWN_LOBBY
        return Replacing.NO_RESULT if as_guest or now >= match.created_at + LOBBY_PROTECTED_SECONDS else None
    if not match.clock.overdue:
        return None
    if seat is not None:
        return Replacing.RESIGNING
    return Replacing.LATE_PLAYER_LOSES if _late_player_loses(match, history) else Replacing.NO_RESULT


def _late_player_loses(match: Match, history: Progress | None) -> bool:
    """Return whether ending now is a loss. Someone who plays alone is shown no deadline, so cannot lose by one."""
    return match.claimable and counting.would_count(match, history)


def replace(match: Match, user_id: int | None, now: float, history: Progress | None) -> None:
    """End the match, to free its channel."""
    meaning = replacing(match, user_id, now, history)
    if meaning is None:
        raise Refusal("resumed")
    if meaning == Replacing.RESIGNING:
        turns.forfeit(match, match.require_seat(user_id or 0), Ending.RESIGNED, now)
    elif meaning == Replacing.LATE_PLAYER_LOSES:
        turns.forfeit(match, match.turn, Ending.TIMED_OUT, now)
    else:
        match.close(Ending.REPLACED, now)
    if match.finished:
        endings.ping_result(match)  # At any pace, since its players are not watching.


def end_for_no_show(match: Match, context: ActionContext) -> None:
    """Remove the player on turn, who has made no first move. The game ends, unless several others can play on."""
    if match.terms.organised:
        organised.end_for_no_show(match, context.now)
    elif match.outlives_a_leaver:
        turns.leave(match, match.turn, Ending.TIMED_OUT, context)
    else:
        match.call_off(context.now)


def end_idle(match: Match, history: Progress | None, context: ActionContext) -> None:
    """End a game in which nobody has moved or claimed for a week, or remove its late player if it counts."""
    if not _late_player_loses(match, history):
        match.close(Ending.IDLE, context.now)
        return
    turns.leave(match, match.turn, Ending.TIMED_OUT, context)
    if match.finished:
        endings.ping_result(match)
