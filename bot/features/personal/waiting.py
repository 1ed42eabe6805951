"""Finds which games wait for a person, and which of their pings a direct message can replace."""

import math
from collections.abc import Iterable

from bot.matches.model.kinds import Notice
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.ui.menus import game_list

_NOTICES_TO_ACT_ON = (
    *(Notice.CHALLENGE, Notice.JOINED, Notice.OPENER, Notice.TURN, Notice.HURRY, Notice.CLAIM),
    *(Notice.DRAW, Notice.TAKEBACK, Notice.SLOWER),
)


def waits_for(match: Match, user_id: int) -> bool:
    """Return whether `/games` lists it as theirs to act on. Practice and a game with no table yet do not count."""
    if not match.live or match.is_private or match.place.thread_wait or user_id not in match.user_ids:
        return False
    state = game_list.game_state(public(match), match.seat_of(user_id), match.is_turn_of(user_id))
    return state in game_list.STATES_AWAITING_PLAYER


def urgency(match: Match) -> tuple[float, str]:
    """Return a sort key that puts the nearest deadline first."""
    due = None if match.is_untimed else match.clock.due
    return due or math.inf, match.id


def games_of(user_id: int, matches: Iterable[Match]) -> list[Match]:
    return sorted((match for match in matches if waits_for(match, user_id)), key=urgency)


def is_pinged(match: Match, user_id: int) -> bool:
    return any(seat.user_id == user_id for seat in match.pinged_seats)


def is_worth_a_dm(match: Match, user_id: int) -> bool:
    """Return whether its notice asks this person to act. A quick game's other notices are for the table alone."""
    is_for_dm = match.ping.notice in _NOTICES_TO_ACT_ON or not match.clock.is_quick
    return is_for_dm and is_pinged(match, user_id) and waits_for(match, user_id)


def needs_table_ping(match: Match) -> bool:
    """Return whether its notice needs a ping, DM or not: one that leads to a new thread also adds people to it."""
    is_plain_start = match.ping.notice == Notice.START and not match.found and not match.terms.organised
    return match.ping.notice not in _NOTICES_TO_ACT_ON and not is_plain_start


def for_a_dm(user_id: int, matches: Iterable[Match]) -> list[Match]:
    """Return the games that a DM lists. Turns in a quick game pass too fast, so it is listed only after a ping."""
    waiting = games_of(user_id, matches)
    with_others = [match for match in waiting if not (match.playing and match.solo)]
    return [match for match in with_others if not match.clock.is_quick or is_worth_a_dm(match, user_id)]


def notice_id(match: Match) -> str:
    return f"{match.id}:{match.ping.number}"


def worth_a_dm(user_id: int, games: Iterable[Match], but_for: str = "") -> list[Match]:
    """Return the games whose notice is worth a DM. `but_for` holds the ids of the notices already sent."""
    return [match for match in games if is_worth_a_dm(match, user_id) and notice_id(match) not in but_for.split()]
