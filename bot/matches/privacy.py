"""Erasing a person's data."""

import heapq
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.matches import export as exports
from bot.matches.errors import Refusal, Unreadable
from bot.matches.match import Match
from bot.matches.scene import PublicMatch, public
from bot.matches.scheduler import NEVER, RETRY_SECONDS, Scheduler
from bot.matches.service import Matches
from bot.store import matches as store, people
from bot.store.errors import StoreError

TABLES_REPAINTED = 50
"""How many of the person's latest tables are drawn again without their name."""


async def export(matches: Matches, user_id: int) -> bytes:
    """Everything about one person, as one JSON file of any size."""
    return (await exports.gather(matches.db, user_id)).as_json()


def games_mark(games: Sequence[PublicMatch]) -> int:
    """A number that stands for these games. A confirmation to erase names those that it said would be resigned."""
    return zlib.crc32(" ".join(sorted(match.id for match in games)).encode())


async def games_at_stake(matches: Matches, user_id: int) -> list[PublicMatch]:
    """The games that erasing would resign. One from a set position is no game."""
    return [public(match) for match in await matches.of_person(user_id) if match.playing and match.can_count]


async def erase(
    matches: Matches,
    scheduler: Scheduler,
    user_id: int,
    show: Callable[[Match], None],
    remove: Callable[[Match], None] = lambda match: None,
) -> None:
    """Resign the person's matches, then remove their id and name from the database file and its WAL.

    `show` is given each match whose table must be drawn again, and `remove` each that was erased with the person.
    """
    changed = await _leave_everything(matches, user_id)
    try:
        latest = await _latest_tables(matches, user_id)
        changed = await _read_all(matches, latest) | changed
        if not await people.erase(matches.db, user_id, repaint=latest):
            raise Refusal("erase_again")
    finally:
        for match_id, before in changed.items():
            try:
                show(await matches.get(match_id))
            except (Unreadable, StoreError):
                continue
            except Refusal:  # Nobody else played it, so it is gone.
                remove(before)

    async def empty_wal() -> float:
        with suppress(StoreError):
            if await matches.db.empty_wal():
                return NEVER
        return scheduler.clock() + RETRY_SECONDS

    scheduler.wake(empty_wal, await empty_wal())


async def _read_all(matches: Matches, match_ids: Sequence[str]) -> dict[str, Match]:
    found = {}
    for match_id in match_ids:
        with suppress(Refusal):
            found[match_id] = await matches.get(match_id)
    return found


async def _leave_everything(matches: Matches, user_id: int) -> dict[str, Match]:
    left = {}
    for row in await store.of_person(matches.db, user_id):
        try:
            left[row["id"]] = await matches.resign(row["id"], user_id)
        except Unreadable:
            await matches.abandon(row["id"])
        except Refusal:
            continue  # It ended meanwhile.
    return left


async def _latest_tables(matches: Matches, user_id: int) -> list[str]:
    """The person's latest matches that have a table."""
    tables = []
    async for batch in people.matches_of(matches.db, user_id):
        for row in batch:
            if row["message_id"] and isinstance(row["created_at"], float):
                tables.append((row["created_at"], row["id"]))
    return [match_id for _, match_id in heapq.nlargest(TABLES_REPAINTED, tables)]
