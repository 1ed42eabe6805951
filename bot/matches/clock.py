"""Deadlines, reminders and expiry. Running late lets others claim or replace. By itself it loses only after a week."""

from typing import NamedTuple

from bot.matches import kinds
from bot.matches.match import Match

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
IDLE_LIMIT = 7 * DAY
_ROUNDING = 0.001
"""A timer may ring this much before its time."""


class TurnTimes(NamedTuple):
    """The times of one pace, in seconds."""

    turn: float
    patience: float
    """How long without a move before the turn's first ping."""
    warnings: tuple[float, ...] = ()
    """Further pings, each this long before the deadline."""
    extension: float = 0
    """What a late player gets to finish their turn in, once they are back."""
    lobby: float = DAY
    """How long a challenge or a lobby waits."""


PACES = {
    kinds.Pace.LIVE: TurnTimes(turn=10 * MINUTE, patience=MINUTE, extension=2 * MINUTE),
    kinds.Pace.DAILY: TurnTimes(turn=DAY, patience=0, warnings=(4 * HOUR,), extension=HOUR),
    kinds.Pace.SLOW: TurnTimes(turn=3 * DAY, patience=0, warnings=(12 * HOUR,), extension=HOUR, lobby=3 * DAY),
}


def _time_allowed(match: Match) -> float:
    times = PACES[match.pace]
    return times.turn if match.playing else times.lobby


def restart(match: Match, now: float) -> None:
    """Give whoever is awaited a whole turn's time. A computer has no deadline."""
    if match.playing and match.seats[match.turn].computer and not match.is_exercise:
        match.start_clock(now, deadline=None)
    else:
        match.start_clock(now, deadline=now + _time_allowed(match))
        remind(match, now)


def postpone(match: Match, now: float) -> None:
    """Leave at least a whole turn's time, with no new ping, because the table could not be shown."""
    match.postpone(max(match.deadline or 0, now + PACES[match.pace].turn))


def welcome_back(match: Match, now: float) -> None:
    """A late player who moves is late no more. That happens once a turn, so that nobody can stall with it."""
    if match.overdue and not match.extended:
        match.extend(now + PACES[match.pace].extension)


def _reminder_times(match: Match) -> list[float]:
    """When the reminders not yet sent are due."""
    if not match.playing or match.solo or match.deadline is None:
        return []
    pace = PACES[match.pace]
    times = [match.active_at + pace.patience, *(match.deadline - warning for warning in pace.warnings)]
    return times[match.reminders :]


def remind(match: Match, now: float) -> None:
    """Send one ping for however many reminders are due."""
    if due := [time for time in _reminder_times(match) if time <= now + _ROUNDING]:
        match.remind(len(due))


def expiry(match: Match) -> float | None:
    """When time next runs out: for the turn or the lobby, or for an overdue match as a whole."""
    if not match.live or match.deadline is None:
        return None
    if match.overdue:
        return max(match.active_at + IDLE_LIMIT, match.deadline)
    return match.deadline


def wake_time(match: Match) -> float | None:
    """When the timekeeper must next look at the match."""
    if match.finished and not match.rematch_id:
        return min((seat.wish_ends for seat in match.seats if seat.wish_ends), default=None)
    end = expiry(match)
    if end is None or match.overdue:
        return end
    return min([end, *_reminder_times(match)])


Pace = TurnTimes
