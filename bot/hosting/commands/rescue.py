"""`little-big-monster rescue FILE`: saves all that can be read of a damaged database in a new one."""

import sqlite3
import time
from collections.abc import Callable, Collection
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple

from bot.hosting.commands.check import replays
from bot.hosting.rescue import mending
from bot.hosting.rescue.mending import Losses
from bot.hosting.rescue.salvage import NothingToSalvage, Salvage
from bot.hosting.rescue.sqlite_file import open_pages
from bot.hosting.safeguards.lock import lock_database, lock_file
from bot.matches.repository import MatchRepository
from bot.runtime.refusal import Refusal
from bot.store import matches as store
from bot.store.backup import new_copy, run_cancellable
from bot.store.database import Database
from bot.store.errors import StoreError, UnusableDatabase

IDS_SHOWN = 10


class Rescued(NamedTuple):
    saved: int
    """How many matches the new file has."""
    losses: Losses


async def rescue(source: Path, target: Path) -> Rescued:
    """Save what can be read of `source` in `target`. Raises UnusableDatabase or SetupError.

    `source` is only read. `target` appears whole or not at all.
    """
    # Pages are read one by one, so no bot may be writing them. Without a lock file, none has ever run here.
    with new_copy(source, target) as partial, lock_database(source) if lock_file(source).exists() else nullcontext():
        losses = await run_cancellable(lambda cancelled: _salvage(source, partial, cancelled))
        try:
            return Rescued(await _make_playable(partial, losses), losses)
        except StoreError as error:
            raise UnusableDatabase(f"{target} could not be written ({error}): name a file on another disk.") from None


def _salvage(source: Path, path: Path, cancelled: Callable[[], bool]) -> Losses:
    with closing(sqlite3.connect(path)) as target, open_pages(source) as pages, target:
        target.set_progress_handler(cancelled, 1000)  # SQLite fails the statement once this is true.
        target.execute("PRAGMA secure_delete = ON")
        try:
            salvage = Salvage(pages, target)
        except NothingToSalvage:
            raise UnusableDatabase(
                f"Nothing in {source} looks like a database of this release of Little Big Monster or an earlier one:"
                " check DATABASE_PATH, upgrade the bot, or put a backup in its place."
            ) from None
        salvage.copy()
        return mending.mend(salvage)


async def _make_playable(path: Path, losses: Losses) -> int:
    """Upgrade the file, and leave in it only matches that the bot can read and replay. Return how many."""
    async with Database(path) as db:
        repository = MatchRepository(db)
        for match_id in losses.closed:
            await store.abandon(db, match_id, time.time())
        for match_id in await store.every_id(db):
            if not await replays(repository, match_id):
                await _repair(repository, match_id, losses)
        for partly_saved in (losses.logs, losses.seats, losses.closed):
            partly_saved.difference_update(losses.matches)
        return len(await store.every_id(db))


async def _repair(repository: MatchRepository, match_id: str, losses: Losses) -> None:
    """Restart a match's log from the last round of moves in its row. If that fails, delete the match."""
    try:
        await mending.restart_log(repository.db, await repository.get(match_id))
    except Refusal:
        repaired = False
    else:
        repaired = await replays(repository, match_id)
    if repaired:
        losses.logs.add(match_id)
    else:
        await mending.delete_match(repository.db, match_id)
        losses.matches.add(match_id)


def report(rescued: Rescued, source: Path, target: Path) -> str:
    """Return a text that says what was saved, what was lost, and what to do next."""
    losses = rescued.losses
    lines = [f"Matches saved in {target}: {rescued.saved}."]
    for match_ids, what in (
        (losses.logs, "Of these, saved without the moves before their last round"),
        (losses.seats, "Of these, saved with rebuilt seats, in which a computer plays at the normal level"),
        (losses.closed, "Of these, closed because one of their players is lost"),
        (losses.matches, "Matches lost"),
    ):
        if match_ids:
            lines.append(f"{what}: {len(match_ids)} ({_list_ids(match_ids)}).")
    if losses.names:
        lines.append(f"Players saved without their name, until they next play: {losses.names}.")
    if losses.tables:
        lines.append(f"Damaged tables, from which rows may be missing: {', '.join(losses.tables)}.")
    if len(lines) == 1:
        lines.append("Nothing was found to be lost.")
    lines.append(f"{source} is unchanged. To play on, move {source.name}* aside, and put {target} in its place.")
    return "\n".join(lines)


def _list_ids(match_ids: Collection[str]) -> str:
    shown = ", ".join(sorted(match_ids)[:IDS_SHOWN])
    return f"{shown} and others" if len(match_ids) > IDS_SHOWN else shown
