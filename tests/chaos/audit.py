"""Holds a match's log against its stored position, the clicks that were made, and all that was shown."""

from collections.abc import Iterator

import rules_engine
from bot.matches.match import Match
from bot.ui.routes import Route
from rules_engine import State
from rules_engine.bits import members
from rules_engine.go_monster import cards, moves
from tests.chaos.witness import EVERYONE, Witness

Log = list[tuple[int, int, str, str]]
Problem = tuple[str, str]
"""The promise that was broken, and how."""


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
        if revision > match.revision or (sight.moves and not sight.moves <= set(states[revision].moves())):
            yield "shown but not saved", f"{match.id}: what was shown as revision {revision} is not in the log"
    if match.rules.secret:
        yield from _leaks(match, log, states, witness)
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


def _unasked(match: Match, log: Log, states: list[State], witness: Witness) -> Iterator[Problem]:
    """Each of a person's moves needs their click on that move at that very revision, so no click pays for two."""
    clicks = witness.clicks[match.id]
    left = set()
    for (revision, seat, kind, entry), before in zip(log, states, strict=False):
        owner = match.seats[seat]

        def clicked(action: str, argument: str = "", at: int = revision - 1, by: int | None = owner.user_id) -> bool:
            return (by, Route(action, match.id, at, argument)) in clicks

        if kind == "move":
            by_person = owner.began_as_person and seat not in left and not before.chances() and not before.forced()
            asked = seat == before.turn and (not by_person or clicked("play", entry))
        elif kind == "undo":
            asked = clicked("undo") or clicked("offer", "takeback")
        else:
            asked = seat not in left and any(by == owner.user_id and r.action == "confirm_resign" for by, r in clicks)
            left.add(seat)
        if not asked:
            yield "played twice or from a stale button", f"{match.id}: nobody clicked {kind} {entry} at {revision - 1}"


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
