"""Erasing a person's data."""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.matches.model.errors import Unreadable
from bot.matches.model.match import Match
from bot.matches.model.scene import PublicMatch, public
from bot.matches.service import Matches
from bot.runtime.back_off import TryAgain
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import Scheduler
from bot.store import matches as store, people
from bot.store.erasures import ErasureList
from bot.store.errors import StoreError
from bot.store.matches import NO_SERVER


def games_checksum(games: Sequence[PublicMatch]) -> int:
    """Return a checksum of these games. The button that confirms an erasure carries that of the games it listed."""
    return zlib.crc32(" ".join(sorted(match.id for match in games)).encode())


async def games_at_stake(matches: Matches, user_id: int) -> list[PublicMatch]:
    """Return the games that erasing would resign. Those from a set position are left out."""
    return [public(match) for match in await matches.of_person(user_id) if match.playing and match.can_count]


async def erase(
    matches: Matches,
    scheduler: Scheduler,
    erasures: ErasureList,
    user_id: int,
    show: Callable[[Match], None],
    remove: Callable[[Match], None],
) -> None:
    """Resign the person's matches, then remove their id and name from the database file and its WAL.

    `show` is given each match whose table must be redrawn, and `remove` each that was deleted with the person.
    """

    async def add_to_erasure_list(numbers: list[int]) -> None:
        await asyncio.to_thread(erasures.add_players, numbers, matches.clock())

    just_left = await _leave_everything(matches, user_id)
    changed: dict[str, Match | None] = dict(just_left)
    try:
        changed = await _matches_with_a_table(matches, user_id) | changed
        if not await people.erase(matches.db, user_id, matches.clock(), just_left, add_to_erasure_list):
            raise Refusal("erase_again")
    finally:
        for match_id, before in changed.items():
            try:
                show(await matches.get(match_id))
            except (Unreadable, StoreError):
                continue
            except Refusal:  # Nobody else played it, so it is gone.
                if before:
                    remove(before)

    async def empty_wal() -> None:
        if not await matches.db.empty_wal():
            raise TryAgain

    await scheduler.job("Wiping an erased name from the write-ahead log", empty_wal).run()


async def _leave_everything(matches: Matches, user_id: int) -> dict[str, Match]:
    left = {}
    for row in await store.of_person(matches.db, user_id):
        try:
            left[row["id"]] = await matches.resign(row["id"], user_id, is_away=True)
        except Unreadable:
            await matches.abandon(row["id"])
        except Refusal:
            continue  # It ended meanwhile.
    return left


async def _matches_with_a_table(matches: Matches, user_id: int) -> dict[str, Match | None]:
    """Return the person's matches that have a table, by id. One that cannot be deleted with them maps to None."""
    found: dict[str, Match | None] = {}
    async for batch in people.matches_of(matches.db, user_id):
        for row in batch:
            if row["message_id"]:
                with suppress(Refusal):
                    found[row["id"]] = await matches.get(row["id"]) if row["server"] == str(NO_SERVER) else None
    return found
