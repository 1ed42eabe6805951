"""Converting a Match to its database rows and back. SQLite enforces no types, so whatever is read is checked."""

import json
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any, get_args, get_type_hints

from bot.matches.actions import admission, organised
from bot.matches.model.errors import Busy, DamagedLog, Unreadable
from bot.matches.model.facts import MatchFacts
from bot.matches.model.kinds import Ending, Pace, Status
from bot.matches.model.match import LogRow, Match
from bot.matches.model.progress import Departure, Progress, from_log
from bot.matches.model.values import Seat
from bot.matches.results import counting, practice, ratings
from bot.store import damage, matches as store, messages, people, records, threads
from bot.store.batches import Write
from bot.store.database import Row, Transaction
from bot.store.errors import DamagedPage
from rules_engine import GAMES

log = logging.getLogger(__name__)

_BAD_DATA_ERRORS = (ValueError, TypeError, KeyError, AttributeError, IndexError)


def _bounds(name: str, kind: type) -> tuple[float, float] | None:
    """Return the range of a numeric column: a time must make a date, and a count must have room to go up."""
    if kind is float:
        return 0, 1e11
    if kind is not int or name.endswith("_id"):
        return None
    return (-1e9, 1e9) if name.startswith("rating") else (-1, 1e9)


class _Column:
    """Checks and converts the values of one column, by the type of its field."""

    def __init__(self, name: str, field_type: Any) -> None:
        self.name = name
        allowed = get_args(field_type) or (field_type,)
        self.optional = type(None) in allowed
        kind = allowed[0]
        self.members = {member.value: member for member in kind} if issubclass(kind, StrEnum) else None
        self.stored_as = int if kind is bool else kind
        self.bounds = _bounds(name, self.stored_as)

    def read(self, value: Any) -> Any:
        if value is None and self.optional:
            return None
        if self.members is not None:
            return self.members[value]
        if type(value) is not self.stored_as:
            raise TypeError(f"{self.name} holds the wrong kind of value")
        if self.bounds and not self.bounds[0] <= value < self.bounds[1]:
            raise ValueError(f"{self.name} holds a number that it cannot have")
        return value


class _NumbersColumn(_Column):
    """A column that holds a tuple of floats, as text with spaces between."""

    def read(self, value: Any) -> Any:
        return tuple(map(super().read, map(float, value.split())))


def _columns_of(kind: type, names: Iterable[str]) -> list[_Column]:
    hints = zip(names, get_type_hints(kind).values(), strict=True)
    return [(_NumbersColumn if hint == tuple[float, ...] else _Column)(name, hint) for name, hint in hints]


_FIELDS: dict[str, Any] = get_type_hints(MatchFacts) | {"start": str | None}
_SINGLE_COLUMNS = [_Column(name, hint) for name, hint in _FIELDS.items() if name not in (*store.GROUPS, "seats")]
_GROUP_COLUMNS = {group: _columns_of(_FIELDS[group], names) for group, names in store.GROUPS.items()}
_SEAT_COLUMNS = _columns_of(Seat, Seat._fields)


def read(row: Row, with_position: bool = True) -> Match:
    """Build a match from its row, or raise Unreadable. For a list, leaving out the position is much faster."""
    stored = dict(zip(row.keys(), row, strict=True))  # A row compares a name with that of every column in turn.
    try:
        values = {column.name: column.read(stored[column.name]) for column in _SINGLE_COLUMNS}
        for group, columns in _GROUP_COLUMNS.items():
            values[group] = _FIELDS[group]._make([column.read(stored[column.name]) for column in columns])
        seats = _read_seats(row["seats"])
        has_position = with_position and values["start"] is not None
        match = Match(**values, seats=seats, progress=_read_progress(row, len(seats)) if has_position else None)
        _require_consistent(match)
    except _BAD_DATA_ERRORS as error:
        log.warning("Match %s cannot be read: %r", row["id"], error)
        damage.note()
        raise Unreadable(row["id"]) from error
    return match


def readable(found: Iterable[Row], with_position: bool = True) -> list[Match]:
    """Return the matches of these rows, skipping any that are damaged."""
    matches = []
    for row in found:
        with suppress(Unreadable):
            matches.append(read(row, with_position))
    return matches


def _read_seats(text: str) -> tuple[Seat, ...]:
    seats = []
    for expected, (number, *values) in enumerate(sorted(json.loads(text))):
        if number != expected:
            raise ValueError(f"seat {expected} is missing")
        seats.append(Seat(*[column.read(value) for column, value in zip(_SEAT_COLUMNS, values, strict=True)]))
    return tuple(seats)


def _read_progress(row: Row, seats: int) -> Progress:
    """Parse the `recent` column: the anchor, the moves since, an unused text, the memory and the departures."""
    anchor, moves, _, *more = json.loads(row["recent"])
    memory, left = more or ("", [])  # Release 1's rows have neither.
    departures = [Departure(range(seats)[seat], Ending(how), int(after)) for seat, how, after in left]
    progress = Progress(GAMES[row["game"]].parse(anchor), moves.split(), departures, memory.split())
    if str(progress.state) != row["position"] or progress.state.seats != seats:
        raise ValueError("its recent moves and seats do not agree with its position")
    return progress


def _require_consistent(match: Match) -> None:
    count = len(match.seats)
    if not 0 < count <= max(match.rules.seats):
        raise ValueError("it has too few or too many seats")
    if match.live != (match.status in (Status.OPEN, Status.PLAYING)) or match.live == bool(match.ending):
        raise ValueError("its status does not agree with its ending")
    if match.status in (Status.PLAYING, Status.FINISHED) and match.start is None:
        raise ValueError("it has begun, but has no position")
    if match.is_private != (match.purpose is not None):
        raise ValueError("its place does not agree with its purpose")
    if match.note_seat not in range(count) or match.proposal.seat not in range(count):
        raise ValueError("it names a seat that it does not have")
    if match.clock.pace == Pace.ANY and match.start is not None:
        raise ValueError("it has begun, but has no pace")
    banks = count if match.clock.pace == Pace.FAST and match.start is not None else 0
    if len(match.clock.banks) != banks or match.clock.runner not in range(count):
        raise ValueError("its clock does not agree with its pace and its seats")
    used = count if match.terms.organised and not banks else 0
    if len(match.clock.used) != used or (match.terms.organised and count != 2):
        raise ValueError("its terms do not agree with its clock and its seats")
    if match.ping.notice and match.ping.seats not in range(1 << count):
        raise ValueError("it pings a seat that it does not have")
    if match.finished and not all(seat.place in range(1, count + 1) for seat in match.seats):
        raise ValueError("it is finished, but its seats have no places")


def read_log(match: Match, log_rows: list[Row]) -> Progress:
    """Replay a match's log. Raise DamagedLog unless it leads from the match's start to its position."""
    try:
        start = match.rules.parse(match.start or "")
        history = from_log(start, [(range(start.seats)[row["seat"]], row["kind"], row["entry"]) for row in log_rows])
        if len(log_rows) != match.revision or history.state != match.state:
            raise ValueError("it does not lead to the position")
    except _BAD_DATA_ERRORS as error:
        damage.note()
        raise DamagedLog(match.id) from error
    return history


def _values(match: Match) -> dict[str, Any]:
    values = {column.name: getattr(match, column.name) for column in _SINGLE_COLUMNS}
    for group, names in store.GROUPS.items():
        values.update(zip(names, getattr(match, group), strict=True))
    values.update(wake_at=match.wake_time, position=None, recent=None)
    values.update(banks=" ".join(map(str, match.clock.banks)), used=" ".join(map(str, match.clock.used)))
    if progress := match.progress:
        memory = " ".join(sorted(progress.memory))
        recent = [str(progress.anchor), " ".join(progress.moves), "", memory, progress.departures]
        values.update(position=str(progress.state), recent=json.dumps(recent))
    return values


async def _note_newcomers(transaction: Transaction, match: Match, before: Sequence[Seat]) -> None:
    """Mark those who have just been seated, and are new to the game. An event treats everyone alike."""
    if match.is_private or match.terms.organised:
        return
    for user_id in set(match.user_ids) - {seat.user_id for seat in before}:
        if not await records.has_played(transaction, user_id, match.game):
            match.note_newcomer(match.require_seat(user_id))


async def insert(transaction: Transaction, match: Match) -> None:
    await _note_newcomers(transaction, match, ())
    if not await store.insert(transaction, _values(match), match.change.entries):
        raise Busy
    await _write_other_rows(transaction, match, ())
    if match.place.in_server_channel:
        await threads.set_archive_time(transaction, match.place.channel_id, None)


async def update(transaction: Transaction, match: Match, status: Status, seats: tuple[Seat, ...]) -> None:
    """Write a changed match. `status` and `seats` are those that it was read with. Raise Busy if it cannot move."""
    if old_place := match.change.old_place:
        if not match.place.thread_wait and await store.holding(transaction, match.place.channel_id):
            raise Busy
        if old_place.channel_id != match.place.channel_id:
            await messages.forget_all(transaction, match.id)
    await _note_newcomers(transaction, match, seats)
    await _write_row(transaction, match, match.change.entries)
    if match.finished and status != Status.FINISHED:
        await _record_result(transaction, match)
    await _write_other_rows(transaction, match, seats)
    if match.place.in_server_channel:
        if match.change.began:
            await threads.check_name(transaction, match.id)
        if match.change.ended and match.ended_at is not None:
            await threads.set_archive_time(
                transaction, match.place.channel_id, match.ended_at + threads.ARCHIVE_AFTER_SECONDS
            )


async def _write_row(transaction: Transaction, match: Match, entries: Sequence[LogRow]) -> None:
    for sql, values in store.change(_values(match), entries, rare=True).items():
        await transaction.write_many(sql, values)


async def _record_result(transaction: Transaction, match: Match) -> None:
    history = None
    with suppress(DamagedLog, DamagedPage):
        history = read_log(match, await store.log(transaction, match.id, match.revision))
    match.record_turns(counting.turns_played(match, history))
    if organised.flag_early_leavers(match):
        await _write_row(transaction, match, ())
    await ratings.record(transaction, match)
    await practice.rate(transaction, match)


def plain_update(match: Match) -> Write:
    """Return the write for a live match whose status and seats are unchanged, as after nearly every move."""
    return store.change(_values(match), match.change.entries, rare=False)


async def _write_other_rows(transaction: Transaction, match: Match, before: tuple[Seat, ...]) -> None:
    """Write the match's people, its seats and a feature's rows. Raise a Refusal if someone may not be seated."""
    stored = {(seat.user_id, seat.name) for seat in before}
    named = [(seat.user_id, seat.name) for seat in match.seats if seat.user_id]
    if new := [person for person in named if person not in stored]:
        await people.remember(transaction, match.place.guild_id, new)
    finished_at = match.ended_at if match.finished and match.can_count else None
    seats = [
        {**seat._asdict(), "seat": number, "live": match.live and not seat.departure, "finished_at": finished_at}
        for number, seat in enumerate(match.seats)
    ]
    await store.set_seats(transaction, match.id, match.place.guild_id, seats)
    await admission.require_admitted(transaction, match, before)
    if match.change.extra_write:
        await match.change.extra_write(transaction, match.id)
