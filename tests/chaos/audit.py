"""Holds a match's log against its stored position, the clicks that were made, and all that was shown."""

import time
from collections.abc import Iterator
from itertools import pairwise

import rules_engine
from bot.features.training.tries import PUZZLE
from bot.matches.model.clock import FIRST_MOVE_SECONDS, ORGANISED_FIRST_MOVE_SECONDS
from bot.matches.model.match import Match
from bot.ui.routes import NO_MATCH, Route
from rules_engine import IllegalMove, State
from rules_engine.bits import members
from rules_engine.go_monster import cards, moves
from tests.chaos.witness import EVERYONE, Witness

Log = list[tuple[int, int, str, str]]
Problem = tuple[str, str]
"""The promise that was broken, and how."""
Span = tuple[float, float]

SHORT_OUTAGE = 10
RETRIES_COME_WITHIN = 2
"""Both in seconds."""


def audit(match: Match, log: Log, witness: Witness) -> Iterator[Problem]:
    if match.start is None:
        return
    try:
        states = _replay(match.start, log)
    except (ValueError, IndexError) as error:
        yield "log does not replay", f"{match.id}: {error!r}"
        return
    if [row[0] for row in log] != list(range(1, match.revision + 1)) or states[-1] != match.state:
        yield "log does not replay", f"{match.id}: its {len(log)} rows do not lead to revision {match.revision}"
        return
    yield from _unasked(match, log, states, witness)
    for (revision, _), sight in witness.sights[match.id].items():
        if revision > match.revision or not all(_is_legal(states[revision], each) for each in sight.moves):
            yield "shown but not saved", f"{match.id}: what was shown as revision {revision} is not in the log"
    yield from _early_timeouts(match, log, states, witness)
    if match.rules.secret:
        yield from _leaks(match, log, states, witness)
    if match.rules.secret and match.purpose != PUZZLE:  # A puzzle comes with what the table remembers.
        yield from _unfounded_holdings(match, log, states, witness)


def _replay(start: str, log: Log) -> list[State]:
    """The position at each revision, by the engine alone."""
    line = [rules_engine.parse(start)]
    states = line[:]
    for _, _, kind, entry in log:
        if kind == "move":
            line.append(line[-1].play(entry))
        elif kind == "undo":
            del line[-int(entry) :]
        states.append(line[-1])
    return states


def _is_legal(state: State, played: str) -> bool:
    try:
        for move in played.split():
            state = state.play(move)
    except IllegalMove:
        return False
    return True


def _unasked(match: Match, log: Log, states: list[State], witness: Witness) -> Iterator[Problem]:
    """Each of a person's moves needs their click on that move at that very revision, so no click pays twice.

    A step onto plankton and its answer share one click, which names them both.
    """
    entries = ["", *(entry for _, _, _, entry in log), ""]  # By revision.
    clicks = witness.clicks[match.id]
    left = set()
    for (revision, seat, kind, entry), before in zip(log, states, strict=False):
        owner = match.seats[seat]

        def clicked(action: str, argument: str = "", at: int = revision - 1, by: int | None = owner.user_id) -> bool:
            return (by, Route(action, match.id, at, argument)) in clicks

        if kind == "move":
            by_person = owner.began_as_person and seat not in left and not before.chances() and not before.forced()
            with_the_next = clicked("play", f"{entry} {entries[revision + 1]}")
            with_the_last = clicked("play", f"{entries[revision - 1]} {entry}", at=revision - 2)
            asked = seat == before.turn and (not by_person or clicked("play", entry) or with_the_next or with_the_last)
        elif kind == "undo":
            hinted = any((route.action, route.revision) == ("puzzle_hint", revision - 1) for _, route in clicks)
            asked = clicked("undo") or clicked("offer", "takeback") or hinted  # A hint takes back a failed line.
        elif entry == "forfeited":
            left_league = any(
                by == owner.user_id and route.action == "event_confirm_leave" for by, route in witness.clicks[NO_MATCH]
            )
            asked = seat == before.turn and not owner.moved if match.clock.is_quick else left_league
        else:
            resigned = any(by == owner.user_id and route.action == "confirm_resign" for by, route in clicks)
            asked = seat not in left and (seat == before.turn if entry == "timed_out" else resigned)
            left.add(seat)
        if not asked:
            yield "played twice or from a stale button", f"{match.id}: nobody clicked {kind} {entry} at {revision - 1}"


def _early_timeouts(match: Match, log: Log, states: list[State], witness: Witness) -> Iterator[Problem]:
    """Nobody claims a game here. So whoever ran out of time must have been shown their turns for all of it."""
    late = [(revision - 1, seat) for revision, seat, _, entry in log if entry == "timed_out"]
    if match.ending == "no_show":
        late.append((match.revision, match.note_seat))
    elif match.ending == "deserted":
        late.append((match.revision, match.turn))
    elif match.ending == "forfeited" and match.clock.is_quick:
        late.append((match.revision - 1, match.turn))
    shown_at: dict[int, float] = {}
    for (revision, _), sight in witness.sights[match.id].items():
        shown_at.setdefault(revision, sight.shown_at)
    for last, seat in late:
        revisions = sorted(revision for revision in shown_at if revision <= last)
        ended_at = min([match.ended_at or time.time(), *(at for revision, at in shown_at.items() if revision > last)])
        spans = pairwise([*(shown_at[revision] for revision in revisions), ended_at])
        theirs = [span for at, span in zip(revisions, spans, strict=True) if states[at].turn == seat]
        had = sum(end - start for start, end in theirs)
        lost = _time_in_outages(theirs, witness.outages, ended_at)
        if had < (due := _time_allowed(match, seat)) - 1:
            yield "out of time too soon", f"{match.id}: seat {seat} had {had:.0f} s of {due}"
        elif had - lost < due - 1:
            yield "out of time in an outage", f"{match.id}: seat {seat} had {had - lost:.0f} s of {due} outside one"


def _time_in_outages(spans: list[Span], outages: list[Span], ended_at: float) -> float:
    """A short outage may pass unnoticed, so it counts only if the clock ran out during it."""
    counted = [(start, end) for start, end in outages if end - start > SHORT_OUTAGE or start <= ended_at <= end]
    return sum(max(0, min(end, until) - max(start, since)) for start, end in spans for since, until in counted)


def of_requests(limit_ended_at: float, last_request_at: float) -> Iterator[Problem]:
    """Those that a global 429 held up come at its end, whatever has become of the rest. So they prove nothing."""
    if last_request_at < limit_ended_at + RETRIES_COME_WITHIN:
        yield "requests stopped after a global 429", f"the last at {last_request_at - limit_ended_at:+.0f} s"


def _time_allowed(match: Match, seat: int) -> float:
    never_came = match.clock.is_quick and not match.seats[seat].moved
    if never_came and match.terms.organised:
        return ORGANISED_FIRST_MOVE_SECONDS
    return FIRST_MOVE_SECONDS if never_came and match.found else match.clock.times.turn


def _leaks(match: Match, log: Log, states: list[State], witness: Witness) -> Iterator[Problem]:
    """A card is known to all once it is handed over, played, or drawn just as it was asked for."""
    public = [0]
    held = [states[0].hands]
    for (_, seat, _, entry), before, after in zip(log, states, states[1:], strict=False):
        changed = before.hands[seat] ^ after.hands[seat]
        secret = entry.startswith("draw:") and members(changed)[0] // 4 != before.asked
        public.append(public[-1] | (0 if secret else changed))
        held.append([past | hand for past, hand in zip(held[-1], after.hands, strict=True)])
    seats = {seat.user_id: number for number, seat in enumerate(match.seats)}
    for (revision, viewer), sight in witness.sights[match.id].items():
        if revision > match.revision or (revision == match.revision and match.status == "finished"):
            continue
        known = public[revision] | (held[revision][seats[viewer]] if viewer in seats else 0)
        hidden = [cards.NAMES[card] for card in sorted(sight.cards) if not known >> card & 1]
        if hidden or (viewer == EVERYONE and sight.choices):
            whom = "everyone" if viewer == EVERYONE else "another player"
            yield "hidden card shown", f"{match.id}: {whom} saw {' '.join(hidden) or 'choices'} at {revision}"


def _unfounded_holdings(match: Match, log: Log, states: list[State], witness: Witness) -> Iterator[Problem]:
    """A seat is known to hold a value from when it asks for it until a card of that value leaves its hand."""
    known: list[set[tuple[int, int]]] = [set()]
    for (_, seat, _, entry), before, after in zip(log, states, states[1:], strict=False):
        now_known = set(known[-1])
        if entry.startswith("ask:"):
            now_known.add((seat, moves.decode(entry).value))
        for number, (old, new) in enumerate(zip(before.hands, after.hands, strict=True)):
            now_known -= {(number, cards.value_of(card)) for card in members(old & ~new)}
        known.append(now_known)
    for (revision, _), sight in witness.sights[match.id].items():
        for who, value in sight.holdings:
            if revision <= match.revision and (_seat_called(who, match), value) not in known[revision]:
                yield "hidden card shown", f"{match.id}: {who} was said to hold {cards.VALUES[value]} at {revision}"


def _seat_called(who: str | int, match: Match) -> int:
    """`who` is a seat's number, a name that holds a person's, or "Computer" with any number."""
    if isinstance(who, int):
        return who
    for number, seat in enumerate(match.seats):
        if seat.began_as_person and seat.name in who:
            return number
    computers = [number for number, seat in enumerate(match.seats) if not seat.began_as_person]
    return computers[int(who[-1]) - 1 if who[-1].isdigit() else 0]
