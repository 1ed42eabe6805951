"""Playing moves, taking them back, and leaving a game."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.matches.actions import endings
from bot.matches.model.errors import BadMove, Stale
from bot.matches.model.kinds import Ending, Note
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import Player, public
from bot.runtime.refusal import Refusal
from rules_engine import IllegalMove, roll
from rules_engine.ai import Level
from rules_engine.game import ChoicePending

DEFAULT_LEVEL = Level.NORMAL
"""The level that takes over a leaver's seat, and plays wherever no level was chosen."""


class ActionContext(NamedTuple):
    """What an action needs from outside the match: the time, and a source of chance."""

    now: float
    rng: Random
    pause: float
    """The seconds that a computer waits before its turn, so that people can read the one before."""


def require_current(match: Match, revision: int | None) -> None:
    """Refuse a button drawn for another revision, or a game that is not in play. A typed command passes None."""
    if revision is not None and (revision != match.revision or not match.live):
        raise Stale(match)
    match.require_playing()


def require_turn(match: Match, user_id: int, revision: int | None = None) -> int:
    """Return the person's seat, or raise a Refusal if it is not their turn."""
    seat = match.require_seat(user_id)
    require_current(match, revision)
    if seat != match.turn:
        raise Refusal("not_your_turn", player=Player(public(match), match.turn))
    return seat


def require_legal(match: Match, move: str) -> None:
    try:
        match.state.play(move)
    except IllegalMove as reason:
        raise BadMove(match.game, reason) from None


def play(match: Match, moves: Sequence[str], context: ActionContext) -> int:
    """Play `moves` for the seat whose turn it is, and return how many were played.

    It stops early after chance, at a choice that the next move does not answer, and at the end of the game.
    A move that is forced is played whether or not it is among them.
    """
    seat = match.turn
    played = 0
    forced: list[str] = []
    for move in moves:
        if forced[:1] == [move]:
            forced.pop(0)
            played += 1
            continue
        if match.change.turn_passed:
            raise Refusal("turn_over")
        try:
            match.play(move)
        except IllegalMove as reason:
            if played and isinstance(reason, ChoicePending):
                break
            raise BadMove(match.game, reason, later=played > 0) from None
        played += 1
        logged = len(match.change.entries)
        chance_took_part = _play_automatic_moves(match, context.rng)
        forced = [row.entry for row in match.change.entries[logged:]]
        if chance_took_part or match.state.outcome:
            break
    if match.seats[seat].is_person:
        match.note_move_by(seat, context.now)
    _let_offer_lapse(match, seat)
    _make_only_asks(match, context.rng)
    after_change(match, context)
    return played


def _make_only_asks(match: Match, rng: Random) -> None:
    """Make each ask that everyone can see is a person's only move. A lesson or a puzzle leaves it to them."""
    while not match.is_guided and match.seats[match.turn].is_person and (ask := match.state.forced()):
        match.add_note(Note.ONLY_ASK, match.turn)
        match.play(ask)
        _play_automatic_moves(match, rng)


def play_exactly(match: Match, moves: Sequence[str], context: ActionContext) -> None:
    """Play a sequence that was worked out beforehand, and includes its own chance and forced moves."""
    for move in moves:
        match.play(move)
    _play_automatic_moves(match, context.rng)
    after_change(match, context)


def _play_automatic_moves(match: Match, rng: Random) -> bool:
    """Play the chance and forced moves that come next, but no ask. Return whether chance had a part in them."""
    chance_took_part = False
    while True:
        if not match.is_explored and (chances := match.state.chances()):
            chance_took_part = True
            match.play(roll(chances, rng))
        elif not match.rules.secret and (forced := match.state.forced()):
            match.play(forced)
        else:
            return chance_took_part


def _let_offer_lapse(match: Match, mover: int) -> None:
    if match.proposal.lapses_at_move_by(mover):
        match.add_note(Note.LAPSED, match.proposal.seat)
        match.drop_offer()


def after_change(match: Match, context: ActionContext) -> None:
    """Finish the match, or start the clock and the computer. Call this after any change of position or player."""
    match.require_progress().trim()
    if match.is_explored:
        match.seat_person_on_turn()
    elif match.state.outcome:
        match.note_activity(context.now, think_at=None)
        endings.finish(match, Ending.PLAYED, context.now)
        return
    think_at = None
    if match.awaits_computer:
        think_at = context.now + context.pause if match.change.turn_passed else context.now
    match.note_activity(context.now, think_at)
    if match.change.turn_passed:
        match.restart_clock(context.now)


def rewind(match: Match, seat: int, count: int, history: Progress, note: Note, context: ActionContext) -> None:
    """Take back the last `count` moves of `history`, which is the game from its start."""
    match.rewind(seat, count, history)
    if note == Note.TAKEN_BACK:  # Even if the turn stays with the same seat.
        match.begin_turn()
    match.add_note(note, seat)
    _let_offer_lapse(match, seat)
    after_change(match, context)


def leave(match: Match, seat: int, how: Ending, context: ActionContext) -> None:
    """Take a player out, as RESIGNED or TIMED_OUT. A computer takes the seat if the game can go on."""
    if match.outlives_a_leaver:
        match.leave(seat, how, stand_in=DEFAULT_LEVEL)
        after_change(match, context)
    else:
        forfeit(match, seat, how, context.now)


def forfeit(match: Match, seat: int, how: Ending, now: float) -> None:
    """Take a player out, and finish the game as it stands."""
    match.leave(seat, how, stand_in=None)
    endings.finish(match, how, now)


def claim(match: Match, user_id: int, revision: int, context: ActionContext) -> None:
    """Time out the late player, at another player's request."""
    seat = match.require_seat(user_id)
    require_current(match, revision)
    if not match.clock.overdue:
        raise Refusal("not_overdue")
    if seat == match.turn:
        raise Refusal("claim_self")
    leave(match, match.turn, Ending.TIMED_OUT, context)
