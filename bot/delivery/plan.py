"""Decides what to ask of Discord next for a match. It sends nothing and changes nothing."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from bot.delivery.sync_state import SyncState
from bot.matches.model.kinds import Ending, Notice
from bot.matches.model.match import Match
from bot.runtime.time import HOUR

MAX_TRIES_WHEN_OVER = 10
REPOST_WITHIN_SECONDS = HOUR
"""A match that ended longer ago than this is not brought back to the bottom of its channel."""
GUEST_WATCHING_SECONDS = 90
"""Where the bot is a guest, someone who tapped within this many seconds is taken to be watching."""


class Step(Enum):
    """The things that delivery can do for a match."""

    POST_TABLE = auto()
    EDIT_TABLE = auto()
    SEND_PING = auto()
    RELINK_PING = auto()
    """Edit the ping, so that its link leads to the present table."""
    DELETE_PING = auto()
    DELETE_OLD_MESSAGE = auto()
    # The rest make no request.
    SKIP_TABLE = auto()
    SKIP_PING = auto()
    WAIT = auto()
    GIVE_UP = auto()


class Request(NamedTuple):
    """One step, with the message that it concerns or the time to wait until."""

    step: Step
    message_id: int = 0
    until: float = 0


class Capabilities(NamedTuple):
    """What the bot can do in the match's channel just now."""

    can_post: bool = True
    can_change: Callable[[int], bool] = lambda message_id: True
    last_tap: float = 0
    """When the player whose turn it is last tapped anything, if that matters and is known."""
    ping_from: float = 0
    """The time from which the ping may be sent."""


class Audience(NamedTuple):
    """The seats that a ping is to mention, and the time from which it may be sent."""

    seats: int
    """A bit set of seat numbers."""
    ping_from: float = 0


def next_request(match: Match, state: SyncState, reach: Capabilities, now: float) -> Request | None:
    """Return the most urgent thing to do, or None. The table comes first, then the ping, then old messages."""
    hopeless = state.failures >= MAX_TRIES_WHEN_OVER and state.failing_since and now - state.failing_since > HOUR
    if match.ending == Ending.GONE or (hopeless and not match.live):
        return Request(Step.GIVE_UP)
    if match.is_private:
        return None
    if match.place.thread_wait:
        return _while_waiting_for_thread(match, state, reach, now)
    request = _for_table(match, state, reach, now) or _for_ping(match, reach, now)
    if request is None or request.step == Step.WAIT:
        return _for_old_messages(match, state) or request
    return request


def is_awaited(request: Request | None, match: Match) -> bool:
    """Return whether a player may not know that it is their turn until this request is made."""
    if request and request.step == Step.SEND_PING:
        return match.ping.notice != Notice.CLAIM
    return request is not None and request.step in (Step.POST_TABLE, Step.EDIT_TABLE)


def awaits_first_ping(match: Match) -> bool:
    """Return whether the game has just begun or moved, and the ping that calls its players there is still unsent."""
    return match.ping.notice in (Notice.START, Notice.MOVED, Notice.IN_CHANNEL) and match.posted.lacks(match.ping)


def table_is_behind(match: Match, state: SyncState) -> bool:
    lacks_table = match.posted.table_id is None and match.live
    return lacks_table or state.stale or max(state.drawn_version, match.posted.version) < match.version


def _while_waiting_for_thread(match: Match, state: SyncState, reach: Capabilities, now: float) -> Request | None:
    """Plan for a match with no table yet. A ping about the wait goes in the channel; any other waits for the thread."""
    if not match.live and table_is_behind(match, state):
        return Request(Step.SKIP_TABLE)
    is_kept_back = match.live and match.ping.notice not in (None, Notice.THREAD_SLOW, Notice.THREAD_REFUSED)
    return (None if is_kept_back else _for_ping(match, reach, now)) or _for_old_messages(match, state)


def _for_table(match: Match, state: SyncState, reach: Capabilities, now: float) -> Request | None:
    if not state.repost and not table_is_behind(match, state):
        return None
    if match.posted.table_id and not state.repost and reach.can_change(match.posted.table_id):
        return Request(Step.EDIT_TABLE, match.posted.table_id)
    # A restart forgets `owes_result`, but the row still tells of a match that ended before it had a table.
    never_shown = match.place.bot_can_post and match.posted.table_id is None and match.posted.version < match.version
    is_owed = state.owes_result or never_shown
    if match.ended_at is not None and (not is_owed or now - match.ended_at > REPOST_WITHIN_SECONDS):
        return Request(Step.SKIP_TABLE)
    return Request(Step.POST_TABLE) if reach.can_post else None


def _for_ping(match: Match, reach: Capabilities, now: float) -> Request | None:
    if match.posted.lacks(match.ping):
        return _for_new_ping(match, reach, now)
    if match.posted.ping_id and not match.ping.notice:
        return Request(Step.DELETE_PING, match.posted.ping_id)
    if match.posted.ping_id and match.posted.ping_links_to_old_table and reach.can_change(match.posted.ping_id):
        return Request(Step.RELINK_PING, match.posted.ping_id)
    return None


def _for_new_ping(match: Match, reach: Capabilities, now: float) -> Request | None:
    if not reach.can_post and match.ping.notice == Notice.TURN:
        return None  # The next tap brings a token.
    if not reach.can_post or not any(seat.user_id for seat in match.pinged_seats):
        return Request(Step.SKIP_PING)
    if match.ping.notice == Notice.TURN and reach.last_tap > match.clock.active_at:
        return Request(Step.SKIP_PING)  # They have seen that it is their turn.
    if match.ping.notice == Notice.TURN and now < reach.last_tap + GUEST_WATCHING_SECONDS:
        return Request(Step.WAIT, until=reach.last_tap + GUEST_WATCHING_SECONDS)
    if now < reach.ping_from:
        return Request(Step.WAIT, until=reach.ping_from)
    return Request(Step.SEND_PING)


def _for_old_messages(match: Match, state: SyncState) -> Request | None:
    old = state.old_message_ids - {match.posted.table_id}
    return Request(Step.DELETE_OLD_MESSAGE, min(old)) if old else None
