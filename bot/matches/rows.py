"""A Match to its rows, and back."""

import json
import logging
from dataclasses import fields
from typing import Any

from bot.matches import clock, ratings
from bot.matches.errors import Busy, Unreadable
from bot.matches.match import Match, Seat
from bot.matches.progress import Progress
from bot.store import matches as store
from bot.store import people
from bot.store.batches import Write
from bot.store.database import Row, Transaction

log = logging.getLogger(__name__)

_COLUMNS: dict[str, Any] = {
    field.name: int if field.type is bool else field.type
    for field in fields(Match)
    if field.name not in ("seats", "progress", "entries", "turn_passed")
}
"""Each column's type, which SQLite does not enforce."""


def read(row: Row) -> Match:
    try:
        seats = tuple([Seat(*seat[1:]) for seat in sorted(json.loads(row["seats"]))])
        values = {column: row[column] for column in _COLUMNS}
        if not all(map(isinstance, values.values(), _COLUMNS.values())):
            raise TypeError("a column holds the wrong kind of value")
        match = Match(**values, seats=seats)
        if match.start is not None:
            anchor, moves, seen = json.loads(row["recent"])
            match.progress = Progress(match.rules.parse(anchor), moves.split(), seen.split())
            if str(match.progress.state) != row["position"] or match.progress.state.seats != len(seats):
                raise ValueError("its recent moves and seats do not agree with its position")
        if not seats or match.pace not in clock.PACES or (match.playing and not match.progress):
            raise ValueError("it lacks seats, a pace or a position")
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        log.warning("Match %s cannot be read: %r", row["id"], error)
        raise Unreadable(row["id"]) from error
    return match


def _values(match: Match) -> dict[str, Any]:
    values = {column: getattr(match, column) for column in _COLUMNS}
    values.update(wake_at=clock.wake_time(match), position=None, recent=None)
    if progress := match.progress:
        recent = str(progress.anchor), " ".join(progress.moves), " ".join(sorted(progress.seen))
        values.update(position=str(progress.state), recent=json.dumps(recent))
    return values


async def insert(transaction: Transaction, match: Match) -> None:
    if not await store.insert(transaction, _values(match)):
        raise Busy
    await _write_seats(transaction, match, ())


async def update(transaction: Transaction, match: Match, status: str, seats: tuple[Seat, ...]) -> None:
    """`status` and `seats` are those that the match had when it was read."""
    if match.status == "finished" != status:
        await ratings.record(transaction, match)
    for sql, values in store.change(_values(match), match.entries, rare=True).items():
        await transaction.executemany(sql, values)
    await _write_seats(transaction, match, seats)


def plain_update(match: Match) -> Write:
    """For a live match whose status and seats are as they were read, which is nearly every move."""
    return store.change(_values(match), match.entries, rare=False)


async def _write_seats(transaction: Transaction, match: Match, before: tuple[Seat, ...]) -> None:
    known = {(seat.user_id, seat.name) for seat in before}
    if new := [(s.user_id, s.name) for s in match.seats if s.user_id and (s.user_id, s.name) not in known]:
        await people.remember(transaction, match.guild_id, new)
    seats = [
        {**seat._asdict(), "seat": number, "live": match.live and not seat.departure}
        for number, seat in enumerate(match.seats)
    ]
    await store.set_seats(transaction, match.id, match.guild_id, seats)
