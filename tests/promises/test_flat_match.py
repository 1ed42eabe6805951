"""Release 1's flat match still does what it did, and is not merely accepted."""

from dataclasses import replace
from random import Random

import pytest

from bot.display.backlog import Debt
from bot.matches import clock
from bot.matches.errors import Refusal
from bot.matches.match import Match, Seat
from bot.matches.progress import Progress
from bot.matches.scene import public
from rules_engine import GAMES

SEATS = (Seat(1, "Ann"), Seat(2, "Bob"))


def flat(**fields):
    progress = Progress(GAMES["lbf"].set_up(Random(0), 2, False))
    return Match("abc", "lbf", 7, 8, "fr", "slow", False, 1.0, 2.0, SEATS, "playing", progress=progress, **fields)


def test_arguments_in_the_old_order_and_by_the_old_names_reach_the_small_values():
    match = flat(deadline=9.0, offer="draw", offer_seat=1, message_id=5, turn_passed=True)
    assert match.place[:3] == (7, 8, "fr")
    assert match.clock[:3] == ("slow", 2.0, 9.0)
    assert match.proposal == ("draw", 1, 0)
    assert (match.posted.table_id, match.change.turn_passed, match.created_at) == (5, True, 1.0)
    assert (match.guild_id, match.pace, match.offer, match.shown) == (7, "slow", "draw", -1)


def test_an_old_name_can_be_assigned_or_replaced_and_changes_no_other_match():
    match = flat(deadline=9.0)
    copy = public(match)
    match.deadline = 10.0
    late = replace(match, overdue=True)
    assert (copy.deadline, match.clock.deadline, late.clock.deadline) == (9.0, 10.0, 10.0)
    assert (match.overdue, late.overdue) == (False, True)


def test_entries_is_a_list_of_the_matchs_own():
    match = flat()
    match.entries.append("a row")
    assert match.entries == ["a row"]
    assert flat().entries == []


@pytest.mark.parametrize("fields", [{"colour": "red"}, {"game": "monster"}])
def test_an_unknown_or_repeated_argument_is_still_an_error(fields):
    with pytest.raises(TypeError):
        flat(**fields)


def test_the_clocks_functions_and_the_old_methods_act_on_it():
    match = flat()
    clock.restart(match, 100.0)
    assert clock.expiry(match) == 100 + 3 * clock.DAY
    assert clock.wake_time(match) == clock.expiry(match) - 12 * clock.HOUR
    assert (match.notice, match.called) == ("turn", [SEATS[0]])
    match.call("draw", [1])
    assert (match.notice_for, match.notice_no) == (0b10, 2)


def test_a_public_match_has_the_old_names_and_no_position():
    shown = public(flat(start="secret"))
    assert (shown.progress, shown.start, shown.entries, shown.channel_id) == (None, None, [], 8)
    with pytest.raises(Refusal):
        shown.under_way  # noqa: B018


def test_a_debt_takes_its_old_arguments():
    debt = Debt(5.0, 2, True, litter={7}, paying=True)
    assert (debt.due, debt.failures, debt.blocked, debt.painted) == (5.0, 2, True, -1)
    assert (debt.old_message_ids, debt.syncing) == ({7}, True)
    assert not Debt().blocked
