"""Deadlines, reminders and expiry. Running late loses nothing by itself: it only lets others claim or replace."""

from typing import NamedTuple

from bot.matches.match import Match

MINUTE, HOUR, DAY = 60, 3600, 86400
IDLE_LIMIT = 7 * DAY


class Pace(NamedTuple):
    turn: float
    patience: float
    """How long without a move before the turn's first ping."""
    warnings: tuple[float, ...] = ()
    """Further pings, each this long before the deadline."""


PACES = {"live": Pace(10 * MINUTE, MINUTE), "slow": Pace(3 * DAY, 0, (12 * HOUR,))}


def restart(match: Match, now: float) -> None:
    """Give whoever is awaited a whole turn's time. A computer has no deadline."""
    match.overdue, match.reminders, match.active_at = False, 0, now
    match.deadline = now + PACES[match.pace].turn
    if match.playing and match.seats[match.turn].computer:
        match.deadline = None
    else:
        remind(match, now)


def _reminder_times(match: Match) -> list[float]:
    """When the reminders not yet sent are due."""
    if not match.playing or match.solo or match.deadline is None:
        return []
    pace = PACES[match.pace]
    times = [match.active_at + pace.patience, *(match.deadline - warning for warning in pace.warnings)]
    return times[match.reminders :]


def remind(match: Match, now: float) -> None:
    """Send one ping for however many reminders are due."""
    if due := sum(time <= now + 0.001 for time in _reminder_times(match)):
        match.reminders += due
        match.call("turn" if match.reminders == 1 else "hurry", [match.turn])


def expiry(match: Match) -> float | None:
    """When time next runs out: for the turn or the lobby, or for an overdue match as a whole."""
    if not match.live or match.deadline is None:
        return None
    return max(match.active_at + IDLE_LIMIT, match.deadline) if match.overdue else match.deadline


def wake_time(match: Match) -> float | None:
    end = expiry(match)
    return end if end is None or match.overdue else min([end, *_reminder_times(match)])
