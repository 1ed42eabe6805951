"""Undo, and the offers: a takeback or a draw in a game without secrets, and a slower pace in any game."""

from enum import StrEnum
from typing import NamedTuple

from bot.matches.actions import endings, turns
from bot.matches.actions.turns import ActionContext
from bot.matches.model.errors import DamagedLog, Stale
from bot.matches.model.facts import MatchFacts
from bot.matches.model.kinds import Ending, Note, Offer, Pace
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.runtime.refusal import Refusal


class OfferId(NamedTuple):
    """Identifies one offer among all that a match has had. The buttons that answer it carry this."""

    offer: Offer
    seat: int
    revision: int


class Takeback(StrEnum):
    """What a takeback would take back besides its maker's last turn."""

    NOTHING_ELSE = "nothing_else"
    BEGUN_TURN = "begun_turn"
    """What the opponent has played of their turn so far."""
    REPLY = "reply"
    """The opponent's whole turn."""


def possible(match: MatchFacts) -> bool:
    """Return whether moves can be taken back, and a draw agreed."""
    return match.playing and not match.rules.secret and not match.is_guided


def available(match: Match, seat: int, history: Progress | None) -> list[Offer]:
    """Return the offers that `seat` can make now. `history` is None if the log is damaged.

    A computer agrees to every takeback, and to no draw.
    """
    offers = []
    if possible(match) and history and history.takeback_length(seat):
        offers.append(Offer.TAKEBACK)
    if possible(match) and not match.solo:
        offers.append(Offer.DRAW)
    if match.playing and match.clock.pace == Pace.LIVE and not match.solo:
        offers.append(Offer.SLOWER)
    return offers


def takeback_reach(seat: int, turn: int, mid_turn: bool) -> Takeback:
    """Return how far a takeback by `seat` reaches, while the seat `turn` is to move."""
    if turn == seat:
        return Takeback.REPLY
    return Takeback.BEGUN_TURN if mid_turn else Takeback.NOTHING_ELSE


def undo(match: Match, user_id: int, revision: int, history: Progress, context: ActionContext) -> None:
    """Take back the turn under way or, on an explored board, the last choice that was made."""
    seat = turns.require_turn(match, user_id, revision)
    if match.is_explored:
        choices = [match.rules.secret or not ply.before.forced() for ply in reversed(history.plies)]
        count = choices.index(True) + 1 if any(choices) else 0
    else:
        count = 0 if match.rules.secret else match.require_progress().undoable()
    if not count:
        raise Refusal("no_undo")
    turns.rewind(match, seat, count, history, Note.UNDONE, context)


def make(
    match: Match, user_id: int, kind: Offer, revision: int, history: Progress | None, context: ActionContext
) -> None:
    """Make an offer to the other players. Against computers alone, it is granted at once."""
    seat = match.require_seat(user_id)
    match.require_playing()
    if kind == Offer.TAKEBACK and revision != match.revision:
        raise Refusal("moved_on")
    if kind not in available(match, seat, history):
        raise _why_unavailable(match, seat, kind)
    if match.solo:
        match.aided = True
        _grant(match, kind, seat, history, context)
    elif match.proposal.offer:
        raise Refusal("offer_pending")
    elif match.seats[seat].offered >= match.turn_began:
        raise Refusal("offered_already")
    else:
        match.make_offer(seat, kind)


def _why_unavailable(match: Match, seat: int, kind: Offer) -> Refusal:
    if kind == Offer.SLOWER:
        return Refusal("no_slower")
    if kind != Offer.TAKEBACK:
        return Refusal("no_draw")
    if seat == match.turn and match.require_progress().mid_turn:
        return Refusal("takeback_mid_turn")
    return Refusal("no_takeback")


def standing(match: MatchFacts) -> OfferId | None:
    """Return the offer that awaits an answer, if there is one."""
    if match.proposal.offer is None:
        return None
    return OfferId(match.proposal.offer, match.proposal.seat, match.seats[match.proposal.seat].offered)


def answer(
    match: Match, user_id: int, offer: OfferId, agree: bool, history: Progress | None, context: ActionContext
) -> None:
    """Accept or decline an offer, which is granted once everyone else accepts. Its maker declines to withdraw it."""
    seat = match.require_seat(user_id)
    if not match.proposal.offer or offer != standing(match):
        raise Stale(match)
    kind = match.proposal.offer
    own = seat == match.proposal.seat
    if agree and own:
        raise Refusal("own_offer")
    if not agree:
        match.drop_offer()
        match.add_note(Note.WITHDRAWN if own else Note.DECLINED, seat)
        return
    if seat not in match.awaited_votes:
        raise Refusal("agreed_already")
    match.agree_to_offer(seat)
    if not match.awaited_votes:
        match.drop_offer()
        _grant(match, kind, match.proposal.seat, history, context)


def _grant(match: Match, kind: Offer, seat: int, history: Progress | None, context: ActionContext) -> None:
    if kind == Offer.DRAW:
        endings.finish(match, Ending.AGREED, context.now)
    elif kind == Offer.SLOWER:
        match.slow_down(context.now)
        match.add_note(Note.SLOWED, seat)
    elif history is None:
        raise DamagedLog(match.id)
    elif count := history.takeback_length(seat):
        turns.rewind(match, seat, count, history, Note.TAKEN_BACK, context)
    else:
        raise Refusal("no_takeback")
