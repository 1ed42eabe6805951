"""Handing a person their data, and erasing it."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.matches.errors import Refusal, Unreadable
from bot.matches.match import Match
from bot.matches.scheduler import NEVER, RETRY_SECONDS, Scheduler
from bot.matches.service import Matches
from bot.store import matches as store
from bot.store import people
from bot.store.errors import StoreError


async def export(matches: Matches, user_id: int) -> bytes:
    """Everything about one person, as JSON. Only a finished match comes with its moves."""
    stored = await people.about(matches.db, user_id)
    data: dict[str, Any] = {"user_id": str(user_id)} | {name: list(map(dict, rows)) for name, rows in stored.items()}
    for entry in data["matches"]:
        if entry["status"] == "finished":
            with suppress(Refusal):
                match = await matches.get(entry["id"])
                entry.update(start=match.start, moves=" ".join((await matches.whole(match)).moves))
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


async def erase(matches: Matches, scheduler: Scheduler, user_id: int, show: Callable[[Match], None]) -> None:
    """Resign the person's matches, then remove their id and name from the database file and its WAL."""
    left = []
    try:
        for row in await store.of_person(matches.db, user_id):
            try:
                left.append(await matches.resign(row["id"], user_id))
            except Unreadable:
                await matches.abandon(row["id"])
            except Refusal:
                continue  # It ended meanwhile.
        if not await people.erase(matches.db, user_id):
            raise Refusal("erase_again")
    finally:
        for match in left:
            show(match)

    async def wipe() -> float:
        with suppress(StoreError):
            if await matches.db.empty_wal():
                return NEVER
        return matches.clock() + RETRY_SECONDS

    scheduler.wake(wipe, await wipe())
