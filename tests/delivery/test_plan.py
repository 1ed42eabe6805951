"""The plan, as a table of cases. Each starts from a match whose messages are all up to date."""

import pytest

from bot.delivery.plan import (
    GUEST_WATCHING_SECONDS,
    MAX_TRIES_WHEN_OVER,
    REPOST_WITHIN_SECONDS,
    Capabilities,
    Request,
    Step,
    next_request,
)
from bot.delivery.sync_state import SyncState
from bot.matches.model.kinds import Ending, Notice, Pace, Status
from bot.matches.model.values import PlaceKind, Seat
from bot.runtime.time import DAY, HOUR
from tests.ui.samples import make_match

NOW = 1_000_000
TABLE = 50
PING = 60
OLD = 40

CURRENT = {
    "id": "m",
    "game": "lbf",
    "guild_id": 1,
    "channel_id": 2,
    "locale": "en",
    "pace": Pace.SLOW,
    "option": False,
    "created_at": NOW - DAY,
    "active_at": NOW - 5,
    "seats": (Seat(user_id=11, name="Ann"), Seat(user_id=12, name="Bob")),
    "status": Status.PLAYING,
    "version": 7,
    "shown": 7,
    "message_id": TABLE,
}

# What has changed in the match.
MOVED = {"version": 8}
NO_TABLE = {"message_id": None, "shown": -1}
TURN = {"notice": Notice.TURN, "notice_for": 0b10, "notice_no": 1}
HURRY = TURN | {"notice": Notice.HURRY}
PINGED = TURN | {"ping_no": 1, "ping_id": PING, "ping_table_id": TABLE}
LINKED_TO_OLD = PINGED | {"ping_table_id": OLD}
JUST_OVER = MOVED | {"status": Status.FINISHED, "ended_at": NOW - 1}
LONG_OVER = JUST_OVER | {"ended_at": NOW - REPOST_WITHIN_SECONDS - 1}

FAILING_FOR_LONG = {"failures": MAX_TRIES_WHEN_OVER, "failing_since": NOW - HOUR - 1}

IN_A_CHANNEL = {
    "nothing has changed": ({}, {}, None),
    "a move": (MOVED, {}, Request(Step.EDIT_TABLE, TABLE)),
    "a move that the reply has drawn": (MOVED, {"drawn_version": 8}, None),
    "a reply that drew the move before": (MOVED, {"drawn_version": 7}, Request(Step.EDIT_TABLE, TABLE)),
    "an edit that landed late": ({}, {"stale": True}, Request(Step.EDIT_TABLE, TABLE)),
    "no table yet": (NO_TABLE, {}, Request(Step.POST_TABLE)),
    "a buried table": ({}, {"repost": True}, Request(Step.POST_TABLE)),
    "the table before the ping": (MOVED | TURN, {}, Request(Step.EDIT_TABLE, TABLE)),
    "a notice": (TURN, {}, Request(Step.SEND_PING)),
    "a notice that has been sent": (PINGED, {}, None),
    "a second notice": (PINGED | {"notice_no": 2}, {}, Request(Step.SEND_PING)),
    "a notice withdrawn in time": (TURN | {"notice": None}, {}, None),
    "a notice withdrawn after its ping": (PINGED | {"notice": None}, {}, Request(Step.DELETE_PING, PING)),
    "a notice for someone erased": (TURN | {"seats": (Seat(11, "Ann"), Seat(0, ""))}, {}, Request(Step.SKIP_PING)),
    "a ping that links to an old table": (LINKED_TO_OLD, {}, Request(Step.RELINK_PING, PING)),
    "a ping whose link is not known": (PINGED | {"ping_table_id": None}, {}, None),
    "the ping before deleting old messages": (TURN, {"old_message_ids": {OLD}}, Request(Step.SEND_PING)),
    "old messages, oldest first": ({}, {"old_message_ids": {OLD + 1, OLD}}, Request(Step.DELETE_OLD_MESSAGE, OLD)),
    "the table itself is never deleted as an old message": ({}, {"old_message_ids": {TABLE}}, None),
    "a private match has no table": (NO_TABLE | {"place_kind": PlaceKind.PRIVATE}, {}, None),
    "the channel is gone": (JUST_OVER | {"ending": Ending.GONE}, {}, Request(Step.GIVE_UP)),
    "just over, and no table": (JUST_OVER | NO_TABLE, {"owes_result": True}, Request(Step.POST_TABLE)),
    "over, and its table was deleted": (JUST_OVER, {"repost": True}, Request(Step.SKIP_TABLE)),
    "long over, and no table": (LONG_OVER | NO_TABLE, {"owes_result": True}, Request(Step.SKIP_TABLE)),
    "long over, with its table": (LONG_OVER, {}, Request(Step.EDIT_TABLE, TABLE)),
    "over, and failing for long": (LONG_OVER, FAILING_FOR_LONG, Request(Step.GIVE_UP)),
    "over, with many failures in a short time": (
        JUST_OVER,
        FAILING_FOR_LONG | {"failing_since": NOW - 600},
        Request(Step.EDIT_TABLE, TABLE),
    ),
    "live, and failing for long": (MOVED, FAILING_FOR_LONG, Request(Step.EDIT_TABLE, TABLE)),
}

NO_TOKEN = Capabilities(can_post=False, can_change=lambda message_id: False)
ONLY_TO_POST = Capabilities(can_change=lambda message_id: False)
ONLY_FOR_THE_TABLE = Capabilities(can_post=False, can_change=lambda message_id: message_id == TABLE)
TAPPED_LATELY = Capabilities(last_tap=NOW - 30)

AS_A_GUEST = {
    "no token": (MOVED, {}, NO_TOKEN, None),
    "a token for the table": (MOVED, {}, ONLY_FOR_THE_TABLE, Request(Step.EDIT_TABLE, TABLE)),
    "a token that can only post": (MOVED, {}, ONLY_TO_POST, Request(Step.POST_TABLE)),
    "a turn, and no token until the next tap": (TURN, {}, NO_TOKEN, None),
    "a warning, and no token": (HURRY, {}, NO_TOKEN, Request(Step.SKIP_PING)),
    "a link that cannot be mended": (LINKED_TO_OLD, {}, ONLY_FOR_THE_TABLE, None),
    "the turn of someone away": (
        TURN,
        {},
        Capabilities(last_tap=NOW - GUEST_WATCHING_SECONDS),
        Request(Step.SEND_PING),
    ),
    "the turn of someone watching": (
        TURN,
        {},
        TAPPED_LATELY,
        Request(Step.WAIT, until=NOW - 30 + GUEST_WATCHING_SECONDS),
    ),
    "the turn of someone who has tapped since": (TURN, {}, Capabilities(last_tap=NOW - 1), Request(Step.SKIP_PING)),
    "a warning does not wait": (HURRY, {}, TAPPED_LATELY, Request(Step.SEND_PING)),
    "deleting old messages does not wait for the ping": (
        TURN,
        {"old_message_ids": {OLD}},
        TAPPED_LATELY,
        Request(Step.DELETE_OLD_MESSAGE, OLD),
    ),
}


@pytest.mark.parametrize(("changes", "known", "expected"), IN_A_CHANNEL.values(), ids=IN_A_CHANNEL)
def test_in_a_channel(changes, known, expected):
    assert next_request(make_match(**CURRENT | changes), SyncState(**known), Capabilities(), NOW) == expected


@pytest.mark.parametrize(("changes", "known", "reach", "expected"), AS_A_GUEST.values(), ids=AS_A_GUEST)
def test_as_a_guest(changes, known, reach, expected):
    assert next_request(make_match(**CURRENT | changes), SyncState(**known), reach, NOW) == expected
