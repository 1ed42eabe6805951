"""Undo, takeback and the agreed draw, in a game without secrets."""

from bot.matches import endings, turns
from bot.matches.errors import Refusal, Stale
from bot.matches.match import Match
from bot.matches.progress import Progress
from bot.matches.turns import Moment


def possible(match: Match) -> bool:
    return match.playing and not match.rules.secret


def available(match: Match, seat: int, whole: Progress) -> list[str]:
    """The offers that make sense for `seat` now. A computer agrees to every takeback, and to no draw."""
    if not possible(match):
        return []
    return ["takeback"] * bool(whole.retractable(seat)) + ["draw"] * (not match.solo)


def undo(match: Match, user_id: int, revision: int, whole: Progress, moment: Moment) -> None:
    seat = turns.require_turn(match, user_id, revision)
    count = match.under_way.undoable()
    if match.rules.secret or not count:
        raise Refusal("no_undo")
    turns.rewind(match, seat, count, whole, "undone", moment)


def make(match: Match, user_id: int, kind: str, revision: int, whole: Progress, moment: Moment) -> None:
    seat = match.require_seat(user_id)
    match.require_playing()
    if kind == "takeback" and revision != match.revision:
        raise Refusal("moved_on")
    if kind not in available(match, seat, whole):
        raise Refusal("no_takeback" if kind == "takeback" else "no_draw")
    if match.solo:
        _grant(match, kind, seat, whole, moment)
        return
    if match.offer:
        raise Refusal("offer_pending")
    if match.seats[seat].offered == match.revision:
        raise Refusal("offered_already")
    match.change_seat(seat, offered=match.revision)
    match.offer, match.offer_seat = kind, seat
    match.call(kind, [other for other in match.people if other != seat])


def name(match: Match) -> str:
    """What tells the standing offer from every other that the match has seen."""
    return f"{match.offer},{match.offer_seat},{match.seats[match.offer_seat].offered}"


def answer(match: Match, user_id: int, offer: str, agree: bool, whole: Progress, moment: Moment) -> None:
    """The other side agrees or declines. Whoever made the offer may withdraw it."""
    seat = match.require_seat(user_id)
    if not match.offer or offer != name(match):
        raise Stale(match)
    if agree and seat == match.offer_seat:
        raise Refusal("own_offer")
    if agree:
        _grant(match, match.offer, match.offer_seat, whole, moment)
    else:
        match.note, match.note_seat = "withdrawn" if seat == match.offer_seat else "declined", seat
        turns.withdraw_offer(match)


def _grant(match: Match, kind: str, seat: int, whole: Progress, moment: Moment) -> None:
    if kind == "draw":
        endings.finish(match, "agreed", moment.now)
    else:
        turns.rewind(match, seat, whole.retractable(seat), whole, "taken_back", moment)
