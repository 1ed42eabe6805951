"""Playing, taking back and leaving: what each does to a match."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.matches import clock, endings
from bot.matches.errors import BadMove, Refusal, Stale
from bot.matches.match import Match
from bot.matches.progress import Progress
from rules_engine import IllegalMove, roll
from rules_engine.game import ChoicePending

STAND_IN = "normal"
"""The level that takes over a leaver's seat, and plays wherever no level was chosen."""


class Moment(NamedTuple):
    """What an action needs of the world outside the match."""

    now: float
    rng: Random
    pause: float
    """How long a computer waits before its turn, so that people can read the one before."""


def require_current(match: Match, revision: int | None) -> None:
    """A button names the revision that it was drawn for. A typed command names none."""
    if revision is not None and (revision != match.revision or not match.live):
        raise Stale(match)
    match.require_playing()


def require_turn(match: Match, user_id: int, revision: int | None = None) -> int:
    seat = match.require_seat(user_id)
    require_current(match, revision)
    if seat != match.turn:
        raise Refusal("not_your_turn", player=match.seats[match.turn])
    return seat


def require_legal(match: Match, move: str) -> None:
    try:
        match.under_way.state.play(move)
    except IllegalMove as reason:
        raise BadMove(match.game, reason) from None


def play(match: Match, moves: Sequence[str], moment: Moment) -> int:
    """Play `moves` for the seat whose turn it is, and return how many were played.

    It stops early at a surprise, at a choice that the next move does not answer, and at the end of the game.
    """
    seat, progress, played = match.turn, match.under_way, 0
    for move in moves:
        if match.turn_passed:
            raise Refusal("turn_over")
        try:
            progress.play(move)
        except IllegalMove as reason:
            if played and isinstance(reason, ChoicePending):
                break
            raise BadMove(match.game, reason, later=played > 0) from None
        match.log(seat, "move", move)
        played += 1
        match.turn_passed = match.turn != seat
        if _run_on(match, moment.rng) or progress.state.outcome:
            break
    if match.seats[seat].is_person:
        match.note = None
        if not match.seats[seat].moved:
            match.change_seat(seat, moved=True)
    if match.offer and (match.offer != "draw" or match.offer_seat != seat):
        withdraw_offer(match)
    if match.notice_for >> seat & 1:
        match.notice = None
    carry_on(match, moment)
    return played


def _run_on(match: Match, rng: Random) -> bool:
    """Play whatever nobody has to decide, and say whether chance had a part in it."""
    progress, by_chance = match.under_way, False
    while True:
        state = progress.state
        chances = state.chances()
        move = roll(chances, rng) if chances else state.forced()
        if move is None:
            return by_chance
        by_chance |= bool(chances)
        progress.play(move)
        match.log(state.turn, "move", move)
        match.turn_passed |= match.turn != state.turn


def carry_on(match: Match, moment: Moment) -> None:
    """After any change of position or of player: end the match, or set the clock and the computer going."""
    match.under_way.trim()
    match.active_at = moment.now
    if match.under_way.state.outcome:
        endings.finish(match, "played", moment.now)
        return
    if match.turn_passed:
        clock.restart(match, moment.now)
    match.think_at = moment.now + moment.pause * match.turn_passed if match.seats[match.turn].computer else None


def withdraw_offer(match: Match) -> None:
    if match.offer and match.notice == match.offer:
        match.notice = None
    match.offer = None


def rewind(match: Match, seat: int, count: int, whole: Progress, note: str, moment: Moment) -> None:
    """Take back the last `count` moves of `whole`, which is the game from its start."""
    turn = match.turn
    match.progress = Progress(whole.anchor, whole.moves[:-count])
    match.log(seat, "undo", str(count))
    match.note, match.note_seat = note, seat
    withdraw_offer(match)
    if match.turn != turn:
        match.turn_passed, match.notice = True, None
    carry_on(match, moment)


def leave(match: Match, seat: int, how: str, moment: Moment) -> None:
    """`how` is resigned or timed_out."""
    goes_on = match.outlives_a_leaver
    match.log(seat, "leave", how)
    match.change_seat(seat, departure=1 + sum(bool(each.departure) for each in match.seats))
    match.note, match.note_seat = how, seat
    if not goes_on:
        endings.finish(match, how, moment.now)
        return
    match.change_seat(seat, computer=STAND_IN)
    if match.notice_for >> seat & 1 or match.solo:
        match.notice = None
    match.turn_passed = seat == match.turn
    carry_on(match, moment)


def claim(match: Match, user_id: int, revision: int, moment: Moment) -> None:
    seat = match.require_seat(user_id)
    require_current(match, revision)
    if not match.overdue:
        raise Refusal("not_overdue")
    if seat == match.turn:
        raise Refusal("claim_self")
    leave(match, match.turn, "timed_out", moment)
