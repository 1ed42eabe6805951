"""What someone's being away does to their matches: their daily and slow deadlines stand still, and they get no pings.

A deadline is put off by the whole absence at once, so that every screen shows when it really falls.
"""

from collections.abc import Mapping

from bot.matches.model.match import Match
from bot.runtime.time import MINUTE


def follow(match: Match, away_until: Mapping[int | None, float], now: float) -> None:
    """Bring a match that is about to be saved up to date with who is away."""
    if match.is_private:
        return
    for number, seat in enumerate(match.seats):
        until = away_until.get(seat.user_id, 0)
        is_away = until > now and seat.is_person
        if is_away and not (match.clock.is_quick and match.start):
            match.leave_out_of_ping(number)
        wanted = until if is_away and match.live else None
        if wanted != seat.away_until:
            if match.has_long_deadline and number == match.turn:
                _move_deadline(match, seat.away_until, wanted, now)
            match.change_seat(number, away_until=wanted)
            match.change = match.change._replace(needs_redraw=True)


def _move_deadline(match: Match, old_until: float | None, new_until: float | None, now: float) -> None:
    """Take back what is left of the old absence, and add the new one. A deadline that has passed stays as it is."""
    clock = match.clock
    if (clock.deadline or 0) <= (old_until or now):
        return
    match.clock = clock.put_off((new_until or now) - max(old_until or now, now))
    has_just_moved = match.require_progress().mid_turn and now - clock.active_at < MINUTE
    if new_until is None and not has_just_moved:
        match.clock = match.clock._replace(active_at=now, reminders=0)
        match.remind(now)
